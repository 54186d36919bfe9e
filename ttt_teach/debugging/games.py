"""Every game that a program can be drawn into from one seat, and its moves on other boards."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate
from typing import Any

from ttt_teach.debugging.dice import MAX_CHOICES, Barred, numpy_state
from ttt_teach.debugging.seat import ON_THE_BOARD, Outcome, Seat
from ttt_teach.debugging.truth import facts
from ttt_teach.games.board import Board
from ttt_teach.running.guard import clock

ENOUGH_SECONDS = 10  # after which one defeat will do
SHORTEST_SECONDS = 30  # after which a blunder is followed up at once, though others may lose sooner
SAMPLING_SECONDS = 0.3  # on one board, after which it is asked no more
SLOW_CELLS = 7  # free cells, from which a search is slow
OTHER_BOARDS = 120  # of each size, up to five empty cells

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


def play_all(found: Findings) -> None:
    """Fill in the findings, the shortest games first. For use under the guard."""
    seat = found.seat
    routes = [list(opening.moves) for opening in seat.openings] or [[]]
    waiting: deque[tuple[Board, list[int], Any]] = deque(
        (reduce(Board.play, route, seat.start), route, ()) for route in routes
    )
    seen, began = set(), clock()
    seat.moment.run.program.has_unseen_state |= _is_misled_by_memory(seat)
    found.draws_harmlessly = _draws_harmlessly(seat)
    while waiting:
        if found.game and found.faults and clock() > began + ENOUGH_SECONDS:
            return
        patience = SHORTEST_SECONDS / (10 if found.sampled else 1)  # samples may miss a shorter one
        if clock() > began + patience and (place := _nearest_to_defeat(seat, waiting)):
            waiting.rotate(-place)
            found.was_hurried = True
        board, route, tables = waiting.popleft()
        if board.score(seat.mark) < 0 and not found.game:
            found.game = route
        if not board.moves() or (board in seen and not tables):
            continue
        seen.add(board)
        if board.turn == seat.mark:
            found.positions += 1
            found.share = (
                min(found.positions - 1, 9) / 10
            )  # the first moves take nearly all the time
            is_asked = route or not seat.first_moves
            openings: Replies = {move: [] for move in seat.first_moves}
            found.replies[board] = _moves(found, board, tables, True) if is_asked else openings
            # A table lasts from move to move, and what it holds may depend on the game so far.
            tables = seat.moment.snapshot.grown_tables() if is_asked else ()
        moves = found.replies.get(board, board.moves())
        waiting += [(board.play(move), [*route, move], tables) for move in moves]
    found.finished = True
    for board in seat.boards(5, OTHER_BOARDS):
        if board not in seen:
            found.others += 1
            _moves(found, board, (), False)


def _is_misled_by_memory(seat: Seat) -> bool:
    """Say whether it moves otherwise when its calls are looked up. That could fake a defeat."""
    run = seat.moment.run

    def move_on(board: Board, free_cells: int) -> int | None:
        run.dice.seed(board.cells)
        with run.memory.used(free_cells):
            return seat.ask(board)

    boards = seat.boards(5, 6)[-6:] if run.program.graph.searches else []
    return any(move_on(board, 9) != move_on(board, 0) for board in boards)


def _draws_harmlessly(seat: Seat) -> bool:
    run = seat.moment.run
    if not (run.program.graph.searches and run.dice.rolls):
        return False
    return all(seat.keeps_the_value(board, seat.ask(board)) for board in seat.boards(5, 20))


def _nearest_to_defeat(seat: Seat, waiting: deque[tuple[Board, list[int], Any]]) -> int:
    """Return the place of the lost position that ends soonest, or 0 if none is lost."""
    known = facts(seat.opener)
    lost = {n: known[b].length for n, (b, _, _) in enumerate(waiting) if seat.result(b) < 0}
    return min(lost, key=lost.__getitem__, default=0)


def _moves(found: Findings, board: Board, tables: Any, in_its_games: bool) -> Replies:
    """Return each legal move that its dice can give on a board, and note what is wrong with any."""
    seat, dice = found.seat, found.seat.moment.run.dice
    made: dict[int | None, tuple[Outcome, list[int]]] = {}
    scripts: list[list[int] | None] = [[] if in_its_games else None]
    tries, until = 0, clock() + SAMPLING_SECONDS
    samples = (
        30 if not seat.moment.run.program.graph.searches else 4 if len(board.moves()) < 8 else 1
    )
    free = len(board.moves()) if in_its_games else 0
    # A move that reused draws cannot be made again, so that is not for a faulty search.
    may_reuse_draws = free >= SLOW_CELLS and found.draws_harmlessly and not found.faults
    while scripts:
        dice.begin(scripts.pop())
        numpys = numpy_state()
        with seat.moment.run.memory.used(free, may_reuse_draws):
            outcome, tries = seat.call(board, tables), tries + 1
        draws, following, options = dice.drawn, dice.next_script(), dice.options
        is_sampled = dice.has_too_many_ways() or numpys != numpy_state()
        made.setdefault(move := seat.move_in(board, outcome), (outcome, draws))
        if not in_its_games or (is_sampled and _draws_only_afterwards(seat, board, tables, move)):
            break
        if is_sampled or tries > 4 * MAX_CHOICES:
            found.sampled = True
            scripts += [None] if tries < samples and clock() < until else []
        elif (
            free >= SLOW_CELLS
            and len(draws) == 1
            and (picks := _as_moves(seat, board, options, draws[0], move))
        ):
            # It has searched, and picked one of several moves. That saves a search for each.
            made |= {pick: (outcome, [place]) for place, pick in enumerate(picks)}
        elif following is not None and dice.script is not None:
            scripts.append(following)
    known = facts(seat.opener)
    if in_its_games and any(
        move is not None and o.changed_cells > 1 for move, (o, _) in made.items()
    ):
        found.spoiled.append(board)
    for move, (outcome, draws) in made.items():
        if not seat.keeps_the_value(board, move) and (in_its_games or seat.result(board) >= 0):
            found.faults.append(Fault(board, move, outcome, draws, in_its_games, bool(tables)))
        elif in_its_games and move is not None and seat.result(board) > 0:
            is_slow = known[board.play(move)].length >= known[board].length
            found.slow_wins += [board] if is_slow else []
            found.last_win = board if len(board.moves()) == 1 else found.last_win
    return {move: draws for move, (_, draws) in made.items() if move in board.moves()}


def _draws_only_afterwards(seat: Seat, board: Board, tables: Any, move: int | None) -> bool:
    """Say whether it has ended the game with this move before its first draw, as for confetti."""
    if seat.way != ON_THE_BOARD or move not in board.moves() or board.play(move).moves():
        return False
    dice, numpys = seat.moment.run.dice, numpy_state()
    dice.are_barred = True
    try:
        outcome = seat.call(board, tables)
    finally:
        dice.are_barred = False
    is_barred = isinstance(outcome.error, Barred) and numpys == numpy_state()
    return is_barred and seat.placed(board, outcome) == move


def _as_moves(seat: Seat, board: Board, options: Any, drawn: int, move: int | None) -> list[int]:
    """Return the options of a random choice as cells, if the one that it picked was its move."""
    readings = [dict(seat.as_cells(option, seat.written(board.cells))) for option in options]
    for how, cell in readings[drawn].items() if len(readings) > drawn else ():
        picks = [reading.get(how, -1) for reading in readings]
        if (
            cell == move
            and set(picks) <= set(board.moves())
            and how.endswith(seat.way[2].rpartition(":")[2])
        ):
            return picks
    return []
