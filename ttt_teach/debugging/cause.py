"""A cause of a program's bad moves, and how a recording leads to its line."""

import ast
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import pairwise
from types import CodeType

from ttt_teach.checking.mistake import Mistake
from ttt_teach.debugging.reading import File
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.truth import value_of
from ttt_teach.games.board import Board
from ttt_teach.running.source import source_of
from ttt_teach.tracing.recorder import Call, Event, Node
from ttt_teach.tracing.trace import Trace
from ttt_teach.wording import listed

_PICKS = r"(max|min|sorted|\w+\.(index|argmax|argmin))$"
_A_MOVE = r"(?i)move|choice|pos|index|idx|cell|row|col|action|square|spot|^[cijrxy]$"


@dataclass(frozen=True, eq=False)
class Cause:
    """Where a program goes wrong, with the board that shows it."""

    named: Mistake | None
    code: CodeType  # of the function
    line: int | None  # in a notebook, counted through all its code cells
    board: Board
    did: str  # what the call does on that board, as a sentence
    due: str  # what would be right
    file: File | None = None
    recording: Trace | None = None
    call: Call | None = None  # the one in the recording that goes wrong
    proved: bool = False  # a change to that line put it right
    also: tuple[str, ...] = ()  # the text of any other lines that had to change with it
    false_ends: dict[Board, str] = field(default_factory=dict)  # open games that it takes for won
    mended: Callable[[], AbstractContextManager[None]] = nullcontext  # makes its change for a time
    is_seen: bool = False  # it spoiled a real game, whatever the move function does
    is_on_any_board: bool = False  # so the report shows none

    @property
    def mistake(self) -> str | None:
        return self.named.id if self.named else None

    @property
    def function(self) -> str:
        return name_of(self.code)


def name_of(code: CodeType) -> str:
    """Such as `Game.choose`. A function inside another goes by its own name."""
    return code.co_qualname.rpartition("<locals>.")[2].partition(":")[0]  # see `lift`


def right_moves(seat: Seat, board: Board) -> str:
    return right_moves_on(board, seat.label)


def right_moves_on(board: Board, label: Callable[[int], str]) -> str:
    good = [label(move) for move in board.moves() if value_of(board.play(move)) == value_of(board)]
    return f"The right {'move is' if len(good) == 1 else 'moves are'} {listed(good)}."


def call_at(recording: Trace, node: Node) -> Call | None:
    """Return the call that does the work on a node: the one that tries its moves, if any does."""
    opening = {e.call.node: e.call for e in recording.events if e.call.opens_node}
    below = next((opening[child] for child in node.children if child in opening), None)
    return below.caller if below else opening.get(node)


def _events(recording: Trace, call: Call) -> list[Event]:
    return [event for event in recording.events if event.call is call]


def first_line(recording: Trace, call: Call) -> int:
    return _events(recording, call)[:2][-1].line


def last_line(recording: Trace, call: Call) -> int:
    return _events(recording, call)[-1].line


def calling_line(recording: Trace, call: Call) -> int:
    """Return the line on which a call makes its first call of the search."""
    line = first_line(recording, call)
    for event in recording.events:
        if event.call is call:
            line = event.line
        elif event.call.opens_node and _is_inside(event.call, call):
            return line
    return line


def leaving_line(recording: Trace, call: Call) -> int:
    """Return the line that ended a call's loop early, or else its first call of the search."""
    statements, start = source_of(call.code).statements, calling_line(recording, call)
    lines = [event.line for event in _events(recording, call) if event.line > start]
    return next((n for n in lines if isinstance(statements.get(n), ast.Break)), start)


def _is_inside(inner: Call | None, outer: Call) -> bool:
    return inner is not None and (inner is outer or _is_inside(inner.caller, outer))


def choosing_line(recording: Trace, call: Call) -> int:
    """Return the line that last changed the move which a call returns."""
    return deciding_line(recording, call, is_a_move=True)


def deciding_line(recording: Trace, call: Call, is_a_move: bool = False) -> int:
    """Return the line that last changed the value which a call returns."""
    events = _events(recording, call)
    statements = source_of(call.code).statements
    while is_a_move and events[1:] and _is_an_aside(statements.get(events[-1].line)):
        events.pop()
    statement = statements.get(events[-1].line)
    used = [*ast.walk(statement)] if statement else []
    asked = {part for n in used if isinstance(n, ast.IfExp) for part in ast.walk(n.test)}
    names = {node.id for node in used if isinstance(node, ast.Name) and node not in asked}
    if any(isinstance(n, ast.Call) and re.match(_PICKS, ast.unparse(n.func)) for n in used):
        return events[-1].line
    names = {name for name in names if bool(re.search(_A_MOVE, name)) == is_a_move} or names
    changes = [
        before.line
        for before, after in pairwise(events)
        if any(before.variables.get(name) != after.variables.get(name) for name in names)
    ]
    is_the_loops = changes and isinstance(statements.get(changes[-1]), ast.For)
    return changes[-1] if changes and not is_the_loops else events[-1].line


def _is_an_aside(statement: ast.AST | None) -> bool:
    """Say whether a statement only prints or sets a flag, as one may after the move is made."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"))) | ast.Assign([ast.Name()], ast.Constant(bool())):
            return True
    return False


def spoiling_line(recording: Trace, call: Call) -> Event | None:
    """Return where a helper that gives back the next board writes on the one that it was given."""
    for helper in dict.fromkeys(e.call for e in recording.events if e.call.caller is call):
        events = _events(recording, helper)
        for name in () if helper.opens_node else events[0].variables:
            changes = [
                a for a, b in pairwise(events) if a.variables.get(name) != b.variables.get(name)
            ]
            if changes and events[-1].value == events[-1].variables.get(name):
                return changes[0]
    return None


def listing_helper(recording: Trace, call: Call) -> Call | None:
    """Return the helper that gave a call its moves: a list or a set of cells, or of boards."""
    answers = [e for e in recording.events if e.kind == "return" and e.call.caller is call]
    lists = [e for e in answers if re.fullmatch(r"[\[{][\d\s,()\[\]{}]+", e.value)]
    tried = len(call.node.children)
    helpers = [e.call for e in lists if len(ast.literal_eval(e.value)) == tried]
    statements = source_of(call.code).statements.values()
    looped = {w for each in statements if isinstance(each, ast.For) for w in _words(each.iter)}
    for each in statements:
        if isinstance(each, ast.Assign) and _words(each.targets[0]) & looped:
            looped |= _words(each.value)
    helpers += [e.call for e in answers if e.call.code.co_name in looped and e.value[:1] == "["]
    return next(iter(helpers), None)


def _words(node: ast.AST) -> set[str]:
    return set(re.findall(r"\w+", ast.unparse(node)))
