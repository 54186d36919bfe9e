"""A search that is right by itself, and is misled by what its table holds from earlier moves."""

import ast
from collections.abc import Iterable
from dataclasses import replace
from types import CodeType

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.editing import stores_in
from ttt_teach.debugging.findings import Fault
from ttt_teach.debugging.seat import Seat
from ttt_teach.running.guard import guarded

SECONDS = 2


def at_a_table(seat: Seat, fault: Fault, cause: Cause, codes: Iterable[CodeType]) -> Cause | None:
    """Move a cause to the line that fills the table, if the move is right with an empty one."""
    run = seat.moment.run
    with run.surroundings():
        move = guarded(lambda: seat.ask(fault.board), SECONDS).value
    if not (fault.had_tables and seat.keeps_the_value(fault.board, move)) or run.dice.draws:
        return None
    for code in codes:
        nodes = list(ast.walk(run.program.definition_of(code) or ast.Pass()))
        for table in [table for node in nodes for table in _looked_up(node)]:
            if stores := stores_in(nodes, table):
                did = f"{cause.did} With `{ast.unparse(table)}` emptied first, it plays well."
                line = max(store.lineno for store in stores)
                return replace(cause, code=code, line=line, did=did, recording=None, call=None)
    return None


def _looked_up(node: ast.AST) -> list[ast.expr]:
    """Return the table in `key in table`, `table.get(key)` or `try: return table[key]`."""
    match node:
        case ast.Compare(key, [ast.In() | ast.NotIn()], [table]):
            is_a_blank = isinstance(key, ast.Constant) or ast.unparse(key).isupper()
            return [] if is_a_blank else [table]  # that asks whether the board is full
        case ast.Call(ast.Attribute(table, "get")):
            return [table]
        case ast.Try([ast.Return(ast.Subscript(table)) | ast.Assign(_, ast.Subscript(table)), *_]):
            return [table]
    return []
