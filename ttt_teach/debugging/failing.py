"""Real games that lead to a board on which our call of a program got no legal move."""

from dataclasses import dataclass, replace

from ttt_teach.debugging.findings import Doubt, Fault, Findings
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.rounds import GameInRounds, Round
from ttt_teach.debugging.seat import probed
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board
from ttt_teach.games.brief import brief

SECONDS = 10
BOARDS = 20  # of its failures, the shortest games first
TIMES = 3  # that it is watched there


def against_its_failures(found: Findings) -> list[Doubt]:
    """Return a move that its own loop makes on such a board, and note the boards that came up."""
    targets = [fault.board for fault in found.failures[:BOARDS]]
    if not targets:
        return []
    wanted = found.on_the_way_to(targets)
    seconds = SECONDS / 10 if found.game else SECONDS  # with a defeat, no verdict rests on this
    return _Failure.tried(found.seat, wanted, seconds, found=found, targets=targets)


def _drawn_on(fault: Fault) -> str:
    """Return the mark on the taken cell that it picked by lot, if that is the fault."""
    if not fault.draws or fault.outcome.error or fault.move is None:
        return ""
    return fault.board.cells[fault.move].strip(".")


@dataclass(kw_only=True)
class _Failure(GameInRounds[Doubt]):
    found: Findings
    targets: list[Board]
    made: tuple[Board, int, Moment] | None = None  # a move where we got none, and its call
    loaded: str = ""  # the mark on a taken cell, if we have loaded its dice to pick that

    def play(self, attempt: int) -> list[Doubt]:
        self.start(attempt)
        self.is_enough = bool(self.made) or len(self.found.failed_on) >= TIMES
        self.is_enough |= not self.found.failures
        if not self.made:
            return []
        board, move, moment = self.made
        real = replace(self.seat, moment=moment)
        is_ours = probed(lambda seat: seat.ask(board), real) == move
        if not (is_ours or self._counts(board, move)):
            return []
        return [Doubt(f"it plays {real.label(move)}", board, is_misread=True)]

    def on_call(self) -> None:
        if self.loaded and not self.seen and self.now() == self.cells:
            # Its loop turns such a cell down, and asks again.
            self.found.faults = [f for f in self.found.faults if _drawn_on(f) != self.loaded]
            self.targets = [fault.board for fault in self.found.failures[:BOARDS]]
            self.found.failed_on = [b for b in self.found.failed_on if b in self.targets]
        super().on_call()
        self.loaded = ""
        if (board := self.follows(self.cells)) in self.targets:
            self.found.failed_on.append(board)
            fault = next(fault for fault in self.found.failures if fault.board == board)
            if _drawn_on(fault) and self.found.replies[board]:
                self.loaded = _drawn_on(fault)
                self.run.dice.begin(fault.draws)
        elif board:
            for move, draws in self.found.replies[board].items():
                after = board.play(move)
                if any(after.play(reply) in self.wanted for reply in after.moves()):
                    self.run.dice.begin(draws)

    def on_action(self) -> None:
        """Its last move begins no round, since it is not asked again."""
        super().on_action()
        board = self.follows(self.cells)
        if any(map(self.run.program.arose_in_a_search, self.errors())):
            return
        if board and self.asked and not self.found.replies[board] and len(self.seen) == 1:
            for move in board.moves():
                if board.play(move).cells == self.shown and self._counts(board, move):
                    self.made = board, move, self.asked
                    raise Halt

    def on_round(self, played: Round) -> None:
        board, move = played.board, played.move
        if not self.found.replies[board] and (self._counts(board, move) or not played.is_lucky):
            self.made = board, move, played.moment
            raise Halt

    def _counts(self, board: Board, move: int) -> bool:
        """Say whether a real move shows that our call, which got none, is not all of its turn."""
        failures = [fault for fault in self.found.failures if fault.board == board]
        # An answer of -1 is no move, though the loop makes the last cell of it.
        wraps = move == 8 or any("-" in brief(fault.outcome.returned) for fault in failures)
        wraps &= not self.run.dice.draws
        may_be_its_own = wraps or any(fault.draws for fault in failures)
        return not may_be_its_own or self.seat.result(board.play(move)) >= 0
