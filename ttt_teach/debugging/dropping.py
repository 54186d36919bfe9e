"""A game loop that tests the program's move for truth, and so drops cell 0."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.findings import Fault, Findings
from ttt_teach.debugging.misplacing import LINES
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.debugging.steering import SteeredGame
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board


def dropped_move(found: Findings) -> tuple[Fault, Cause] | None:
    """Return the move that a real game fails to make in cell 0, though it makes others."""
    seat = found.seat
    if not (seat.moment.caller and seat.way[0] == "returned" and (line := _test_of_truth(seat))):
        return None
    dropped = _watched(found, lambda move: move == 0, is_made=False)
    if not (dropped and _watched(found, lambda move: move != 0, is_made=True)):
        return None
    board = dropped[0]
    outcome = probed(partial(Seat.call, board=board), seat)
    did, due = f"It is given {seat.label(0)}, and makes no move.", "That cell is free."
    cause = Cause(mistakes.zero_is_false, seat.moment.caller[0], line, board, did, due)
    return (Fault(board, None, outcome, [], True, False), cause) if outcome else None


def _test_of_truth(seat: Seat) -> int | None:
    """Return the line just after its call that asks `if move:`, or the like."""
    assert seat.moment.caller
    code, called = seat.moment.caller
    tree = seat.moment.run.program.tree_of(code)
    near = [n for n in ast.walk(tree) if 0 <= getattr(n, "lineno", -1) - called <= LINES]
    names = [node for node in near if isinstance(node, ast.Name)]
    given = {n.id for n in names if n.lineno == called and isinstance(n.ctx, ast.Store)}
    tests = [node.test for node in near if isinstance(node, ast.If)]
    for test in tests:
        tests += test.values if isinstance(test, ast.BoolOp) else []
        tests += [test.operand] if isinstance(test, ast.UnaryOp) else []
    return min((test.lineno for test in tests if ast.unparse(test) in given), default=None)


def _watched(found: Findings, is_wanted: Callable[[int], bool], is_made: bool) -> list[Board]:
    """Return a board on which a real game makes such a move, or else on which it does not."""
    targets = [
        board
        for board, replies in found.replies.items()
        for move in replies
        if len(replies) == 1 and is_wanted(move) and board.play(move).moves()
    ]
    wanted = found.on_the_way_to(targets)
    return _Game.tried(found.seat, wanted, targets=targets, is_made=is_made) if targets else []


@dataclass(kw_only=True)
class _Game(SteeredGame[Board]):
    targets: list[Board]
    is_made: bool  # what we are looking for
    is_seen: bool = False

    def play(self, attempt: int) -> list[Board]:
        self.start(attempt)
        board = self.follows(self.cells)
        return [board] if board and self.is_seen else []

    def on_action(self) -> None:
        board = self.follows(self.cells) if self.moment else None
        if board and board in self.targets:
            has_moved = self.shows_a_move_on(board)
            has_passed = not has_moved and board.cells in self.on_show()
            self.is_seen = has_moved if self.is_made else has_passed
            self.is_enough = True
            raise Halt
