"""What a search's return values mean. Each program has its own scale, sign and packaging."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ttt_teach.debugging.state import parts
from ttt_teach.debugging.tree import board_of
from ttt_teach.tracing.recorder import Node


@dataclass(frozen=True)
class Scale:
    mark: str  # the program's
    slots: dict[object, object]  # where the score is, in each shape of return value
    negamax: bool = False
    sign: int = 1
    draw: float = 0

    def raw(self, node: Node) -> float | None:
        return _numbers(node.value).get(self.slots.get(_shape(node.value)))

    def score(self, node: Node) -> float | None:
        """Return a node's value as if high were good for the program, and a draw were 0."""
        raw = self.raw(node)
        if raw is None:
            return None
        flip = -1 if self.negamax and board_of(node).turn != self.mark else 1
        return self.sign * (flip * raw - self.draw)

    def result(self, node: Node) -> int | None:
        """Return 1 if it takes the node for the program's win, -1 for a loss, and 0 for a draw."""
        score = self.score(node)
        return None if score is None else sign_of(score)


def sign_of(number: float) -> int:
    return (number > 0) - (number < 0)


def is_leaf(node: Node) -> bool:
    return node.returned and not node.children and not board_of(node).moves()


def scale_of(nodes: Sequence[Node], mark: str) -> Scale | None:
    """Work the scale out from finished games. None if a win and a loss score alike."""
    leaves = [node for node in nodes if is_leaf(node)]
    scale = Scale(mark, _slots(leaves, nodes))
    pairs = [(scale.raw(n), scale.raw(n.children[0])) for n in nodes if len(n.children) == 1]
    negated = [own * child < 0 and abs(own + child) <= 1 for own, child in pairs if own and child]
    negamax = sum(negated) > 0.9 * len(negated)
    scale = Scale(mark, scale.slots, negamax)
    usual: dict[int, float] = {}
    for result in (-1, 0, 1):
        alike = [leaf for leaf in leaves if board_of(leaf).score(mark) == result]
        # A win on the ninth move is the one most often mistaken.
        scores = map(scale.score, [leaf for leaf in alike if "." in board_of(leaf).cells] or alike)
        known = sorted(score for score in scores if score is not None)
        usual[result] = known[len(known) // 2] if known else 0
    if usual[1] == usual[-1]:
        return None
    is_between = min(usual[1], usual[-1]) < usual[0] < max(usual[1], usual[-1])
    draw = usual[0] if is_between or usual[0] == 0 else (usual[1] + usual[-1]) / 2
    return Scale(mark, scale.slots, negamax, sign_of(usual[1] - usual[-1]), draw)


def _slots(leaves: Sequence[Node], nodes: Sequence[Node]) -> dict[object, object]:
    """A leaf's score is the part that changes with the winner. Elsewhere it is a child's score."""
    seen: dict[tuple[object, object], dict[object, set[float]]] = {}
    for leaf in leaves:
        for slot, number in _numbers(leaf.value).items():
            by_winner = seen.setdefault((_shape(leaf.value), slot), {})
            by_winner.setdefault(board_of(leaf).winner, set()).add(number)

    def telling(key: tuple[object, object]) -> float:
        groups = list(seen[key].values())
        return len(set().union(*groups)) / sum(map(len, groups))

    slots = dict(sorted(seen, key=telling))
    votes: Counter[tuple[object, object]] = Counter()
    for node in nodes:
        below = {abs(n) for c in node.children for n in _numbers(c.value).values() if is_leaf(c)}
        votes.update(
            (_shape(node.value), s) for s, n in _numbers(node.value).items() if abs(n) in below
        )
    return dict(key for key, _ in reversed(votes.most_common())) | slots


def _shape(value: Any) -> object:
    return len(parts(value))


def _numbers(value: Any) -> dict[object, float]:
    items = parts(value) or [((), value)]
    return {key: float(part) for key, part in items if isinstance(part, Real)}
