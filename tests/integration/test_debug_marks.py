"""Programs whose marks have to be told from other names and answers."""

import pytest

from tests.helpers.own_program import RULES, assert_sound, diagnosis
from ttt_teach.debugging.answers import likely_answers

NUMBERED = RULES.replace('" "', "0").replace('"X"', "{x}").replace('"O"', "{o}")
ALONE = """

board = [0] * 9
while not winner(board) and 0 in board:
    board[choose(board)] = {o}
    if 0 in board:
        board[board.index(0)] = {x}
"""


@pytest.mark.parametrize(
    "names", ["X, O = 1, -1\nGAME_X, GAME_O = 2, 3\n", "X, O = 1, -1\nO_WINS = 3\n"]
)
def test_the_name_of_a_result_is_no_mark(tmp_path, names):
    report = diagnosis(tmp_path, names + (NUMBERED + ALONE).format(x="X", o="O"))
    assert_sound(report)
    assert report.seats[0].seat.symbols == {"X": 1, "O": -1}


def test_marks_that_its_search_does_not_write_prove_no_defeat(tmp_path):
    names = "PLAYER_X, PLAYER_O = 1, -1\nGAME_O = 3\n"
    text = names + (NUMBERED + ALONE).format(x="PLAYER_X", o="PLAYER_O")
    report = diagnosis(tmp_path, text)
    assert_sound(report)


def test_a_number_from_the_next_menu_is_not_typed_for_a_mark():
    code = "mark = input('X or O? ')\nif input('Which search? ') == '1' or mark == '0':"
    assert {*likely_answers("X or O? ", code, False)} == {*"XOxo0"}


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [
        ("Kies '1' voor minimax of '2' voor alfa-bèta: ", "12"),
        ("[0] hrát  [1] dívat se  [2] konec ", "012"),
        ("A cell, from '1' to '9': ", "12345678"),
    ],
)
def test_the_keys_that_a_menu_quotes_are_typed(prompt, answers):
    assert {*likely_answers(prompt, "int(", False)} == {*answers}


def test_numbers_for_marks_hide_no_trial_move_that_stays(tmp_path):
    game = """

board = [0] * 9
input("What is your name? ")
while not winner(board) and 0 in board:
    choose(board)
    if not winner(board) and 0 in board:
        board[int(input("Your cell, 0 to 8: "))] = -1
"""
    undo = "            board[cell] = 0\n            if maximizing:"
    rules = NUMBERED.format(x=-1, o=1).replace(undo, "            if maximizing:")
    rules = rules.replace("    return move\n", "    board[move] = 1\n")
    report = diagnosis(tmp_path, rules + game)
    assert (report.causes[0].mistake, report.causes[0].function) == ("move-not-undone", "minimax")
