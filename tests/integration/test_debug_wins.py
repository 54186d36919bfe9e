"""Game loops around a sound search, once the program has won."""

import pytest
from own_program import RULES, assert_sound, diagnosis

CONSOLE = """
def ask():
    while board[cell := int(input("Your cell, 1 to 9: ")) - 1] != " ":
        pass
    board[cell] = "X"

def main():
    while True:
        ask()
        if winner(board) or " " not in board:
            break
        board[choose(board)] = "O"
        # won

board = [" "] * 9
main()
"""


def test_a_loop_that_lets_the_person_move_after_losing(tmp_path):
    report = diagnosis(tmp_path, RULES + CONSOLE)
    (cause,) = report.causes
    assert (cause.mistake, cause.function, cause.board.winner) == ("plays-on", "main", "O")
    assert (RULES + CONSOLE).splitlines()[cause.line - 1].strip() == "ask()"
    assert [seat.beatable for seat in report.seats] == [False]
    assert "O has won, so the game is over" in repr(report)


@pytest.mark.parametrize(
    "ending",
    ["break", 'input("Press Enter"); return', 'input("Press Enter"); board[:] = " " * 9'],
    ids=["ends", "waits", "begins again"],
)
def test_a_loop_that_stops_at_a_win_is_not_accused(tmp_path, ending):
    game = CONSOLE.replace("# won", f"if winner(board): {ending}")
    assert_sound(diagnosis(tmp_path, RULES + game))


OPENS = """
board = [" "] * 9
while True:
    board[choose(board)] = "O"
    if winner(board) or " " not in board:
        break
    while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
        pass
    board[cell] = "X"
if winner(board):
    print("I win")
"""


@pytest.mark.parametrize(
    ("ending", "mistakes"),
    [
        ('if " " not in board:\n    print("No one wins")', ["full-before-won"]),
        ('elif " " not in board:\n    print("No one wins")', []),
        ('    print("Draw", 0)', []),
        ('print("Draw", 0)', []),
    ],
    ids=["both", "one", "a score under the win", "a score at the end"],
)
def test_a_ninth_move_that_is_called_a_win_and_then_a_draw(tmp_path, ending, mistakes):
    report = diagnosis(tmp_path, RULES + OPENS + ending)
    assert report.seats[0].last_win
    assert [cause.mistake for cause in report.causes] == mistakes
