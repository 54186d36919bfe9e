"""Bad moves in real games that the move function did not choose, and crashes on its answer."""

import ast
from functools import partial, reduce
from traceback import walk_tb

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause, right_moves
from ttt_teach.debugging.dice import numpy_state
from ttt_teach.debugging.findings import Fault, Findings
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.games.board import Board
from ttt_teach.running.source import source_of

LINES = 5  # after the call, within which its answer is used


def in_the_opening(found: Findings) -> list[Cause]:
    """Return the line outside its function whose move lost the reported game."""
    seat = found.seat
    for opening in seat.openings:
        *before, move = opening.moves
        board = reduce(Board.play, before, seat.start)
        is_played = opening.moves == tuple(found.game or ())[: len(opening.moves)]
        if is_played and not seat.keeps_the_value(board, move):
            did, due = f"It plays {seat.label(move)}.", right_moves(seat, board)
            return [Cause(mistakes.skips_search, opening.code, opening.line, board, did, due)]
    return []


def in_the_placing(seat: Seat, faults: list[Fault]) -> list[Cause]:
    """Return the line that asks for a move, if a real game played another than it was given."""
    if not seat.moment.caller or seat.way[0] != "returned":
        return []
    for fault in [each for each in faults if not _may_be_luck(seat, each)]:
        board, chosen = fault.board, seat.move_in(fault.board, fault.outcome)
        if chosen is not None and fault.move is not None and seat.keeps_the_value(board, chosen):
            did = f"It is given {seat.label(chosen)}, and plays {seat.label(fault.move)}."
            return [Cause(None, *seat.moment.caller, board, did, right_moves(seat, board))]
    return []


def _may_be_luck(seat: Seat, fault: Fault) -> bool:
    """Say whether a real turn may differ from our call by chance. A toss for who opens is none."""
    if fault.draws:
        return True
    numpys = numpy_state()
    probed(partial(Seat.ask, board=fault.board), seat)
    return numpys != numpy_state()


def crash_on_its_answer(seat: Seat, game: Run) -> Exception | None:
    """Return an error in the lines of a real game that use what the move function gave."""
    if not seat.moment.caller:
        return None
    code, called = seat.moment.caller
    if isinstance(source_of(code).statements.get(called), ast.Expr):
        return None  # nothing is done with it
    errors = (
        error
        for error in game.errors
        if isinstance(error, TypeError | LookupError) and "StandIn" not in str(error)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_code is code and 0 <= line - called <= LINES
    )
    return next(errors, None)
