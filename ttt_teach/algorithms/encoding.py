"""A board as numbers, for a network to read."""

from ttt_teach.games.board import Board


def encode(board: Board) -> list[int]:
    """Return 19 ones and zeros: X's cells, then O's cells, then whether X is to move."""
    xs = [int(mark == "X") for mark in board.cells]
    os = [int(mark == "O") for mark in board.cells]
    return [*xs, *os, int(board.turn == "X")]
