"""Bad moves in real games that the move function did not choose."""

from functools import reduce

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause, right_moves
from ttt_teach.debugging.games import Fault, Findings
from ttt_teach.debugging.seat import Seat
from ttt_teach.games.board import Board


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
    if not seat.moment.caller or seat.way[0] != "returned" or seat.moment.run.used_chance:
        return []
    for fault in faults:
        board, chosen = fault.board, seat.move_in(fault.board, fault.outcome)
        if chosen is not None and fault.move is not None and seat.keeps_the_value(board, chosen):
            did = f"It is given {seat.label(chosen)}, and plays {seat.label(fault.move)}."
            return [Cause(None, *seat.moment.caller, board, did, right_moves(seat, board))]
    return []
