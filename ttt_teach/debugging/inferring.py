"""Reading one run of a program: which call chooses the move, on what board, in which seat."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ttt_teach.debugging.calibrating import calibrated
from ttt_teach.debugging.following import followers
from ttt_teach.debugging.grids import Grid, blanks_of, grids_in, marks_on
from ttt_teach.debugging.hardness import claimed_level
from ttt_teach.debugging.marks import letter_of, likely_pairs, seat_with
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Seat, facts, one_change
from ttt_teach.debugging.state import Path, is_plain, walk
from ttt_teach.debugging.tree import (
    ignores_the_board,
    opens_without_a_search,
    plays_its_own_mark,
    replies_with_the_other_mark,
)
from ttt_teach.games.board import unchecked_board
from ttt_teach.running.code import names_in
from ttt_teach.running.guard import clock, guarded

PROBE_SECONDS = 4
WASTED_SECONDS = 1

Scored = tuple[Seat, float]
Kind = tuple[object, object]


def kind_of(run: Run) -> Kind | None:
    """Return what tells a run's seat from another, and what tells its level."""
    searches = run.program.graph.searches
    families, levels = [], []
    for moment in _candidates(run, None)[:12]:
        for grid in _boards(moment)[:1]:
            values = grid.read(moment.roots)
            marks = marks_on(values, blanks_of(values))
            settings = [*settings_of(moment, grid).values()]
            letters = [s for s in settings if isinstance(s, str) and s.upper() in ("X", "O")]
            is_nonsense = {*blanks_of(values)} > {""} and "" in run.visitor.history
            is_nonsense |= any(
                m in run.visitor.history and not letter_of(m, moment)
                for m in marks
                if isinstance(m, str) and (not m.isdigit() or letters or m not in run.program.texts)
            )
            # Our visitor has chosen an odd mark, or has played on top of the program's move.
            if is_nonsense or (searches and _has_lost_a_mark(moment, grid, marks.total())):
                return None
            families.append((marks.total() % 2, frozenset(marks), tuple(letters)))
            levels.append(repr(settings))
        # A game loop began before any move was made, so the next call says more.
        if (
            families
            and searches
            and not run.program.graph.leads_to_a_person(moment.function.__name__)
        ):
            break
    if not families:
        return None
    level = "".join(levels) if searches else (levels[0], max(map(claimed_level, run.moments)))
    return tuple(families), level


def _has_lost_a_mark(moment: Moment, grid: Grid, marks: int) -> bool:
    """Say whether there are fewer marks than its earlier calls and the person's replies make."""
    first = moment.first
    if not (first and first.on_return and moment.earlier):
        return False
    now = grid.read(moment.roots)
    try:
        first.snapshot.restore()
        before = grid.read(first.roots)
        first.on_return.restore()
        cell = one_change(before, after := grid.read(first.roots))
    except (LookupError, TypeError, AttributeError):
        return marks < 2 * moment.earlier
    finally:
        moment.snapshot.restore()
    if cell is not None and now[cell] == after[cell]:
        return False  # the function may make the person's moves too
    return marks < marks_on(before, blanks_of(before)).total() + 2 * moment.earlier


def settings_of(moment: Moment, grid: Grid) -> dict[Path, Any]:
    """Return the plain values beside the board that a call may go by."""
    names = _names_used(moment)
    return {
        path: thing
        for path, thing in walk(moment.roots, 3)
        if is_plain(thing) and not grid.holds(path)
        if (path[0] == "arguments" and len(path) == 2)
        or getattr(path[-1], "name", path[-1]) in names
    }


def _names_used(moment: Moment) -> set[str]:
    code = moment.function.__code__
    reached = moment.run.program.graph.reached(code.co_name)
    return names_in(code).union(
        *(names_in(c) for c in moment.run.functions if c.co_name in reached)
    )


def _candidates(run: Run, wanted: str | None) -> list[Moment]:
    """Return the first call of each function that may choose the move, the likeliest first."""
    firsts: dict[object, Moment] = {}
    for moment in run.moments:
        firsts.setdefault(moment.function.__code__, moment)
    moments = [
        m for m in firsts.values() if wanted in (None, m.function.__name__, m.function.__qualname__)
    ]
    if not run.program.graph.searches:
        return sorted(moments, key=lambda moment: moment.depth)
    # The search's caller, the search itself, and then those further out.
    moments.sort(key=lambda moment: (moment.turn, -moment.depth))
    return [*moments[1:2], *moments[:1], *moments[2:]]


def _boards(moment: Moment) -> list[Grid]:
    """Return what may be the board as a call begins, the likeliest first."""
    moment.snapshot.restore()
    names = _names_used(moment)

    def unlikeliness(grid: Grid) -> tuple[bool, bool, bool]:
        last = next((getattr(k, "name", k) for k in grid.path[::-1] if not isinstance(k, int)), "")
        is_named = (
            (len(grid.path) == 2 and grid.path[0] == "arguments")
            or last in names
            or last == "cell_contents"
        )
        return not is_named, grid.cells[0][-1] == "text", grid.path[0] != "arguments"

    def is_a_position(grid: Grid) -> bool:
        values = grid.read(moment.roots)
        counts = [*marks_on(values, blanks_of(values)).values(), 0, 0]
        return abs(counts[0] - counts[1]) <= 1

    return sorted(filter(is_a_position, grids_in(moment.roots)), key=unlikeliness)


def best_seat(run: Run, wanted: str | None) -> Scored | None:
    """Return the first of a run's functions that chooses moves. With no search, the best."""
    found: list[Scored] = []
    for moment in _candidates(run, wanted)[:12]:
        later = {
            m.turn: m for m in run.moments[::-1] if m.function.__code__ is moment.function.__code__
        }
        moments = [later[turn] for turn in sorted(later)]
        for grid in _boards(moment)[:2]:
            seats = list(_seats(moments, grid))
            if not seats or probed(ignores_the_board, seats[0]):
                continue
            for fits in (plays_its_own_mark, replies_with_the_other_mark):
                if len(seats) > 1:
                    seats = [seat for seat in seats if probed(fits, seat)] or seats
            scored = list(filter(None, map(_scored, seats)))
            scored = [s for s in scored if not probed(partial(_is_let_down, moments), s[0])]
            if scored:
                found.append(max(scored, key=lambda pair: pair[1]))
                break
        # A game that only moves when it wins the toss may pass for a poor player.
        graph = run.program.graph
        if graph.searches and any(
            score == 1 or not graph.leads_to_a_person(seat.moment.function.__name__)
            for seat, score in found
        ):
            break
    best = max((score for _, score in found), default=0)
    return next((pair for pair in found if pair[1] > best - 0.1), None)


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
        moment.snapshot.restore()
        cells = seat.cells_from(seat.grids[0].read(moment.roots))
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


def probed(probe: Any, seat: Seat) -> Any:
    """Return a probe's result, or None if the program's function gets stuck or trips it up."""
    with seat.moment.run.surroundings():
        return guarded(lambda: probe(seat), PROBE_SECONDS).value


def _seats(moments: list[Moment], grid: Grid) -> Iterator[Seat]:
    """Yield the seat that these calls show, or the seats that they leave open."""
    moments = moments[1:] if _is_the_persons_turn(moments, grid) else moments
    moments[0].snapshot.restore()
    blanks = blanks_of(first := grid.read(moments[0].roots))
    game, boards = [moments[0]], [first]
    for moment in moments[1:]:
        moment.snapshot.restore()
        with suppress(LookupError, TypeError, AttributeError):
            values = grid.read(moment.roots)
            gained = marks_on(values, boards[-1])
            if [*marks_on(values, blanks).values()] == [3] and [*gained.values()] == [2]:
                return  # it only says which cells are taken
            if sorted(gained.values()) == [1, 1] and marks_on(values, blanks).total() == marks_on(
                first, blanks
            ).total() + 2 * len(game):
                game.append(moment)
                boards.append(values)
    copies = [
        g
        for g in _boards(game[0])
        if all(_shows(m, g, values) for m, values in zip(game, boards, strict=True))
    ]
    grids = (grid, *(g for g in copies if g != grid and (len(game) > 1 or marks_on(first, blanks))))
    seen = marks_on(boards[-1], blanks)
    placed = {
        cell: value
        for cell, value in _placed(game[0], grids, first).items()
        if is_plain(value) and value != blanks[cell]
    }
    counts = marks_on(first, blanks)
    pairs = likely_pairs(game[0], blanks, {*seen, *placed.values()})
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
        seat = replace(seat, guessed=not is_sure, joins_late=is_late, has_an_unseen_game=is_unseen)
        seat = replace(seat, later_calls=tuple(game[1:]), **followers(seat, game, boards))
        if seat.joins_late and counts.total() <= 1 + 2 * game[0].earlier:
            seat = replace(seat, joins_late=not probed(opens_without_a_search, seat))
        is_steady = not counts and not game[0].run.used_chance
        yield replace(seat, first_moves=tuple(placed)) if is_steady and is_sure else seat


def _is_the_persons_turn(moments: list[Moment], grid: Grid) -> bool:
    """Say whether the first call is on an empty board, and the person then made the only move."""
    is_the_game = moments[0].run.program.graph.leads_to_a_person(moments[0].function.__name__)
    if len(moments) < 2 or not moments[0].after or is_the_game:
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
            if len(changed := {c: after[c] for c in range(9) if after[c] != before[c]}) == 1:
                return changed
    return {}
