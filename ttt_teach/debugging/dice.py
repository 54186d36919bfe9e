"""The `random` that a program gets: it can be made to take each of its choices in turn."""

import ast
import pickle
import sys
from collections.abc import Sequence
from math import prod
from random import Random
from typing import Any

MAX_DRAWS = 20  # in a call whose every outcome is tried
MAX_NOTED = 2_000  # draws in one call. The rest follow from those.
MAX_CHOICES = 30  # a move with more ways to draw its dice is only sampled
MAX_IN_A_ROW = 10_000  # draws for one move, after which a loop of them will never end
FINE = 2**53  # a fraction is noted as a draw out of this many, so that it can be drawn again


class Barred(Exception):
    """Ends a call at its first draw."""


class Dice(Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.rolls = 0  # in all its calls
        self._in_a_row = self._most_in_a_row = 0  # draws out of the same number
        self.gives_up = False  # on a loop of draws that seems to have no end
        self.are_barred = False  # any draw then raises `Barred`
        self.begin(None)

    def begin(self, script: list[int] | None) -> None:
        """Start a call whose draws follow the script and are then 0. With None, they are random."""
        self.script = script
        self._most_in_a_row, self._in_a_row = max(self._most_in_a_row, self._in_a_row), 0
        self.draws: list[tuple[int, int]] = []  # what was drawn, and out of how many
        self.is_cut_short = False  # an answer that took draws was looked up
        self.countless = False  # it drew a fraction, whose values cannot be tried in turn
        self.options: Sequence[Any] = ()  # of its latest `choice`

    @property
    def drawn(self) -> list[int]:
        """Return the script that would make the latest call's draws again."""
        return [drawn for drawn, _ in self.draws]

    def next_script(self) -> list[int] | None:
        """Return the draws that come after the latest call's, as on an odometer."""
        draws = list(self.draws)
        while draws and draws[-1][0] + 1 == draws[-1][1]:
            draws.pop()
        return [*(drawn for drawn, _ in draws[:-1]), draws[-1][0] + 1] if draws else None

    def has_too_many_ways(self) -> bool:
        """Say whether the latest call's draws could fall in too many ways to try them all."""
        ways = prod(count for _, count in self.draws[:MAX_DRAWS])
        return self.is_cut_short or len(self.draws) > MAX_DRAWS or ways > MAX_CHOICES

    def _randbelow(self, count: int) -> int:
        if self.are_barred:
            raise Barred
        place, self.rolls = len(self.draws), self.rolls + 1
        self._in_a_row = self._in_a_row + 1 if self.draws and self.draws[-1][1] == count else 0
        # One that plays games out draws a great many for every move.
        if self.gives_up and self._in_a_row > MAX_IN_A_ROW > 20 * self._most_in_a_row:
            self._in_a_row = 0
            raise TimeoutError(f"it was still drawing lots after {MAX_IN_A_ROW:,} draws")
        if self.script is not None and place < len(self.script):
            drawn = min(self.script[place], count - 1)
        elif self.script is not None and place < MAX_DRAWS:
            drawn = 0
        else:  # a loop that draws until it hits a free cell would never end on 0
            drawn = int(super().random() * count)
        self._note(drawn, count)
        return drawn

    def _note(self, drawn: int, count: int) -> None:
        if len(self.draws) < MAX_NOTED:
            self.draws.append((drawn, count))
            if len(self.draws) == MAX_NOTED:
                self.seed(repr(self.draws))

    def choice(self, options: Any) -> Any:
        if len(options) == 1:
            return options[0]  # which is no chance
        self.options = options
        return super().choice(options)

    def random(self) -> float:
        place, self.countless, self.rolls = len(self.draws), True, self.rolls + 1
        is_scripted = self.are_barred or (self.script is not None and place < len(self.script))
        drawn = self._randbelow(FINE) if is_scripted else int(super().random() * FINE)
        if not is_scripted:
            self._note(drawn, FINE)
        return drawn / FINE


def skip_idle_draws(tree: ast.Module) -> None:
    """Have `random.random() < odds` draw only if it can go either way. A top level's odds are 0."""
    for test in [node for node in ast.walk(tree) if isinstance(node, ast.Compare)]:
        match test:
            case ast.Compare(draw, [_], [ast.Name() | ast.Attribute() | ast.Constant() as odds]):
                if ast.unparse(draw) in ("random.random()", "random()"):
                    is_open = ast.Compare(
                        ast.Constant(0), [ast.Lt(), ast.Lt()], [odds, ast.Constant(1)]
                    )
                    test.left = ast.IfExp(is_open, draw, ast.Constant(0.5))


def numpy_state() -> bytes:
    """Return something that changes when NumPy draws a number. Its dice are not ours to set."""
    module = sys.modules.get("numpy.random")
    return pickle.dumps(module.get_state()[1:3]) if module else b""
