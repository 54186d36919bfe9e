"""The files that a program sees. Our games must not fill its scores, or delete a saved game."""

import os
import shutil
import weakref
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, Any


class Scratch:
    """The files that one run has written. Each is a copy, which no other run sees."""

    def __init__(self) -> None:
        self._copies: dict[Path, Path] = {}

    @cached_property
    def _folder(self) -> Path:
        folder = mkdtemp(prefix="ttt-teach-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> IO[Any]:
        if not isinstance(file, int):
            file = self._copy(file) if set(mode) & set("wax+") else self._latest(file)
        return open(file, mode, *args, **options)

    def rename(self, old: Any, new: Any) -> None:
        os.replace(self._copy(old), self._copy(new))

    def remove(self, file: Any) -> None:
        os.remove(self._copy(file))

    def exists(self, file: Any) -> bool:
        return os.path.exists(self._latest(file))

    def isfile(self, file: Any) -> bool:
        return os.path.isfile(self._latest(file))

    def _latest(self, file: Any) -> Any:
        """Return the copy of a file if it has one, or else the file."""
        return self._copies.get(_resolved(file), file)

    def _copy(self, file: Any) -> Path:
        path = _resolved(file)
        if path not in self._copies:
            self._copies[path] = self._folder / str(len(self._copies))
            if path.is_file():
                shutil.copyfile(path, self._copies[path])
        return self._copies[path]


def _resolved(file: Any) -> Path:
    return Path(os.fsdecode(file)).resolve()
