"""Players that score each move by random games."""

import pytest

from tests.helpers.own_program import GAME, WINNER, diagnosis
from ttt_teach.debugging.dice import MAX_NOTED, Dice
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.seat import probed
from ttt_teach.debugging.watching import watched_seats

PLAYOUT = """
import random

played = []


def playout(board, cell):
    played[:] = [sum(played) + 1]
    board, mark = [*board[:cell], "O", *board[cell + 1 :]], "X"
    while " " in board and not winner(board):
        board[random.choice([n for n in range(9) if board[n] == " "])] = mark
        mark = "XO"[mark == "X"]
    return winner(board) == "O"
"""
LOOP = """
def choose(board):
    wins = {cell: 0 for cell in range(9) if board[cell] == " "}
    for cell in wins:
        for _ in range(100):
            wins[cell] += playout(board, cell)
    return max(wins, key=wins.get)
"""
SUM = """
def choose(board):
    free = [cell for cell in range(9) if board[cell] == " "]
    wins = [sum(playout(board, cell) for _ in range(100)) for cell in free]
    return free[wins.index(max(wins))]
"""


@pytest.mark.parametrize("player", [LOOP, SUM], ids=["a loop", "a sum"])
def test_it_is_beaten_and_its_loop_of_games_is_named(tmp_path, player):
    text = WINNER + PLAYOUT + player + GAME
    report = diagnosis(tmp_path, text)
    (cause,) = report.causes
    assert [seat.beatable for seat in report.seats] == [True]
    assert (cause.mistake, cause.function) == ("random-games", "choose")
    assert "range(100)" in text.splitlines()[cause.line - 1]


@pytest.mark.parametrize(("step", "when_probed"), [("1", 21), ("1 + 0 * _", 100)])
def test_only_a_probe_plays_fewer_games_and_only_if_they_are_alike(tmp_path, step, when_probed):
    player = LOOP.replace("+= playout", f"+= ({step}) * playout")
    (tmp_path / "game.py").write_text(WINNER + PLAYOUT + player + GAME)
    (seat,), _ = watched_seats(Program(tmp_path / "game.py"), "choose", 60)
    board, played = seat.boards(2, 1)[0], seat.moment.function.__globals__["played"]

    def games(seat):
        seat.prepare(board)
        before = sum(played)
        seat.ask(board)
        return (sum(played) - before) / len(board.moves())

    assert (probed(games, seat), games(seat)) == (when_probed, 100)


TRIES = """
import random

def any_cell():
    return random.randrange(9)

def choose(board):
    for _ in range(500):
        cell = any_cell()
        if board[cell] == " ":
            return cell
"""


def test_a_loop_that_draws_until_a_cell_is_free_plays_no_games(tmp_path):
    report = diagnosis(tmp_path, WINNER + TRIES + GAME)
    assert [cause.mistake for cause in report.causes] == ["no-search"]


def test_more_draws_than_are_noted_can_be_made_again():
    def draws(dice, script):
        dice.begin(script)
        return [(dice.randrange(9), dice.random()) for _ in range(MAX_NOTED)]

    first = draws(dice := Dice(1), None)
    assert draws(Dice(2), dice.drawn) == first != draws(Dice(2), None)
