"""Players: any function from a position to a move."""

import random
from collections.abc import Callable
from numbers import Integral
from typing import Any

from ttt_teach.games.position import IllegalMove, Move, Position
from ttt_teach.tracing.recorder import brief

Player = Callable[[Any], Move]


def random_player(seed: int = 0) -> Player:
    """A player that picks evenly among the legal moves."""
    dice = random.Random(seed)

    def random_player(position: Position) -> Move:
        if not position.moves():
            raise ValueError("The game is over: there is no move.")
        return dice.choice(position.moves())

    return random_player


def require_callable(player: object) -> None:
    if not callable(player):
        raise TypeError(
            f"A player is a function from a position to a move, not {brief(player)}. "
            "Give the function's name, with no brackets after it."
        )


def legal_move(position: Position, answer: object) -> Move:
    """The legal move that a player's answer stands for, or an IllegalMove that says why none."""
    if answer is None:
        raise IllegalMove("It returned None, not a move. Is a `return` missing?")
    moves = position.moves()
    if isinstance(moves[0], int):
        if isinstance(answer, bool) or not isinstance(answer, Integral):
            raise IllegalMove(f"It returned {brief(answer)}. The legal moves are {list(moves)}.")
        answer = int(answer)
    if answer not in moves:
        position.play(answer)  # the game's own message is the most exact
        raise IllegalMove(f"It returned {brief(answer)}. The legal moves are {list(moves)}.")
    return answer
