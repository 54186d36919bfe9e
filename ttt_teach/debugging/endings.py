"""Which of a program's tests for a win, or for the end of a game, are to blame."""

from dataclasses import replace
from functools import partial
from itertools import islice
from types import FunctionType

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.ending_lines import as_outcomes, at_its_line, shown
from ttt_teach.debugging.helpers import Calls
from ttt_teach.debugging.study import Study
from ttt_teach.debugging.tree import recorded
from ttt_teach.debugging.truth import facts
from ttt_teach.debugging.win_tests import SECONDS, Tested, every_board, lanes_won, tested
from ttt_teach.exercises.start import ending_mistake
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival
from ttt_teach.running.guard import guarded
from ttt_teach.tracing.recorder import Node


def faulty_endings(
    study: Study, calls: Calls, plays_well: bool
) -> tuple[list[Cause], list[Cause], list[FunctionType]]:
    """Return the causes in the tests for a win that its moves rest on, those in its other tests,
    and the tests that are right everywhere.

    An odd answer may be meant, or do no harm. So a test is blamed only if it misleads the search,
    or if it plainly tries to know every win and fails.
    """
    run = study.seat.moment.run
    graph = run.program.graph
    with run.surroundings():
        helpers = [*calls.helpers(), *calls.other_helpers()]
        results = [guarded(partial(tested, each), SECONDS).value for each in helpers]
    tests: list[Tested] = [result for result in results if result]
    searches = bool(graph.searches & {code.co_name for code in calls.seen})
    found: dict[bool, list[Cause]] = {True: [], False: []}
    blamed: set[str] = set()
    # A part of a test that knows every win, and who has won, does all that is asked of it.
    complete = [t for t in tests if not t.wrong and len({t.usual[e] for e in (None, *"XO")}) == 3]
    vouched_for = {name for test in complete for name in graph.reached(test.name)}
    # `game_over` is wrong only because the `winner` that it calls is.
    for whole in sorted(tests, key=lambda test: len(graph.reached(test.name))):
        test, code = _own_part(whole, tests), whole.helper.function.__code__
        is_used = code in (calls.consulted if searches else calls.seen)
        if not test.wrong or graph.reached(test.name) & blamed or test.name in vouched_for:
            continue
        if plays_well and is_used and _settles_the_last_move(test):
            continue
        if _is_plainly_wrong(test) or (is_used and searches and _misleads(study, test)):
            cause = replace(at_its_line(test, shown(test)), false_ends=_false_ends(test))
            found[is_used].append(cause)
            blamed.add(test.name)
    odd = {test.helper.function for test in tests if test.wrong and test.helper.kept_in}
    right = [test.helper.function for test in tests if not (test.wrong or test.crashes)]
    sound = [function for function in dict.fromkeys(right) if function not in odd]
    return found[True], found[False], sound


def _false_ends(test: Tested) -> dict[Board, str]:
    """Return the open games that it takes for won, whoever began, each with the winner."""
    marks = {test.usual[mark]: mark for mark in "XO" if test.usual[mark] != test.usual[None]}
    if not any(board.moves() and got in marks for board, got in test.wrong.items()):
        return {}
    boards = [b for opener in "XO" for b in facts(opener) if isinstance(b, Board) and b.moves()]
    with test.helper.seat.moment.run.surroundings():
        answers = guarded(lambda: {b: test.helper.gist(b) for b in boards}, SECONDS).value or {}
    # A test that only says "won" leaves the game to credit whoever moved last.
    is_plain = test.usual["X"] == test.usual["O"]
    return {b: rival(b.turn) if is_plain else marks[a] for b, a in answers.items() if a in marks}


def _own_part(test: Tested, tests: list[Tested]) -> Tested:
    """Leave out the wins that are not its job, if it has only the rows, say, to look at."""
    graph = test.helper.seat.moment.run.program.graph
    steps = {lane[1] - lane[0] for lane in test.lanes}  # 1 for rows and 3 for columns
    if steps & {2, 4} and sum(len(other.lanes) == 1 for other in tests) < 2:
        steps |= {2, 4}  # the diagonals go together, unless each has its own test
    has_help = any(
        other.lanes - test.lanes
        and (test.name in graph.reached(other.name) or not other.lanes & test.lanes)
        for other in tests
    )
    if not has_help:
        return test
    own = {
        board: got
        for board, got in test.wrong.items()
        if not board.winner or any(lane[1] - lane[0] in steps for lane in lanes_won(board))
    }
    return replace(test, wrong=own)


def _settles_the_last_move(test: Tested) -> bool:
    """Say whether it is odd only where one move is left, in whichever cell. That may be meant."""
    left = {tuple(board.moves()) for board in test.wrong}
    return len(left) > 1 and all(len(moves) == 1 for moves in left)


def _is_plainly_wrong(test: Tested) -> bool:
    """Say whether it knows most lanes, and yet misses a win or sees a false one."""
    wins = [test.usual[mark] for mark in "XO" if test.usual[mark] != test.usual[None]]
    at_first = test.wrong.get(test.helper.seat.start, test.usual[None])
    if len(test.lanes) < 5 or at_first in wins:  # no game could begin: it wants another board
        return False
    return any(
        "." in board.cells
        and (got in wins or (board.winner and got in (at_first, test.usual[None])))
        for board, got in test.wrong.items()
    )


def _misleads(study: Study, test: Tested) -> bool:
    seat = study.seat
    parents = [
        board for board in every_board(seat)[::-1] if board.turn == seat.mark and board.moves()
    ]

    def visits(board: Board) -> list[Node]:
        """Return a node for the board, unless its searches from just above cut it off."""
        pairs = ((p, zip(p.cells, board.cells, strict=True)) for p in parents if p != board)
        above = (parent for parent, cells in pairs if all(a in (".", b) for a, b in cells))
        nodes = (node for parent in islice(above, 3) for node in recorded(seat, parent, []).visits)
        return [*islice((node for node in nodes if node.position == board), 1)]

    share = 1 / 3 if ending_mistake(as_outcomes(test)) else 2 / 3
    for is_over in (True, False):  # an odd answer on one kind of board may do no harm
        wrong = [board for board in test.wrong if is_over != bool(board.moves())]
        wrong = [board for board in wrong if board.cells.count(".") <= 3] or wrong[-8:]
        tried = [node for board in wrong[:: len(wrong) // 8 + 1] for node in visits(board)]
        if tried and sum(map(study.misjudges_the_end, tried)) >= share * len(tried):
            return True
    return False
