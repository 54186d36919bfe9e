"""Signs of a mistake in the moves that a search tries, whatever values it gives them."""

from collections.abc import Iterator

from ttt_teach.debugging import cause, mistakes
from ttt_teach.debugging.deepening import rounds_of
from ttt_teach.debugging.signs import Sign
from ttt_teach.debugging.study import Study
from ttt_teach.debugging.tree import added, board_of, depth_of
from ttt_teach.games.position import rival
from ttt_teach.tracing.recorder import Node


def in_the_tree(study: Study) -> Iterator[Sign]:
    """Yield what is wrong with the moves that it tries."""
    roots = [node for node in study.nodes if not node.parent]
    # Twice is fair: once for the best value, and once for the move that has it.
    for root in [root for root in roots if rounds_of(root) > 2 and not study.deepens]:
        did = "For each move, it searches this very board again."
        yield Sign(
            mistakes.same_position,
            root,
            did,
            "It should search the board after the move.",
            cause.calling_line,
            in_caller=True,
        )
    steps = [node for node in study.nodes if node.parent]
    for node in sorted(steps, key=lambda node: depth_of(node) > 2):
        assert node.parent
        is_piled = len(added(node)) > max(1, len(added(node.parent.children[0])))
        if is_piled and "." not in added(node):
            did = f"A later move is tried with {len(added(node))} new marks on the board."
            culprit = _left_its_move(node)
            if culprit is not node.parent:
                did = "It returns with a trial move still on the board."
            yield Sign(
                mistakes.move_not_undone,
                culprit,
                did,
                "Each move should add one mark to this board, and be taken back.",
                cause.calling_line if culprit is node.parent else cause.leaving_line,
            )
    for node in sorted(steps, key=depth_of):
        assert node.parent
        before = board_of(node.parent)
        taken = [cell for cell in _new_cells(node) if before.cells[cell] != "."]
        if taken and added(node) in (["X"], ["O"]) and before.moves():
            did = f"It tries {study.seat.label(taken[0])}."
            due = "That cell is taken."
            line = cause.calling_line
            yield Sign(mistakes.taken_cell, node.parent, did, due, line, is_listed=True)
    for node in sorted(steps, key=depth_of):
        assert node.parent
        turn = board_of(node.parent).turn
        if added(node) == [rival(turn)] and board_of(node.parent).moves():
            did = f"It tries moves for {rival(turn)}."
            yield Sign(
                mistakes.wrong_side,
                node.parent,
                did,
                f"It is {turn}'s turn.",
                cause.calling_line,
                in_caller=not _never_changes_sides(study),
            )
    yield from _never_tried(study)


def _never_tried(study: Study) -> Iterator[Sign]:
    """Yield a board on which it passes over a cell, if its search never tries that cell at all."""
    inner = [n for n in study.nodes if n.parent and n.children and n.returned]
    tried = {cell for node in inner for child in node.children for cell in _new_cells(child)}
    for cell in sorted({*range(9)} - tried):
        passed = [node for node in inner if cell in board_of(node).moves()]
        if len({node.position for node in passed}) >= 10 and len(tried) >= 3:
            did = f"It never tries {study.seat.label(cell)}, here or on any other board."
            yield Sign(
                None,
                passed[0],
                did,
                "Every free cell has to be tried.",
                cause.calling_line,
                is_listed=True,
            )


def _left_its_move(piled: Node) -> Node:
    """Return the node whose trial move is still there. It may lie below the move before."""
    assert piled.parent
    before = piled.parent.children[piled.parent.children.index(piled) - 1]
    now = board_of(piled).cells
    waiting = [before]
    for node in waiting:
        if all(now[cell] == board_of(node).cells[cell] for cell in _new_cells(node)):
            return node.parent or node
        waiting += node.children[::-1]
    return piled.parent


def _new_cells(node: Node) -> set[int]:
    assert node.parent
    return {c for c in range(9) if board_of(node).cells[c] != board_of(node.parent).cells[c]}


def _never_changes_sides(study: Study) -> bool:
    """Say whether every move of its search is for one side. No caller could put that right."""
    below = [node for node in study.nodes if depth_of(node) >= 2]
    marks = {mark for node in below for mark in added(node)}
    return len(marks) == 1 and any(depth_of(node) > 3 for node in below)
