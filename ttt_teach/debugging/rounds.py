"""Reading the moves of a real game off the boards that the program holds."""

from abc import abstractmethod
from dataclasses import dataclass, field

from ttt_teach.debugging.dice import numpy_state
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.steering import Seen, SteeredGame
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival


def a_round(before: str, now: str) -> dict[str, int]:
    """Return the cell of each mark, if the only change is one more of each."""
    changed = [cell for cell in range(9) if now[cell] != before[cell]]
    is_a_round = sorted(before[cell] + now[cell] for cell in changed) == [".O", ".X"]
    return {now[cell]: cell for cell in changed} if is_a_round else {}


@dataclass(frozen=True)
class Round:
    """A move of the program's in a real game, and the person's reply."""

    board: Board
    move: int
    reply: int
    moment: Moment
    draws: list[int]
    is_lucky: bool


@dataclass
class GameInRounds(SteeredGame[Seen]):
    """A run in which each move is read off the board that its function is given next."""

    asked: Moment | None = None  # the call that found the `cells`
    shown: str = ""  # the cells that the person saw next
    seen: list[set[str]] = field(default_factory=list)  # its positions at each action since
    numpys: bytes = b""

    @abstractmethod
    def on_round(self, played: Round) -> None:
        """Both players have moved."""

    def on_call(self) -> None:
        board, now, dice = self.follows(self.cells), self.now(), self.run.dice
        if (moves := a_round(self.cells, now)) and board and self.asked and self.moment:
            move, reply = moves[self.seat.mark], moves[rival(self.seat.mark)]
            draws = dice.drawn
            is_lucky = bool(draws) or self.numpys != numpy_state()
            # After a crash or another call, the person may have made that move, or written over it.
            is_next = self.asked.earlier + 1 == self.moment.earlier and not self.errors()
            is_next &= not self._was_typed(board.play(move))
            if is_next or self.shown == board.play(move).cells:
                self.on_round(Round(board, move, reply, self.asked, draws, is_lucky))
        super().on_call()
        self.asked, self.numpys, self.shown = self.moment, numpy_state(), ""
        self.seen = []
        self.run.errors.clear()
        dice.begin(None)

    def on_action(self) -> None:
        self.shown = self.shown or (self.now() if self.moment else "")
        self.seen += [self.on_show()] if self.moment else []

    def _was_typed(self, after: Board) -> bool:
        """Say whether a move came only when the person had answered. The call was then advice."""
        shows = [after.cells in positions for positions in self.seen]
        return any(shows) and not (shows[0] or self.run.visitor.has_a_mouse)

    def errors(self) -> list[Exception]:
        """Return its crashes since it was last asked for a move."""
        return [error for error in self.run.errors if isinstance(error, Exception)]
