"""What is known of a program in one seat, and the verdict that follows from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

from ttt_teach.debugging.seat import Outcome, Seat
from ttt_teach.games.board import Board

Replies = dict[int, list[int]]  # the moves that it may make, each with the draws that give it


@dataclass(frozen=True)
class Fault:
    """A board on which it blunders, makes no legal move or crashes."""

    board: Board
    move: int | None
    outcome: Outcome
    draws: list[int]  # which make it do so again
    in_its_games: bool
    had_tables: bool  # that earlier moves had filled


@dataclass(frozen=True)
class Doubt:
    """What a real game did on a board, against what we found. Then that proves nothing."""

    did: str  # empty if it was only the variables of a real game that changed its move
    board: Board
    is_misread: bool = False  # there is more to its move than we have found
    error: Exception | None = None  # with which that game ended


@dataclass
class Findings:
    seat: Seat
    game: list[int] | None = None  # a shortest defeat, in cells from 0 to 8
    is_real: bool = False  # it was seen in a real game, and may not be the shortest
    was_hurried: bool = False  # nor may it be then
    cut_short: list[int] | None = None  # one that the program's own test would end too soon
    doubt: Doubt | None = None
    replayed: Board | None = None  # on which its own loop was seen to blunder, in any game
    is_unconfirmed: bool = False  # we tried to bring about a blunder there, and saw none
    agreed: set[Board] = field(default_factory=set)  # on which its own loop moved as we found
    failed_on: list[Board] = field(default_factory=list)  # its failures that a real game came to
    replies: dict[Board, Replies] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    spoiled: list[Board] = field(default_factory=list)  # of its games, with trial moves left on
    slow_wins: list[Board] = field(default_factory=list)
    last_win: Board | None = None  # on which it wins with the ninth move
    finished: bool = False  # all its games were played
    sampled: bool = False
    draws_harmlessly: bool = False  # its search draws, and yet plays small boards well
    positions: int = 0
    others: int = 0
    share: float = 0  # of the work that is done
    stuck_at: str = ""  # the line that it was at, if time ran out

    @property
    def mark(self) -> str:
        return self.seat.mark

    @property
    def first(self) -> bool:
        return self.seat.first

    @property
    def is_misread(self) -> bool:
        return bool(self.doubt and self.doubt.is_misread)

    @property
    def failures(self) -> list[Fault]:
        """Return the faults in its own games in which it makes no legal move."""
        return [f for f in self.faults if f.in_its_games and f.move not in f.board.moves()]

    @property
    def is_only_a_lead(self) -> bool:
        """Say whether it failed our calls, which may not be those that its own game makes."""
        is_unseen = self.is_unconfirmed or self.seat.has_an_unseen_game
        return is_unseen and bool(self.game or self.failures) and not self._fails_as_its_game_does

    @property
    def _fails_as_its_game_does(self) -> bool:
        crash = self.seat.sure_crash
        errors = {repr(fault.outcome.error) for fault in self.failures}
        return bool(crash) and not self.game and errors == {repr(crash)}

    @property
    def was_never_played(self) -> bool:
        """Say whether its seat is a guess, and real games showed not one of its moves there."""
        return self.seat.guessed and self.seat.has_real_games and not self.agreed

    @property
    def is_in_doubt(self) -> bool:
        """Say whether its verdict is held back for want of a real game that bears it out."""
        return self.beatable is None and bool(
            self.doubt or self.is_only_a_lead or self.seat.joins_late
        )

    @property
    def beatable(self) -> bool | None:
        is_proved = self.finished and not (self.sampled or self.failures or self.seat.joins_late)
        if self.doubt or self.is_only_a_lead:
            return None
        return True if self.game else False if is_proved and not self.cut_short else None

    @property
    def fails(self) -> bool:
        """Say whether it is proved to lose, or to make no legal move."""
        return bool(self.game or self.failures) and not (self.doubt or self.is_only_a_lead)

    def towards(self, is_wanted: Callable[[Board], bool]) -> set[Board]:
        """Return the wanted ends of its own moves, and its positions on the way to them."""
        wanted: set[Board] = set()
        for board in sorted(self.replies, key=lambda board: len(board.moves())):
            for after in map(board.play, self.replies[board]):
                if is_wanted(after):
                    wanted |= {board, after}
                elif any(after.play(move) in wanted for move in after.moves()):
                    wanted.add(board)
        return wanted

    def on_the_way_to(self, targets: list[Board]) -> set[Board]:
        """Return the positions in which it is to move, and from which one of these can come."""
        wanted = {*targets}
        for board in sorted(self.replies, key=lambda board: len(board.moves())):
            afters = map(board.play, self.replies[board])
            if any(after.play(move) in wanted for after in afters for move in after.moves()):
                wanted.add(board)
        return wanted

    def avoid(self, ends: set[Board]) -> None:
        """Report a defeat that passes through none of these boards, as no real game can."""
        if not (self.game and ends & {*accumulate(self.game, Board.play, initial=self.seat.start)}):
            return
        waiting: list[tuple[Board, list[int]]] = [(self.seat.start, [])]
        seen = {*ends}
        for board, route in waiting:
            if board.score(self.mark) < 0:
                self.game, self.doubt = route, None
                return
            moves = self.replies.get(board, []) if board.turn == self.mark else board.moves()
            waiting += [(board.play(m), [*route, m]) for m in moves if board.play(m) not in seen]
            seen.update(map(board.play, moves))
        if self.finished:
            self.game, self.cut_short, self.doubt = None, self.game, None
