"""A defeat counts only if the program's own loop is seen to blunder, and other code is watched."""

import pytest
from own_program import GAME, HASTY, RULES, assert_sound, diagnosis

from ttt_teach.debugging.answers import answers_like, likely_answers

REPLY = 'board[choose(board)] = "O"'
FAIR = """

board = [" "] * 9
while not winner(board) and " " in board:
    {read}
    if board[cell] != " ":
        continue
    board[cell] = "X"
    if " " in board and not winner(board):
        {reply}
"""
BLIND = RULES.replace("if score > top:", "if move is None:")
OPENS = "    top, move = -2"
PLAIN = 'cell = int(input("Your cell, 0 to 8: "))'


@pytest.mark.parametrize(
    "read",
    [
        PLAIN,
        'cell = 3 * int(input("Row: ")) + int(input("Column: "))',
        'a, b = input("Where, such as b2: "); cell = 3 * "abc".index(a) + int(b) - 1',
        'a, b = map(int, input("Move: ").split(",")); cell = 3 * a + b - 4',
    ],
)
def test_a_defeat_is_brought_about_however_moves_are_typed(tmp_path, read):
    (seat,) = diagnosis(tmp_path, HASTY + FAIR.format(read=read, reply=REPLY)).seats
    assert seat.beatable
    assert seat.seat.result(seat.replayed) >= 0


def test_a_blunder_by_chance_is_brought_about(tmp_path):
    rare = "import random\n" + RULES.replace(
        "    return move\n", '    return move if random.randrange(25) < 24 else board.index(" ")\n'
    )
    (seat,) = diagnosis(tmp_path, rare + FAIR.format(read=PLAIN, reply=REPLY)).seats
    assert seat.beatable
    assert seat.replayed


def test_advice_that_is_never_played_is_no_defeat(tmp_path):
    game = """
board, turn = [" "] * 9, "X"
while not winner(board) and " " in board:
    if turn == "O":
        print("You might try", choose(board))
    cell = int(input("Your cell, 0 to 8: "))
    if board[cell] == " ":
        board[cell], turn = turn, "XO"[turn == "X"]
"""
    report = diagnosis(tmp_path, HASTY + game)
    assert not any(seat.beatable for seat in report.seats)
    assert "Likely cause" not in repr(report)


def test_a_blunder_by_other_code_spoils_a_clean_verdict(tmp_path):
    reply = 'board[choose(board) if board.count(" ") != 6 else board.index(" ")] = "O"'
    report = diagnosis(tmp_path, RULES + FAIR.format(read=PLAIN, reply=reply))
    assert [seat.beatable for seat in report.seats] == [None]
    assert "other code plays" in repr(report)


def test_a_good_move_by_other_code_does_not(tmp_path):
    reply = """wins = [c for c in range(9) if board[c] == " " == (winner(
            [*board[:c], "X", *board[c + 1 :]]) and " ")]
        board[wins[0] if wins else choose(board)] = "O"
"""
    assert_sound(diagnosis(tmp_path, RULES + FAIR.format(read=PLAIN, reply=reply)))


def test_minus_one_is_the_last_cell_where_that_is_a_good_move(tmp_path):
    text = RULES.replace(
        "    top, move",
        '    if "O" not in board and board[4] == "X":\n        return -1\n    top, move',
        1,
    )
    assert_sound(diagnosis(tmp_path, text + GAME))


def test_minus_one_is_no_move_where_that_cell_is_taken(tmp_path):
    text = RULES.replace(
        "    top, move",
        '    if "O" not in board and board[8] == "X":\n        return -1\n    top, move',
        1,
    )
    assert "makes no legal move" in repr(diagnosis(tmp_path, text + GAME))


def test_the_person_does_not_take_the_computers_name():
    code = 'name = input("Your name: ")\nplayers = [name, "Computer"]'
    assert "Computer" not in likely_answers("Your name: ", code, False)


def test_a_word_that_a_menu_offers_may_be_typed():
    assert "impossible" in likely_answers("Which mode ('easy'/'impossible')? ", "", False)


@pytest.mark.parametrize(("answer", "count"), [("5", 10), ("1, 2", 16), ("B2", 9), ("yes", 0)])
def test_every_cell_can_be_typed_as_one_was(answer, count):
    alike = answers_like(answer)
    assert len({*alike}) == count
    assert (answer in alike) == bool(count)


def test_rules_are_judged_at_the_level_that_says_it_is_the_hardest(tmp_path):
    text = (
        RULES.partition("def minimax")[0]
        + """
def free():
    return [cell for cell in range(9) if board[cell] == " "]
def medium_bot():
    for mark in "OX":
        for cell in free():
            if winner([*board[:cell], mark, *board[cell + 1 :]]):
                return cell
    return free()[0]
def impossible_bot():
    return free()[-1]
bot = {"1": medium_bot, "2": impossible_bot}[input("Level 1 or 2: ")]
"""
        + FAIR.format(read=PLAIN, reply='board[bot()] = "O"')
    )
    assert diagnosis(tmp_path, text).function == "impossible_bot"


@pytest.mark.parametrize("given", ["depth=1", "3"])
def test_a_depth_limit_is_blamed_on_the_line_that_sets_it(tmp_path, given):
    text = (
        RULES.replace("maximizing, alpha=-9", "maximizing, depth, alpha=-9")
        .replace("not maximizing, alpha", "not maximizing, depth - 1, alpha")
        .replace('if " " not in board:', 'if " " not in board or not depth:')
        .replace("(board, False)", f"(board, False, {given})")
    )
    cause = diagnosis(tmp_path, text + GAME).causes[0]
    assert (cause.function, cause.mistake) == ("choose", "stops-early")
    assert "(board, False" in text.splitlines()[cause.line - 1]


def test_a_defeat_that_no_real_game_bears_out_is_not_counted(tmp_path):
    reply = 'print("A beginner might play", hasty(board)); board[choose(board)] = "O"'
    careless = """
import random
def hasty(board):
    cells = [cell for cell in range(9) if board[cell] == " "]
    return choose(board) if len(cells) < 5 or random.random() < 0.5 else random.choice(cells)
"""
    text = RULES + careless + FAIR.format(read=PLAIN, reply=reply)
    report = diagnosis(tmp_path, text, function="hasty")
    assert [(bool(seat.game), seat.beatable) for seat in report.seats] == [(True, None)]
    assert "We did not see it blunder" in repr(report)
    assert "Likely cause" not in repr(report)


def test_no_rule_is_blamed_for_a_defeat_that_is_only_a_guess(tmp_path):
    (tmp_path / "start.py").write_text("import game\ninput()")
    rules = """
def choose_move(board):
    for mark in ("O", "X"):
        for cell in range(9):
            if board[cell] == " " and winner([*board[:cell], mark, *board[cell + 1 :]]):
                return cell
    return board.index(" ")
"""
    report = diagnosis(tmp_path, RULES.partition("def minimax")[0] + rules)
    assert {(bool(seat.game), seat.beatable) for seat in report.seats} == {(True, None)}
    assert report.causes == []


def test_a_good_move_in_a_real_game_refutes_no_legal_move(tmp_path):
    rules = RULES.replace(OPENS, f'    if "O" not in board:\n        return None\n{OPENS}')
    reply = """cell = choose(board)
        board[(4 if board[4] == " " else 0) if cell is None else cell] = "O"
"""
    report = diagnosis(tmp_path, rules + FAIR.format(read=PLAIN, reply=reply))
    assert "makes no legal move" not in repr(report)
    assert report.causes == []


def test_a_right_test_for_a_win_is_not_changed_to_make_up_for_its_user(tmp_path):
    lanes = """\
    if any(board[a] == board[b] == board[c] == "X" for a, b, c in LINES):
        return "X"
    if any(board[a] == board[b] == board[c] == "O" for a, b, c in LINES):
        return "O"
    return None


def is_over(board):
    if winner(board) == "X" or winner(board) == 0:
        return True
    if " " in board:
        return False
    return True


"""
    start, end = RULES.index("    for a, b, c"), RULES.index("def minimax")
    search = RULES[end:].replace("if winner(board):", "if is_over(board):")
    search = search.replace(
        '1 if winner(board) == "O" else -1', '{"O": 1, "X": -1}.get(winner(board), 0)'
    )
    text = RULES[:start] + lanes + search
    assert diagnosis(tmp_path, text + GAME).causes[0].function == "is_over"


def test_an_experiment_above_a_game_that_we_never_reach_proves_no_defeat(tmp_path):
    experiment = 'print(choose(list("X" + " " * 8)))\ndef play(a, b):\n    return input()\n'
    report = diagnosis(tmp_path, HASTY + experiment)
    assert [(bool(seat.game), seat.beatable) for seat in report.seats] == [(True, None)]


def test_a_program_that_opens_the_game_is_no_experiment(tmp_path):
    game = FAIR.format(read=PLAIN, reply=REPLY).replace("\nwhile", f"\n{REPLY}\nwhile")
    assert [seat.beatable for seat in diagnosis(tmp_path, BLIND + game).seats] == [True]


def test_a_slow_program_is_watched_for_long_enough_to_see_its_move_misplaced(tmp_path):
    slow = "import time\n" + FAIR.format(
        read=PLAIN,
        reply="until = time.process_time() + 0.3\n"
        "        while time.process_time() < until: pass\n"
        "        row, column = divmod(choose(board), 3)\n"
        '        board[3 * column + row] = "O"',
    )
    assert [seat.beatable for seat in diagnosis(tmp_path, RULES + slow).seats] != [False]


def test_no_illegal_move_is_claimed_on_a_board_that_no_real_game_comes_to(tmp_path):
    rules = RULES.replace(OPENS, f'    if board[8] == "X":\n        raise ValueError\n{OPENS}')
    report = diagnosis(tmp_path, rules + FAIR.format(read=f"{PLAIN} % 8", reply=REPLY))
    assert not report.seats[0].fails
    assert "so nothing is proved" in repr(report)


def test_a_good_last_move_is_seen_where_our_call_got_none(tmp_path):
    check = 'assert board.count(" ") > 2 or board[7] != " " or len(log) == 4'
    rules = RULES.replace(OPENS, f"    {check}\n{OPENS}") + 'log = ""'
    reply = 'log += "*"; board[choose(board)] = "O"'
    report = diagnosis(tmp_path, rules + FAIR.format(read=PLAIN, reply=reply))
    assert not report.seats[0].fails


def test_a_slow_programs_first_blunder_is_followed_up_and_not_called_the_shortest(
    tmp_path, monkeypatch
):
    patient = diagnosis(tmp_path, BLIND + GAME)
    monkeypatch.setattr("ttt_teach.debugging.games.SHORTEST_SECONDS", -1)
    monkeypatch.setattr("ttt_teach.debugging.games.ENOUGH_SECONDS", -1)
    hurried = diagnosis(tmp_path, BLIND + GAME)
    assert "The shortest such game" in repr(patient) and "One such game" in repr(hurried)
    assert hurried.seats[0].beatable and hurried.seats[0].positions <= 4
