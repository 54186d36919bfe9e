"""Positions, moves and numbers in plain words."""

from collections.abc import Iterable
from math import inf
from numbers import Real

from ttt_teach.games.board import Board
from ttt_teach.games.nim import Nim
from ttt_teach.games.position import Move, Position
from ttt_teach.games.reordered import underlying
from ttt_teach.games.tree import Tree


def state_of(position: Position) -> str:
    """Such as "X to move", "O has won" or "a draw"."""
    position = underlying(position)
    if position.moves():
        return f"{position.turn} to move"
    if isinstance(position, Board):
        return f"{position.winner} has won" if position.winner else "a draw"
    if isinstance(position, Tree) or position.score() not in (1, 0, -1):
        return f"a score of {number(position.score())}"
    return {1: "X has won", 0: "a draw", -1: "O has won"}[int(position.score())]


def describe(position: Position) -> str:
    """The whole position on one line."""
    position = underlying(position)
    if isinstance(position, Tree):
        return f"node {position.name}" if position.name else f"leaf {number(position.score())}"
    if isinstance(position, Nim):
        return f"{counted(position.stones, 'stone')}, {state_of(position)}"
    return f"{'/'.join(str(position).splitlines())}, {state_of(position)}"


def move_name(position: Position, move: Move) -> str:
    position = underlying(position)
    if isinstance(position, Board):
        return f"column {move}" if position.rules.gravity else f"cell {move}"
    if isinstance(position, Nim):
        return f"take-{move}"
    return f"branch {move}" if isinstance(position, Tree) else f"move {move}"


def number(value: float | Real, signed: bool = False) -> str:
    """A number as print sets it: −∞, −1, 0.25, 1,000, and +1 if it is `signed`."""
    size = abs(float(value))
    text = (
        "∞"
        if size == inf
        else f"{size:,.0f}"
        if size.is_integer()
        else f"{size:.{2 if size < 1 else 4}g}"
    )
    return ("−" if value < 0 else "+" if signed and size else "") + text


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Such as "1, 3 and 5"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last
