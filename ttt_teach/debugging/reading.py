"""A program's files as syntax trees, and which of its functions call which."""

import ast
import builtins
import json
import linecache
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

MAX_CODE = 200_000  # characters in a file
MAX_MEGABYTES = 25  # for a notebook, with its outputs
PYTHON_2 = "It is written for Python 2. Bring it up to Python 3 first, starting with `print(...)`."
_CALLBACK = r"\bcommand=|\.(after|bind)\("


class CannotDebug(ValueError):
    """Why a program cannot be tried at all."""


@dataclass(frozen=True, eq=False)
class File:
    path: Path
    text: str
    cell_starts: tuple[int, ...] = ()  # for a notebook: the line on which each code cell begins

    @property
    def filename(self) -> str:
        """Return the name that its code runs under. A notebook's own text is JSON."""
        return f"<{self.path.name}>" if self.cell_starts else str(self.path)

    @cached_property
    def lines(self) -> list[str]:
        return [line + "\n" for line in self.text.split("\n")]

    def place(self, line: int) -> tuple[int | None, int]:
        """Return the number of the code cell that a line is in, and its number there."""
        starts = [start for start in self.cell_starts if start <= line]
        return (len(starts), line - starts[-1] + 1) if starts else (None, line)

    def parse(self) -> ast.Module:
        """Return a new tree, which the caller may change."""
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.text, self.filename)
                compile(tree, self.filename, "exec")
                return tree
        except SyntaxError as error:
            if re.search(r"(?m)^\s*print +[\"'\w]", self.text):
                raise CannotDebug(f"{self.path.name}: {PYTHON_2}") from None
            cell, line = self.place(error.lineno or 1)
            where = f"code cell {cell}, line {line}" if cell else f"line {line}"
            raise CannotDebug(
                f"{self.path.name} has a syntax error at {where}: {error.msg}."
            ) from None
        except (ValueError, RecursionError, MemoryError):
            raise CannotDebug(f"{self.path.name} is nested too deeply, or is not text.") from None


def read_file(path: Path) -> File:
    """Read a .py file or a notebook, and let tracebacks and the stepper show its lines."""
    if not path.is_file():
        raise CannotDebug(
            f"{path} is a folder: name the program in it."
            if path.is_dir()
            else f"There is no file {path}."
        )
    is_notebook = ".ipynb" in path.name.lower()
    if path.stat().st_size > (MAX_MEGABYTES * 10**6 if is_notebook else 4 * MAX_CODE):
        raise CannotDebug(_too_large(path))
    file = _notebook(path) if is_notebook else File(path, _text(path))
    if len(file.text) > MAX_CODE:
        raise CannotDebug(_too_large(path))
    linecache.cache[file.filename] = (len(file.text), None, file.lines, file.filename)
    return file


def _too_large(path: Path) -> str:
    limits = f"{MAX_CODE:,} characters of code, and {MAX_MEGABYTES} MB for a notebook"
    return f"{path.name} is too large: the limits are {limits}."


def _text(path: Path) -> str:
    try:
        return decode_source(path.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        raise CannotDebug(
            f"{path.name} is not text that Python can read. Save it as UTF-8."
        ) from None


def _notebook(path: Path) -> File:
    try:
        cells = [
            cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"
        ]
        sources = ["".join(cell["source"]).replace("\r\n", "\n") for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise CannotDebug(f"{path.name} is not a notebook that can be read.") from None
    # Magics and shell commands go. So does a cell that calls `debug`, which would never end.
    sources = [re.sub(r"(?m)^( *)(%{1,2}|!)[a-zA-Z].*", r"\1pass", source) for source in sources]
    sources = [re.sub(r"(?m)^.*\bdebug\([\"'].*\.ipynb.*", "", source) for source in sources]
    starts, line = [], 1
    for source in sources:
        starts.append(line)
        line += source.count("\n") + 1
    return File(path, "\n".join(sources), tuple(starts or [1]))


def definitions(tree: ast.AST) -> Iterator[ast.FunctionDef]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))


class CallGraph:
    """Which functions each one leads to. They are known by name alone, whatever their class."""

    def __init__(self, trees: list[ast.Module]) -> None:
        functions = [function for tree in trees for function in definitions(tree)]
        self._named: dict[str, set[str]] = {function.name: set() for function in functions}
        classes = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]
        methods = {statement for kind in classes for statement in kind.body}
        # A method called `print` or `max` is not what `print(...)` or `max(...)` calls.
        self._plain = {function.name for function in functions if function not in methods}
        in_loops: dict[str, set[str]] = {function.name: set() for function in functions}
        for function in functions:
            self._named[function.name] |= self.used(function)
            for loop in ast.walk(function):
                if isinstance(
                    loop,
                    ast.For
                    | ast.While
                    | ast.ListComp
                    | ast.GeneratorExp
                    | ast.DictComp
                    | ast.Lambda,
                ):
                    in_loops[function.name] |= self.used(loop)
        # `Board.draw` calls `tile.draw()` in a loop, and that is another function.
        for name, count in Counter(function.name for function in functions).items():
            texts = (ast.unparse(ast.Module(f.body, [])) for f in functions if f.name == name)
            if count > 1 and not any(re.search(rf"(?<![\w.])(self\.)?{name}\b", t) for t in texts):
                self._named[name].discard(name)
                in_loops[name].discard(name)
        # A function that calls itself to ask again, or to begin another game, is no search.
        self._talkers = {function.name for function in functions if _talks(function)}
        quiet = {name for name in self._named if not self.leads_to_a_person(name)}
        # Nor is one that hands a window a function to call later.
        loopers = quiet - {f.name for f in functions if re.search(_CALLBACK, ast.unparse(f))}
        branching = {
            name for name in loopers if any(name in self.reached(n) | {n} for n in in_loops[name])
        }
        self.searches = {
            name
            for name in quiet
            if any(name in self.reached(b) and b in self.reached(name) for b in branching)
        }

    def reached(self, name: str) -> set[str]:
        """Return the names of the functions that this one calls, directly or not."""
        found = set(self._named.get(name, ()))
        while more := {each for known in found for each in self._named[known]} - found:
            found |= more
        return found

    def leads_to_a_person(self, name: str) -> bool:
        return bool((self.reached(name) | {name}) & self._talkers)

    def leads_to_a_search(self, name: str) -> bool:
        return bool(self.reached(name) & self.searches)

    def used(self, tree: ast.AST) -> set[str]:
        """Return the names of the functions that some code calls itself."""
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        # A function may be handed on, as in `key=value`, or picked, as in `(high if x else low)()`.
        handed = [part for call in calls for part in (call.func, *call.args, *call.keywords)]
        handed += [node for node in ast.walk(tree) if isinstance(node, ast.IfExp)]
        names = {n.id for part in handed for n in ast.walk(part) if isinstance(n, ast.Name)}
        names -= {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
        names -= {
            n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        names -= vars(builtins).keys() - self._plain
        names |= {getattr(call.func, "attr", "") for call in calls}
        return names & self._named.keys()


def _talks(function: ast.FunctionDef) -> bool:
    """Say whether a function waits for the person on every call, or runs a window's events."""
    called = [node.func for node in ast.walk(function) if isinstance(node, ast.Call)]
    names = {getattr(each, "id", getattr(each, "attr", "")) for each in called}
    asks = any(
        "input(" in ast.unparse(line) for line in function.body if not isinstance(line, ast.If)
    )
    return asks or "mainloop" in names or "event.get(" in ast.unparse(function)
