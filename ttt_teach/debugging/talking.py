"""What a program prints and asks, in place of its `print` and `input`."""

import io
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

from ttt_teach.debugging.expecting import expected_answers
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.visitor import Halt, Visitor

MAX_MENU_LINES = 12
MAX_REPEATS = 5000  # of one printed line after an answer, with no move or question between

Remark = tuple[str, CodeType, int]  # something that the program says, and where


class Talk:
    """The words that pass between one run of a program and the pretend person."""

    def __init__(self, program: Program, visitor: Visitor) -> None:
        self.program, self.visitor = program, visitor
        self.repeats: Counter[str] = Counter()  # of each line since the person last acted
        self._menu: deque[str] = deque(maxlen=MAX_MENU_LINES)  # printed since the latest answer
        self._said = ""
        self._remarks: list[Remark] | None = None

    @contextmanager
    def overheard(self) -> Iterator[list[Remark]]:
        """Collect what the program prints, or shows in a window."""
        self._remarks = []
        try:
            yield self._remarks
        finally:
            self._remarks = None

    def remark(self, things: Iterable[object]) -> None:
        if self._remarks is not None:
            text = " ".join(thing for thing in things if isinstance(thing, str))
            frame = self.caller()
            self._remarks.append((" ".join(text.split())[:80], frame.f_code, frame.f_lineno))

    def show(self, line: str, has_moved: bool) -> None:
        """Let the person read a printed line."""
        self._said = line
        self._menu.append(line)
        self.repeats[line] += bool(self.visitor.history) and not has_moved
        if self.repeats[line] > MAX_REPEATS:
            raise Halt  # it has turned a cell down, and will never ask again

    def answer(self, prompt: str) -> str:
        frame = self.caller()
        code = self.program.code_around(frame)
        # One helper may ask every question, so its caller's line tells them apart.
        lines = [line for _, line in self.program.own_stack(frame)]
        question = frame.f_code.co_name, *lines[:2]
        asked = prompt if any(map(str.isalpha, prompt)) else self._said
        expected = expected_answers(self.program.tree_of(frame.f_code), frame)
        menu = "\n".join([*self._menu, prompt])
        self._menu.clear()
        return self.visitor.type_in(question, asked, code, expected, menu)

    def caller(self) -> FrameType:
        """Return the innermost of the program's own frames."""
        frame = sys._getframe(1)
        while frame.f_back and not self.program.file_of(frame.f_code):
            frame = frame.f_back
        return frame


class Keyboard(io.StringIO):
    """Stands in for `sys.stdin`."""

    def __init__(self, ask: Callable[[], str]) -> None:
        super().__init__()
        self._ask = ask

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._ask() + "\n"
