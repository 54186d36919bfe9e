"""Working out the seats of a program that plays no game by itself, such as a module of rules."""

import ast
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, product
from math import inf
from types import FunctionType
from typing import Any

from ttt_teach.checking.trial import attempt
from ttt_teach.debugging.calibrating import calibrated
from ttt_teach.debugging.cs50 import NAMES, is_from_cs50
from ttt_teach.debugging.grids import blanks_of, cells_of, grids_in
from ttt_teach.debugging.inferring import Scored
from ttt_teach.debugging.marks import likely_pairs, seat_with
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.reading import CannotDebug
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import PROBE_SECONDS, Seat, probed
from ttt_teach.debugging.state import OWN, is_an_object
from ttt_teach.debugging.tree import plays_its_own_mark, writes_a_third_mark
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import completing_moves
from ttt_teach.running.guard import clock, guarded
from ttt_teach.wording import counted

MAX_GUESSES = 60  # for one function
SECONDS = 20  # after which it gives up, if no guess has given legal moves
_BOARDS = r"(?i)board|state|grid|game|cells|field|position|node|squares|table|^[bs]$"
_WINDOWS = r"(?i)root|master|win|screen|parent|callback"
OWN_MARK, OTHER_MARK, EMPTIES = object(), object(), object()


def guessed_seats(run: Run, wanted: str | None, empty: Any = None, marks: Any = None) -> list[Seat]:
    """Return the seats of the likeliest function to give legal moves, called as it plays best."""
    holders = guarded(lambda: list(_holders(run, empty)), 5).value or []
    opener = guarded(lambda: _opener(run, holders), 1).value or "X"
    until = clock() + SECONDS
    for function in candidates(run, wanted)[:6]:
        best: dict[tuple[str, bool], Scored] = {}
        for seat in islice(_guesses(run, function, holders, marks), MAX_GUESSES):
            seat = replace(seat, first=seat.mark == opener)
            key = seat.mark, seat.first
            if (key in best and best[key][1] == 1) or (clock() > until and not best):
                continue
            scored = probed(calibrated, seat)
            if (
                scored
                and scored[1] > best.get(key, (None, -1))[1]
                and probed(plays_its_own_mark, scored[0]) is not False
                and not probed(writes_a_third_mark, scored[0])
            ):
                best[key] = scored
        # It has one pair of marks, whichever it plays.
        ranked = [seat for seat, _ in sorted(best.values(), key=lambda scored: -scored[1])]
        seats = [
            s for s, _ in best.values() if {*s.symbols.values()} == {*ranked[0].symbols.values()}
        ]
        seats = [seat for seat in seats if probed(plays_its_own_mark, seat)] or seats
        # With no trial moves to go by, its play shows its mark.
        if not run.program.graph.searches:
            seats = [seat for seat in seats if probed(_prefers_its_own_win, seat)] or seats[:1]
        if seats and function.__name__ == "minimax" and len(seats) == 1:
            is_alike = seats[0].symbols == {"X": "X", "O": "O"}
            asked = _as_the_course_asks(run) if is_alike else []
            seats += [
                replace(s, first=not seats[0].first) for s in asked if s.mark != seats[0].mark
            ]
        if seats:
            return seats
    return _as_the_course_asks(run) if wanted in (None, "minimax") else []


def _opener(run: Run, holders: list[Any]) -> str:
    """Return X, unless the program's own function for the turn says O on its empty board."""
    for function in run.functions.values():
        code = function.__code__
        takes_a_board = code.co_argcount == 1 and re.search(_BOARDS, code.co_varnames[0])
        searches = run.program.graph.leads_to_a_search(function.__name__)
        if takes_a_board and not searches and re.search(r"(?i)player|turn", function.__name__):
            with suppress(Halt):
                if any(attempt(function, deepcopy(board)) in ("O", "o") for board in holders[:1]):
                    return "O"
    return "X"


def _as_the_course_asks(run: Run) -> list[Seat]:
    """CS50 fixes how its `minimax` is called, so one that gives no legal moves is at fault."""
    scope = vars(run.modules["__main__"])
    if not all(isinstance(scope.get(name), FunctionType) for name in NAMES):
        return []
    board = guarded(scope["initial_state"], 1).value
    minimax = inspect.unwrap(scope["minimax"])
    if minimax.__code__.co_argcount != 1 or repr(board) != repr([[None] * 3] * 3):
        return []
    guesses = islice(_guesses(run, minimax, [board], None), 2)
    seats = [replace(seat, way=("returned", (), "0:as (row, column)")) for seat in guesses]
    return [*filter(_answers_in_time, seats)]


def _answers_in_time(seat: Seat) -> bool:
    """Say whether it returns on small boards. Raise `CannotDebug` if it hangs on just some."""
    with seat.moment.run.surroundings(), seat.moment.run.playouts.shortened():
        for place, board in enumerate(seat.boards(4, 20)):
            call = guarded(partial(seat.ask, board), PROBE_SECONDS)
            if call.timed_out and place:  # a first call may be filling a table
                rows = " / ".join(str(board).splitlines())
                raise CannotDebug(
                    f"minimax had not returned after {PROBE_SECONDS} seconds on {rows}, with only "
                    f"{counted(len(board.moves()), 'free cell')}. Does one of its loops never end?"
                )
            if call.error:
                return False
    return True


def _prefers_its_own_win(seat: Seat) -> bool:
    """Say whether it mostly wins, and does not block, where it could do either."""
    boards = [b for b in seat.boards(5, 40) if all(completing_moves(b, mark) for mark in "XO")]
    wins = [seat.ask(board) in completing_moves(board, seat.mark) for board in boards]
    return sum(wins) > 0.8 * len(wins)


def candidates(run: Run, wanted: str | None) -> list[FunctionType]:
    """Return the functions that may choose the move, the likeliest first."""
    graph = run.program.graph
    functions = [f for f in run.functions.values() if "<locals>" not in f.__qualname__]
    if wanted:
        return [f for f in functions if wanted in (f.__name__, f.__qualname__)]

    def unlikeliness(function: FunctionType) -> tuple[bool, int]:
        reached = graph.reached(function.__name__) - graph.searches
        return function.__name__ in graph.searches, sum(map(graph.leads_to_a_search, reached))

    asked = [f for f in functions if f.__qualname__ == "minimax" and f.__code__.co_argcount == 1]
    if asked and is_from_cs50(run.program):  # its runner calls this, or something around it
        outer = [f for f in functions if f.__name__ not in graph.reached("minimax")]
        around = [f for f in outer if "minimax" in graph.reached(f.__name__)]
        return [*sorted(around, key=unlikeliness), asked[-1]]
    if graph.searches:
        searching = [f for f in functions if graph.leads_to_a_search(f.__name__)]
        return sorted(filter(run.program.may_search, searching), key=unlikeliness)
    hinted = [
        f for f in functions if re.search(r"(?i)comp|cpu|ai|bot|best|choose|move", f.__name__)
    ]
    return sorted(
        hinted or (functions if len(functions) <= 2 else []),
        key=lambda function: -len(graph.reached(function.__name__)),
    )


def _holders(run: Run, empty: Any) -> Iterator[Any]:
    """Yield the boards, and the objects, that the program makes or has lying about."""
    things = [empty] if empty is not None else []
    for module in run.modules.values():
        for thing in list(vars(module).values()):
            is_maker = isinstance(thing, type) and OWN in vars(thing)
            is_maker |= (
                isinstance(thing, FunctionType)
                and thing.__code__ in run.functions
                and not run.program.graph.leads_to_a_search(thing.__name__)
            )
            things.append(_made(run, thing) if is_maker else thing)
    literals = [
        node
        for node in run.program.nodes
        if isinstance(node, ast.List | ast.BinOp | ast.ListComp | ast.Dict)
    ]
    for node in [
        node
        for node in literals
        if not any(
            isinstance(n, ast.Call) and getattr(n.func, "id", "") != "range" for n in ast.walk(node)
        )
    ][:200]:
        things.append(attempt(eval, ast.unparse(node), dict(vars(run.modules["__main__"]))))
    texts = [node.value for node in run.program.nodes if isinstance(node, ast.Constant)]
    for blank in [*(text for text in (" ", "_", "", *"-.*") if text in texts), None, 0, -1]:
        things += [[[blank] * 3 for _ in range(3)], [blank] * 9]
    for thing in things:
        if (cells_of(thing) and next(grids_in(thing, 0), None)) or is_an_object(thing):
            yield thing


def _made(run: Run, maker: Any) -> Any:
    """Return what a function or a class makes. An object may begin a game as it is made."""
    if not isinstance(maker, type):
        with suppress(Halt):
            return attempt(maker)
        return None
    made = attempt(maker.__new__, maker)
    parameters = [p for p in inspect.signature(maker).parameters.values() if p.default is p.empty]
    marks = cycle("OX")
    args = [
        run.window.part(p.name) if re.search(_WINDOWS, p.name) else next(marks) for p in parameters
    ]
    with suppress(Halt):
        attempt(maker.__init__, made, *args)  # type: ignore[misc]
    return made


def _guesses(run: Run, function: FunctionType, holders: list[Any], marks: Any) -> Iterator[Seat]:
    parameters = [
        p
        for p in inspect.signature(function).parameters.values()
        if p.default is p.empty and p.kind == p.POSITIONAL_OR_KEYWORD
    ]
    owners = [h for h in holders if function.__qualname__.startswith(f"{type(h).__name__}.")]
    boards = [h for h in holders if next(grids_in(h, 2), None)]
    known = {"self": owners[:1], "cls": [*map(type, owners[:1])]} | _levels(run, function)
    options = [known.get(p.name, _values_for(p.name, boards)) for p in parameters]
    for values in product(*options):
        moment = Moment.of(
            run, function, dict(zip([p.name for p in parameters], values, strict=True))
        )
        grids = sorted(grids_in(moment.roots), key=lambda grid: grid.path[0] != "arguments")
        for grid in grids[:1]:
            blanks = blanks_of(grid.read(moment.roots))
            pairs = [marks[::-1], marks] if marks else _pairs_written(moment, blanks)
            for place, pair in enumerate(pairs):
                given = {
                    name: {OWN_MARK: pair[0], OTHER_MARK: pair[1], EMPTIES: 9}.get(v, v)
                    if type(v) is object
                    else v
                    for name, v in moment.roots["arguments"].items()
                }
                counters = [
                    (("arguments", name), 9, -1)
                    for name, v in moment.roots["arguments"].items()
                    if v is EMPTIES
                ]
                seat = seat_with(Moment.of(run, function, given), (grid,), blanks, pair, False)
                if (
                    place % 2
                    and seat.mark == "O"
                    and seat.symbols
                    != seat_with(moment, (grid,), blanks, pair[::-1], False).symbols
                ):
                    seat = replace(seat, mark="X", symbols={"X": pair[0], "O": pair[1]})
                seat = replace(seat, prelude=_asked_by_the_runner(run))
                yield replace(seat, first=seat.mark == "X", counters=tuple(counters), guessed=True)


def _asked_by_the_runner(run: Run) -> FunctionType | None:
    """Return CS50's `player` if it keeps anything. The runner calls it before each move."""
    for code, function in run.functions.items() if is_from_cs50(run.program) else ():
        nodes = ast.walk(run.program.definition_of(code) or ast.Pass())
        if code.co_name == "player" and any(isinstance(node, ast.Global) for node in nodes):
            return function
    return None


def _pairs_written(moment: Moment, blanks: tuple[Any, ...]) -> list[tuple[Any, Any]]:
    """Return the likeliest marks, each way round. Letters in the code outrank numbers."""
    pairs = likely_pairs(moment, blanks, set())
    lettered = [pair for pair in pairs if isinstance(pair[0], str) and blanks[0] not in (0, -1)]
    return lettered[:4] or pairs[:6]


def _levels(run: Run, function: FunctionType) -> dict[str, list[Any]]:
    """Return the words that a setting is compared with, such as "hard", the last first."""
    body = ast.unparse(run.program.definition_of(function.__code__) or ast.Pass())
    pairs = re.findall(r"(\w*(?:level|difficulty|mode)) == '(\w+)'", body)[::-1]
    return {name: [word for each, word in pairs if each == name] for name, _ in pairs}


def _values_for(name: str, boards: list[Any]) -> list[Any]:
    """Return what a parameter may want, going by its name."""
    if re.search(_BOARDS, name):
        return boards[:8]
    if re.search(r"(?i)depth|level|ply", name):
        return [EMPTIES, 0]
    if re.search(r"(?i)alpha|^a$|beta", name):
        return [inf if "beta" in name.lower() else -inf]
    if re.search(r"(?i)max|^is_?|flag", name):
        return [True, False]
    if re.search(r"(?i)human|opp|other|enemy|user", name):
        return [OTHER_MARK]
    if re.search(r"(?i)player|mark|turn|side|sign|symbol|letter|ai|comp|colou?r", name):
        return [OWN_MARK, True, False, 1, 0]
    return [*boards[:3], OWN_MARK, True, False]
