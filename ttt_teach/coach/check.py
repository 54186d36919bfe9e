"""`check`: try a learner's function on every case, and say what went wrong on the smallest."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from ttt_teach.coach.cases import Case, true_value
from ttt_teach.coach.diagnosis.diagnose import diagnose, diagnose_idleness
from ttt_teach.coach.diagnosis.evidence import Evidence
from ttt_teach.coach.diagnosis.suspect import first_wrong_call
from ttt_teach.coach.exercises import Exercise, Function, find_exercise
from ttt_teach.coach.learner import as_called, caches_kept, helpers_of, is_stub, parameters_of
from ttt_teach.coach.mistakes import NUDGES
from ttt_teach.coach.report import Report
from ttt_teach.coach.reviews import REVIEWS, Review
from ttt_teach.coach.trial import Trial, run_trial
from ttt_teach.games.words import counted
from ttt_teach.tracing.code import error_text, failing_line, name_of
from ttt_teach.tracing.guard import guarded, require_seconds
from ttt_teach.tracing.recorder import brief
from ttt_teach.tracing.trace import trace

SECONDS = 15

_passed: WeakKeyDictionary[Function, str] = WeakKeyDictionary()


def check(function: Function, exercise: object = None, *, seconds: float = SECONDS) -> Report:
    """Judge a function by its results. It never raises: whatever happens goes in the report.

    The exercise is the one with the function's name, unless another is given.
    """
    try:
        if not callable(function):
            raise TypeError("Give check the function itself, with no brackets: `check(minimax)`.")
        require_seconds(seconds)
        found = _exercise_for(function, exercise)
        if is_stub(function):
            return _not_started(function)
        ready = as_called(function, found)
    except (TypeError, ValueError) as error:
        return Report("failed", str(error))
    with caches_kept(function) as reset:
        report = _judge(ready, found, seconds, reset)
    with suppress(TypeError):  # not every callable can be a key
        _passed[function] = found.name if report else ""
    return report


def yours_or_ours(function: Function, exercise: object = None) -> Function:
    """The learner's function if it passes its check, and otherwise the course's. Says which."""
    found = _exercise_for(function, exercise)
    remembered = any(f is function and name == found.name for f, name in _passed.items())
    if remembered or check(function, found.name):
        print(f"Using your {found.name}.")
        return as_called(function, found)
    print(f"Using the course's {found.name}. Once yours passes, run this cell again.")
    return found.reference


def _exercise_for(function: Function, exercise: object) -> Exercise:
    try:
        return find_exercise(name_of(function) if exercise is None else exercise)
    except ValueError as error:
        how = " Name the exercise like this: check(my_search, 'minimax')."
        raise ValueError(str(error) + (how if exercise is None else "")) from None


def _not_started(function: Function) -> Report:
    advice = "Write its body, run that cell, then run this one again."
    return Report("not started", f"`{name_of(function)}` is still empty. {advice}")


def _judge(
    function: Function, exercise: Exercise, seconds: float, reset: Callable[[], None]
) -> Report:
    cases, name = exercise.cases(), name_of(function)
    function = _with_a_sound_search(function, exercise, cases)
    if _borrows(function, exercise, cases):
        summary = f"`{name}` does not work out its answers by itself."
        return _naming("calls-solution", Report("failed", summary))
    reset()
    trial = run_trial(function, exercise, cases, seconds)
    reset()
    if isinstance(trial.error, NotImplementedError) and not trial.passed:
        return _not_started(function)
    notes = ["It prints as it runs. That output is left out here, but it costs time."]
    notes = notes if trial.printed else []
    if trial.timed_out and not trial.stuck:
        summary = (
            f"`{name}` was right on the first {trial.passed:,} of "
            f"{counted(len(cases), exercise.unit)} when its {seconds:g} seconds were up."
        )
        more = f"To allow more time: `check({name}, {exercise.name!r}, seconds={4 * seconds:g})`."
        waste = "To save time: does it work out the same thing twice?"
        return Report("out of time", summary, notes=(more, waste, *notes))
    if trial.case:
        return _failure(function, exercise, trial, trial.case, reset)

    reviewer = REVIEWS.get(exercise.name, lambda *_: Review())
    run = guarded(lambda: reviewer(function, reset), max(seconds, SECONDS))
    if not isinstance(review := run.value, Review):
        problem = error_text(run.error) if run.error and not run.timed_out else "It was too slow."
        summary = f"`{name}` gave right answers, but could not be measured. {problem}"
        return Report("out of time" if run.timed_out else "failed", summary)
    if review.objection:
        report = Report("failed", review.objection, position=review.position)
        if review.position is None:
            return report
        reset()
        recording = trace(function, review.position, seconds=1)
        note = "On this board a cut is due. Step through, and watch alpha and beta."
        report = replace(report, notes=(note,), recording=recording)
        return _naming(diagnose_idleness(function, reset), report)
    if function is exercise.reference:
        notes.append("This is the course's own function.")
    summary = f"`{name}` is right on all {counted(len(cases), exercise.unit)}."
    return Report("passed", summary, notes=(*review.remarks, *notes))


def _with_a_sound_search(function: Function, exercise: Exercise, cases: list[Case]) -> Function:
    """Judge best_move by itself: its default search may be an unfinished minimax."""
    if exercise.name != "best_move" or "search" not in [p.name for p in parameters_of(function)]:
        return function
    sound = partial(function, search=true_value)
    error = trace(sound, *cases[0].arguments, seconds=1).error
    wants_more = isinstance(error, TypeError) and true_value.__name__ in str(error)
    return function if wants_more or function is exercise.reference else sound


def _borrows(function: Function, exercise: Exercise, cases: list[Case]) -> bool:
    if function is exercise.reference:
        return False
    forbidden = {f.__code__ for f in (exercise.reference, *exercise.off_limits)}
    for case in [*cases[:: max(1, len(cases) // 6)], cases[-1]]:
        recording = trace(function, *case.arguments, limit=20, seconds=0.2)
        if recording.codes & forbidden:
            return True
        if "seconds" in recording.stopped:
            break
    return False


def _failure(
    function: Function, exercise: Exercise, trial: Trial, case: Case, reset: Callable[[], None]
) -> Report:
    name = name_of(function)
    where = "this board" if case.position else "this case"
    facts = [("Call", f"{name}({', '.join(map(repr, case.arguments))})")]
    facts.append(("Expected", exercise.wording(case.expected)))
    if trial.stuck:
        summary = f"`{name}` did not return on {where}, and was stopped."
    elif trial.error:
        summary = f"`{name}` raised an error on {where}."
        facts.append(("Error", error_text(trial.error)))
    else:
        summary = f"`{name}` gave a wrong answer on {where}."
        facts.append(("Returned", brief(trial.answer)))
    if line := failing_line(trial.error):
        facts.append(("Stopped at" if trial.stuck else "Raised at", line))
    if trial.passed:
        summary += f" It was right on the {counted(trial.passed, exercise.unit)} tried before."

    recording = trace(function, *case.arguments, seconds=0.3 if trial.stuck else 1, limit=5_000)
    evidence = Evidence(function, exercise, case, trial.error or trial.answer, recording, reset)
    mistake, notes = ("endless-loop", []) if trial.stuck else diagnose(evidence)
    for helper in helpers_of(function):
        if is_stub(helper):
            mistake, notes = None, [f"It relies on `{helper.__name__}`, which is still empty."]
    report = Report(
        "failed",
        summary,
        tuple(facts),
        tuple(notes),
        position=case.position,
        expected=case.expected,
        actual=trial.answer,
        output=recording.output[:400],
        recording=recording,
        suspect=first_wrong_call(recording, exercise),
    )
    return _naming(mistake, report)


def _naming(mistake: str | None, report: Report) -> Report:
    if mistake is None:
        return report
    return replace(
        report, mistake=mistake, notes=(f"Likely cause: {NUDGES[mistake]}", *report.notes)
    )
