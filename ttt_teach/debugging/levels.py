"""How hard a program plays, and a harder level that the pretend person did not come upon."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ttt_teach.debugging.calibrating import calibrated
from ttt_teach.debugging.hardness import EASY, HARD, LEVEL
from ttt_teach.debugging.inferring import Scored
from ttt_teach.debugging.kinds import settings_of
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.debugging.state import in_words, name_at
from ttt_teach.debugging.tree import foresight


def level_of(scored: Scored) -> tuple[int, float, int]:
    """Small boards do not tell a search that stops after four moves from one that does not."""
    return scored[0].moment.claimed_level, scored[1], probed(foresight, scored[0]) or 0


def at_its_hardest(scored: Scored) -> Seat:
    """Return the seat with a setting changed, if that makes it play better."""
    others = [each for seat in _other_levels(scored[0]) if (each := probed(calibrated, seat))]
    return max([scored, *others], key=level_of)[0] if others else scored[0]


def _other_levels(seat: Seat) -> Iterator[Seat]:
    moment = seat.moment
    moment.snapshot.restore()
    for path, value in settings_of(moment, seat.grids[0]).items():
        name = str(name_at(path))
        for other in [] if name.isupper() else _others(moment.run.program, name, value):
            level = f"{in_words(path)}={other!r}"
            yield replace(seat.given(path, other), level=level, later_calls=())


def _others(program: Program, name: str, value: Any) -> list[Any]:
    """Return what else a variable may hold, if it is a level."""
    if isinstance(value, str):
        is_easy = re.fullmatch(EASY, value)
        return sorted(text for text in program.texts if is_easy and re.fullmatch(HARD, text))
    if type(value) is not int or not re.search(LEVEL, name):
        return []
    tests = [ast.unparse(node) for node in program.nodes if isinstance(node, ast.Compare)]
    numbers = [re.fullmatch(rf"(?:.*\.)?{re.escape(name)} == (\d)", test) for test in tests]
    numbers_named = {int(number[1]) for number in numbers if number}
    # One that is never compared with its present value may be a depth that the search counts.
    return sorted(numbers_named - {value}) if value in numbers_named else []
