"""Faults that lie in what an object keeps: its winner, or the depth that it was made with."""

import pytest
from own_program import WINNER, assert_sound, blamed, diagnosis

PROGRAM = (
    WINNER.splitlines()[0]
    + """


class Game:
    def __init__(self):
        self.board, self.winner = [" "] * 9, None

    def is_over(self):
        for a, b, c in LINES:
            if self.board[a] == self.board[b] == self.board[c] != " ":
                self.winner = self.board[a]
                return True
        if " " not in self.board:
            self.winner = "nobody"
            return True
        return False


class Player:
    def __init__(self, name, far):
        self.name, self.limit = name, far

    def value(self, game, mark, depth):
        if game.is_over() or depth == self.limit:
            return {"O": 1, "X": -1}.get(game.winner, 0), None
        values = []
        for cell in range(9):
            if game.board[cell] == " ":
                game.board[cell] = mark
                values.append((self.value(game, "XO"[mark == "X"], depth + 1)[0], cell))
                game.board[cell], game.winner = " ", None
        return max(values) if mark == "O" else min(values)

    def move(self, game):
        game.board[self.value(game, "O", 0)[1]] = "O"


game = Game()
player = Player("Robot", 9)
while not game.is_over():
    if game.board[cell := int(input("Your cell, 0 to 8: "))] == " ":
        game.board[cell] = "X"
        if not game.is_over():
            player.move(game)
"""
)
DRAW = """\
        if " " not in self.board:
            self.winner = "nobody"
            return True
"""


def test_a_test_that_notes_the_winner_is_not_accused(tmp_path):
    assert_sound(diagnosis(tmp_path, PROGRAM))


def test_a_test_that_ends_the_game_rightly_may_note_the_wrong_winner(tmp_path):
    text = PROGRAM.replace(DRAW, "".join(f"    {line}" for line in DRAW.splitlines(True)))
    report = diagnosis(tmp_path, text)
    assert report.seats[0].beatable
    first = PROGRAM[: PROGRAM.index(DRAW)].count("\n") + 1
    assert report.causes[0].line in range(first, first + 3)  # the lines that are indented too far


@pytest.mark.parametrize("made", ['Player("Robot", 2)', 'Player("Robot", far=2)'])
def test_a_depth_is_blamed_where_the_player_is_made(tmp_path, made):
    text = PROGRAM.replace('Player("Robot", 9)', made)
    report = diagnosis(tmp_path, text)
    assert blamed(report, text) == f"player = {made}"
    assert "is 2, and with 9 it plays well" in repr(report)
