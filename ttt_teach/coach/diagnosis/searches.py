"""Mistakes in minimax and the searches built on it."""

from types import CodeType

from ttt_teach.coach.diagnosis import windows
from ttt_teach.coach.diagnosis.evidence import Evidence, the_only
from ttt_teach.coach.diagnosis.models import slips, sound_model
from ttt_teach.coach.exercises import one_of, same
from ttt_teach.games.board import Board
from ttt_teach.games.position import IllegalMove, rival
from ttt_teach.tracing.trace import Trace, moves_skipped

_TWO_MOVES_OR_MORE = (Board.parse("..OOXXO.X"), Board.parse(".XOOXXO.X"))  # X and O to move


def name_mistake(evidence: Evidence) -> str | None:
    found = no_base_case(evidence) or _viewpoint(evidence) or _returns_move(evidence)
    if found:
        return found
    slip = the_only(
        name
        for name, model in slips(evidence.exercise.name)
        if all(same(got, model.value(board)) for board, got in evidence.answers.items())
    )
    # The first move of a reversed list is the last of a plain one.
    watched = [evidence.watch(board) for board in _TWO_MOVES_OR_MORE]
    if slip == "returns-last-score" and any(len(w.visits[0].children) == 1 for w in watched):
        slip = "returns-in-loop"
    if evidence.exercise.name != "alphabeta" or slip not in (None, "returns-in-loop"):
        return slip
    return windows.why_wrong_values(evidence, slip)


def name_counting_mistake(evidence: Evidence) -> str | None:
    root = evidence.recording.visits[0]
    if len(root.children) == 1 and moves_skipped(root):
        return "returns-in-loop"
    return no_base_case(evidence)


def no_base_case(evidence: Evidence) -> str | None:
    """On a finished game that it gets wrong, it reaches the loop over moves or trips on none."""
    board, error = evidence.case.position, evidence.answer
    if board is None or board.moves():
        return None
    if isinstance(error, IllegalMove):
        return "no-base-case"
    if isinstance(error, ValueError) and "empty" in str(error):  # max([])
        return "no-base-case"
    loops, calls = set[tuple[CodeType, int]](), set[tuple[CodeType, int]]()
    for unfinished in _TWO_MOVES_OR_MORE:
        _note_recursion(evidence.watch(unfinished), loops, calls)
    lines = {(e.call.code, e.line) for e in evidence.recording.events if e.kind == "line"}
    tripped = isinstance(error, IndexError) and bool(lines & calls)
    return "no-base-case" if lines & loops or tripped else None


def _note_recursion(
    recording: Trace, loops: set[tuple[CodeType, int]], calls: set[tuple[CodeType, int]]
) -> None:
    """The lines that call on a child, and the heads of the loops around them."""
    events = recording.events
    for i, event in enumerate(events):
        caller = event.call.caller
        if event.kind == "call" and event.call.opens_node and caller:
            before = [e.line for e in events[:i] if e.call is caller and e.kind == "line"]
            after = [e.line for e in events[i:] if e.call is caller and e.kind == "line"]
            calls.add((caller.code, before[-1]))
            loops.update((caller.code, line) for line in {*before} & {*after} - {before[-1]})


def _viewpoint(evidence: Evidence) -> str | None:
    leaf = sound_model(evidence.exercise.name).leaf
    finished = {board: got for board, got in evidence.answers.items() if not board.moves()}
    for viewer in (str, rival):  # the side to move, or the side that has just moved
        if all(same(got, leaf(b.score(viewer(b.turn)), 0)) for b, got in finished.items()):
            return "mover-viewpoint"
    return None


def _returns_move(evidence: Evidence) -> str | None:
    for turn in "XO":
        asked = [(b, got) for b, got in evidence.answers.items() if b.moves() and b.turn == turn]
        if all(one_of(got, board.moves()) for board, got in asked):
            return "returns-move"
    return None
