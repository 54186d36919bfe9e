"""Searches that are begun afresh for each depth."""

import pytest

from tests.helpers.own_program import FAIR_GAME, assert_sound, blamed, diagnosis, spoiled

LIMITED = spoiled(
    ("def minimax(board, maximizing,", "def minimax(board, depth, maximizing,"),
    ('    if " " not in board:', '    if " " not in board or depth == 0:'),
    ("minimax(board, not maximizing,", "minimax(board, depth - 1, not maximizing,"),
    ("def choose(board):", "def search(board, depth):"),
    ("minimax(board, False)", "minimax(board, depth - 1, False)"),
    ("    return move\n", "    return top, move\n"),
)
DEEPENING = """

def choose(board):
    for depth in range(1, board.count(" ") + 1):
        value, move = search(board, depth)
    return move
"""
PROGRAM = LIMITED + DEEPENING + FAIR_GAME


def test_the_move_is_that_of_the_last_depth(tmp_path):
    report = diagnosis(tmp_path, PROGRAM)
    assert_sound(report)
    assert report.function == "choose"


@pytest.mark.parametrize("depths", ['board.count(" ") + 1', "10"])
@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("best = -2 if maximizing else 2", "best = 0", ("best-starts-at-zero", "minimax")),
        ("if score > top:", "if score < top or move is None:", (None, "search")),
    ],
)
def test_a_slip_is_found_in_the_last_round(tmp_path, depths, old, new, found):
    text = PROGRAM.replace(old, new).replace('board.count(" ") + 1', depths)
    report = diagnosis(tmp_path, text)
    assert report.function == "choose"
    assert [(cause.mistake, cause.function) for cause in report.causes] == [found]


def test_too_few_rounds_are_blamed_on_the_loop(tmp_path):
    text = PROGRAM.replace('board.count(" ") + 1', "4")
    report = diagnosis(tmp_path, text)
    assert (report.causes[0].mistake, blamed(report, text)) == (
        "stops-early",
        "for depth in range(1, 4):",
    )
