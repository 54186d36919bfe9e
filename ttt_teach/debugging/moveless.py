"""The seat of a search that gives few legal moves or none, so that we cannot see how they come.

A small change that makes it give them shows how they were meant to.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.following import with_a_count
from ttt_teach.debugging.helpers import Calls
from ttt_teach.debugging.inferring import Scored, likely_seats
from ttt_teach.debugging.kinds import with_their_kinds
from ttt_teach.debugging.misplacing import crash_on_its_answer
from ttt_teach.debugging.patches import SECONDS_EACH, applied, patches_of
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import NEVER, ON_THE_BOARD, Seat, Way, probed
from ttt_teach.debugging.tree import plays_its_own_mark, recorded
from ttt_teach.debugging.watching import played, with_openings
from ttt_teach.games.board import Board
from ttt_teach.running.guard import clock, guarded

SECONDS = 3  # for the changes to one seat
SEATS = 2
GAMES = 4  # that are begun, in search of a second call
BOARDS = 16  # with one right move, on which a change is tried


def moveless_seats(runs: list[Run]) -> list[Seat]:
    """Return a seat that one change makes perfect, or that a real game shows to make no move."""
    kinds = with_their_kinds(runs)
    seats = [seat for _, run in kinds[:1] for seat in likely_seats(run)][:SEATS]
    for seat in [next(with_a_count(seat), seat) for seat in seats]:
        mended, score = _best_reading(seat)
        if score == 1 or _is_seen_not_to_move(seat):
            # It could not be made perfect if we had guessed the person's mark wrongly.
            is_unseen = seat.has_an_unseen_game and score < 1
            return [with_openings(replace(mended, has_an_unseen_game=is_unseen), kinds)]
    return []


def with_its_way(seat: Seat) -> Seat:
    """Return a seat that always crashed, with the way in which its moves would come."""
    return _best_reading(seat)[0] if seat.way == NEVER else seat


def _best_reading(seat: Seat) -> Scored:
    """Return the seat with the way that gives the best moves after some change, and their share."""
    best: Scored = replace(seat, way=probed(_opening_way, seat) or NEVER), -1
    for way, score in _ways_once_changed(seat):
        best = (replace(seat, way=way), score) if score > best[1] else best
        if score == 1:
            break
    return best


def _ways_once_changed(seat: Seat) -> Iterator[tuple[Way, float]]:
    boards = [board for board in seat.boards(4, 60) if _has_one_right_move(seat, board)]
    boards = boards[:: len(boards) // BOARDS + 1]
    calls, code, until = Calls(seat), seat.moment.function.__code__, clock() + SECONDS
    for board in boards[-2:]:
        recorded(seat, board, [], on_call=calls.note, limit=200)
    for patch in patches_of(seat, calls.seen, Cause(None, code, None, seat.start, "", "")):
        if clock() > until:
            return
        with seat.moment.run.surroundings(), applied([patch]):
            ways = guarded(partial(_legal_ways, seat, boards), 3 * SECONDS_EACH).value
        yield from (ways or {}).items()


def _has_one_right_move(seat: Seat, board: Board) -> bool:
    good = [move for move in board.moves() if seat.keeps_the_value(board, move)]
    return len(good) == 1 < len(board.moves())


def _legal_ways(seat: Seat, boards: list[Board]) -> dict[Way, float]:
    """Return the ways that give a legal move on every board, each with the share that is right."""
    right: dict[Way, int] = {}
    for board in boards:
        outcome = seat.call(board)
        moves = {ON_THE_BOARD: seat.placed(board, outcome)} | dict(seat.readings(outcome))
        legal = [way for way in right or moves if moves.get(way) in board.moves()]
        right = {way: right.get(way, 0) + seat.keeps_the_value(board, moves[way]) for way in legal}
        if not right:
            break
    return {way: count / len(boards) for way, count in right.items()}


def _opening_way(seat: Seat) -> Way | None:
    """Return the way in which it gives its first move, if it draws that by lot."""
    dice = seat.moment.run.dice
    if not seat.first or recorded(seat, seat.start, [], limit=3).nodes > 1:
        return None
    dice.begin(None)
    ways = Counter(way for _ in range(50) for way, _ in seat.readings(seat.call(seat.start)))
    return max(ways, key=ways.__getitem__, default=None) if dice.draws else None


def _is_seen_not_to_move(seat: Seat) -> bool:
    """Say whether it gives us one answer on every board, and its own game no move either."""
    outcomes = probed(lambda seat: [*map(seat.call, seat.boards(4, 5))], seat)
    if not outcomes or len({repr(each.returned) for each in outcomes}) > 1:
        return False
    if any(each.changed_cells for each in outcomes) or not probed(plays_its_own_mark, seat):
        return False
    run = seat.moment.run
    games = (played(run.program, run.seed, 3, SECONDS, n, like=run) for n in range(GAMES))
    return any(crash_on_its_answer(seat, game) or _skips_its_turn(seat, game) for game in games)


def _skips_its_turn(seat: Seat, game: Run) -> bool:
    """Say whether the person has two new marks between its calls, and it has one at most."""
    code = seat.moment.function.__code__
    calls = [moment for moment in game.moments if moment.function.__code__ is code]
    with suppress(LookupError, TypeError, AttributeError):
        first, third = seat.cells_at(calls[0]), seat.cells_at(calls[2])
        gained = [now for before, now in zip(first, third, strict=True) if before == "." != now]
        # An answer of -1 takes the last cell, once.
        own = [cell for cell in range(8) if third[cell] == seat.mark != first[cell]]
        return not own and len(gained) - gained.count(seat.mark) == 2
    return False
