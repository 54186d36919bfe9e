"""The ways in which a program may name a cell."""

import re
from collections.abc import Iterator
from numbers import Real
from typing import Any

from ttt_teach.debugging.grids import KEYPAD, Grid, cells_of, differ
from ttt_teach.debugging.state import parts

NUMBERINGS: dict[str, list[Any]] = {
    "from 0 to 8": list(range(9)),
    "from 1 to 9": list(range(1, 10)),
    "as on a keypad": list(KEYPAD),
    "as (row, column)": [divmod(cell, 3) for cell in range(9)],
    "as (column, row)": [divmod(cell, 3)[::-1] for cell in range(9)],
    "as (row, column), from 1": [(cell // 3 + 1, cell % 3 + 1) for cell in range(9)],
    "as (column, row), from 1": [(cell % 3 + 1, cell // 3 + 1) for cell in range(9)],
}
# The same, and as a program may keep them in a list.
NAMINGS: list[list[Any]] = [
    *NUMBERINGS.values(),
    *([list(pair) for pair in pairs] for pairs in [*NUMBERINGS.values()][3:]),
    *([str(number) for number in numbers] for numbers in [*NUMBERINGS.values()][:3]),
]


def cells_named(thing: Any, grid: Grid, before: tuple[Any, ...]) -> Iterator[tuple[str, int]]:
    """Yield the cell that a value stands for in each numbering, on a board that holds `before`."""
    if cells := cells_of(thing):
        if (cell := one_change(before, Grid((), cells).read(thing))) is not None:
            yield "as the next board", cell
        return
    keys = [path[0] for path in grid.cells]
    numbers = [_number(part) for _, part in parts(thing)][:4]
    if isinstance(thing, str) and (digits := re.fullmatch(r"(\d)[ ,]*(\d)", thing)):
        numbers = [*map(int, digits.groups())] if thing not in keys else []
    pairs = {f"{i}:": tuple(numbers[i : i + 2]) for i in range(len(numbers) - 1)}
    numberings = NUMBERINGS
    if grid.cells[-1] == (4, 4):  # it keeps its grid lines
        numberings = NUMBERINGS | {"by its place": list(grid.cells)}
    for prefix, value in ({"": _number(thing)} | pairs).items():
        yield from ((prefix + how, n.index(value)) for how, n in numberings.items() if value in n)
    if isinstance(thing, str) and thing in keys:
        yield "by its key", keys.index(thing)


def _number(thing: Any) -> int | None:
    if isinstance(thing, str):
        return int(thing) if len(thing) == 1 and thing.isdecimal() else None
    is_whole = isinstance(thing, Real) and not isinstance(thing, bool) and float(thing).is_integer()
    return int(thing) if is_whole else None


def one_change(before: tuple[Any, ...], after: tuple[Any, ...]) -> int | None:
    changed = [cell for cell in range(9) if differ(before[cell], after[cell])]
    return changed[0] if len(changed) == 1 else None
