"""Programs whose real games go otherwise than our calls of their move function would suggest."""

from functools import reduce

import pytest
from own_program import GAME, RULES, WINNER, assert_sound, diagnosis

from ttt_teach import Board

LOOP = """
board = [" "] * 9
while not winner(board) and " " in board:
    while board[last := int(input("Your cell, 0 to 8: "))] != " ":
        pass
    board[last] = "X"
    if " " in board and not winner(board):
        board[choose(board)] = "O"
        # moved
"""
FIRST_FREE = """
def choose(board):
    return board.index(" ")
"""
BY_THE_LAST_MOVE = """
def choose(board):
    for line in LINES:
        marks = [board[cell] for cell in line]
        if last in line and sorted(marks) == [" ", "X", "X"]:
            return line[marks.index(" ")]
    return board.index(" ")
"""


def test_a_defeat_that_a_real_game_bears_out(tmp_path):
    report = diagnosis(tmp_path, WINNER + FIRST_FREE + LOOP)
    assert [(seat.beatable, seat.doubt) for seat in report.seats] == [(True, None)]
    assert "The shortest such game" in repr(report)


@pytest.mark.parametrize(
    ("line", "said"), [("break", "the game ends"), ('print("Cell " + last)', "TypeError")]
)
def test_a_game_that_stops_before_it_can_be_lost(tmp_path, line, said):
    report = diagnosis(tmp_path, WINNER + FIRST_FREE + LOOP.replace("# moved", line))
    assert [seat.beatable for seat in report.seats] == [None]
    assert said in repr(report) and "can be beaten" not in repr(report)


def test_rules_that_go_by_the_last_move_are_beaten_in_a_real_game(tmp_path):
    report = diagnosis(tmp_path, WINNER + BY_THE_LAST_MOVE + LOOP)
    (seat,) = report.seats
    scope, board = {}, [" "] * 9
    exec(WINNER + BY_THE_LAST_MOVE, scope)
    for persons, own in zip(seat.game[::2], seat.game[1::2], strict=False):
        board[persons], scope["last"] = "X", persons
        assert scope["choose"](board) == own
        board[own] = "O"
    assert reduce(Board.play, seat.game, Board()).winner == "X"
    assert report.causes[0].function == "choose"


def test_a_sound_search_that_goes_by_the_last_move_is_not_accused(tmp_path):
    rules = RULES.replace(
        "    top, move = -2",
        '    if board.count("O") == 1 and last != 4 and board[last] == " ":\n'
        '        return board.index(" ")\n    top, move = -2',
    )
    report = diagnosis(tmp_path, rules + LOOP)
    assert True not in [seat.beatable for seat in report.seats]
    assert report.causes == []


def test_a_loop_that_plays_another_cell_than_it_was_given(tmp_path):
    placing = 'move = choose(board)\n        board[move if move < 3 else board.index(" ")] = "O"'
    text = RULES + LOOP.replace('board[choose(board)] = "O"', placing)
    report = diagnosis(tmp_path, text)
    assert [seat.beatable for seat in report.seats] == [True]
    assert text.splitlines()[report.causes[0].line - 1].strip() == "move = choose(board)"
    assert "One such game" in repr(report)


@pytest.mark.parametrize(
    "draw", ["random.choice", "random.SystemRandom().choice", "secrets.choice"]
)
def test_each_random_opening_is_played(tmp_path, draw):
    rules = f"""
import random, secrets

def show():
    print(board)

def choose(board):
    return {draw}([cell for cell in range(9) if board[cell] == " "])

board = [" "] * 9
show()
board[choose(board)] = "O"
"""
    (seat,) = diagnosis(tmp_path, WINNER + rules + LOOP.replace('board = [" "] * 9', "")).seats
    assert sorted(seat.replies[seat.seat.start]) == list(range(9))


def test_a_call_that_no_game_made_is_said_to_be_a_guess(tmp_path):
    guessed, seen = (diagnosis(tmp_path, text) for text in (RULES, RULES + GAME))
    assert_sound(guessed)
    assert ["our guess" in repr(report) for report in (guessed, seen)] == [True, False]


def test_a_window_that_crashes_and_lets_the_person_move_for_it(tmp_path):
    window = """
import tkinter as tk

def click(cell):
    if board[cell] == " ":
        board[cell] = "X" if board.count(" ") % 2 else "O"
    if board.count(" ") % 2 == 0:
        board[[choose(board)]] = "O"

board, root = [" "] * 9, tk.Tk()
buttons = [tk.Button(root, command=lambda cell=cell: click(cell)) for cell in range(9)]
root.mainloop()
"""
    report = diagnosis(tmp_path, RULES.replace("board, False)", "board, True)") + window)
    assert [seat.beatable for seat in report.seats] == [None]
    assert "TypeError" in repr(report)


@pytest.mark.parametrize(
    ("opening", "cells"), [("4", [4]), ("__import__('random').choice([0, 8])", [0, 8])]
)
def test_an_opening_that_other_code_makes(tmp_path, opening, cells):
    game = GAME.replace('[" "] * 9', f'[" "] * 9\nboard[{opening}] = "O"')
    report = diagnosis(tmp_path, RULES + game)
    seat, *others = sorted(report.seats, key=lambda seat: not seat.first)
    assert sorted(seat.replies[seat.seat.start]) == cells
    assert len(cells) > 1 or others == []  # though the person may write over that mark


def test_a_guessed_call_proves_no_defeat_in_a_game_that_we_could_not_play(tmp_path):
    locked = '\nwhile hash(input("Password: ")) != 7:\n    pass\n'
    rules = RULES.replace("board, False)", "board, True)")
    report = diagnosis(tmp_path, rules + locked + GAME)
    assert {seat.beatable for seat in report.seats} == {None}
    assert "as we guessed" in repr(report)


def test_a_generator_is_still_a_type(tmp_path):
    rules = RULES.replace("choose(board)", "choose(board, rng: random.Random | None = None)")
    assert_sound(diagnosis(tmp_path, f"import random\n{rules}{GAME}", function="choose"))


TOLD_THE_LAST_MOVE = """
def choose(board, last):
    if board.count("X") == 1:
        return 0 if last == 4 else 4
    return board.index(" ")
"""


def test_no_illegal_move_is_reported_that_only_a_stale_last_move_gives(tmp_path):
    loop = LOOP.replace("choose(board)", "choose(board, last)")
    report = diagnosis(tmp_path, WINNER + TOLD_THE_LAST_MOVE + loop)
    assert [seat.beatable for seat in report.seats] == [True]
    assert "no legal move" not in repr(report)


MORE_RULES = """
def fallback(board):
    if board[4] == " ":
        return 4
    return board.index(" ")

def choose(board):
    for mark in "OX":
        for line in LINES:
            marks = [board[cell] for cell in line]
            if sorted(marks) == [" ", mark, mark]:
                return line[marks.index(" ")]
    if board.count(" ") == 1:
        return board.index(" ")
    return fallback(board)
"""


def test_a_rule_is_followed_into_the_rules_that_it_hands_on_to(tmp_path):
    text = WINNER + MORE_RULES + LOOP
    (cause,) = diagnosis(tmp_path, text).causes
    assert (cause.function, text.splitlines()[cause.line - 1].strip()) == (
        "fallback",
        'return board.index(" ")',
    )


def test_a_function_that_crashes_is_not_said_to_be_covered(tmp_path):
    gives_up = "    if board.count(' ') == 2:\n        raise ValueError\n    top, move ="
    report = diagnosis(tmp_path, RULES.replace("    top, move =", gives_up, 1) + LOOP)
    assert "makes no legal move" in repr(report) and "This covers" not in repr(report)


def test_an_answer_of_minus_one_is_no_move_whatever_the_loop_makes_of_it(tmp_path):
    gives_up = "    if board.count(' ') == 8:\n        return -1\n    top, move ="
    report = diagnosis(tmp_path, RULES.replace("    top, move =", gives_up, 1) + LOOP)
    assert "makes no legal move" in repr(report) and report.causes[0].function == "choose"


@pytest.mark.parametrize(
    "names", ["one two three four five six seven eight nine", "a1 a2 a3 b1 b2 b3 c1 c2 c3"]
)
def test_a_board_that_is_nine_variables_with_names_of_their_own(tmp_path, names):
    cells = ", ".join(names.split())
    text = f"""{RULES}
def put(cell, mark):
    global {cells}
    board = [{cells}]
    board[cell] = mark
    {cells} = board

def reply():
    put(choose([{cells}]), "O")

{cells} = " " * 9
while not winner([{cells}]) and " " in [{cells}]:
    if [{cells}][cell := int(input("Your cell, 0 to 8: "))] == " ":
        put(cell, "X")
        if " " in [{cells}] and not winner([{cells}]):
            reply()
"""
    report = diagnosis(tmp_path, text, function="reply")
    assert_sound(report)
    assert f"The board is in `{names.split()[0]}` to" in repr(report)


def test_a_defeat_is_borne_out_where_the_marks_are_an_enum(tmp_path):
    text = (WINNER + FIRST_FREE + LOOP).replace('" "', "Mark.FREE")
    text = text.replace('"X"', "Mark.X").replace('"O"', "Mark.O")
    enum = "from enum import Enum\n\nclass Mark(Enum):\n    FREE, X, O = range(3)\n"
    assert [seat.beatable for seat in diagnosis(tmp_path, enum + text).seats] == [True]


def test_a_prompt_that_names_x_is_not_taken_to_ask_for_a_column(tmp_path):
    late = 'if board[8] == "X":\n        return board.index(" ")\n    top, move'
    loop = LOOP.replace("Your cell, 0 to 8: ", "X to play (0-8): ")
    report = diagnosis(tmp_path, RULES.replace("top, move", late, 1) + loop)
    assert [seat.beatable for seat in report.seats] == [True]


def test_a_search_that_its_games_never_call_is_said_not_to_be_covered(tmp_path):
    other = "\ndef pruned(board):\n    return [pruned(board[1:]) for cell in board]\n"
    report = diagnosis(tmp_path, RULES + other + LOOP)
    assert_sound(report)
    assert "never called `pruned`" in repr(report)
    assert "never called" not in repr(diagnosis(tmp_path, RULES + LOOP))


def test_a_toss_for_who_opens_does_not_hide_a_move_that_the_loop_shifts(tmp_path):
    loop = LOOP.replace("board[choose(board)]", "board[choose(board) - 1]")
    text = RULES + "import random\nprint(random.choice(['Heads', 'Tails']))\n" + loop
    (cause,) = diagnosis(tmp_path, text).causes
    assert "choose(board) - 1" in text.splitlines()[cause.line - 1]


def test_a_game_that_always_fails_on_a_good_move_gets_no_clean_verdict(tmp_path):
    loop = LOOP.replace("board[choose(board)]", "board[choose(board)[0]]")
    report = diagnosis(tmp_path, RULES + loop)
    assert [seat.beatable for seat in report.seats] == [None]
    assert "TypeError" in repr(report) and report.causes == []
