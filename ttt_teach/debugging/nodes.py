"""From the node at which a sign showed to the call and the line that are to blame for it."""

import ast
import re

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause, call_at, last_line, listing_helper, spoiling_line
from ttt_teach.debugging.scores import is_leaf
from ttt_teach.debugging.signs import Sign
from ttt_teach.debugging.study import Study
from ttt_teach.debugging.tree import board_of, recorded
from ttt_teach.exercises.start import full_before_won
from ttt_teach.tracing.recorder import Call, Node
from ttt_teach.tracing.trace import Trace


def at_a_node(study: Study, sign: Sign, draws: list[list[int]]) -> Cause | None:
    """Record the search again, line by line, and find the call in which a sign showed."""
    recording, call = _recorded_again(study, sign.node, draws)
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
    elif sign.is_listed:
        line = _loop_around(study, blamed, line)
    is_misnamed = sign.named is full_before_won and _is_for_wins(study, sign, line, draws)
    return Cause(
        None if is_misnamed else sign.named,
        blamed.code,
        line,
        board_of(sign.node),
        sign.did,
        sign.due,
        recording=recording,
        call=call,
    )


def _recorded_again(study: Study, node: Node, draws: list[list[int]]) -> tuple[Trace, Call | None]:
    place = next(i for i, run in enumerate(study.recordings) if node in run.visits)
    visits = study.recordings[place].visits
    recording = recorded(study.seat, board_of(visits[0]), draws[place], lines=True)
    again = recording.visits[visits.index(node) :][:1]
    is_there = again and again[0].position == node.position
    return recording, call_at(recording, again[0]) if is_there else None


def _is_for_wins(study: Study, sign: Sign, line: int, draws: list[list[int]]) -> bool:
    """Say whether a line returns for an earlier win too, and not for a draw."""

    def returns_there(winner: str | None, is_full: bool) -> bool:
        for node in filter(is_leaf, study.nodes):
            board = board_of(node)
            if node.parent and (board.winner, "." not in board.cells) == (winner, is_full):
                recording, call = _recorded_again(study, node, draws)
                return bool(call and last_line(recording, call) == line)
        return False

    return returns_there(board_of(sign.node).winner, False) and not returns_there(None, True)


def _first_loop(study: Study, call: Call) -> int | None:
    nodes = ast.walk(study.seat.moment.run.program.definition_of(call.code) or ast.Pass())
    return min(
        (n.iter.lineno for n in nodes if isinstance(n, ast.For | ast.comprehension)), default=None
    )


def _loop_around(study: Study, call: Call, line: int) -> int:
    """Return the line of the outermost loop that a line is in, or else that line."""
    nodes = ast.walk(study.seat.moment.run.program.definition_of(call.code) or ast.Pass())
    loops = [node for node in nodes if isinstance(node, ast.For)]
    return min([line, *(loop.lineno for loop in loops if line <= (loop.end_lineno or 0))])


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
