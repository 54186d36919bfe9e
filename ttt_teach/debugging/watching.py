"""Playing a program many times over, to find each of its seats at its best level."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ttt_teach.debugging.hardness import easier_levels, speaks_of_levels
from ttt_teach.debugging.inferring import Scored, best_seat
from ttt_teach.debugging.kinds import Kind, with_their_kinds
from ttt_teach.debugging.levels import at_its_hardest, level_of
from ttt_teach.debugging.numbering import one_change
from ttt_teach.debugging.openings import first_marks, is_written_over, openings_in
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.games.position import rival
from ttt_teach.running.guard import clock, guarded

VISITS = 80  # to a program's menus, in search of its seats and levels
VISITING_SECONDS = 3
FEW_VISITS = 3  # for which a slow program gets longer, since one visit shows only one seat
LEVELS = 8  # of one seat, which are compared
FAMILIES = 8  # of visits that may each be another seat
GAMES = 8  # that are begun, in search of one that shows both marks
PLAYING_SECONDS = 3
BUTTON_SECONDS = 1


def watched_seats(
    program: Program, wanted: str | None, seconds: float
) -> tuple[list[Seat], list[Run]]:
    """Return the seats that a pretend person can give the program, and its runs."""
    runs = _visits(program, seconds)
    kinds = with_their_kinds(runs)
    families: dict[object, dict[object, Run]] = {}
    for (family, level), run in kinds:
        families.setdefault(family, {}).setdefault(level, run)
    found: dict[tuple[str, bool], Scored] = {}
    for family, _ in Counter(kind[0] for kind, _ in kinds).most_common(FAMILIES):
        variants = families[family]
        # A program with levels is judged at its best.
        levels = [(run, best_seat(run, wanted)) for run in list(variants.values())[:LEVELS]]
        levels.sort(key=lambda level: level_of(level[1]) if level[1] else (-1,), reverse=True)
        run, glimpse = levels[0]
        key = (glimpse[0].mark, glimpse[0].first) if glimpse else None
        if (
            glimpse
            and key in found
            and _better(found[key], glimpse) is found[key]
            and not glimpse[0].guessed
        ):
            continue
        scored = in_a_game(run, glimpse, wanted, seconds)
        if scored and _plays_itself(scored[0]):
            alike = _alike(scored[0], kinds)
            scored = _against_a_person(scored[0], levels, alike, wanted, seconds) or scored
        if scored:
            key = scored[0].mark, scored[0].first
            found[key] = _better(found.get(key, scored), scored)
    seats = [with_openings(at_its_hardest(scored), kinds) for scored in found.values()]
    # A person who writes over its first mark seems to have opened the game.
    replying = [s for s in seats if not s.first and (s.mark, True) in found]
    seeming = [s for s in replying if all(is_written_over(s, r) for r in _alike(s, kinds)[:3])]
    seats = [seat for seat in seats if seat not in seeming]
    seats = [seat for seat in seats if not _plays_itself(seat)] or seats
    seats = [seat for seat in seats if not _is_an_easier_level(seat, seats)]
    # Marks that were seen in a game rule out a guess at others.
    seen = [{*seat.symbols.values()} for seat in seats if not seat.guessed]
    seats = [seat for seat in seats if not seen or {*seat.symbols.values()} in seen]
    # A button pressed out of turn can make it seem to move for the person.
    seats = [seat for seat in seats if not probed(_writes_the_other_mark, seat)] or seats
    # With no search to point the way, any helper that names a free cell looks like a player.
    players = {seat.moment.function.__code__ for seat in seats if not seat.guessed}
    sure = [seat for seat in seats if seat.moment.function.__code__ in players]
    return (seats if program.graph.searches else sure or seats), runs


def _is_an_easier_level(seat: Seat, seats: list[Seat]) -> bool:
    """Say whether its name says so, or other code makes a reply that it makes in a like seat."""
    program, function = seat.moment.run.program, seat.moment.function
    alike = [s for s in seats if s.first == seat.first]
    is_late = seat.joins_late and not all(other.joins_late for other in alike)
    is_named = function.__name__ in easier_levels(program.function_names)
    return (is_late and speaks_of_levels(program.texts)) or is_named


def _plays_itself(seat: Seat) -> bool:
    """Say whether both players had moved again before the person next had anything to do."""
    moment, positions = seat.moment, []
    with suppress(LookupError, TypeError, AttributeError):
        for snapshot in filter(None, (moment.snapshot, moment.after)):
            snapshot.restore()
            positions.append(seat.cells_from(seat.grids[0].read(moment.roots)))
    gains = [b.count(mark) - a.count(mark) for a, b in pairwise(positions) for mark in "XO"]
    return min(gains, default=0) > 1


def _against_a_person(
    seat: Seat,
    levels: list[tuple[Run, Scored | None]],
    alike: list[Run],
    wanted: str | None,
    seconds: float,
) -> Scored | None:
    """Return the best level that another line calls. Self-play may have settings of its own."""
    others = [(run, s) for run, s in levels if s and s[0].moment.caller != seat.moment.caller]
    if others:
        return in_a_game(*others[0], wanted, seconds)
    # One line may serve for both, and the answers decide who plays the other mark.
    until = clock() + PLAYING_SECONDS
    for run in {repr(each.visitor.history): each for each in alike}.values():
        if clock() > until:
            break
        longer = played(run.program, run.seed, 2, seconds / 10, like=run)
        if len(longer.visitor.history) > len(run.visitor.history):
            return in_a_game(run, None, wanted, seconds)
    return None


def _writes_the_other_mark(seat: Seat) -> bool:
    outcomes = [seat.call(board) for board in seat.boards(4, 20)[-5:]]
    cells = [(each, one_change(each.before, each.after)) for each in outcomes]
    return all(c is not None and seat.cells_from(e.after)[c] == rival(seat.mark) for e, c in cells)


def _better(*scored: Scored) -> Scored:
    """A seat seen in a game outranks a guess, unless that is the same one at a harder level."""
    is_alike = len({(s.moment.function.__code__, repr(s.symbols)) for s, _ in scored}) == 1

    def rank(each: Scored) -> tuple[object, ...]:
        seat, score = each
        level = level_of(each) if is_alike else seat.moment.claimed_level
        return not _plays_itself(seat), level, not seat.guessed, score, not seat.joins_late

    return max(scored, key=rank)


def with_openings(seat: Seat, kinds: list[tuple[Kind, Run]]) -> Seat:
    """Add the moves that other code makes before its function is first called."""
    if seat.joins_late:
        return replace(seat, openings=openings_in(seat, _alike(seat, kinds)))
    if seat.first and not (seat.first_moves or seat.moment.earlier):
        return replace(seat, first_moves=first_marks(seat, _alike(seat, kinds)))
    return seat


def _alike(seat: Seat, kinds: list[tuple[Kind, Run]]) -> list[Run]:
    own = next(kind for kind, run in kinds if run.seed == seat.moment.run.seed)
    return [run for kind, run in kinds if kind == own]


def _visits(program: Program, seconds: float) -> list[Run]:
    runs: list[Run] = []
    began = clock()
    while len(runs) < VISITS:
        patience = VISITING_SECONDS * (4 if len(runs) < FEW_VISITS else 1)
        if runs and clock() > began + patience:
            break
        # The first shows how long it takes to start. An odd answer may send it round for ever.
        limit = min(seconds / 4, 0.5 + 2 * (clock() - began) / len(runs)) if runs else seconds / 4
        runs.append(played(program, len(runs), 1 if program.graph.searches else 9, limit))
        latest = runs[-len(program.command_lines) :]
        may_differ = any(each.visitor.history or each.used_chance for each in latest)
        if len(runs) >= len(program.command_lines) and not may_differ:
            break  # every visit would be the same
    return runs


def played(
    program: Program,
    seed: int,
    turns: int,
    seconds: float,
    attempt: int = 0,
    like: Run | None = None,
) -> Run:
    """Run the program. Each attempt begins as the run that it is `like`, and goes on anew."""
    run = Run(program, seed, turns)
    run.visitor.repeat(like.visitor.history if like else [], attempt)
    latest = [0, clock()]  # the person's actions, and when that count last changed

    def is_busy() -> bool:
        """Say whether a button has set off long work that is no move, such as training."""
        if run.visitor.actions != latest[0]:
            latest[:] = run.visitor.actions, clock()
        is_long = run.visitor.pressed and clock() > latest[1] + BUTTON_SECONDS
        if is_long and program.graph.searches and not run.moments:
            program.refused.add((run.visitor.pressed, ""))
            return True
        return False

    error = guarded(run.start, seconds, is_busy).error
    if isinstance(error, Exception):
        raise error
    return run


def in_a_game(
    glimpsed: Run, glimpse: Scored | None, wanted: str | None, seconds: float
) -> Scored | None:
    """Play on for a few moves. That shows the program's mark, and what it counts as it goes."""
    if not glimpsed.program.graph.searches:  # its visits cost nothing, so they were long enough
        return glimpse
    found, replying, until = None, None, clock() + PLAYING_SECONDS
    seems_to_open = bool(glimpse and glimpse[0].first)
    for attempt in range(GAMES):  # the person may choose a cell that is taken
        run = played(glimpsed.program, glimpsed.seed, 3, seconds / 3, attempt, glimpsed)
        is_longer = len({moment.turn for moment in run.moments}) > 1
        is_last = run.visitor.history == glimpsed.visitor.history or attempt == GAMES - 1
        if is_longer or is_last:
            scored = best_seat(run, wanted)
            if scored and not scored[0].guessed:
                if scored[0].first or not seems_to_open:
                    return scored
                replying = replying or scored
            elif replying and scored and scored[0].first and is_longer:
                return scored  # in that other game, the person wrote over its first mark
            found = found or scored
            glimpse = None if is_longer else glimpse  # a longer game did not bear it out
        if is_last or (attempt >= 2 and clock() > until):
            break
    return replying or found or glimpse
