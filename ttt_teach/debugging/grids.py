"""Finding a 3x3 board among a program's variables, in whatever form it keeps one."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from ttt_teach.debugging.stand_ins import StandIn
from ttt_teach.debugging.state import (
    OWN,
    Attribute,
    Path,
    get,
    in_words,
    is_array,
    is_plain,
    parts,
    put,
    walk,
)

BLANKS = ("", "_", "-", ".", "*", "#", "·")  # with any spaces around them
KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
_MARK_NAMES = r"(?i)piece|mark|val|symbol|sign|state|player|owner|content|token|char|letter"
_NAMED_CELLS = [
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"],
    *([row + column for row in rows for column in "123"] for rows in ("abc", "ABC")),
    [*"abcdefghi"],
]
_PAIRS = (11, 12, 13, 21, 22, 23, 31, 32, 33)
_FOUR, _FIVE = list(range(4)), list(range(5))
_NUMBERINGS = [
    tuple(map(kind, order))
    for kind in (int, str)
    for order in (range(9), range(1, 10), KEYPAD, _PAIRS)
] + [tuple(names) for names in _NAMED_CELLS[1:]]


@dataclass(frozen=True)
class Grid:
    path: Path
    cells: tuple[Path, ...]  # from the board to each cell, in reading order
    has_cells: ClassVar[bool] = True  # see `records`
    marks: ClassVar[tuple[str, ...]] = ()  # that it reads, whatever the program calls them

    def read(self, roots: Any) -> tuple[Any, ...]:
        board = get(roots, self.path)
        return tuple([get(board, cell) for cell in self.cells])

    def write(self, roots: Any, values: tuple[Any, ...]) -> None:
        board = get(roots, self.path)
        for cell, value in zip(self.cells, values, strict=True):
            board = put(board, cell, value)
        put(roots, self.path, board)

    def label(self, cell: int) -> str:
        """Return a cell as the program's own code would pick it."""
        first, *others = self.cells[cell]
        keys = [getattr(first, "name", first)]
        keys += [k for n, k in enumerate(others, 1) if len({each[n] for each in self.cells}) > 1]
        return str(keys[0]) if len(keys) == 1 else str(tuple(keys))

    def copies_in(self, arguments: dict[str, Any], roots: Any) -> Iterator[tuple[Any, ...]]:
        """Yield the cells of all that may be a board among the arguments of a call."""
        given = [*arguments.values()]
        # `self` may hold the real game, while the search hands a copy down beside it.
        holders = [thing for thing in given[::-1] if not isinstance(thing, list | tuple | dict)]
        holders += [thing for thing in given if isinstance(thing, tuple) and len(thing) <= 4]
        for thing in [*given, *(part for holder in holders for _, part in parts(holder))]:
            if (cells := cells_of(thing)) and cells[0][-1] != "text":
                yield Grid((), cells).read(thing)

    def other_fields(self, roots: Any) -> list["Grid"]:
        """Return a grid for each other thing that its cells hold, if they are records."""
        if len({cell[-1] for cell in self.cells}) > 1:
            return []
        held = parts(get(roots, (*self.path, *self.cells[0][:-1])))
        keys = [key for key, part in held if is_plain(part) and key != self.cells[0][-1]]
        return [Grid(self.path, tuple((*cell[:-1], key) for cell in self.cells)) for key in keys]

    def holds(self, path: Path) -> bool:
        """Say whether a path leads to the board, or into it."""
        inside = path[len(self.path) :][:1]
        is_a_part = not inside or any(cell[:1] == inside for cell in self.cells)
        return path[: len(self.path)] == self.path and is_a_part

    def in_words(self, roots: Any) -> str:
        """Such as "`self.board`, a 3x3 list"."""
        board = get(roots, self.path)
        if not cells_of(board) or len(self.path) < 2:
            return f"in `{self.label(0)}` to `{self.label(8)}`"
        is_nested = len(parts(board)) <= 5 and not isinstance(board, str)
        return f"`{in_words(self.path)}`, a {'3x3 ' * is_nested}{type(board).__name__}"


def cells_of(thing: Any) -> tuple[Path, ...] | None:
    """Return the way to each cell, if the thing has the shape of a board."""
    keys = _keys(thing)
    if len(keys) in (9, 10):  # with ten, the first is unused
        paths: list[Path] = [(key,) for key in keys[-9:]]
    elif len(keys) == 3 and not isinstance(thing, str):
        paths = [
            (row, column) for row in keys for column in _keys(thing[row]) if len(thing[row]) == 3
        ]
    elif keys == _FOUR and all(_keys(thing[row]) == _FOUR for row in keys):
        paths = [(row, column) for row in _FOUR[1:] for column in _FOUR[1:]]
        edges = {repr(cell) for n in _FOUR[1:] for cell in (thing[0][n], thing[n][0])}
        is_headed = not edges & {repr(get(thing, path)) for path in paths}  # and so no 4x4 game
        paths = paths if is_headed else []
    elif keys == _FIVE and all(_keys(thing[row]) == _FIVE for row in keys):
        is_ruled = "|" in str(thing[0][1])  # it is kept with its grid lines
        paths = [(row, column) for row in (0, 2, 4) for column in (0, 2, 4) if is_ruled]
    else:
        return None
    return _as_cells(thing, paths)


def _numbered_cells(thing: Any) -> tuple[Path, ...] | None:
    """Return the way to variables that make up a board: `b1` to `b9`, or `row1` to `row3`."""
    held = [] if isinstance(thing, list | tuple) or is_plain(thing) else parts(thing)
    named = {str(getattr(key, "name", key)): key for key, _ in held}
    for names in _NAMED_CELLS if len(named) > 10 else ():  # fewer are a board as they stand
        if named.keys() >= {*names}:
            return _as_cells(thing, [(named[name],) for name in names])
    groups: dict[str, dict[int, Any]] = {}
    for name, key in named.items():
        if match := re.fullmatch(r"([A-Za-z_]+)(\d\d?)", name):
            groups.setdefault(match[1], {})[int(match[2])] = key
    for keys in groups.values():
        paths: list[Path] = [(keys[number],) for number in sorted(keys)]
        if len(paths) == 10 and {*range(1, 10)} <= keys.keys():  # one is unused
            paths = [(keys[number],) for number in range(1, 10)]
        rows = [get(thing, path) for path in paths]
        if all(isinstance(row, list) and len(row) == 3 for row in rows):
            paths = [(*path, column) for path in paths for column in range(3)]
        if cells := _as_cells(thing, paths):
            return cells
    return None


def _as_cells(thing: Any, paths: list[Path]) -> tuple[Path, ...] | None:
    cells = [get(thing, path) for path in paths]
    if len(cells) == 9 and all(isinstance(cell, StandIn) for cell in cells):
        return tuple((*path, "text") for path in paths)
    if len(cells) == 9 and all(isinstance(cell, dict) and len(cell) == 1 for cell in cells):
        return _as_cells(thing, [(*path, *cell) for path, cell in zip(paths, cells, strict=True)])
    if len(cells) == 9 and hasattr(cells[0], OWN) and not is_plain(cells[0]):  # squares as objects
        held = [k for k, part in parts(cells[0]) if is_plain(part) and _holds_a_mark(k)]
        are_alike = all(type(cell) is type(cells[0]) for cell in cells)
        if are_alike and (held := held or _fit_for_marks(cells)):
            return tuple((*path, held[0]) for path in paths)
    if len(cells) == 9 and (field := _field_of_marks(cells)) is not None:
        return tuple((*path, field) for path in paths)
    return tuple(paths) if len(cells) == 9 and all(map(is_plain, cells)) else None


def _field_of_marks(cells: list[Any]) -> Any:
    """Return where the mark is, if each cell is a record such as `(x, y, "O", True)`."""
    if not all(isinstance(cell, tuple | list | dict) and 2 <= len(cell) <= 6 for cell in cells):
        return None
    rows = [dict(parts(cell)) for cell in cells]
    texts = [
        key
        for key in rows[0]
        if all(isinstance(row.get(key), str) for row in rows)
        if all(_is_obviously_blank(row[key]) or row[key] in ("X", "O", "x", "o") for row in rows)
    ]
    return texts[0] if len(texts) == 1 else None  # with more, it is a list of lanes


def _fit_for_marks(squares: list[Any]) -> list[Any]:
    """Return the attribute that has only blanks and two marks, if just one of them does."""
    fitting = []
    rows = [dict(parts(square)) for square in squares]
    for key in rows[0]:
        values = [row.get(key) for row in rows]
        if all(is_plain(value) and not isinstance(value, bool) for value in values):
            marks = [value for value in values if not _is_obviously_blank(value)]
            fitting += [key] if len({*marks}) == 2 or len({*marks}) < 2 <= 9 - len(marks) else []
    return fitting if len(fitting) == 1 else []


def _holds_a_mark(key: object) -> bool:
    return isinstance(key, Attribute) and bool(re.search(_MARK_NAMES, key.name))


def _keys(thing: Any) -> list[Any]:
    if isinstance(thing, dict) and len(thing) <= 12:  # beside the cells, it may hold the turn
        numbered = [key for key in thing if isinstance(key, int | tuple) or str(key).isdigit()]
        return sorted(numbered, key=str) if len(numbered) in (9, len(thing)) else list(thing)
    is_row = isinstance(thing, list | tuple | str) or is_array(thing)
    return list(range(len(thing))) if is_row and len(thing) <= 10 else []


def grids_in(roots: Any, depth: int = 5) -> Iterator[Grid]:
    """Yield all that could be a board, the nearest first."""
    for path, thing in walk(roots, depth):
        if (cells := _numbered_cells(thing) or cells_of(thing)) and len(
            marks_on(values := Grid(path, cells).read(roots), blanks_of(values))
        ) <= 2:
            yield Grid(path, cells)


def marked_boards(things: list[Any]) -> set[tuple[Any, ...]]:
    """Return the cells of each board that these things hold, unless it is empty."""
    roots = {id(thing): thing for thing in things}
    boards = {grid.read(roots) for grid in grids_in(roots)}
    return {values for values in boards if marks_on(values, blanks_of(values))}


def blanks_of(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return what each cell of a board holds while it is empty."""
    for numbering in _NUMBERINGS:
        if sum(a == b for a, b in zip(values, numbering, strict=True)) >= 5:
            return numbering
    obvious = [value for value in values if _is_obviously_blank(value)]
    usual = max(
        obvious or values, key=lambda value: (Counter(obvious or values)[value], value == 0)
    )
    return tuple(value if _is_obviously_blank(value) else usual for value in values)


def _is_obviously_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and value.strip() in BLANKS)


def marks_on(values: tuple[Any, ...], blanks: tuple[Any, ...]) -> Counter[Any]:
    return Counter(new for new, old in zip(values, blanks, strict=True) if differ(new, old))


def differ(one: Any, other: Any) -> bool:
    """Say whether two cells differ. A search may empty one with fewer spaces than it had."""
    if isinstance(one, str) and isinstance(other, str) and not (one + other).strip():
        return False
    return bool(one != other)


def other_shape(roots: Any) -> str:
    """Return the size of a board that is not 3x3, if there is one, such as "6x7"."""
    for _, thing in walk(roots, 4):
        rows = (
            [row for _, row in parts(thing)] if isinstance(thing, list) or is_array(thing) else []
        )
        if len(rows) > 3 and all(isinstance(row, list) or is_array(row) for row in rows):
            cells = [cell for row in rows for cell in row]
            if len(rows[0]) > 3 and all(map(is_plain, cells)) and _is_mostly_empty(cells):
                return f"{len(rows)}x{len(rows[0])}"
        if len(rows) in (16, 25, 42, 64) and all(map(is_plain, rows)) and _is_mostly_empty(rows):
            return f"{len(rows)}-cell"
    return ""


def _is_mostly_empty(cells: list[Any]) -> bool:
    """A 3x3 board that is kept with its grid lines is 5x5, and is not."""
    return Counter(cells).most_common(1)[0][1] > 0.8 * len(cells)
