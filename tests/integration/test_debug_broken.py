"""Programs that are too broken to lose: they make no move, or leave their trial moves behind."""

import pytest
from own_program import FAIR_GAME, GAME, RULES, assert_sound, blamed, diagnosis, spoiled

NO_MOVE = "on this board it makes no legal move"
WINDOW = """
import tkinter

board = [" "] * 9

def reply():
    board[choose(board)] = "O"

def click(cell):
    if board[cell] == " " and not winner(board):
        board[cell] = "X"
        if " " in board and not winner(board):
            root.after(300, reply)

root = tkinter.Tk()
for cell in range(9):
    tkinter.Button(root, command=lambda cell=cell: click(cell)).grid(row=cell // 3, column=cell % 3)
root.mainloop()
"""
UNDO = '            board[cell] = " "\n            if maximizing'


@pytest.mark.parametrize("game", [GAME, FAIR_GAME, WINDOW], ids=["crashes", "passes", "window"])
@pytest.mark.parametrize(
    ("old", "new"),
    [("if score > top:", "if top > score:"), ("top, move = -2, None", "top, move = 2, None")],
)
def test_a_search_that_never_picks_a_move(tmp_path, game, old, new):
    text = spoiled((old, new)) + game
    report = diagnosis(tmp_path, text)
    assert NO_MOVE in repr(report)
    assert (blamed(report, text), report.causes[0].proved) == (new, True)


@pytest.mark.parametrize("game", [GAME, FAIR_GAME], ids=["crashes", "passes"])
def test_no_one_change_need_mend_a_search_that_never_picks_a_move(tmp_path, game):
    changes = ("score > top", "top > score"), ("max(best, value)", "min(best, value)")
    report = diagnosis(tmp_path, spoiled(*changes) + game)
    assert NO_MOVE in repr(report) and report.causes[0].function in ("choose", "minimax")


def test_a_crash_on_its_own_non_move_is_traced_to_the_choice(tmp_path):
    changes = ("score > top", "top > score"), ("    return move\n", '    board[move] = "O"\n')
    text = spoiled(*changes) + GAME.replace('board[choose(board)] = "O"', "choose(board)")
    assert blamed(diagnosis(tmp_path, text), text) == "if top > score:"


def test_a_random_player_with_the_same_method_is_not_taken_for_the_search(tmp_path):
    players = """
import random

class Careless:
    def get_move(self, board):
        return random.choice([cell for cell in range(9) if board[cell] == " "])

class Careful:
    def get_move(self, board):
        return choose(board)
"""
    text = spoiled(("top, move = score, cell", "top = score")) + players
    with pytest.raises(ValueError, match="could not work out"):
        diagnosis(tmp_path, text)


@pytest.mark.parametrize("game", [GAME, FAIR_GAME, WINDOW], ids=["trusting", "fair", "window"])
@pytest.mark.parametrize("undo", ["pass", 'board[cell] == " "'])
def test_trial_moves_that_stay_on_the_real_board(tmp_path, game, undo):
    text = spoiled((UNDO, UNDO.replace('board[cell] = " "', undo))) + game
    report = diagnosis(tmp_path, text)
    assert NO_MOVE in repr(report) and "new marks there" in repr(report)
    assert report.causes[0].mistake == "move-not-undone"
    assert abs(report.causes[0].line - RULES[: RULES.index(UNDO)].count("\n") - 1) <= 1


BRANCHES = """
def minimax(board, maximizing):
    if winner(board):
        return 1 if winner(board) == "O" else -1
    if " " not in board:
        return 0
    free = [cell for cell in range(9) if board[cell] == " "]
    if maximizing:
        best = -2
        for cell in free:
            board[cell] = "O"
            best = max(best, minimax(board, False))
            board[cell] = " "  # O
        return best
    best = 2
    for cell in free:
        board[cell] = "X"
        best = min(best, minimax(board, True))
        board[cell] = " "  # X
    return best
"""


@pytest.mark.parametrize(("mark", "call"), [("O", "max"), ("X", "min")])
def test_the_branch_that_leaves_its_move_is_named(tmp_path, mark, call):
    text = RULES + BRANCHES.replace(f'board[cell] = " "  # {mark}', "") + GAME
    assert blamed(diagnosis(tmp_path, text), text).startswith(f"best = {call}(")


@pytest.mark.parametrize(
    "call", ["choose(board[:])", "choose(scratch := board[:])"], ids=["unnamed", "kept"]
)
def test_a_search_may_leave_marks_on_a_copy(tmp_path, call):
    text = spoiled(("    return move\n", '    board[:] = ["O"] * 9\n    return move\n'))
    assert_sound(diagnosis(tmp_path, text + FAIR_GAME.replace("choose(board)", call)))


def test_a_right_test_for_a_draw_is_not_blamed_for_a_lost_best(tmp_path):
    search = BRANCHES.replace('" " not in board', "is_full(board)").replace(
        "best = min(best, minimax(board, True))", "minimax(board, True)"
    )
    text = RULES + 'def is_full(board):\n    return " " not in board\n' + search + GAME
    assert diagnosis(tmp_path, text).causes[0].function == "minimax"


def test_a_test_for_moves_that_are_left_is_blamed_for_a_missed_draw(tmp_path):
    helper = 'def moves_left(board):\n    return any(cell != "" for cell in board)\n'
    text = RULES + helper + BRANCHES.replace('" " not in board', "not moves_left(board)") + GAME
    assert diagnosis(tmp_path, text).causes[0].function == "moves_left"


def test_bounds_that_are_handed_on_in_the_other_order(tmp_path):
    text = spoiled(("not maximizing, alpha, beta", "not maximizing, beta, alpha")) + GAME
    assert "beta, alpha" in blamed(diagnosis(tmp_path, text), text)


def test_a_cached_search_is_not_taken_for_rules(tmp_path):
    search = """
from functools import cache

@cache
def minimax(board, mark):
    if winner(board):
        return 1 if winner(board) == "O" else -1
    if " " not in board:
        return 0
    boards = [board[:c] + (mark,) + board[c + 1 :] for c in range(9) if board[c] == " "]
    return max(minimax(each, "X" if mark == "O" else "O") for each in boards)
"""
    text = spoiled(("minimax(board, False)", 'minimax(tuple(board), "X")'))
    text = text[: text.index("def minimax")] + search + text[text.index("def choose") :] + GAME
    cause = diagnosis(tmp_path, text).causes[0]
    assert cause.function == "minimax" and cause.mistake != "no-search"


def test_a_change_that_does_not_compile_is_passed_over(tmp_path):
    changes = ("top, move = -2, None", "top: int = -2\n    move = None"), ("score > top", "False")
    assert NO_MOVE in repr(diagnosis(tmp_path, spoiled(*changes) + GAME))


def test_a_move_function_that_tries_taken_cells_wipes_the_board(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt_teach.debugging.games.ENOUGH_SECONDS", 1)
    start = RULES.index('        if board[cell] == " ":', RULES.index("def choose"))
    trial = RULES[start:].replace('        if board[cell] == " ":\n', "")
    trial = trial.replace(" " * 12, " " * 8).replace("return move", 'board[move] = "O"')
    text = RULES[:start] + trial + FAIR_GAME
    report = diagnosis(tmp_path, text)
    assert "makes no legal move" in repr(report)
    assert (report.causes[0].mistake, report.causes[0].function) == ("taken-cell", "choose")


TURTLE = """
import turtle

board = [" "] * 9

def click(x, y):
    cell = int((150 - y) // 100) % 3 * 3 + int((x + 150) // 100) % 3
    if board[cell] == " ":
        board[cell] = "X"
        board[choose(board)] = "O"

turtle.onscreenclick(click)
turtle.done()
"""


def test_a_turtle_game_whose_search_never_picks_a_move(tmp_path):
    text = RULES.replace("if score > top:", "if score < top:") + TURTLE
    report = diagnosis(tmp_path, text)
    assert "makes no legal move" in repr(report)
    assert text.splitlines()[report.causes[0].line - 1].strip() == "if score < top:"
