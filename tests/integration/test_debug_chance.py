"""Draws that do not decide a move, and searches that draw at every node."""

import pytest

from tests.helpers.own_program import GAME, RULES, assert_sound, diagnosis
from ttt_teach.debugging import games

RANDOM = "import random\n"
CELEBRATES = """
def reply(board):
    board[choose(board)] = "O"
    if winner(board):
        print([random.random() for _ in range(30)])
"""
NOISY = RULES.replace(
    '        return 1 if winner(board) == "O" else -1',
    '        return random.random() / 9 + (1 if winner(board) == "O" else -1)',
)


def test_confetti_after_its_win_is_no_chance(tmp_path):
    game = GAME.replace('board[choose(board)] = "O"', "reply(board)")
    report = diagnosis(tmp_path, RANDOM + RULES + CELEBRATES + game, function="reply")
    assert_sound(report)


def test_a_draw_inside_the_search_with_a_winning_trial_move_on_the_board_is_chance(tmp_path):
    game = GAME.replace('board[choose(board)] = "O"', "reply(board)")
    report = diagnosis(tmp_path, RANDOM + NOISY + CELEBRATES + game, function="reply")
    (found,) = report.seats
    board = next(b for b in found.seat.boards(4, 20) if b.play(b.moves()[0]).winner)
    assert found.beatable is None
    assert not games._draws_only_afterwards(found.seat, board, (), board.moves()[0])


def test_a_choice_of_one_is_no_chance(tmp_path):
    text = RULES.replace("    return best", "    return random.choice([best])")
    assert_sound(diagnosis(tmp_path, RANDOM + text + GAME))


def test_a_search_that_draws_at_every_node_is_spared_most_calls(tmp_path, monkeypatch):
    text = RULES.replace("    return best", "    print()\n    return random.choice([best, best])")
    text = RANDOM + text.replace("alpha >= beta", "False") + GAME
    (found,) = diagnosis(tmp_path, text).seats
    assert (found.finished, found.sampled, found.faults) == (True, True, [])

    def calls():
        made, board = [], found.seat.boards(8, 1)[-1]
        found.seat.moment.function.__globals__["__builtins__"]["print"] = lambda: made.append(1)
        again = games.Findings(found.seat, draws_harmlessly=found.draws_harmlessly)
        assert found.seat.keeps_the_value(board, *games._moves(again, board, (), True))
        assert again.sampled
        return len(made)

    with_it = calls()
    monkeypatch.setattr(games, "SLOW_CELLS", 10)
    assert with_it < calls() / 10


def careless(odds):
    slip = '(board):\n    if random.random() < ODDS:\n        return board.index(" ")\n    top'
    return f"{RANDOM}ODDS = {odds}\n" + RULES.replace("(board):\n    top", slip) + GAME


def test_odds_of_zero_are_no_chance(tmp_path):
    assert_sound(diagnosis(tmp_path, careless(0)))


@pytest.mark.parametrize("odds", [0.3, 1])
def test_any_other_odds_of_a_careless_move_count(tmp_path, odds):
    assert [seat.beatable for seat in diagnosis(tmp_path, careless(odds)).seats] == [True]
