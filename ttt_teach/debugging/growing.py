"""Finding a record of the moves among a program's variables, by how it grows in real games."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy
from itertools import pairwise, permutations
from types import CodeType
from typing import Any

from ttt_teach.debugging.grids import Grid
from ttt_teach.debugging.marks import is_named_for
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.numbering import NAMINGS
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.records import KINDS, Hands, MoveList, TakenCells
from ttt_teach.debugging.state import Path, in_words, walk
from ttt_teach.debugging.watching import played
from ttt_teach.running.guard import clock

GAMES = 30
SECONDS = 3
TURNS = 3  # of each game, which are compared
_MAGIC_SUM = r"[=!]= 15$|^15 -"  # of each lane, where 1 to 9 are laid out as a magic square

History = list[Any]  # what a variable held on each turn
Shape = tuple[type[Grid], tuple[Path, ...]]


def records_in(program: Program, seconds: float) -> dict[CodeType, list[Grid]]:
    """Return what may stand for the board in each function, the likeliest first."""
    seen: Counter[tuple[CodeType, Shape]] = Counter()
    moves: defaultdict[Shape, list[Any]] = defaultdict(list)
    until = clock() + SECONDS
    turns = TURNS + (1 if program.graph.searches else 2)  # with rules, its start counts as one
    for seed in range(GAMES):
        for code, calls in _by_function(played(program, seed, turns, seconds / 10).moments).items():
            histories = _histories(calls)
            for shape in _shapes(histories):
                seen[code, shape] += 1
                moves[shape] += [cell for path in shape[1] for cell in histories[path][-1]]
        if clock() > until + (0 if seen else SECONDS):
            break
    found: dict[CodeType, list[Grid]] = {}
    for (code, (kind, paths)), _ in seen.most_common():
        for names in _namings(program, moves[kind, paths]):
            cells = tuple((name,) for name in names)
            found.setdefault(code, []).append(kind(paths[0], cells, *paths[1:]))
    return found


def _by_function(moments: list[Moment]) -> dict[CodeType, list[Moment]]:
    """Return each function's first call in each turn, if it has several."""
    calls: dict[CodeType, dict[int, Moment]] = {}
    for moment in moments:
        calls.setdefault(moment.function.__code__, {}).setdefault(moment.turn, moment)
    return {code: [*turns.values()] for code, turns in calls.items() if len(turns) >= TURNS}


def _histories(calls: list[Moment]) -> dict[Path, History]:
    """Return the collections that kept all that they had, from each call to the next."""
    found: dict[Path, History] = {}
    for moment in calls:
        moment.snapshot.restore()
        for path, thing in walk(moment.roots, 4):
            if len(path) > 1 and isinstance(thing, KINDS) and all(map(_may_name_a_cell, thing)):
                found.setdefault(path, []).append(copy(thing))
    return {
        path: history
        for path, history in found.items()
        if len(history) == len(calls) and len(history[0]) <= 2
        if all(cell in later for earlier, later in pairwise(history) for cell in earlier)
    }


def _may_name_a_cell(thing: Any) -> bool:
    parts = thing if isinstance(thing, tuple | list) else [thing]
    return all(isinstance(part, int | str) for part in parts)


def _growth(history: History) -> set[int]:
    sizes = [len({*map(repr, held)}) for held in history]
    return {later - earlier for earlier, later in pairwise(sizes)}


def _shapes(histories: dict[Path, History]) -> Iterator[Shape]:
    """Yield the variables that gained both moves of each round, or one each."""
    hands = [
        p for p, held in histories.items() if _growth(held) == {1} and not isinstance(held[0], dict)
    ]
    pairs = [
        (xs, os)
        for xs, os in permutations(hands, 2)
        if not any(cell in histories[os][-1] for cell in histories[xs][-1])
        if _likeness_to_x(xs, histories[xs]) > _likeness_to_x(os, histories[os])
    ]
    yield from ((Hands, pair) for pair in pairs[:2])
    for path, history in histories.items():
        if _growth(history) == {2} and isinstance(history[0], dict):
            yield TakenCells, (path,)
        elif _growth(history) == {2} and isinstance(history[0], list | tuple) and not pairs:
            yield MoveList, (path,)


def _likeness_to_x(path: Path, history: History) -> tuple[int, int, str]:
    """With no letter in its name, X is whoever is ahead when the program is to move."""
    name = in_words(path).replace(".", "_").replace("'", "_")
    return is_named_for("X", name) - is_named_for("O", name), len(history[0]), name


def _namings(program: Program, moves: list[Any]) -> list[list[Any]]:
    """Return the names of the cells, if these moves settle them. A board may lie either way up."""
    fitting = [names for names in NAMINGS if all(move in names for move in moves)]
    is_settled = len({frozenset(map(repr, names)) for names in fitting}) == 1
    sums = (node for node in program.nodes if isinstance(node, ast.Compare | ast.BinOp))
    is_magic = any(re.search(_MAGIC_SUM, ast.unparse(node)) for node in sums)
    return fitting[:1] if is_settled and not (is_magic and 9 in fitting[0]) else []
