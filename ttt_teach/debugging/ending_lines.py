"""Showing a faulty test for a win at work, and finding the line that makes it so."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from linecache import getline

from ttt_teach.debugging.cause import Cause, last_line
from ttt_teach.debugging.patches import mending, patches_of
from ttt_teach.debugging.win_tests import SECONDS, Tested, ending_of, every_board
from ttt_teach.exercises.start import (
    blanks_as_line,
    ending_mistake,
    full_before_won,
    missed_line,
    phantom_line,
)
from ttt_teach.games.board import Board
from ttt_teach.games.brief import brief
from ttt_teach.games.rules import LANES
from ttt_teach.running.guard import guarded
from ttt_teach.tracing.recorder import Recorder
from ttt_teach.tracing.trace import record

_ENDS = {"X": "X has won", "O": "O has won", "draw": "It is a draw", None: "The game is not over"}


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
    named, line = ending_mistake(as_outcomes(test)), last_line(recording, call)
    return Cause(named, call.code, line, board, did, due, recording=recording, call=call)


def as_outcomes(test: Tested) -> dict[str, str | None]:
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


def at_its_line(test: Tested, cause: Cause) -> Cause:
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
