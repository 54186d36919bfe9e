"""The installed modules that a program imports, and what to say if it needs one that is not."""

import builtins
import os
import pickle
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NoReturn

from ttt_teach.debugging.dice import Dice
from ttt_teach.debugging.reading import PYTHON_2, CannotDebug
from ttt_teach.debugging.scratch import Scratch

Replacements = dict[str, dict[str, Any]]  # by the name of the module, and then of its part
Starter = Callable[[Any, Callable[[], object]], None]  # is given a thread's function, and its call


class CannotStart(CannotDebug):
    """A file asks a module for a name that it lacks, or does not have yet."""


def replacements(
    dice: Dice, start: Starter, files: Scratch, own: dict[str, ModuleType]
) -> Replacements:
    """Return what a run gets in place of chance, sleep, threads, signals and changes to files."""
    generator = type("Random", (), {"__new__": lambda *_: dice})  # a class, for annotations
    paths = {"exists": files.exists, "isfile": files.isfile}
    return {
        "random": {n: getattr(dice, n) for n in random.__all__ if hasattr(dice, n)}
        | dict.fromkeys(("Random", "SystemRandom"), generator),
        "secrets": {"choice": dice.choice, "randbelow": dice.randrange},
        "time": {"sleep": lambda seconds: None},
        "threading": _threads(start),
        "os": {"system": lambda command: 0, "path": _changed(os.path, paths)}
        | dict.fromkeys(("_exit", "abort", "kill", "killpg", "execl", "execv"), _end)
        | dict.fromkeys(("rename", "replace"), files.rename)
        | dict.fromkeys(("remove", "unlink"), files.remove),
        "os.path": paths,
        "signal": {"signal": lambda *_: None, "alarm": lambda _: 0, "raise_signal": _end},
        "pickle": {
            name: _found_by_name(own)(getattr(pickle, name))
            for name in ("dump", "dumps", "load", "loads")
        },
    }


def installed(name: str, wanted: Any, replaced: Replacements) -> ModuleType:
    """Import a module, or a copy of it with some of its parts replaced."""
    real = builtins.__import__(name, None, None, wanted)
    name = name if wanted else name.partition(".")[0]  # `import os.path` gives `os`
    return _changed(real, replaced[name]) if name in replaced else real


def _end(*how: object) -> NoReturn:
    """End the program, and not the process or the notebook's kernel that it runs in."""
    raise SystemExit


def _changed(module: ModuleType, parts: dict[str, Any]) -> ModuleType:
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module) | parts)
    return copy


@contextmanager
def _found_by_name(own: dict[str, ModuleType]) -> Iterator[None]:
    """Let `pickle` find the program's classes, also in `__main__`, which is otherwise ours."""
    ours = {name: sys.modules[name] for name in own if name in sys.modules}
    sys.modules.update(own)
    try:
        yield
    finally:
        for name in own:
            sys.modules.pop(name, None)
        sys.modules.update(ours)


def _threads(start: Starter) -> dict[str, type]:
    class Thread(threading.Thread):
        def start(self) -> None:
            start(vars(self).get("function") or vars(self)["_target"] or self.run, self.run)

        def join(self, timeout: float | None = None) -> None:
            pass

    class Timer(Thread, threading.Timer):
        def run(self) -> None:
            self.function(*self.args, **self.kwargs)

    return {"Thread": Thread, "Timer": Timer}


@contextmanager
def registered(module: ModuleType) -> Iterator[None]:
    """Let a module be found by its name while it loads, as `dataclass` needs."""
    is_new = sys.modules.setdefault(module.__name__, module) is module
    try:
        yield
    finally:
        if is_new:
            sys.modules.pop(module.__name__, None)


def refuse_what_cannot_start(name: str, error: BaseException) -> None:
    """Raise `CannotDebug` if a file's error comes of a missing module, or of Python 2."""
    if isinstance(error, ModuleNotFoundError) and error.name not in ("Tkinter", "tkMessageBox"):
        raise CannotDebug(
            f"{name} needs the module `{error.name}`. Install it, or put it beside the program."
        )
    if isinstance(error, ImportError) and error.path:
        raise CannotStart(f"{name} cannot start: {str(error).partition(' (')[0]}.")
    if isinstance(error, CannotDebug):
        raise error
    if isinstance(error, ModuleNotFoundError) or getattr(error, "name", "") in (
        "raw_input",
        "xrange",
    ):
        raise CannotDebug(f"{name}: {PYTHON_2}")
