"""A function that does what it was written to do is not blamed for one beside it."""

import ast
from pathlib import Path

import pytest
from own_program import GAME, RULES, WINNER, diagnosis

from ttt_teach.debugging.changes import common_changes
from ttt_teach.debugging.editing import Words

COURSE = (Path(__file__).parents[1] / "programs/course_ok_mixed_return_types.py.txt").read_text()


def blamed(folder, text):
    """Return the function of the first cause, and the text of its line."""
    cause = diagnosis(folder, text).causes[0]
    return cause.function, text.splitlines()[cause.line - 1].strip()


def test_a_part_of_a_sound_test_is_not_blamed_when_the_wrong_side_is_asked_about(tmp_path):
    search = """
def wins_in(board, mark, a, b, c):
    if board[a] == board[b] == board[c] == mark:
        return True

def has_won(board, mark):
    for line in LINES:
        if wins_in(board, mark, *line):
            return True

def value(board, mark):
    if has_won(board, mark):
        return 1
    scores = []
    for cell in range(9):
        if board[cell] == " ":
            scores.append(-value([*board[:cell], mark, *board[cell + 1 :]], "XO"[mark == "X"]))
    return max(scores, default=0)

def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    return min(free, key=lambda cell: value([*board[:cell], "O", *board[cell + 1 :]], "X"))
"""
    assert blamed(tmp_path, WINNER + search + GAME)[0] == "value"


def test_a_countdown_that_starts_at_zero_is_blamed_where_it_starts(tmp_path):
    text = (
        RULES.replace("maximizing, alpha=-9", "maximizing, depth, alpha=-9")
        .replace("not maximizing, alpha", "not maximizing, depth - 1, alpha")
        .replace('if " " not in board:', "if depth == 0:")
        .replace("minimax(board, False)", "minimax(board, False, 0)")
    )
    assert blamed(tmp_path, text + GAME) == ("choose", "score = minimax(board, False, 0)")


def test_a_search_that_never_changes_sides_is_not_blamed_on_its_caller(tmp_path):
    search = """
def low(board, mark):
    if winner(board) or " " not in board:
        return int(winner(board) == "O")
    return min(high(after, mark) for after in tried(board, mark))

def high(board, mark):
    if winner(board) or " " not in board:
        return int(winner(board) == "O")
    return max(low(after, mark) for after in tried(board, mark))

def tried(board, mark):
    return [[*board[:c], mark, *board[c + 1 :]] for c in range(9) if board[c] == " "]

def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    return max(free, key=lambda cell: low([*board[:cell], "O", *board[cell + 1 :]], "O"))
"""
    assert blamed(tmp_path, WINNER + search + GAME)[0] == "low"


def test_a_slip_that_was_copied_for_each_kind_of_lane_is_found(tmp_path):
    test = """
def has_won(b, mark):
    won = [b[0] == b[4] == b[8] and b[4] != mark]
    won += [b[2] == b[4] == b[6] and b[4] != mark]
    won += [b[n] == b[n + 1] == b[n + 2] and b[n] != mark for n in (0, 3, 6)]
    won += [b[n] == b[n + 3] == b[n + 6] and b[n] != mark for n in (0, 1, 2)]
    return True in won
"""
    ends = (
        'if has_won(board, "O"):\n        return 1\n    if has_won(board, "X"):\n        return -1'
    )
    text = RULES.replace(
        'if winner(board):\n        return 1 if winner(board) == "O" else -1', ends
    )
    cause = diagnosis(tmp_path, test + text + GAME).causes[0]
    assert cause.function == "has_won"
    changes = common_changes(blamed, ast.parse(test).body[0], Words([], [], *[set()] * 5))
    flips = [[ast.unparse(new) for _, new in edits] for edits, _ in changes]
    assert ["b[4] == mark", "b[4] == mark", "b[n] == mark", "b[n] == mark"] in flips


@pytest.mark.parametrize("fallback", ["a_corner", "any_cell"])
def test_a_helper_with_one_rule_is_not_blamed_for_when_it_is_used(tmp_path, fallback):
    rules = f"""
import random

def a_corner(board):
    if board[0] == " ":
        return 0
    if board[2] == " ":
        return 2
    if board[6] == " ":
        return 6
    return 8 if board[8] == " " else None

def any_cell(board):
    if " " not in board:
        return None, None
    return random.choice([cell for cell in range(9) if board[cell] == " "])

def choose(board):
    for mark in "OX":
        for cell in range(9):
            if board[cell] == " " and winner([*board[:cell], mark, *board[cell + 1 :]]):
                return cell
    if " " in board[0:3:2] + board[6:9:2]:
        return {fallback}(board)
    return board.index(" ")
"""
    assert blamed(tmp_path, WINNER + rules + GAME) == ("choose", f"return {fallback}(board)")


def test_a_test_of_the_row_that_it_is_given_is_not_blamed_for_the_others(tmp_path):
    test = """
def won_row(board, start):
    return board[start] != " " and board[start] == board[start + 1] == board[start + 2]
"""
    text = RULES.replace("    if winner(board):\n", "    if won_row(board, 0):\n")
    causes = diagnosis(tmp_path, test + text + GAME).causes
    assert causes
    assert "won_row" not in [cause.function for cause in causes]


@pytest.mark.parametrize(
    ("old", "new", "function"),
    [
        (
            "    free = set()\n",
            "    free = set()\n    if not terminal(field):\n        return []\n",
            "actions",
        ),
        (
            "    marks = sum(field, [])\n",
            "    marks = sum(field, [])\n    if marks:\n        return 0\n",
            "player",
        ),
    ],
)
def test_the_functions_of_cs50_are_held_to_what_that_course_asks(tmp_path, old, new, function):
    broken = COURSE.replace(old, new).replace("return least, pick", "return None")
    assert blamed(tmp_path, broken.replace("return most, pick", "return None"))[0] == function


def test_a_search_that_is_told_the_right_mark_is_blamed_for_using_the_other(tmp_path):
    search = """
def best(board, mark):
    other = "XO"[mark == "X"]
    if winner(board) or " " not in board:
        return int(winner(board) == "X"), None
    options = []
    for cell in [cell for cell in range(9) if board[cell] == " "]:
        options.append((best([*board[:cell], other, *board[cell + 1 :]], other)[0], cell))
    return min(options)

def choose(board):
    return best(board, "O")[1]
"""
    assert blamed(tmp_path, WINNER + search + GAME)[0] == "best"
