"""Kinds of fault that lie outside the search, and programs that are hard to get a move from."""

import pytest
from own_program import GAME, RULES, assert_sound, diagnosis

from ttt_teach import debug

SOUND = RULES + GAME
BY_RULES = f"""{RULES.partition("def minimax")[0]}
def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    for mark in ("O", "X"):
        for cell in free:
            if winner([*board[:cell], mark, *board[cell + 1 :]]):
                return cell
    for cell in (4, 0, 2, 6, 8):
        if cell in free:
            return cell  # the best that is left
    return free[0]
{GAME}"""
ANNOUNCED = f"""{RULES}
def result(board):
    for row in (0, 3, 6):
        if board[row] == board[row + 1] == board[row + 2] != " ":
            return board[row]
    for top in (0, 1, 2):
        if board[top] == board[top + 3] == board[top + 6] != " ":
            return board[top]
    if board[0] == board[4] == board[8] != " ":
        return board[0]
    if board[2] == board[4] == board[6] != " ":
        return board[2]
    return None


def points(board):
    if winner(board) == "X":
        return 1 + board.count(" ")
    return 0
{GAME}print(result(board), points(board))
"""


def first_cause(folder, text, old="", new=""):
    assert old in text
    text = text.replace(old, new, 1)
    (folder / "game.py").write_text(text)
    report = debug(folder / "game.py")
    lines = [text.splitlines()[cause.line - 1].strip() for cause in report.causes[:1]]
    return report, "".join(lines)


def test_rules_that_can_be_forked_are_shown_where_they_give_out(tmp_path):
    report, line = first_cause(tmp_path, BY_RULES)
    assert report.seats[0].beatable
    assert [cause.mistake for cause in report.causes] == ["no-search"]
    assert line.endswith("the best that is left")


def test_rules_that_overlook_a_block_have_a_slip(tmp_path):
    report, line = first_cause(tmp_path, BY_RULES, '("O", "X")', '("O", "O")')
    assert (report.causes[0].mistake, line) == (None, 'for mark in ("O", "O"):')


def test_a_test_for_a_win_that_only_the_game_uses(tmp_path):
    assert first_cause(tmp_path, ANNOUNCED)[0].causes == []
    report, line = first_cause(tmp_path, ANNOUNCED, "return board[2]", "return board[8]")
    assert (report.seats[0].beatable, line) == (False, "return board[8]")


def test_a_depth_limit_is_blamed_where_it_is_set(tmp_path):
    text = SOUND.replace("maximizing, alpha=", "maximizing, depth, alpha=")
    text = text.replace("maximizing, alpha,", "maximizing, depth - 1, alpha,")
    text = text.replace('" " not in board:', '" " not in board or depth == 0:')
    report, line = first_cause(tmp_path, text, "(board, False)", "(board, False, 2)")
    assert (report.causes[0].mistake, line) == ("stops-early", "score = minimax(board, False, 2)")


def test_two_slips_at_once(tmp_path):
    old = "top, move = -2, None\n    for cell in range(9):"
    new = "top, move = 0, board.index(' ')\n    for cell in range(8):"
    report, _ = first_cause(tmp_path, SOUND, old, new)
    assert report.causes[0].proved
    assert "top, move = 0" in repr(report) and "range(8)" in repr(report)


def test_a_search_that_always_crashes(tmp_path):
    report, line = first_cause(tmp_path, SOUND, "min(beta, best)", "min(beta, bset)")
    assert (report.function, report.seats[0].mark, report.seats[0].beatable) == (
        "choose",
        "O",
        None,
    )
    assert line == "beta = min(beta, bset)"


def test_a_move_that_is_picked_in_the_game_loop(tmp_path):
    rules, _, choice = RULES.partition("def choose(board):\n")
    picks = choice.replace("    return move", '    board[move] = "O"').replace("\n", "\n    ")
    text = rules + GAME.replace('        board[choose(board)] = "O"\n', f"    {picks}")
    report, _ = first_cause(tmp_path, text)
    assert (report.function, report.seats[0].beatable, report.causes) == ("<module>", False, [])


@pytest.mark.parametrize(("cells", "beatable"), [("4, 0", False), ("0, 2", True)])
def test_an_opening_rule_in_front_of_the_search(cells, beatable, tmp_path):
    rule = f"""def choose(board):
    if board.count(" ") == 8:
        return next(cell for cell in ({cells}) if board[cell] == " ")
"""
    report, line = first_cause(tmp_path, SOUND, "def choose(board):\n", rule)
    assert [seat.beatable for seat in report.seats] == [beatable]
    assert (line == 'if board.count(" ") == 8:') == beatable


def test_a_module_is_tried_in_the_game_that_imports_it(tmp_path):
    rules = BY_RULES.removesuffix(GAME).replace("choose(board)", "reply(board, *, free)")
    rules = rules.replace('    free = [cell for cell in range(9) if board[cell] == " "]\n', "")
    game = GAME.replace(
        "choose(board)", 'reply(board, free=[c for c in range(9) if board[c] == " "])'
    )
    (tmp_path / "brain.py").write_text(rules)
    (tmp_path / "play.py").write_text(f"from brain import *{game}")
    report = debug(tmp_path / "brain.py")
    assert (report.file, report.function, report.seats[0].beatable) == ("play.py", "reply", True)


def test_a_single_call_with_the_number_of_free_cells_is_no_depth_limit(tmp_path):
    text = RULES.replace("maximizing, alpha=", "maximizing, left, alpha=")
    text = text.replace("maximizing, alpha,", "maximizing, left - 1, alpha,")
    text = text.replace('" " not in board:', "left == 0:").replace("False)", "False, left - 1)")
    text = text.replace("choose(board)", "choose(board, left)")
    report, _ = first_cause(tmp_path, text + 'print(choose(list("XOX OX   "), 4))')
    assert ({seat.beatable for seat in report.seats}, report.causes) == ({False}, [])


WITH_KEYS = """
import pygame
def think(cells, who):
    cells[choose(cells[:])] = who

board, begun = [" "] * 9, False
while True:
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN and event.key == pygame.K_s and not begun:
            begun = True
            think(board, "O")
"""


def test_a_game_that_begins_with_a_key(tmp_path):
    report, _ = first_cause(tmp_path, RULES + WITH_KEYS)
    assert [(seat.mark, seat.first, seat.beatable) for seat in report.seats] == [("O", True, False)]


def test_a_module_in_which_o_opens_is_judged_in_its_own_games(tmp_path):
    text = """
def player(board):
    return "X" if board.count("O") > board.count("X") else "O"

def choose(board):
    mark = player(board)
    def worth(cell):
        return minimax([*board[:cell], mark, *board[cell + 1 :]], mark == "X")
    return (max if mark == "O" else min)([c for c in range(9) if board[c] == " "], key=worth)
"""
    report, _ = first_cause(tmp_path, RULES.partition("def choose")[0] + text)
    seats = {(seat.mark, seat.first, seat.beatable) for seat in report.seats}
    assert (seats, report.causes) == ({("O", True, False), ("X", False, False)}, [])


def test_a_careless_first_reply_in_the_game_loop_is_the_cause(tmp_path):
    careless = """if board.count(" ") == 8:
        put(board.index(" "), "O")
    elif " " in board and"""
    text = SOUND.replace("\n\nboard =", "\n\ndef put(cell, mark):\n    board[cell] = mark\nboard =")
    text = text.replace('board[int(input("Your cell, 0 to 8: "))] = "X"', 'put(int(input()), "X")')
    report, line = first_cause(tmp_path, text, 'if " " in board and', careless)
    assert (report.causes[0].mistake, line) == ("skips-search", 'put(board.index(" "), "O")')
    first, reply = report.seats[0].game[:2]
    assert reply == (first == 0)
    assert "never leads to a wrong move" not in repr(report)


def test_a_list_of_taken_cells_is_kept_in_step_with_the_board(tmp_path):
    text = SOUND.replace('if board[cell] == " "', 'if board[cell] == " " and not taken[cell]')
    text = text.replace("\nwhile not", "\ntaken = [False] * 9\nwhile not")
    update = '    taken[:] = [cell != " " for cell in board]\n    if " " in board and'
    report, _ = first_cause(tmp_path, text, '    if " " in board and', update)
    assert ([seat.beatable for seat in report.seats], report.causes) == ([False], [])
    assert "The board is `board`" in repr(report)


def test_a_level_that_looks_four_moves_ahead_is_not_taken_for_the_hardest(tmp_path):
    limit = 'if " " not in board or board.count(" ") <= FREE - DEPTH:'
    text = SOUND.replace('if " " not in board:', limit)
    text = text.replace(
        "def choose(board):", 'def choose(board):\n    global FREE\n    FREE = board.count(" ")'
    )
    for depths in ("4, 4, 9", "9, 4, 4", "4, 9, 4"):
        menu = f'DEPTH = [{depths}][int(input("Level 1, 2 or 3? ")) - 1]\n'
        report, _ = first_cause(tmp_path, menu + text)
        assert ([seat.beatable for seat in report.seats], report.causes) == ([False], [])


@pytest.mark.parametrize("is_faulty", [True, False])
def test_a_win_on_the_ninth_move_that_is_called_a_draw(is_faulty, tmp_path):
    tests = [
        'if " " not in board:\n        print("Draw!")',
        'if winner(board):\n        print("I win")',
    ]
    announce = "\n    el".join(tests if is_faulty else tests[::-1])
    game = f"""
def reply():
    board[choose(board)] = "O"
    {announce}

board = [" "] * 9
while not winner(board) and " " in board:
    reply()
    if winner(board) or " " not in board:
        break
    cell = int(input("Your cell, 0 to 8: "))
    while board[cell] != " ":
        cell = int(input("Another cell, 0 to 8: "))
    board[cell] = "X"
"""
    (tmp_path / "game.py").write_text(RULES + game)
    report = debug(tmp_path / "game.py", function="reply")
    expected = [("full-before-won", "reply")] if is_faulty else []
    assert [(cause.mistake, cause.function) for cause in report.causes] == expected


def test_a_module_that_uses_a_name_that_it_never_defines(tmp_path):
    report, line = first_cause(tmp_path, RULES, "for a, b, c in LINES", "for a, b, c in LANES")
    assert (line, "NameError" in repr(report)) == ("for a, b, c in LANES:", True)


def test_rules_that_block_before_they_win_are_blamed_for_the_order(tmp_path):
    rules = """
def gap(board, mark):
    for line in LINES:
        if sum({mark: 1, " ": 0}.get(board[cell], -1) for cell in line) == 2:
            return [cell for cell in line if board[cell] == " "]


def choose(board):
    if gap(board, "X"):
        return gap(board, "X")[0]
    elif gap(board, "O"):
        return gap(board, "O")[0]
    return board.index(" ")
"""
    _, line = first_cause(tmp_path, RULES.partition("def minimax")[0] + rules + GAME)
    assert line == 'if gap(board, "X"):'


def test_a_player_that_draws_one_cell_and_passes_if_it_is_taken(tmp_path):
    player = """import random
def reply(board):
    if board[cell := random.randrange(9)] == " ":
        board[cell] = "O"
"""
    game = GAME.replace('board[choose(board)] = "O"', "reply(board)")
    report = diagnosis(tmp_path, RULES.partition("def minimax")[0] + player + game)
    assert (report.function, report.seats[0].beatable) == ("reply", True)


def test_a_level_that_is_a_word_in_a_module_that_plays_no_game(tmp_path):
    levels = """def choose(board, level):
    if level == "easy":
        return board.index(" ")
    if not level == "hard":
        raise ValueError(level)
"""
    rules = RULES.replace("def choose(board):\n", levels)
    assert_sound(diagnosis(tmp_path, rules))


def test_a_list_of_free_cells_is_not_taken_for_a_helper_s_answer(tmp_path):
    text = (
        RULES.partition("def minimax")[0]
        + """
def is_over(board, free):
    return winner(board) or not free

def reply(board, free):
    board[free.pop()] = "O"

board, free = [" "] * 9, list(range(9))
while not is_over(board, free):
    if (cell := int(input("Your cell, 0 to 8: "))) in free:
        free.remove(cell)
        board[cell] = "X"
        if not is_over(board, free):
            reply(board, free)
"""
    )
    assert diagnosis(tmp_path, text).function == "reply"


def test_rules_in_the_branch_of_the_loop_that_is_the_program_s_turn(tmp_path):
    game = """
def block(board):
    for lane in LINES:
        if sorted(board[cell] for cell in lane) == [" ", "X", "X"]:
            return next(cell for cell in lane if board[cell] == " ")

def main():
    board = [" "] * 9
    for turn in range(9):
        if turn % 2 == 0:
            while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
                pass
            board[cell] = "X"
        else:
            cell = block(board)
            if cell is None:
                cell = board.index(" ")
            board[cell] = "O"
        if winner(board):
            break

main()
"""
    report = diagnosis(tmp_path, RULES.partition("def minimax")[0] + game)
    assert (report.function, report.seats[0].beatable) == ("main", True)


BLOCKS_OR_DRAWS = """
import random

board = [" "] * 9
while not winner(board) and " " in board:
    if board[cell := int(input("Your cell, 0 to 8: "))] == " ":
        board[cell] = "X"
        if " " in board and not winner(board):
            move = random.choice([cell for cell in range(9) if board[cell] == " "])
            for cell in range(9):
                if board[cell] == " " and winner([*board[:cell], "X", *board[cell + 1 :]]):
                    move = cell
            board[move] = "O"
"""


def test_rules_that_follow_the_persons_move_in_the_loop(tmp_path):
    report = diagnosis(tmp_path, RULES.partition("def minimax")[0] + BLOCKS_OR_DRAWS)
    assert [(seat.mark, seat.beatable) for seat in report.seats] == [("O", True)]
    assert report.function == "<module>"


def test_two_methods_of_one_name_are_no_search(tmp_path):
    game = """
class Game:
    def __init__(self):
        self.cells = [" "] * 9

    def play(self, cell, mark):
        if self.cells[cell] != " ":
            raise RuntimeError("taken")
        self.cells[cell] = mark

class Computer:
    def play(self, game):
        for cell in range(9):
            if game.cells[cell] == " ":
                return game.play(cell, "O")

game = Game()
while not winner(game.cells) and " " in game.cells:
    game.play(int(input("Your cell, 0 to 8: ")), "X")
    Computer().play(game)
"""
    report = diagnosis(tmp_path, RULES.partition("def minimax")[0] + game)
    assert (report.function, report.seats[0].beatable) == ("Computer.play", True)


def test_a_board_that_is_ten_variables(tmp_path):
    names = ", ".join(f"c{number}" for number in range(10))
    game = f"""
def reply({names[4:]}, c0):
    return choose([{names}][1:]) + 1

{names} = " " * 10
while " " in (board := [{names}][1:]) and not winner(board):
    globals()["c" + input("Your cell, 1 to 9: ")] = "X"
    if " " in [{names}][1:]:
        globals()[f"c{{reply({names[4:]}, c0)}}"] = "O"
"""
    report = diagnosis(tmp_path, RULES + game, function="reply")
    assert [seat.beatable for seat in report.seats] == [False]
