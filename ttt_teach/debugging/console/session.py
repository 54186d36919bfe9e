"""One run of a program, of which we see only what it prints and asks."""

import io
import re
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout, suppress
from dataclasses import dataclass, field
from math import inf
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ttt_teach.debugging.answers import any_answers, is_a_pause, likely_answers
from ttt_teach.debugging.expecting import expected_answers
from ttt_teach.debugging.hardness import without_easy_levels
from ttt_teach.debugging.hooks import traced_by
from ttt_teach.debugging.limits import DEPTH
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.stand_ins import StandIn
from ttt_teach.debugging.visitor import Halt
from ttt_teach.running.guard import guarded

Line = tuple[CodeType, int]


@dataclass(frozen=True)
class Prompt:
    screen: str = field(compare=False)  # all that it has printed since the last answer
    place: object  # the line that asks
    words: str

    def is_like(self, other: "Prompt") -> bool:
        """A loop asks on one line in many words, and a long script in the same words on many."""
        return self.place == other.place or bool(self.words and self.words == other.words)


class Wording(NamedTuple):
    """How a report speaks of games that were played in one way."""

    verb: str  # for giving an answer
    how: str  # which goes on with the cells of the top row


class Session(Run):
    """A run in which a function answers each prompt, and raises `Halt` when it has seen enough."""

    wording = Wording(
        "typed",
        "we played it at its own prompts, and read the boards that it printed. "
        "For the top row we typed",
    )

    def __init__(self, program: Program, seed: int) -> None:
        super().__init__(program, seed, inf)
        self.command_line = ()  # its games have many seeds, and must all begin alike
        self._noting, self._screen = False, io.StringIO()
        self._answer: Callable[[Prompt], str] = str
        self.lines: dict[Line, None] = {}  # in the order in which they first ran
        self._asker: FrameType | None = None

    def converse(
        self, answer: Callable[[Prompt], str], seconds: float, traced: bool = False
    ) -> bool:
        """Run the program, and say whether it stopped in time."""
        self._answer = answer

        def run() -> None:
            tracing = traced_by(self._note_a_line) if traced else nullcontext()
            with self.surroundings(), self.memory.used(9), suppress(Halt), tracing:
                self._play()

        with redirect_stdout(self._screen):
            return not guarded(run, seconds).timed_out

    def _play(self) -> None:
        self._loader.load("__main__", self.program.path)
        if not self.visitor.actions:
            self._begin_a_game()

    def _choose(self, words: list[str]) -> str:
        raise Halt  # its games must all begin alike, and the word may set a level

    def takes(self, keys: tuple[str, ...]) -> bool:
        """Say whether it would take the person's last move. One that asks for a move would."""
        return True

    def guesses(self, prompt: Prompt) -> list[list[str]]:
        """Return answers to the present prompt, in a list for each way of guessing them."""
        frame = self.talk.caller()
        code = self.program.code_around(frame)
        lines = [line for line in prompt.screen.splitlines() if re.search(r"[^\W\d]{2}", line)]
        offers = " ".join(lines[-4:])
        if any(re.search(DEPTH, line) for line in lines[-1:]):  # any less would be an easier level
            return [["9"]]
        if hardest := without_easy_levels(prompt.screen):
            return [hardest]
        lists = [likely_answers(text, code, False) for text in (*lines[-1:], offers)]
        lists += [expected_answers(self.program.tree_of(frame.f_code), frame)]
        lists += [re.findall(r"\w+", offers), any_answers(code, False)]
        return [answers for answers in lists if answers]

    def unread(self) -> str:
        """Return what it has printed since this was last asked."""
        text = self._screen.getvalue()
        self._screen.seek(0)
        self._screen.truncate()
        return text

    def _note_a_line(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            self.lines[frame.f_code, frame.f_lineno] = None
        elif event == "return" and frame is self._asker:  # it only took the person's move
            self.lines.clear()
        return self._note_a_line if event != "call" or self.program.file_of(frame.f_code) else None

    def _input(self, prompt: object = "") -> str:
        self._screen.write(f"{prompt}\n")
        if is_a_pause(str(prompt)):
            return ""
        frame, words = self.talk.caller(), re.sub(r"[\W\d]", "", str(prompt))
        self._asker = frame
        self.visitor.actions += 1
        return self._answer(Prompt(self.unread(), (frame.f_code.co_name, frame.f_lineno), words))

    def _print(self, *things: object, **options: Any) -> None:
        print(*things, sep=options.get("sep"), end=options.get("end"), file=self._screen)

    def _hear(self, called: StandIn, made: StandIn, args: Any, options: dict[str, Any]) -> Any:
        """Keep the text that passes through a library of tables or colours."""
        if called._name == "tabulate" and args:
            return "\n".join(" | ".join(map(str, row)) for row in args[0])
        if called._name == "colored" and args:
            return str(args[0])
        return super()._hear(called, made, args, options)

    def _fail(self, error: BaseException) -> None:
        super()._fail(error)
        if self.visitor.actions:  # the lines below would never run for a person
            raise Halt
