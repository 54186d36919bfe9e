"""What a move function says when its move ends the game."""

import re

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.games import Findings
from ttt_teach.debugging.running import Remark
from ttt_teach.debugging.seat import Seat
from ttt_teach.exercises.start import full_before_won
from ttt_teach.games.board import Board, completing_moves
from ttt_teach.running.guard import guarded

SECONDS = 2
A_DRAW = r"(?i)\b(draw|tied?)\b"
_A_WIN = r"(?i)\b(wins?|winner|won|lose|lost)\b"


def miscalled_wins(found: Findings) -> list[Cause]:
    """Return the line that calls a win on the ninth move a draw, as it calls no earlier win."""
    seat = found.seat
    earlier = [b for b in seat.boards(3, 40)[::-1] if completing_moves(b, seat.mark)][:1]
    if found.last_win is None or any(_draws_called(seat, board) for board in earlier):
        return []
    did, due = "It makes the last move, and says `{}`.", f"{seat.mark} has won."
    return [
        Cause(full_before_won, code, line, found.last_win, did.format(text), due)
        for text, code, line in _draws_called(seat, found.last_win)[:1]
    ]


def _draws_called(seat: Seat, board: Board) -> list[Remark]:
    run = seat.moment.run
    with run.surroundings(), run.overheard() as remarks:
        guarded(lambda: seat.ask(board), SECONDS)
    if any(re.search(_A_WIN, text) for text, _, _ in remarks):
        return []
    return [remark for remark in remarks if re.search(A_DRAW, remark[0])]
