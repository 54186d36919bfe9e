"""The variables that a program keeps in step with its board."""

import ast
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise, product
from typing import Any

from ttt_teach.debugging.grids import Grid, blanks_of, grids_in
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.numbering import NAMINGS
from ttt_teach.debugging.seat import CellList, Seat, Shadow
from ttt_teach.debugging.state import Path, name_at, walk


def followers(seat: Seat, game: list[Moment], boards: list[tuple[Any, ...]]) -> dict[str, Any]:
    """Return the variables that follow the game: counts, lists of cells and other boards."""
    histories: dict[Path, list[Any]] = {}
    for moment in game:
        moment.snapshot.restore()
        for path, thing in walk(moment.roots, 4):
            if not any(grid.holds(path) for grid in seat.grids):
                histories.setdefault(path, []).append(
                    list(thing) if isinstance(thing, list | set) else thing
                )
    positions = [seat.cells_from(values) for values in boards]
    free = positions[0].count(".")
    counters = []
    cell_lists: list[CellList] = []
    counted = _counted(seat)
    for path, values in histories.items():
        if len(game) == 1 and path[:-1] == ("arguments",) and _is_a_count(values[0], free):
            counters.append((path, 9, -1))  # one call cannot show that it is not
        if len(game) == 1 and isinstance(values[0], list) and 5 < len(values[0]) == free < 9:
            cell_lists += islice(_cell_lists(seat, path, values, positions), 1)
        if len(values) < len(game) or len(game) < 2:
            continue
        if all(type(value) is int for value in values) and not isinstance(path[-1], int):
            steps = {later - earlier for earlier, later in pairwise(values)}
            # A few calls may fit by luck, as with the row of the last move.
            may_count = path[:-1] == ("arguments",) or name_at(path) in counted
            if may_count and len(steps) == 1 and abs(step := steps.pop() / 2) in (0.5, 1):
                counters.append((path, values[0] - step * (9 - free), step))
        elif all(isinstance(value, list | str) for value in values):
            cell_lists += islice(_cell_lists(seat, path, values, positions), 1)
    shadows = tuple(_shadows(seat, game, positions))
    clocks = tuple(path for path, values in histories.items() if _is_the_time(values[0]))
    lists = tuple(cell_lists)
    return {"counters": tuple(counters), "cell_lists": lists, "shadows": shadows, "clocks": clocks}


def _is_the_time(value: Any) -> bool:
    return type(value) is float and 0 <= time.time() - value < 600


def _counted(seat: Seat) -> set[str]:
    """Return the words in each statement that adds to a variable, or gives it a count."""
    kinds = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.keyword
    texts = [ast.unparse(n) for n in seat.moment.run.program.nodes if isinstance(n, kinds)]
    counts = [text for text in texts if re.search(r"[-+](=| \d)|len\(|count|sum\(|depth", text)]
    return {word for text in counts for word in re.findall(r"\w+", text.partition("=")[0])}


def _cell_lists(
    seat: Seat, path: Path, values: list[Any], positions: list[str]
) -> Iterator[CellList]:
    """Yield each reading of a list that fits what it held in these positions."""
    numberings = [*NAMINGS, [cell[0] for cell in seat.grids[0].cells]]
    for marks, numbering in product((".", "X", "O", "XO"), numberings):
        reading = CellList(path, numbering, marks)
        pairs = zip(map(reading.written, positions), values, strict=True)
        with suppress(ValueError, TypeError):  # an array is neither equal to a number nor unequal
            if all(len(due) == len(held) and all(c in held for c in due) for due, held in pairs):
                yield reading


def _shadows(seat: Seat, game: list[Moment], positions: list[str]) -> Iterator[Shadow]:
    game[0].snapshot.restore()
    grids = list(grids_in(game[0].roots))
    fields = seat.grids[0].other_fields(game[0].roots)
    yield from (each for grid in grids if (each := _switched_off(grid, game[-1], positions[-1])))
    for grid in [grid for grid in grids + fields if grid not in seat.grids and len(game) > 1]:
        with suppress(LookupError, TypeError, AttributeError):
            seen = []
            for moment in game:
                moment.snapshot.restore()
                seen.append(grid.read(moment.roots))
            symbols = {mark: seen[-1][positions[-1].find(mark)] for mark in "XO"}
            shadow = Shadow(grid, symbols, blanks_of(seen[0]))
            if seen[0] != seen[-1] and seen == [*map(shadow.written, positions)]:
                yield shadow


def _switched_off(buttons: Grid, moment: Moment, position: str) -> Shadow | None:
    """Return the states of nine buttons, if the program switches off those that are taken."""
    if buttons.cells[0][-1] != "text" or position.count(".") == 9:
        return None
    states = Grid(buttons.path, tuple((*cell[:-1], "state") for cell in buttons.cells))
    shadow = Shadow(states, dict.fromkeys("XO", "disabled"), ("normal",) * 9)
    moment.snapshot.restore()
    with suppress(LookupError, TypeError, AttributeError):
        return shadow if states.read(moment.roots) == shadow.written(position) else None
    return None


def _is_a_count(value: Any, free: int) -> bool:
    return type(value) is int and value == free > 2


def with_a_count(seat: Seat) -> Iterator[Seat]:
    """Yield the seat with each variable that may count the moves, where no game has shown it."""
    program, roots = seat.moment.run.program, seat.moment.roots
    stepped = [node.target for node in program.nodes if isinstance(node, ast.AugAssign)]
    names = {ast.unparse(node).rpartition(".")[2] for node in stepped} & program.searched_names
    free = seat.cells_at(seat.moment).count(".")
    for path, value in list(walk(roots, 4))[1:]:
        if type(value) is int and name_at(path) in names:
            for start, step in ((0, 1), (1, 1), (9, -1)):
                if value == start + step * (9 - free):
                    yield replace(seat, counters=(*seat.counters, (path, start, step)))
