"""Errors that stop a program's own game, however well its search plays."""

from collections.abc import Iterable
from dataclasses import replace
from traceback import walk_tb

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.findings import Findings
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Seat
from ttt_teach.running.code import error_text

_FROM_OUTSIDE = ("_", "display", "get_ipython")  # which gettext and IPython supply


def sure_crash(runs: Iterable[Run]) -> NameError | None:
    """Return the first error of a run, if it is for a name and cannot be our doing."""
    for run in runs:
        error = next(iter(run.errors), None)
        if isinstance(error, NameError) and error.name not in _FROM_OUTSIDE:
            # An odd answer, a stand-in or a question that we passed over may leave a name unset.
            is_left_alone = run.turns > 0 and not (run.visitor.history or run.has_stand_ins)
            if is_left_alone or run.program.lacks_the_name_in(error):
                return error
    return None


def early_crash(runs: list[Run]) -> Exception | None:
    """Return an error of games that never came to move. It may yet be our doing."""
    if any(run.moments for run in runs):
        return None
    errors = [error for run in runs for error in run.errors[:1] if isinstance(error, Exception)]
    # These two are how a careless prompt turns an answer down.
    others = [error for error in errors if not isinstance(error, ValueError | LookupError)]
    return next((error for error in others if "StandIn" not in str(error)), None)


def with_a_crash(causes: list[Cause], findings: list[Findings]) -> list[Cause]:
    """Add the line at which a real game failed for want of a name. A defeat's cause stays first."""
    crash = next(filter(None, map(_crash_in, findings)), None)
    if crash is None:
        return causes
    place = crash.code.co_filename, crash.line
    others = [cause for cause in causes if (cause.code.co_filename, cause.line) != place]
    is_beaten = any(found.beatable for found in findings)
    return [*others, crash] if is_beaten else [crash, *others]


def _crash_in(found: Findings) -> Cause | None:
    seat, run = found.seat, found.seat.moment.run
    if found.doubt and isinstance(found.doubt.error, NameError):
        return replace(_cause(seat, found.doubt.error), board=found.doubt.board)
    # In a notebook, the person may well leave out a cell that fails.
    is_a_script = not run.program.files["__main__"].cell_starts
    error = is_a_script and (seat.sure_crash or sure_crash([run]))
    return replace(_cause(seat, error), is_on_any_board=True) if error else None


def _cause(seat: Seat, error: NameError) -> Cause:
    program = seat.moment.run.program
    steps = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in steps if program.file_of(code)]
    named = [code for code, _ in own if code.co_name[0] != "<" or code.co_name == "<module>"]
    did, due = f"Its own game fails with `{error_text(error)}`.", "Mend that first."
    return Cause(mistakes.no_value, named[-1], own[-1][1], seat.start, did, due, is_seen=True)
