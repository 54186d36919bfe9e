"""Trial moves that no game has: with another letter, or in the unused slot of a list of ten."""

import ast
from contextlib import suppress
from dataclasses import replace
from types import CodeType, FrameType
from typing import Any

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.findings import Fault
from ttt_teach.debugging.hooks import traced_by
from ttt_teach.debugging.reading import File
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.debugging.state import get
from ttt_teach.debugging.tree import recorded
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival


def in_a_trial_move(seat: Seat, fault: Fault) -> Cause | None:
    """Return the line that first writes such a move on the board, if any does."""
    if seat.guessed or not seat.grids[0].has_cells:
        return None
    found: list[Cause] = []
    odd_values: list[object] = []
    latest: list[tuple[CodeType, int]] = []

    def look(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code not in seat.moment.run.functions:
            return None
        if latest and not found and (odd := _oddity(seat)):
            found.append(Cause(None, *latest[0], fault.board, *odd[1:]))
            odd_values.append(odd[0])
            raise Halt
        if event == "line":
            latest[:] = [(frame.f_code, frame.f_lineno)]
        return look

    def watch(seat: Seat) -> None:
        seat.prepare(fault.board)
        if not _oddity(seat):
            seat.moment.run.dice.begin(fault.draws)
            with traced_by(look):
                seat.call(fault.board)

    probed(watch, seat)
    if not found:
        return None
    if misspelt := _in_the_game(seat, fault.board, odd_values[0]):
        return misspelt
    recording = recorded(seat, fault.board, fault.draws, lines=True)
    call = next((e.call for e in recording.events if e.call.code is found[0].code), None)
    return _at_its_source(seat, replace(found[0], recording=recording, call=call), odd_values[0])


def _in_the_game(seat: Seat, board: Board, tried: object) -> Cause | None:
    """Return the game's one line with a look-alike, if it is the search that has a plain X or O."""
    if not (isinstance(tried, str) and tried in ("X", "O")):
        return None
    if seat.symbols[rival(tried)] != rival(tried):
        return None  # a game in small letters throughout means them
    mark, run = seat.symbols[tried], seat.moment.run
    if len(written := _lines_with(seat, mark, ast.stmt)) != 1:
        return None
    file, line = written.pop()
    did = f"Its game puts `{mark!r}` on the board."
    due = f"The search tries its moves with `{tried!r}`, and to Python that is another mark."
    return Cause(None, run.code_at(file, line), line, board, did, due, is_on_any_board=True)


def _at_its_source(seat: Seat, cause: Cause, mark: object) -> Cause:
    """Move a cause to the one line that puts an odd mark in a variable, unless it spells it out."""
    run, written = seat.moment.run, _lines_with(seat, mark, ast.Assign, ast.Return)
    if len(written) != 1 or (run.program.file_of(cause.code), cause.line) in written:
        return cause
    file, line = written.pop()
    return replace(cause, code=run.code_at(file, line), line=line)


def _lines_with(seat: Seat, mark: object, *kinds: type[ast.stmt]) -> set[tuple[File, int]]:
    """Return the lines at which such statements spell a mark out."""
    program = seat.moment.run.program
    return {
        (file, node.lineno)
        for module, file in program.files.items()
        for statement in ast.walk(program.trees[module])
        if isinstance(statement, kinds)
        for node in ast.walk(statement)
        if isinstance(node, ast.Constant) and node.value == mark and isinstance(mark, str)
    }


def _oddity(seat: Seat) -> tuple[object, str, str] | None:
    """Return any odd mark on the board as it stands, what is odd, and what would be right."""
    grid, roots, marks = seat.grids[0], seat.moment.roots, [seat.symbols[mark] for mark in "XO"]
    may_ignore_case = {"upper", "lower", "casefold"} & seat.moment.run.program.searched_names
    with suppress(LookupError, TypeError, AttributeError, ValueError):
        for value in () if may_ignore_case else grid.read(roots):
            if value not in (*marks, *seat.blanks) and _letter(value) in map(_letter, marks):
                due = f"The game's own marks are `{marks[0]!r}` and `{marks[1]!r}`."
                return value, f"It tries a move with the mark `{value!r}`.", due
        board = get(roots, grid.path)
        if isinstance(board, list) and len(board) == 10 and board[0] in marks:
            return None, "It tries a move in cell 0.", "The game uses only cells 1 to 9."
    return None


def _letter(value: object) -> object:
    return value.strip().upper().replace("0", "O") if isinstance(value, str) else object()
