"""Seats that a sound one beside them could hide, and those that a command line chooses."""

from textwrap import indent

import pytest
from own_program import GAME, HASTY, RULES, WINNER, assert_sound, diagnosis

BY_RULES = """

def by_rules(board):
    for mark in "OX":
        for line in LINES:
            marks = [board[cell] for cell in line]
            if sorted(marks) == [" ", mark, mark]:
                return line[marks.index(" ")]
    return board.index(" ")
"""
LOOP = """

board = [" "] * 9
while not winner(board) and " " in board:
    if board.count("O") < board.count("X") + opens:
        board[{move}] = "O"
    elif board[cell := int(input("Your cell, 0 to 8: "))] == " ":
        board[cell] = "X"
"""
TWO_PLAYERS = LOOP.format(move="by_rules(board) if opens else choose(board)")
EITHER_MARK = """

def search(board, mark):
    if winner(board) or " " not in board:
        return None, {"X": 1, "O": -1, None: 0}[winner(board)]
    best, top = None, -2
    for cell in [cell for cell in range(9) if board[cell] == " "]:
        reply, value = search(board[:cell] + [mark] + board[cell + 1 :], "XO"[mark == "X"])
        if mark == "X" and value > top:
            best, top = reply, value
        if mark == "O" and -value > top:
            best, top = cell, -value
    return best, top if mark == "X" else -top


board, turn, person = [" "] * 9, "X", input("X or O? ")
while not winner(board) and " " in board:
    cell = int(input("Your cell, 0 to 8: ")) if turn == person else search(board, turn)[0]
    if board[cell] == " ":
        board[cell], turn = turn, "XO"[turn == "X"]
"""


def verdicts(report):
    return [(seat.mark, seat.first, seat.beatable) for seat in report.seats]


@pytest.mark.parametrize(
    "opens", ['input("Shall I open? (y/n) ") == "y"', 'sys.argv[1] == "first"']
)
def test_a_seat_that_is_given_to_rules_is_judged_too(tmp_path, opens):
    menu = f"\nimport sys\nopens = {opens}"
    report = diagnosis(tmp_path, RULES + BY_RULES + menu + TWO_PLAYERS)
    assert verdicts(report) == [("O", False, False), ("O", True, True)]
    assert report.causes[0].function == "by_rules"
    assert "As O, moving first, it moves by `by_rules`." in repr(report)


def test_a_choice_of_mark_that_only_the_search_heeds_is_judged_too(tmp_path):
    rules = RULES.replace('"O" if maximizing else "X"', "OWN if maximizing else PERSON")
    rules = rules.replace('board[cell] = "O"', "board[cell] = OWN").replace('== "O"', "== OWN")
    rules = rules.replace("def choose(board):", "def choose(board, OWN):")
    menu = '\nPERSON = input("X or O? ")\nOWN = "O" if PERSON == "X" else "X"\nopens = False'
    report = diagnosis(tmp_path, rules + menu + LOOP.format(move="choose(board, OWN)"))
    assert verdicts(report) == [("O", False, False), ("O", False, True)]
    assert "Then we chose `O`, which gave it the same seat." in repr(report)


def test_rules_for_x_that_no_game_calls_are_tried_in_reply_too(tmp_path):
    report = diagnosis(tmp_path, WINNER + BY_RULES.replace('"OX"', '("X", "O")'))
    assert [(seat.mark, seat.first) for seat in report.seats] == [("X", True), ("X", False)]
    assert report.seats[1].is_only_a_lead


def test_a_game_that_is_never_called_is_given_the_words_that_it_compares(tmp_path):
    loop = indent(LOOP.format(move='choose(board) if level == "hard" else by_rules(board)'), "    ")
    game = '\n\ndef play(mark, level):\n    opens = mark == "O" and level in ("easy", "hard")'
    report = diagnosis(tmp_path, HASTY + BY_RULES + game + loop)
    assert (report.function, verdicts(report)[0][:2]) == ("choose", ("O", True))
    assert "our guess" not in repr(report)


def test_a_player_that_never_gets_as_far_as_its_search_is_judged(tmp_path):
    stop = 'def choose(board, depth=0):\n    if depth == 0:\n        return board.index(" ")\n'
    text = RULES.replace("def choose(board):\n", stop) + GAME
    report = diagnosis(tmp_path, text)
    assert verdicts(report) == [("O", False, True)]
    assert text.splitlines()[report.causes[0].line - 1].strip() == 'return board.index(" ")'
    assert "It never came to call `minimax`." in repr(report)


def test_rules_that_are_an_easy_level_are_no_seat(tmp_path):
    menu = '\nopens = input("An easy game? (y/n) ") == "y"'
    assert_sound(diagnosis(tmp_path, RULES + BY_RULES + menu + TWO_PLAYERS))


def test_a_seat_in_which_few_moves_are_legal_is_not_passed_over(tmp_path):
    text = WINNER + EITHER_MARK
    report = diagnosis(tmp_path, text)
    assert [(seat.mark, seat.fails) for seat in report.seats] == [("O", False), ("X", True)]
    assert text.splitlines()[report.causes[0].line - 1].strip() == "best, top = reply, value"


@pytest.mark.parametrize(
    ("rules", "beatable"), [(RULES, False), (HASTY, True)], ids=["sound", "hasty"]
)
def test_a_program_is_given_the_arguments_that_it_compares(tmp_path, rules, beatable):
    start = """
import sys
if sys.argv[1] not in ("first", "second"):
    sys.exit("Say when I am to move.")
opens = sys.argv[1] == "first"
"""
    report = diagnosis(tmp_path, rules + start + LOOP.format(move="choose(board)"))
    assert verdicts(report)[0] == ("O", False, beatable)
    assert "We gave it `first` on the command line. As O, moving first" in repr(report)
    assert "We gave it `second` on the command line. As O, moving second" in repr(report)


FROM_A_BOARD = """
import sys
cells = sys.argv[1]
while not winner(cells.replace(".", " ")) and "." in cells:
    mark = "XO"[cells.count("X") > cells.count("O")]
    cell = choose(cells) if mark == "O" else int(input("Your cell, 0 to 8: "))
    if cells[cell] == ".":
        cells = cells[:cell] + mark + cells[cell + 1 :]
"""


@pytest.mark.parametrize(
    ("rules", "beatable"), [(RULES, False), (HASTY, True)], ids=["sound", "hasty"]
)
def test_a_program_is_given_an_empty_board_to_start_from(tmp_path, rules, beatable):
    takes_text = 'choose(cells):\n    board = list(cells.replace(".", " "))'
    report = diagnosis(tmp_path, rules.replace("choose(board):", takes_text) + FROM_A_BOARD)
    assert verdicts(report) == [("O", False, beatable)]
    assert "We gave it `.........` on the command line." in repr(report)
    assert "The board is `cells`, a str," in repr(report)


def test_one_function_may_give_the_persons_moves_and_its_own(tmp_path):
    asks = 'is_person):\n    if is_person:\n        return int(input("Your cell, 0 to 8: "))'
    game = """
board, is_person = [" "] * 9, True
while not winner(board) and " " in board:
    if board[cell := choose(board, is_person)] == " ":
        board[cell], is_person = "OX"[is_person], not is_person
"""
    report = diagnosis(tmp_path, HASTY.replace("choose(board):", f"choose(board, {asks}") + game)
    assert verdicts(report) == [("O", False, True)]


def test_a_tree_that_is_built_before_the_game_is_not_taken_for_a_first_move(tmp_path):
    text = """
def grow(board, mark):
    if board not in TREE:
        free = [] if winner(board) else [cell for cell in range(9) if board[cell] == " "]
        after = {c: grow(board[:c] + (mark,) + board[c + 1 :], "XO"[mark == "X"]) for c in free}
        best = min(free, key=lambda cell: after[cell][0], default=None)
        TREE[board] = (-after[best][0] if free else -bool(winner(board)), best)
    return TREE[board]

TREE, board = {}, [" "] * 9
grow(tuple(board), "X")
while not winner(board) and " " in board:
    if board.count("X") > board.count("O"):
        board[TREE[tuple(board)][1]] = "O"
    elif board[cell := int(input("Your cell, 0 to 8: "))] == " ":
        board[cell] = "X"
    print("Now:", *(" | ".join(board[row : row + 3]) for row in (0, 3, 6)), sep="\\n")
"""
    report = diagnosis(tmp_path, WINNER + text, seconds=10)
    assert [(seat.mark, seat.first) for seat in report.seats] == [("O", False)]


def test_a_menu_that_offers_1_to_3_is_given_3(tmp_path):
    menu = '\nopens, mode = False, int(input("Wybór (1-3): "))'
    loop = LOOP.format(move="choose(board) if mode == 3 else by_rules(board)")
    report = diagnosis(tmp_path, RULES + BY_RULES + menu + loop)
    assert_sound(report)
    assert "3" in report.seats[0].seat.moment.run.visitor.history[:1]


def test_a_first_reply_that_only_an_easier_level_makes_is_no_defeat(tmp_path):
    game = """
person = "X" if input("Which level, and so which mark? (1/2) ") == "1" else "O"
own, board = "XO"[person == "X"], [" "] * 9
while not winner(board) and " " in board:
    if board[cell := int(input("Your cell, 0 to 8: "))] == " ":
        board[cell] = person
        if own == "X" and board.count(" ") == 8:
            board[board.index(" ")] = own
        elif " " in board and not winner(board):
            board[choose(board)] = own
"""
    rules = RULES.replace('"O"', "own").replace('"X"', "person")
    assert verdicts(diagnosis(tmp_path, rules + game)) == [("O", False, False)]


def test_a_game_that_fails_on_an_undefined_name_is_said_to(tmp_path):
    game = GAME.replace('    if " " in', '    clear_screen()\n    if " " in')
    report = repr(diagnosis(tmp_path, HASTY + game))
    assert "Its own game fails with `NameError: name 'clear_screen' is not defined`" in report


def test_a_search_that_only_a_level_keeps_from_running_is_not_passed_over(tmp_path):
    stop = 'def choose(board):\n    if level == 0:\n        return board.index(" ")\n'
    text = "level = 0\n" + RULES.replace("def choose(board):\n", stop) + GAME
    assert "never came to call" not in repr(diagnosis(tmp_path, text))


AGAINST_ITSELF = """
from enum import Enum


class Side(Enum):
    X = 1
    O = -1


def won(board):
    return next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != 0), 0)


class Player:
    def __init__(self, side):
        self.side = side

    def search(self, board, side):
        if won(board) or 0 not in board:
            return won(board) * self.side.value, None
        scores = []
        for cell in range(9):
            if board[cell] == 0:
                after = [*board[:cell], side.value, *board[cell + 1 :]]
                scores.append((self.search(after, Side(-side.value))[0], cell))
        return max(scores) if side is BEST else min(scores)

    def move(self, board):
        return self.search(board, self.side)[1]


def main():
    board, crosses, noughts = [0] * 9, Player(Side.X), Player(Side.O)
    while 0 in board and not won(board):
        if board.count(0) % 2:
            board[crosses.move(board)] = Side.X.value
        else:
            board[noughts.move(board)] = Side.O.value


main()
"""


@pytest.mark.parametrize(("best", "others"), [("Side.X", [("O", False, True)]), ("self.side", [])])
def test_a_game_against_itself_is_judged_in_the_second_seat_too(tmp_path, best, others):
    text = RULES.partition("\n")[0] + AGAINST_ITSELF.replace("BEST", best)
    assert verdicts(diagnosis(tmp_path, text)) == [("X", True, False), *others]


def test_a_game_that_is_never_started_begins_at_its_start_and_not_at_play_again(tmp_path):
    game = """

def again(result):
    if result == "lost":
        print("Bad luck.")
    if input("Again? (y/n) ") == "y":
        main()


def main():
    board = [" "] * 9
    while not winner(board) and " " in board:
        board[int(input("Your cell, 0 to 8: "))] = "X"
        if " " in board and not winner(board):
            board[choose(board)] = "O"
    again("lost" if winner(board) else "drawn")
"""
    report = diagnosis(tmp_path, RULES + game.replace('== "y"', '== "Yes, please"'))
    assert "our guess" not in repr(report) and verdicts(report) == [("O", False, False)]


def test_a_person_who_writes_over_its_opening_on_a_copy_does_not_take_its_seat(tmp_path):
    game = """
board, mark = [[" "] * 3 for _ in range(3)], "O"
while not winner(sum(board, [])) and " " in sum(board, []):
    if mark == "O":
        row, column = choose(board)
    else:
        row, column = (int(each) - 1 for each in input("Your move (example: 1 3): ").split())
    board = [each[:] for each in board]
    board[row][column], mark = mark, "XO"[mark == "X"]
"""
    rules = RULES.replace("choose(board):", "choose(rows):\n    board = sum(rows, [])")
    rules = rules.replace("return move", "return divmod(move, 3)")
    assert verdicts(diagnosis(tmp_path, rules + game)) == [("O", True, False)]
