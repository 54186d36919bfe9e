"""Sorting the runs of a program by the seat and the level that the person gave it."""

from typing import Any

from ttt_teach.debugging.grids import Grid, blanks_of, marks_on
from ttt_teach.debugging.marks import letter_of
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.numbering import one_change
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.state import Path, is_plain, name_at, walk
from ttt_teach.debugging.suspects import likely_boards, likely_calls, names_used

Kind = tuple[object, object]


def with_their_kinds(runs: list[Run]) -> list[tuple[Kind, Run]]:
    """Return the runs that show a fair game, each after its kind."""
    return [(kind, run) for run in runs if (kind := kind_of(run))]


def kind_of(run: Run) -> Kind | None:
    """Return what tells a run's seat from another, and what tells its level."""
    searches = run.program.graph.searches
    families, levels = [], []
    for moment in likely_calls(run, None)[:12]:
        for grid in likely_boards(moment)[:1]:
            values = grid.read(moment.roots)
            marks = marks_on(values, blanks_of(values))
            settings = [*settings_of(moment, grid).values()]
            letters = [s for s in settings if isinstance(s, str) and s.upper() in ("X", "O")]
            is_nonsense = {*blanks_of(values)} > {""} and "" in run.visitor.history
            is_nonsense |= any(
                m in run.visitor.history and not letter_of(m, moment)
                for m in marks
                if isinstance(m, str) and (not m.isdigit() or letters or m not in run.program.texts)
            )
            # Our visitor has chosen an odd mark, or has played on top of the program's move.
            if is_nonsense or (searches and _has_lost_a_mark(moment, grid, marks.total())):
                return None
            families.append((marks.total() % 2, frozenset(marks), tuple(letters)))
            levels.append(repr(settings))
        # A game loop began before any move was made, so the next call says more.
        if families and searches and not moment.is_the_game:
            break
    if not families:
        return None
    level = "".join(levels) if searches else (levels[0], max(m.claimed_level for m in run.moments))
    return tuple(families), level


def _has_lost_a_mark(moment: Moment, grid: Grid, marks: int) -> bool:
    """Say whether there are fewer marks than its earlier calls and the person's replies make."""
    first = moment.first
    if not (first and first.on_return and moment.earlier):
        return False
    may_ask = "input" in moment.function.__code__.co_names
    if may_ask and settings_of(first, grid) != settings_of(moment, grid):
        return False  # that call asked the person for a move
    now = grid.read(moment.roots)
    try:
        first.snapshot.restore()
        before = grid.read(first.roots)
        first.on_return.restore()
        cell = one_change(before, after := grid.read(first.roots))
    except (LookupError, TypeError, AttributeError):
        return marks < 2 * moment.earlier
    finally:
        moment.snapshot.restore()
    if cell is not None and now[cell] == after[cell]:
        return False  # the function may make the person's moves too
    return marks < marks_on(before, blanks_of(before)).total() + 2 * moment.earlier


def settings_of(moment: Moment, grid: Grid) -> dict[Path, Any]:
    """Return the plain values beside the board that a call may go by."""
    names = names_used(moment)
    return {
        path: thing
        for path, thing in walk(moment.roots, 3)
        if is_plain(thing) and not grid.holds(path)
        if (path[0] == "arguments" and len(path) == 2) or name_at(path) in names
    }
