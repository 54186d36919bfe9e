"""Programs with a loop that never ends, or with an innocent line in the likeliest place."""

from math import inf
from pathlib import Path

import pytest
from own_program import FAIR_GAME, HASTY, RULES, WINNER, assert_sound, blamed, diagnosis, spoiled

from ttt_teach.debugging.program import Program
from ttt_teach.debugging.reading import CannotDebug
from ttt_teach.debugging.running import Run
from ttt_teach.running.guard import guarded

COURSE = (Path(__file__).parents[1] / "programs/course_ok_mixed_return_types.py.txt").read_text()
NAGGING = FAIR_GAME.replace(
    """    while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
        pass
""",
    """    cell = int(input("Your cell, 0 to 8: "))
    while board[cell] != " ":
        print("That cell is taken")
""",
)
SELF_PLAY = """

def move(board):
    def first(cells, mark):
        return divmod(cells.index(mark), 3)

    cells = "".join(board)
    if cells.count(" ") > 5:
        return divmod({9: 4, 8: 0, 7: 8, 6: 2}[cells.count(" ")], 3)
    assert "U" in cells
    return first(cells, " ")


def play():
    board, turn = [" "] * 9, "X"
    while not winner(board) and " " in board:
        row, column = move([{" ": " ", turn: "U"}.get(mark, "T") for mark in board])
        board[3 * row + column] = turn
        turn = "O" if turn == "X" else "X"


play()
"""
LAST_MOVE = """

def has_won(board, cell, mark):
    if any(cell in line and all(board[each] == mark for each in line) for line in LINES):
        return True, mark
    return " " not in board, mark


def minimax(board, maximizing, last):
    if has_won(board, last, "O")[0]:
        return 1
    if has_won(board, last, "X")[0]:
        return -1
    if " " not in board:
        return 0
    values = []
    for cell in range(9):
        if board[cell] == " ":
            board[cell] = "O" if maximizing else "X"
            values.append(minimax(board, not maximizing, cell))
            board[cell] = " "
    return max(values) if maximizing else min(values)


"""


def test_a_defeat_is_proved_though_a_taken_cell_hangs_the_game(tmp_path):
    assert NAGGING != FAIR_GAME
    report = diagnosis(tmp_path, HASTY + NAGGING)
    assert [seat.beatable for seat in report.seats] == [True]


def test_a_game_that_complains_for_ever_is_halted(tmp_path):
    (tmp_path / "game.py").write_text(RULES + NAGGING)
    run = Run(Program(tmp_path / "game.py"), 0, inf)
    run.visitor.repeat(["4", "4"], 0)
    assert not guarded(run.start, 20).timed_out
    assert run.visitor.history == ["4", "4"]


def test_a_helper_of_rules_that_play_themselves_proves_nothing(tmp_path):
    report = diagnosis(tmp_path, WINNER + SELF_PLAY)
    assert (report.function, report.causes, report.seats[0].beatable) == ("first", [], None)


def test_a_course_module_that_hangs_on_a_small_board_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt_teach.debugging.guessing.SECONDS", 0)  # other guesses would hang too
    hang = "def minimax(field):\n    while len(actions(field)) > 1:\n        pass\n"
    with pytest.raises(CannotDebug, match=r"had not returned .* only [23] free cells"):
        diagnosis(tmp_path, COURSE.replace("def minimax(field):\n", hang))


@pytest.mark.parametrize("is_mended", [False, True])
def test_a_test_of_the_last_move_that_gives_a_draw_a_winner_is_blamed(tmp_path, is_mended):
    choose = RULES[RULES.index("def choose") :].replace("board, False)", "board, False, cell)")
    text = WINNER + LAST_MOVE + choose + FAIR_GAME
    if is_mended:
        assert_sound(diagnosis(tmp_path, text.replace('" " not in board, mark', "False, mark")))
    else:
        assert blamed(diagnosis(tmp_path, text), text) == 'return " " not in board, mark'


def test_what_follows_a_bad_move_is_not_blamed_for_it(tmp_path):
    text = spoiled(
        ("top, move = score, cell", "top = score"),
        ("top, move = -2, None", 'top, move = -2, "".join(board).find(" ")'),
        ("    return move", '    board[move] = "O"\n    has_moved = True\n    print("Your turn")'),
    )
    text += FAIR_GAME.replace("move is not None", "False")
    assert blamed(diagnosis(tmp_path, text), text).startswith("top, move = -2")


def test_a_constructor_is_not_offered_as_the_player(tmp_path):
    text = "def walk(n):\n    return [walk(k) for k in range(n)]\n\n\n"
    text += "class Game:\n    def __init__(self):\n        self.tree = walk(3)\n"
    with pytest.raises(CannotDebug, match=r"adapt\(walk,"):
        diagnosis(tmp_path, text)
