"""Faults that show in one function and lie in another."""

import ast

import pytest
from own_program import GAME, RULES, WINNER, diagnosis

from ttt_teach import Board
from ttt_teach.debugging.changes import common_changes
from ttt_teach.debugging.editing import Words

SOUND = RULES + GAME
FIRST_FREE = f"""{WINNER}
def choose(board):
    return board.index(" ")
{GAME}"""
COURSE = """
X, O, EMPTY = "X", "O", None

def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]

def player(board):
    return X if len(actions(board)) % 2 else O

def actions(board):
    return [(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY]

def result(board, action):
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after

def winner(board):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for line in [*board, *zip(*board), *diagonals]:
        if line[0] and len(set(line)) == 1:
            return line[0]

def terminal(board):
    if winner(board) or not actions(board):
        return True
    return False

def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]

def value(board):
    if terminal(board):
        return utility(board)
    return (max if player(board) == X else min)([value(result(board, a)) for a in actions(board)])

def minimax(board):
    if terminal(board):
        return None
    scores = {}
    for action in actions(board):
        scores[action] = value(result(board, action))
    return (max if player(board) == X else min)(scores, key=scores.get)
"""


def blamed(folder, text, *changes):
    """Return the report on a changed program, and the function and the line of its first cause."""
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    report = diagnosis(folder, text)
    cause = report.causes[0]
    return report, cause.function, cause.line and text.splitlines()[cause.line - 1].strip()


def test_a_function_that_is_never_called(tmp_path):
    full = 'def full(board):\n    return " " not in board\n'
    _, *place = blamed(tmp_path, full + SOUND, ('if " " not in board:', "if full == True:"))
    assert place == ["minimax", "if full == True:"]


def test_a_test_for_a_draw_that_counts_only_real_moves(tmp_path):
    full = "played = []\ndef is_full():\n    return len(played) == 9\n"
    assert blamed(tmp_path, full + SOUND, ('" " not in board:', "is_full():"))[1] == "is_full"


def test_a_test_that_takes_every_game_for_over(tmp_path):
    _, function, _ = blamed(tmp_path, COURSE, ("not actions(board)", "board.count(EMPTY) == 0"))
    assert function == "terminal"


def test_a_test_for_the_end_that_knows_no_draw(tmp_path):
    safe = ("for a in actions(board)])", "for a in actions(board)] or [9])")
    assert blamed(tmp_path, COURSE, (" or not actions(board)", ""), safe)[1] == "terminal"


def test_a_test_that_is_right_is_not_blamed_for_how_it_is_used(tmp_path):
    gives_up = "        if terminal(result(board, action)):\n            return None\n"
    old = "        scores[action] ="
    report, function, _ = blamed(tmp_path, COURSE, (old, gives_up + old))
    assert function == "minimax"
    assert [(seat.mark, seat.first) for seat in report.seats] == [("X", True), ("O", False)]


def test_a_crash_in_the_search_is_no_defeat(tmp_path):
    window = """
from tkinter import *

def click(cell):
    if board[cell] == " ":
        board[cell] = "X"
        board[choose(board)] = "O"

board = [" "] * 9
buttons = [Button(command=lambda cell=cell: click(cell)) for cell in range(9)]
mainloop()
"""
    change = ("    if winner(board):", "    if winner(board_copy):")
    report, *place = blamed(tmp_path, RULES + window, change)
    assert place == ["minimax", "if winner(board_copy):"]
    assert [seat.game for seat in report.seats] == [None]
    assert "NameError" in repr(report)


def test_a_test_for_a_win_that_answers_in_a_variable(tmp_path):
    note = """
class Referee:
    def look(self):
        self.winner = None
        for a, b, c in LINES[:7]:
            if board[a] == board[b] == board[c] != " ":
                self.winner = board[a]
        if board[2] == board[4] == board[6] != " ":
            self.winner = board[2]

def main(referee):
    while " " in board:
        board[int(input("0 to 8: "))] = "X"
        if " " in board:
            board[choose(board)] = "O"
        referee.look()
        if referee.winner:
            break

board = [" "] * 9
main(Referee())
"""
    assert diagnosis(tmp_path, RULES + note).causes == []
    report, *place = blamed(tmp_path, RULES + note, ("winner = board[2]", "winner = board[0]"))
    assert place == ["Referee.look", "self.winner = board[0]"]
    assert "it leaves `self.winner` as" in repr(report)


@pytest.mark.parametrize("seed", range(4))
def test_a_toss_of_a_coin_is_no_test_for_a_win(seed, tmp_path):
    toss = f"""import random
def toss():
    return "you" if random.randint(0, {seed + 1}) == 0 else "me"
print(toss())
"""
    assert [c.function for c in diagnosis(tmp_path, toss + FIRST_FREE).causes] == ["choose"]


def test_a_score_for_one_cell_is_no_test_for_a_win(tmp_path):
    scored = """
def worth(board, place):
    for mark, points in (("O", 99), ("X", 98)):
        trial = list(board)
        trial[3 * place[0] + place[1]] = mark
        if winner(trial) == mark:
            return points
    return 0

def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    return max(free, key=lambda cell: worth(board, divmod(cell, 3)))
"""
    report = diagnosis(tmp_path, RULES.partition("def minimax")[0] + scored + GAME)
    assert [cause.mistake for cause in report.causes] == ["no-search"]


@pytest.mark.parametrize("false_lane", [(0, 4, 7), (1, 2, 3), (0, 1, 3), (2, 4, 5)])
def test_a_reported_defeat_can_be_played_in_the_real_game(false_lane, tmp_path):
    report = diagnosis(tmp_path, SOUND.replace("(0, 4, 8)", str(false_lane)))
    (seat,) = report.seats
    board, is_cut = Board(), False
    for move in seat.game or seat.cut_short:
        is_cut |= all(board.cells[cell] == "O" for cell in false_lane)
        board = board.play(move)
    assert board.winner == "X"
    assert (is_cut, seat.beatable) in ((False, True), (True, None))
    assert is_cut == ("ending the game too soon" in repr(report))


def test_rules_behind_a_function_that_only_places_their_move(tmp_path):
    place = 'def place():\n    board[choose(board)] = "O"\n'
    text = place + FIRST_FREE.replace('board[choose(board)] = "O"', "place()")
    assert blamed(tmp_path, text)[1] == "choose"


def test_a_table_that_misleads_the_next_move(tmp_path):
    table = """
KNOWN = {}

def remembered(board, maximizing):
    key = "".join(board)
    if key in KNOWN:
        return KNOWN[key]
    if winner(board) or " " not in board:
        return {"O": 1, "X": -1, None: 0}[winner(board)]
    values = []
    for cell in range(9):
        if board[cell] == " ":
            board[cell] = "O" if maximizing else "X"
            values.append(remembered(board, not maximizing))
            board[cell] = " "
    KNOWN[key] = (max if maximizing else min)(values)
    return KNOWN[key]
"""
    text = table + SOUND.replace("score = minimax", "score = remembered")
    assert diagnosis(tmp_path, text).causes == []
    # The last move of a turn turns every stored value round, for the turns after it.
    spoil = "    KNOWN.update({key: -value for key, value in KNOWN.items()})\n    return move"
    report, function, _ = blamed(tmp_path, text, ("    return move", spoil))
    assert function == "remembered"
    assert "With `KNOWN` emptied first, it plays well" in repr(report)


OPENS = f"""{RULES}
board = [" "] * 9
while True:
    board[choose(board)] = "O"
    if winner(board):
        print("I win")
        break
    if " " not in board:
        print("A draw")
        break
    while board[cell := int(input("0 to 8: "))] != " ":
        pass
    board[cell] = "X"
"""


def test_a_game_loop_that_calls_a_win_on_the_ninth_move_a_draw(tmp_path):
    assert diagnosis(tmp_path, OPENS).causes == []
    change = ("winner(board):\n        print", 'winner(board) and " " in board:\n        print')
    report, _, line = blamed(tmp_path, OPENS, change)
    assert (report.causes[0].mistake, line) == ("full-before-won", 'print("A draw")')
    assert "Likely cause" in repr(report)


@pytest.mark.parametrize(
    "line", ["SCORES = {X: 1, O: -1}", "print(minimax([[X, O, X], [O, X, None], [None] * 3]))"]
)
def test_a_course_module_keeps_its_marks_and_both_seats(line, tmp_path):
    report = diagnosis(tmp_path, COURSE + line)
    assert [(s.mark, s.beatable) for s in report.seats] == [("X", False), ("O", False)]
    assert "with `'X'` for X" in repr(report)
    assert report.causes == []


def test_finding_the_value_first_and_then_its_move_is_no_mistake(tmp_path):
    twice = """\
    best = value(board)
    return next(a for a in actions(board) if value(result(board, a)) == best)
"""
    text = COURSE.partition("    scores = {}")[0] + twice
    report, function, _ = blamed(tmp_path, text, ("if line[0] and len", "if len"))
    assert (function, [cause.mistake for cause in report.causes]) == ("winner", ["blanks-as-line"])


def test_a_test_for_a_draw_that_ends_every_game(tmp_path):
    helper = 'def check_draw(board):\n    return set(board) != {" "}\n'
    change = 'if " " not in board:', "if check_draw(board):"
    report, function, line = blamed(tmp_path, helper + SOUND, change)
    assert (function, line) == ("check_draw", 'return set(board) != {" "}')
    assert report.causes[0].mistake != "stops-early"


def test_a_test_that_only_passes_on_another_s_answer(tmp_path):
    changes = [
        ("if line[0] and len", "if line[0] == player(board) and len"),
        ("if winner(board) or not actions(board):", "if judged(board) != 5:"),
        (
            "def terminal",
            "def judged(board):\n    return 5 if None in sum(board, []) else 0\n\ndef terminal",
        ),
    ]
    assert blamed(tmp_path, COURSE, *changes)[1] == "judged"


def in_halves(high_calls, for_x):
    """Return the course module with a search for each player."""
    halves = "".join(
        f"def {name}(board):\n"
        "    if terminal(board):\n"
        "        return utility(board)\n"
        f"    return {pick}([{other}(result(board, a)) for a in actions(board)])\n"
        for name, pick, other in (("high", "max", high_calls), ("low", "min", "high"))
    )
    text = COURSE[: COURSE.index("def value")] + halves + COURSE[COURSE.index("def minimax") :]
    return text.replace("= value(", f"= ({for_x} if player(board) == X else high)(")


def test_a_faulty_search_beside_a_faulty_test_for_a_win(tmp_path):
    change = "if line[0] and len", "if len"
    report, *_ = blamed(tmp_path, in_halves("low", "high"), change)
    assert [cause.function for cause in report.causes] == ["minimax", "winner"]
    assert report.causes[0].proved


def test_a_half_of_a_search_that_the_other_never_calls_has_left_no_move_behind(tmp_path):
    report, *_ = blamed(tmp_path, in_halves("high", "low"))
    assert "move-not-undone" not in [cause.mistake for cause in report.causes]


GIVEN_A_MOVE = """
def value(board, action):
    board, scores = result(board, action), []
    if terminal(board):
        return utility(board)
    if player(board) == X:
        for action in actions(board):
            scores.append(value(board, action))
            return max(scores)
    else:
        for action in actions(board):
            scores.append(value(board, action))
            return min(scores)

def main():
    minimax([[X, O, X], [O, X, O], [None] * 3])

main()
"""


def test_a_search_that_is_given_a_move_and_returns_in_both_loops(tmp_path):
    start, end = COURSE.index("def value"), COURSE.index("def minimax")
    text = COURSE[:start] + COURSE[end:] + GIVEN_A_MOVE
    change = "value(result(board, action))", "value(board, action)"
    report, function, line = blamed(tmp_path, text, change)
    assert (function, line) == ("value", "return max(scores)")
    assert [seat.mark for seat in report.seats] == ["X", "O"]


def test_a_crash_that_its_loop_catches(tmp_path):
    changes = [
        ("max(best, value)", "max(best, [value])"),
        ("min(best, value)", "min(best, [value])"),
        (
            'board[choose(board)] = "O"',
            'try: board[choose(board)] = "O"\n        except TypeError: pass',
        ),
    ]
    report, function, _ = blamed(tmp_path, SOUND, *changes)
    assert function == "minimax"
    assert "TypeError" in repr(report)


def test_a_table_that_is_a_default_argument_does_not_outlast_our_own_calls(tmp_path):
    text = SOUND.replace("beta=9):", "beta=9, known={}):\n    known[str(board)] = 1")
    seat = diagnosis(tmp_path, text).seats[0].seat
    seat.prepare(seat.start)
    assert seat.moment.roots["tables"] == [{}]


def test_sound_halves_of_a_search_are_not_blamed_for_how_they_are_called(tmp_path):
    changes = ("line[0] and len", "len"), ("*zip(*board), ", "")  # too much for a repair to show it
    report, *_ = blamed(tmp_path, in_halves("low", "high"), *changes)
    assert {"winner"} <= {cause.function for cause in report.causes} <= {"minimax", "winner"}


def test_a_course_module_is_not_beaten_in_a_game_that_it_would_have_ended(tmp_path):
    change = "or not actions(board)", "or len(actions(board)) <= 1"
    report, function, _ = blamed(tmp_path, COURSE, change)
    assert function == "terminal"
    assert [seat.beatable for seat in report.seats] == [None, None]
    assert "ending the game too soon" in repr(report)


def test_a_part_of_a_sound_test_for_a_win_is_not_blamed(tmp_path):
    parts = """
def winner(board):
    def in_a_row(board, mark):
        return any(all(cell == mark for cell in row) for row in board)

    def rises(board, mark):
        return all(board[2 - i][i] == mark for i in range(3))

    for mark in (X, O):
        falls = all(board[i][i] == mark for i in range(3))
        if in_a_row(board, mark) or in_a_row([*zip(*board)], mark) or rises(board, mark) or falls:
            return mark

"""
    text = COURSE[: COURSE.index("def winner")] + parts + COURSE[COURSE.index("def terminal") :]
    assert diagnosis(tmp_path, text).causes == []


def test_a_player_that_draws_lots_is_shown_the_line_that_draws_them(tmp_path):
    draws = 'cell = random.choice([c for c in range(9) if board[c] == " "])'
    change = 'return board.index(" ")', f"{draws}\n    return cell"
    assert blamed(tmp_path, "import random\n" + FIRST_FREE, change)[1:] == ("choose", draws)


def test_a_value_that_is_kept_under_a_name_which_nothing_reads(tmp_path):
    text = (RULES + GAME).replace("best = min(best, value)", "lowest = min(best, value)")
    cause = diagnosis(tmp_path, text).causes[0]
    assert (text.splitlines()[cause.line - 1].split()[0], cause.proved) == ("lowest", True)


def test_rules_behind_a_function_that_has_branches_of_its_own(tmp_path):
    rules = """
def think(board):
    for mark in "OX":
        for cell in range(9):
            if board[cell] == " " and winner([*board[:cell], mark, *board[cell + 1 :]]):
                return cell
    return board.index(" ")

def reply():
    if " " in board:
        board[think(board)] = "O"
"""
    game = GAME.replace('board[choose(board)] = "O"', "reply()")
    text = RULES.partition("def minimax")[0] + rules + game
    cause = diagnosis(tmp_path, text).causes[0]
    assert (cause.function, text.splitlines()[cause.line - 1]) == ("think", rules.splitlines()[6])


def test_a_test_for_a_win_that_gives_up_at_an_empty_lane(tmp_path):
    gives_up = (
        ':\n            if board[a] != " ":\n                return board[a]\n'
        "            else:\n                return None"
    )
    text = (RULES + GAME).replace(' != " ":\n            return board[a]', gives_up)
    cause = diagnosis(tmp_path, text).causes[0]
    assert (cause.mistake, text.splitlines()[cause.line - 1]) == (
        "blanks-as-line",
        f"{' ' * 16}return None",
    )


def test_a_course_module_that_counts_on_its_runner_to_ask_whose_turn_it_is(tmp_path):
    keeps = "global turn\n    turn = X if len(actions(board)) % 2 else O\n    return turn"
    text = COURSE.replace("return X if len(actions(board)) % 2 else O", keeps)
    text = text.replace("    scores = {}", "    scores, mover = {}, turn")
    text = text.replace("player(board) == X else min)(scores", "mover == X else min)(scores")
    report = diagnosis(tmp_path, f'turn = "X"\n{text}')
    assert ([seat.beatable for seat in report.seats], report.causes) == ([False, False], [])


WITH_ITS_MOVE = """
def search(board, mark, last=None):
    if winner(board) or " " not in board:
        return {"O": 1, "X": -1, None: 0}[winner(board)], last
    top, move = None, None
    for cell in range(9):
        if board[cell] == " ":
            after = [*board[:cell], mark, *board[cell + 1 :]]
            answer = search(after, "X" if mark == "O" else "O", cell)
            if top is None or (answer[0] > top if mark == "O" else answer[0] < top):
                top = answer[0]
                move = cell
    return top, move

def choose(board):
    return search(board, "O")[1]
"""


def test_a_search_that_hands_up_the_move_of_its_child(tmp_path):
    text = RULES.partition("def minimax")[0] + WITH_ITS_MOVE + GAME
    (cause,) = diagnosis(tmp_path, text.replace("move = cell", "move = answer[1]")).causes
    assert (cause.line, cause.proved) == (text[: text.index("move = cell")].count("\n") + 1, True)


def test_a_player_that_scores_each_cell_is_blamed_at_its_scores(tmp_path):
    scoring = """
def worth(board, cell):
    for mark, points in (("O", 100), ("X", 50)):
        if winner(board[:cell] + [mark] + board[cell + 1 :]) == mark:
            return points
    return sum(cell in line for line in LINES)


def choose(board):
    return max([c for c in range(9) if board[c] == " "], key=lambda c: worth(board, c))
"""
    text = WINNER + scoring + GAME
    cause = diagnosis(tmp_path, text).causes[0]
    assert text.splitlines()[cause.line - 1] == "    return sum(cell in line for line in LINES)"


def test_a_cell_that_is_left_out_is_traced_to_the_helper_that_lists_the_boards(tmp_path):
    text = (
        WINNER
        + """
def children(board, mark):
    return [[*board[:c], mark, *board[c + 1 :]] for c in range(8) if board[c] == " "]


def worth(board, mark):
    if winner(board) or " " not in board:
        return -bool(winner(board))
    top, boards = -1, children(board, mark)
    for child in boards:
        top = max(top, -worth(child, "XO"[mark == "X"]))
    return top


def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    return min(free, key=lambda c: worth([*board[:c], "O", *board[c + 1 :]], "X"))
"""
    )
    assert diagnosis(tmp_path, text + GAME).causes[0].function == "children"


def test_a_question_about_the_corners_is_no_test_for_a_win(tmp_path):
    text = (
        WINNER
        + """
def has_a_corner(board):
    return " " in [board[cell] for cell in (0, 2, 6, 8)]


def choose(board):
    for cell in (4, 0, 2, 6, 8) if has_a_corner(board) else range(9):
        if board[cell] == " ":
            return cell
"""
    )
    assert [cause.function for cause in diagnosis(tmp_path, text + GAME).causes] == ["choose"]


def test_rules_are_found_after_a_great_many_calls_of_a_helper(tmp_path):
    text = WINNER + '\ndef choose(board):\n    return board.index(" ")\n'
    game = GAME.replace('if " " in', 'if [winner(board) for _ in range(70)] and " " in')
    report = diagnosis(tmp_path, text + game)
    assert (report.function, bool(report.seats[0].replayed)) == ("choose", True)


def blamed_line(folder, text):
    cause = diagnosis(folder, text).causes[0]
    return text.splitlines()[cause.line - 1].strip()


def test_a_loop_that_leaves_out_a_cell_is_blamed_and_not_the_call_in_it(tmp_path):
    text = RULES.replace("range(9)", "range(8)", 1) + GAME
    assert blamed_line(tmp_path, text) == "for cell in range(8):"


def test_a_helper_with_nothing_to_pick_from_is_not_blamed(tmp_path):
    text = """
def first(cells):
    return cells[0]


def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    return first([cell for cell in free if cell != 7 and cell != 5])
"""
    assert blamed_line(tmp_path, WINNER + text + GAME).startswith("return first(")


def test_a_test_for_a_win_that_ignores_whom_it_is_asked_about_is_blamed(tmp_path):
    ends = """    if has_won(board, "O"):
        return 1
    if has_won(board, "X"):
        return -1
"""
    old = RULES[RULES.index("    if winner(board):") : RULES.index('    if " " not in')]
    test = "\n\ndef has_won(board, mark):\n    return winner(board) in ('X', 'O')\n"
    assert (
        diagnosis(tmp_path, RULES.replace(old, ends) + test + GAME).causes[0].function == "has_won"
    )


def test_a_cut_off_is_not_taken_for_a_return_that_is_indented_too_far():
    text = RULES.replace("                break", "                return best")
    search = ast.parse(text).body[2]
    changes = common_changes(blamed_line, search, Words([], [], *[set()] * 5))
    assert search.name == "minimax"
    assert not [edits for edits, _ in changes if isinstance(edits[0][0], ast.Return)]
