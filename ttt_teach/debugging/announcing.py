"""What a program says when it wins with the ninth move."""

import ast
import re
from dataclasses import dataclass, field

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.findings import Findings
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.steering import SteeredGame
from ttt_teach.debugging.talking import Remark
from ttt_teach.debugging.visitor import Halt
from ttt_teach.exercises.start import full_before_won
from ttt_teach.games.board import Board, completing_moves, unchecked_board
from ttt_teach.running.guard import guarded

SECONDS = 2
A_DRAW = r"(?i)\b(drawn?|tied?|empate|(no ?one|nobody) (wins|won)|no winner)\b"
_A_WIN = r"(?i)\b(wins?|winner|won|lose|lost)\b"


def miscalled_wins(found: Findings) -> list[Cause]:
    """Return the line that calls a win on the ninth move a draw."""
    if found.last_win is None:
        return []
    if causes := _by_the_move_function(found.seat, found.last_win):
        return causes
    wanted = found.towards(lambda end: bool(end.winner) and "." not in end.cells)
    return _Game.tried(found.seat, wanted, SECONDS)


def _by_the_move_function(seat: Seat, board: Board) -> list[Cause]:
    run = seat.moment.run

    def said_on(board: Board) -> list[Cause]:
        with run.surroundings(), run.talk.overheard() as remarks:
            guarded(lambda: seat.ask(board), SECONDS)
        return _miscalled(board, remarks, run.program)

    earlier = [b for b in seat.boards(3, 40)[::-1] if completing_moves(b, seat.mark)][:1]
    if any(map(said_on, earlier)):
        return []  # those are only its thoughts
    return said_on(board)


def _miscalled(board: Board, remarks: list[Remark], program: Program) -> list[Cause]:
    wins = [each for each in remarks if re.search(_A_WIN, re.sub(A_DRAW, "", each[0]))]
    draws = [each for each in remarks if re.search(A_DRAW, each[0]) and each not in wins]
    did, due = "It makes the last move, and says `{}`.", f"{board.turn} has won."
    return [
        Cause(full_before_won, code, line, board, did.format(text), due, is_seen=True)
        for text, code, line in draws
        if not re.search(r"[:\d]", text)  # which a scoreboard has
        and (not wins or _has_its_own_test(program.tree_of(code), line, wins))
    ][:1]


def _has_its_own_test(tree: ast.AST, line: int, wins: list[Remark]) -> bool:
    """Say whether a line is right under an `if` that announces no win, unlike a table's heading."""
    bodies = [node.body for node in ast.walk(tree) if isinstance(node, ast.If)]
    return any(
        line in [statement.lineno for statement in body]
        and not any(body[0].lineno <= won <= (body[-1].end_lineno or 0) for *_, won in wins)
        for body in bodies
    )


@dataclass
class _Game(SteeredGame[Cause]):
    last: Board | None = None  # on which it was asked for the ninth move
    remarks: list[Remark] = field(default_factory=list)
    said: int = 0  # how many of them came before that. A window repeats its labels.

    def play(self, attempt: int) -> list[Cause]:
        with self.run.talk.overheard() as self.remarks:
            self.start(attempt)
        earlier = {*self.remarks[: self.said]}
        new = [each for each in self.remarks[self.said :] if each not in earlier]
        return _miscalled(self.last, new, self.run.program) if self.last else []

    def on_call(self) -> None:
        if self.last:
            raise Halt
        super().on_call()
        if self.cells.count(".") == 1:
            self.last = unchecked_board(self.cells, self.seat.mark)
            self.is_enough = True
            self.said = len(self.remarks)

    def on_action(self) -> None:
        if self.last:
            raise Halt
