"""A sound move function with a wrong argument or setting, such as the other side or a low depth."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.kinds import settings_of
from ttt_teach.debugging.limits import handed_line, is_a_depth, setting_line
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.state import in_words, name_at
from ttt_teach.games.board import Board
from ttt_teach.running.guard import guarded

SECONDS = 1  # for each other value


def at_the_call(
    seat: Seat, cause: Cause, boards: Sequence[Board], plays_well: Callable[[Seat, Board], bool]
) -> Cause | None:
    """Move a cause to the game's call of the search, if one other argument there puts it right."""
    moment = seat.moment
    is_the_search = moment.function.__name__ in moment.run.program.graph.searches
    if not (moment.caller and (is_the_search or cause.named is mistakes.stops_early)):
        return None
    for name, value in _other_arguments(seat):
        if _always(seat.given(("arguments", name), value), boards, plays_well):
            code, line = moment.caller
            if cause.named is mistakes.stops_early:
                code, line = handed_line(moment.run.program, code, line) or (code, line)
            return replace(cause, code=code, line=line, proved=True, also=())
    return None


def at_a_setting(
    seat: Seat, cause: Cause, boards: Sequence[Board], plays_well: Callable[[Seat, Board], bool]
) -> Cause | None:
    """Move a cause to the line that sets a depth, if it plays well once that variable is 9."""
    seat.moment.snapshot.restore()
    run = seat.moment.run
    for path, value in settings_of(seat.moment, seat.grids[0]).items():
        name = str(name_at(path))
        is_small = type(value) is int and value in range(9)
        place = is_small and is_a_depth(run.program, name) and setting_line(run, name, value)
        if place and _always(seat.given(path, 9), boards, plays_well):
            due = f"{cause.due} `{in_words(path)}` is {value}, and with 9 it plays well."
            return replace(cause, code=place[0], line=place[1], due=due)
    return None


def _always(seat: Seat, boards: Sequence[Board], is_right: Callable[[Seat, Board], bool]) -> bool:
    with seat.moment.run.surroundings():
        return bool(guarded(lambda: all(is_right(seat, b) for b in boards), SECONDS).value)


def _other_arguments(seat: Seat) -> Iterator[tuple[str, Any]]:
    seat.moment.snapshot.restore()
    counted, marks = {path[1] for path, _, _ in seat.counters}, [*seat.symbols.values()]
    for name, value in list(seat.moment.roots["arguments"].items()):
        if isinstance(value, bool):
            yield name, not value
        elif isinstance(value, int | str) and value in marks:
            yield name, marks[1 - marks.index(value)]
        if type(value) is int and name not in counted:
            yield from ((name, other) for other in sorted({value + 1, -value, 9} - {value}))
