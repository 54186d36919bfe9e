"""Dynamic programming: the best chance of a win against an opponent whose habits are known."""

from collections.abc import Callable, Iterable

from ttt_teach.games.board import Board

Chances = dict[Board, float]
Habits = dict[int, float]  # how likely each move is
Backup = Callable[[Board, str, Chances, Habits], float]


def expected_backup(board: Board, player: str, chances: Chances, habits: Habits) -> float:
    """Return the player's chance of a win, given `chances` for every child of the board."""
    if not board.moves():  # stop
        return 1 if board.winner == player else 0
    after = {move: chances[board.play(move)] for move in board.moves()}
    if board.turn == player:  # combine
        return max(after.values())
    return sum(habits[move] * after[move] for move in after)


def fill_table(
    boards: Iterable[Board], player: str, opponent: Callable[[Board], Habits], backup: Backup
) -> Chances:
    """Return the player's chance of a win from each of the boards."""
    chances: Chances = {}
    for board in sorted(boards, key=lambda board: board.cells.count(".")):  # fullest first
        chances[board] = backup(board, player, chances, opponent(board))
    return chances
