"""What a tree picture shows: its nodes, their values and bounds, and what is folded away."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from numbers import Real

from ttt_teach.arena.values import Facts, TooLarge, survey
from ttt_teach.games.position import Move, Position
from ttt_teach.games.reordered import underlying
from ttt_teach.games.tree import Tree
from ttt_teach.games.words import number
from ttt_teach.tracing.recorder import Node, brief
from ttt_teach.tracing.story import call_text
from ttt_teach.tracing.trace import Trace, moves_skipped, moves_tried


@dataclass(eq=False)
class Branch:
    position: Position | None
    move: Move | None = None
    value: str = ""
    best: bool = False  # on the best line
    ghost: bool = False  # never entered
    below: int | None = 0  # how many nodes lie under it; None if too many to count
    visit: Node | None = None
    grow: Callable[[], list["Branch"]] = list
    shown: list["Branch"] = field(default_factory=list)

    @cached_property
    def children(self) -> list["Branch"]:
        return self.grow()

    @property
    def text(self) -> str:
        return call_text(self.visit) if self.visit else ""

    def walk(self, depth: int = 0) -> Iterator[tuple["Branch", int]]:
        """The shown nodes, each with its depth."""
        yield self, depth
        for child in self.shown:
            yield from child.walk(depth + 1)


def outline_of_game(root: Position, values: str) -> Branch:
    try:
        facts: dict[Position, Facts] = survey(root)
    except TooLarge:
        facts = {}
    signed = not isinstance(underlying(root), Tree)

    def branch(position: Position, move: Move, best: bool) -> Branch:
        fact, moves = facts.get(position), position.moves()

        def grow() -> list[Branch]:
            after = {move: position.play(move) for move in moves}
            keep = [m for m in moves if best and fact and facts[after[m]].value == fact.value]
            return [branch(after[move], move, [move] == keep[:1]) for move in moves]

        label = ""
        if not moves and values != "none":
            label = number(position.score(), signed)
        elif fact and values == "all":
            label = number(fact.value, signed)
        below = fact.nodes - 1 if fact else None if moves else 0
        return Branch(position, move, label, best, below=below, grow=grow)

    return branch(root, None, values == "all" and bool(facts))


def outline_of_trace(recording: Trace) -> tuple[Branch, bool]:
    """The recorded tree, and whether its values behave as minimax values do."""
    root = recording.visits[0]
    negamax = _is_negamax(recording)
    speaks_for_o = {node for node in recording.visits[1:] if negamax and _turn(node) == "O"}
    for_x = {
        node: -float(node.value) if node in speaks_for_o else float(node.value)
        for node in recording.visits
        if node.returned and node.position is not None and isinstance(node.value, Real)
    }
    below: dict[Node, int] = {}
    bounds: dict[Node, tuple[float, float]] = {}
    for node in reversed(recording.visits):  # children before their parents
        below[node] = sum(1 + below[child] for child in node.children)
        if node in for_x:
            bounds[node] = _proven_range(node, for_x[node], bounds)
    # A search's answer never lies strictly inside the range that its children prove.
    searching = bool(bounds) and all(
        low == high == for_x[node] or (low < high and not low < for_x[node] < high)
        for node, (low, high) in bounds.items()
    )
    leaves = [(node, node.position) for node in for_x if not node.children]
    searching &= all(p is None or p.moves() or _agree(for_x[n], p.score()) for n, p in leaves)
    signed = searching and root.position is not None and not _is_tree(root.position)

    def label(node: Node) -> str:
        if not node.returned:
            return ""
        if not isinstance(node.value, Real) or isinstance(node.value, bool):
            text = brief(node.value)
            return text if len(text) <= 14 else text[:13] + "…"
        low, high = bounds.get(node, (0, 0)) if searching else (0, 0)
        if low == high:
            return number(node.value, signed)
        at_least = (for_x[node] <= low) != (node in speaks_for_o)
        return f"{'≥' if at_least else '≤'} {number(node.value, signed)}"

    def branch(node: Node, move: Move | None, best: bool) -> Branch:
        def grow() -> list[Branch]:
            exact = [c for c in node.children if best and bounds.get(c) == bounds[node]]
            children = [
                branch(child, move, [child] == exact[:1])
                for child, move in zip(node.children, moves_tried(node), strict=True)
            ]
            if node.position is not None:
                children += [_ghost(node.position.play(m), m) for m in moves_skipped(node)]
            return children

        return Branch(node.position, move, label(node), best, False, below[node], node, grow)

    return branch(root, None, searching and root in bounds), searching


def _ghost(position: Position, move: Move) -> Branch:
    """In a textbook tree, show all that a cut spared. On a board that would swamp the picture."""
    moves = position.moves() if _is_tree(position) else []
    return Branch(
        position, move, ghost=True, grow=lambda: [_ghost(position.play(m), m) for m in moves]
    )


def _is_negamax(recording: Trace) -> bool:
    """Whether finished games are scored for the side to move, where that makes a difference."""
    telling = [
        float(node.value) * node.position.score()
        for node in recording.visits[1:]
        if node.position is not None and not node.children and isinstance(node.value, Real)
        if node.position.turn == "O" and node.position.score()
    ]
    return bool(telling) and max(telling) < 0


def _proven_range(
    node: Node, value: float, bounds: dict[Node, tuple[float, float]]
) -> tuple[float, float]:
    """Where a node's true value lies, judging only by the children that the search entered."""
    if not node.children:
        return value, value
    ranges = [bounds.get(child, (-inf, inf)) for child in node.children]
    if node.position is not None and len(node.children) < len(node.position.moves()):
        ranges.append((-inf, inf))
    choose = max if _turn(node) == "X" else min
    return choose(low for low, _ in ranges), choose(high for _, high in ranges)


def _agree(value: float, score: float) -> bool:
    return (value > 0, value < 0) == (score > 0, score < 0)


def _turn(node: Node) -> str:
    return node.position.turn if node.position is not None else ""


def _is_tree(position: Position) -> bool:
    return isinstance(underlying(position), Tree)
