"""The variables that a program keeps in step with its board."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ttt_teach.debugging.grids import blanks_of, grids_in
from ttt_teach.debugging.running import Moment
from ttt_teach.debugging.seat import NUMBERINGS, Seat, Shadow
from ttt_teach.debugging.state import Path, walk


def followers(seat: Seat, game: list[Moment], boards: list[tuple[Any, ...]]) -> dict[str, Any]:
    """Return the variables that follow the game: counts, lists of free cells and other boards."""
    histories: dict[Path, list[Any]] = {}
    for moment in game:
        moment.snapshot.restore()
        for path, thing in walk(moment.roots, 4):
            if not any(grid.holds(path) for grid in seat.grids):
                histories.setdefault(path, []).append(
                    list(thing) if isinstance(thing, list | set) else thing
                )
    free = [[c for c in range(9) if values[c] == seat.blanks[c]] for values in boards]
    numberings = [*NUMBERINGS.values(), [cell[0] for cell in seat.grids[0].cells]]
    numberings += [
        [list(pair) for pair in numbering] for numbering in list(NUMBERINGS.values())[3:]
    ]
    counters, free_lists = [], []
    for path, values in histories.items():
        if len(game) == 1 and path[:-1] == ("arguments",) and _is_a_count(values[0], free[0]):
            counters.append((path, 9, -1))  # one call cannot show that it is not
        if len(values) < len(game) or len(game) < 2:
            continue
        if all(type(value) is int for value in values) and not isinstance(path[-1], int):
            steps = {later - earlier for earlier, later in pairwise(values)}
            if len(steps) == 1 and abs(step := steps.pop() / 2) in (0.5, 1):
                counters.append((path, values[0] - step * (9 - len(free[0])), step))
        elif all(
            isinstance(v, list) and len(v) == len(cells)
            for v, cells in zip(values, free, strict=True)
        ):
            fits = (
                n
                for n in numberings
                if all(n[c] in v for v, cells in zip(values, free, strict=True) for c in cells)
            )
            free_lists += [(path, numbering) for numbering in list(fits)[:1]]
    shadows = tuple(_shadows(seat, game, [seat.cells_from(values) for values in boards]))
    return {"counters": tuple(counters), "free_lists": tuple(free_lists), "shadows": shadows}


def _shadows(seat: Seat, game: list[Moment], positions: list[str]) -> Iterator[Shadow]:
    game[0].snapshot.restore()
    others = [grid for grid in grids_in(game[0].roots) if grid not in seat.grids]
    for grid in others if len(game) > 1 else ():
        with suppress(LookupError, TypeError, AttributeError):
            seen = []
            for moment in game:
                moment.snapshot.restore()
                seen.append(grid.read(moment.roots))
            symbols = {mark: seen[-1][positions[-1].find(mark)] for mark in "XO"}
            shadow = Shadow(grid, symbols, blanks_of(seen[0]))
            if seen[0] != seen[-1] and seen == [*map(shadow.written, positions)]:
                yield shadow


def _is_a_count(value: Any, free: list[int]) -> bool:
    return type(value) is int and value == len(free) > 2
