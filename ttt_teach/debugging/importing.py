"""The installed modules that a program imports, and what to say if it needs one that is not."""

import builtins
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from ttt_teach.debugging.dice import Dice
from ttt_teach.debugging.reading import PYTHON_2, CannotDebug

Starter = Callable[[Any, Callable[[], object]], None]  # is given a thread's function, and its call


def installed(name: str, wanted: Any, dice: Dice, start: Starter) -> ModuleType:
    """Import a module, or a copy that throws our dice and has no sleep, thread or command."""
    generator = type("Random", (), {"__new__": lambda *_: dice})  # a class, for annotations
    quiet: dict[str, dict[str, Any]] = {
        "random": {n: getattr(dice, n) for n in random.__all__ if hasattr(dice, n)}
        | dict.fromkeys(("Random", "SystemRandom"), generator),
        "secrets": {"choice": dice.choice, "randbelow": dice.randrange},
        "time": {"sleep": lambda seconds: None},
        "threading": _threads(start),
        "os": {
            "system": lambda command: 0,
            "_exit": sys.exit,
            "execl": sys.exit,
            "execv": sys.exit,
        },
    }
    real = builtins.__import__(name, None, None, wanted)
    if name not in quiet:
        return real
    copy = ModuleType(name)
    vars(copy).update(vars(real) | quiet[name])
    return copy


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
        raise CannotDebug(f"{name} cannot start: {str(error).partition(' (')[0]}.")
    if isinstance(error, CannotDebug):
        raise error
    if isinstance(error, ModuleNotFoundError) or getattr(error, "name", "") in (
        "raw_input",
        "xrange",
    ):
        raise CannotDebug(f"{name}: {PYTHON_2}")
