"""Every game that a program can be drawn into from one seat, and its moves on other boards."""

from collections import deque
from functools import reduce
from typing import Any

from ttt_teach.debugging.dice import MAX_CHOICES, Barred, numpy_state
from ttt_teach.debugging.findings import Fault, Findings, Replies
from ttt_teach.debugging.seat import ON_THE_BOARD, Outcome, Seat
from ttt_teach.debugging.truth import facts
from ttt_teach.games.board import Board
from ttt_teach.running.guard import clock

ENOUGH_SECONDS = 10  # after which one defeat will do
SHORTEST_SECONDS = 30  # after which a blunder is followed up at once, though others may lose sooner
SAMPLING_SECONDS = 0.3  # on one board, after which it is asked no more
SLOW_CELLS = 7  # free cells, from which a search is slow
FEW_BOARDS = 10  # of the others, which will do for a slow program that has failed in its games
OTHER_BOARDS = 120  # of each size, up to five empty cells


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
        if clock() > began + ENOUGH_SECONDS and found.others > FEW_BOARDS and found.failures:
            return  # a fault that wipes the board makes every search a long one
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
