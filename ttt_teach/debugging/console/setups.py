"""Finding each way to begin a game against a program."""

from itertools import islice

from ttt_teach.debugging.console.game import ConsoleGame
from ttt_teach.debugging.console.readings import readings
from ttt_teach.debugging.console.setup import Setup, Step
from ttt_teach.debugging.console.visits import visits_to
from ttt_teach.debugging.program import Program
from ttt_teach.running.guard import clock

VISITS = 600
VISITING_SECONDS = 6
PROBES = (1, 3, 8, 6)  # no two ways of numbering agree on two of these cells


def setups_of(program: Program, seconds: float) -> list[Setup]:
    """Return a setup for each way through its menus that was seen to begin a game against it."""
    found: dict[object, Setup] = {}
    is_right: dict[object, bool] = {}
    until = clock() + VISITING_SECONDS
    for visit in islice(visits_to(program, seconds), VISITS):
        for setup in readings(visit):
            reading = setup.layout, setup.keys, setup.mark
            if reading not in is_right:
                is_right[reading] = _bears_out(setup, seconds)
            if is_right[reading]:
                found.setdefault((setup.menu, setup.mark, setup.first), setup)
                break
        is_alone = any(not setup.menu and not setup.draws for setup in found.values())
        if not visit.exchanges or is_alone or clock() > until + (0 if found else seconds):
            break
    return [*found.values()]


def _bears_out(setup: Setup, seconds: float) -> bool:
    """Say whether other first moves land where they should. Two moves may fit by chance."""
    misses = 0
    for cell in PROBES:
        turns = ConsoleGame(setup, [Step(None, setup.draws), Step(cell)]).play(seconds).turns
        moves = [turn.move for turn in turns]
        misses += moves[:1] != [cell] and moves[1:2] in ([], [None])
        if misses > 1:  # one may be a crash of its own
            return False
    return True
