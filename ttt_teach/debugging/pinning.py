"""Moving a fault in a search to the line at which a small change puts it right."""

import ast
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from types import CodeType, FunctionType

from ttt_teach.checking.general import returns_in_loop
from ttt_teach.debugging import mistakes
from ttt_teach.debugging.arguments import at_a_setting, at_the_call
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.findings import Fault
from ttt_teach.debugging.helpers import Calls
from ttt_teach.debugging.patches import Mend, Patch, mending, patches_of
from ttt_teach.debugging.seat import Seat
from ttt_teach.exercises.searches import returns_last_score
from ttt_teach.games.board import Board
from ttt_teach.games.rules import SYMMETRIES

_MAY_BE_GIVEN = (mistakes.wrong_side, mistakes.stops_early, mistakes.swapped_players)
# These account for whatever the recording shows.
_BEHIND = (
    mistakes.shared_variable,
    mistakes.wrong_board,
    mistakes.wrong_blank,
    mistakes.place_for_cell,
    mistakes.taken_cell,
)


def pinned(
    seat: Seat,
    cause: Cause,
    faults: list[Fault],
    calls: Calls,
    sound: list[FunctionType],
    endings: Sequence[Cause] = (),
    is_on_show: bool = False,
) -> Cause:
    """Move a cause to the line at which a small change makes it play well, if there is one.

    Its faulty `endings` are mended meanwhile. Where they cannot be, no one change can be expected
    to put every board right. A line that `is_on_show` in the recording gives way only to a slip
    that lies behind it: any other change could just hide it.
    """
    boards, scripts = _boards_to_mend(seat, faults)
    dice, program = seat.moment.run.dice, seat.moment.run.program

    def plays_well(seat: Seat, board: Board) -> bool:
        dice.seed(board.cells)  # or a lucky run would pass for a repair
        dice.begin(scripts.get(board))
        seat.moment.run.empty_the_caches()
        return seat.keeps_the_value(board, seat.move_in(board, seat.call(board)))

    if cause.named in _MAY_BE_GIVEN and (called := at_the_call(seat, cause, boards, plays_well)):
        return called
    # Spoiling a test that is right may hide a slip in how it is used. A score may be upside down.
    trusted = {test.__code__ for test in sound if _says_yes_or_no(seat, test.__code__)}
    trusted |= {ending.code for ending in endings}
    patches = patches_of(seat, [code for code in calls.seen if code not in trusted], cause)
    patches.sort(key=lambda patch: patch.function in sound)  # those may only make up for a slip
    in_helpers = [patch for patch in patches if not program.may_search(patch.function)]
    behind = [patch for patch in patches if patch.named in _BEHIND]
    limits = {patch.line for patch in patches if patch.named is mistakes.stops_early}
    if cause.named is mistakes.stops_early:  # the line to edit is the one that sets the limit
        patches = behind + [replace(p, named=cause.named) for p in patches if p.lifts_a_limit]
    if cause.named is mistakes.move_not_undone:  # any other change could only hide that
        patches = [patch for patch in patches if patch.named is cause.named] + behind
    if is_on_show:
        is_last = cause.named is returns_last_score
        patches = behind + [patch for patch in patches if is_last and patch.returns_another_name]
        if not patches:
            return cause

    def repair(patches: list[Patch]) -> Mend | None:
        return mending(seat.moment.run, patches, boards, partial(plays_well, seat))

    with ExitStack() as mends:
        for ending in endings:
            mends.enter_context(ending.mended())
        mend = repair(patches)
        if cause.named is mistakes.swapped_players and (mend is None or mend.left):
            # These come too late in the list for a slow program to reach them.
            turned = repair([patch for patch in in_helpers if patch.turns_scores])
            mend = turned if turned and not turned.left else mend
    if cause.named is mistakes.stops_early and (mend is None or mend.left):
        if setting := at_a_setting(seat, cause, boards, plays_well):
            return setting
        # A helper may have told it that the game was over.
        told = repair(in_helpers)
        if told and not told.left:
            return replace(told.blamed(cause, calls.seen), named=told.named)
    if mend is None or mend.share < 0.5 or (is_on_show and mend.left):
        return cause
    if cause.named is mistakes.stops_early and len(mend.patches) > 1:
        # The other of two changes may be to any small number.
        mend = replace(mend, patches=(*sorted(mend.patches, key=lambda p: p.line not in limits),))
    return _moved(cause, mend, calls, crashes=bool(faults[0].outcome.error), is_alone=not endings)


def _boards_to_mend(seat: Seat, faults: list[Fault]) -> tuple[list[Board], dict[Board, list[int]]]:
    """Return the boards that a repair must play well, and the dice with which some went wrong."""
    small = sorted(faults, key=lambda fault: len(fault.board.moves()))
    small = [fault for fault in small if len(fault.board.moves()) <= 6] or small[:2]
    scripts = {fault.board: fault.draws for fault in small[:: len(small) // 30 + 1]}
    others = [
        board
        for board in seat.boards(5 + (len(small[0].board.moves()) > 5), 50)
        if seat.result(board) >= 0
    ]
    # A change that only breaks a tie another way will fail on some mirror image.
    images = ["".join(f.board.cells[c] for c in order) for f in small[:4] for order in SYMMETRIES]
    others += [Board.parse(cells, seat.mark) for cells in images]
    boards = sorted(dict.fromkeys([*scripts, *others]), key=lambda board: len(board.moves()))
    return boards, scripts


def _moved(cause: Cause, mend: Mend, calls: Calls, crashes: bool, is_alone: bool) -> Cause:
    """Return the cause at the line of a repair, unless the recording is the better evidence.

    It `is_alone` if no test for a win is faulty too.
    """
    moved = mend.blamed(cause, calls.seen)
    if mend.named in _BEHIND and len(mend.patches) == 1:
        return replace(moved, named=mend.named)
    if cause.named is mistakes.wrong_choice and moved.code is not cause.code and mend.patches[1:]:
        return cause  # its values are right, and two changes may bend them to fit a wrong choice
    is_plain = bool(cause.named or moved.code is cause.code or crashes)
    # A helper that ends the game at the wrong time may spare it a slip on most boards.
    is_plain |= bool(cause.call and cause.call.node.children and mend.share < 0.9)
    if is_alone and mend.left and cause.line and is_plain:
        return cause  # half a repair is weaker evidence than the recording
    named = cause.named if moved.code is cause.code or cause.named is mistakes.wrong_side else None
    if named is returns_in_loop and _is_an_argument(mend.patches[0]):
        named = None  # a wrong window made its cut-off leave the loop
    return replace(moved, named=named or mend.named)


def _is_an_argument(patch: Patch) -> bool:
    calls = [node for node in ast.walk(patch.definition) if isinstance(node, ast.Call)]
    own = [call for call in calls if ast.unparse(call.func).endswith(patch.definition.name)]
    return any(patch.edits[0][0] in ast.walk(given) for call in own for given in call.args)


def _says_yes_or_no(seat: Seat, code: CodeType) -> bool:
    returns = seat.moment.run.program.returned_by(code)
    return all(each and ast.unparse(each) in ("True", "False") for each in returns)
