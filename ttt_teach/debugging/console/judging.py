"""A verdict on each seat of a program, from games at its own prompts."""

from contextlib import suppress
from dataclasses import replace

from ttt_teach.debugging.console.exploring import Played, fill_in
from ttt_teach.debugging.console.game import ConsoleGame
from ttt_teach.debugging.console.menus import setups_in_a_window
from ttt_teach.debugging.console.setup import Setup
from ttt_teach.debugging.console.setups import setups_of
from ttt_teach.debugging.folder import games_that_use
from ttt_teach.debugging.hardness import hardness_of, speaks_of_levels
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.reading import CannotDebug
from ttt_teach.progress import progress
from ttt_teach.running.guard import clock


def played_at_the_console(
    program: Program, plays: str | None, first: str | None, seconds: float
) -> list[Played]:
    """Return how it fares in each seat that we could find, at its best level."""
    setups: list[Setup] = []
    # A module may be missing on a line that only another game, or a menu, leads to.
    with progress("Trying its own prompts"), suppress(CannotDebug):
        setups = _setups(program, seconds / 10) or _in_another_game(program, seconds / 10)
    is_its_own = all(setup.program is program for setup in setups)
    has_a_search = program.graph.searches and not (is_its_own and program.has_a_dead_search)
    seats: dict[tuple[str, bool], list[Setup]] = {}
    for setup in sorted(setups, key=_weakness):
        if plays in (None, setup.mark) and first in (None, setup.start.turn):
            seats.setdefault((setup.mark, setup.first), []).append(setup)
    # If its search never ran, we have met only an easy level.
    found = [each for each in seats.values() if each[0].searches or not has_a_search]
    played = [_at_its_best(each, seconds) for each in found]
    return sorted(played, key=lambda each: (each.mark != "X", each.setup.start.turn != "X"))


def _setups(program: Program, seconds: float) -> list[Setup]:
    has_buttons = any("tkinter" in file.text for file in program.files.values())
    return (has_buttons and setups_in_a_window(program, seconds)) or setups_of(program, seconds)


def _in_another_game(module: Program, seconds: float) -> list[Setup]:
    """Return the setups in which a game that imports a module has it play, and no other player."""
    for game in map(Program, games_that_use(module.path)[:1]):
        if module.graph.searches:
            game.graph.searches &= module.graph.searches
            return _setups(game, seconds)
        if not game.graph.searches:
            setups = _setups(game, seconds)
            has_levels = speaks_of_levels(game.texts)
            return [each for each in setups if not has_levels or _runs(each, module, seconds)]
    return []


def _runs(setup: Setup, module: Program, seconds: float) -> bool:
    """Say whether a module's own lines run when the game replies to the person."""
    game = ConsoleGame(replace(setup, is_traced=True), [setup.opening]).play(seconds)
    files = {setup.program.file_of(code) for turn in game.turns[1:] for code, _ in turn.lines}
    return any(file and file.path.samefile(module.path) for file in files)


def _weakness(setup: Setup) -> tuple[bool, int, int]:
    return not setup.searches, -hardness_of(" ".join(setup.menu)), len(str(setup.menu))


def _at_its_best(setups: list[Setup], seconds: float) -> Played:
    """Any answer in a menu may set its level, so it is beaten only if it is beaten after each."""
    beaten: list[Played] = []
    until = clock() + seconds
    with progress(f"Playing every game against it as {setups[0].mark}, as a person") as show:
        for setup in setups:
            if any(_loses_alike(setup, each, until) for each in beaten[-1:]):
                continue
            fill_in(played := Played(setup), until, show)
            if not played.defeat:
                return played
            beaten.append(played)
    return beaten[0]


def _loses_alike(setup: Setup, beaten: Played, until: float) -> bool:
    assert beaten.defeat
    plan = [turn.step for turn in beaten.defeat.turns]
    return ConsoleGame(setup, plan).play(max(0.1, until - clock())).winning_move is not None
