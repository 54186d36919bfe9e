"""What best play gives from every position, whichever mark opened the game."""

from functools import cache

from ttt_teach.analysis.values import Facts, survey
from ttt_teach.games.board import Board
from ttt_teach.games.position import Position, rival

EMPTY = "." * 9


@cache
def facts(opener: str) -> dict[Position, Facts]:
    return survey(Board.parse(EMPTY, turn=opener))


def value_of(board: Board) -> int:
    """Return 1, 0 or -1 as best play from a board ends in a win for X, a draw or a win for O."""
    is_level = board.cells.count("X") == board.cells.count("O")
    opener = board.turn if is_level else rival(board.turn)
    return int(facts(opener)[board].value)
