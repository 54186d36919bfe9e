"""A recording of the program's search, with real boards as its nodes."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from types import FrameType
from typing import Any

from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board, unchecked_board
from ttt_teach.games.position import rival
from ttt_teach.tracing.recorder import Node, Recorder
from ttt_teach.tracing.trace import Trace, record

MAX_NODES = 3_000
MAX_CALLS_ON_TWO_CELLS = 1_000  # a search with no end reaches the recorder's depth limit first
SECONDS = 3


def recorded(
    seat: Seat,
    board: Board,
    draws: list[int],
    lines: bool = False,
    on_call: Callable[[FrameType], object] = bool,
    limit: int = MAX_NODES,
) -> Trace:
    """Record the move function on a board. Only the stepper needs the costly `lines`."""
    bound = seat.prepare(board)
    seat.moment.run.empty_the_caches()  # or its search might answer at once, and seem to be none
    seat.moment.run.dice.begin(draws)

    def locate(frame: FrameType) -> Board | None:
        on_call(frame)
        return _position_in(seat, frame)

    recorder, run = Recorder(limit, limit, lines, locate), seat.moment.run
    for code in run.functions:
        if not code.co_flags & inspect.CO_GENERATOR:
            recorder.roles[code] = (
                "search" if code.co_name in run.program.graph.searches else "helper"
            )
    with run.surroundings():
        recording = record(recorder, SECONDS, seat.moment.function, *bound.args, **bound.kwargs)
    has_moved = isinstance(recording.error, Halt | SystemExit)
    return replace(recording, error=None) if has_moved else recording


def arguments_of(frame: FrameType) -> dict[str, Any]:
    code = frame.f_code
    return {name: frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]}


def _position_in(seat: Seat, frame: FrameType) -> Board | None:
    """Return the board among a call's arguments, or else the program's own."""
    grid, roots = seat.grids[0], seat.moment.roots
    with suppress(LookupError, TypeError, AttributeError):
        for values in grid.copies_in(arguments_of(frame), roots):
            if found := _board(seat, values):
                return found
        return _board(seat, grid.read(roots))
    return None


def _board(seat: Seat, values: tuple[Any, ...]) -> Board | None:
    cells = seat.cells_from(values)
    free = [cell for cell in range(9) if cells[cell] == "."]
    # A search may take a move back by writing the cell's number there.
    changed = [cell for cell in free if values[cell] != seat.blanks[cell]]
    strangers = {values[cell] for cell in changed if values[cell] != cell}
    if len(strangers) > 1 or (changed and len(free) == 9):
        return None  # some other nine things
    return unchecked_board(cells, seat.opener if cells.count(".") % 2 else rival(seat.opener))


def board_of(node: Node) -> Board:
    assert isinstance(node.position, Board)
    return node.position


def added(node: Node) -> list[str]:
    """Return what the cells hold in which a node differs from its parent."""
    assert node.parent
    pairs = zip(board_of(node.parent).cells, board_of(node).cells, strict=True)
    return [now for before, now in pairs if now != before]


def depth_of(node: Node) -> int:
    return depth_of(node.parent) + 1 if node.parent else 0


def plays_its_own_mark(seat: Seat) -> bool | None:
    """Say whether its first trial move is made with the seat's mark. None if it makes none."""
    for board in seat.boards(4, 20)[-5:]:
        nodes = recorded(seat, board, [], limit=30).visits[:2]
        if len(nodes) == 2 and all(node.position for node in nodes):
            return added(nodes[1]) == [seat.mark]
    return None


def writes_a_third_mark(seat: Seat) -> bool:
    """Say whether its search fills free cells with something that we take for neither mark."""
    seen: set[Any] = set()

    def look(frame: FrameType) -> None:
        with suppress(LookupError, TypeError, AttributeError):
            grid, roots = seat.grids[0], seat.moment.roots
            for values in (*grid.copies_in(arguments_of(frame), roots), grid.read(roots)):
                pairs = [pair for pair in zip(before, values, strict=True) if pair[0] != pair[1]]
                seen.update(now for was, now in pairs[:1] if len(pairs) == 1 and was in seat.blanks)

    for board in seat.boards(4, 20)[-5:]:
        before = seat.written(board.cells)
        recorded(seat, board, [], on_call=look, limit=30)
    return len(seen) == 1 and not seen & {*seat.symbols.values(), *seat.blanks}


def replies_with_the_other_mark(seat: Seat) -> bool:
    """Say whether its search tries a reply with what we take to be the person's mark."""
    for board in seat.boards(4, 20)[-5:]:
        nodes = recorded(seat, board, [], limit=30).visits
        steps = [node for node in nodes if node.parent and node.position and node.parent.position]
        if any(added(node) == [rival(seat.mark)] for node in steps):
            return True
    return False


def foresight(seat: Seat) -> int:
    """Return how deep its search goes at once, early in a game. An easy level stops short."""
    recording = recorded(seat, seat.boards(8, 1)[-1], [], limit=60)
    return max(map(depth_of, recording.visits), default=0)


def opens_without_a_search(seat: Seat) -> bool:
    """Say whether the board alone makes it skip the search for some first reply."""
    replies = seat.boards(9 - seat.first * 2, 9)[-9:]
    return any(recorded(seat, board, [], limit=3).nodes <= 1 for board in replies)


def ignores_the_board(seat: Seat) -> bool:
    """Say whether it searches a whole game where we left next to nothing to search."""
    searches, calls = seat.moment.run.program.graph.searches, [0]

    def count(frame: FrameType) -> None:
        calls[0] += frame.f_code.co_name in searches
        if calls[0] > MAX_CALLS_ON_TWO_CELLS:
            raise Halt

    recorded(seat, seat.boards(2, 1)[0], [], on_call=count)
    return calls[0] > MAX_CALLS_ON_TWO_CELLS
