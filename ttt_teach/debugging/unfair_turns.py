"""A game loop that asks for a move, and then does something else with its turn."""

from dataclasses import dataclass
from functools import partial

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.findings import Fault, Findings
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.debugging.steering import SteeredGame
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival
from ttt_teach.wording import listed

SECONDS = 1


def unfair_turns(findings: list[Findings]) -> list[Cause]:
    """Note a first turn that leaves a board which fair play cannot, and return its cause."""
    # If its loop was seen to make one of its moves, any other turn may be an odd answer's doing.
    if not any(f.game or f.failures or f.doubt or f.agreed for f in findings):
        for found in findings:
            if unfair := _unfair_turn(found):
                found.faults.append(unfair[0])
                return [unfair[1]]
    return []


def _unfair_turn(found: Findings) -> tuple[Fault, Cause] | None:
    seat = found.seat
    if not (seat.moment.caller and (seen := _Game.tried(seat, found.replies, SECONDS))):
        return None
    board, did = seen[0]
    moves = listed([seat.label(move) for move in found.replies[board]], "or")
    due = f"It should play {moves}, and then wait for the person."
    cause = Cause(mistakes.move_not_played, *seat.moment.caller, board, did, due)
    outcome = probed(partial(Seat.call, board=board), seat)
    return (Fault(board, None, outcome, [], True, False), cause) if outcome else None


@dataclass
class _Game(SteeredGame[tuple[Board, str]]):
    """A game as far as the end of its first turn."""

    board: Board | None = None  # on which it was first asked
    calls: int = 0  # since then
    has_answered: bool = False  # the person, since then
    did: str = ""

    def play(self, attempt: int) -> list[tuple[Board, str]]:
        self.start(attempt)
        if self.board and self.calls > 1 and not (self.did or self.has_answered):
            self.did = self._too_many(self.now())  # the game ended before the person's turn
        has_crashed = any(isinstance(error, Exception) for error in self.run.errors)
        return [(self.board, self.did)] if self.board and self.did and not has_crashed else []

    def on_any_call(self) -> None:
        if not self.board:
            super().on_any_call()
            return
        self.calls += 1
        if self.has_answered:
            self.did = self._passed(self.now()) if self.is_kept() else ""
            raise Halt

    def on_call(self) -> None:
        super().on_call()
        self.board = self.follows(self.cells)
        self.calls = 1

    def on_action(self) -> None:
        if not self.board or self.has_answered:
            return
        self.has_answered = True
        if self.shows_a_move_on(self.board):
            self.is_enough = True
            raise Halt
        if self.is_kept():
            self.did = self._too_many(self.now()) or self._miswritten(self.now())
        # In a window, the person may click before a timer has made the move.
        if self.did or self.run.visitor.has_a_mouse:
            raise Halt

    def _changes(self, now: str) -> dict[int, str]:
        """Return what each changed cell held, followed by what it holds."""
        pairs = enumerate(zip(self.cells, now, strict=True))
        return {cell: old + new for cell, (old, new) in pairs if old != new}

    def _too_many(self, now: str) -> str:
        changes = [*self._changes(now).values()]
        is_seen = self.calls >= len(changes) > 1 and {*changes} == {f".{self.seat.mark}"}
        return f"It makes {len(changes)} moves in a row." * is_seen

    def _miswritten(self, now: str) -> str:
        mark, other = self.seat.mark, rival(self.seat.mark)
        match [*self._changes(now).items()]:
            # On an empty board, we may only have taken the one mark for the other.
            case [(cell, change)] if change == f".{other}" and other in self.cells:
                return f"It writes the person's mark in {self.seat.label(cell)}."
            case [(cell, change)] if change == other + mark:
                return f"It writes over the person's mark in {self.seat.label(cell)}."
        return ""

    def _passed(self, now: str) -> str:
        other = rival(self.seat.mark)
        is_seen = [*self._changes(now).values()] == [f".{other}"] and other in self.cells
        return "It makes no move, and the person goes again." * is_seen
