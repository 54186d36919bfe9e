"""A program in one seat: set up any board in its own variables, call it, and read its move."""

import inspect
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, partial
from random import Random
from types import CodeType, FunctionType
from typing import Any

from ttt_teach.debugging.grids import Grid, differ, grids_in
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.numbering import NUMBERINGS, cells_named, one_change
from ttt_teach.debugging.state import Path, Snapshot, forget_cached, get, put, refill, walk
from ttt_teach.debugging.truth import EMPTY, facts
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival
from ttt_teach.running.guard import Stop, guarded

PROBE_SECONDS = 4

Way = tuple[str, Path, str]  # where a move is delivered, the path to it there, and its numbering
ON_THE_BOARD: Way = ("board", (), "")
NEVER: Way = ("never", (), "")  # it always crashes first


@dataclass(frozen=True)
class Outcome:
    returned: Any
    error: BaseException | None
    before: tuple[Any, ...]
    after: tuple[Any, ...]
    kept: dict[Path, Any]  # the variables that a move might have been left in

    @property
    def changed_cells(self) -> int:
        return sum(map(differ, self.before, self.after))


@dataclass(frozen=True)
class Opening:
    """How a real game began, up to a move of the program's that its function did not choose."""

    moves: tuple[int, ...]
    code: CodeType  # which made the last of them
    line: int


@dataclass(frozen=True)
class Shadow:
    """A second record of the board in other terms, such as which of its cells are taken."""

    grid: Grid
    symbols: dict[str, Any]
    blanks: tuple[Any, ...]

    def written(self, cells: str) -> tuple[Any, ...]:
        return tuple(map(self.symbols.get, cells, self.blanks))


@dataclass(frozen=True)
class CellList:
    """A list, set or string of cells, such as the free ones or those that one player has taken."""

    path: Path
    numbering: list[Any]
    marks: str  # that those cells hold

    def written(self, cells: str) -> list[Any]:
        return [self.numbering[cell] for cell in range(9) if cells[cell] in self.marks]


@dataclass(frozen=True, eq=False)
class Seat:
    moment: Moment
    grids: tuple[Grid, ...]  # the board, and any copies of it that the program keeps
    blanks: tuple[Any, ...]
    symbols: dict[str, Any]  # what the program writes for X and for O
    mark: str
    first: bool
    counters: tuple[tuple[Path, float, float], ...] = ()  # at no marks, and for each mark more
    cell_lists: tuple[CellList, ...] = ()
    shadows: tuple[Shadow, ...] = ()
    clocks: tuple[Path, ...] = ()  # which hold when it began to think, for a limit on that
    variables: tuple[Path, ...] = ()
    way: Way = ON_THE_BOARD
    level: str = ""  # a setting that we changed, which no real game of ours has
    answer: str = ""  # the person's choice of a mark, if another choice gives the same seat
    later_calls: tuple[Moment, ...] = ()  # in the same real game
    guessed: bool = False  # the call was not seen in a game
    first_moves: tuple[int, ...] = ()  # with which it opens, if real games have settled that
    has_an_unseen_game: bool = False  # which the pretend person could not play
    sure_crash: NameError | None = None  # of that game, whoever plays it
    early_crash: Exception | None = None  # of that game, perhaps for our answers
    needs_proof: bool = False  # it is left out, unless a real game shows it to go wrong
    is_on_the_real_board: bool = False  # so a trial move that stays there spoils the game
    prelude: FunctionType | None = None  # is given the board before each call
    joins_late: bool = False  # other code answered the person before this function was called
    openings: tuple[Opening, ...] = ()  # in which it was seen to do so

    @property
    def opener(self) -> str:
        return self.mark if self.first else rival(self.mark)

    @property
    def start(self) -> Board:
        return Board.parse(EMPTY, turn=self.opener)

    @property
    def has_real_games(self) -> bool:
        """Say whether the pretend person can play it as it is."""
        return bool(self.moment.run.visitor.history) and not self.level

    def given(self, path: Path, value: Any) -> "Seat":
        """Return the seat with one of its variables changed."""
        self.moment.snapshot.restore()
        roots = self.moment.roots | {"arguments": dict(self.moment.roots["arguments"])}
        put(roots, path, value)
        return replace(self, moment=replace(self.moment, roots=roots, snapshot=Snapshot(roots)))

    def boards(self, most_empty: int, each: int) -> list[Board]:
        """Return a sample of the positions in which it has to move, the smallest first."""
        return _sample(self.opener, self.mark, most_empty, each)

    def result(self, board: Board) -> int:
        """Return 1, 0 or -1 as best play from a board ends in its win, a draw or its loss."""
        return int(facts(self.opener)[board].value) * (1 if self.mark == "X" else -1)

    def keeps_the_value(self, board: Board, move: int | None) -> bool:
        known = facts(self.opener)
        return move in board.moves() and known[board.play(move)].value == known[board].value

    def written(self, cells: str) -> tuple[Any, ...]:
        return tuple(
            [self.symbols.get(mark, blank) for mark, blank in zip(cells, self.blanks, strict=True)]
        )

    def cells_from(self, values: tuple[Any, ...]) -> str:
        x, o = self.symbols["X"], self.symbols["O"]
        if isinstance(x, Enum):
            (x, o), values = _comparable((x, o)), _comparable(values)
        return "".join(["X" if value == x else "O" if value == o else "." for value in values])

    def cells_at(self, moment: Moment) -> str:
        """Put the program back as a call found it, and return the cells of its board."""
        moment.snapshot.restore()
        return self.cells_from(self.grids[0].read(moment.roots))

    def positions_in(self, scopes: list[Any]) -> Iterator[str]:
        """Yield the cells of each board that these variables hold."""
        for grid in grids_in(scopes, 4):
            cells = self.cells_from(values := grid.read(scopes))
            if _comparable(self.written(cells)) == _comparable(values):
                yield cells

    def set_up(self, cells: str) -> None:
        roots, values = self.moment.roots, self.written(cells)
        for grid in self.grids:
            grid.write(roots, values)
            forget_cached(roots, grid.path)
        for shadow in self.shadows:
            shadow.grid.write(roots, shadow.written(cells))
        for path, start, step in self.counters:
            put(roots, path, round(start + step * (9 - cells.count("."))))
        for each in self.cell_lists:
            if isinstance(held := get(roots, each.path), str):
                put(roots, each.path, "".join(each.written(cells)))
            else:
                refill(held, each.written(cells))

    def prepare(self, board: Board, tables: Any = ()) -> inspect.BoundArguments:
        """Put the program in this position, and return the arguments for its function."""
        self.moment.snapshot.restore()
        self.moment.run.dice.gives_up = True  # its real moves have shown how many draws are usual
        for table, contents in tables:
            refill(table, contents)
        self.set_up(board.cells)
        for path in self.clocks:
            put(self.moment.roots, path, time.time())
        if self.prelude:
            for _ in range(2):  # a real game has called it before
                guarded(partial(self.prelude, get(self.moment.roots, self.grids[0].path)), 1)
        return inspect.BoundArguments(self.moment.signature, self.moment.roots["arguments"])

    def call(self, board: Board, tables: Any = ()) -> Outcome:
        """Call the move function on a board. For use under the guard."""
        bound, returned, error = self.prepare(board, tables), None, None
        try:
            returned = self.moment.function(*bound.args, **bound.kwargs)
        except Stop:
            raise
        except (Halt, SystemExit):  # it has moved, and waits for the person or ends the game
            pass
        except Exception as raised:
            error = raised
        before = after = self.written(board.cells)
        with suppress(LookupError, TypeError, AttributeError):
            after = next(
                (now for grid in self.grids if (now := grid.read(self.moment.roots)) != before),
                before,
            )
        kept = {}
        for path in () if error else self.variables:
            with suppress(LookupError, TypeError, AttributeError):
                kept[path] = get(self.moment.roots, path)
        return Outcome(returned, error, before, after, kept)

    def move_in(self, board: Board, outcome: Outcome) -> int | None:
        if self.way == ON_THE_BOARD:
            return self.placed(board, outcome)
        if self.is_on_the_real_board and outcome.changed_cells > 1:
            return None
        move = dict(self.readings(outcome)).get(self.way)
        return self._counted_from_the_end(board, outcome) if move is None else move

    def _counted_from_the_end(self, board: Board, outcome: Outcome) -> int | None:
        """Take -1 for the last cell, as Python does, but only where that is a good move."""
        last = (-1, -1) if "row" in self.way[2] else -1
        is_index = self.way[2].endswith(("from 0 to 8", "as (row, column)", "as (column, row)"))
        is_index |= self.way[2] == "from 1 to 9" and self._has_ten_slots()
        is_last = is_index and not self.way[1] and repr(outcome.returned) == repr(last)
        is_good = board in facts(self.opener) and self.keeps_the_value(board, 8)
        return 8 if is_last and is_good and self.result(board) >= 0 else None

    def _has_ten_slots(self) -> bool:
        board = get(self.moment.roots, self.grids[0].path)
        return isinstance(board, list) and len(board) == 10

    def ask(self, board: Board) -> int | None:
        self.moment.run.dice.begin(None)
        return self.move_in(board, self.call(board))

    def placed(self, board: Board, outcome: Outcome) -> int | None:
        """Return the move that it made on the board, even if it then began a new game."""
        if self.moment.run.program.arose_in_a_search(outcome.error):
            return None
        move = one_change(outcome.before, outcome.after)
        is_cleared = self.cells_from(outcome.after).count(".") >= 8 and len(board.moves()) <= 5
        return self._last_move_seen(board) if is_cleared else move

    def _last_move_seen(self, board: Board) -> int | None:
        moves: list[int | None] = [None]

        def look(frame: Any, event: str, _: object) -> None:
            with suppress(LookupError, TypeError):
                moves.append(one_change(before, self.grids[0].read(self.moment.roots)))

        before, script = self.written(board.cells), self.moment.run.dice.drawn
        self.moment.run.dice.begin(script)
        sys.setprofile(look)
        try:
            self.call(board)
        finally:
            sys.setprofile(None)
        return next((move for move in reversed(moves) if move is not None), None)

    def readings(self, outcome: Outcome) -> Iterator[tuple[Way, int]]:
        """Yield the move under each way in which the program might have meant it."""
        for place, value in (("returned", outcome.returned), ("kept", outcome.kept)):
            for path, thing in walk(value, 2):
                yield from (
                    ((place, path, how), cell) for how, cell in self.as_cells(thing, outcome.before)
                )

    def as_cells(self, thing: Any, before: tuple[Any, ...]) -> Iterator[tuple[str, int]]:
        return cells_named(thing, self.grids[0], before)

    def label(self, cell: int) -> str:
        """Return a cell in the program's own numbering."""
        numbering = NUMBERINGS.get(self.way[2].rpartition(":")[2])
        return str(numbering[cell]) if numbering else self.grids[0].label(cell)


def _comparable(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Each run of a program makes its own enums, whose members equal no other run's."""
    return tuple(each.value if isinstance(each, Enum) else each for each in values)


def probed(probe: Any, seat: Seat) -> Any:
    """Return a probe's result, or None if the program's function gets stuck or trips it up."""
    with seat.moment.run.surroundings(), seat.moment.run.playouts.shortened():
        return guarded(lambda: probe(seat), PROBE_SECONDS).value


@cache
def _sample(opener: str, mark: str, most_empty: int, each: int) -> list[Board]:
    groups: dict[int, list[Board]] = {}
    for board in facts(opener):
        if isinstance(board, Board) and board.turn == mark and 0 < len(board.moves()) <= most_empty:
            groups.setdefault(len(board.moves()), []).append(board)
    dice = Random(0)
    return [
        b
        for size in sorted(groups)
        for b in dice.sample(groups[size], min(each, len(groups[size])))
    ]
