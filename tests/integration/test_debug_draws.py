"""Game loops around a sound search, as a drawn game comes to its end."""

import pytest
from own_program import RULES, diagnosis

ASKING = """
def ask():
    while True:
        cell = int(input("Your cell, 1 to 9: ")) - 1
        if board[cell] == " ":
            return cell

board = [" "] * 9
"""
BY_ROWS = """
def ask():
    while True:
        row = int(input("Row: "))
        column = int(input("Column: "))
        if 0 <= row <= 2 and 0 <= column <= 2 and board[3 * row + column] == " ":
            return 3 * row + column

board = [" "] * 9
"""
NO_TEST = """
def main():
    while not winner(board) and " " in board:
        board[ask()] = "X"
        board[choose(board)] = "O"

main()
"""
ONLY_A_WIN_ENDS_IT = """
while not winner(board):
    board[ask()] = "X"
    if " " in board:
        board[choose(board)] = "O"
"""
WINDOW = """
import tkinter as tk

def reply():
    board[choose(board)] = "O"

def click(cell):
    if board[cell] == " " and not winner(board):
        board[cell] = "X"
        if not winner(board):
            reply()

board, root = [" "] * 9, tk.Tk()
for cell in range(9):
    tk.Button(root, command=lambda cell=cell: click(cell))
root.mainloop()
"""
ONE_WAY_TO_ASK = """
def frage(text, erlaubt):
    while (antwort := input(text)) not in erlaubt:
        pass
    return antwort

board = [" "] * 9
while not winner(board) and " " in board:
    board[int(frage("Feld, 0-8: ", [str(c) for c in range(9) if board[c] == " "]))] = "X"
    if " " in board:
        board[choose(board)] = "O"
frage("Ende? ", ["ja", "nein"])
"""
OPENS_AND_NEVER_ENDS = """
board = [" "] * 9
while not winner(board):
    board[choose(board)] = "O"
    if not winner(board) and board[cell := int(input("Your cell, 0 to 8: "))] == " ":
        board[cell] = "X"
"""
TWO_WINDOWS = WINDOW.replace("if not winner(board):", 'if " " in board:').replace(
    "root.mainloop()",
    """
def begin():
    start.destroy()
    reply()

start = tk.Button(root, command=begin)
root.mainloop()""",
)
UNCHECKED_ROWS = """
def ask():
    while True:
        row = int(input("Row: "))
        column = int(input("Column: "))
        if board[[0, 3, 6][row] + [0, 1, 2][column]] == " ":
            return 3 * row + column

board = [" "] * 9
"""
CALLS_ITSELF = """
def turn(is_persons):
    if is_persons:
        cell = int(input("Your cell, 0 to 8: "))
        if board[cell] != " ":
            return turn(True)
        board[cell] = "X"
    else:
        board[choose(board)] = "O"
    if not winner(board):
        turn(not is_persons)

board = [" "] * 9
input("Press Enter")
turn(True)
"""
IN_A_DICT = (
    (RULES + ASKING + NO_TEST)
    .replace('[" "] * 9', 'dict.fromkeys(range(9), " ")')
    .replace('" " not in board', '" " not in board.values()')
    .replace('" " in board', '" " in board.values()')
)
REPLY = 'board[choose(board)] = "O"'


@pytest.mark.parametrize(
    ("text", "function", "line", "words"),
    [
        (RULES + ASKING + NO_TEST, "main", REPLY, "fails with `TypeError"),
        (RULES + BY_ROWS + NO_TEST, "main", REPLY, "fails with `TypeError"),
        (
            RULES.replace("-2, None", "-2, board.index('X')") + ASKING + NO_TEST,
            "main",
            REPLY,
            "writes over the person's mark",
        ),
        (RULES + ASKING + ONLY_A_WIN_ENDS_IT, "<module>", 'board[ask()] = "X"', "again and again"),
        (RULES + WINDOW, "click", "reply()", "fails with `TypeError"),
        (RULES + OPENS_AND_NEVER_ENDS, "<module>", REPLY, "fails with `TypeError"),
        (RULES + UNCHECKED_ROWS + NO_TEST, "main", REPLY, "fails with `TypeError"),
        (RULES + CALLS_ITSELF, "turn", REPLY, "fails with `TypeError"),
        (IN_A_DICT, "main", REPLY, "a cell that the board did not have"),
    ],
    ids=[
        "crash",
        "rows",
        "overwrites",
        "never ends",
        "window",
        "opens",
        "unchecked rows",
        "calls itself",
        "dict",
    ],
)
def test_a_loop_that_wants_a_tenth_move(tmp_path, text, function, line, words):
    report = diagnosis(tmp_path, text)
    (cause,) = report.causes
    assert (cause.mistake, cause.function) == ("tenth-move", function)
    assert text.splitlines()[cause.line - 1].strip() == line
    assert (cause.board.moves(), cause.board.score("X")) == ([], 0)
    assert [seat.beatable for seat in report.seats] == [False]
    assert words in repr(report)
    assert "Likely cause" in repr(report)
    assert "never leads to a wrong move" not in repr(report)


@pytest.mark.parametrize(
    "game",
    [
        ASKING + NO_TEST.replace(REPLY, f'if " " in board:\n            {REPLY}'),
        ASKING
        + NO_TEST.replace(
            REPLY, 'if (cell := choose(board)) is not None:\n            board[cell] = "O"'
        ),
        ASKING
        + NO_TEST.replace(
            REPLY, f'input("Press Enter")\n        if " " in board:\n            {REPLY}'
        ),
        ASKING
        + ONLY_A_WIN_ENDS_IT
        + '    elif input("Again? y/n") == "y":\n        board[:] = " " * 9\n'
        "    else:\n        break\n",
        WINDOW.replace("if not winner(board):", 'if " " in board:'),
        ONE_WAY_TO_ASK,
        TWO_WINDOWS,
    ],
    ids=[
        "tests first",
        "copes with none",
        "pauses",
        "plays again",
        "window",
        "asks at the end",
        "menu",
    ],
)
def test_a_loop_that_copes_with_a_full_board_is_not_accused(tmp_path, game):
    assert diagnosis(tmp_path, RULES + game).causes == []
