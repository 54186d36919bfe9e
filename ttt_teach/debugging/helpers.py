"""The functions that a move function calls, and how to call one of them on any board."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from types import CodeType, FrameType, FunctionType
from typing import Any, TypeGuard

from ttt_teach.checking.trial import attempt
from ttt_teach.debugging.grids import Grid, grids_in
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.state import get, is_plain, parts, walk
from ttt_teach.debugging.tree import arguments_of
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board


@dataclass(frozen=True, eq=False)
class Helper:
    """A function that the move function calls, with the arguments of one such call."""

    seat: Seat
    function: FunctionType
    arguments: dict[str, Any]
    grids: tuple[Grid, ...]  # the boards among them
    marks: tuple[str, ...]  # the parameters that take a mark
    has_effects: bool = False  # it may change the program's variables
    kept_in: str = ""  # the variable in which it notes the winner, if that is the answer to test

    def calls_on(self, board: Board) -> list[list[Any]]:
        """Set a board up, and return the arguments of a call, or of one for each mark."""
        if self.has_effects:
            self.seat.moment.snapshot.restore()
        self.seat.set_up(board.cells)
        for grid in self.grids:
            grid.write(self.arguments, self.seat.written(board.cells))
        symbols = [self.seat.symbols[mark] for mark in ("XO" if self.marks else "X")]
        return [[*(self.arguments | dict.fromkeys(self.marks, each)).values()] for each in symbols]

    def gist(self, board: Board) -> tuple[Any, ...]:
        try:
            return tuple(_gist(self._answer(call)) for call in self.calls_on(board))
        except Halt:  # it shows a message, and waits for the person
            return (Halt, Halt)[: 1 + len(self.marks)]

    def _answer(self, call: list[Any]) -> Any:
        returned = attempt(self.function, *call)
        if self.kept_in and not isinstance(returned, BaseException):
            return attempt(eval, self.kept_in, self.function.__globals__, self.arguments)
        return returned


def _gist(answer: Any) -> Any:
    """Leave out of an answer what differs between two wins, such as the lane."""
    if is_plain(answer):
        return answer
    if isinstance(answer, BaseException):
        return type(answer)
    return (
        tuple(part for _, part in parts(answer) if is_plain(part))
        if len(parts(answer)) == 2
        else bool(parts(answer))
    )


class Calls:
    """Takes note of the calls that a program's recordings make."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.seen: dict[CodeType, list[dict[str, Any]]] = {}
        self.consulted: set[CodeType] = set()  # which were called before the search was over
        self._latest: set[CodeType] = set()  # those called since the search last was

    def note(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name in self.seat.moment.run.program.graph.searches:
            self.consulted |= self._latest
            self._latest = set()
        elif code is self.seat.moment.function.__code__:  # another recording begins
            self._latest = set()
        else:
            self._latest.add(code)
        calls = self.seen.setdefault(code, [])
        if len(calls) < 300:
            calls.append(arguments_of(frame))

    def helpers(self) -> Iterator[Helper]:
        """Yield those that need nothing but a board and a mark."""
        run, symbols = self.seat.moment.run, list(self.seat.symbols.values())
        for code, calls in self.seen.items():
            if code not in run.functions or run.program.graph.leads_to_a_search(code.co_name):
                continue
            if _goes_by_more(self.seat, code) or any(map(_is_a_lane, calls[0].values())):
                continue
            plain = {
                name: {c[name] if is_plain(c[name]) else tuple(c[name]) for c in calls}
                for name in calls[0]
                if all(is_plain(c[name]) or _names_cells(c[name]) for c in calls)
            }
            grids = tuple(grids_in(calls[0], 3))
            held = {value for grid in grids[:1] for value in grid.read(calls[0])}
            if held and not held & {*symbols, *self.seat.blanks}:
                continue  # it is given the board in other marks, which we cannot write
            plain = {
                name: values
                for name, values in plain.items()
                if (name,) not in [g.path for g in grids]
            }
            marks = tuple(n for n, values in plain.items() if values - {"", None} == {*symbols})
            is_steady = all(len(plain[n]) == 1 or "depth" in n for n in plain.keys() - {*marks})
            definition = run.program.definition_of(code)
            if is_told_a_lane(definition, plain.keys() - {*marks}):
                continue
            if is_steady and len(marks) <= 1 and code is not self.seat.moment.function.__code__:
                helper = Helper(self.seat, run.functions[code], calls[0], grids, marks)
                yield helper
                if definition and not marks and (kept_in := _winners_variable(definition)):
                    yield replace(helper, has_effects=True, kept_in=kept_in)

    def other_helpers(self) -> Iterator[Helper]:
        """Yield the questions about a board that only other code asks, such as the game loop."""
        run, roots = self.seat.moment.run, self.seat.moment.roots
        graph, main = run.program.graph, self.seat.moment.function.__name__
        called = {ast.unparse(n.func).rpartition(".")[2] for n in run.program.nodes if _is_call(n)}
        self.seat.prepare(self.seat.start)
        things = [thing for _, thing in walk(roots, 4)] + self.seat.moment.nearby
        board = get(roots, self.seat.grids[0].path)
        for code, function in {(c.co_qualname): (c, f) for c, f in run.functions.items()}.values():
            name, definition = code.co_name, run.program.definition_of(code)
            if code in self.seen or name not in called or not _only_answers(definition):
                continue
            if graph.leads_to_a_person(name) or graph.reached(name) & {main, *graph.searches}:
                continue
            owner = code.co_qualname.rpartition(".")[0]
            names = list(code.co_varnames[: code.co_argcount])
            given = {}
            if owner and names[:1] == ["self"]:
                given[names.pop(0)] = next((t for t in things if type(t).__name__ == owner), None)
            assert definition
            boards = [name for name in names if _is_looked_into(name, definition)]
            marks = tuple(name for name in names if name not in boards)
            if len(boards) <= self.seat.grids[0].has_cells and len(marks) <= 1:
                given |= {name: board if name in boards else None for name in names}
                grids = tuple(replace(self.seat.grids[0], path=(name,)) for name in boards)
                kept_in = "" if _returns(definition) else _winners_variable(definition)
                if _returns(definition) or (kept_in and not marks):
                    effects = _has_effects(definition)
                    yield Helper(self.seat, function, given, grids, marks, effects, kept_in)


def _goes_by_more(seat: Seat, code: CodeType) -> bool:
    """Say whether a helper reads an attribute that the search sets, and our boards would not.

    The last move is one such.
    """
    program = seat.moment.run.program
    graph = program.graph

    def attributes(names: set[str], use: type) -> set[str]:
        found = [n for n in program.nodes if isinstance(n, ast.FunctionDef) and n.name in names]
        nodes = [node for each in found for node in ast.walk(each)]
        return {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, use)}

    own = graph.reached(code.co_name) | {code.co_name}
    searching = {name for search in graph.searches for name in graph.reached(search)}
    paths = [grid.path for grid in seat.grids] + [each.path for each in seat.cell_lists]
    paths += [path for path, _, _ in seat.counters]
    followed = {
        getattr(key, "name", key) for path in paths for key in (*path, *seat.grids[0].cells[0])
    }
    stale = attributes(searching - own - {"__init__"}, ast.Store) - attributes(own, ast.Store)
    return bool(attributes(own, ast.Load) & stale - followed)


def _is_a_lane(thing: Any) -> bool:
    """Say whether an argument is the marks in three cells."""
    is_three = isinstance(thing, list | tuple) and len(thing) == 3
    return is_three and all(isinstance(cell, str) and len(cell) < 2 for cell in thing)


def is_told_a_lane(definition: ast.FunctionDef | None, parameters: set[str]) -> bool:
    """Say whether a parameter picks the cells, so that other lanes are none of its business."""
    indices = [n.slice for n in ast.walk(definition or ast.Pass()) if isinstance(n, ast.Subscript)]
    return any(ast.unparse(index) in parameters for index in indices)


def _names_cells(thing: Any) -> bool:
    """Say whether an argument is such as a (row, column) or a lane."""
    is_short = isinstance(thing, tuple | list) and 2 <= len(thing) <= 4
    return is_short and all(type(part) is int for part in thing)


def _is_call(node: ast.AST) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call)


def _only_answers(definition: ast.FunctionDef | None) -> bool:
    """Say whether a function compares things, and opens no file."""
    nodes = list(ast.walk(definition)) if definition else []
    return any(isinstance(node, ast.Compare) for node in nodes) and not any(
        _is_call(node) and "open" in ast.unparse(node.func) for node in nodes
    )


def _returns(definition: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Return) and node.value for node in ast.walk(definition))


def _winners_variable(definition: ast.FunctionDef) -> str:
    """Return the global or attribute, such as `self.winner`, in which it notes who has won."""
    nodes = list(ast.walk(definition))
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    stored = [ast.unparse(n) for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)]
    names = (name for name in stored if name in shared or re.fullmatch(r"self\.\w+", name))
    return next((name for name in names if "winner" in name.lower()), "")


def _has_effects(definition: ast.FunctionDef) -> bool:
    kinds = ast.Attribute | ast.Subscript
    stores = (n for n in ast.walk(definition) if isinstance(getattr(n, "ctx", None), ast.Store))
    return any(isinstance(n, kinds) for n in stores) or "global " in ast.unparse(definition)


def _is_looked_into(name: str, definition: ast.FunctionDef) -> bool:
    nodes = list(ast.walk(definition))
    used = [node.value for node in nodes if isinstance(node, ast.Subscript)]
    used += [node.iter for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    return "board" in name.lower() or any(getattr(node, "id", "") == name for node in used)
