"""A search that is begun again and again on purpose, one move deeper each time."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from ttt_teach.debugging.limits import DEPTH
from ttt_teach.debugging.tree import board_of
from ttt_teach.tracing.recorder import Node


def rounds_of(node: Node) -> int:
    """Return how often it goes through its moves. Asking twice running is only slow."""
    tried = Counter(position for position, _ in groupby(child.position for child in node.children))
    return max(tried.values(), default=0)


def deepens(root: Node) -> bool:
    """Say whether it searches one move with ever more depth, or more often than it has moves."""
    again = [child for child in root.children if child.position == root.children[0].position]
    names = [name for child in again[:1] for name in child.arguments if re.search(DEPTH, name)]
    depths = [[child.arguments.get(name) for child in again] for name in names]
    grows = any(
        all(type(a) is type(b) is int and a < b for a, b in pairwise(each)) for each in depths
    )
    return rounds_of(root) > 2 and (grows or rounds_of(root) > len(board_of(root).moves()))


def shallow_nodes(root: Node) -> Iterator[Node]:
    """Yield the nodes of all its rounds but the last. Their values are not meant to be right."""
    waiting = root.children[: -len(board_of(root).moves())]
    for node in waiting:
        yield node
        waiting += node.children
