"""Reading one run of a program: which call chooses the move, on what board, in which seat."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from ttt_teach.debugging.calibrating import calibrated
from ttt_teach.debugging.following import followers
from ttt_teach.debugging.grids import Grid, blanks_of, differ, marks_on
from ttt_teach.debugging.marks import letter_of, likely_pairs, seat_with
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.debugging.state import is_plain
from ttt_teach.debugging.suspects import likely_boards, likely_calls
from ttt_teach.debugging.tree import (
    ignores_the_board,
    opens_without_a_search,
    plays_its_own_mark,
    replies_with_the_other_mark,
    writes_a_third_mark,
)
from ttt_teach.debugging.truth import facts
from ttt_teach.games.board import unchecked_board
from ttt_teach.running.guard import clock

WASTED_SECONDS = 1

Scored = tuple[Seat, float]


def best_seat(run: Run, wanted: str | None) -> Scored | None:
    """Return the first of a run's functions that chooses moves. With no search, the best."""
    found: list[Scored] = []
    graph = run.program.graph
    for moment in likely_calls(run, wanted)[:12]:
        if graph.searches and moment.is_the_game and any(_is_a_leftover(*pair) for pair in found):
            break
        later = {
            m.turn: m for m in run.moments[::-1] if m.function.__code__ is moment.function.__code__
        }
        moments = [later[turn] for turn in sorted(later)]
        for grid in likely_boards(moment)[:2]:
            seats = list(_seats(moments, grid))
            if not seats or probed(ignores_the_board, seats[0]):
                continue
            for fits in (plays_its_own_mark, replies_with_the_other_mark):
                if len(seats) > 1:
                    seats = [seat for seat in seats if probed(fits, seat)] or seats
            seats = [s for s in seats if not (s.guessed and probed(writes_a_third_mark, s))]
            scored = list(filter(None, map(_scored, seats)))
            scored = [s for s in scored if not probed(partial(_is_let_down, moments), s[0])]
            if scored:
                found.append(max(scored, key=lambda pair: pair[1]))
                break
        # A game that only moves when it wins the toss may pass for a poor player.
        if graph.searches and any(
            score == 1 or not seat.moment.is_the_game
            for seat, score in found
            if not (_is_a_leftover(seat, score) or _is_one_try(seat, score))
        ):
            break
    if any(not (_is_one_try(*pair) or _is_a_leftover(*pair)) for pair in found):
        found = [pair for pair in found if not _is_one_try(*pair)]
    best = max((score for _, score in found), default=0)
    good = [pair for pair in found if pair[1] > best - 0.1]
    # A whole game makes a move too, but is called only once.
    return min(good, key=lambda pair: (_is_a_leftover(*pair), pair[0].guessed), default=None)


def likely_seats(run: Run) -> Iterator[Seat]:
    """Yield the seats of the calls around its search, going by its trial moves alone."""
    for moment in likely_calls(run, None)[:2]:
        for grid in likely_boards(moment)[:1]:
            seats = _seats([moment], grid)
            yield from (seat for seat in seats if probed(plays_its_own_mark, seat) is not False)


def seats_like(known: Seat, run: Run) -> list[Seat]:
    """Return the other mark's seat, if a run makes the same call for it. Its move comes alike."""
    code, caller = known.moment.function.__code__, known.moment.caller
    moments = [m for m in run.moments if m.function.__code__ is code and m.caller == caller]
    return seats_from(known, moments)


def seats_from(known: Seat, moments: list[Moment]) -> list[Seat]:
    """Return the other mark's seat, if the first of these calls of the same function is for it."""
    if not moments or known.grids[0] not in likely_boards(moments[0]):
        return []
    seats = [s for s in _seats(moments[:1], known.grids[0]) if s.symbols == known.symbols]
    seats = [replace(seat, way=known.way, variables=known.variables) for seat in seats]
    seats = [seat for seat in seats if seat.opener == known.opener and seat.mark != known.mark]
    return [seat for seat in seats if probed(plays_its_own_mark, seat)]


def _is_a_leftover(seat: Seat, score: float) -> bool:
    """Say whether its move may be only a variable that its search has left behind."""
    return seat.way[0] == "kept" and score < 1


def _is_one_try(seat: Seat, score: float) -> bool:
    """Say whether it is called many times for each move, as for each depth, and may err in one."""
    calls = [moment.earlier for moment in (seat.moment, *seat.later_calls)]
    # Two calls a round may be one for each player.
    is_repeated = bool(seat.later_calls) and all(b - a > 2 for a, b in pairwise(calls))
    return is_repeated and score < 1 and bool(seat.moment.run.program.graph.searches)


def _scored(seat: Seat) -> Scored | None:
    """Calibrate a seat, unless much time has already been lost on reading the program so."""
    wasted, began = seat.moment.run.program.wasted, clock()
    followed = len(seat.grids), len(seat.counters), len(seat.cell_lists), len(seat.shadows)
    reading = seat.grids[0], seat.mark, seat.first, seat.guessed, followed, *seat.symbols.values()
    key = seat.moment.function.__code__, reading
    scored: Scored | None = probed(calibrated, seat) if wasted[key] < WASTED_SECONDS else None
    wasted[key] += 0 if scored else clock() - began
    return scored


def _is_let_down(moments: list[Moment], seat: Seat) -> bool:
    """Say whether it plays worse on a board that we set up than it did there in a real game.

    Then there is more to its move than we have found, and no verdict would be fair.
    """
    searches = seat.moment.run.program.graph.searches
    for moment in moments[bool(searches) :][::-1]:  # the quickest first
        cells = seat.cells_at(moment)
        board = unchecked_board(cells, seat.mark)
        if board in facts(seat.opener) and 0 < len(board.moves()) <= (7 if searches else 9):
            moves = []
            for each in (
                replace(seat, moment=moment, counters=(), cell_lists=(), shadows=()),
                seat,
            ):
                moment.run.dice.begin([])
                moves.append(each.move_in(board, each.call(board)))
            is_good = [seat.keeps_the_value(board, move) for move in moves]
            if not moment.run.dice.draws:  # its caller may have the last word
                made = _placed(moment, seat.grids, seat.written(cells))
                is_good[0] |= any(seat.keeps_the_value(board, move) for move in made)
                if made and not searches and moves[1] not in board.moves():
                    return True  # it is one rule of several
            if is_good == [True, False] and not moment.run.dice.countless:
                return True
    return False


def _seats(moments: list[Moment], grid: Grid) -> Iterator[Seat]:
    """Yield the seat that these calls show, or the seats that they leave open."""
    moments = moments[1:] if _is_the_persons_turn(moments, grid) else moments
    moments[0].snapshot.restore()
    blanks = blanks_of(first := grid.read(moments[0].roots))
    game, boards, ever = [moments[0]], [first], set()
    for moment in moments[1:]:
        moment.snapshot.restore()
        with suppress(LookupError, TypeError, AttributeError):
            values = grid.read(moment.roots)
            gained = marks_on(values, boards[-1])
            ever |= {*marks_on(values, blanks)}
            if [*marks_on(values, blanks).values()] == [3] and [*gained.values()] == [2]:
                return  # it only says which cells are taken
            if sorted(gained.values()) == [1, 1] and marks_on(values, blanks).total() == marks_on(
                first, blanks
            ).total() + 2 * len(game):
                game.append(moment)
                boards.append(values)
    copies = [
        g
        for g in likely_boards(game[0])
        if all(_shows(m, g, values) for m, values in zip(game, boards, strict=True))
    ]
    grids = (grid, *(g for g in copies if g != grid and (len(game) > 1 or marks_on(first, blanks))))
    placed = {
        cell: value
        for cell, value in _placed(game[0], grids, first).items()
        if is_plain(value) and value != blanks[cell]
    }
    counts = marks_on(first, blanks)
    # A game in which the person wrote over a mark still shows what the marks are.
    ever |= {*placed.values()}
    seen = ever if len(ever) == 2 else {*marks_on(boards[-1], blanks)}
    pairs = likely_pairs(game[0], blanks, {*seen, *placed.values(), *grid.marks})
    if counts.total() % 2:  # the person has one mark more
        pairs = [pair for pair in pairs if pair[1] == counts.most_common(1)[0][0]]
    elif placed:
        pairs = [pair for pair in pairs if pair[0] in placed.values()]
    is_sure = len(pairs) == 1 and len(game) > 1
    for pair in pairs[:8]:
        seat = seat_with(game[0], grids, blanks, pair, first=counts.total() % 2 == 0)
        is_late = counts.total() > 2 and bool(game[0].run.visitor.history)
        is_unseen = pair[1] not in seen and not letter_of(pair[1], game[0])  # any number would do
        is_unseen &= bool(game[0].run.visitor.actions)
        is_unseen |= counts.total() > 2 and _only_helps_in_self_play(game[0])
        seat = replace(seat, guessed=not is_sure, joins_late=is_late, has_an_unseen_game=is_unseen)
        seat = replace(seat, later_calls=tuple(game[1:]), **followers(seat, game, boards))
        if seat.joins_late and counts.total() <= 1 + 2 * game[0].earlier:
            seat = replace(seat, joins_late=not probed(opens_without_a_search, seat))
        is_steady = not counts and not game[0].run.used_chance
        yield replace(seat, first_moves=tuple(placed)) if is_steady and is_sure else seat


def _only_helps_in_self_play(moment: Moment) -> bool:
    """Say whether rules that play themselves had made earlier moves without this function."""
    run = moment.run
    if run.program.graph.searches or run.visitor.history or not moment.caller:
        return False
    return any(each.function.__code__ is moment.caller[0] and each.earlier for each in run.moments)


def _is_the_persons_turn(moments: list[Moment], grid: Grid) -> bool:
    """Say whether the first call is on an empty board, and the person then made the only move."""
    if len(moments) < 2 or not moments[0].after or moments[0].is_the_game:
        return False
    snapshots = [(moments[0].snapshot, 0), (moments[0].after, 0), (moments[1].snapshot, 1)]
    counts = []
    with suppress(LookupError, TypeError, AttributeError):
        for snapshot, place in snapshots:
            snapshot.restore()
            values = grid.read(moments[place].roots)
            counts.append(marks_on(values, blanks_of(values)).total())
    return counts == [0, 0, 1]


def _shows(moment: Moment, grid: Grid, values: tuple[Any, ...]) -> bool:
    moment.snapshot.restore()
    with suppress(LookupError, TypeError, AttributeError):
        return grid.read(moment.roots) == values
    return False


def _placed(moment: Moment, grids: tuple[Grid, ...], before: tuple[Any, ...]) -> dict[int, Any]:
    """Return the one cell that was filled before the person's next turn, with its mark."""
    for grid in grids if moment.after else ():
        assert moment.after
        moment.after.restore()
        with suppress(LookupError, TypeError, AttributeError):
            after = grid.read(moment.roots)
            if len(changed := {c: after[c] for c in range(9) if differ(after[c], before[c])}) == 1:
                return changed
    return {}
