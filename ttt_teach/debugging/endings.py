"""Trying a program's own tests for a win and for the end of a game on every position."""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import islice
from linecache import getline
from statistics import fmean
from types import FunctionType
from typing import Any

from ttt_teach.debugging.cause import Cause, last_line
from ttt_teach.debugging.helpers import Calls, Helper
from ttt_teach.debugging.patches import mending, patches_of
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.study import Study
from ttt_teach.debugging.tree import recorded
from ttt_teach.debugging.truth import facts
from ttt_teach.exercises.start import (
    blanks_as_line,
    ending_mistake,
    full_before_won,
    missed_line,
    phantom_line,
)
from ttt_teach.games.board import Board
from ttt_teach.games.brief import brief
from ttt_teach.games.position import rival
from ttt_teach.games.rules import LANES, Lane
from ttt_teach.running.guard import guarded
from ttt_teach.tracing.recorder import Node, Recorder
from ttt_teach.tracing.trace import record

SECONDS = 4  # for one function on every position
_ENDS = {"X": "X has won", "O": "O has won", "draw": "It is a draw", None: "The game is not over"}


@cache
def ending_of(board: Board) -> str | None:
    return board.winner or (None if board.moves() else "draw")


def every_board(seat: Seat) -> list[Board]:
    boards = [board for board in facts(seat.opener) if isinstance(board, Board)]
    return sorted(boards, key=lambda board: -board.cells.count("."))


@dataclass(frozen=True)
class Tested:
    helper: Helper
    usual: dict[str | None, Any]  # its answer for each ending
    wrong: dict[Board, Any]  # those with the fewest marks first

    @property
    def name(self) -> str:
        return self.helper.function.__name__

    @property
    def crashes(self) -> bool:
        """Say whether its usual answer for some ending is an error."""
        answers = [each for answer in self.usual.values() for each in answer]
        return any(isinstance(each, type) and issubclass(each, Exception) for each in answers)

    @cached_property
    def lanes(self) -> set[Lane]:
        """Return the lanes on which it knows most wins, for one mark at least."""
        marks = [mark for mark in "XO" if self.usual[mark] != self.usual[None]]
        won: dict[tuple[str, Lane], list[bool]] = {}
        for board in every_board(self.helper.seat):
            if board.winner in marks and len(lanes := _lanes_won(board)) == 1:
                won.setdefault((board.winner, lanes[0]), []).append(board not in self.wrong)
        return {lane for (_, lane), known in won.items() if sum(known) > len(known) / 2}


@cache
def _lanes_won(board: Board) -> list[Lane]:
    return [lane for lane in LANES if all(board.cells[cell] == board.winner for cell in lane)]


def _tested(helper: Helper) -> Tested | None:
    """Return where a helper departs from its usual answers, if it tells wins from open games."""
    boards = every_board(helper.seat)
    draws = [board for board in boards if ending_of(board) == "draw"]
    for sample in (boards[::23] + draws, boards):
        answers = {board: helper.gist(board) for board in sample}
        if any(helper.gist(board) != answers[board] for board in sample[:30]):
            return None  # it goes by chance, or by what it has been asked before
        if len({(b.cells.count("."), got) for b, got in answers.items()}) <= 10:
            return None  # it goes by the number of marks alone
        usual: dict[str | None, Any] = {}
        for ending in (None, "draw", "X", "O"):
            counts = Counter(answers[board] for board in sample if ending_of(board) == ending)
            if len(counts) > 12:  # a score, or a list of moves
                return None
            least = (0.1 if ending in ("X", "O") else 0.5) * counts.total()
            common = [got for got, count in counts.most_common() if count >= least]
            if not common:
                return None
            # The wins that it overlooks may be most of them.
            dull = usual.get(None), usual.get("draw")
            usual[ending] = min(common, key=lambda got: (got == dull[0], got == dull[1]))
        if usual["X"] == usual[None] == usual["O"]:
            return None
        if any(_is_by_the_way(answers, mark, usual) for mark in "XO"):
            return None
        if {usual["X"], usual["O"]} == {usual[None], usual["draw"]}:
            return None  # it knows draws and one player's wins, which may or may not be meant
    wrong = {board: got for board, got in answers.items() if got != usual[ending_of(board)]}
    test = Tested(helper, usual, wrong)
    return test if test.lanes or len(wrong) < len(boards) / 4 else None


def _is_by_the_way(answers: dict[Board, Any], mark: str, usual: dict[str | None, Any]) -> bool:
    """Say whether an answer goes with some wins and many open games, as "no free corner" does."""
    on_wins, on_open = (
        fmean(got == usual[mark] for board, got in answers.items() if ending_of(board) == ending)
        for ending in (mark, None)
    )
    return usual[mark] != usual[None] and on_wins < 0.6 and on_open > 0.05


def faulty_endings(
    study: Study, calls: Calls, plays_well: bool
) -> tuple[list[Cause], list[Cause], list[FunctionType]]:
    """Return the causes in the tests for a win that its moves rest on, those in its other tests,
    and the tests that are right everywhere.

    An odd answer may be meant, or do no harm. So a test is blamed only if it misleads the search,
    or if it plainly tries to know every win and fails.
    """
    run = study.seat.moment.run
    graph = run.program.graph
    with run.surroundings():
        helpers = [*calls.helpers(), *calls.other_helpers()]
        results = [guarded(partial(_tested, each), SECONDS).value for each in helpers]
    tests: list[Tested] = [result for result in results if result]
    searches = bool(graph.searches & {code.co_name for code in calls.seen})
    found: dict[bool, list[Cause]] = {True: [], False: []}
    blamed: set[str] = set()
    # A part of a test that knows every win, and who has won, does all that is asked of it.
    complete = [t for t in tests if not t.wrong and len({t.usual[e] for e in (None, *"XO")}) == 3]
    vouched_for = {name for test in complete for name in graph.reached(test.name)}
    # `game_over` is wrong only because the `winner` that it calls is.
    for whole in sorted(tests, key=lambda test: len(graph.reached(test.name))):
        test, code = _own_part(whole, tests), whole.helper.function.__code__
        is_used = code in (calls.consulted if searches else calls.seen)
        if not test.wrong or graph.reached(test.name) & blamed or test.name in vouched_for:
            continue
        if plays_well and is_used and _settles_the_last_move(test):
            continue
        if _is_plainly_wrong(test) or (is_used and searches and _misleads(study, test)):
            cause = replace(_pinned(test, shown(test)), false_ends=_false_ends(test))
            found[is_used].append(cause)
            blamed.add(test.name)
    sound = [test.helper.function for test in tests if not (test.wrong or test.crashes)]
    return found[True], found[False], sound


def _false_ends(test: Tested) -> dict[Board, str]:
    """Return the open games that it takes for won, whoever began, each with the winner."""
    marks = {test.usual[mark]: mark for mark in "XO" if test.usual[mark] != test.usual[None]}
    if not any(board.moves() and got in marks for board, got in test.wrong.items()):
        return {}
    boards = [b for opener in "XO" for b in facts(opener) if isinstance(b, Board) and b.moves()]
    with test.helper.seat.moment.run.surroundings():
        answers = guarded(lambda: {b: test.helper.gist(b) for b in boards}, SECONDS).value or {}
    # A test that only says "won" leaves the game to credit whoever moved last.
    is_plain = test.usual["X"] == test.usual["O"]
    return {b: rival(b.turn) if is_plain else marks[a] for b, a in answers.items() if a in marks}


def _own_part(test: Tested, tests: list[Tested]) -> Tested:
    """Leave out the wins that are not its job, if it has only the rows, say, to look at."""
    graph = test.helper.seat.moment.run.program.graph
    steps = {lane[1] - lane[0] for lane in test.lanes}  # 1 for rows and 3 for columns
    if steps & {2, 4} and sum(len(other.lanes) == 1 for other in tests) < 2:
        steps |= {2, 4}  # the diagonals go together, unless each has its own test
    has_help = any(
        other.lanes - test.lanes
        and (test.name in graph.reached(other.name) or not other.lanes & test.lanes)
        for other in tests
    )
    if not has_help:
        return test
    own = {
        board: got
        for board, got in test.wrong.items()
        if not board.winner or any(lane[1] - lane[0] in steps for lane in _lanes_won(board))
    }
    return replace(test, wrong=own)


def _settles_the_last_move(test: Tested) -> bool:
    """Say whether it is odd only where one move is left, in whichever cell. That may be meant."""
    left = {tuple(board.moves()) for board in test.wrong}
    return len(left) > 1 and all(len(moves) == 1 for moves in left)


def _is_plainly_wrong(test: Tested) -> bool:
    """Say whether it knows most lanes, and yet misses a win or sees a false one."""
    wins = [test.usual[mark] for mark in "XO" if test.usual[mark] != test.usual[None]]
    at_first = test.wrong.get(test.helper.seat.start, test.usual[None])
    if len(test.lanes) < 5 or at_first in wins:  # no game could begin: it wants another board
        return False
    return any(
        "." in board.cells
        and (got in wins or (board.winner and got in (at_first, test.usual[None])))
        for board, got in test.wrong.items()
    )


def _misleads(study: Study, test: Tested) -> bool:
    seat = study.seat
    parents = [
        board for board in every_board(seat)[::-1] if board.turn == seat.mark and board.moves()
    ]

    def visits(board: Board) -> list[Node]:
        """Return a node for the board, unless its searches from just above cut it off."""
        pairs = ((p, zip(p.cells, board.cells, strict=True)) for p in parents if p != board)
        above = (parent for parent, cells in pairs if all(a in (".", b) for a, b in cells))
        nodes = (node for parent in islice(above, 3) for node in recorded(seat, parent, []).visits)
        return [*islice((node for node in nodes if node.position == board), 1)]

    share = 1 / 3 if ending_mistake(_as_outcomes(test)) else 2 / 3
    for is_over in (True, False):  # an odd answer on one kind of board may do no harm
        wrong = [board for board in test.wrong if is_over != bool(board.moves())]
        wrong = [board for board in wrong if board.cells.count(".") <= 3] or wrong[-8:]
        tried = [node for board in wrong[:: len(wrong) // 8 + 1] for node in visits(board)]
        if tried and sum(map(study.misjudges_the_end, tried)) >= share * len(tried):
            return True
    return False


def shown(test: Tested) -> Cause:
    """Record the helper on a board with few marks that it gets wrong, a won one if possible."""
    helper, board = test.helper, min(test.wrong, key=lambda board: not board.winner)
    usual = test.usual[ending_of(board)]
    place = next(i for i, gist in enumerate(test.wrong[board]) if gist != usual[i])
    with helper.seat.moment.run.surroundings():
        recorder = Recorder(1, 1, lines=True, locate=lambda frame: board)
        recording = record(recorder, SECONDS, helper.function, *helper.calls_on(board)[place])
    call = recording.events[0].call
    who = f"Asked about `{helper.seat.symbols['XO'[place]]!r}`, it" if helper.marks else "It"
    did = (
        f"{who} fails: {recording.problem}"
        if recording.problem
        else f"{who} returns `{brief(recording.value)}`."
    )
    due = f"{_ENDS[ending_of(board)]}, for which it returns `{brief(usual[place])}` elsewhere."
    if helper.kept_in and not recording.problem:
        did = f"It leaves `{helper.kept_in}` as `{brief(test.wrong[board][0])}`."
        due = f"{_ENDS[ending_of(board)]}, for which that is `{brief(usual[0])}` elsewhere."
    named, line = ending_mistake(_as_outcomes(test)), last_line(recording, call)
    return Cause(named, call.code, line, board, did, due, recording=recording, call=call)


def _as_outcomes(test: Tested) -> dict[str, str | None]:
    """Return its wrong answers as lesson 00's `outcome` would give them, with X opening."""
    swap = str.maketrans("XO", "XO" if test.helper.seat.opener == "X" else "OX")
    outcomes = {}
    for board, got in test.wrong.items():
        meant = next((e for e in (None, "X", "O", "draw") if test.usual[e] == got), "?")
        is_full = "." not in board.cells
        outcomes[board.cells.translate(swap)] = (
            meant.translate(swap) if meant else "draw" if is_full and board.winner else None
        )
    return outcomes


def _pinned(test: Tested, cause: Cause) -> Cause:
    """Move a cause to the line that can be mended, or to a faulty table of lanes."""
    seat = test.helper.seat
    run, wrong = seat.moment.run, list(test.wrong)
    reached = run.program.graph.reached(test.name) | {test.name}

    def is_right(board: Board) -> bool:
        return bool(test.helper.gist(board) == test.usual[ending_of(board)])

    definition = run.program.definition_of(cause.code)
    is_early = definition and (cause.line or 0) < (definition.end_lineno or 0)
    gives_up = getline(cause.code.co_filename, cause.line or 0).strip() == "return None"
    if is_early and (cause.named is full_before_won or gives_up):
        return cause  # the line that returns too soon is the one
    if cause.named in (missed_line, phantom_line, None):
        # With fewer, other code may see to the rest.
        fewest = 6 if cause.named else len(LANES)
        for line in _faulty_tables(run.program.tree_of(cause.code), fewest):
            return replace(cause, line=line, proved=True)
    codes = [code for code in run.functions if code.co_name in reached]
    with run.surroundings():
        every = every_board(seat)
        ended = [board for board in every if board.winner][::3] + every[::15]
        right = guarded(lambda: [*filter(is_right, ended)], SECONDS).value or []
    if cause.named is blanks_as_line:  # each lane needs its own repair, and the wins matter most
        wrong = [board for board in wrong if board.winner] or wrong
    boards = wrong[:: len(wrong) // 150 + 1] + right
    mend = mending(run, patches_of(seat, codes, cause), boards, is_right, enough=0.1)
    if mend is None or mend.share < 0.1:
        return cause
    return replace(mend.blamed(cause, codes), named=cause.named or mend.named)


def _faulty_tables(tree: ast.AST, fewest: int) -> Iterator[int]:
    """Yield the line of a wrong entry in a table of lanes, or of a table that lacks one."""
    for table in ast.walk(tree):
        if isinstance(table, ast.List | ast.Tuple) and fewest <= len(table.elts) <= 9:
            with suppress(ValueError, TypeError):
                lanes = [
                    frozenset(
                        3 * c[0] + c[1] if isinstance(c, tuple | list) else c + 0 for c in lane
                    )
                    for lane in ast.literal_eval(table)
                ]
                base = min(map(min, lanes))
                right = {frozenset(cell + base for cell in lane) for lane in LANES}
                if len(right & {*lanes}) >= 5 and right != {*lanes}:
                    odd = [
                        e for i, e in enumerate(table.elts) if lanes[i] not in right - {*lanes[:i]}
                    ]
                    yield (odd or table.elts[-1:])[0].lineno
