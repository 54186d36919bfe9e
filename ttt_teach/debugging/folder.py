"""A program's own modules and packages, and the games among them that use a file."""

import ast
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ttt_teach.debugging.reading import CannotDebug, File, read_file
from ttt_teach.debugging.stand_ins import LIBRARIES

MAX_NEIGHBOURS = 30  # files of one folder that are read in search of a game
MAX_LEVELS = 3  # of packages around a file
_A_TEST = r"(?i:(?<![a-z])test)|Test"
WAITS = r"(\b(text|num)?input|mainloop|update_idletasks|getMouse|event\.get|\bon(screen)?click)\("


def located(name: str, level: int, importer: Path, main: Path) -> list[Path]:
    """Return the file of each part of an imported name, or none if it is not the program's own.

    A package is its `__init__.py`, which need not exist.
    """
    parts = name.split(".") if name else []
    if level:
        for folder in [*importer.absolute().parents][level - 1 : level]:
            return _way(folder, parts) if parts else [folder / "__init__.py"]
        return []
    # A file that lies in a package is run from the folder above that.
    packages = [*main.absolute().parents][:MAX_LEVELS]
    folders = [packages[0], *(each.parent for each in packages if each.name == parts[0])]
    way = next(filter(None, (_way(folder, parts) for folder in folders)), [])
    is_a_library = parts[0] in LIBRARIES or parts[0] in sys.stdlib_module_names
    if not (way or is_a_library or parts[0] in sys.modules or find_spec(parts[0])):
        # An editor runs it from the top of its project, or its package is installed from there.
        sources = [each / name for each in packages for name in ("src", "library/src")]
        sources = [each for each in sources if (each / parts[0] / "__init__.py").is_file()]
        return next(filter(None, (_way(top, parts) for top in (packages[0].parent, *sources))), [])
    return [] if way and is_a_library and not _hides_a_library(way[0]) else way


def _way(folder: Path, parts: list[str]) -> list[Path]:
    way = []
    for part in parts:
        module, folder = folder / f"{part}.py", folder / part
        if module.is_file() and not (folder / "__init__.py").is_file():
            way.append(module)
        elif next(folder.glob("*.py"), None) or next(folder.glob("*/*.py"), None):
            way.append(folder / "__init__.py")
        else:
            return []
    return way


def _hides_a_library(path: Path) -> bool:
    """A plain folder does not. Nor does Zelle's graphics.py, which is kept beside a program."""
    return path.is_file() and b"class GraphWin" not in path.read_bytes()


def module_name(path: Path, main: Path) -> str:
    """Return what a module is called, as seen from the main file."""
    way = path.parent if path.name == "__init__.py" else path.with_suffix("")
    return os.path.relpath(way, main.absolute().parent).replace(os.sep, ".")


def imported_by(file: File, main: Path) -> Iterator[Path]:
    """Yield those of the program's files that one of them imports."""
    for node in ast.walk(file.parse()):
        names, level = [], 0
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module, level = node.module or "", node.level
            names = [module, *(f"{module}.{alias.name}".strip(".") for alias in node.names)]
        for name in names:
            yield from filter(Path.is_file, located(name, level, file.path, main))


def games_that_use(path: Path) -> list[Path]:
    """Return the files near it that play a game with a person through it, the outermost first."""
    path = path.absolute()
    folders = [path.parent, path.parent.parent]
    near = [other for folder in folders for other in sorted(folder.glob("*.py"))[:MAX_NEIGHBOURS]]
    read = cache(read_file)
    uses: dict[Path, set[Path]] = {}
    for game in [other for other in near if other != path and not re.search(_A_TEST, other.stem)]:
        with suppress(CannotDebug, OSError):
            if path in (used := _all_used(game, read)):
                uses[game] = used
    games = [g for g in uses if any(re.search(WAITS, read(each).text) for each in uses[g])]
    return sorted(games, key=lambda game: sum(game in used for used in uses.values()))


def _all_used(main: Path, read: Callable[[Path], File]) -> set[Path]:
    found = [main]
    for path in found:
        found += {*imported_by(read(path), main)} - {*found}
    return {*found}
