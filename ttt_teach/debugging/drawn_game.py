"""One real game, played to a draw, to see whether the game loop stops when the board is full."""

import re
from dataclasses import dataclass, field
from traceback import walk_tb
from types import CodeType

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.announcing import A_DRAW
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.numbering import one_change
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.stand_ins import StandIn, is_a_dialogue
from ttt_teach.debugging.state import get
from ttt_teach.debugging.steering import Stack, SteeredGame, place_of
from ttt_teach.debugging.truth import facts
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board
from ttt_teach.running.code import error_text

QUESTIONS = 20  # on a full board. Fewer may be only "Press Enter".


def missed_draws(seat: Seat) -> list[Cause]:
    """Return the line that asks for a tenth move, if a real game is seen to suffer for it."""
    drawn = {
        b for b, known in facts(seat.opener).items() if isinstance(b, Board) and not known.value
    }
    return _Game.tried(seat, drawn)


@dataclass
class _Game(SteeredGame[Cause]):
    """A run that is halted as soon as the pretend person lets the draw slip."""

    caller: object = None  # the lines that last called the move function
    full: Board | None = None
    asking: Stack = field(default_factory=list)  # for a move on the full board
    asked_again: int = 0
    is_asked: bool = False  # the move function was called on the full board
    size: int = 0  # of a board that is a dict, just then

    def play(self, attempt: int) -> list[Cause]:
        self.run.on_window_call = self._on_window_call
        with self.run.talk.overheard() as remarks:
            self.start(attempt)
        self.full = self.full or self._drawn()
        # A tenth move that falls on its own mark does no harm, so another game may be needed.
        self.is_enough = bool(self.full or self.cells.count(".") == 1) and not self.is_asked
        self.good_choices = [] if self.full else self.good_choices
        said = [text for text, _, _ in remarks[-5 * QUESTIONS :]]
        is_stuck = self.asked_again > QUESTIONS and not any(re.search(A_DRAW, t) for t in said)
        did = "It asks the person for a move, again and again." if is_stuck else self._harm()
        if not (did and self.full):
            return []
        loops = [each for each in self.asking if self._asks(each[0].f_code)]
        frame, line = self.in_the_loop(loops or self.asking[-1:])
        due = "The game is over, and drawn."
        return [Cause(mistakes.tenth_move, frame.f_code, line, self.full, did, due, is_seen=True)]

    def _on_window_call(self, called: StandIn, _: object) -> None:
        if is_a_dialogue(called):
            self.full = self.full or self._drawn()

    def on_call(self) -> None:
        stack = self.stack()
        if full := self._drawn():
            if place_of(stack) != self.caller:
                raise Halt  # the person may have pressed a button that is no longer shown
            self.full, self.asking, self.is_asked = full, stack, True
            self.size, self.run.visitor.present = self._size(), False
            self.run.errors.clear()
        elif self.now() != self.cells:
            super().on_call()
            self.caller = place_of(stack)

    def on_action(self) -> None:
        if not (self.run.visitor.present and self.moment and (stack := self.stack())):
            return
        if full := self._drawn():
            self.full, self.asking = full, stack
            # A window goes on listening after a game, and is right to.
            is_for_a_move = place_of(stack) in self.questions and not self.run.visitor.has_a_mouse
            if not is_for_a_move or self.asked_again > QUESTIONS:
                raise Halt
            self.asked_again += 1
            self.run.visitor.repeat(self.good_choices[-1:], 0)  # which it is known to understand
        elif self.full:
            raise Halt
        else:
            self.questions.add(place_of(stack))

    def _asks(self, code: CodeType) -> bool:
        asks_itself = "input" in code.co_names or code.co_name == "<module>"
        return asks_itself or self.run.program.graph.leads_to_a_person(code.co_name)

    def _drawn(self) -> Board | None:
        is_near = self.moment and self.cells.count(".") <= 2
        return self.follows(cells) if is_near and "." not in (cells := self.now()) else None

    def _size(self) -> int:
        assert self.moment
        board = get(self.moment.roots, self.seat.grids[0].path)
        return len(board) if isinstance(board, dict) and len(board) <= 10 else 0

    def _harm(self) -> str:
        """Say what came of asking the move function about the full board."""
        if not (self.is_asked and self.full):
            return ""
        name = self.seat.moment.function.__name__  # which has a colon if `lift` made it up
        asks = "It looks for a move" if ":" in name else f"It asks `{name}` for a move"
        for error in self.run.errors[:1]:
            lines = dict(walk_tb(error.__traceback__))
            is_close = any(0 <= lines.get(frame, 0) - line <= 3 for frame, line in self.asking)
            if is_close and isinstance(error, Exception):
                return f"{asks}, and then fails with `{error_text(error)}`."
        cell = one_change(tuple(self.full.cells), tuple(now := self.now()))
        if cell is not None and now[cell] == self.seat.mark:
            return f"{asks}, and writes over the person's mark."
        if self._size() > self.size:
            return f"{asks}, and puts its mark in a cell that the board did not have."
        return ""
