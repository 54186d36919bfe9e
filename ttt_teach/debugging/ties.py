"""A move that is picked in a tie with the best, when its value was only alpha-beta's bound."""

import ast
from dataclasses import replace

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.as_played import as_played
from ttt_teach.debugging.cause import Cause, calling_line
from ttt_teach.debugging.findings import Fault
from ttt_teach.debugging.study import Study
from ttt_teach.debugging.tree import recorded
from ttt_teach.games.brief import brief
from ttt_teach.tracing.recorder import Node

FAULTS = 4  # all of which have to be such ties


def at_a_false_tie(study: Study, faults: list[Fault]) -> Cause | None:
    """Return the comparison that lets an equal value replace the best move, if one does."""
    small = [fault for fault in faults if len(fault.board.moves()) <= 6][:FAULTS]
    ties = [tie for fault in small if (tie := _tie(study, fault))]
    if not ties or len(ties) < len(small):
        return None
    (good, played), cause = ties[0], as_played(study.seat, small[0])
    cell = next(move for move in cause.board.moves() if cause.board.play(move) == good.position)
    did = (
        f"{cause.did[:-1]}, for which the search gave `{brief(played.value)}`, "
        f"as it had for {study.seat.label(cell)}."
    )
    line = _comparing_line(study, cause) or cause.line
    return replace(cause, named=mistakes.tie_with_a_bound, line=line, did=did)


def _tie(study: Study, fault: Fault) -> tuple[Node, Node] | None:
    """Return the nodes of a good move and of the one played, which only echoed its bound."""
    scale, board = study.scale, fault.board
    if not scale or fault.move is None or fault.move not in board.moves():
        return None
    visits = recorded(study.seat, board, fault.draws).visits
    tried = [node for node in visits[0].children if node.position] if visits else []
    positions = [node.position for node in tried]
    if board.play(fault.move) not in positions:
        return None
    *earlier, played = tried[: positions.index(board.play(fault.move)) + 1]
    value = scale.raw(played)
    for node in earlier if _is_given(played, value) else ():
        is_good = study.truth(node) == study.seat.result(board) == scale.result(node)
        if is_good and scale.raw(node) == value:
            return node, played
    return None


def _is_given(node: Node, value: float | None) -> bool:
    """Say whether a call has this value as a bound. A depth is the same for all its siblings."""
    assert node.parent
    first = node.parent.children[0].arguments
    return any(
        type(thing) in (int, float) and thing == value and thing != first.get(name)
        for name, thing in node.arguments.items()
    )


def _comparing_line(study: Study, cause: Cause) -> int | None:
    """Return the first test that holds for equal values, of those that ran after the search."""
    if not (cause.recording and cause.call):
        return None
    program, start = study.seat.moment.run.program, calling_line(cause.recording, cause.call)
    ran = {event.line for event in cause.recording.events if event.call is cause.call}
    nodes = [*ast.walk(program.definition_of(cause.code) or ast.Pass())]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    values = {n.id for n in names if n.lineno == start and isinstance(n.ctx, ast.Store)}
    return min(
        (
            node.lineno
            for node in nodes
            if isinstance(node, ast.Compare) and node.lineno in ran and node.lineno > start
            if isinstance(node.ops[0], ast.Eq | ast.GtE | ast.LtE)
            if values & {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        ),
        default=None,
    )
