"""The module of CS50's exercise, in which the course fixes what each function has to return."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from ttt_teach.checking.trial import attempt
from ttt_teach.debugging.cause import Cause, last_line
from ttt_teach.debugging.grids import Grid, cells_of
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.state import get
from ttt_teach.debugging.truth import facts
from ttt_teach.games.board import Board
from ttt_teach.games.brief import brief
from ttt_teach.running.guard import guarded
from ttt_teach.tracing.recorder import Recorder
from ttt_teach.tracing.trace import record
from ttt_teach.wording import counted

# It asks for `terminal` and `utility` too, but a module that lacks one is still known by these.
NAMES = {"initial_state", "player", "actions", "result", "minimax"}
SECONDS = 1  # for one function

Check = Callable[[Seat, Board, Any], str]  # says what is due, if an answer is wrong


def is_from_cs50(program: Program) -> bool:
    """Say whether it has the functions of that course's module, whose runner offers both seats."""
    return program.function_names >= NAMES


def broken_promises(seat: Seat, used: Collection[CodeType]) -> Iterator[Cause]:
    """Yield a wrong answer of `actions`, `player`, `winner` or `result` in an open game."""
    run = seat.moment.run
    checks = {"actions": _lists_each_move, "player": _names_the_turn, "winner": _names_nobody}
    for code in used if is_from_cs50(run.program) and not seat.prelude else ():
        if code.co_qualname in checks and code.co_argcount == 1:
            work = partial(_first_wrong, seat, run.functions[code], checks[code.co_qualname])
            with run.surroundings():
                cause = guarded(work, SECONDS).value
                if cause and code.co_qualname == "winner":
                    ends = guarded(partial(_false_ends, seat, run.functions[code]), 10 * SECONDS)
                    cause = replace(cause, false_ends=ends.value or {})
            yield from [cause] if cause else []
    functions = {code.co_qualname: run.functions[code] for code in used if code in run.functions}
    if is_from_cs50(run.program) and not seat.prelude and functions.keys() >= {"actions", "result"}:
        with run.surroundings():
            work = partial(_misplayed, seat, functions["actions"], functions["result"])
            cause = guarded(work, SECONDS).value
        yield from [cause] if cause else []


def _misplayed(seat: Seat, actions: FunctionType, result: FunctionType) -> Cause | None:
    """Return a board that `result` gives for a right action, with no new mark in that cell."""
    for board in seat.boards(6, 3):
        free = {divmod(cell, 3): cell for cell in board.moves()}
        if attempt(lambda given: {*actions(given)}, _set_up(seat, board)) != {*free}:
            return None
        for action, cell in free.items():
            answer = attempt(result, given := _set_up(seat, board), action)
            after = given if answer is None else answer
            paths = cells_of(after)
            cells = paths and seat.cells_from(Grid((), paths).read(after))
            if cells and cells[cell] == ".":
                due = f"It was asked to play {action}, and that cell is still empty."
                return _shown(board, due, result, _set_up(seat, board), action)
    return None


def _lists_each_move(seat: Seat, board: Board, answer: Any) -> str:
    with suppress(Exception):
        if len([*answer]) == len(board.moves()):
            return ""
    return f"It should give {counted(len(board.moves()), 'move')}."


def _names_the_turn(seat: Seat, board: Board, answer: Any) -> str:
    is_right = attempt(lambda: bool(answer == seat.symbols[board.turn])) is True
    return "" if is_right else f"It is {board.turn}'s turn."


def _names_nobody(seat: Seat, board: Board, answer: Any) -> str:
    is_a_mark = isinstance(answer, str) and answer in seat.symbols.values()
    return "Nobody has won." if is_a_mark else ""


def _set_up(seat: Seat, board: Board) -> Any:
    seat.prepare(board)
    return get(seat.moment.roots, seat.grids[0].path)


def _false_ends(seat: Seat, winner: FunctionType) -> dict[Board, str]:
    """Return the open games that it takes for won, each with the winner. Its runner stops there."""
    boards = [board for board in facts("X") if isinstance(board, Board) and board.moves()]
    answers = {board: attempt(winner, _set_up(seat, board)) for board in boards}
    return {b: mark for b in boards for mark in "XO" if answers[b] == seat.symbols[mark]}


def _first_wrong(seat: Seat, function: FunctionType, check: Check) -> Cause | None:
    set_up = partial(_set_up, seat)
    own = seat.boards(9, 10)
    replies = [each.play(each.moves()[0]) for each in own]
    boards = own + [each for each in replies if each.moves()]
    dues = ((b, check(seat, b, attempt(function, set_up(b)))) for b in boards)
    board, due = next((pair for pair in dues if pair[1]), (seat.start, ""))
    return _shown(board, due, function, set_up(board)) if due else None


def _shown(board: Board, due: str, function: FunctionType, *arguments: Any) -> Cause:
    recorder = Recorder(1, 1, lines=True, locate=lambda frame: board)
    recording = record(recorder, SECONDS, function, *arguments)
    call, problem = recording.events[0].call, recording.problem
    did = f"It fails: {problem}" if problem else f"It returns `{brief(recording.value)}`."
    line = last_line(recording, call)
    return Cause(None, call.code, line, board, did, due, recording=recording, call=call)
