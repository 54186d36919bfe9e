"""Finding a program's seats: in its own game, in a game that uses it, or else from its code."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ttt_teach.debugging.calibrating import skill_of
from ttt_teach.debugging.crashing import early_crash, sure_crash
from ttt_teach.debugging.cs50 import is_from_cs50
from ttt_teach.debugging.folder import games_that_use
from ttt_teach.debugging.grids import other_shape
from ttt_teach.debugging.growing import records_in
from ttt_teach.debugging.guessing import candidates, guessed_seats
from ttt_teach.debugging.hardness import LEVEL, speaks_of_levels
from ttt_teach.debugging.importing import CannotStart
from ttt_teach.debugging.moveless import moveless_seats, with_its_way
from ttt_teach.debugging.overlooked import overlooked_seats
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.reading import CannotDebug
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import NEVER, Seat
from ttt_teach.debugging.watching import watched_seats
from ttt_teach.running.code import error_text, failing_line
from ttt_teach.running.guard import guarded
from ttt_teach.wording import listed

LOADING_SECONDS = 10
GAMES = 2  # that use a file, and are tried


class NotWorkedOut(CannotDebug):
    """No call of any function in a program gave its moves."""


def seats_of(
    program: Program, wanted: str | None, marks: Any, board: Any, seconds: float
) -> list[Seat]:
    """Return the seats that it plays in, or raise `CannotDebug` with what was found."""
    if wanted and wanted.rpartition(".")[2] not in program.function_names:
        raise CannotDebug(f"{program.path.name} has no function called {wanted[:60]!r}.")
    try:
        return _from_its_first_line(program, wanted, marks, board, seconds)
    except CannotStart:
        # A module that imports from its own game can be loaded only by that game.
        if seats := _in_other_games(program, games_that_use(program.path), wanted, seconds):
            return seats
        raise


def _from_its_first_line(
    program: Program, wanted: str | None, marks: Any, board: Any, seconds: float
) -> list[Seat]:
    name = program.path.name
    is_told = marks is not None or board is not None
    seats, runs = ([], []) if is_told else _in_its_game(program, wanted, seconds)
    # A call with nobody playing is only the author's experiment, and may be a wrong one.
    is_a_game = _has_a_person(runs) or any(len(run.moments) > 2 for run in runs)
    # If it opens, the person acts only in the longer game that its seat comes from.
    is_played_by_a_person = _has_a_person([*runs, *(seat.moment.run for seat in seats)])
    if not (is_a_game or is_played_by_a_person) and program.games:
        seats = [replace(seat, has_an_unseen_game=True) for seat in seats]
    if is_from_cs50(program) and not is_played_by_a_person:
        seats = []
    if seats and (is_a_game or not seats[0].guessed or _skill(seats) == 1):
        return seats + (overlooked_seats(seats, runs, seconds) if is_a_game and not wanted else [])
    run = Run(program, 0, 0)
    if isinstance(error := guarded(lambda: run.start(False), LOADING_SECONDS).error, Exception):
        raise error
    shapes = [other_shape(moment.roots) for each in runs for moment in each.moments[:1]]
    shape = next(filter(None, [*shapes, other_shape(list(run.modules.values()))]), "")
    guesses = guessed_seats(run, wanted, board, marks)
    is_known = bool(guesses) and is_from_cs50(program)  # that course fixes how it is called
    games = [] if is_told or is_known or shape else games_that_use(program.path)
    has_crashed = program.games and any(isinstance(e, Exception) for r in runs for e in r.errors)
    is_unseen = bool(games or _has_a_person(runs) or has_crashed) and not is_known
    sure, early = sure_crash(runs), early_crash(runs) if is_unseen else None
    guesses = [
        replace(seat, has_an_unseen_game=is_unseen, sure_crash=sure, early_crash=early)
        for seat in guesses
    ]
    if [(s.mark, s.first) for s in guesses] == [("X", True)] and not program.graph.searches:
        # Rules for one mark more often reply than open, and a sound opening would hide that.
        guesses.append(replace(guesses[0], first=False, has_an_unseen_game=True))
    used = _in_other_games(program, games, wanted, seconds)
    if used and _skill(guesses) > _skill(used) and _may_be_easier(used[0], guesses[0]):
        used = []
    if seats := used or max(seats, guesses, key=_skill):
        return seats
    if shape:
        raise CannotDebug(f"{name} has a {shape} board. Only tic-tac-toe on 3x3 can be debugged.")
    # With nobody there to answer, it lacks the variables that its questions would have set.
    tried = runs if _has_a_person(runs) else [*runs, run]
    raise NotWorkedOut(_by_hand(run, wanted, tried))


def _may_be_easier(watched: Seat, guessed: Seat) -> bool:
    """Say whether we may have met only an easy level in a game. If not, both calls are faulty."""
    is_another = watched.moment.function.__qualname__ != guessed.moment.function.__qualname__
    has_levels = speaks_of_levels(watched.moment.run.program.texts)
    return is_another or has_levels or skill_of(guessed) == 1


def _has_a_person(runs: list[Run]) -> bool:
    return any(run.visitor.history for run in runs)


def _in_its_game(
    program: Program, wanted: str | None, seconds: float
) -> tuple[list[Seat], list[Run]]:
    """Watch it play. If no function is seen to move, look again in other ways."""
    seats, runs = watched_seats(program, wanted, seconds)
    if wanted:
        return seats, runs
    is_unsolved = _has_a_person(runs) and not seats
    if is_unsolved and (program.has_a_dead_search or program.may_have_no_search):
        plain = Program(program.path)
        plain.graph.searches.clear()  # the player that people meet is the one to judge
        seats = [seat for seat in watched_seats(plain, None, seconds)[0] if not seat.guessed]
    elif is_unsolved and not any(run.moments for run in runs):
        seats = _short_of_its_search(program, seconds)
    is_kept = all(seat.way[0] == "kept" for seat in seats)
    if not program.graph.searches or (is_kept and _skill(seats) < 1):
        again = Program(program.path, again=True)
        if again.is_lifted or (again.keys and not seats):
            # Lines that we have cut out may crash for that reason alone.
            others = [s for s in watched_seats(again, None, seconds)[0] if s.way != NEVER]
            # One rule of several may pass for the player, but the whole turn plays better.
            lead = 0 if program.graph.searches else 0.1
            seats = others if not seats or _skill(others) > _skill(seats) + lead else seats
    for is_again in (False, True)[: 1 if program.graph.searches else 2]:
        if is_unsolved and not seats:
            seats = _with_a_record(Program(program.path, is_again), seconds)
    if program.games and not seats and program.graph.searches:
        return moveless_seats(runs), runs
    return [*map(with_its_way, seats)], runs


def _short_of_its_search(program: Program, seconds: float) -> list[Seat]:
    """Return the seats of a player that could call the search, and never gets that far."""
    has_a_level = any(re.search(LEVEL, file.text) for file in program.files.values())
    if not program.graph.searches or has_a_level or speaks_of_levels(program.texts):
        return []
    plain = program.shunning_its_searches()
    seats = [seat for seat in watched_seats(plain, None, seconds)[0] if not seat.guessed]
    return [s for s in seats if program.graph.leads_to_a_search(s.moment.function.__name__)]


def _with_a_record(program: Program, seconds: float) -> list[Seat]:
    """Return the seats of a program that keeps the moves, and no board."""
    program.keeps_no_board = True
    program.records = records_in(program, seconds)
    seats = watched_seats(program, None, seconds)[0] if program.records else []
    return [seat for seat in seats if not seat.guessed and seat.way != NEVER]


def _in_other_games(
    module: Program, games: list[Path], wanted: str | None, seconds: float
) -> list[Seat]:
    """Return a module's seats in the first of these games that gives it any."""
    tried = (_in_another_game(module, game, wanted, seconds) for game in games[:GAMES])
    return next(filter(None, tried), [])


def _in_another_game(module: Program, game: Path, wanted: str | None, seconds: float) -> list[Seat]:
    """Return the seats in which a game has this module play, and not some other player."""
    with suppress(CannotDebug):
        program = Program(game)
        program.graph.searches &= module.graph.searches or program.graph.searches
        seats = _in_its_game(program, wanted, seconds)[0]
        names = [seat.moment.function.__name__ for seat in seats]
        return [
            seat
            for seat, name in zip(seats, names, strict=True)
            if {name, *seat.moment.run.program.graph.reached(name)} & module.function_names
        ]
    return []


def _skill(seats: list[Seat]) -> float:
    return max(map(skill_of, seats), default=-1)


def _by_hand(run: Run, wanted: str | None, tried: list[Run]) -> str:
    """Say what was found in a program that could not be worked out, and how to go on."""
    path = run.program.path
    likely = [each for each in candidates(run, wanted) if each.__name__ != "__init__"]
    searches = sorted(run.program.graph.searches)
    lines = [f"We could not work out how {path.name} chooses a move."]
    lines += [f"It searches in {listed(searches)}." if searches else "We found no search in it."]
    when = "With the answers and clicks that we tried" if _has_a_person(tried) else "When it is run"
    for error in [e for each in tried for e in each.errors if isinstance(e, Exception)][:1]:
        lines += [f"{when}, it fails with {error_text(error)} ({failing_line(error)})."]
    name = likely[0].__name__ if likely else "choose_move"
    if likely:
        lines += [f"{name} looks as if it chooses the move, but no call of it gave legal moves."]
    return "\n".join(
        [
            *lines,
            "Tell us more with --function, --board and --marks.",
            "Or finish by hand: put these lines below your functions, with your own marks.",
            "",
            "    from ttt_teach import adapt, audit",
            f'    player = adapt({name}, board="list", marks=("X", "O"), empty=" ")',
            '    print(audit(player, seats="O"))',
        ]
    )
