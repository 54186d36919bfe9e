"""Boards that have no cells: the program keeps only a record of the moves that have been made."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from ttt_teach.debugging.grids import Grid
from ttt_teach.debugging.state import Path, get, in_words, put, refill, walk

KINDS = (list, set, tuple, frozenset, dict)


@dataclass(frozen=True)
class Record(Grid):
    """Each of its `cells` is the program's name for that cell. An empty one reads as None."""

    has_cells = False

    @property
    def names(self) -> list[Any]:
        return [name for (name,) in self.cells]

    def holds(self, path: Path) -> bool:
        return path[: len(self.path)] == self.path

    def other_fields(self, roots: Any) -> list[Grid]:
        return []

    def copies_in(self, arguments: dict[str, Any], roots: Any) -> Iterator[tuple[Any, ...]]:
        for path in _grown_from(get(roots, self.path), arguments):
            yield replace(self, path=path).read(arguments)

    def _marked(self, values: tuple[Any, ...], mark: str) -> list[Any]:
        return [name for name, value in zip(self.names, values, strict=True) if value == mark]


@dataclass(frozen=True)
class TakenCells(Record):
    """A dict from each cell that is taken to its mark."""

    def read(self, roots: Any) -> tuple[Any, ...]:
        return tuple(map(get(roots, self.path).get, self.names))

    def write(self, roots: Any, values: tuple[Any, ...]) -> None:
        pairs = zip(self.names, values, strict=True)
        refill(get(roots, self.path), {name: mark for name, mark in pairs if mark is not None})

    def in_words(self, roots: Any) -> str:
        return f"`{in_words(self.path)}`, a dict of the cells that are taken"


@dataclass(frozen=True)
class MoveList(Record):
    """The moves in their order. Whoever opened is X."""

    marks = ("X", "O")

    def read(self, roots: Any) -> tuple[Any, ...]:
        moves = get(roots, self.path)
        return tuple("XO"[moves.index(name) % 2] if name in moves else None for name in self.names)

    def write(self, roots: Any, values: tuple[Any, ...]) -> None:
        rounds = zip_longest(self._marked(values, "X"), self._marked(values, "O"))
        _fill(roots, self.path, [move for each in rounds for move in each if move is not None])

    def in_words(self, roots: Any) -> str:
        return f"`{in_words(self.path)}`, the moves in their order, of which the first is X's"


@dataclass(frozen=True)
class Hands(Record):
    """The cells that X has taken, and at another path those that O has."""

    other: Path
    marks = ("X", "O")

    def read(self, roots: Any) -> tuple[Any, ...]:
        xs, os = get(roots, self.path), get(roots, self.other)
        return tuple("X" if name in xs else "O" if name in os else None for name in self.names)

    def write(self, roots: Any, values: tuple[Any, ...]) -> None:
        _fill(roots, self.path, self._marked(values, "X"))
        _fill(roots, self.other, self._marked(values, "O"))

    def holds(self, path: Path) -> bool:
        return super().holds(path) or path[: len(self.other)] == self.other

    def copies_in(self, arguments: dict[str, Any], roots: Any) -> Iterator[tuple[Any, ...]]:
        """A search may hand the two down in either order."""
        for xs in _grown_from(get(roots, self.path), arguments):
            for os in _grown_from(get(roots, self.other), arguments):
                if not any(cell in get(arguments, os) for cell in get(arguments, xs)):
                    yield replace(self, path=xs, other=os).read(arguments)

    def in_words(self, roots: Any) -> str:
        return f"X's cells in `{in_words(self.path)}` and O's in `{in_words(self.other)}`"


def filled_records(things: list[Any]) -> set[tuple[Any, ...]]:
    """Return the contents of all that these things hold and that could be a record."""
    held = (thing for _, thing in walk(things, 3) if isinstance(thing, list | set))
    cells = ([cell for cell in thing if isinstance(cell, int | str | tuple)] for thing in held)
    return {tuple(map(repr, each)) for each in cells if 0 < len(each) <= 9}


def _fill(roots: Any, path: Path, cells: list[Any]) -> None:
    held = get(roots, path)
    if isinstance(held, tuple | frozenset):
        put(roots, path, type(held)(cells))
    else:
        refill(held, cells)


def _grown_from(start: Any, arguments: dict[str, Any]) -> Iterator[Path]:
    """Yield the way to each record among a call's arguments that has all of the first one's."""
    for path, thing in walk(dict(reversed(arguments.items())), 2):
        if path and type(thing) is type(start) and all(cell in thing for cell in start):
            yield path
