"""Tic-tac-toe and its relatives: k in a row, on a grid or in a cube."""

from collections.abc import Sequence
from reprlib import repr as short_repr
from typing import Any, NoReturn

from ttt_teach.display import Displayable
from ttt_teach.games.legality import turn_and_winner
from ttt_teach.games.position import IllegalMove, require_player
from ttt_teach.games.reading.read import read
from ttt_teach.games.rules import EMPTY, Lane, Rules, make_rules
from ttt_teach.games.words import move_name


class _Fields(Displayable):
    """A board while it is being filled in. Then it becomes a Board, which cannot be changed."""

    __slots__ = ("_children", "_moves", "cells", "last_cell", "rules", "turn", "winner")

    cells: str  # in reading order, "." for empty
    turn: str
    winner: str | None
    last_cell: int | None  # for pictures: it plays no part in ==
    rules: Rules
    _moves: list[int]
    _children: dict[int, "Board"]


class Board(_Fields):
    """A position on a board. `Board()` is an empty tic-tac-toe board, with X to move.

    `shape` is (rows, columns), or three numbers for a cube, and `k` in a row wins. With `gravity`,
    a move is a column. `players` has a mark for each player, in the order of play.

    >>> Board(shape=(6, 7), k=4, gravity=True).moves()
    [0, 1, 2, 3, 4, 5, 6]
    """

    __slots__ = ()

    def __new__(
        cls, shape: Sequence[int] = (3, 3), k: int = 3, gravity: bool = False, players: str = "XO"
    ) -> "Board":
        rules = make_rules(shape, k, gravity, players)
        return _board(rules, EMPTY * rules.size, turn=players[0])

    @staticmethod
    def parse(typed: object, turn: str | None = None, **rules: Any) -> "Board":
        """The board that someone typed or pasted: "..O/OXX/O.X", a grid, lists, a dict, an array.

        Without `turn`, the side with fewer marks moves, and X when they are level. `rules` are the
        keywords of `Board`.

        >>> Board.parse([["X", "", ""], ["", "O", ""], ["", "", "X"]])
        Board.parse('X../.O./..X')
        """
        if isinstance(typed, Board):
            return Board.parse(typed.cells, turn or typed.turn, **typed._keywords() | rules)
        known = make_rules(**rules)
        cells, stated_turn = read(typed, known)
        if turn is None and cells.count("X") == cells.count("O") and not known.full_lanes(cells):
            turn = stated_turn
        turn = turn.strip().upper() if isinstance(turn, str) else turn
        return _board(known, cells, *turn_and_winner(cells, known, turn))

    def moves(self) -> list[int]:
        """The empty cells, or with gravity the open columns. Empty once the game is over.

        >>> Board.parse("..O/OXX/O.X").moves()
        [0, 1, 7]
        """
        return self._moves.copy()

    def play(self, move: int) -> "Board":
        """The board after the move. This board stays as it is.

        >>> Board().play(4)
        Board.parse('.../.X./...')
        """
        try:
            return self._children[move]
        except (KeyError, TypeError):
            pass
        rules, mark = self.rules, self.turn
        usual = type(move) is int and not rules.gravity and move in self._moves
        cell = move if usual else self.cell_of(move)
        cells = self.cells[:cell] + mark + self.cells[cell + 1 :]
        winner, full = None, mark * rules.k
        for lane in rules.slices_through[cell]:
            if cells[lane] == full:
                winner = mark
        if winner or rules.gravity:
            moves = None
        else:  # quicker than finding the empty cells again
            moves = self._moves.copy()
            moves.remove(cell)
        child = _board(rules, cells, rules.after[mark], winner, cell, moves)
        if rules.known is not None:
            self._children[move] = child
        return child

    def score(self, player: str = "X") -> int:
        """+1 if the player has won, -1 if someone else has, and otherwise 0.

        >>> Board.parse("XXX/OO./...").score("O")
        -1
        """
        if player != "X":
            require_player(player, self.rules.players)
        if self.winner is None:
            return 0
        return 1 if self.winner == player else -1

    @property
    def shape(self) -> tuple[int, ...]:
        """(rows, columns), or (layers, rows, columns) for a cube.

        >>> Board().shape
        (3, 3)
        """
        return self.rules.shape

    @property
    def lanes(self) -> tuple[Lane, ...]:
        """The cells of each line that would win.

        >>> Board().lanes[0]
        (0, 1, 2)
        """
        return self.rules.lanes

    @property
    def players(self) -> str:
        """Each player's mark, in the order of play.

        >>> Board().players
        'XO'
        """
        return self.rules.players

    def lane_marks(self) -> list[str]:
        """The marks on every lane, in the order of `lanes`.

        >>> Board().play(0).lane_marks()[0]
        'X..'
        """
        return [self.cells[lane] for lane in self.rules.slices]

    def lanes_through(self, move: int) -> list[str]:
        """The marks on each lane that a move would land on.

        >>> Board.parse("X../.O./...").lanes_through(1)
        ['X..', '.O.']
        """
        return [self.cells[lane] for lane in self.rules.slices_through[self.cell_of(move)]]

    def cell_of(self, move: int) -> int:
        """The cell that a move would fill.

        >>> Board(shape=(6, 7), k=4, gravity=True).cell_of(0)
        35
        """
        if type(move).__hash__ is None or move not in self._moves:
            raise IllegalMove(self._why_not(move))
        if not self.rules.gravity:
            return int(move)
        column, width = int(move), self.shape[-1]
        return column + width * self.cells[column::width].rindex(EMPTY)

    def _why_not(self, move: object) -> str:
        if not self._moves:
            ending = f"{self.winner} has won" if self.winner else "it is a draw"
            return f"The game is over ({ending}), so no move can be played."
        word = "column" if self.rules.gravity else "cell"
        last = (self.shape[-1] if self.rules.gravity else self.rules.size) - 1
        if not isinstance(move, int):
            return f"A move is a {word} number from 0 to {last}, not {short_repr(move)}."
        if not 0 <= move <= last:
            return f"There is no {word} {move}: {word}s run from 0 to {last}."
        state = "is full" if self.rules.gravity else f"is already taken by {self.cells[move]}"
        return f"{word.capitalize()} {move} {state}. The legal moves are {self._moves}."

    def _keywords(self) -> dict[str, object]:
        usual = make_rules()
        return {
            name: getattr(self.rules, name)
            for name in ("shape", "k", "gravity", "players")
            if getattr(self.rules, name) != getattr(usual, name)
        }

    def _rows(self) -> list[str]:
        width = self.shape[-1]
        return [self.cells[start : start + width] for start in range(0, len(self.cells), width)]

    def __str__(self) -> str:
        return "\n".join(self._rows())

    def __repr__(self) -> str:
        keywords = self._keywords()
        level = len({self.cells.count(mark) for mark in self.rules.players}) == 1
        if level and self.turn != self.rules.players[0]:
            keywords = {"turn": self.turn} | keywords
        rest = "".join(f", {name}={value!r}" for name, value in keywords.items())
        return f"Board.parse({'/'.join(self._rows())!r}{rest})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self.cells == other.cells
            and self.turn == other.turn
            and (self.rules is other.rules or self.rules == other.rules)
        )

    def __hash__(self) -> int:
        return hash(self.cells)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A board never changes. board.play(move) gives you a new one.")

    def __reduce__(self) -> tuple[Any, ...]:
        return _board, (self.rules, self.cells, self.turn, self.winner, self.last_cell)

    def __deepcopy__(self, memo: object) -> "Board":
        return self


@move_name.register
def _move_name(board: Board, move: int) -> str:
    return f"column {move}" if board.rules.gravity else f"cell {move}"


def _board(
    rules: Rules,
    cells: str,
    turn: str,
    winner: str | None = None,
    last_cell: int | None = None,
    moves: list[int] | None = None,
) -> Board:
    if moves is None:
        entrances = cells[: rules.shape[-1]] if rules.gravity else cells
        moves = [] if winner else [move for move, mark in enumerate(entrances) if mark == EMPTY]
    board: Any = _Fields()
    board.rules, board.cells, board.turn = rules, cells, turn
    board.winner, board.last_cell, board._moves = winner, last_cell, moves
    # A search meets each small position many times. Sharing its children makes minimax quick.
    board._children = {} if rules.known is None else rules.known.setdefault(cells + turn, {})
    board.__class__ = Board
    return board  # type: ignore[no-any-return]


def unchecked_board(cells: str, turn: str) -> Board:
    """A tic-tac-toe board that no game need reach, such as one that a faulty search has made."""
    rules = make_rules()
    full = [cells[lane[0]] for lane in rules.full_lanes(cells)]
    return _board(rules, cells, turn, full[0] if full else None)


def completing_moves(board: Board, player: str) -> list[int]:
    """The moves with which a player would win, were it their turn."""
    almost = board.rules.k - 1
    return [
        move
        for move in board.moves()
        if any(marks.count(player) == almost for marks in board.lanes_through(move))
    ]


CONNECT_FOUR = Board((6, 7), 4, gravity=True)
