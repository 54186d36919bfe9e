"""Searches on a game object, which keeps more than its cells."""

import pytest
from own_program import WINNER, assert_sound, diagnosis

CLASSES = """
class Game:
    def __init__(self):
        self.board, self.free, self.winner = [" "] * 9, list(range(9)), None

    def make_move(self, cell, mark):
        self.board[cell] = mark
        self.free.remove(cell)
        if self.has_won(cell, mark):
            self.winner = mark

    def has_won(self, cell, mark):
        return any(cell in line and all(self.board[c] == mark for c in line) for line in LINES)


class Person:
    def get_move(self, game):
        return int(input("Your cell, 0 to 8: "))


class Computer:
    def get_move(self, game):
        return self.search(game, "O")[1]

    def search(self, game, mark):
        if game.winner or not game.free:
            return -bool(game.winner), None
        top, move = -2, None
        for cell in sorted(game.free):
            game.make_move(cell, mark)
            value = -self.search(game, "XO"[mark == "X"])[0]
            game.board[cell] = " "
            game.free.append(cell)
            game.winner = None
            if value > top:
                top, move = value, cell
        game.free.sort()
        return top, move


game, mark = Game(), "X"
while game.free and not game.winner:
    if (cell := (Person() if mark == "X" else Computer()).get_move(game)) in game.free:
        game.make_move(cell, mark)
        mark = "XO"[mark == "X"]
"""
PROGRAM = WINNER.splitlines()[0] + "\n" + CLASSES


def blamed(folder, old, new):
    assert old in PROGRAM
    text = PROGRAM.replace(old, new)
    cause = diagnosis(folder, text).causes[0]
    return cause.mistake, text.splitlines()[cause.line - 1].strip()


def test_it_is_sound_as_it_stands(tmp_path):
    report = diagnosis(tmp_path, PROGRAM)
    assert_sound(report)
    assert not report.seats[0].seat.moment.is_the_game  # though the person's has its name


@pytest.mark.parametrize(
    ("old", "new", "mistake", "line"),
    [
        ("            game.winner = None\n", "", "winner-not-undone", 'game.board[cell] = " "'),
        ("sorted(game.free):", "game.free:", "list-changed-in-loop", "for cell in game.free:"),
        ("line in LINES)", "line in [min(LINES), max(LINES)])", None, "return any"),
    ],
    ids=["winner", "list", "last move"],
)
def test_a_slip_in_what_it_keeps_is_traced_to_its_line(tmp_path, old, new, mistake, line):
    found = blamed(tmp_path, old, new)
    assert (found[0], found[1][: len(line)]) == (mistake, line)
