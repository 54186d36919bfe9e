"""Seats that a clean verdict on the others would hide. They count only if real games prove them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf

from ttt_teach.debugging.calibrating import skill_of
from ttt_teach.debugging.grids import blanks_of, marked_boards, marks_on
from ttt_teach.debugging.hardness import speaks_of_levels
from ttt_teach.debugging.inferring import seats_from, seats_like
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.visitor import Halt
from ttt_teach.debugging.watching import in_a_game, played, watched_seats
from ttt_teach.games.position import rival
from ttt_teach.running.guard import guarded

VISITS = 8  # that are played on, in search of one against a person
SENSIBLE = 0.8  # of small boards, which rules that win and block play well, and chance does not


def overlooked_seats(seats: list[Seat], runs: list[Run], seconds: float) -> list[Seat]:
    """Return the seats of a game besides these, which its search plays badly or not at all."""
    if not seats[0].moment.run.program.graph.searches:
        return []
    found = {(seat.mark, seat.first): seat for seat in seats}
    others = _with_few_legal_moves(seats[0], runs, seconds) if len(seats) == 1 else ()
    for seat in (*others, *_against_itself(seats[0], seconds), *_given_to_rules(runs, seconds)):
        if seat.symbols == seats[0].symbols:
            found.setdefault((seat.mark, seat.first), replace(seat, needs_proof=True))
    unheeded = _after_the_other_answer(seats[0], seconds) if len(found) == 1 else []
    return [seat for seat in found.values() if seat.needs_proof] + unheeded


def _after_the_other_answer(known: Seat, seconds: float) -> list[Seat]:
    """Return the same seat again, if the person may choose a mark and only the search heeds it."""
    run = known.moment.run
    choices = run.visitor.history[: known.moment.choices]
    places = [n for n in run.visitor.typed if n < len(choices) and choices[n] in [*"XOxo"]]
    if not places:
        return []
    # Every other answer stays, since it may set the level.
    answer = rival(choices[places[-1]].upper())
    choices[places[-1]] = answer = answer if answer in run.program.texts else answer.lower()
    other = Run(run.program, run.seed, 0)
    other.visitor.history = choices
    seat, skill = in_a_game(other, None, None, seconds) or (known, 1)
    is_alike = (seat.mark, seat.first, seat.symbols) == (known.mark, known.first, known.symbols)
    is_worse = not seat.guessed and skill < skill_of(known)
    return [replace(seat, needs_proof=True, answer=answer)] if is_alike and is_worse else []


def _with_few_legal_moves(known: Seat, runs: list[Run], seconds: float) -> list[Seat]:
    """Return the other mark's seat, if one line asks for the moves of both."""
    visits = {repr(run.visitor.history): run for run in runs}.values()
    for run in islice((run for run in visits if seats_like(known, run)), VISITS):
        longer = played(run.program, run.seed, 2, seconds / 10, like=run)
        # An answer that it does not expect may have it play both marks.
        if len(longer.visitor.history) > len(run.visitor.history) or longer.errors:
            return seats_like(known, longer)
    return []


def _against_itself(known: Seat, seconds: float) -> list[Seat]:
    """Return the second player's seat, if nobody is asked and one function moves for both."""
    if known.has_real_games or known.level or not (known.moment.first and known.first):
        return []
    run, code = (
        Run(known.moment.run.program, known.moment.run.seed, inf),
        known.moment.function.__code__,
    )
    replies: list[Moment] = []

    def on_call(moment: Moment) -> None:
        if moment.function.__code__ is code and moment.earlier == 1:
            replies.append(moment)
            raise Halt

    run.on_call = on_call
    guarded(run.start, seconds / 4)
    return [] if run.visitor.history else seats_from(known, replies)


def _given_to_rules(runs: list[Run], seconds: float) -> Iterator[Seat]:
    """Yield the seats that it plays by rules alone, unless those may be an easy level."""
    program = runs[0].program
    if speaks_of_levels(program.texts) or not any(map(_went_on_with_no_search, runs)):
        return
    for seat in watched_seats(program.shunning_its_searches(), None, seconds)[0]:
        if not seat.guessed and skill_of(seat) >= SENSIBLE:
            yield seat


def _went_on_with_no_search(run: Run) -> bool:
    boards = () if run.moments else marked_boards([*run.modules.values()])
    return any(marks_on(values, blanks_of(values)).total() > 3 for values in boards)
