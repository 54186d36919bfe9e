"""A program's files, as text and as syntax trees."""

import ast
import json
import linecache
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

MAX_CODE = 200_000  # characters in a file
MAX_MEGABYTES = 25  # for a notebook, with its outputs
PYTHON_2 = "It is written for Python 2. Bring it up to Python 3 first, starting with `print(...)`."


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

    def where(self, line: int) -> str:
        """Such as "line 4", or "code cell 2, line 4" in a notebook."""
        cell, line = self.place(line)
        return f"code cell {cell}, line {line}" if cell else f"line {line}"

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
            where = self.where(error.lineno or 1)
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
