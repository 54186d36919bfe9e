"""`debug`: why someone's own program loses."""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from ttt_teach.arguments import require_seconds
from ttt_teach.debugging.calibrating import calibrated
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.causes import causes_of
from ttt_teach.debugging.games import Findings, play_all
from ttt_teach.debugging.grids import other_shape
from ttt_teach.debugging.guessing import candidates, guessed_seats, is_from_cs50
from ttt_teach.debugging.inferring import probed
from ttt_teach.debugging.program import Program, games_beside
from ttt_teach.debugging.reading import CannotDebug
from ttt_teach.debugging.real_games import beaten_for_real, doubt_about
from ttt_teach.debugging.report import Diagnosis
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.watching import watched_seats
from ttt_teach.progress import progress
from ttt_teach.running.code import error_text, failing_line
from ttt_teach.running.guard import guarded
from ttt_teach.wording import listed

LOADING_SECONDS = 10


def debug(
    path: str | os.PathLike[str],
    *,
    function: str | None = None,
    plays: str | None = None,
    first: str | None = None,
    marks: tuple[Any, Any] | None = None,
    board: Any = None,
    seconds: float = 120,
) -> Diagnosis:
    """Find out whether a tic-tac-toe program can be beaten, and which line is at fault.

    `path` is a .py file or a notebook. Its code is run, with your rights. The rest put a wrong
    guess right: the `function` that chooses a move, the mark that the program `plays`, the mark
    that goes `first`, the `marks` that it writes for X and for O, and its empty `board`. Each seat
    gets `seconds` for its games.

    >>> debug("no_such_game.py")
    Traceback (most recent call last):
    ttt_teach.debugging.reading.CannotDebug: There is no file no_such_game.py.
    """
    require_seconds(seconds)
    plays, first = _mark("plays", plays), _mark("first", first)
    if marks is not None and (not isinstance(marks, tuple | list) or len(marks) != 2):
        raise CannotDebug("marks is a pair: what the program writes for X, and what for O.")
    program = Program(Path(path).expanduser())
    with progress("Working out how to call it"):
        seats = _chosen(
            _seats(program, function, marks and tuple(marks), board, seconds), plays, first
        )
    findings = _borne_out([_played(seat, seconds) for seat in seats])
    causes: list[Cause] = []
    sound: list[str] = []
    for found in sorted(findings, key=_mildness):
        if not (causes or found.is_misread):  # the same fault would show again in the next seat
            with progress("Looking for the cause"):
                causes, tests = causes_of(found)
            sound = [test.__name__ for test in tests]
    for found, cause in product(findings, causes):
        if is_from_cs50(program) and cause.function == "terminal":  # its runner stops there
            found.avoid({*cause.false_ends})
        elif not sound:  # with no other test for a win, the game must go by the faulty one
            found.avoid({board for board, mark in cause.false_ends.items() if mark == found.mark})
    program = seats[0].moment.run.program  # which may be the game that imports the file
    causes = [replace(cause, file=program.file_of(cause.code)) for cause in causes]
    return Diagnosis(program.files["__main__"].path.name, findings, causes, tuple(sound))


def _borne_out(findings: list[Findings]) -> list[Findings]:
    """Hold the findings against real games. If our calls misled us, go by real games alone."""
    with progress("Playing it in its own game loop"):
        for found in findings:
            found.doubt = doubt_about(found)
            if found.is_misread:
                return [real for each in findings for real in beaten_for_real(each.seat)] or [found]
    return findings


def _mildness(found: Findings) -> tuple[bool, bool, bool]:
    return not found.game, not any(f.in_its_games for f in found.faults), not found.faults


def _mark(name: str, given: str | None) -> str | None:
    mark = None if given is None else str(given).strip().upper()
    if mark not in (None, "X", "O"):
        raise CannotDebug(f"{name} is X or O, not {given!r}.")
    return mark


def _seats(
    program: Program, wanted: str | None, marks: Any, board: Any, seconds: float
) -> list[Seat]:
    """Watch the program play. If it plays no game by itself, go by its code."""
    path = program.files["__main__"].path
    name = path.name
    if wanted and wanted.rpartition(".")[2] not in program.function_names:
        raise CannotDebug(f"{name} has no function called {wanted[:60]!r}.")
    is_told = marks is not None or board is not None
    seats, runs = ([], []) if is_told else watched_seats(program, wanted, seconds)
    if not (is_told or wanted or (seats and program.graph.searches)):
        again = Program(path, again=True)
        if again.is_lifted or (again.keys and not seats):
            # One rule of several may pass for the player, but the whole turn plays better.
            others = watched_seats(again, None, seconds)[0]
            seats = others if not seats or _skill(others) > _skill(seats) + 0.1 else seats
    has_a_person = any(run.visitor.history for run in runs)
    is_unsolved = has_a_person and not (seats or wanted)
    if is_unsolved and (program.has_a_dead_search or program.may_have_no_search):
        plain = Program(path)
        plain.graph.searches.clear()  # the player that people meet is the one to judge
        seats = [seat for seat in watched_seats(plain, None, seconds)[0] if not seat.guessed]
    # A call with nobody playing is only the author's experiment, and may be a wrong one.
    is_a_game = has_a_person or any(len(run.moments) > 2 for run in runs)
    if is_from_cs50(program) and not has_a_person:
        seats = []
    if seats and (is_a_game or not seats[0].guessed or _skill(seats) == 1):
        return seats
    run = Run(program, 0, 0)
    if isinstance(error := guarded(lambda: run.start(False), LOADING_SECONDS).error, Exception):
        raise error
    shapes = [other_shape(moment.roots) for each in runs for moment in each.moments[:1]]
    shape = next(filter(None, [*shapes, other_shape(list(run.modules.values()))]), "")
    is_unseen = has_a_person and not is_from_cs50(program)
    guesses = guessed_seats(run, wanted, board, marks)
    guesses = [replace(seat, has_an_unseen_game=is_unseen) for seat in guesses]
    if seats := max(seats, guesses, key=_skill):
        return seats
    for game in [] if is_told or shape else games_beside(path)[:2]:
        with suppress(CannotDebug):
            if seats := watched_seats(Program(game), wanted, seconds)[0]:
                return seats
    if shape:
        raise CannotDebug(f"{name} has a {shape} board. Only tic-tac-toe on 3x3 can be debugged.")
    raise CannotDebug(
        _by_hand(run, wanted, [error for each in (*runs, run) for error in each.errors])
    )


def _skill(seats: list[Seat]) -> float:
    return max(((probed(calibrated, seat) or (seat, 0))[1] for seat in seats), default=-1)


def _by_hand(run: Run, wanted: str | None, errors: list[BaseException]) -> str:
    """Say what was found in a program that could not be worked out, and how to go on."""
    path = run.program.files["__main__"].path
    likely = candidates(run, wanted)
    searches = sorted(run.program.graph.searches)
    lines = [f"We could not work out how {path.name} chooses a move."]
    lines += [f"It searches in {listed(searches)}." if searches else "We found no search in it."]
    for error in [error for error in errors if isinstance(error, Exception)][:1]:
        lines += [f"When it is run, it fails with {error_text(error)} ({failing_line(error)})."]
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


def _chosen(seats: list[Seat], plays: str | None, first: str | None) -> list[Seat]:
    """Return the seats that were asked for, X's first."""
    own = [seat for seat in seats if plays in (None, seat.mark)]
    if plays and not own:  # its marks have no letters, or we gave them the wrong ones
        swapped = {"X": seats[0].symbols["O"], "O": seats[0].symbols["X"]}
        if isinstance(swapped["X"], str):
            raise CannotDebug(
                f"It moves for {seats[0].mark}, and we found no way to have it play {plays}."
            )
        own = [replace(seats[0], mark=plays, symbols=swapped)]
    if first:
        others = [replace(seat, first=seat.mark == first, first_moves=()) for seat in own]
        own = [seat for seat in own if seat.opener == first] or others
    return sorted(own, key=lambda seat: (seat.mark != "X", seat.opener != "X"))


def _played(seat: Seat, seconds: float) -> Findings:
    found = Findings(seat)
    with (
        progress(f"Playing every game against it as {seat.mark}") as show,
        seat.moment.run.surroundings(),
    ):
        run = guarded(lambda: play_all(found), seconds, lambda: bool(show(found.share)))
    if isinstance(run.error, Exception):
        raise run.error
    found.stuck_at = failing_line(run.error) if run.timed_out else ""
    return found
