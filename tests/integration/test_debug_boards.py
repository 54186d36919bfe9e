"""Boards whose cells, blanks or marks are out of the ordinary."""

import re

import pytest

from tests.helpers.own_program import GAME, HASTY, RULES, WINNER, assert_sound, diagnosis
from ttt_teach.debugging.answers import likely_answers
from ttt_teach.debugging.grids import blanks_of, grids_in
from ttt_teach.debugging.reading import CannotDebug


def with_records(rules):
    """Make each cell a tuple of its place, its mark and whether it is taken."""
    text = (rules + GAME).replace('[" "] * 9', '[(n, " ", False) for n in range(9)]')
    text = text.replace('if board[cell] == " ":', "if not board[cell][2]:")
    text = text.replace('board[cell] = " "', 'board[cell] = (cell, " ", False)')
    text = text.replace('board[cell] = "O" if maximizing else "X"', 'put(cell, "XO"[maximizing])')
    text = text.replace('board[cell] = "O"', 'put(cell, "O")')
    text = text.replace('board[choose(board)] = "O"', 'put(choose(board), "O")')
    text = text.replace('board[int(input("Your cell, 0 to 8: "))] = "X"', 'put(int(input()), "X")')
    text = text.replace('" " in board', '" " in marks()').replace(
        '" " not in board', '" " not in marks()'
    )
    text = text.replace("def winner(board):", "def winner(board):\n    board = marks()")
    helpers = "def put(cell, mark):\n    board[cell] = (cell, mark, True)\n"
    return f"{helpers}def marks():\n    return [mark for _, mark, _ in board]\n{text}"


def test_a_cell_may_be_a_tuple_with_a_flag_beside_its_mark(tmp_path):
    assert_sound(diagnosis(tmp_path, with_records(RULES)))
    report = diagnosis(tmp_path, with_records(HASTY))
    assert (report.seats[0].beatable, report.causes[0].function) == (True, "minimax")


@pytest.mark.parametrize("numbers", [range(10), range(1, 11)])
def test_of_ten_numbered_variables_those_from_1_to_9_are_the_board(numbers):
    variables = {f"b{number}": " " for number in numbers} | dict.fromkeys("uvwxyz", "")
    assert next(grids_in(variables)).cells == tuple((f"b{n}",) for n in range(1, 10))


@pytest.mark.parametrize(
    "blanks",
    [
        (11, 12, 13, 21, 22, 23, 31, 32, 33),
        tuple("abcdefghi"),
        tuple(r + c for r in "ABC" for c in "123"),
    ],
)
def test_an_empty_cell_may_hold_its_own_name(blanks):
    assert blanks_of(("X", "O", *blanks[2:])) == blanks


def test_marks_that_are_offered_as_digits_are_chosen():
    assert likely_answers("Choose your symbol (1 or 0): ", "", False) == ["1", "0"]


def test_the_next_board_may_be_left_in_a_variable(tmp_path):
    keeping = """
def think(board, maximizing, is_top):
    global chosen
    if winner(board) or " " not in board:
        return {"O": 1, "X": -1, None: 0}[winner(board)]
    best = -2
    for cell in range(9):
        if board[cell] == " " and best < 1:
            after = [*board[:cell], "XO"[maximizing], *board[cell + 1 :]]
            value = think(after, not maximizing, False) * (1 if maximizing else -1)
            if value > best:
                best, chosen = value, after if is_top else chosen
    return best if maximizing else -best
"""
    turn = "chosen = None\n        think(board, True, True)\n        board = chosen"
    report = diagnosis(
        tmp_path, WINNER + keeping + GAME.replace('board[choose(board)] = "O"', turn)
    )
    assert_sound(report)
    assert "to leave it in `chosen`, as the next board" in repr(report)


def test_one_call_shows_a_list_of_free_cells_where_nobody_plays(tmp_path):
    text = RULES.replace("for cell in range(9):", "for cell in free:")
    text += '\nboard, free = ["X"] + [" "] * 8, [1, 2, 3, 4, 5, 6, 7, 8]\nprint(choose(board))\n'
    assert_sound(diagnosis(tmp_path, text))


def test_a_helper_that_returns_marks_is_not_guessed_to_be_the_player(tmp_path):
    with pytest.raises(CannotDebug, match="could not work out"):
        diagnosis(tmp_path, "X, O = 1, 2\ndef x_moves(board):\n    return board[::2]\n")


SQUARES = """
class Square:
    def __init__(self, place):
        self.x, self.y, self.width, self.held = place % 3, place // 3, 150, " "


board = [Square(place) for place in range(9)]
while any(square.held == " " for square in board) and not winner(board):
    board[int(input("Your cell, 0 to 8: "))].held = "X"
    if any(square.held == " " for square in board) and not winner(board):
        board[choose(board)].held = "O"
"""


def test_squares_that_keep_their_marks_under_any_name(tmp_path):
    text = re.sub(r"board\[(\w+)\]", r"board[\1].held", RULES)
    text = text.replace('" " not in board', 'all(square.held != " " for square in board)')
    assert_sound(diagnosis(tmp_path, text + SQUARES))


def test_a_search_that_empties_a_cell_with_fewer_spaces_than_it_had(tmp_path):
    reply = '\ndef reply(board):\n    board[choose(board)] = "O"\n'
    text = RULES + reply + GAME.replace('board[choose(board)] = "O"', "reply(board)")
    text = text.replace('[" "] * 9', '["   "] * 9').replace('== " "', 'not in ("X", "O")')
    text = text.replace('!= " "', 'in ("X", "O")').replace('" " not in board', "is_full(board)")
    text = text.replace('" " in board', "not is_full(board)")
    is_full = "def is_full(board):\n    return all(cell.strip() for cell in board)\n"
    assert_sound(report := diagnosis(tmp_path, is_full + text, function="reply"))
    assert "`'   '` for an empty cell" in repr(report)
