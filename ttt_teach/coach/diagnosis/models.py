"""Each classic slip as a variation on one search, to compare with a learner's answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from math import inf

from ttt_teach.algorithms.alphabeta import order_moves
from ttt_teach.games.board import Board

Combine = Callable[[list[float]], float]
Leaf = Callable[[int, int], float]  # from the score and the depth


@dataclass(frozen=True)
class Model:
    leaf: Leaf = lambda score, depth: score
    combine: dict[str, Combine] = field(default_factory=lambda: {"X": max, "O": min})
    deeper: Callable[[str, int], int] = lambda turn, depth: depth + 1
    order: Callable[[Board], list[int]] = Board.moves
    bound_from: str = ""  # "best" or "value" for a search that cuts

    def value(self, board: Board, depth: int = 0, alpha: float = -inf, beta: float = inf) -> float:
        if not board.moves():
            return self.leaf(board.score(), depth)
        values, combine = [], self.combine[board.turn]
        for move in self.order(board):
            values.append(self.value(board.play(move), self.deeper(board.turn, depth), alpha, beta))
            if self.bound_from:
                bound = combine(values) if self.bound_from == "best" else values[-1]
                if board.turn == "X":
                    alpha = max(alpha, bound)
                else:
                    beta = min(beta, bound)
                if alpha >= beta:
                    break
        return combine(values)


def _weighted(score: int, depth: int) -> float:
    return score * (10 - depth)


def sound_model(exercise: str) -> Model:
    return Model(_weighted) if exercise == "weighted_minimax" else Model()


def slips(exercise: str) -> Iterator[tuple[str, Model]]:
    """Each slip, on both players' turns and on either alone."""
    sound = sound_model(exercise)
    cutting = ("", "best", "value") if exercise == "alphabeta" else ("",)
    orders = (Board.moves, order_moves)
    for (name, combine), bound_from, order in product(_combine_slips(), cutting, orders):
        yield name, replace(sound, combine=combine, bound_from=bound_from, order=order)
    if exercise == "weighted_minimax":
        yield from _depth_slips(sound)


def _combine_slips() -> Iterator[tuple[str, dict[str, Combine]]]:
    yield "no-alternation", {"X": max, "O": max}
    yield "no-alternation", {"X": min, "O": min}
    yield "swapped-players", {"X": min, "O": max}
    pairs: dict[str, tuple[Combine, Combine]] = {
        "best-starts-at-zero": (lambda values: max(0, *values), lambda values: min(0, *values)),
        "returns-in-loop": (lambda values: values[0],) * 2,
        "returns-last-score": (lambda values: values[-1],) * 2,
        "sums-children": (sum, sum),
    }
    for name, (for_x, for_o) in pairs.items():
        yield name, {"X": for_x, "O": for_o}
        yield name, {"X": for_x, "O": min}
        yield name, {"X": max, "O": for_o}


def _depth_slips(sound: Model) -> Iterator[tuple[str, Model]]:
    def scaled(win: int, slope: int) -> Leaf:
        return lambda score, depth: score * (win - slope * depth)

    def shifted(slope: int) -> Leaf:
        return lambda score, depth: 10 * score + slope * depth

    def only_for(winners: tuple[int, ...], leaf: Leaf) -> Leaf:
        return lambda score, depth: (leaf if score in winners else _weighted)(score, depth)

    leaves: list[tuple[str, Leaf]] = [("depth-ignored", scaled(win, 0)) for win in (1, 9, 10)]
    leaves += [("depth-outweighs-win", scaled(win, 1)) for win in range(1, 6)]
    for (name, leaf), winners in product(leaves, ((1, -1), (1,), (-1,))):
        yield name, replace(sound, leaf=only_for(winners, leaf))
    # A copy of minimax that still calls the original weights only a game that is already over.
    yield "depth-ignored", replace(sound, leaf=lambda score, depth: score * (1 if depth else 10))
    for shift, scores in product((-1, 1), ((1, -1), (1, 0, -1))):
        yield "depth-same-sign", replace(sound, leaf=only_for(scores, shifted(shift)))
    stalls: list[Callable[[str, int], int]] = [
        lambda turn, depth: 1,
        lambda turn, depth: depth + (turn == "X"),
        lambda turn, depth: depth + (turn == "O"),
        lambda turn, depth: (depth + 1) * (turn == "X"),  # the other call leaves depth out
        lambda turn, depth: (depth + 1) * (turn == "O"),
    ]
    for deeper in stalls:
        yield "depth-ignored", replace(sound, deeper=deeper)
