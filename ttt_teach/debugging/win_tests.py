"""Trying a program's own tests for a win and for the end of a game on every position."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean
from typing import Any

from ttt_teach.debugging.helpers import Helper
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.truth import facts
from ttt_teach.games.board import Board
from ttt_teach.games.rules import LANES, Lane

SECONDS = 4  # for one function on every position


@cache
def ending_of(board: Board) -> str | None:
    return board.winner or (None if board.moves() else "draw")


def every_board(seat: Seat) -> list[Board]:
    boards = [board for board in facts(seat.opener) if isinstance(board, Board)]
    return sorted(boards, key=lambda board: -board.cells.count("."))


@dataclass(frozen=True)
class Tested:
    helper: Helper
    usual: dict[str | None, Any]  # its answer for each ending
    wrong: dict[Board, Any]  # those with the fewest marks first

    @property
    def name(self) -> str:
        return self.helper.function.__name__

    @property
    def crashes(self) -> bool:
        """Say whether its usual answer for some ending is an error."""
        answers = [each for answer in self.usual.values() for each in answer]
        return any(isinstance(each, type) and issubclass(each, Exception) for each in answers)

    @cached_property
    def lanes(self) -> set[Lane]:
        """Return the lanes on which it knows most wins, for one mark at least."""
        marks = [mark for mark in "XO" if self.usual[mark] != self.usual[None]]
        won: dict[tuple[str, Lane], list[bool]] = {}
        for board in every_board(self.helper.seat):
            if board.winner in marks and len(lanes := lanes_won(board)) == 1:
                won.setdefault((board.winner, lanes[0]), []).append(board not in self.wrong)
        return {lane for (_, lane), known in won.items() if sum(known) > len(known) / 2}


@cache
def lanes_won(board: Board) -> list[Lane]:
    return [lane for lane in LANES if all(board.cells[cell] == board.winner for cell in lane)]


def tested(helper: Helper) -> Tested | None:
    """Return where a helper departs from its usual answers, if it tells wins from open games."""
    boards = every_board(helper.seat)
    draws = [board for board in boards if ending_of(board) == "draw"]
    for sample in (boards[::23] + draws, boards):
        answers = {board: helper.gist(board) for board in sample}
        if any(helper.gist(board) != answers[board] for board in sample[:30]):
            return None  # it goes by chance, or by what it has been asked before
        if len({(b.cells.count("."), got) for b, got in answers.items()}) <= 10:
            return None  # it goes by the number of marks alone
        usual: dict[str | None, Any] = {}
        for ending in (None, "draw", "X", "O"):
            counts = Counter(answers[board] for board in sample if ending_of(board) == ending)
            if len(counts) > 12:  # a score, or a list of moves
                return None
            least = (0.1 if ending in ("X", "O") else 0.5) * counts.total()
            common = [got for got, count in counts.most_common() if count >= least]
            if not common:
                return None
            # The wins that it overlooks may be most of them.
            dull = usual.get(None), usual.get("draw")
            usual[ending] = min(common, key=lambda got: (got == dull[0], got == dull[1]))
        if usual["X"] == usual[None] == usual["O"]:
            return None
        if any(_is_by_the_way(answers, mark, usual) for mark in "XO"):
            return None
        if {usual["X"], usual["O"]} == {usual[None], usual["draw"]}:
            return None  # it knows draws and one player's wins, which may or may not be meant
    wrong = {board: got for board, got in answers.items() if got != usual[ending_of(board)]}
    test = Tested(helper, usual, wrong)
    return test if test.lanes or len(wrong) < len(boards) / 4 else None


def _is_by_the_way(answers: dict[Board, Any], mark: str, usual: dict[str | None, Any]) -> bool:
    """Say whether an answer goes with some wins and many open games, as "no free corner" does."""
    on_wins, on_open = (
        fmean(got == usual[mark] for board, got in answers.items() if ending_of(board) == ending)
        for ending in (mark, None)
    )
    return usual[mark] != usual[None] and on_wins < 0.6 and on_open > 0.05
