"""From the boards on which a program goes wrong to the lines that make it do so."""

from dataclasses import replace
from functools import partial
from itertools import chain
from linecache import getline
from types import FunctionType

from ttt_teach.checking.general import returns_nothing
from ttt_teach.debugging import mistakes, signs
from ttt_teach.debugging.announcing import miscalled_wins
from ttt_teach.debugging.as_played import as_played
from ttt_teach.debugging.branching import in_the_tree
from ttt_teach.debugging.cause import Cause, right_moves
from ttt_teach.debugging.cs50 import broken_promises
from ttt_teach.debugging.drawn_game import missed_draws
from ttt_teach.debugging.endings import faulty_endings
from ttt_teach.debugging.findings import Fault, Findings
from ttt_teach.debugging.helpers import Calls
from ttt_teach.debugging.limits import at_a_countdown
from ttt_teach.debugging.misleading import in_a_backward_test, in_a_blunt_score, in_a_deaf_test
from ttt_teach.debugging.misplacing import in_the_opening, in_the_placing
from ttt_teach.debugging.nodes import at_a_node
from ttt_teach.debugging.pinning import pinned
from ttt_teach.debugging.questions import in_a_blind_test, in_a_hasty_test, in_a_test_for_a_draw
from ttt_teach.debugging.rules import at_a_rule, is_an_oversight
from ttt_teach.debugging.seat import NEVER, Seat, probed
from ttt_teach.debugging.study import Study
from ttt_teach.debugging.tables import at_a_table
from ttt_teach.debugging.ties import at_a_false_tie
from ttt_teach.debugging.tree import recorded
from ttt_teach.debugging.trial_marks import in_a_trial_move
from ttt_teach.debugging.won_game import missed_wins
from ttt_teach.exercises import searches
from ttt_teach.exercises.minimax import no_move_when_lost
from ttt_teach.exercises.recursion import no_base_case
from ttt_teach.games.board import Board

FAULTS_STUDIED = 8
# The recording shows the line of these. A change elsewhere could only hide them.
_PLAIN_TO_SEE = (
    mistakes.same_position,
    searches.best_starts_at_zero,
    searches.returns_last_score,
    searches.sums_children,
)
# A search shows these too if a helper gives it the wrong player, or too few moves.
_MAY_BE_MISLED = (None, mistakes.wrong_side, mistakes.stops_early, mistakes.taken_cell)


def causes_of(found: Findings) -> tuple[list[Cause], list[FunctionType]]:
    """Return the causes, the likeliest first, and the tests for a win that are right everywhere."""
    seat = found.seat
    # If we never saw how its moves come, one that it does give shows nothing.
    crashes = [fault for fault in found.faults if fault.outcome.error and seat.way == NEVER]
    faults = sorted(crashes or found.faults, key=_unfitness)
    if found.is_real and (misplaced := in_the_placing(seat, faults)):
        return misplaced, []
    calls = Calls(seat)
    cases = _cases(seat, faults)
    study = Study(seat, [recorded(seat, *case, on_call=calls.note) for case in cases])
    endings, others, sound = faulty_endings(study, calls, plays_well=not faults)
    if not faults:
        causes = [*endings, *others]
    elif not seat.moment.run.program.graph.searches & {code.co_name for code in calls.seen}:
        rules = [in_a_hasty_test(each, sound) for each in _without_a_search(seat, faults, sound)]
        slips = [cause for cause in rules if cause.named is not mistakes.no_search]
        causes = [*endings, *slips, *others, *(c for c in rules if c not in slips)]
    else:
        searched = _in_the_search(study, faults, calls, endings, sound, cases)
        # A test for a win was tried on every position, so it outranks a mere lead.
        is_sure = all(cause.proved or cause.named for cause in searched)
        causes = [*searched, *endings] if is_sure else [*endings, *searched]
        causes += [c for c in others if c.code not in [each.code for each in causes]]
    if faults and not any(c.proved or c.named not in _MAY_BE_MISLED for c in causes[:1]):
        broken = [*broken_promises(seat, calls.seen)]
        rest = causes[1:] if broken else causes  # the first was only a lead
        causes = [*broken, *(c for c in rest if c.code not in [each.code for each in broken])]
    # A faulty test for a win would account for whatever the loop is seen to do.
    if not causes or not (endings or others or any(fault.in_its_games for fault in faults)):
        causes[:0] = miscalled_wins(found) or missed_draws(seat) or missed_wins(found)
    if found.is_only_a_lead:  # then a line that only gave a bad move may be right as it is
        causes = [c for c in causes if c.proved or c.named not in (None, mistakes.no_search)]
    return [*in_the_opening(found), *causes], sound


def _cases(seat: Seat, faults: list[Fault]) -> list[tuple[Board, list[int]]]:
    """Return the boards on which to record it, each with its dice, the best evidence first."""
    cases = [(fault.board, fault.draws) for fault in faults[:FAULTS_STUDIED]]
    cases = cases[:1] + [case for case in cases[1:] if len(case[0].moves()) <= 5]
    cases += [
        (board, []) for board in seat.boards(4 if seat.first else 5, 12 if faults else 4)[:28]
    ]
    if faults and seat.first:  # only on these does each player have a choice, below the first move
        cases += [(board, []) for board in seat.boards(5, 3)[-3:]]
    return cases


def _in_the_search(
    study: Study,
    faults: list[Fault],
    calls: Calls,
    endings: list[Cause],
    sound: list[FunctionType],
    cases: list[tuple[Board, list[int]]],
) -> list[Cause]:
    """Return the cause of its bad moves, unless its tests for a win account for them."""
    if odd := in_a_trial_move(study.seat, faults[0]):
        return [odd]
    looks = [
        in_the_tree,
        signs.at_the_end,
        signs.in_the_values,
        signs.in_any_value,
        signs.all_alike,
    ]
    if endings:  # a wrong test for a win accounts for any wrong ending
        looks = [in_the_tree, signs.in_the_values]
    sign = next(chain.from_iterable(look(study) for look in looks), None)
    if endings and not (sign and sign.named):
        return []
    if not sign and faults[0].had_tables:
        seat, fault = study.seat, faults[0]
        if stored := at_a_table(seat, fault, as_played(seat, fault), calls.seen):
            return [stored]
    cause = sign and at_a_node(study, sign, [draws for _, draws in cases])
    if not cause and (tie := at_a_false_tie(study, faults)):
        return [tie]
    cause = cause or _at_the_root(study, faults)
    asked = in_a_test_for_a_draw(cause, study.seat.moment.run.program)
    if asked is cause and cause.named in (None, no_base_case):
        asked = in_a_blunt_score(cause, calls) or cause
        sound = [test for test in sound if test.__code__ is not asked.code]
    is_early = cause.named is mistakes.stops_early
    if is_early and (hasty := in_a_hasty_test(cause, sound)) is not cause:
        asked = replace(hasty, named=None)
    if asked is not cause:  # a change to the search could only make up for that helper
        moved = pinned(study.seat, asked, faults, calls, sound)
        return [asked if moved.code is cause.code else moved]
    is_plain = cause.named in _PLAIN_TO_SEE or bool(sign and sign.is_listed and not sign.named)
    is_plain |= cause.named is returns_nothing and _is_a_bare_return(cause)
    cause = pinned(study.seat, cause, faults, calls, sound, endings, is_plain)
    if cause.named is mistakes.stops_early and not cause.proved:
        cause = at_a_countdown(cause, study.seat.moment.run.program)
    if cause.named is mistakes.swapped_players:
        cause = in_a_backward_test(study.seat, calls) or cause
    if cause.board.winner and cause.named is None and not cause.proved:
        cause = in_a_deaf_test(study.seat, calls, cause.code) or cause
    if endings and sign and sign.named is mistakes.swapped_players and not cause.proved:
        return []  # a wrong test for a win can look just like that
    if cause.named is no_base_case and not cause.proved:
        cause = in_a_blind_test(cause, sound, study.seat.moment.run.program)
    return [cause]


def _is_a_bare_return(cause: Cause) -> bool:
    return getline(cause.code.co_filename, cause.line or 0).strip() in ("return", "return None")


def _unfitness(fault: Fault) -> tuple[bool, bool, int]:
    """A fault from its own games is the best evidence, if the search there is small enough."""
    size = len(fault.board.moves())
    return size > 6, not fault.in_its_games, size


def _without_a_search(seat: Seat, faults: list[Fault], sound: list[FunctionType]) -> list[Cause]:
    """Rules may count on their own earlier moves, so other boards prove nothing against them."""
    faults = [fault for fault in faults if fault.in_its_games]
    stuck = [fault for fault in faults if fault.move not in fault.board.moves()]
    legal = [fault for fault in faults if fault.move in fault.board.moves()]
    # Rules that never lose are not expected to find every fork.
    losing = [f for f in legal if f.move is not None and seat.result(f.board.play(f.move)) < 0]
    shown = stuck[:1] + ([*filter(is_an_oversight, legal)] or losing)[:1]
    if legal and not stuck and (loop := _playouts_on(seat, (shown or legal)[0])):
        return [loop]
    return [at_a_rule(seat, fault, as_played(seat, fault, sound), faults) for fault in shown]


def _playouts_on(seat: Seat, fault: Fault) -> Cause | None:
    """Return the loop that scores its moves by random games, if it has one."""
    playouts = seat.moment.run.playouts
    if playouts.latest:  # it has one, but may not use it on this board
        playouts.latest = None
        probed(partial(Seat.ask, board=fault.board), seat)
    if not playouts.latest or fault.move is None:
        return None
    did = f"It plays {seat.label(fault.move)}, after many random games."
    due = right_moves(seat, fault.board)
    return Cause(mistakes.random_games, *playouts.latest, fault.board, did, due)


def _at_the_root(study: Study, faults: list[Fault]) -> Cause:
    """With nothing wrong below it, the move function is at fault."""
    seat, fault = study.seat, faults[0]
    cause = as_played(seat, fault)
    if all(f.move is None and seat.result(f.board) < 0 for f in faults):
        return replace(cause, named=no_move_when_lost)
    root = study.recordings[0].visits[0]
    if fault.outcome.error:
        return cause
    if seat.moment.run.dice.countless:  # it may be meant to err now and then
        return replace(cause, did=f"{cause.did} It draws a random number on the way.")
    if root not in study.nodes or not any(node.parent for node in study.nodes):
        return replace(cause, line=None)
    if not root.children or signs.searches_rightly(study, root):
        return replace(cause, named=mistakes.wrong_choice)
    return replace(cause, line=None)
