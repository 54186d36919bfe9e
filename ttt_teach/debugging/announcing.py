"""What a program says when it wins with the ninth move."""

import re
from dataclasses import dataclass, field

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.games import Findings
from ttt_teach.debugging.running import Remark
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.steering import SteeredGame
from ttt_teach.debugging.visitor import Halt
from ttt_teach.exercises.start import full_before_won
from ttt_teach.games.board import Board, completing_moves, unchecked_board
from ttt_teach.running.guard import guarded

SECONDS = 2
A_DRAW = r"(?i)\b(drawn?|tied?|empate)\b"
_A_WIN = r"(?i)\b(wins?|winner|won|lose|lost)\b"


def miscalled_wins(found: Findings) -> list[Cause]:
    """Return the line that calls a win on the ninth move a draw."""
    if found.last_win is None:
        return []
    causes = _by_the_move_function(found.seat, found.last_win)
    wanted = found.towards(lambda end: "." not in end.cells)
    return causes or _Game.tried(found.seat, wanted, SECONDS)


def _by_the_move_function(seat: Seat, board: Board) -> list[Cause]:
    def remarks_on(board: Board) -> list[Remark]:
        run = seat.moment.run
        with run.surroundings(), run.overheard() as remarks:
            guarded(lambda: seat.ask(board), SECONDS)
        return remarks

    earlier = [b for b in seat.boards(3, 40)[::-1] if completing_moves(b, seat.mark)][:1]
    if any(_miscalled(each, remarks_on(each)) for each in earlier):
        return []  # those are only its thoughts
    return _miscalled(board, remarks_on(board))


def _miscalled(board: Board, remarks: list[Remark]) -> list[Cause]:
    if any(re.search(_A_WIN, text) for text, _, _ in remarks):
        return []
    did, due = "It makes the last move, and says `{}`.", f"{board.turn} has won."
    return [
        Cause(full_before_won, code, line, board, did.format(text), due, is_seen=True)
        for text, code, line in remarks
        if re.search(A_DRAW, text) and not re.search(r"[:\d]", text)  # which a scoreboard has
    ][:1]


@dataclass
class _Game(SteeredGame):
    last: Board | None = None  # on which it was asked for the ninth move
    remarks: list[Remark] = field(default_factory=list)

    def play(self, attempt: int) -> list[Cause]:
        with self.run.overheard() as self.remarks:
            self.start(attempt)
        return _miscalled(self.last, self.remarks) if self.last else []

    def on_call(self) -> None:
        if self.last:
            raise Halt
        super().on_call()
        if self.cells.count(".") == 1:
            self.last = unchecked_board(self.cells, self.seat.mark)
            self.is_enough = True
            self.remarks.clear()

    def on_action(self) -> None:
        if self.last:
            raise Halt
