"""Windows whose player we cannot call, and so play at their own buttons."""

import pytest

from tests.helpers.own_program import HASTY, RULES, WINNER, book, diagnosis
from ttt_teach import Board
from ttt_teach.debugging.console.judging import played_at_the_console
from ttt_teach.debugging.program import Program

WINDOW = """
import tkinter as tk
from tkinter import messagebox

root, board = tk.Tk(), [" "] * 9
player, opens = choose, False


def put(cell, mark):
    board[cell] = mark
    buttons[cell].config(text=mark)


def click(cell):
    if board[cell] == " " and not winner(board):
        put(cell, "X")
        if " " in board and not winner(board):
            put(player(board), "O")


def begin():
    if opens and "X" not in board and "O" not in board:
        put(player(board), "O")


buttons = [None] * 9
for cell in range(9):
    buttons[cell] = tk.Button(root, text="", command=lambda cell=cell: click(cell))
    buttons[cell].grid(row=cell // 3, column=cell % 3)
# menu
root.mainloop()
"""
FIRST_FREE = '\ndef choose(board):\n    return board.index(" ")\n'
OPENING = WINDOW.replace("choose, False", "choose, True").replace("# menu", "# menu\nbegin()")


def at_its_buttons(folder, text):
    (folder / "game.py").write_text(text)
    return played_at_the_console(Program(folder / "game.py"), None, None, 60)


def assert_loses_by_first_free(game):
    board = Board()
    for place, cell in enumerate(game):
        assert place % 2 == 0 or cell == board.moves()[0]
        board = board.play(cell)
    assert board.winner == "X"


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"in range(9):\n    buttons": "in (4, 0, 8, 1, 2, 3, 5, 6, 7):\n    buttons"},
        {"grid(row=cell // 3, column=cell % 3)": "place(x=cell % 3 * 50, y=cell // 3 * 50)"},
        {
            "buttons = [None] * 9": "buttons, rows = [None] * 9, [tk.Frame(root) for _ in '123']",
            "Button(root": "Button(rows[cell // 3]",
            "grid(row=cell // 3, column=cell % 3)": "pack()",
        },
        {"text=mark": "image=tk.PhotoImage(file=f'box/{mark}.png').subsample(2)"},
        {'text=""': "text=cell"},
        {'put(player(board), "O")': 'root.after(9, lambda: put(player(board), "O"))'},
        {"root.mainloop()": ""},
    ],
    ids=["grid", "any order", "place", "pack", "pictures", "numbers", "later", "no mainloop"],
)
def test_the_board_is_read_off_nine_buttons(tmp_path, changes):
    text = WINDOW
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    (played,) = at_its_buttons(tmp_path, WINNER + FIRST_FREE + text)
    assert_loses_by_first_free(played.game)


def test_a_sound_one_is_cleared_and_a_faulty_search_is_beaten(tmp_path):
    for rules, is_beatable in ((RULES, False), (HASTY, True)):
        (played,) = at_its_buttons(tmp_path, rules + OPENING)
        assert (played.mark, played.first, played.beatable) == ("O", True, is_beatable)


LEVELS = """
def easy(board):
    return board.index(" ")

def set_level(is_hard):
    global player
    player = choose if is_hard else easy

player = easy
"""


@pytest.mark.parametrize(
    ("menu", "pressed"),
    [
        ('tk.Button(root, text="Hard", command=lambda: set_level(True))', "Hard"),
        ('tk.Menu(root).add_command(label="Expert", command=lambda: set_level(True))', "Expert"),
        ('set_level(messagebox.askyesno("Level", "A hard game?"))', "Yes"),
        ('set_level(messagebox.askquestion("Level", "A hard game?") == "yes")', "Yes"),
        ('set_level(tk.simpledialog.askstring("Level", "Easy or hard?") == "hard")', "hard"),
        ('set_level(tk.simpledialog.askinteger("Level", "From 1 to 3") == 3)', "3"),
        (
            'hard = tk.IntVar(value=0)\ntk.Checkbutton(root, text="Hard", variable=hard, '
            "command=lambda: set_level(hard.get()))",
            "Hard",
        ),
        (
            'level = tk.StringVar(value="low")\ntk.OptionMenu(root, level, "low", "high")\n'
            'player = lambda board: (choose if level.get() == "high" else easy)(board)',
            "high",
        ),
    ],
    ids=["button", "menu bar", "dialogue", "question", "word", "number", "tick", "drop-down"],
)
def test_it_is_judged_at_its_best_level(tmp_path, menu, pressed):
    start = (
        '\ntk.Button(root, text="Start", command=lambda: (globals().update(opens=True), begin()))'
    )
    text = WINDOW.replace("# menu", LEVELS + menu + start).replace(
        "if board[cell]", "if opens and board[cell]"
    )
    (played,) = at_its_buttons(tmp_path, RULES + text)
    assert (played.beatable, {*played.setup.menu}) == (False, {pressed, "Start"})


def test_two_people_at_one_window_are_no_seat(tmp_path):
    turn = 'put(cell, "XO"[board.count(" ") % 2 == 0])\n        return'
    assert (
        at_its_buttons(tmp_path, WINNER + FIRST_FREE + WINDOW.replace('put(cell, "X")', turn)) == []
    )


def test_a_win_that_the_window_would_not_take_is_no_defeat(tmp_path):
    text = WINDOW.replace(
        "and not winner(board):\n        put(c", 'and board.count("X") < 2:\n        put(c'
    )
    (played,) = at_its_buttons(tmp_path, WINNER + FIRST_FREE + text)
    assert played.beatable is None


def test_a_board_that_is_cleared_behind_a_dialogue_is_read_first(tmp_path):
    ending = """            put(player(board), "O")
        if winner(board) or " " not in board:
            messagebox.showinfo("Over", "Again!")
            for each in range(9):
                put(each, " ")


def begin"""
    text = OPENING.replace('            put(player(board), "O")\n\n\ndef begin', ending)
    assert [played.beatable for played in at_its_buttons(tmp_path, RULES + text)] == [False]


def test_a_crash_in_a_handler_is_noted_though_the_window_outlives_it(tmp_path):
    text = RULES.replace("    top, move =", '    1 / (board[8] != "X")\n    top, move =', 1)
    (played,) = at_its_buttons(tmp_path, text + OPENING)
    assert {type(game.error) for game in played.crashes} == {ZeroDivisionError}


def scripted(replies):
    """A handler that makes the person's move, and then looks its own up by the game so far."""
    return f"""
import tkinter as tk

root, so_far, REPLIES = tk.Tk(), "", {replies}


def start():
    global so_far
    so_far = so_far or "."
    buttons[REPLIES["."]]["text"] = "X"


def click(button, cell):
    global so_far
    if so_far and button["text"] == "":
        button["text"], so_far = "O", so_far + str(cell)
        if so_far in REPLIES:
            buttons[REPLIES[so_far]]["text"] = "X"


buttons = [tk.Button(root, command=lambda n=n: click(buttons[n], n)) for n in range(9)]
for n, button in enumerate(buttons):
    button.grid(row=n // 3, column=n % 3)
tk.Button(root, text="Start", command=start)
root.mainloop()
"""


def test_the_persons_moves_are_not_taken_for_the_programs(tmp_path):
    report = diagnosis(tmp_path, scripted(book(".")))
    assert [(s.mark, s.first, s.beatable) for s in report.seats] == [("X", True, False)]
    assert "To begin, we pressed `Start`." in repr(report) and report.causes == []
