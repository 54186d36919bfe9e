"""The `open` that a program gets. Our games must not fill its scores, or leave half a file."""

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
            path = Path(os.fsdecode(file)).resolve()
            if path not in self._copies and set(mode) & set("wax+"):
                self._copies[path] = self._folder / str(len(self._copies))
                if path.is_file():
                    shutil.copyfile(path, self._copies[path])
            file = self._copies.get(path, file)
        return open(file, mode, *args, **options)
