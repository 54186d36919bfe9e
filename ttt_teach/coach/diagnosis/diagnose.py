"""From a failure to a named mistake, or failing that to a remark on what was seen."""

from collections.abc import Callable
from math import inf

from ttt_teach.coach.cases import true_value
from ttt_teach.coach.diagnosis import choices, endings, searches, windows
from ttt_teach.coach.diagnosis.evidence import Evidence, ran_off_the_end
from ttt_teach.coach.exercises import Function, same
from ttt_teach.games.words import describe
from ttt_teach.tracing.guard import guarded

SECONDS = 2  # for experiments on the function. Slower code gets its verdict with no name.

_SEARCHES = ("minimax", "weighted_minimax", "alphabeta")
_SPECIFIC: dict[str, Callable[[Evidence], str | None]] = {
    "outcome": endings.name_mistake,
    "best_move": choices.name_mistake,
    "count_games": searches.no_base_case,
    **dict.fromkeys(_SEARCHES, searches.name_mistake),
}


def diagnose(evidence: Evidence) -> tuple[str | None, list[str]]:
    def work() -> tuple[str | None, list[str]]:
        specific = _SPECIFIC.get(evidence.exercise.name, lambda _: None)
        mistake = _same_position(evidence) or specific(evidence) or _returns_nothing(evidence)
        return mistake, [] if mistake else _observations(evidence)

    found: tuple[str | None, list[str]] | None = guarded(work, SECONDS).value
    return found or (None, [])


def diagnose_idleness(function: Function, reset: Callable[[], None]) -> str | None:
    """For an alpha-beta whose values are right, but which does not cut."""
    found: str | None = guarded(lambda: windows.why_no_cuts(function, reset), SECONDS).value
    return found


def _same_position(evidence: Evidence) -> str | None:
    calls = [event for event in evidence.recording.events if event.kind == "call"][-20:]
    position = calls[-1].call.node.position if calls else None
    if not isinstance(evidence.answer, RecursionError) or position is None or len(calls) < 20:
        return None
    holding = [event for event in calls if describe(position) in event.variables.values()]
    stuck = len(holding) >= 5 and not any(event.call.opens_node for event in calls)
    return "same-position" if stuck else None


def _returns_nothing(evidence: Evidence) -> str | None:
    """The None is either the answer, or what an inner call gave to a line that then failed."""
    if evidence.exercise.name in ("outcome", "moves_to_win"):  # where None is an answer
        return None
    if evidence.answer is not None and "NoneType" not in str(evidence.answer):
        return None
    events = evidence.recording.events
    chain = [event for event in events if event.kind == "return" and event.value == "None"]
    if evidence.answer is None:
        return "returns-nothing" if any(map(ran_off_the_end, chain)) else None
    searching = {event.call.code for event in events if event.call.opens_node}
    fell = any(ran_off_the_end(event) and event.call.code in searching for event in chain)
    return "returns-nothing" if fell else None


def _observations(evidence: Evidence) -> list[str]:
    answer, exercise = evidence.answer, evidence.exercise
    if isinstance(answer, RecursionError):
        return ["Every chain of calls has to reach a base case. Is each call's problem smaller?"]
    if not evidence.recording.problem and exercise.accepts(
        evidence.recording.value, evidence.case.expected
    ):
        return [
            "Asked again from a fresh start, it is right. So its answer depends on earlier calls "
            "or on chance. Does it keep something between calls, in a global or a default value?"
        ]
    if exercise.name not in _SEARCHES:
        return []
    if isinstance(answer, tuple | list | dict):
        return ["It should return one number, the value. Choosing a move is `best_move`'s job."]
    if same(answer, inf) or same(answer, -inf):
        return ["Infinity is a starting value, not a result. Why has no move replaced it?"]
    wrong = [b for b, got in evidence.answers.items() if not same(got, true_value(b))]
    if exercise.name != "weighted_minimax" and len({board.turn for board in wrong}) == 1:
        return [
            f"On small boards it goes wrong only if {wrong[0].turn} is to move at the start. "
            "Does it ask the position whose turn it is?"
        ]
    return []
