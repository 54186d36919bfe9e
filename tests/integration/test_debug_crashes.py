"""Games that stop on an error, however well the search plays."""

import nbformat
import pytest
from own_program import FAIR_GAME, HASTY, RULES, assert_sound, blamed, diagnosis, spoiled

from ttt_teach import debug

OPENS = """

def play():
    board, is_its_turn = [" "] * 9, True
    while not winner(board) and " " in board:
        if is_its_turn:
            reply(board)
        else:
            while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
                pass
            board[cell] = "X"
        print("The last move was", cell)
        is_its_turn = not is_its_turn


def reply(board):
    board[choose(board)] = "O"


play()
"""


def test_a_line_that_fails_before_the_game_is_named_and_the_search_still_judged(tmp_path):
    text = RULES + "screen = Screen()\n" + FAIR_GAME
    report = diagnosis(tmp_path, text)
    assert [seat.beatable for seat in report.seats] == [False]
    assert (report.causes[0].mistake, blamed(report, text)) == ("no-value", "screen = Screen()")
    assert "Likely cause" in repr(report) and "On this board" not in repr(report)


def test_the_cause_of_a_defeat_comes_before_such_a_line(tmp_path):
    report = diagnosis(tmp_path, HASTY + "screen = Screen()\n" + FAIR_GAME)
    assert [cause.mistake for cause in report.causes] == ["best-starts-at-zero", "no-value"]


def test_a_misspelt_name_that_stops_the_game_and_the_search_is_proof(tmp_path):
    text = spoiled(("return None", "return none")) + FAIR_GAME
    report = diagnosis(tmp_path, text)
    assert ([c.mistake for c in report.causes], blamed(report, text)) == (
        ["no-value"],
        "return none",
    )
    assert "on this board it makes no legal move" in repr(report)


@pytest.mark.parametrize("question", ["", "name = input('Your name? ')\n"])
def test_a_loop_that_fails_after_its_opening_move_is_named(tmp_path, question):
    text = RULES + question + OPENS
    report = diagnosis(tmp_path, text)
    assert (report.causes[0].mistake, report.causes[0].function) == ("no-value", "play")
    assert blamed(report, text) == 'print("The last move was", cell)'


def test_that_loop_is_cleared_once_the_name_has_a_value(tmp_path):
    game = OPENS.replace("def play():", "def play(cell=None):")
    assert_sound(diagnosis(tmp_path, RULES + game))


@pytest.mark.parametrize(
    "lines",
    [
        "display('Welcome')\n",
        "from tkinter import *\nscreen = Screen()\n",
        "def later():\n    return Screen()\n",
        "open('no such picture')\nprint(size)\n",
    ],
    ids=["from IPython", "from a star", "never run", "after another error"],
)
def test_a_name_that_may_do_no_harm_is_not_named(tmp_path, lines):
    assert_sound(diagnosis(tmp_path, RULES + lines + FAIR_GAME))


def test_a_stale_cell_in_a_notebook_is_not_named(tmp_path):
    cells = [nbformat.v4.new_code_cell(text) for text in (RULES, "print(old)", FAIR_GAME)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "game.ipynb")
    assert_sound(debug(tmp_path / "game.ipynb"))


def test_another_error_that_stops_every_game_is_quoted_and_not_blamed(tmp_path):
    report = diagnosis(tmp_path, RULES + FAIR_GAME.replace("choose(board)", "choose()"))
    assert report.causes == []
    assert "its own game, it failed with `TypeError" in repr(report)
    assert "move = choose()" in repr(report)
