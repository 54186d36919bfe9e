"""The calls in a run that may choose the move, and what may be the board in each."""

from contextlib import suppress

from ttt_teach.debugging.grids import Grid, blanks_of, grids_in, marks_on
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.running import Run
from ttt_teach.running.code import names_in


def names_used(moment: Moment) -> set[str]:
    code = moment.function.__code__
    reached = moment.run.program.graph.reached(code.co_name)
    return names_in(code).union(
        *(names_in(c) for c in moment.run.functions if c.co_name in reached)
    )


def likely_calls(run: Run, wanted: str | None) -> list[Moment]:
    """Return the first call of each function that may choose the move, the likeliest first."""
    firsts: dict[object, Moment] = {}
    for moment in run.moments:
        firsts.setdefault(moment.function.__code__, moment)
    moments = [
        m for m in firsts.values() if wanted in (None, m.function.__name__, m.function.__qualname__)
    ]
    if not run.program.graph.searches:
        again = {
            m.function.__code__ for m in run.moments if m.turn > firsts[m.function.__code__].turn
        }
        return sorted(moments, key=lambda m: (m.function.__code__ not in again, m.depth))
    # The search's caller, the search itself, and then those further out.
    moments.sort(key=lambda moment: (moment.turn, -moment.depth))
    return [*moments[1:2], *moments[:1], *moments[2:]]


def likely_boards(moment: Moment) -> list[Grid]:
    """Return what may be the board as a call begins, the likeliest first."""
    moment.snapshot.restore()
    names = names_used(moment)

    def unlikeliness(grid: Grid) -> tuple[bool, bool, bool]:
        last = next((getattr(k, "name", k) for k in grid.path[::-1] if not isinstance(k, int)), "")
        is_named = (
            (len(grid.path) <= 2 and grid.path[:1] == ("arguments",))
            or last in names
            or last == "cell_contents"
        )
        return not is_named, grid.cells[0][-1] == "text", grid.path[0] != "arguments"

    def is_a_position(grid: Grid) -> bool:
        values = grid.read(moment.roots)
        counts = [*marks_on(values, blanks_of(values)).values(), 0, 0]
        return abs(counts[0] - counts[1]) <= 1

    if records := moment.run.program.records:
        found: list[Grid] = []
        for record in records.get(moment.function.__code__, ()):
            with suppress(LookupError, TypeError, AttributeError):
                found += filter(is_a_position, [record])
        return found
    return sorted(filter(is_a_position, grids_in(moment.roots)), key=unlikeliness)
