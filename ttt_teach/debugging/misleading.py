"""Helpers that answer steadily, and so pass as tests for a win, but mix up who has won."""

import ast
import re
from collections import Counter
from dataclasses import replace
from numbers import Real
from types import CodeType
from typing import Any

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.ending_lines import shown
from ttt_teach.debugging.helpers import Calls, Helper
from ttt_teach.debugging.questions import answers_to, blamed_on
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.win_tests import SECONDS, Tested, ending_of, every_board
from ttt_teach.games.board import Board
from ttt_teach.games.position import rival
from ttt_teach.running.guard import guarded

_SCORES = r"(?i)eval|score|util"


def in_a_backward_test(seat: Seat, calls: Calls) -> Cause | None:
    """Blame a helper that is named for the winner, and gives the loser's letter for every win."""
    letters = {mark: {(str(seat.symbols[rival(mark)]),)} for mark in "XO"}
    for helper in [each for each in calls.helpers() if "win" in each.function.__name__.lower()]:
        if all(_answers(helper, mark) == letters[mark] for mark in "XO"):
            return _on_a_win(helper, "{} has won.")
    return None


def in_a_deaf_test(seat: Seat, calls: Calls, asker: CodeType) -> Cause | None:
    """Blame a helper that a function asks about each mark, and that says yes whoever has won."""
    nodes = ast.walk(seat.moment.run.program.definition_of(asker) or ast.Pass())
    questions = {ast.unparse(node) for node in nodes if isinstance(node, ast.Call)}
    asked = Counter(each.partition("(")[0].rpartition(".")[2] for each in questions)
    for helper in calls.helpers():
        is_asked_twice = helper.marks and asked[helper.function.__name__] > 1
        if is_asked_twice and _answers(helper, "X") == _answers(helper, "O") == {(True, True)}:
            return _on_a_win(helper, "Only {} has won.")
    return None


def in_a_blunt_score(cause: Cause, calls: Calls) -> Cause | None:
    """For a finished game that is misjudged: blame a helper that scores two endings alike."""
    own = ending_of(cause.board)
    given = {event.call.code: event for event in answers_to(cause)}
    for helper in calls.helpers() if own else ():
        event = given.get(helper.function.__code__)
        if not event or helper.marks or not re.search(_SCORES, helper.function.__name__):
            continue
        scores = {ending: _answers(helper, ending) for ending in ("X", "O", "draw")}
        are_numbers = all(isinstance(gist[0], Real) for each in scores.values() for gist in each)
        if are_numbers and any(scores[e] & scores[own or ""] for e in scores if e != own):
            return replace(blamed_on(cause, event), named=None)
    return None


def _ended(seat: Seat, ending: str) -> list[Board]:
    boards = [board for board in every_board(seat) if ending_of(board) == ending]
    return boards[:: len(boards) // 25 + 1]


def _answers(helper: Helper, ending: str) -> set[Any]:
    """Return what a helper says of some games with this ending."""
    boards = _ended(helper.seat, ending)
    with helper.seat.moment.run.surroundings():
        return guarded(lambda: {*map(helper.gist, boards)}, SECONDS).value or set()


def _on_a_win(helper: Helper, due: str) -> Cause:
    """Show a helper's answer on the opener's quickest win."""
    winner = helper.seat.opener
    board, (answer,) = _ended(helper.seat, winner)[0], _answers(helper, winner)
    right = tuple(mark == winner for mark in "XO") if helper.marks else (winner,)
    usual = {None: (), "draw": (), winner: right, rival(winner): right[::-1]}
    cause = shown(Tested(helper, usual, {board: answer}))
    return replace(cause, named=None, due=due.format(winner))
