"""One game at a program's own prompts."""

from dataclasses import dataclass, field

from ttt_teach.debugging.console.screen import boards_on
from ttt_teach.debugging.console.session import Line, Prompt
from ttt_teach.debugging.console.setup import Setup, Step
from ttt_teach.debugging.dice import numpy_state
from ttt_teach.debugging.truth import value_of
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board, completing_moves


@dataclass(frozen=True)
class Turn:
    """What the program did about a step."""

    step: Step  # with the draws that it took
    board: Board
    move: int | None
    other_draws: list[int] | None  # the next way for its dice to fall
    is_sampled: bool  # there are too many such ways
    lines: tuple[Line, ...]  # that ran, if it was traced


def _result(board: Board, mark: str) -> int:
    return value_of(board) * (1 if mark == "X" else -1)


def is_a_blunder(turn: Turn) -> bool:
    """Say whether its move turned a game that it need not lose into a lost one."""
    board = turn.board
    after = board if turn.move is None else board.play(turn.move)
    return _result(after, board.turn) < 0 <= _result(board, board.turn)


def worth_trying(board: Board) -> list[int]:
    """Return the person's moves, the best first. A win is enough; a ninth move needs no reply."""
    moves = board.moves() if len(board.moves()) > 1 else []
    by_value = sorted(moves, key=lambda move: -_result(board.play(move), board.turn))
    return completing_moves(board, board.turn) or by_value


@dataclass
class ConsoleGame:
    """A game that follows a plan, and in which the person then plays as well as can be."""

    setup: Setup
    plan: list[Step]
    seed: int = 0
    turns: list[Turn] = field(default_factory=list)
    is_over: bool = False  # and the person has not won
    winning_move: int | None = None  # for which the person was asked
    error: Exception | None = None  # which came in place of its move
    late_error: Exception | None = None  # or perhaps after one that ended the game unseen

    def play(self, seconds: float) -> "ConsoleGame":
        self.session = self.setup.session(self.setup.program, self.seed)
        self._board, self._typing = self.setup.start, [*self.setup.menu]
        self._screen, self._is_halted = "", False
        self._begin(self.plan[0])
        if (
            self.session.converse(self._answer, seconds, self.setup.is_traced)
            and not self._is_halted
        ):
            self._screen += self.session.unread()
            self._end()
        return self

    @property
    def moves(self) -> list[int]:
        cells = [cell for turn in self.turns for cell in (turn.step.cell, turn.move)]
        return [cell for cell in (*cells, self.winning_move) if cell is not None]

    @property
    def blunder(self) -> Turn | None:
        """Return the turn at which it lost."""
        return next(filter(is_a_blunder, reversed(self.turns)), None)

    def _begin(self, step: Step) -> None:
        self._step, self._numpys = step, numpy_state()
        self.session.dice.begin(None if step.draws is None else [*step.draws])

    def _answer(self, prompt: Prompt) -> str:
        self._screen += prompt.screen
        if not self._typing and not self._go_on(prompt):
            self._is_halted = True
            raise Halt
        return self._typing.pop(0)

    def _go_on(self, prompt: Prompt) -> bool:
        """Read the program's move, and get ready to type the next. Say whether there is one."""
        is_asked = any(map(prompt.is_like, self.setup.prompts))
        move = self._note_its_turn()
        if move is None and (len(self.turns) > 1 or self.setup.first):
            self.is_over = not is_asked and self._may_end_unseen()
            self.error = None if self._may_end_unseen() else self._its_own_crash()
            return False
        board = self._board if move is None else self._board.play(move)
        cells = worth_trying(board)
        self.is_over = not cells
        if not (cells and is_asked):
            return False
        step = [*self.plan[len(self.turns) :], Step(cells[0])][0]
        if step.cell is None or step.cell not in cells:
            return False  # its dice are not ours to set, and it has gone another way
        self._board, self._screen = board.play(step.cell), ""
        if self._board.winner:
            self.winning_move = (
                step.cell if self.session.takes(self.setup.keys[step.cell]) else None
            )
            return False
        self._typing = [*self.setup.keys[step.cell]]
        self._begin(step)
        return True

    def _end(self) -> None:
        """The program has stopped by itself."""
        move = self._note_its_turn()
        if move is not None:
            self.is_over = not worth_trying(self._board.play(move))
        elif self._may_end_unseen():
            self.is_over, self.late_error = not self._errors(), self._its_own_crash()
        else:
            self.error = self._its_own_crash()

    def _errors(self) -> list[Exception]:
        return [error for error in self.session.errors if isinstance(error, Exception)]

    def _its_own_crash(self) -> Exception | None:
        errors = self._errors()[-1:] if len(self.turns) > 1 else []
        return next(
            (e for e in errors if not (isinstance(e, OSError) or "StandIn" in str(e))), None
        )

    def _may_end_unseen(self) -> bool:
        """Say whether its move could end the game, after which it need not print the board."""
        return len(self._board.moves()) == 1 or bool(completing_moves(self._board, self.setup.mark))

    def _note_its_turn(self) -> int | None:
        board, dice = self._board, self.session.dice
        shown = boards_on(self._screen, self.setup.layout)
        options = board.moves() if board.turn == self.setup.mark else ()
        replies = {board.play(move).cells: move for move in options}
        move = next((replies[cells] for cells in reversed(shown) if cells in replies), None)
        is_sampled = dice.has_too_many_ways() or self._numpys != numpy_state()
        step = Step(self._step.cell, tuple(dice.drawn))
        self.turns.append(
            Turn(step, board, move, dice.next_script(), is_sampled, (*self.session.lines,))
        )
        self.session.lines.clear()
        return move
