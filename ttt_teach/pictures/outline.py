"""What a tree picture shows: its nodes, their values and bounds, and what is folded away."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from numbers import Real

from ttt_teach.algorithms.mcts import Sampled
from ttt_teach.arena.values import Facts, survey
from ttt_teach.games.position import Move, Position, TooLarge
from ttt_teach.games.reordered import underlying
from ttt_teach.games.tree import Tree
from ttt_teach.games.words import number
from ttt_teach.tracing.recorder import Node, brief
from ttt_teach.tracing.story import call_text
from ttt_teach.tracing.trace import Trace, moves_skipped, moves_tried, shortcuts


@dataclass(eq=False)
class Branch:
    position: Position | None
    move: Move | None = None
    value: str = ""
    best: bool = False  # on the best line
    ghost: bool = False  # never entered
    below: int | None = 0  # how many nodes lie under it; None if too many to count
    visit: Node | None = None
    shortcut: str = ""  # "table" or "limit", if it was answered with no move tried
    grow: Callable[[], list["Branch"]] = list
    visits: int | None = None  # in a Monte Carlo search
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
    facts: dict[Position, Facts] = {}
    with suppress(TooLarge):
        facts = survey(root)
    players = getattr(root, "players", "XO")
    if len(players) > 2 and values == "all":  # minimax values mean nothing there
        values = "leaves"
    signed = not isinstance(underlying(root), Tree)

    def branch(position: Position, move: Move, best: bool) -> Branch:
        fact, moves = facts.get(position), position.moves()

        def grow() -> list[Branch]:
            after = {move: position.play(move) for move in moves}
            keep = [m for m in moves if best and fact and facts[after[m]].value == fact.value]
            return [branch(after[move], move, [move] == keep[:1]) for move in moves]

        label = ""
        if not moves and values != "none":
            scores = {player: position.score(player) for player in players}
            label = _who_wins(scores) if len(players) > 2 else number(position.score(), signed)
        elif fact and values == "all":
            label = number(fact.value, signed)
        below = fact.nodes - 1 if fact else None if moves else 0
        return Branch(position, move, label, best, below=below, grow=grow)

    return branch(root, None, values == "all" and bool(facts))


def outline_of_trace(recording: Trace) -> tuple[Branch, bool]:
    """The recorded tree, and whether its values behave as minimax values do."""
    root = recording.visits[0]
    below: dict[Node, int] = {}
    for node in reversed(recording.visits):  # children before their parents
        below[node] = sum(1 + below[child] for child in node.children)
    # Negamax answers for the side to move, so O's nodes have to be read the other way round.
    speaks_for_o: set[Node] = set()
    bounds = _proven_ranges(recording, speaks_for_o)
    if not bounds:
        speaks_for_o = {node for node in recording.visits[1:] if _turn(node) == "O"}
        bounds = _proven_ranges(recording, speaks_for_o)
    searching, skips = bool(bounds), shortcuts(recording)
    signed = searching and root.position is not None and not _is_tree(root.position)

    def label(node: Node) -> str:
        if not node.returned:
            return ""
        players = set(getattr(node.position, "players", "XO"))
        if isinstance(node.value, dict) and node.value.keys() == players:
            return _who_wins(node.value)
        if not isinstance(node.value, Real) or isinstance(node.value, bool):
            text = brief(node.value)
            return text if len(text) <= 14 else text[:13] + "…"
        value = -node.value if node in speaks_for_o else node.value
        if bounds.get(node, (value, value)) == (value, value):
            return "≈ " * (skips.get(node) == "limit") + number(float(node.value), signed)
        at_least = (float(value) <= bounds[node][0]) != (node in speaks_for_o)
        return f"{'≥' if at_least else '≤'} {number(float(node.value), signed)}"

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

        return Branch(
            node.position,
            move,
            label(node),
            best,
            False,
            below[node],
            node,
            skips.get(node, ""),
            grow,
        )

    return branch(root, None, searching and root in bounds), searching


def outline_of_samples(node: Sampled, move: Move | None = None, best: bool = True) -> Branch:
    """A node shows its average for the player who moved into it. The best line is the busiest."""

    def grow() -> list[Branch]:
        tried = {m: node.children[m] for m in node.position.moves() if m in node.children}
        most = max(tried.values(), key=lambda child: (child.visits, child.points), default=None)
        return [outline_of_samples(child, m, best and child is most) for m, child in tried.items()]

    average = "" if move is None else f"{node.points / node.visits:.0%}"
    return Branch(node.position, move, average, best, grow=grow, visits=node.visits)


def _who_wins(scores: dict[str, float]) -> str:
    winners = [player for player, score in scores.items() if score == 1]
    return f"{winners[0]} wins" if winners else "draw"


def _ghost(position: Position, move: Move) -> Branch:
    """In a textbook tree, show all that a cut spared. On a board that would swamp the picture."""
    moves = position.moves() if _is_tree(position) else []
    return Branch(
        position, move, ghost=True, grow=lambda: [_ghost(position.play(m), m) for m in moves]
    )


def _proven_ranges(recording: Trace, speaks_for_o: set[Node]) -> dict[Node, tuple[float, float]]:
    """Where each node's true value lies, judging only by the children that were entered.

    Empty if the answers are not those of a minimax search.
    """
    ranges: dict[Node, tuple[float, float]] = {}
    for node in reversed(recording.visits):
        if not (node.returned and node.position is not None and isinstance(node.value, Real)):
            continue
        value, moves = (
            float(node.value) * (-1 if node in speaks_for_o else 1),
            node.position.moves(),
        )
        known = [ranges.get(child, (-inf, inf)) for child in node.children] or [(value, value)]
        known += [(-inf, inf)] if 0 < len(node.children) < len(moves) else []
        choose = max if node.position.turn == "X" else min
        low, high = ranges[node] = choose(k[0] for k in known), choose(k[1] for k in known)
        # Some searches answer with the edge of their window, which may lie beyond the range.
        edges = [abs(edge) for edge in node.arguments.values() if isinstance(edge, int | float)]
        fits = value in (low, high) or (abs(value) in edges and not low < value < high)
        if not fits or not (moves or _agree(value, node.position.score())):
            return {}
    return ranges


def _agree(value: float, score: float) -> bool:
    return (value > 0, value < 0) == (score > 0, score < 0)


def _turn(node: Node) -> str:
    return node.position.turn if node.position is not None else ""


def _is_tree(position: Position) -> bool:
    return isinstance(underlying(position), Tree)
