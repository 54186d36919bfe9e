"""`debug`: why someone's own program loses."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from ttt_teach.arguments import require_seconds
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.causes import causes_of
from ttt_teach.debugging.console.blaming import causes_at_the_console
from ttt_teach.debugging.console.judging import played_at_the_console
from ttt_teach.debugging.console.report import ConsoleDiagnosis
from ttt_teach.debugging.contest import beaten_for_real
from ttt_teach.debugging.crashing import with_a_crash
from ttt_teach.debugging.cs50 import is_from_cs50
from ttt_teach.debugging.diagnosis import Diagnosis
from ttt_teach.debugging.dropping import dropped_move
from ttt_teach.debugging.findings import Findings
from ttt_teach.debugging.games import play_all
from ttt_teach.debugging.hardness import speaks_of_levels
from ttt_teach.debugging.mistakes import no_search, zero_is_false
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.reading import CannotDebug
from ttt_teach.debugging.real_games import confirm_the_defeat, doubt_about
from ttt_teach.debugging.report import CallDiagnosis
from ttt_teach.debugging.rows import refuse_one_row_for_three
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.seating import NotWorkedOut, seats_of
from ttt_teach.debugging.spoiling import spoils_the_game
from ttt_teach.debugging.unfair_turns import unfair_turns
from ttt_teach.progress import progress
from ttt_teach.running.code import failing_line
from ttt_teach.running.guard import guarded


def debug(
    path: str | os.PathLike[str],
    *,
    function: str | None = None,
    plays: str | None = None,
    first: str | None = None,
    marks: tuple[Any, Any] | None = None,
    board: Any = None,
    seconds: float = 120,
) -> Diagnosis[Any]:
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
    may_type = function is None and marks is None and board is None
    if may_type:
        refuse_one_row_for_three(program)
    try:
        with progress("Working out how to call it"):
            seats = seats_of(program, function, marks and tuple(marks), board, seconds)
    except NotWorkedOut as problem:
        if not (typed := may_type and _at_the_console(program, plays, first, seconds)):
            raise
        if typed.causes or any(seat.finished or seat.defeat for seat in typed.seats):
            return typed
        raise NotWorkedOut(f"{typed!r}\n\n{problem}") from None
    called = _by_calls(program, _chosen(seats, plays, first), bool(plays or first), seconds)
    # A function that also makes the person's move can have us take the one side for the other.
    is_a_guess = all(
        f.is_real or (f.was_never_played and f.beatable is False) for f in called.seats
    )
    is_beaten = not is_a_guess and any(found.beatable for found in called.seats)
    if may_type and not is_beaten and (is_a_guess or any(f.is_in_doubt for f in called.seats)):
        typed = _at_the_console(program, plays, first, seconds, called.causes)
        is_elsewhere = typed and is_a_guess and not _seats_in(typed) & _seats_in(called)
        if typed and (is_elsewhere or _proofs(typed) > _proofs(called)):
            return typed
        # All its real games say more than a call that may be of an easy level.
        is_unseen = all(f.seat.has_an_unseen_game and f.is_only_a_lead for f in called.seats)
        if typed and is_unseen and all(seat.finished for seat in typed.seats):
            return typed
    if may_type and is_beaten and not program.graph.searches and speaks_of_levels(program.texts):
        return _at_a_better_level(program, called, plays, first, seconds) or called
    return _less_unproved_causes(called)


def _less_unproved_causes(called: CallDiagnosis) -> CallDiagnosis:
    """A call that no real game bears out may be one that the program was never meant to get."""
    is_unsure = any(f.is_only_a_lead or f.seat.has_an_unseen_game for f in called.seats)
    if is_unsure and not any(found.fails for found in called.seats):
        return replace(called, causes=[cause for cause in called.causes if cause.is_seen])
    return called


def _at_a_better_level(
    program: Program, called: CallDiagnosis, plays: str | None, first: str | None, seconds: float
) -> ConsoleDiagnosis | None:
    """Its best level may be one that we could not call. Return that, if it never loses."""
    typed = _at_the_console(program, plays, first, seconds / 6)
    if not (typed and _seats_in(typed) >= _seats_in(called)):
        return None
    never_loses = all(seat.beatable is False or seat.crashes for seat in typed.seats)
    is_chosen = all(seat.setup.menu and not seat.game for seat in typed.seats)
    return typed if never_loses and is_chosen else None


def _seats_in(diagnosis: Diagnosis[Any]) -> set[bool]:
    """Return whether it opens, in each seat. Marks with no letters may be named either way."""
    return {seat.first for seat in diagnosis.seats}


def _proofs(diagnosis: Diagnosis[Any]) -> tuple[int, int]:
    verdicts = [seat.beatable for seat in diagnosis.seats]
    return True in verdicts, len(verdicts) - verdicts.count(None)


def _at_the_console(
    program: Program,
    plays: str | None,
    first: str | None,
    seconds: float,
    leads: Sequence[Cause] = (),
) -> ConsoleDiagnosis | None:
    """Judge it by games at its own prompts. A real defeat bears out the `leads` from our calls."""
    seats = played_at_the_console(program, plays, first, seconds)
    faulty = [each for each in seats if each.defeat or each.crashes]
    causes = [cause for each in faulty[:1] for cause in causes_at_the_console(each)]
    if any(each.defeat and each.setup.searches for each in seats):
        causes[:0] = [c for c in leads if c.proved or c.named not in (None, no_search)]
    return ConsoleDiagnosis(program.path.name, seats, causes) if seats else None


def _by_calls(program: Program, seats: list[Seat], is_told: bool, seconds: float) -> CallDiagnosis:
    sure = [seat for seat in seats if not seat.needs_proof] or seats
    findings = _borne_out([_played(seat, seconds) for seat in sure], is_told, seconds)
    for seat in [seat for seat in seats if seat not in sure]:
        if all(found.beatable is False for found in findings):
            findings += [f for f in _borne_out([_played(seat, seconds)], False, seconds) if f.fails]
    causes: list[Cause] = []
    sound: list[str] = []
    for found in sorted(findings, key=_mildness):
        # The same fault would show again in the next seat.
        if not (
            causes or found.is_misread or _is_a_doubted_game(found) or _is_a_stray(found, findings)
        ):
            with progress("Looking for the cause"), found.seat.moment.run.playouts.shortened():
                causes, tests = causes_of(found)
            sound = [*dict.fromkeys(test.__name__ for test in tests)]
    for found, cause in product(findings, causes):
        if is_from_cs50(program) and cause.function == "terminal":  # its runner stops there
            found.avoid({*cause.false_ends})
        elif not sound:  # with no other test for a win, the game must go by the faulty one
            found.avoid({board for board, mark in cause.false_ends.items() if mark == found.mark})
    for found in [f for f in findings if not (f.game or f.failures or f.doubt)]:
        if dropped := dropped_move(found):
            found.faults.append(dropped[0])
            causes[:0] = [] if zero_is_false in [c.named for c in causes] else dropped[1:]
    causes = with_a_crash([*unfair_turns(findings), *causes], findings)
    program = seats[0].moment.run.program  # which may be the game that imports the file
    causes = [replace(cause, file=program.file_of(cause.code)) for cause in causes]
    sound = [name for name in sound if name not in [cause.code.co_name for cause in causes]]
    return CallDiagnosis(program.path.name, findings, causes, tuple(sound))


def _borne_out(findings: list[Findings], is_told: bool, seconds: float) -> list[Findings]:
    """Hold the findings against real games. If our calls misled us, go by real games alone."""
    with progress("Playing it in its own game loop"):
        for place, found in enumerate(findings):
            if spoils_the_game(found):
                seat = replace(found.seat, is_on_the_real_board=True)
                findings[place] = found = _played(seat, seconds)
            found.doubt = doubt_about(found)
            if found.is_misread and (again := _as_in_mid_game(found, seconds)):
                findings[place] = found = again
            # A seat that we were told of may be one that its game does not offer.
            is_watched = found.seat.has_real_games and found.seat.moment.first and not is_told
            if is_watched and found.game and not found.doubt:
                confirm_the_defeat(found)
            elif is_watched and found.failures and not (found.doubt or found.failed_on):
                found.is_unconfirmed = True
            if found.is_misread:
                return [real for each in findings for real in beaten_for_real(each.seat)] or [found]
    return findings


def _as_in_mid_game(found: Findings, seconds: float) -> Findings | None:
    """Play it again with the variables of its second call, if real games then agree.

    Those of its opening move may never come again, as when nobody has yet made the last move.
    """
    seat = found.seat
    openings = tuple(found.replies.get(seat.start, ()))
    if not (openings and seat.later_calls):
        return None
    second, *later = seat.later_calls
    seat = replace(seat, moment=second, later_calls=tuple(later), first_moves=openings)
    again = _played(seat, seconds)
    return None if doubt_about(again) else again


def _is_a_doubted_game(found: Findings) -> bool:
    """Say whether we took a whole game for its player, and a real one then went otherwise."""
    return bool(found.doubt) and found.seat.guessed and found.seat.moment.is_the_game


def _is_a_stray(found: Findings, findings: list[Findings]) -> bool:
    """Say whether no real game showed this defeat, and it is sound with that mark in another seat.

    An answer that it does not expect may have it move out of turn.
    """
    return found.is_unconfirmed and any(
        f.beatable is False and f.mark == found.mark for f in findings
    )


def _mildness(found: Findings) -> tuple[bool, ...]:
    is_harmless = not any(fault.in_its_games for fault in found.faults)
    return not found.beatable, not found.game, is_harmless, not found.faults


def _mark(name: str, given: str | None) -> str | None:
    mark = None if given is None else str(given).strip().upper()
    if mark not in (None, "X", "O"):
        raise CannotDebug(f"{name} is X or O, not {given!r}.")
    return mark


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
    if plays or first:  # then we take the person's word for it that its game is played so
        own = [replace(seat, has_an_unseen_game=False) for seat in own]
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
