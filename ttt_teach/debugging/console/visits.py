"""Guessing at a program's prompts. Each visit may go on from where an earlier one got further."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import NamedTuple

from ttt_teach.debugging.answers import answers_like
from ttt_teach.debugging.console.screen import LAYOUTS, boards_on
from ttt_teach.debugging.console.session import Prompt, Session
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.visitor import Halt

MAX_ANSWERS = 30  # in one visit
ENOUGH_MARKS = 6  # on a board. Then both players have moved at least twice in our sight.


class Exchange(NamedTuple):
    prompt: Prompt
    answer: str
    draws: tuple[int, ...]  # of its dice, so far
    marks: int  # on the latest board


@dataclass
class Visit:
    session: Session
    script: list[str]  # its first answers
    dice: Random
    exchanges: list[Exchange] = field(default_factory=list)

    def answer(self, prompt: Prompt) -> str:
        boards = [board for layout in LAYOUTS for board in boards_on(prompt.screen, layout)[-1:]]
        before = self.exchanges[-1].marks if self.exchanges else 0
        marks = max((9 - board.count(".") for board in boards), default=before)
        scripted = self.script[len(self.exchanges) :]
        answer = scripted[0] if scripted else self._guess(prompt, marks)
        draws = tuple(self.session.dice.drawn)
        self.exchanges.append(Exchange(prompt, answer, draws, marks))
        if len(self.exchanges) >= MAX_ANSWERS or (marks >= ENOUGH_MARKS and before):
            raise Halt
        return answer

    def _guess(self, prompt: Prompt, marks: int) -> str:
        """Keep to the form of an answer that this prompt has taken for a move."""
        earlier = [each for each in self.exchanges if each.prompt == prompt and each.marks < marks]
        alike = answers_like(earlier[-1].answer) if earlier and self.dice.random() < 0.9 else []
        return self.dice.choice(alike or self.dice.choice(self.session.guesses(prompt)))


def visits_to(program: Program, seconds: float) -> Iterator[Visit]:
    """Yield visits without end, each of which may take so many seconds."""
    dice = Random(0)
    reached: dict[object, tuple[int, list[str]]] = {}  # the shortest way to each prompt, by marks
    for seed in count():
        goes_on = reached and dice.random() < 0.7
        seed, script = dice.choice([*reached.values()]) if goes_on else (seed, [])
        visit = Visit(Session(program, seed), script, dice)
        visit.session.converse(visit.answer, seconds)
        answers = [each.answer for each in visit.exchanges]
        for place, each in enumerate(visit.exchanges):
            if place <= len(reached.get((each.prompt, each.marks), (0, answers))[1]):
                reached[each.prompt, each.marks] = seed, answers[:place]
        yield visit
