"""A way to begin a game against a program, and to play it."""

from dataclasses import dataclass
from typing import NamedTuple

from ttt_teach.debugging.console.screen import Layout
from ttt_teach.debugging.console.session import Prompt, Session
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.truth import EMPTY
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival

Keys = tuple[tuple[str, ...], ...]  # the answers for each cell: one, or a row and then a column


class Step(NamedTuple):
    """A move of the person's, and how the program's dice are to fall after it."""

    cell: int | None  # none before the game begins
    draws: tuple[int, ...] | None = ()  # with None, they fall at random


@dataclass(frozen=True)
class Setup:
    program: Program
    menu: tuple[str, ...]
    draws: tuple[int, ...]  # of its dice, up to the person's first move
    layout: Layout
    keys: Keys
    prompts: tuple[Prompt, ...]  # with which it asked for a move
    mark: str
    first: bool
    searches: bool
    is_traced: bool = False  # the lines of each turn are noted
    session: type[Session] = Session

    @property
    def start(self) -> Board:
        return Board.parse(EMPTY, turn=self.mark if self.first else rival(self.mark))

    @property
    def opening(self) -> Step:
        """Return the first step of all. If it opens, its dice are tried from the start."""
        return Step(None, () if self.first else self.draws)

    def label(self, cell: int) -> str:
        """Return a cell as the person types it."""
        typed = ", ".join(self.keys[cell])
        return f"({typed})" if " " in typed or "," in typed else typed
