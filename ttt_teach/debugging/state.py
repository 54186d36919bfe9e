"""A running program's variables: finding them, changing them, and putting them back."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from numbers import Number
from types import CellType, ModuleType
from typing import Any

from ttt_teach.debugging.stand_ins import StandIn

MAX_ITEMS = 100  # a larger container is a table, whose entries are of no interest
MAX_DEPTH = 7
OWN = "_program_"  # the attribute that marks the program's modules and classes


@dataclass(frozen=True)
class Attribute:
    name: str


Path = tuple[Any, ...]  # keys and attributes, from the roots to a value


def is_plain(thing: object) -> bool:
    return thing is None or isinstance(thing, str | Number | Enum) or _is_numpy(thing, 0)


def is_array(thing: object) -> bool:
    return hasattr(type(thing), "ndim") and not _is_numpy(thing, 0)


def _is_numpy(thing: Any, dimensions: int) -> bool:
    return hasattr(type(thing), "ndim") and bool(thing.ndim == dimensions)


def _is_writable(array: object) -> bool:
    """Only NumPy's have this flag, and a pandas table is an array too."""
    return bool(getattr(getattr(array, "flags", None), "writeable", True))


def _is_own(thing: object) -> bool:
    kind = thing if isinstance(thing, type | ModuleType) else type(thing)
    return (
        OWN in vars(kind)
        and not isinstance(thing, Enum)
        and not (isinstance(thing, type) and issubclass(thing, Enum))
    )


def is_an_object(thing: object) -> bool:
    """Say whether a thing is made from one of the program's own classes."""
    return OWN in vars(type(thing))


def parts(thing: Any) -> list[tuple[Any, Any]]:
    """Return what a container or one of the program's objects holds, by key."""
    if isinstance(thing, dict):
        return [(key, part) for key, part in thing.items() if not str(key).startswith("__")]
    if isinstance(thing, list | tuple) or is_array(thing):
        return list(enumerate(thing))
    if isinstance(thing, CellType):
        return [(Attribute("cell_contents"), thing.cell_contents)] if thing != CellType() else []
    if _is_own(thing):
        names = [*getattr(thing, "__dict__", ()), *getattr(type(thing), "__slots__", ())]
        return [
            (Attribute(n), getattr(thing, n, None))
            for n in names
            if not n.startswith(("__", OWN, "_abc"))
        ]
    return [("text", thing["text"])] if isinstance(thing, StandIn) else []


def walk(roots: Any, depth: int = MAX_DEPTH) -> Iterator[tuple[Path, Any]]:
    """Yield all that the roots lead to, the nearest first. What has two paths is entered once."""
    waiting: list[tuple[Path, Any]] = [((), roots)]
    seen = set()
    for path, thing in waiting:
        yield path, thing
        if is_plain(thing) or id(thing) in seen or len(path) >= depth:
            continue
        seen.add(id(thing))
        if len(path) <= 1 or not isinstance(thing, dict | list | tuple) or len(thing) <= MAX_ITEMS:
            waiting += (
                [((*path, key), part) for key, part in parts(thing)] if len(waiting) < 5_000 else []
            )


def get(thing: Any, path: Path) -> Any:
    for key in path:
        thing = getattr(thing, key.name) if type(key) is Attribute else thing[key]
    return thing


def put(thing: Any, path: Path, value: Any) -> Any:
    """Set a value in place, and return the thing. A string or a tuple on the way is made anew."""
    if not path:
        return value
    key, old = path[0], get(thing, path[:1])
    new = put(old, path[1:], value)
    if new is old:
        return thing
    if type(key) is Attribute:
        (setattr if isinstance(thing, type | CellType) else object.__setattr__)(
            thing, key.name, new
        )
    elif isinstance(thing, str):
        return thing[:key] + new + thing[key + 1 :]
    elif isinstance(thing, tuple):
        items = (*thing[:key], new, *thing[key + 1 :])
        return getattr(type(thing), "_make", tuple)(items)
    else:
        thing[key] = new
    return thing


def forget_cached(thing: Any, path: Path) -> None:
    """Drop what the objects on the way to a board have worked out from it, and kept."""
    for key in path:
        for name in [*vars(thing)] if type(key) is Attribute and hasattr(thing, "__dict__") else ():
            if isinstance(getattr(type(thing), name, None), cached_property):
                del vars(thing)[name]
        thing = get(thing, (key,))


def name_at(path: Path) -> object:
    """Return the name of the variable that a path leads to, or its key."""
    keys = [key for key in path if key != Attribute("cell_contents")]
    return getattr(keys[-1], "name", keys[-1]) if keys else None


def in_words(path: Path) -> str:
    """Such as `self.board`. The first key says only whether it is an argument or a global."""
    keys = [key for key in path[2:] if key != Attribute("cell_contents")]
    return str(path[1]) + "".join(
        f".{k.name}" if type(k) is Attribute else f"[{k!r}]" for k in keys
    )


class Snapshot:
    """The contents of all that the roots lead to, which can be put back in the same objects."""

    def __init__(self, roots: Any) -> None:
        self._containers: dict[int, tuple[Any, Any]] = {}
        self._attributes: list[tuple[Any, str, Any]] = []
        for _, thing in walk(roots):
            if isinstance(thing, type | CellType) or hasattr(type(thing), "__slots__"):
                held = parts(thing) if not isinstance(thing, tuple) else []
                self._attributes += [
                    (thing, k.name, v)
                    for k, v in held
                    if not callable(v) and type(k) is Attribute and not hasattr(type(v), "__get__")
                ]
            elif _is_own(thing):
                thing = vars(thing)
            elif isinstance(thing, StandIn):
                thing = thing._options
            if isinstance(thing, dict | list | set) or (is_array(thing) and _is_writable(thing)):
                self._containers[id(thing)] = thing, thing.copy()

    def restore(self) -> None:
        for thing, contents in self._containers.values():
            refill(thing, contents)
        for thing, name, value in self._attributes:
            put(thing, (Attribute(name),), value)

    def grown_tables(self) -> list[tuple[Any, Any]]:
        """Return the dictionaries and sets that a search has been filling, each with a copy."""
        return [
            (thing, thing.copy())
            for thing, contents in self._containers.values()
            if isinstance(thing, dict | set) and len(thing) > len(contents) + 9
        ]


def refill(thing: Any, contents: Any) -> None:
    if isinstance(thing, dict | set):
        thing.clear()
        thing.update(contents)
    else:
        thing[:] = contents
