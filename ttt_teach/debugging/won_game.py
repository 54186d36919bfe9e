"""One real game, which the program wins, to see whether the game loop stops there."""

import sys
from dataclasses import dataclass, field
from typing import Any

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.findings import Findings
from ttt_teach.debugging.numbering import one_change
from ttt_teach.debugging.stand_ins import StandIn
from ttt_teach.debugging.steering import SteeredGame, place_of
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival

SECONDS = 2
ACTIONS = 25  # after the win, in which the person may hit a free cell
FRAMES = 3  # that pass before the person clicks: a window may see its win only in the next one
# A window has many ways to shut its board that a stand-in would not notice. These are not such.
_HARMLESS = {
    *("config", "configure", "cget", "get", "set", "after", "showinfo", "showwarning", "title"),
    *("update", "update_idletasks", "create_line", "create_oval", "create_text", "itemconfig"),
    *("Toplevel", "Frame", "Label", "Button", "pack", "geometry", "resizable"),
    *("flip", "tick", "fill", "blit", "line", "rect", "circle", "ellipse", "render", "get_rect"),
    *("Font", "SysFont", "Rect", "set_caption", "get_pos", "collidepoint", "wait", "delay", "play"),
}


def missed_wins(found: Findings) -> list[Cause]:
    """Return the line that takes the person's move, if a real game asks for one after they lost."""
    wanted = found.towards(lambda end: bool(end.winner) and end.cells.count(".") >= 2)
    return _Game.tried(found.seat, wanted, SECONDS) if wanted else []


@dataclass
class _Game(SteeredGame[Cause]):
    question: object = None  # the latest
    won: Board | None = None
    actions: int = 0  # since then
    is_cleared: bool = False  # so soon that the person had hardly tried a cell
    may_be_shut: bool = False  # its window, since it was last asked for a move
    causes: list[Cause] = field(default_factory=list)

    def play(self, attempt: int) -> list[Cause]:
        self.run.on_window_call = self._on_window_call
        try:
            self.start(attempt)
        finally:
            sys.setprofile(None)
        has_crashed = any(isinstance(error, Exception) for error in self.run.errors)
        is_won = self.won or (self.moment and self._won())
        is_cut_short = self.is_cleared or (self.actions and has_crashed)  # on an odd answer
        self.is_enough = bool(is_won) and not is_cut_short
        return [] if self.may_be_shut and self.run.visitor.has_a_mouse else self.causes

    def _on_window_call(self, called: StandIn, options: dict[str, Any]) -> None:
        is_a_button = called._maker is not None and "command" in called._maker._options
        self.may_be_shut |= not self.causes and (
            called._name not in _HARMLESS
            or ("command" in options and called._name != "Button")
            or ("state" in options and not is_a_button)
        )

    def on_call(self) -> None:
        if not self.won and self.now() != self.cells:
            if self.cells.count(".") < 9:
                self.questions.add(self.question)
            super().on_call()
            self.may_be_shut = False

    def on_action(self) -> None:
        if not (self.moment and self.run.visitor.present):
            return
        self.question = place_of(self.stack())
        if not self.won and (won := self._won()):
            self.won, self.run.visitor.idle_frames = won, FRAMES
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
        tries, self.actions = self.actions, ACTIONS
        cell = one_change(tuple(self.won.cells), tuple(now))
        if cell is None or (self.won.cells[cell], now[cell]) != (".", rival(self.seat.mark)):
            self.is_cleared = tries < ACTIONS / 3 and self.run.visitor.has_a_mouse
            return
        frame, line = self.in_the_loop(self.stack())
        did = f"It lets the person play {self.seat.label(cell)}."
        due = f"{self.seat.mark} has won, so the game is over."
        self.causes = [
            Cause(mistakes.plays_on, frame.f_code, line, self.won, did, due, is_seen=True)
        ]
