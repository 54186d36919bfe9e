"""Beating a program in its own loop, where our calls of its function have misled us."""

from dataclasses import dataclass, field, replace

from ttt_teach.debugging.findings import Fault, Findings
from ttt_teach.debugging.rounds import GameInRounds, Round
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.debugging.truth import facts
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board, completing_moves

SECONDS = 10


def beaten_for_real(seat: Seat) -> list[Findings]:
    """Return what a real defeat shows, if the pretend person can bring one about."""
    boards = {board for board in facts(seat.opener) if isinstance(board, Board)}
    return _Contest.tried(seat, boards, SECONDS)


@dataclass
class _Contest(GameInRounds[Findings]):
    """A game that is begun afresh until the program blunders, and then played on from there."""

    rounds: list[Round] = field(default_factory=list)
    game: list[int] | None = None
    winning_choices: list[object] = field(default_factory=list)

    def play(self, attempt: int) -> list[Findings]:
        self.winning_choices = self.good_choices
        self.start(attempt)
        self.good_choices = self.winning_choices
        slips = [r for r in self.rounds if not self.seat.keeps_the_value(r.board, r.move)]
        if not (self.game and slips):
            return []
        slip = slips[-1]
        seat = replace(self.seat, moment=slip.moment)  # which has all that it really went by
        self.run.dice.begin(slip.draws)
        outcome = probed(lambda seat: seat.call(slip.board), seat)
        faults = [Fault(slip.board, slip.move, outcome, slip.draws, True, False)] if outcome else []
        return [Findings(seat, self.game, faults=faults, is_real=True)]

    def on_call(self) -> None:
        super().on_call()
        self.run.dice.seed(repr(self.run.visitor.history))  # or each attempt had the same luck

    def on_round(self, played: Round) -> None:
        self.rounds.append(played)
        after = played.board.play(played.move)
        first = self.rounds[0].board
        route = [cell for cell in range(9) if first.cells[cell] != "."]
        is_whole = (
            len(route) < 2 and 9 - len(after.moves()) == len(route) + 2 * len(self.rounds) - 1
        )
        if not (is_whole and after.moves()):
            raise Halt
        route += [cell for each in self.rounds for cell in (each.move, each.reply)]
        for win in completing_moves(after, after.turn)[:1]:
            self.game = [*route[:-1], win]
            raise Halt
        if self.seat.result(after.play(played.reply)) < 0:
            self.winning_choices = list(self.run.visitor.history)
