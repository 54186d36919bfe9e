"""Seats and levels that lie behind a program's menus, and seats that only seem to."""

import pytest

from tests.helpers.own_program import GAME, RULES, WINNER, assert_sound, book, diagnosis
from ttt_teach.debugging.console.judging import played_at_the_console
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.watching import played as visited


def seats(report):
    return {(seat.first, seat.beatable) for seat in report.seats}


POLLING = """
import pygame

screen = pygame.display.set_mode((300, 300))
board, opens = [" "] * 9, None
while not winner(board) and " " in board:
    pygame.event.get()
    is_down, mouse = pygame.mouse.get_pressed()[0], pygame.mouse.get_pos()
    if opens is None:
        for choice, left in ((False, 0), (True, 150)):
            if is_down and pygame.Rect(left, 0, 150, 50).collidepoint(mouse):
                opens = choice
    elif board.count("X") + opens > board.count("O"):
        board[choose(board)] = "O"
    elif is_down:
        for cell in range(9):
            square = pygame.Rect(cell % 3 * 100, cell // 3 * 100, 100, 100)
            if board[cell] == " " and square.collidepoint(mouse):
                board[cell] = "X"
"""
ZELLE = """
from graphics import *

window, board = GraphWin("Game", 900, 900), [" "] * 9
for left in (100, 500, 800):
    Rectangle(Point(left, 400), Point(left + 12, 412)).draw(window)
    while not left < (click := window.getMouse()).x < left + 12 or not 400 < click.y < 412:
        pass
while not winner(board) and " " in board:
    click = window.getMouse()
    cell = click.y // (window.height // 3) * 3 + click.x // (window.getWidth() // 3)
    if board[cell] == " ":
        board[cell] = "X"
        if " " in board and not winner(board):
            board[choose(board)] = "O"
"""
SCORE = """board[cell] = mark
            score = minimax(board, mark == "X") * (1 if mark == "O" else -1)"""
TWO_QUESTIONS = """
is_ours = {mark: input(f"Is {mark} a computer? (y/n) ") {answer} for mark in "XO"}
board, turn = [" "] * 9, "X"
while not winner(board) and " " in board:
    cell = choose(board, turn) if is_ours[turn] else int(input("Your cell, 0 to 8: "))
    if board[cell] == " ":
        board[cell], turn = turn, "XO"[turn == "X"]
"""


def test_a_menu_that_polls_the_mouse_is_not_clicked_before_it_is_seen(tmp_path):
    assert seats(diagnosis(tmp_path, RULES + POLLING)) == {(True, False), (False, False)}


def test_small_buttons_in_zelles_window_are_pressed(tmp_path):
    report = diagnosis(tmp_path, RULES + ZELLE)
    assert seats(report) == {(False, False)} and "our guess" not in repr(report)


@pytest.mark.parametrize("answer", ['== "y"', '.lower() == "y"', '!= "n"'])
def test_a_seat_is_found_where_the_same_line_also_plays_itself(tmp_path, answer):
    text = RULES.replace("def choose(board)", "def choose(board, mark)")
    text = text.replace('board[cell] = "O"\n            score = minimax(board, False)', SCORE)
    text += TWO_QUESTIONS.replace("{answer}", answer)
    assert seats(diagnosis(tmp_path, text)) == {(True, False), (False, False)}


CARELESS = """
import random

def reply(board):
    return board.index(" ")

board = [" "] * 9
board[random.randrange(9)] = "O"
while not winner(board) and " " in board:
    board[int(input("Your cell, 0 to 8: "))] = "X"
    if " " in board and not winner(board):
        board[reply(board)] = "O"
"""


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("board[random.randrange(9)]", {True}),
        ("board[4]", {True}),
        ('if input("Shall I begin? (y/n) ") == "y": board[random.randrange(9)]', {True, False}),
    ],
)
def test_a_person_who_writes_over_its_opening_makes_no_second_seat(tmp_path, opening, expected):
    text = WINNER + CARELESS.replace("board[random.randrange(9)]", opening)
    assert seats(diagnosis(tmp_path, text)) == {(first, True) for first in expected}


TOGGLE = """
import tkinter as tk

root, board = tk.Tk(), [" "] * 9

def click(cell):
    if board[cell] == " " and not winner(board):
        board[cell] = "X"
        if " " in board and not winner(board):
            board[choose(board) if level["text"] == "Hard" else board.index(" ")] = "O"

def toggle():
    level["text"] = "Easy" if level["text"] == "Hard" else "Hard"
    if SEARCHED:
        __import__("pathlib").Path("seen").touch()

for cell in range(9):
    tk.Button(root, command=lambda cell=cell: click(cell))
level = tk.Button(root, text="Hard", command=toggle)
root.mainloop()
"""


def test_the_level_is_left_alone_once_its_search_has_answered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = RULES.replace("    top, move =", "    SEARCHED.append(1)\n    top, move =", 1)
    assert_sound(diagnosis(tmp_path, f"SEARCHED = []\n{text}{TOGGLE}"))
    assert not (tmp_path / "seen").exists()


FIRST_MOVE_APART = """
def play(out=None):
    board, first = [" "] * 9, input("Your move, 0 to 8: ")
    if first.isdigit() and int(first) < 9:
        board[int(first)] = "X"
    while " " in board and not winner(board):
        board[board.index(" ")] = "O"
        print(*("|".join(board[n : n + 3]).replace(" ", "-") for n in (0, 3, 6)), sep="\\n")
        if " " in board and not winner(board):
            board[int(input("Your move, 0 to 8: "))] = "X"
"""


def test_an_answer_that_is_no_first_move_makes_no_seat_at_the_console(tmp_path):
    (tmp_path / "game.py").write_text(WINNER + FIRST_MOVE_APART)
    played = played_at_the_console(Program(tmp_path / "game.py"), None, None, 60)
    assert [(each.first, each.beatable) for each in played] == [(False, True)]


def test_a_pause_before_its_move_is_placed_is_sat_through(tmp_path):
    text = RULES.replace(
        "    return move", '    input("Press Enter to see my move")\n    return move'
    )
    report = diagnosis(tmp_path, text + GAME)
    assert_sound(report)
    assert report.function == "choose"


BY_THE_BOOK = """
def careless(board):
    return board.index(" ")

level = input("Which level? 1 - Random, 2 - Smart: ")
board, so_far = [" "] * 9, ""
while level in ("1", "2") and not winner(board) and " " in board:
    cell = BOOK[so_far] if level == "2" else careless(board)
    board[cell] = "O"
    print(*("|".join(board[n : n + 3]).replace(" ", "-") for n in (0, 3, 6)), sep="\\n")
    if " " in board and not winner(board):
        while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
            pass
        board[cell], so_far = "X", so_far + str(cell)
"""


@pytest.mark.parametrize("menu", ["1 - Random, 2 - Smart", "1 or 2"])
def test_rules_are_not_beaten_at_an_easy_level_for_want_of_a_call_of_the_hard_one(tmp_path, menu):
    text = f"BOOK = {book('')}\n{WINNER}{BY_THE_BOOK.replace('1 - Random, 2 - Smart', menu)}"
    report = diagnosis(tmp_path, text)
    assert_sound(report)
    assert "To begin, we typed `2`." in repr(report)


def test_a_crash_at_the_hard_level_is_shown_in_place_of_a_defeat_at_the_easy_one(tmp_path):
    replies = book("")
    lost = max(replies, key=len)
    del replies[lost]
    report = diagnosis(tmp_path, f"BOOK = {replies}\n{WINNER}{BY_THE_BOOK}")
    assert [(seat.beatable, seat.game) for seat in report.seats] == [(None, None)]
    assert f"it fails with `KeyError: '{lost}'`" in repr(report)


ONE_HELPER_ASKS = """
def ask(prompt, most):
    while not (answer := input(prompt)).isdigit() or int(answer) > most:
        pass
    return int(answer)

def tidy(board):
    for mark in "OX":
        for line in LINES:
            if sorted(board[cell] for cell in line) == [" ", mark, mark]:
                return next(cell for cell in line if board[cell] == " ")
    return next(cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if board[cell] == " ")

def sly(board):
    return board.index(" ")

ask("How many games? ", 9)
player = sly if ask("1. Easy  2. Hard  3. Deadly: ", 3) == 3 else tidy
board = [" "] * 9
while not winner(board) and " " in board:
    if board[cell := ask("Your cell, 0 to 8: ", 8)] == " ":
        board[cell] = "X"
        if " " in board and not winner(board):
            board[player(board)] = "O"
"""


def test_the_level_that_a_menu_calls_hardest_is_judged_though_it_plays_worse(tmp_path):
    report = diagnosis(tmp_path, WINNER + ONE_HELPER_ASKS)
    assert (report.function, seats(report)) == ("sly", {(False, True)})


def test_a_program_that_asks_for_the_size_of_its_board_gets_three(tmp_path):
    game = GAME.replace("* 9", '* int(input("Board size: ")) ** 2')
    (tmp_path / "game.py").write_text(RULES + game)
    runs = [visited(Program(tmp_path / "game.py"), seed, 1, 9) for seed in range(9)]
    assert {run.visitor.history[0] for run in runs} == {"3"}


LEVELS_IN_A_WINDOW = """
import tkinter as tk
from tkinter import simpledialog

root = tk.Tk()
level, board = tk.StringVar(), [" "] * simpledialog.askinteger("Game", "Board size") ** 2
for name in ("Easy", "Medium", "Hard", "Quit"):
    CONTROL

def click(cell):
    board[cell] = "X"
    print(choose(board))

for cell in range(9):
    tk.Button(root, command=lambda cell=cell: click(cell)).grid(row=cell // 3, column=cell % 3)
root.mainloop()
"""


@pytest.mark.parametrize(
    "control",
    [
        "tk.Radiobutton(root, text=name, variable=level, value=name)",
        "tk.Button(root, text=name, command=lambda name=name: level.set(name))",
    ],
)
def test_no_easier_level_is_chosen_in_a_window(tmp_path, control):
    (tmp_path / "game.py").write_text(RULES + LEVELS_IN_A_WINDOW.replace("CONTROL", control))
    runs = [visited(Program(tmp_path / "game.py"), seed, 1, 9) for seed in range(60)]
    assert all(run.moments and not run.errors for run in runs)
    assert {run.modules["__main__"].level.get() for run in runs} - {""} == {"Hard", "Quit"}
