"""The parts of `debug`, and one whole run of it."""

import ast
from collections import UserList
from itertools import product

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from own_program import written

from ttt_teach import debug
from ttt_teach.debugging.answers import likely_answers
from ttt_teach.debugging.calling import CallGraph
from ttt_teach.debugging.dice import Dice
from ttt_teach.debugging.grids import cells_of, grids_in
from ttt_teach.debugging.patches import _edited
from ttt_teach.debugging.state import Snapshot

FORMS = [
    list,
    tuple,
    "".join,
    lambda cells: ["unused", *cells],
    lambda cells: [list(cells[i : i + 3]) for i in (0, 3, 6)],
    lambda cells: tuple(tuple(cells[i : i + 3]) for i in (0, 3, 6)),
    lambda cells: dict(zip(range(9, 0, -1), cells[::-1], strict=True)),
    lambda cells: dict(zip(product(range(3), repeat=2), cells, strict=True)),
    lambda cells: numpy.array(list(cells)).reshape(3, 3),
]


@given(st.sampled_from(FORMS), st.text("XO ", min_size=9, max_size=9))
def test_a_board_of_any_form_is_found_written_and_put_back(form, cells):
    roots = {"globals": {"size": 3, "game": {"board": form(" " * 9)}}}
    snapshot, grid = Snapshot(roots), next(grids_in(roots))
    grid.write(roots, tuple(cells))
    assert numpy.array_equal(roots["globals"]["game"]["board"], form(cells))
    snapshot.restore()
    assert numpy.array_equal(roots["globals"]["game"]["board"], form(" " * 9))


@given(st.lists(st.integers(1, 4), max_size=4))
def test_the_dice_take_every_outcome_once(sizes):
    dice, script, seen = Dice(0), [], []
    while script is not None:
        dice.begin(script)
        seen.append(tuple(dice.randrange(size) for size in sizes))
        script = dice.next_script()
    assert seen == list(product(*map(range, sizes)))


def test_a_loop_that_draws_until_it_is_lucky_ends():
    dice = Dice(0)
    dice.begin([])
    assert any(dice.randint(0, 8) == 8 for _ in range(1000))


def test_a_whole_run(tmp_path):
    path, line = written(tmp_path, "minimax(board, False)", "minimax(board, True)")
    (cause,) = debug(path).causes
    assert (cause.mistake, cause.line, cause.proved) == ("wrong-side", line, True)


NAMESAKES = """
class Window:
    def move(self, cell):
        self.state = self.state.move(cell)
        self.state = self.state.move(self.state.best())
        self.update()

    def update(self):
        for button in self.buttons:
            button.update()

class Person:
    def value(self):
        return input()

class State:
    def move(self, cell):
        return State()

    def value(self):
        return max(-self.move(cell).search() for cell in range(9))

    def search(self):
        return self.value()

    def best(self):
        return self.search()
"""


def test_a_method_is_told_from_its_namesake_in_another_class():
    assert CallGraph([ast.parse(NAMESAKES)]).searches == {"value", "search"}


SCREENS = """
class Game:
    def draw(self):
        self.grid.update()

class Menu:
    def draw(self):
        for button in self.buttons:
            button.draw()

    def update(self):
        self.draw()
"""


def test_screens_that_seem_to_draw_each_other_are_no_search():
    assert CallGraph([ast.parse(SCREENS)]).searches == set()


def test_an_array_from_another_library_is_put_back():
    class Table(UserList):
        ndim = 2

    table = Table([1, 2])
    snapshot = Snapshot({"scores": table})
    table[0] = 5
    snapshot.restore()
    assert table == [1, 2]


def test_a_board_may_have_headings_but_a_game_of_four_by_four_is_none():
    headed = [[" ", "1", "2", "3"], *([name, "-", "-", "-"] for name in "ABC")]
    assert cells_of(headed) == tuple((row, column) for row in (1, 2, 3) for column in (1, 2, 3))
    assert cells_of([["-"] * 4] * 4) is None


def test_coordinates_are_typed_as_a_pair():
    assert {*likely_answers("Enter the coordinates:", "", False)} >= {"1 2", "2,1"}


SHARED_NAMES = """
def place(board, cell): return [*board[:cell], 1, *board[cell + 1 :]]
def value(board): return max(value(place(board, cell)) for cell in range(9))
class Window:
    def place(self, cell): self.reply()
    def reply(self): value(self.board)
class Board:
    def move(self, cell): self.cells[cell] = 1
class Player:
    def move(self, board): return max(board.free, key=lambda cell: self.score(board))
    def score(self, board): return max(self.score(board.move(cell)) for cell in board.free)
"""


def test_a_method_is_no_search_for_sharing_the_name_of_a_searchs_helper():
    assert CallGraph([ast.parse(SHARED_NAMES)]).searches == {"value", "score"}


@pytest.mark.parametrize("line", ["n = 2 ** n", "n **= n", "n = 1 << n"])
def test_changed_code_refuses_a_power_that_nothing_could_interrupt(line):
    tree = _edited(ast.parse(line), {})
    code = compile(ast.fix_missing_locations(tree), "", "exec")
    exec(code, scope := {"n": 2})
    assert scope["n"] == 4
    with pytest.raises(ZeroDivisionError):
        exec(code, {"n": 10**4})
