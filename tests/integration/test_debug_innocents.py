"""Sound lines that lie close to a fault, or look like one."""

import pytest

from tests.helpers.own_program import GAME, RULES, WINNER, assert_sound, diagnosis, spoiled
from ttt_teach import Board
from ttt_teach.debugging.cs50 import broken_promises
from ttt_teach.debugging.failing import against_its_failures
from ttt_teach.debugging.findings import Findings
from ttt_teach.debugging.games import play_all
from ttt_teach.debugging.patches import mending
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.suspects import likely_boards
from ttt_teach.debugging.tree import added
from ttt_teach.debugging.watching import played

CS50 = (
    WINNER.replace("def winner(board):", "def winner(rows):\n    board = sum(rows, [])").replace(
        '!= " "', "!= None"
    )
    + """
def initial_state():
    return [[None] * 3 for _ in range(3)]

def actions(board):
    return [(r, c) for r in range(3) for c in range(3) if board[r][c] is None]

def player(board):
    return "X" if len(actions(board)) % 2 else "O"

def result(board, action):
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after

def terminal(board):
    return bool(winner(board)) or not actions(board)

def utility(board):
    return {"X": 1, "O": -1, None: 0}[winner(board)]

def low(board):
    if terminal(board):
        return utility(board), None
    return min((high(result(board, action))[0], action) for action in actions(board))

def high(board):
    if terminal(board):
        return utility(board), None
    return max((low(result(board, action))[0], action) for action in actions(board))
"""
)


@pytest.mark.parametrize(
    "choice",
    [
        'def minimax(board):\n    searches = {"X": high, "O": low}\n',
        "searches = dict(X=high, O=low)\ndef minimax(board):\n",
    ],
)
def test_half_of_a_cs50_search_is_not_taken_for_the_player(tmp_path, choice):
    opening = "    if len(actions(board)) > 7:\n        return (0, 0) if board[1][1] else (1, 1)\n"
    ending = "    return searches[player(board)](board)[1]\n"
    report = diagnosis(tmp_path, CS50 + choice + opening + ending)
    assert report.function == "minimax"
    assert_sound(report)


def test_a_score_of_depth_less_ten_is_no_countdown(tmp_path):
    text = RULES.replace("maximizing, alpha=-9", "depth, maximizing, alpha=-99")
    text = text.replace("beta=9", "beta=99").replace(
        "not maximizing,", "depth + 1, not maximizing,"
    )
    text = text.replace(
        '1 if winner(board) == "O" else -1', '10 - depth if winner(board) == "O" else depth - 10'
    )
    text = (
        text.replace("-2", "-20")
        .replace("else 2", "else 20")
        .replace("(board, False)", "(board, 0, False)")
    )
    text = text.replace('    if " " not in board:', '    if " " not in board or depth == LIMIT:')
    (cause,) = diagnosis(tmp_path, "LIMIT = 2\n" + text + GAME).causes
    assert (cause.mistake, cause.function, cause.line) == ("stops-early", "<module>", 1)


def test_a_helper_that_is_meant_to_write_on_the_board_is_not_blamed(tmp_path):
    search = """
def place(board, cell, mark):
    board[cell] = mark
    return board

def minimax(board, mark):
    if winner(board) or " " not in board:
        return {"O": 1, "X": -1, None: 0}[winner(board)]
    values = []
    for cell in range(9):
        if board[cell] == " ":
            trial = board.copy()
            values.append(minimax(place(trial, cell, mark), "X" if mark == "O" else "O"))
    return max(values) if mark == "O" else min(values)

def choose(board):
    trial, values = board.copy(), {}
    for cell in range(9):
        if board[cell] == " ":
            values[cell] = minimax(place(trial, cell, "O"), "X")
    return max(values, key=values.get)
"""
    cause = diagnosis(tmp_path, WINNER + search + GAME).causes[0]
    assert (cause.mistake, cause.function) == ("move-not-undone", "choose")


def test_a_test_for_a_win_that_is_asked_about_the_wrong_player_is_not_blamed(tmp_path):
    search = """
def has_won(cells, mark):
    return any(all(cells[cell] == mark for cell in line) for line in LINES)

def minimax(cells, mark):
    if has_won(cells, mark):
        return (1 if mark == "O" else -1), None
    options = []
    for cell in range(9):
        if cells[cell] not in ("X", "O"):
            cells[cell] = mark
            options.append((minimax(cells, "X" if mark == "O" else "O")[0], cell))
            cells[cell] = cell
    return (max if mark == "O" else min)(options, default=(0, None))

def choose(board):
    return minimax([cell if mark == " " else mark for cell, mark in enumerate(board)], "O")[1]
"""
    assert diagnosis(tmp_path, WINNER + search + GAME).causes[0].function == "minimax"


def test_a_cell_that_is_given_back_its_number_is_still_empty(tmp_path):
    search = """
def minimax(cells, mark):
    free = [cell for cell in range(9) if cells[cell] not in ("X", "O")]
    if any(cells[a] == cells[b] == cells[c] != " " for a, b, c in LINES) or not free:
        return -len(free), None
    options = []
    for cell in free:
        cells[cell] = mark
        options.append((minimax(cells, "X" if mark == "O" else "O")[0], cell))
        cells[cell] = cell
    return max(options)

def choose(board):
    return minimax(board[:], "O")[1]
"""
    cause = diagnosis(tmp_path, WINNER + search + GAME).causes[0]
    steps = [node for node in cause.recording.visits if node.parent and node.parent.parent]
    assert {len(added(node)) for node in steps} == {1}


def test_a_function_that_only_hands_on_a_move_is_not_blamed(tmp_path):
    player = """
def hasty(board):
    if board[2][2] is None:
        return 2, 2
    if board[2][1] is None:
        return 2, 1
    if board[1][2] is None:
        return 1, 2
    return (high if player(board) == "X" else low)(board)[1]

def minimax(board):
    if len(actions(board)) > 7:
        return (0, 0) if board[1][1] else (1, 1)
    return hasty(board)
"""
    assert diagnosis(tmp_path, CS50 + player).causes[0].function == "hasty"


def test_a_test_that_goes_by_the_last_move_is_not_tried_without_one(tmp_path):
    text = """
class Game:
    def __init__(self):
        self.board, self.last = [" "] * 9, 0

    def in_a_row(self):
        return len({*self.board[self.last // 3 * 3 :][:3]}) == 1 and self.board[self.last] != " "

    def in_a_column(self):
        return len({*self.board[self.last % 3 :: 3]}) == 1 and self.board[self.last] != " "

    def in_a_diagonal(self):
        return self.board[4] != " " and 1 in (len({*self.board[::4]}), len({*self.board[2:7:2]}))

    def is_won(self):
        return self.in_a_row() or self.in_a_column() or self.in_a_diagonal()

    def search(self, mark, floor=-2, ceiling=2):
        best = None
        for cell in [cell for cell in range(9) if self.board[cell] == " "]:
            self.board[cell], self.last = mark, cell
            if self.is_won() or " " not in self.board:
                value = int(self.is_won())
            else:
                value = -self.search("XO"[mark == "X"], -ceiling, -floor)[0]
            self.board[cell] = " "
            if value > floor:
                floor, best = value, cell
            if floor >= ceiling:
                break
        return floor, best


game, turn = Game(), "X"
while " " in game.board and not game.is_won():
    cell = int(input("Your cell, 0 to 8: ")) if turn == "X" else game.search("O")[1]
    if game.board[cell] == " ":
        game.board[cell], game.last, turn = turn, cell, "XO"[turn == "X"]
"""
    assert_sound(diagnosis(tmp_path, text))


DRAWS_LOTS = """
import random

def reply(board):
    return random.randrange(9) if board.count(" ") == 2 and is_drawn(board) else choose(board)

def is_drawn(board):
    free = [n for n in range(9) if board[n] == " "]
    return not any(winner([*board[:n], mark, *board[n + 1 :]]) for n in free for mark in "XO")

board = [" "] * 9
while not winner(board) and " " in board:
    if board.count("X") == board.count("O"):
        cell, mark = int(input("Your cell, 0 to 8: ")), "X"
    else:
        cell, mark = reply(board), "O"
    if {is_free}:
        board[cell] = mark
"""


@pytest.mark.parametrize(
    ("is_free", "asks_again"), [('board[cell] == " "', True), ("board[cell] != mark", False)]
)
def test_a_taken_cell_is_no_fault_if_the_loop_then_draws_another(tmp_path, is_free, asks_again):
    report = diagnosis(tmp_path, RULES + DRAWS_LOTS.format(is_free=is_free), function="reply")
    assert ("makes no legal move" in repr(report)) != asks_again
    assert [seat.beatable for seat in report.seats] == [False if asks_again else None]


def test_a_late_win_that_is_seen_and_scored_0_is_not_called_overlooked(tmp_path):
    old = 'return 1 if winner(board) == "O" else -1'
    new = 'return board.count(" ") * (1 if winner(board) == "O" else -1)'
    (cause,) = diagnosis(tmp_path, RULES.replace(old, new) + GAME).causes
    assert (cause.file.lines[cause.line - 1].strip(), cause.mistake) == (new, None)


LAST_MOVE_INLINE = """
def scores(board, mark):
    found = []
    for cell in [cell for cell in range(9) if board[cell] == " "]:
        after = [*board[:cell], mark, *board[cell + 1 :]]
        if winner(after) or " " not in after:
            found.append(({"O": 1, "X": -1, None: 0}[winner(after)], cell))
        else:
            found.append((max(scores(after, "XO"[mark == "X"]))[0], cell))
    return found

def choose(board):
    ranked = sorted(scores(board, "O"))
    return ranked[-1][1]
"""


def test_a_search_that_makes_the_ninth_move_with_no_call_does_not_stop_early(tmp_path):
    report = diagnosis(tmp_path, WINNER + LAST_MOVE_INLINE + GAME)
    assert report.seats[0].beatable and "stops-early" not in [c.mistake for c in report.causes]


NUMBERED = RULES.replace('"O"', "2").replace('"X"', "1").replace('" "', "0").replace("-2", "-9")


def test_a_module_is_not_judged_with_marks_that_its_search_does_not_write(tmp_path):
    report = diagnosis(tmp_path, f'NAMES = "X", "O"\n{NUMBERED}')
    assert_sound(report)
    assert {*report.seats[0].seat.symbols.values()} == {1, 2}


ANNOUNCER = """
def has_won(board, mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES[1:])
"""
ANNOUNCING = """\
    board[move] = "O"
    print("I won" if has_won(board, "O") else "You won" if has_won(board, "X") else "")
"""


def test_a_faulty_test_that_is_asked_only_after_the_move_is_not_the_first_cause(tmp_path):
    search = RULES.replace('1 if winner(board) == "O" else -1', "1")
    search = search.replace("    return move\n", ANNOUNCING)
    game = GAME.replace('board[choose(board)] = "O"', "choose(board)")
    causes = diagnosis(tmp_path, search + ANNOUNCER + game).causes
    assert [cause.function for cause in causes] == ["minimax", "has_won"]


ONE_RULE = """
import random

def block(board):
    for lane in LINES:
        if sorted(board[cell] for cell in lane) in ([" ", "X", "X"], [" ", "O", "O"]):
            return next(cell for cell in lane if board[cell] == " ")

board = [" "] * 9
while not winner(board) and " " in board:
    if board[cell := int(input("Your cell, 0 to 8: "))] != " ":
        continue
    board[cell] = "X"
    if " " in board and not winner(board):
        cell = block(board)
        edges = [n for n in (1, 3, 5, 7, 0, 2, 6, 4, 8) if board[n] == " "]
        last = [n for n in range(9) if board[n] == " "][-1:]
        input("Press Enter to see my move")
        board[{otherwise} if cell is None else cell] = "O"
"""


@pytest.mark.parametrize(
    "otherwise", ["edges[0]", "random.choice(edges[:2])", "random.choice(last)"]
)
def test_a_rule_with_no_move_is_no_fault_if_other_code_then_moves_however_badly(
    tmp_path, otherwise
):
    (tmp_path / "game.py").write_text(WINNER + ONE_RULE.format(otherwise=otherwise))
    run = played(Program(tmp_path / "game.py"), 0, 3, 10)
    moment = next(m for m in run.moments if m.function.__name__ == "block")
    grids, way = tuple(likely_boards(moment)[:1]), ("returned", (), "0:from 0 to 8")
    found = Findings(Seat(moment, grids, (" ",) * 9, {"X": "X", "O": "O"}, "O", False, way=way))
    play_all(found)
    assert found.failures and against_its_failures(found)[0].is_misread


BREADTH_FIRST = """
def minimax(board):
    waiting = [(board, None)]
    for position, last in waiting:
        if terminal(position) or len(waiting) > 500:
            return last
        waiting += [(result(position, action), action) for action in actions(position)]
"""


def test_a_sound_test_for_the_end_is_not_blamed_for_what_it_says_of_a_later_board(tmp_path):
    report = diagnosis(tmp_path, CS50.partition("def low")[0] + BREADTH_FIRST)
    assert {cause.function for cause in report.causes} == {"minimax"}


def test_a_cs50_module_that_lacks_a_function_is_told_so(tmp_path):
    text = CS50.replace("def terminal", "def is_over") + "def minimax(b):\n    return high(b)[1]"
    (tmp_path / "runner.py").write_text("import game\ninput()")
    assert "NameError: name 'terminal'" in diagnosis(tmp_path, text).causes[0].did


def test_a_winner_that_counts_any_three_marks_is_blamed_alone(tmp_path):
    slip = """\
    for end, mark in [(end, mark) for end in (3, 6, 9) for mark in "XO"]:
        if board[:end].count(mark) == 3:
            return mark
    for a, b, c"""
    player = """
def minimax(board):
    if terminal(board):
        return None
    return (high if player(board) == "X" else low)(board)[1]
"""
    report = diagnosis(tmp_path, CS50.replace("    for a, b, c", slip) + player)
    assert [cause.function for cause in report.causes] == ["winner"]


SIDES = """
starter = input("Who starts, HUMAN or AI? ")
board = [" "] * 9
sign = 1 if starter == "HUMAN" or starter == "AI" else -1
if starter == "AI":
    board[4] = "O"
"""


def test_it_is_not_beaten_after_an_answer_that_its_prompt_does_not_offer(tmp_path):
    text = RULES.replace("score = minimax", "score = sign * minimax")
    (tmp_path / "game.py").write_text(text + SIDES + GAME.replace('board = [" "] * 9', ""))
    program = Program(tmp_path / "game.py")
    assert {played(program, seed, 1, 9).visitor.history[0] for seed in range(20)} == {"HUMAN", "AI"}


@pytest.mark.parametrize(("marks", "dues"), [(3, ["Nobody has won."]), (9, [])])
def test_the_winner_of_a_cs50_module_may_name_nobody_in_an_open_game(tmp_path, marks, dues):
    slip = f'    if board.count("X") >= {marks}:\n        return "X"\n    for a, b, c'
    player = 'def minimax(b):\n    return (high if player(b) == "X" else low)(b)[1]'
    seat = diagnosis(tmp_path, CS50.replace("    for a, b, c", slip) + player).seats[0].seat
    causes = [*broken_promises(seat, seat.moment.run.functions)]
    assert [cause.due for cause in causes] == dues
    for cause in causes:  # no reported game may go past these
        assert cause.false_ends[Board.parse("XO./XOX/...")] == "X"
        assert all(board.cells.count("X") >= 3 for board in cause.false_ends)


def test_a_search_that_makes_no_call_after_a_win_does_not_stop_early(tmp_path):
    call = "value = minimax(board, not maximizing, alpha, beta)"
    text = spoiled(
        (call, f"value = (1 if maximizing else -1) if winner(board) else {call[8:]}"),
        ("top, move = -2, None", "top, move = 2, None"),
        ("if score > top:", "if score < top:"),
    )
    report = diagnosis(tmp_path, text + GAME)
    assert [(c.mistake, c.function) for c in report.causes] == [("wrong-choice", "choose")]


def test_scores_are_turned_round_though_there_is_no_time_for_other_changes(tmp_path, monkeypatch):
    def too_slow(run, patches, *rest):
        return mending(run, patches, *rest) if len(patches) < 5 else None

    monkeypatch.setattr("ttt_teach.debugging.pinning.mending", too_slow)
    scoring = """
def worth(board):
    for lanes in (LINES[:3], LINES[3:6], LINES[6:]):
        for lane in lanes:
            marks = [board[cell] for cell in lane]
            if marks == ["O"] * 3:
                return -1
            if marks == ["X"] * 3:
                return 1
    return 0
"""
    ending = 'if winner(board):\n        return 1 if winner(board) == "O" else -1'
    text = spoiled((ending, "if worth(board):\n        return worth(board)")) + scoring + GAME
    (cause,) = diagnosis(tmp_path, text).causes
    assert (cause.function, cause.proved) == ("worth", True)


SETTLING = """
def is_over(board):
    return bool(winner(board)) or board.count(" ") <= 1

def outcome(board):
    if " " in board and not winner(board):
        board = [mark if mark != " " else "X" for mark in board]
    return {"O": 1, "X": -1, None: 0}[winner(board)]
"""


def test_a_search_may_settle_the_game_when_one_move_is_left(tmp_path):
    ending = 'if winner(board):\n        return 1 if winner(board) == "O" else -1'
    text = spoiled((ending, "if is_over(board):\n        return outcome(board)"))
    assert_sound(diagnosis(tmp_path, text + SETTLING + GAME))
