"""The first moves of real games, where other code makes them before the search is ever asked."""

from contextlib import suppress
from dataclasses import dataclass
from math import inf
from types import CodeType, FrameType
from typing import Any

from ttt_teach.debugging.hooks import traced_by
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Opening, Seat
from ttt_teach.debugging.visitor import Halt
from ttt_teach.running.guard import clock, guarded

SECONDS = 4  # for all the games

Stack = list[tuple[CodeType, int]]  # the innermost line first


def openings_in(seat: Seat, runs: list[Run]) -> tuple[Opening, ...]:
    """Run these games again, line by line, and return the different ways in which they began."""
    found: dict[tuple[int, ...], Opening] = {}
    until = clock() + SECONDS
    for earlier in runs:
        if clock() < until and (opening := _leading_to(seat, *_replayed(seat, earlier))):
            found.setdefault(opening.moves, opening)
    return tuple(found.values())


def first_marks(seat: Seat, runs: list[Run]) -> tuple[int, ...]:
    """Return the cells in which these games had been opened when its function was first called.

    Any cell is taken to be possible if there are more than the corners and the centre.
    """
    cells = set()
    for run in runs:
        calls = [m for m in run.moments if m.function.__code__ is seat.moment.function.__code__]
        for moment in calls[:1]:
            with suppress(LookupError, TypeError, AttributeError):
                marks = seat.cells_at(moment)
                cells |= {marks.index(seat.opener)} if marks.count(seat.opener) == 1 else set()
    return tuple(range(9) if len(cells) > 5 else sorted(cells))


@dataclass
class _Onlooker:
    """Notes the line on which each position last came to be on a board."""

    seat: Seat
    run: Run
    written: dict[str, Stack]
    boards: set[str]
    stack: Stack

    def __call__(self, frame: FrameType, event: str, _: object) -> Any:
        program = self.run.program
        if not program.file_of(frame.f_code):
            return None
        frames = [each for each, _ in program.own_stack(frame)]
        boards = {*self.seat.positions_in([frame.f_globals, *(each.f_locals for each in frames)])}
        self.written |= dict.fromkeys(boards - self.boards, self.stack)
        self.boards = boards
        self.stack = [(each.f_code, each.f_lineno) for each in frames[event == "return" :]]
        return self


def is_written_over(seat: Seat, earlier: Run) -> bool:
    """Say whether it had opened a game, and the person's one mark has taken the place of that."""
    reached, written = _replayed(seat, earlier)
    return reached.count(".") == 8 and reached.replace(seat.opener, seat.mark) in written


def _replayed(seat: Seat, earlier: Run) -> tuple[str, dict[str, Stack]]:
    """Return the cells that its function is first given, and the positions on the way there."""
    run = Run(earlier.program, earlier.seed, inf)
    run.visitor.repeat(earlier.visitor.history, 0)
    onlooker = _Onlooker(seat, run, {}, set(), [])
    calls: list[Moment] = []

    def stop_at_its_call(moment: Moment) -> None:
        if moment.function.__code__ is seat.moment.function.__code__:
            calls.append(moment)
            raise Halt

    def watch() -> str:
        run.on_call = stop_at_its_call
        with traced_by(onlooker):
            run.start()
        return seat.cells_at(calls[0])

    return guarded(watch, SECONDS).value or "", onlooker.written


def _leading_to(seat: Seat, reached: str, written: dict[str, Stack]) -> Opening | None:
    """Put the marks of a position in the order in which they were made, if that is plain."""
    board, moves, stacks = seat.start, [], []
    while reached and board.cells != reached:
        steps = [m for m in board.moves() if reached[m] == board.turn]
        steps = [m for m in steps if board.play(m).cells in written]
        if len(steps) != 1:
            return None
        board = board.play(steps[0])
        moves += steps
        stacks.append(written[board.cells])
    if len(moves) < 3 or board.turn != seat.mark:
        return None
    *_, own, persons = stacks
    # A helper that places both players' marks did not choose either.
    lines = [line for line in own if line not in persons] or own
    return Opening(tuple(moves[:-1]), *lines[0]) if lines else None
