"""Players that score a move by many random games. Fewer will do to learn how one is called."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import CodeType

from ttt_teach.debugging.calling import CallGraph
from ttt_teach.debugging.reading import definitions

FEW = 20  # games, which are always played
_DRAWS = r"\b(rand\w*|choices?|shuffle|sample)\("


class Playouts:
    """The loops of random games in one run."""

    def __init__(self) -> None:
        self._are_few = False
        self.latest: tuple[CodeType, int] | None = None  # the line of a long one

    @contextmanager
    def shortened(self) -> Iterator[None]:
        before, self._are_few = self._are_few, True
        try:
            yield
        finally:
            self._are_few = before

    def counted(self, rounds: range) -> range:
        """Return the rounds of a loop to play. A level that plays more games still does."""
        if len(rounds) <= 2 * FEW:
            return rounds
        frame = sys._getframe(1)
        codes = (each.f_code for each, _ in walk_stack(frame))  # a comprehension has its own
        self.latest = next(code for code in codes if code.co_name[0] != "<"), frame.f_lineno
        return rounds[: FEW + len(rounds) // 100] if self._are_few else rounds


def mark_playouts(trees: list[ast.Module], graph: CallGraph) -> None:
    """Have each loop that only repeats something random ask `Playouts.counted` for its rounds."""
    functions = [function for tree in trees for function in definitions(tree)]
    drawing = {each.name for each in functions if re.search(_DRAWS, ast.unparse(each))}
    drawing |= {each.name for each in functions if graph.reached(each.name) & drawing}
    for node in [node for function in functions for node in ast.walk(function)]:
        for loop in [node] if isinstance(node, ast.For) else getattr(node, "generators", []):
            if _only_repeats(loop, node) and _plays_a_game(node, graph, drawing):
                loop.iter = ast.Call(ast.Name("__playouts__", ast.Load()), [loop.iter], [])


def _plays_a_game(loop: ast.AST, graph: CallGraph, drawing: set[str]) -> bool:
    """Say whether each round may be a random game. One that stops early is after a free cell."""
    used, inside = graph.used(loop), [*ast.walk(loop)][1:]
    inner = [node for node in inside if isinstance(node, ast.For | ast.While)]
    nested = {node for each in inner for node in ast.walk(each)}
    stops = any(isinstance(n, ast.Return | ast.Break) and n not in nested for n in inside)
    draws = used & drawing or (inner and re.search(_DRAWS, ast.unparse(loop)))
    return bool(draws) and not stops and not any(map(graph.leads_to_a_person, used))


def _only_repeats(loop: ast.For | ast.comprehension, whole: ast.AST) -> bool:
    """Say whether a loop counts its rounds, and has no use for the count."""
    match loop.target, loop.iter:
        case ast.Name(counter), ast.Call(ast.Name("range")):
            names = [node for node in ast.walk(whole) if isinstance(node, ast.Name)]
            return not any(n.id == counter and isinstance(n.ctx, ast.Load) for n in names)
    return False
