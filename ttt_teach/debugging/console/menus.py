"""Finding each way through a window's menus to a game against the program."""

from collections import deque
from dataclasses import dataclass, field

from ttt_teach.debugging.console.screen import LAYOUTS
from ttt_teach.debugging.console.session import Prompt
from ttt_teach.debugging.console.setup import Setup
from ttt_teach.debugging.console.window import CELLS, FOR_A_MOVE, WindowSession
from ttt_teach.debugging.hardness import hardness_of
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.rounds import a_round
from ttt_teach.debugging.truth import EMPTY
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.position import rival
from ttt_teach.running.guard import clock

MAX_PRESSES = 5  # before the first move
VISITING_SECONDS = 6


@dataclass
class _Visit:
    """A run that presses what its menu says, and then a free cell."""

    session: WindowSession
    menu: tuple[str, ...]
    seen: set[str]  # the states to which other menus have led
    answered: int = 0
    offers: list[str] = field(default_factory=list)  # that could come next in the menu
    positions: list[str] = field(default_factory=list)  # before and after the person's move
    draws: tuple[int, ...] = ()

    def answer(self, prompt: Prompt) -> str:
        self.answered, person = self.answered + 1, self.session.person
        if self.answered <= len(self.menu):
            return self.menu[self.answered - 1]
        self.positions.append(person.position())
        if self.answered > len(self.menu) + 1:
            raise Halt
        if (state := f"{prompt.place} {self.session.state()}") in self.seen:
            raise Halt
        self.seen.add(state)
        self.draws = tuple(self.session.dice.drawn)
        self.offers = [name for name in self.session.offers if name not in CELLS]
        if prompt != FOR_A_MOVE:
            raise Halt
        return CELLS[self.positions[0].index(".")]

    def setup(self) -> Setup | None:
        """Return how to play it, if the person's mark landed where it should, and got a reply."""
        if len(self.positions) < 2 or not all(self.positions):
            return None
        before, after = self.positions
        mark = rival(after[before.index(".")])
        is_fair = before.replace(mark, ".", 1) == EMPTY and a_round(before, after)
        if not is_fair or after[before.index(".")] == ".":
            return None
        return Setup(
            self.session.program,
            self.menu,
            self.draws,
            LAYOUTS[0],
            tuple((cell,) for cell in CELLS),
            (FOR_A_MOVE,),
            mark,
            before != EMPTY,
            bool(self.session.searches_used),
            session=WindowSession,
        )


def setups_in_a_window(program: Program, seconds: float) -> list[Setup]:
    """Return a setup for each way through its menus, the shortest first, that begins a game."""
    found: list[Setup | None] = []
    waiting: deque[tuple[str, ...]] = deque([()])
    seen: set[str] = set()
    until = clock() + VISITING_SECONDS
    while waiting and clock() < until + seconds:
        visit = _Visit(WindowSession(program, 0), waiting.popleft(), seen)
        visit.session.converse(visit.answer, seconds)
        found.append(visit.setup())
        # A button that counts its presses would lead to new states without end.
        offers = [name for name in visit.offers if visit.menu.count(name) < 2]
        offers.sort(key=hardness_of, reverse=True)
        waiting += [(*visit.menu, each) for each in offers if len(visit.menu) < MAX_PRESSES]
    return [setup for setup in found if setup]
