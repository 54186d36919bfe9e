"""Lesson 16: an entry for the tournament. Any legal player of the learner's own passes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import islice
from random import Random
from typing import Any

from ttt_teach.algorithms.entry import my_entry
from ttt_teach.checking.exercise import Exercise
from ttt_teach.checking.learner import called_like, is_stub
from ttt_teach.checking.report import Report
from ttt_teach.checking.trial import attempt
from ttt_teach.exercises.entry_mistakes import (
    MISTAKES,
    Answers,
    borrowed,
    is_deep_in_a_search,
    is_lost,
    mistake_in,
    only_forwards,
    searches_too_deep,
)
from ttt_teach.games.board import CONNECT_FOUR, Board, completing_moves
from ttt_teach.games.brief import brief
from ttt_teach.games.player import Player, legal_move
from ttt_teach.games.position import IllegalMove, rival
from ttt_teach.players.fixtures import quiet_moves
from ttt_teach.players.referee import MOVE_SECONDS
from ttt_teach.players.seeding import reads_the_clock, seeding
from ttt_teach.progress import progress
from ttt_teach.running.code import error_text, failing_line, name_of, owner, plain_function
from ttt_teach.running.guard import Run, clock, guarded
from ttt_teach.running.pace import counting_work, slowness
from ttt_teach.running.source import source_of
from ttt_teach.wording import counted

COUNT_WORK = "Give it a budget that counts work, such as a depth, `estimates` or simulations."


@cache
def trial_boards() -> list[Board]:
    """Openings, wins, blocks, lost games, full columns and last columns, the emptiest first."""
    met = list(islice(_wandering(Random(0)), 600))
    boards = [CONNECT_FOUR, *met[:4]]
    for mark in "XO":
        ours = [board for board in met if board.turn == mark][::3]
        boards += islice(filter(_wins, ours), 4)
        boards += islice(filter(_blocks, ours), 4)
        boards += islice(filter(is_lost, ours), 2)
    for column in range(7):  # one more disc leaves O to move
        moves = (0,) * (column % 2) + (column,) * 6
        boards.append(reduce(Board.play, moves, CONNECT_FOUR))
    boards += islice((board for board in met if len(board.moves()) == 1), 2)
    return sorted(dict.fromkeys(boards), key=lambda board: -board.cells.count("."))


def _wandering(dice: Random) -> Iterator[Board]:
    """The boards of random games in which nobody takes a win."""
    board = CONNECT_FOUR
    while True:
        moves = quiet_moves(board)
        board = board.play(dice.choice(moves)) if moves else CONNECT_FOUR
        yield board


def _wins(board: Board) -> list[int]:
    return completing_moves(board, board.turn)


def _blocks(board: Board) -> list[int]:
    """The block that is due, if there is one and it holds."""
    return [] if _wins(board) or is_lost(board) else completing_moves(board, rival(board.turn))


@dataclass(frozen=True, kw_only=True)
class Entry(Exercise):
    def solution(self) -> str:
        text = source_of(my_entry.__code__).text
        text = re.sub(r"\b(depth_limited|evaluate)\b", r"course.\1", text)
        return f"import ttt_teach as course\n\n\n{text}\n"

    def judge(self, answer: Any, seconds: float) -> Report:
        name, function = name_of(answer), plain_function(answer)
        if is_stub(answer):
            advice = "Write its body and run it, then run this check again."
            return Report("not started", f"`{name}` is still empty. {advice}")
        if function and owner(function.__code__.co_filename) == "taught":
            return _borrowed()
        try:
            if called_like(my_entry, answer) is not answer:
                raise TypeError(f"A tournament calls `{name}(board)`, with nothing else.")
        except TypeError as error:
            return Report("failed", str(error))
        boards, slow = trial_boards(), slowness()
        answers, run, stuck = _ask(answer, seconds * slow, MOVE_SECONDS * slow)
        if faulty := [board for board in answers if _fault(board, answers[board])]:
            return _failure(name, answers, faulty[0])
        if run.timed_out and len(answers) < len(boards):
            return _too_slow(name, len(answers), run, stuck)
        with counting_work(), seeding(answer):
            if only_forwards(answer, CONNECT_FOUR, seconds * slow):
                return _borrowed()
        summary = f"`{name}` made a legal move on all {len(boards)} boards, so it can take part."
        return Report("passed", summary, notes=tuple(_remarks(answer, answers)))


def _ask(entry: Player, seconds: float, for_a_move: float) -> tuple[Answers, Run, bool]:
    """Ask it as a tournament would. Also say whether one move overran."""
    answers: Answers = {}
    boards, started, stuck = trial_boards(), clock(), False

    def work() -> None:
        nonlocal started
        with counting_work():
            for board in boards:
                seed(board.cells)
                started = clock()
                answers[board] = attempt(entry, board)

    def is_stuck() -> bool:
        nonlocal stuck
        show(len(answers) / len(boards))
        stuck = clock() - started > for_a_move
        return stuck

    with progress("Checking") as show, seeding(entry) as seed:
        run = guarded(work, seconds, is_stuck)
    return dict(answers), run, stuck


def _fault(board: Board, got: Any) -> str:
    if isinstance(got, BaseException):
        return error_text(got)
    try:
        legal_move(board, got)
    except IllegalMove as error:
        return str(error)
    return ""


def _failure(name: str, answers: Answers, board: Board) -> Report:
    got = answers[board]
    if isinstance(got, BaseException):
        what, facts = "raised an error", [("Error", error_text(got))]
        facts += [("Raised at", line)] if (line := failing_line(got)) else []
    else:
        what = "did not return a legal move"
        facts = [("Expected", f"one of {board.moves()}"), ("Returned", brief(got))]
    summary = f"`{name}` {what} on this board. In a tournament, that loses the game."
    report = Report("failed", summary, tuple(facts), position=board, actual=got)
    if callable(got):
        return replace(report, notes=("That is a player. To get its move, call it on the board.",))
    mistake = mistake_in(answers, board)
    return mistake.named_in(report) if mistake else report


def _too_slow(name: str, answered: int, run: Run, stuck: bool) -> Report:
    board, line = trial_boards()[answered], failing_line(run.error)
    facts = (("Stopped at", line),) if line else ()
    if not stuck:
        summary = f"`{name}` had time for only {answered} of the {len(trial_boards())} boards."
        advice = "An entry has many games to play. Look less far ahead, or simulate less."
        return Report("out of time", summary, facts, (advice,))
    summary = (
        f"`{name}` did not move on this board within {MOVE_SECONDS} seconds. "
        "In a tournament, that loses the game."
    )
    report = Report("failed", summary, facts, position=board)
    if is_deep_in_a_search(run.error):
        return searches_too_deep.named_in(report)
    return replace(report, notes=("It may be stuck in a loop, or searching too deep.",))


def _borrowed() -> Report:
    return borrowed.named_in(Report("failed", "That is one of the course's own players."))


def _remarks(entry: Player, answers: Answers) -> Iterator[str]:
    """How well it plays is no part of the verdict, but is worth knowing."""

    def found(due: Any, marks: str) -> tuple[int, int]:
        boards = [board for board in answers if board.turn in marks and due(board)]
        return sum(answers[board] in due(board) for board in boards), len(boards)

    (won, wins), (blocked, blocks) = found(_wins, "XO"), found(_blocks, "XO")
    yield (
        f"It took {won} of {counted(wins, 'win')} that were one move away, and made {blocked} of "
        f"{counted(blocks, 'block')} that were needed."
    )
    for good, bad in ("XO", "OX"):
        (taken, chances), (also_taken, _) = found(_wins, good), found(_wins, bad)
        if taken == chances and not also_taken:
            yield f"It took every win as {good}, and none as {bad}. Does it know whose turn it is?"
    if reads_the_clock(entry):
        yield f"It reads the clock, so it may play worse on a slower computer. {COUNT_WORK}"


MY_ENTRY = Entry(
    name="my_entry",
    mistakes=MISTAKES,
    hints=(
        "Replay a game that the lane player lost. What did it fail to see, and which lesson's "
        "method would have seen it?",
        "Give each column in `board.moves()` a worth, and return the best. Values are from X's "
        "side, so O wants the lowest.",
        "A column's worth can be `course.depth_limited(board.play(column), 2, course.evaluate)`, "
        "times -1 for O. Among equals, prefer the middle. Then try an evaluation of your own.",
    ),
)
EXERCISES = (MY_ENTRY,)
