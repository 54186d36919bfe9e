"""Slips that come from how Python works, or from what alpha-beta returns, and their sound twins."""

import pytest
from own_program import FAIR_GAME, RULES, WINNER, assert_sound, blamed, diagnosis, spoiled

from ttt_teach.debugging.reading import CannotDebug

NARROWED = ("minimax(board, False)", "minimax(board, False, top)")
PICK = "            if score > top:\n                top, move = score, cell\n    return move"
TIES = """\
            if score > top:
                top, move = score, [cell]
            elif score == top:
                move.append(cell)
    return __import__("random").choice(move)"""
LISTED = ("top, move = -2, None", "scores = []")
APPEND = "            scores.append(score)\n    return "
UNDO = '            board[cell] = " "\n            if maximizing'
HELPER = 'def free(given):\n    return [n for n in range(9) if given[n] == " "]\n\n\ndef minimax('
ON_COPIES = (
    ("def minimax(", HELPER),
    (
        '    for cell in range(9):\n        if board[cell] == " ":\n'
        '            board[cell] = "O" if maximizing else "X"\n'
        "            value = minimax(board,",
        "    for cell in free(board):\n        if True:\n            after = board[:]\n"
        '            after[cell] = "O" if maximizing else "X"\n'
        "            value = minimax(after,",
    ),
    (UNDO, "            if maximizing"),
)
SCORE = """\
def evaluate(board):
    if winner(board) == "O":
        return 1
    if winner(board) == "X":
        return +1
    return 0


def minimax("""
SLIPS = {
    "greater or equal": (
        [NARROWED, ("score > top", "score >= top")],
        "tie-with-a-bound",
        "if score >= top:",
    ),
    "a lot among equals": ([NARROWED, (PICK, TIES)], "tie-with-a-bound", "elif score == top:"),
    "the best of pairs": (
        [
            NARROWED,
            (PICK, "            top, move = max((top, move or 0), (score, cell))\n    return move"),
        ],
        "tie-with-a-bound",
        "top, move = max((top, move or 0), (score, cell))",
    ),
    "a place in a list": (
        [LISTED, (PICK, APPEND + "scores.index(max(scores))")],
        "place-for-cell",
        "return scores.index(max(scores))",
    ),
    "the worst of a list": (
        [LISTED, (PICK, APPEND.replace("(score)", "((score, cell))") + "min(scores)[1]")],
        "wrong-choice",
        "return min(scores)[1]",
    ),
    "a global best": (
        [("beta=9):\n", "beta=9):\n    global best\n")],
        "shared-variable",
        "global best",
    ),
    "global bounds": (
        [
            (
                "def minimax(board, maximizing, alpha=-9, beta=9):\n",
                "alpha, beta = -9, 9\ndef minimax(board, maximizing):\n    global alpha, beta\n",
            ),
            ("not maximizing, alpha, beta)", "not maximizing)"),
        ],
        "shared-variable",
        "global alpha, beta",
    ),
    "a default list": (
        [
            *ON_COPIES,
            (
                '(given):\n    return [n for n in range(9) if given[n] == " "]',
                '(given, cells=[]):\n    for n in range(9):\n        if given[n] == " ":\n'
                "            cells.append(n)\n    return cells[:]",
            ),
        ],
        "shared-variable",
        "def free(given, cells=[]):",
    ),
    "the real board": (
        [*ON_COPIES, ("given[n]", "board[n]")],
        "wrong-board",
        'return [n for n in range(9) if board[n] == " "]',
    ),
    "a taken cell": (
        [*ON_COPIES, ('given[n] == " "', 'given[n] != "O"')],
        "taken-cell",
        'return [n for n in range(9) if given[n] != "O"]',
    ),
    "an empty string": ([(UNDO, UNDO.replace('" "', '""'))], "wrong-blank", 'board[cell] = ""'),
    "none for a blank": (
        [(UNDO, UNDO.replace('" "', "None"))],
        "wrong-blank",
        "board[cell] = None",
    ),
    "two equals signs": (
        [(UNDO, UNDO.replace("=", "=="))],
        "move-not-undone",
        'board[cell] == " "',
    ),
    "a bare return": ([("break", "return")], "returns-nothing", "return"),
    "the last value": (
        [("    return best", "    return value")],
        "returns-last-score",
        "return value",
    ),
    "an absolute value": (
        [("score > top", "abs(score) > top")],
        "wrong-choice",
        "if abs(score) > top:",
    ),
    "a small letter": (
        [("LINES = ", 'ME = "o"\nLINES = '), ('"O" if maximizing else', "ME if maximizing else")],
        None,
        'ME = "o"',
    ),
    "one score for both": (
        [("def minimax(", SCORE), ('1 if winner(board) == "O" else -1', "evaluate(board)")],
        None,
        "return +1",
    ),
    "a wrong lane": (
        [("(2, 4, 6)]", "(2, 4, 7)]")],
        "missed-line",
        RULES.splitlines()[0].replace("4, 6)]", "4, 7)]"),
    ),
}


@pytest.mark.parametrize(("changes", "mistake", "line"), SLIPS.values(), ids=SLIPS)
def test_the_slip_is_named_on_its_own_line(tmp_path, changes, mistake, line):
    text = spoiled(*changes) + FAIR_GAME
    report = diagnosis(tmp_path, text)
    assert (report.causes[0].mistake, blamed(report, text)) == (mistake, line)


TWINS = {
    "a narrowed window": [NARROWED],
    "ties of exact values": [(PICK, TIES)],
    "a place that is looked up": [
        LISTED,
        (PICK, APPEND + '[n for n in range(9) if board[n] == " "][scores.index(max(scores))]'),
    ],
    "a global count": [("beta=9):\n", "beta=9):\n    global calls\n    calls = 1\n")],
    "copies": ON_COPIES,
}


@pytest.mark.parametrize("changes", TWINS.values(), ids=TWINS)
def test_its_sound_twin_is_not_accused(tmp_path, changes):
    assert_sound(diagnosis(tmp_path, spoiled(*changes) + FAIR_GAME))


def test_a_false_tie_is_shown_with_both_moves(tmp_path):
    report = diagnosis(tmp_path, spoiled(NARROWED, ("score > top", "score >= top")) + FAIR_GAME)
    cause = report.causes[0]
    played, good = (int(word.strip(".,")) for word in cause.did.split() if word[0].isdigit())
    assert good < played and str(good) in cause.due and str(played) not in cause.due


def test_a_change_to_two_like_lines_names_both(tmp_path):
    text = RULES.replace(
        'board[cell] = " "\n            if max', 'board[cell] = ""\n            if max'
    )
    text = text.replace(
        '        if board[cell] == " ":\n            board[cell] = "O" if',
        '        if board[cell] == "":\n            board[cell] = "O" if',
    )
    report = diagnosis(tmp_path, text + FAIR_GAME)
    assert 'A small change to that line and one to `board[cell] = ""` were enough' in repr(report)


@pytest.mark.parametrize("test", ["if move:", "if move and board[move] == ' ':"])
def test_a_loop_that_takes_cell_0_for_no_move(tmp_path, test):
    text = RULES + FAIR_GAME.replace("if move is not None:", test)
    report = diagnosis(tmp_path, text)
    assert (report.causes[0].mistake, blamed(report, text)) == ("zero-is-false", test)
    assert report.seats[0].beatable is None and "makes no legal move" in repr(report)


@pytest.mark.parametrize(
    ("answer", "use"),
    [
        ("move + 1", 'if move:\n            board[move - 1] = "O"'),
        ("divmod(move, 3)", 'if move:\n            board[3 * move[0] + move[1]] = "O"'),
        ("move", 'if move or move == 0:\n            board[move] = "O"'),
    ],
)
def test_a_test_of_truth_that_drops_nothing_is_not_accused(tmp_path, answer, use):
    game = FAIR_GAME.replace('if move is not None:\n            board[move] = "O"', use)
    assert_sound(diagnosis(tmp_path, spoiled(("return move", f"return {answer}")) + game))


IN_ROWS = """

def main():
    rows = [[" "] * 3] * 3
    while True:
        row, column = divmod(int(input("Your cell, 0 to 8: ")), 3)
        if rows[row][column] == " ":
            rows[row][column] = "X"
            if winner(cells := sum(rows, [])) or " " not in cells:
                break
            row, column = divmod(choose(cells), 3)
            rows[row][column] = "O"
        if winner(sum(rows, [])):
            break
    input("Again? ")

main()
"""


def test_a_board_of_one_row_is_refused_with_its_line(tmp_path):
    line = (RULES + IN_ROWS).splitlines().index('    rows = [[" "] * 3] * 3') + 1
    with pytest.raises(CannotDebug, match=f"line {line}: .* holds the same row three times"):
        diagnosis(tmp_path, RULES + IN_ROWS)


def test_one_row_that_is_copied_before_the_game_is_no_fault(tmp_path):
    game = IN_ROWS.replace("    while True", "    rows = [row[:] for row in rows]\n    while True")
    assert_sound(diagnosis(tmp_path, RULES + game))


CS50 = """\
import copy

def initial_state():
    return [[None] * 3 for _ in range(3)]

def player(board):
    return "X" if sum(row.count(None) for row in board) % 2 else "O"

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is None}

def result(board, action):
    after = copy.deepcopy(board)
    after[action[0]][action[1]] = player(board)
    return after

def winner(board):
    lanes = [*board, *zip(*board), *([board[i][abs(k - i)] for i in range(3)] for k in (0, 2))]
    return next((a for a, b, c in lanes if a and a == b == c), None)

def value(board):
    if winner(board) or not actions(board):
        return {"X": 1, "O": -1, None: 0}[winner(board)]
    values = [value(result(board, action)) for action in actions(board)]
    best = max(values) if player(board) == "X" else min(values)
    return best

def minimax(board):
    pick = max if player(board) == "X" else min
    return pick(actions(board), key=lambda action: value(result(board, action)))
"""


@pytest.mark.parametrize(
    ("old", "new"), [("return after", "return board"), ("[0]][action[1]]", "[1]][action[0]]")]
)
def test_a_result_that_leaves_the_cell_empty(tmp_path, old, new):
    cause = diagnosis(tmp_path, CS50.replace(old, new)).causes[0]
    assert cause.function == "result"


def test_a_result_that_gives_nothing_back(tmp_path):
    text = CS50.replace("] = player(board)\n    return after", "] == player(board)")
    cause = diagnosis(tmp_path, text).causes[0]
    assert cause.function == "result" and "that cell is still empty" in cause.due


def test_a_test_for_a_win_that_crashes_on_every_draw_is_not_trusted(tmp_path):
    crash = 'if " " not in board:\n        raise NotImplementedError\n    return None'
    text = spoiled(("return None", crash)) + FAIR_GAME
    report = diagnosis(tmp_path, text)
    assert (report.causes[0].function, report.sound_tests) == ("winner", ())


def test_a_crash_is_shown_where_it_crashes(tmp_path):
    text = CS50.replace("return best", "return bset")
    report = diagnosis(tmp_path, text)
    assert blamed(report, text) == "return bset" and "NameError" in report.causes[0].did


NEGAMAX = """
def negamax(board, mark, alpha, beta):
    if winner(board):
        return -1
    best = -2 if " " in board else 0
    for cell in range(9):
        if board[cell] == " ":
            board[cell] = mark
            best = max(best, -negamax(board, "X" if mark == "O" else "O", -beta, -alpha))
            board[cell] = " "
            alpha = max(alpha, best)
            if alpha >= beta:
                break
    return best


def choose("""


@pytest.mark.parametrize(
    ("window", "mistake"), [("-alpha, -beta", "window-not-turned"), ("beta, alpha", None)]
)
def test_a_wrong_window_is_not_blamed_on_the_cut_off(tmp_path, window, mistake):
    choose = RULES.partition("def choose(")[2]
    choose = choose.replace("minimax(board, False)", '-negamax(board, "X", -2, 2)')
    text = WINNER + NEGAMAX.replace("-beta, -alpha", window) + choose + FAIR_GAME
    report = diagnosis(tmp_path, text)
    assert report.causes[0].mistake == mistake and window in blamed(report, text)


@pytest.mark.parametrize(("line", "is_said"), [('board[move] = "O"', False), ("break", True)])
def test_it_says_if_the_loop_never_made_a_move_that_it_was_given(tmp_path, line, is_said):
    game = FAIR_GAME.replace('board[move] = "O"', line)
    assert ("never saw that loop make" in repr(diagnosis(tmp_path, RULES + game))) is is_said


def test_a_search_is_followed_when_its_board_travels_in_a_pair(tmp_path):
    text = spoiled(
        (
            "def minimax(board, maximizing, alpha=-9, beta=9):\n",
            "def minimax(state, alpha=-9, beta=9):\n    board, maximizing = state\n",
        ),
        ("minimax(board, not maximizing,", "minimax((board[:], not maximizing),"),
        ("minimax(board, False)", "minimax((board[:], False), top)"),
        ("def choose(board):\n", "def choose(given):\n    board = given[:]\n"),
        ("score > top", "score >= top"),
    )
    assert diagnosis(tmp_path, text + FAIR_GAME).causes[0].mistake == "tie-with-a-bound"


IN_A_CLASS = """
class Bot:
    __own, __other = "X", "O"

    def minimax(self, board, maximizing, mark):
        if winner(board) or " " not in board:
            return (winner(board) == mark) - (winner(board) not in (mark, None))
        values = []
        for cell in range(9):
            if board[cell] == " ":
                board[cell] = self.__own if maximizing else self.__other
                values.append(self.minimax(board, not maximizing, mark))
                board[cell] = " "
        return max(values) if maximizing else min(values)

    def choose(self, board, mark):
        scores = {}
        for cell in range(9):
            if board[cell] == " ":
                board[cell] = mark
                scores[cell] = self.minimax(board, False, mark)
                board[cell] = " "
        return max(scores, key=scores.get)
"""


def test_private_names_for_the_marks_that_are_the_wrong_way_round(tmp_path):
    text = WINNER + IN_A_CLASS + FAIR_GAME.replace("choose(board)", 'Bot().choose(board, "O")')
    report = diagnosis(tmp_path, text)
    assert blamed(report, text) == "board[cell] = self.__own if maximizing else self.__other"
    assert report.causes[0].proved
