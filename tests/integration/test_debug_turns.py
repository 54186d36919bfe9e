"""Game loops that ask a sound search for a move, and then do something else."""

import pytest
from own_program import FAIR_GAME, RULES, assert_sound, blamed, diagnosis

BY_TURNS = """

board, turn = [" "] * 9, "X"
while not winner(board) and " " in board:
    if turn == "X":
        if board[cell := int(input("Your cell, 0 to 8: "))] == " ":
            board[cell], turn = "X", "O"
    else:
        move = choose(board)
        board[move] = "O"
        turn = "X"
"""
WINDOW = """
import tkinter as tk

board, root = [" "] * 9, tk.Tk()


def press(cell):
    if board[cell] == " " and not winner(board):
        board[cell] = "X"
        if " " in board and not winner(board):
            move = choose(board)
            root.after(500, lambda: place(move))


def place(move):
    board[move] = "O"


for cell in range(9):
    tk.Button(root, command=lambda cell=cell: press(cell)).grid(row=cell // 3, column=cell % 3)
root.mainloop()
"""
PLACING = 'board[move] = "O"'


@pytest.mark.parametrize(
    ("game", "old", "new", "did"),
    [
        (FAIR_GAME, PLACING, 'board[move] = "X"', "writes the person's mark"),
        (WINDOW, PLACING, 'board[move] = "X"', "writes the person's mark"),
        (FAIR_GAME, PLACING, 'board[cell] = "O"', "writes over the person's mark"),
        (FAIR_GAME, PLACING, 'board[move] == "O"', "makes no move"),
        (BY_TURNS, '        turn = "X"', '        turn == "X"', "moves in a row"),
    ],
    ids=["wrong mark", "wrong mark in a window", "wrong cell", "no move", "turn kept"],
)
def test_the_call_is_named_with_what_the_loop_did(tmp_path, game, old, new, did):
    text = RULES + game.replace(old, new)
    report = diagnosis(tmp_path, text)
    assert [cause.mistake for cause in report.causes] == ["move-not-played"]
    assert blamed(report, text) == "move = choose(board)" and did in report.causes[0].did
    assert "cannot be beaten" not in repr(report)


@pytest.mark.parametrize(
    "game",
    [
        BY_TURNS,
        WINDOW,
        FAIR_GAME.replace(PLACING, f'input("Shall I go on? "); {PLACING}'),
        FAIR_GAME.replace(PLACING, 'board[int(input(f"Try {move}. O, your cell: "))] = "O"'),
    ],
    ids=["by turns", "after a timer", "after a question", "only a hint"],
)
def test_a_fair_turn_is_not_named(tmp_path, game):
    assert_sound(diagnosis(tmp_path, RULES + game))
