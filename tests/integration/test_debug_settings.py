"""What a move depends on beside the board: a level, a thread, or a record of the game so far."""

import threading
import time

import pytest
from own_program import GAME, RULES, assert_sound, diagnosis

from ttt_teach import Board
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.seat import probed
from ttt_teach.debugging.watching import watched_seats

LEVELS = """
def move(board):
    if level == {easy}:
        return board.index(" ") if minimax(board, True) < 5 else None
    if level == {hard}:
        return choose(board)

level = {hard} if input("Password: ") == "o" + "pen sesame" else {easy}
"""


@pytest.mark.parametrize(("easy", "hard"), [("'easy'", "'hard'"), ("1", "3")])
def test_a_level_that_the_pretend_person_never_finds(tmp_path, easy, hard):
    game = GAME.replace("choose(", "move(")
    text = (RULES + LEVELS + game).replace("return choose(board)", CHOOSING)
    report = diagnosis(tmp_path, text.format(easy=easy, hard=hard))
    assert_sound(report)
    assert f"we set `level={hard}`" in repr(report)


CHOOSING = """\
cells = [cell for cell in range(9) if board[cell] == " "]
        return max(cells, key=lambda c: minimax([*board[:c], "O", *board[c + 1 :]], False))"""


@pytest.mark.parametrize("thread", ["Thread(target=reply)", "Timer(60, reply)"])
def test_a_move_that_is_made_in_a_thread(tmp_path, thread):
    head = """
import threading
def reply():
    board[choose(board)] = "O"
def tick():
    while True:
        pass
threading.Thread(target=tick, daemon=True).start()
"""
    game = GAME.replace('board[choose(board)] = "O"', f"threading.{thread}.start()")
    before = {*threading.enumerate()}
    report = diagnosis(tmp_path, RULES + head + game)
    assert_sound(report)
    assert "our guess" not in repr(report)
    assert not [each for each in {*threading.enumerate()} - before if "tick" in each.name]


RECORDED = """
board, played = [" "] * 9, {start}
while not winner(board) and " " in board:
    while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
        pass
    board[cell], played = "X", played + {entry}
    if " " in board and not winner(board):
        cell = choose(board)
        board[cell], played = "O", played + {entry}
"""


def with_a_record(start, entry, is_free):
    """Return a sound program whose move function also looks in a record of the moves."""
    head, _, tail = RULES.rpartition('board[cell] == " "')
    game = RECORDED.format(start=start, entry=entry)
    return f'{head}board[cell] == " " and {is_free}{tail}{game}'


def test_a_record_of_the_moves_that_is_a_string(tmp_path):
    assert_sound(diagnosis(tmp_path, with_a_record('""', "str(cell)", "str(cell) not in played")))


def test_a_record_that_we_cannot_follow_proves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt_teach.debugging.real_games._Comparison.tried", lambda *_, **__: [])
    report = diagnosis(tmp_path, with_a_record("0", "2**cell", "not played >> cell & 1"))
    assert True not in [seat.beatable for seat in report.seats]
    assert report.causes == []


def test_a_view_of_the_board_that_cannot_be_written_to(tmp_path):
    view = "import numpy\nview = numpy.diag(numpy.eye(3))\n"
    assert_sound(diagnosis(tmp_path, view + RULES + GAME))


TRAINING = """
import tkinter as tk

def click(cell):
    if board[cell] == " " and not winner(board):
        board[cell] = "X"
        if " " in board and not winner(board):
            board[choose(board)] = "O"

def train():
    while True:
        pass

board, root = [" "] * 9, tk.Tk()
for _ in range(30):
    tk.Button(root, command=train)
for cell in range(9):
    tk.Button(root, command=lambda cell=cell: click(cell))
root.mainloop()
"""


def test_a_button_that_sets_off_endless_work(tmp_path):
    report = diagnosis(tmp_path, RULES + TRAINING)
    assert_sound(report)
    assert "our guess" not in repr(report)


IN_THE_LOOP = """
import random
board, waits = [" "] * 9, True
while not winner(board) and " " in board:
    if waits:
        while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
            pass
        board[cell] = "X"
    if winner(board) or " " not in board:
        break
    board[4 if board[4] == " " else random.choice([c for c in range(9) if board[c] == " "])] = "O"
"""


def test_rules_that_simply_follow_the_persons_turn(tmp_path):
    text = RULES.partition("def minimax")[0] + IN_THE_LOOP
    report = diagnosis(tmp_path, text)
    assert [seat.beatable for seat in report.seats] == [True]
    assert (report.causes[0].mistake, report.causes[0].line) == ("no-search", text.count("\n"))


def test_a_limit_on_its_thinking_begins_anew_with_each_call(tmp_path, monkeypatch):
    limited = """
import time
def reply(board, began):
    if time.time() - began > 50:
        return board.index(" ")
    return choose(board)
"""
    real, passed = time.time, [0]
    monkeypatch.setattr(time, "time", lambda: real() + passed[0])
    game = GAME.replace("choose(board)", "reply(board, time.time())")
    (tmp_path / "game.py").write_text(RULES + limited + game)
    (seat,), _ = watched_seats(Program(tmp_path / "game.py"), "reply", 60)
    passed[0] = 100
    assert probed(lambda seat: seat.ask(Board.parse("X../.O./X..")), seat) == 3


def test_the_persons_mark_is_not_guessed_where_any_number_would_do(tmp_path):
    rules = RULES.replace('"O"', "1").replace('"X"', "4").replace('" "', "0")
    game = "board = [0] * 9\nboard[choose(board)] = 1\nwhile input() != 'a' * 20:\n    pass"
    assert True not in [seat.beatable for seat in diagnosis(tmp_path, rules + game).seats]


def test_a_game_that_tosses_for_the_first_move_is_not_taken_for_its_player(tmp_path):
    game = """
import random
def best(board, top=True):
    if not top:
        return minimax(board, False)
    free = [cell for cell in range(9) if board[cell] == " "]
    scores = [best([*board[:c], "O", *board[c + 1 :]], False) for c in free]
    return free[scores.index(max(scores))]

def play():
    turn = random.choice("XO")
    while not winner(board) and " " in board:
        cell = int(input("Your cell, 0 to 8: ")) if turn == "X" else best(board)
        if board[cell] == " ":
            board[cell], turn = turn, "XO".replace(turn, "")

board = [" "] * 9
play()
"""
    report = diagnosis(tmp_path, RULES.partition("def choose")[0] + game)
    assert_sound(report)
    assert report.function == "best"


def test_the_pretend_person_takes_no_move_back(tmp_path):
    window = TRAINING.replace("train", "undo").replace(
        "while True:\n        pass", "pressed.append(1)"
    )
    (tmp_path / "game.py").write_text(RULES + "pressed = []" + window)
    seats, runs = watched_seats(Program(tmp_path / "game.py"), None, 60)
    assert seats and not any(run.modules["__main__"].pressed for run in runs)


def test_a_test_for_a_win_that_is_given_the_board_in_other_marks(tmp_path):
    reply = """
def reply(numbers):
    board = [" XO"[number] for number in numbers]
    free = [cell for cell in range(9) if board[cell] == " "]
    return max(free, key=lambda c: minimax([*board[:c], "O", *board[c + 1 :]], False))

numbers = [0] * 9
while 0 in numbers and not winner([" XO"[number] for number in numbers]):
    if not numbers[cell := int(input("Your cell, 0 to 8: "))]:
        numbers[cell] = 1
        if 0 in numbers:
            numbers[reply(numbers)] = 2
"""
    assert_sound(diagnosis(tmp_path, RULES.partition("def choose")[0] + reply))


def test_rules_that_look_for_a_free_cell_in_a_thread(tmp_path):
    head = """
import threading
def reply():
    cell = 0
    while board[cell] != " ":
        cell += 1
    board[cell] = "O"
"""
    game = GAME.replace('board[choose(board)] = "O"', "threading.Thread(target=reply).start()")
    report = diagnosis(tmp_path, RULES.partition("def minimax")[0] + head + game)
    assert [seat.beatable for seat in report.seats] == [True]
    assert "our guess" not in repr(report)
