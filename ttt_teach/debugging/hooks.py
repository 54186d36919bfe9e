"""Following a program's lines for a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


@contextmanager
def traced_by(hook: Callable[[FrameType, str, Any], Any]) -> Iterator[None]:
    """Give `sys.settrace` a hook, and afterwards the one that it had."""
    previous = sys.gettrace()
    sys.settrace(hook)
    try:
        yield
    finally:
        sys.settrace(previous)
