"""Slips whose line lies away from the place where they show."""

import re

import pytest

from tests.helpers.own_program import GAME, HASTY, RULES, WINNER, diagnosis
from ttt_teach.pictures.boards import draw_renumbered
from ttt_teach.running.source import source_of
from ttt_teach.widgets.views import view_of

LISTED = """
def free_cells(board):
    found = []
    for cell in range(8):
        if board[cell] == " ":
            found.append(cell)
    return found


def minimax(board, mark):
    if winner(board) or " " not in board:
        return {"O": 1, "X": -1, None: 0}[winner(board)]
    best, pick = (-2, max) if mark == "O" else (2, min)
    for cell in free_cells(board):
        best = pick(best, minimax([*board[:cell], mark, *board[cell + 1 :]], "XO"[mark == "X"]))
    return best


def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    return max(free, key=lambda cell: minimax([*board[:cell], "O", *board[cell + 1 :]], "X"))
"""
MOVES_INSIDE = """
def minimax(cell, board, mark):
    board = [*board[:cell], mark, *board[cell + 1 :]]
    free = [each for each in range(9) if board[each] == " "]
    if winner(board) or not free:
        return {"O": 1, "X": -1, None: 0}[winner(board)]
    if mark == "O":
        best = -2
        for each in free:
            best = max(best, minimax(each, board, "XO"[mark == "X"]))
    elif mark == "X":
        best = 2
        for each in free:
            best = min(best, minimax(each, board, "XO"[mark == "X"]))
    return best


def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    return max(free, key=lambda cell: minimax(cell, board, "O"))
"""


def blamed(folder, text):
    cause = diagnosis(folder, text).causes[0]
    return cause.function, text.splitlines()[cause.line - 1].strip(), cause.mistake


def test_a_cell_that_is_never_tried_is_traced_to_the_helper_that_lists_them(tmp_path):
    found = blamed(tmp_path, WINNER + LISTED.replace("range(9) if", "range(8) if") + GAME)
    assert found == ("free_cells", "for cell in range(8):", None)


def test_a_cut_off_that_leaves_its_move_is_blamed_and_not_the_caller(tmp_path):
    undo, cut = '            board[cell] = " "\n', "                break\n"
    text = RULES.replace(undo, "", 1).replace(cut, cut + undo)
    assert blamed(tmp_path, text + GAME) == ("minimax", "break", "move-not-undone")


def test_exchanged_branches_are_found_in_a_search_that_makes_its_own_move(tmp_path):
    found = blamed(tmp_path, WINNER + MOVES_INSIDE + GAME)
    assert found == ("minimax", 'if mark == "O":', "swapped-players")


def test_a_depth_that_is_handed_on_is_blamed_where_it_is_set(tmp_path):
    text = LISTED.replace("range(8)", "range(9)").replace("(board, mark)", "(board, mark, depth)")
    text = text.replace("if winner(board) or", "if depth == 0 or winner(board) or")
    text = text.replace('"X"]))', '"X"], depth - 1))').replace('], "X"))', '], "X", depth))')
    text += "\ndepth = 2" + GAME
    text = WINNER + text.replace("choose(board)", "choose(board, depth)")
    assert blamed(tmp_path, text) == ("<module>", "depth = 2", "stops-early")


def test_a_helper_that_is_blamed_is_not_also_called_right(tmp_path):
    over = (
        'def outcome(board):\n    if not board:\n        return "draw"\n    return winner(board)\n'
    )
    text = LISTED.replace("range(8)", "range(9)").replace("None: 0}[winner", '"draw": 0}[outcome')
    text = text.replace('winner(board) or " " not in board', "outcome(board)")
    report = diagnosis(
        tmp_path,
        WINNER
        + over
        + text
        + GAME.replace('board = [" "] * 9', 'board = [" "] * 9\nboard[choose(board)] = "O"'),
    )
    assert report.causes[0].function == "outcome"
    assert "outcome" not in report.sound_tests


def test_a_search_that_gives_one_value_to_every_open_game_is_blamed_and_not_its_caller(tmp_path):
    text = RULES.replace('1 if winner(board) == "O" else -1', "1").replace("return 0", "return 1")
    text = text.replace("best = max(best, value)", "best = -1").replace("min(best, value)", "-1")
    cause = diagnosis(tmp_path, text + GAME).causes[0]
    assert (cause.function, "whether a game can be saved" in cause.did) == ("minimax", True)


@pytest.mark.parametrize("mark", ["o", "0"])
def test_trial_moves_with_another_letter_than_the_games_are_shown(tmp_path, mark):
    report = diagnosis(tmp_path, RULES.replace('"O"', repr(mark)) + GAME)
    cause = report.causes[0]
    assert cause.file.lines[cause.line - 1].strip() == f"board[cell] = {mark!r}"
    assert cause.call.code is cause.code
    assert f"with the mark `{mark!r}`. The game's own marks are `'X'` and `'O'`" in repr(report)


@pytest.mark.parametrize(("letter", "slip"), [("O", "0"), ("O", "o"), ("X", "x")])
def test_a_look_alike_in_the_game_is_blamed_and_not_the_search(tmp_path, letter, slip):
    text = RULES + GAME.replace(f'= "{letter}"', f'= "{slip}"')
    report = diagnosis(tmp_path, text)
    assert text.splitlines()[report.causes[0].line - 1].endswith(f'] = "{slip}"')
    assert f"puts `{slip!r}` on the board. The search tries its moves with `{letter!r}`" in repr(
        report
    )


def test_a_capital_in_the_search_is_blamed_in_a_game_of_small_letters(tmp_path):
    text = (RULES + GAME).replace('"O"', '"o"').replace('] = "X"', '] = "x"')
    line = diagnosis(tmp_path, text).causes[0].line
    assert text.splitlines()[line - 1].endswith('if maximizing else "X"')


def test_another_letter_is_no_fault_in_a_search_that_ignores_case(tmp_path):
    text = RULES.replace('board[cell] = "O"\n', 'board[cell] = "o"\n')
    text = text.replace(
        "    for a, b, c", "    board = [mark.upper() for mark in board]\n    for a, b, c"
    )
    report = diagnosis(tmp_path, text.replace("score > top", "score > top - 9") + GAME)
    assert report.seats[0].beatable and "with the mark" not in repr(report)


def test_a_trial_move_in_the_unused_slot_of_ten_is_shown(tmp_path):
    text = (RULES + GAME).replace("range(9)", "range(10)").replace("* 9", "* 10")
    text = text.replace("in LINES:", "in [[n + 1 for n in line] for line in LINES]:")
    text = text.replace("in board", "in board[1:]").replace("0 to 8", "1 to 9")
    text = text.replace("board[choose(board)] =", 'board[0] = " "\n        board[choose(board)] =')
    cause = diagnosis(tmp_path, text).causes[0]
    assert (cause.function, cause.did) == ("choose", "It tries a move in cell 0.")


def test_a_move_that_floods_the_board_is_shown_as_that(tmp_path):
    text = RULES.replace('board[cell] = " "\n', "pass\n") + GAME
    assert "It leaves 8 new marks there" in repr(diagnosis(tmp_path, text))


@pytest.mark.parametrize(
    "lookup",
    [
        "try:\n        return KNOWN[key]\n    except KeyError:\n        pass",
        "if KNOWN.get(key) is not None:\n        return KNOWN[key]",
    ],
)
def test_a_table_that_misleads_later_moves_is_found_however_it_is_read(tmp_path, lookup):
    text = RULES.replace(
        "    if winner(board):", f"    key = str(board)\n    {lookup}\n    if winner(board):"
    )
    text = text.replace("alpha >= beta", "False").replace(
        "return best", "KNOWN[key] = best\n    return best"
    )
    text = text.replace(
        "    return move", "    KNOWN.update({k: -v for k, v in KNOWN.items()})\n    return move"
    )
    cause = diagnosis(tmp_path, "KNOWN = {}\n" + text + GAME).causes[0]
    assert cause.file.lines[cause.line - 1].strip() == "KNOWN[key] = best"


def test_a_depth_that_is_set_at_the_top_of_the_file_is_named_there(tmp_path):
    text = RULES.replace("maximizing, alpha=-9", "maximizing, depth, alpha=-9")
    text = text.replace("not maximizing,", "not maximizing, depth - 1,")
    text = text.replace('" " not in board', '" " not in board or depth == 0')
    text = text.replace("choose(board)", "choose(board, depth)").replace("False)", "False, depth)")
    game = GAME.replace("choose(board)", "choose(board, MAX_DEPTH)").replace("\n", "\n    ")
    cause = diagnosis(tmp_path, f"MAX_DEPTH = 2\n{text}def play():{game}\nplay()").causes[0]
    assert (cause.function, cause.line, cause.proved) == ("<module>", 1, True)


def test_a_board_in_the_report_shows_only_the_programs_own_numbers(tmp_path):
    text = (HASTY + GAME).replace("return move", "return move + 1")
    report = diagnosis(tmp_path, text.replace("choose(board)]", "choose(board) - 1]"))
    board = report.causes[0].board
    svg = draw_renumbered(board, report.labels(board)).svg
    assert re.findall(r">(\d)</text>", svg) == [str(cell + 1) for cell in board.moves()]
    assert draw_renumbered(board, report.labels(board)).html in view_of(report).still()


def test_a_winner_that_names_the_loser_is_blamed_and_not_the_scores(tmp_path):
    line = 'return "XO"[board[a] == "X"]'
    assert blamed(tmp_path, RULES.replace("return board[a]", line) + GAME) == ("winner", line, None)


def test_scores_that_are_the_wrong_way_round_are_not_put_down_to_the_winner(tmp_path):
    text = RULES.replace('1 if winner(board) == "O"', '1 if winner(board) == "X"')
    assert blamed(tmp_path, text + GAME)[0] == "minimax"


AGENT = """
class Agent:
    def __init__(self, depth):
        self.depth = depth

    def value(self, board, mark, made):
        if winner(board) or " " not in board or made >= self.depth:
            return {"O": 1, "X": -1, None: 0}[winner(board)]
        after = [[*board[:n], mark, *board[n + 1 :]] for n in range(9) if board[n] == " "]
        values = [self.value(each, "XO"[mark == "X"], made + 1) for each in after]
        return max(values) if mark == "O" else min(values)

    def choose(self, board):
        free = [n for n in range(9) if board[n] == " "]
        return max(free, key=lambda n: self.value([*board[:n], "O", *board[n + 1 :]], "X", 1))


options = {"plies": 1}
"""


@pytest.mark.parametrize(
    "line", ["agent = Agent(depth=1)", 'agent = Agent(depth=options["plies"])']
)
def test_a_depth_that_an_object_was_made_with_is_traced_to_that_line(tmp_path, line):
    text = WINNER + AGENT + line + GAME.replace("choose(", "agent.choose(")
    assert blamed(tmp_path, text) == ("<module>", line, "stops-early")


SCORED = """
def worth(board, cell):
    lanes = [[board[n] for n in lane] for lane in LINES if cell in lane]
    return sum(1 + 3 * lane.count("O") ** 2 for lane in lanes)


def choose(board):
    scores = {cell: worth(board, cell) for cell in range(9) if board[cell] == " "}
    top = max(scores.values())
    for cell in scores:
        if scores[cell] == top:
            return cell
"""


def test_scores_that_never_block_are_blamed_and_not_the_line_that_takes_the_best(tmp_path):
    assert blamed(tmp_path, WINNER + SCORED + GAME)[0] == "worth"


FIRST_FREE = """
board = [" "] * 9
while True:
    cell = int(input("Your cell, 0 to 8: "))
    if board[cell] != " ":
        continue
    board[cell] = "X"
    for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7):
        if board[cell] == " ":
            board[cell] = "O"
            break
    if winner(board) or " " not in board:
        input("The game is over. Who are you? ")
        break
"""


def test_a_loop_over_favourite_cells_in_the_game_loop_is_its_player(tmp_path):
    assert blamed(tmp_path, WINNER + FIRST_FREE) == ("<module>", 'board[cell] = "O"', "no-search")


@pytest.mark.parametrize("head", ["# A game\n", WINNER], ids=["a comment", "a function"])
def test_the_stepper_shows_the_lines_of_a_move_that_is_made_outside_any_function(tmp_path, head):
    (tmp_path / "rules.py").write_text(WINNER)
    cause = diagnosis(tmp_path, head + "from rules import *" + FIRST_FREE).causes[0]
    lines = source_of(cause.call.code).lines
    assert (lines[cause.line].strip(), len(lines)) == ('board[cell] = "O"', 4)


OPENING_BOOK = """
def threat(board):
    for mark in "OX":
        for lane in LINES:
            if sorted(board[cell] for cell in lane) == [" ", mark, mark]:
                return next(cell for cell in lane if board[cell] == " ")


def quiet_move(board):
    if board.count(" ") > 5 and board[1] == " ":
        cell = 1
        return cell
    cell = board.index(" ")
    return cell


def choose(board):
    cell = threat(board)
    if cell is None:
        cell = quiet_move(board)
    return cell
"""


def test_a_last_resort_with_rules_of_its_own_is_followed_however_it_names_its_move(tmp_path):
    assert blamed(tmp_path, WINNER + OPENING_BOOK + GAME)[0] == "quiet_move"
