"""The questions that checks ask, with their answers, smallest first.

The answers come from one walk of the game, not from the reference solutions.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from math import factorial
from typing import Any

from ttt_teach.algorithms.lanes import lane_value
from ttt_teach.arena.values import boards, tic_tac_toe, true_value
from ttt_teach.games.board import Board


@dataclass(frozen=True)
class Case:
    arguments: tuple[Any, ...]
    expected: Any
    position: Board | None = None


def unfinished() -> list[Board]:
    return [board for board in boards() if board.moves()]


def on_boards(answer: Callable[[Board], Any], among: Iterable[Board] | None = None) -> list[Case]:
    return [Case((board,), answer(board), board) for board in among or boards()]


def weighted_value(board: Board) -> int:
    return true_value(board) * (10 - tic_tac_toe()[board].length)


def value_keeping_moves(board: Board) -> list[int]:
    return [move for move in board.moves() if true_value(board.play(move)) == true_value(board)]


def distance_to_win(board: Board) -> int | None:
    return tic_tac_toe()[board].length if true_value(board) else None


def games_from(board: Board) -> int:
    return tic_tac_toe()[board].games


def outcomes() -> list[Case]:
    """With nothing to search, the smallest board is the one with the fewest marks."""
    return [
        Case((board.cells,), board.winner or (None if board.moves() else "draw"), board)
        for board in reversed(boards())
    ]


def orders() -> list[Case]:
    return [Case((n,), factorial(n)) for n in range(10)]


def wins() -> list[Case]:
    won: dict[tuple[Board, str], int] = {}
    for board, player in product(boards(), "XO"):
        below = sum(won[board.play(move), player] for move in board.moves())
        won[board, player] = below + (board.winner == player)
    return [Case(key, count, key[0]) for key, count in won.items()]


def lanes() -> list[Case]:
    strings = [text for marks in product(".XO", repeat=3) if "." in (text := "".join(marks))]
    strings.sort(key=lambda marks: -marks.count("."))
    return [Case(pair, lane_value(*pair)) for pair in product(strings, "XO")]
