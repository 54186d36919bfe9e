"""Monte Carlo tree search (UCT): estimate values by playing random games."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf, log, sqrt
from random import Random

from ttt_teach.games.position import Move, Position

Rule = Callable[[float, int, int], float]


@dataclass(eq=False, slots=True)
class Sampled:
    """A node of the search tree. Its points are those of the player who moved into it."""

    position: Position
    visits: int = 0
    points: float = 0
    children: dict[Move, "Sampled"] = field(default_factory=dict, repr=False)


def ucb(points: float, visits: int, parent_visits: int) -> float:
    """Return how much a move deserves the next try: its average, plus a bonus for doubt."""
    if visits == 0:
        return inf
    return points / visits + sqrt(2 * log(parent_visits) / visits)


def simulate(node: Sampled, dice: Random, rule: Rule) -> Position:
    """Play one game from a node, add one node to the tree, and return the final position."""
    position, moves, children = node.position, node.position.moves(), node.children
    if not moves or node.visits == 0:  # new ground: finish the game at random
        while moves := position.moves():
            position = position.play(dice.choice(moves))
        end = position
    else:
        if len(children) < len(moves):  # expand
            move = dice.choice([move for move in moves if move not in children])
            child = children[move] = Sampled(position.play(move))
        else:  # select
            child = max(children.values(), key=lambda c: rule(c.points, c.visits, node.visits))
        end = simulate(child, dice, rule)
        child.points += (1 + end.score(position.turn)) / 2  # back up: 1, a half or 0
    node.visits += 1
    return end
