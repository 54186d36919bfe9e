"""Game loops around a sound search, once the program has won."""

import pytest
from own_program import RULES, assert_sound, diagnosis

CONSOLE = """
def ask():
    while board[cell := int(input("Your cell, 1 to 9: ")) - 1] != " ":
        pass
    board[cell] = "X"

def main():
    while True:
        ask()
        if winner(board) or " " not in board:
            break
        board[choose(board)] = "O"
        # won

board = [" "] * 9
main()
"""


def test_a_loop_that_lets_the_person_move_after_losing(tmp_path):
    report = diagnosis(tmp_path, RULES + CONSOLE)
    (cause,) = report.causes
    assert (cause.mistake, cause.function, cause.board.winner) == ("plays-on", "main", "O")
    assert (RULES + CONSOLE).splitlines()[cause.line - 1].strip() == "ask()"
    assert [seat.beatable for seat in report.seats] == [False]
    assert "O has won, so the game is over" in repr(report)


@pytest.mark.parametrize(
    "ending",
    ["break", 'input("Press Enter"); return', 'input("Press Enter"); board[:] = " " * 9'],
    ids=["ends", "waits", "begins again"],
)
def test_a_loop_that_stops_at_a_win_is_not_accused(tmp_path, ending):
    game = CONSOLE.replace("# won", f"if winner(board): {ending}")
    assert_sound(diagnosis(tmp_path, RULES + game))


OPENS = """
board = [" "] * 9
while True:
    board[choose(board)] = "O"
    if winner(board) or " " not in board:
        break
    while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
        pass
    board[cell] = "X"
if winner(board):
    print("I win")
"""


@pytest.mark.parametrize(
    ("ending", "mistakes"),
    [
        ('if " " not in board:\n    print("No one wins")', ["full-before-won"]),
        ('elif " " not in board:\n    print("No one wins")', []),
        ('    print("Draw", 0)', []),
        ('print("Draw", 0)', []),
    ],
    ids=["both", "one", "a score under the win", "a score at the end"],
)
def test_a_ninth_move_that_is_called_a_win_and_then_a_draw(tmp_path, ending, mistakes):
    report = diagnosis(tmp_path, RULES + OPENS + ending)
    assert report.seats[0].last_win
    assert [cause.mistake for cause in report.causes] == mistakes


TKINTER = """
import tkinter as tk

def click(cell):
    if board[cell] != " " or over:
        return
    board[cell] = "X"
    if " " in board:
        board[choose(board)] = "O"
    if winner(board):
        label.config(text="I win")
        # won

def again():
    board[:] = " " * 9
    over.clear()

board, over, root = [" "] * 9, [], tk.Tk()
label = tk.Label(root)
buttons = [tk.Button(root, command=lambda cell=cell: click(cell)) for cell in range(9)]
tk.Button(root, text="Again", command=again)
root.mainloop()
"""


def test_a_window_whose_board_stays_open_after_a_win(tmp_path):
    (cause,) = diagnosis(tmp_path, RULES + TKINTER).causes
    assert (cause.mistake, cause.function, cause.board.winner) == ("plays-on", "click", "O")


@pytest.mark.parametrize(
    "ending",
    [
        "over.append(True)",
        "[each.config(state=tk.DISABLED) for each in buttons]",
        "[each.config(command=lambda: None) for each in buttons]",
        "[each.state(['disabled']) for each in buttons]",
        "tk.Toplevel(root).grab_set()",
        "label.place(relwidth=1, relheight=1)",
        "root.after(2000, again)",
    ],
)
def test_a_window_that_shuts_its_board_is_not_accused(tmp_path, ending):
    assert_sound(diagnosis(tmp_path, RULES + TKINTER.replace("# won", ending)))


PYGAME = """
import pygame

board, over, is_its_turn = [" "] * 9, False, False
screen = pygame.display.set_mode((300, 300))
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and not over:
            cell = event.pos[1] // 100 * 3 + event.pos[0] // 100
            if board[cell] == " ":
                board[cell], is_its_turn = "X", True
    over = " " not in board or winner(board)
    if is_its_turn and not over:
        board[choose(board)], is_its_turn = "O", False
    pygame.display.flip()
"""


def test_a_win_that_is_seen_a_frame_later_is_in_time(tmp_path):
    assert_sound(diagnosis(tmp_path, RULES + PYGAME))


def test_a_win_that_no_frame_sees(tmp_path):
    report = diagnosis(tmp_path, RULES + PYGAME.replace(" or winner(board)", ""))
    assert [cause.mistake for cause in report.causes] == ["plays-on"]


def test_a_slip_that_no_game_reaches_does_not_hide_a_fault_in_the_loop(tmp_path):
    never = 'if "O" not in board[::2] and board.count("O") > 1: return board.index(" ")'
    rules = RULES.replace("top, move = -2", f"{never}\n    top, move = -2")
    report = diagnosis(tmp_path, rules + CONSOLE)
    assert report.seats[0].faults and report.seats[0].beatable is False
    assert [cause.function for cause in report.causes] == ["main", "choose"]


def test_a_dialogue_that_grabs_nothing_leaves_the_board_open(tmp_path):
    dialogue = "tk.Button(tk.Toplevel(root), command=again).pack()"
    report = diagnosis(tmp_path, RULES + TKINTER.replace("# won", dialogue))
    assert [cause.mistake for cause in report.causes] == ["plays-on"]


OPENED_AGAIN = """
import tkinter as tk

def open_board():
    marks = [" "] * 9  # what this window shows

    def click(cell):
        if marks[cell] == " " and not winner(marks):
            marks[cell] = board[cell] = "X"
            if " " in board and not winner(board):
                move = choose(board)
                marks[move] = board[move] = "O"

    window = tk.Toplevel(root)
    for cell in range(9):
        tk.Button(window, command=lambda cell=cell: click(cell))

board, root = [" "] * 9, tk.Tk()
tk.Button(root, command=open_board)
tk.Button(root, command=open_board)
root.mainloop()
"""


def test_a_board_is_not_opened_in_two_windows_at_once(tmp_path):
    assert_sound(diagnosis(tmp_path, RULES + OPENED_AGAIN))
