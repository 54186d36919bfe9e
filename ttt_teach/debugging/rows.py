"""A board whose three rows are one and the same list, on which no game can be played."""

import ast
import sys
from math import inf
from typing import Any

from ttt_teach.debugging.program import Program
from ttt_teach.debugging.reading import CannotDebug
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.state import is_plain, walk
from ttt_teach.debugging.visitor import Halt
from ttt_teach.running.guard import guarded

SECONDS = 1  # for each visit
VISITS = 4


def refuse_one_row_for_three(program: Program) -> None:
    """Raise `CannotDebug` if a line makes such a board, and a real game then writes on it."""
    made = [
        (program.files[module], node.value)
        for module, tree in program.trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign | ast.Return) and node.value and _is_one_row(node.value)
    ]
    if made and any(_is_marked(program, seed) for seed in range(VISITS)):
        file, value = made[0]
        raise CannotDebug(
            f"{file.path.name}, {file.where(value.lineno)}: "
            f"`{ast.unparse(value)[:60]}` holds the same row three times, so one move fills a "
            "whole column. Make each row anew, as with `for _ in range(3)`, and try again."
        )


def _is_one_row(value: ast.expr) -> bool:
    match value:
        case ast.BinOp(ast.List([row]), ast.Mult(), _) | ast.BinOp(_, ast.Mult(), ast.List([row])):
            return isinstance(row, ast.List | ast.BinOp | ast.ListComp)
    return False


def _is_marked(program: Program, seed: int) -> bool:
    """Say whether a visit comes to a board of one row that has a mark in it."""
    run = Run(program, seed, inf)
    boards: list[Any] = []

    def look() -> None:
        scopes: list[object] = [*run.modules.values()]
        scopes += [dict(frame.f_locals) for frame, _ in program.own_stack(sys._getframe())]
        boards.extend(thing for _, thing in walk(scopes, 4) if _has_one_row(thing))
        if any(map(_has_a_mark, boards)):
            raise Halt

    run.on_action = look
    guarded(run.start, SECONDS)
    return any(map(_has_a_mark, boards))


def _has_one_row(thing: object) -> bool:
    match thing:
        case list([list([_, _, _]) as top, middle, bottom]):
            return top is middle is bottom and all(map(is_plain, top))
    return False


def _has_a_mark(board: list[list[object]]) -> bool:
    return _has_one_row(board) and len({*board[0]}) > 1
