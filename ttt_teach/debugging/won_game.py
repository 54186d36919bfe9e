"""One real game, which the program wins, to see whether the game loop stops there."""

import sys
from dataclasses import dataclass, field

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.games import Findings
from ttt_teach.debugging.seat import one_change
from ttt_teach.debugging.steering import SteeredGame, place_of
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival

SECONDS = 2
ACTIONS = 25  # after the win, in which the person may hit a free cell


def missed_wins(found: Findings) -> list[Cause]:
    """Return the line that takes the person's move, if a real game asks for one after they lost."""
    # A window has ways to shut its board that a stand-in would not notice.
    if found.seat.moment.run.visitor.has_a_mouse:
        return []
    wanted = found.towards(lambda end: end.cells.count(".") >= 2)
    return _Game.tried(found.seat, wanted, SECONDS) if wanted else []


@dataclass
class _Game(SteeredGame):
    question: object = None  # the latest
    won: Board | None = None
    actions: int = 0  # since then
    causes: list[Cause] = field(default_factory=list)

    def play(self, attempt: int) -> list[Cause]:
        try:
            self.start(attempt)
        finally:
            sys.setprofile(None)
        has_crashed = any(isinstance(error, Exception) for error in self.run.errors)
        is_won = self.won or (self.moment and self._won())
        self.is_enough = bool(is_won) and not (self.actions and has_crashed)  # on an odd answer
        return self.causes

    def on_call(self) -> None:
        if not self.won and self.now() != self.cells:
            if self.cells.count(".") < 9:
                self.questions.add(self.question)
            super().on_call()

    def on_action(self) -> None:
        if not (self.moment and self.run.visitor.present):
            return
        self.question = place_of(self.stack())
        if not self.won and (won := self._won()):
            self.won = won
            sys.setprofile(self._look)
        self.actions += bool(self.won)
        is_for_a_move = self.question in self.questions  # any other may be about a new game
        if self.won and (self.causes or self.actions > ACTIONS or not is_for_a_move):
            raise Halt

    def _won(self) -> Board | None:
        board = self.follows(self.now())
        return board if board and board.winner else None

    def _look(self, *_: object) -> None:
        """Watch for the first change to the won board."""
        assert self.won
        if (now := self.now()) == self.won.cells:
            return
        sys.setprofile(None)
        self.actions, cell = ACTIONS, one_change(tuple(self.won.cells), tuple(now))
        if cell is None or (self.won.cells[cell], now[cell]) != (".", rival(self.seat.mark)):
            return  # it is clearing the board
        frame, line = self.in_the_loop(self.stack())
        did = f"It lets the person play {self.seat.label(cell)}."
        due = f"{self.seat.mark} has won, so the game is over."
        self.causes = [
            Cause(mistakes.plays_on, frame.f_code, line, self.won, did, due, is_seen=True)
        ]
