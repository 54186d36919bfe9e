"""From the node at which a sign showed to the call and the line that are to blame for it."""

import ast
import re

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause, call_at, listing_helper, spoiling_line
from ttt_teach.debugging.signs import Sign
from ttt_teach.debugging.study import Study
from ttt_teach.debugging.tree import board_of, recorded
from ttt_teach.tracing.recorder import Call
from ttt_teach.tracing.trace import Trace


def at_a_node(study: Study, sign: Sign, draws: list[list[int]]) -> Cause | None:
    """Record the search again, line by line, and find the call in which a sign showed."""
    place = next(i for i, run in enumerate(study.recordings) if sign.node in run.visits)
    visits = study.recordings[place].visits
    recording = recorded(study.seat, board_of(visits[0]), draws[place], lines=True)
    again = recording.visits[visits.index(sign.node) :][:1]
    call = (
        call_at(recording, again[0]) if again and again[0].position == sign.node.position else None
    )
    if call is None:
        return None
    blamed = call
    if sign.in_caller and call.node.parent:
        blamed = call_at(recording, call.node.parent) or call
    elif sign.in_caller:
        is_its_own_slip = sign.named is mistakes.wrong_side and _is_told(study, recording, call)
        blamed = call if is_its_own_slip else call.caller or call
    line = sign.line(recording, blamed)
    spoils = sign.named is mistakes.move_not_undone and spoiling_line(recording, call)
    if spoils and not _is_given_copies(study, spoils.call):
        blamed, line = spoils.call, spoils.line
    if lister := sign.is_listed and listing_helper(recording, call):
        blamed, line = lister, _first_loop(study, lister) or lister.code.co_firstlineno
    return Cause(
        sign.named,
        blamed.code,
        line,
        board_of(sign.node),
        sign.did,
        sign.due,
        recording=recording,
        call=call,
    )


def _first_loop(study: Study, call: Call) -> int | None:
    nodes = ast.walk(study.seat.moment.run.program.definition_of(call.code) or ast.Pass())
    return min(
        (n.iter.lineno for n in nodes if isinstance(n, ast.For | ast.comprehension)), default=None
    )


def _is_told(study: Study, recording: Trace, call: Call) -> bool:
    """Say whether the first call of a search is given the mark that is to move, and no other."""
    given = next(event for event in recording.events if event.call is call).variables.values()
    marks = [m for m, s in study.seat.symbols.items() if isinstance(s, str) and repr(s) in given]
    return marks == [study.seat.mark]


def _is_given_copies(study: Study, helper: Call) -> bool:
    """Say whether a loop copies the board for a helper, which is then meant to write on it."""
    loops = [node for node in study.seat.moment.run.program.nodes if isinstance(node, ast.For)]
    pattern = rf"(?s)copy\w*\(.*\b{helper.code.co_name}\("
    return any(re.search(pattern, ast.unparse(loop)) for loop in loops)
