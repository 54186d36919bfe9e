"""Programs that are spread over several files, and handed over by any one of them."""

import sys
from textwrap import indent

import pytest
from own_program import GAME, RULES, assert_sound

from ttt_teach import debug

SLIP = "alpha >= beta", "alpha <= beta"
TABLE = RULES.splitlines()[0]
FUNCTIONS = RULES.removeprefix(TABLE)
LAYOUTS = {
    "a package that hands its names on": {
        "main.py": "from brain import *" + GAME,
        "brain/__init__.py": "from .search import *",
        "brain/table.py": TABLE,
        "brain/search.py": "from .table import LINES" + FUNCTIONS,
    },
    "a folder with no __init__, by its dotted name": {
        "main.py": "import ai.deep.search\n"
        "choose, winner = ai.deep.search.choose, ai.deep.search.winner" + GAME,
        "ai/table.py": TABLE,
        "ai/deep/search.py": "from .. import table; LINES = table.LINES" + FUNCTIONS,
    },
    "a game inside its own package": {
        "logic/main.py": "from logic import search\n"
        "choose, winner = search.choose, search.winner" + GAME,
        "logic/table.py": TABLE,
        "logic/search.py": "from logic.table import LINES" + FUNCTIONS,
    },
    "a game in a folder beside its packages": {
        "app/main.py": "from logic.search import *" + GAME,
        "logic/table.py": TABLE,
        "logic/search.py": "from .table import LINES" + FUNCTIONS,
    },
}
INSTALLED = {
    "app/main.py": "from logic.search import *" + GAME,
    "library/src/logic/__init__.py": "",
    "library/src/logic/search.py": RULES.replace(*SLIP),
}


def saved(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_a_module_of_another_project_is_not_run(tmp_path):
    files = {"app/main.py": "from search import *" + GAME, "other/src/search.py": RULES}
    with pytest.raises(ValueError, match="needs the module `search`"):
        debug(saved(tmp_path, files) / "app/main.py")


def test_a_package_is_found_in_the_src_folder_of_its_project(tmp_path):
    (cause,) = debug(saved(tmp_path, INSTALLED) / "app/main.py").causes
    assert (cause.file.path.name, cause.function) == ("search.py", "minimax")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("handed", ["main.py", "search.py"])
def test_a_fault_is_traced_into_a_package(tmp_path, layout, handed):
    saved(tmp_path, {name: text.replace(*SLIP) for name, text in LAYOUTS[layout].items()})
    report = debug(next(tmp_path.rglob(handed))).as_json()
    assert report["seats"][0]["mark"] == "O" and report["seats"][0]["beatable"]
    line = RULES[: RULES.index(SLIP[0])].count("\n") + 1
    assert (report["causes"][0]["file"], report["causes"][0]["line"]) == ("search.py", line)


def test_a_file_in_the_folder_above_hides_no_installed_module(tmp_path):
    files = {"app/main.py": "import graphviz\n" + RULES + GAME, "graphviz.py": "1 / 0"}
    report = debug(saved(tmp_path, files) / "app" / "main.py")
    assert report.seats[0].seat.moment.run.errors == []


def test_a_window_with_a_loop_of_its_own_is_a_game_that_uses_the_module(tmp_path):
    window = """import tkinter as tk
from brain import *
root, board = tk.Tk(), [" "] * 9
def click(cell):
    if board[cell] == " " and not winner(board):
        board[cell] = "X"
        if " " in board and not winner(board):
            board[choose(board)] = "O"
for cell in range(9):
    tk.Button(root, command=lambda cell=cell: click(cell))
while True:
    root.update()
    root.update_idletasks()
"""
    report = debug(saved(tmp_path, {"brain.py": RULES, "window.py": window}) / "brain.py")
    assert_sound(report)
    assert report.file == "window.py"


def test_a_folder_of_pictures_does_not_hide_a_library(tmp_path):
    files = {"main.py": "import random, pygame\nrandom.seed(1)\n" + RULES + GAME}
    saved(tmp_path, files | {"random/notes.py": "", "pygame/notes.py": ""})
    report = debug(tmp_path / "main.py")
    assert_sound(report)
    assert report.seats[0].seat.moment.run.errors == []


def test_a_module_is_judged_as_the_game_calls_it_through_another(tmp_path):
    numbered = RULES.replace('"O"', "7").replace('"X"', "4").replace('" "', "0")
    game = GAME.replace('"O"', "7").replace('"X"', "4").replace('" "', "0").replace("\n", "\n    ")
    files = {
        "brain.py": numbered,
        "console.py": f"from brain import *\ndef play():{game}",
        "start.py": "import console\nconsole.play()",
    }
    report = debug(saved(tmp_path, files) / "brain.py")
    assert_sound(report)
    assert report.file == "start.py" and "our guess" not in repr(report)


def test_a_guess_proves_no_defeat_if_its_game_cannot_be_played(tmp_path):
    files = {"brain.py": RULES.replace(*SLIP), "start.py": "import brain\ninput()"}
    report = debug(saved(tmp_path, files) / "brain.py")
    assert [(bool(seat.game), seat.beatable) for seat in report.seats] == [(True, None)]
    assert not report.causes and "add `--plays O --first X`" in repr(report)
    told = debug(tmp_path / "brain.py", plays="O", first="X")
    assert told.seats[0].beatable and told.causes[0].function == "minimax"


def test_another_player_in_the_game_is_not_taken_for_this_one(tmp_path):
    careless = 'from brain import winner\ndef choose_any(board):\n    return board.index(" ")'
    files = {"brain.py": RULES, "start.py": careless + GAME.replace("choose(", "choose_any(")}
    assert_sound(debug(saved(tmp_path, files) / "brain.py"))


FROZEN = """\
from __future__ import annotations
from dataclasses import dataclass
from functools import cached_property
from rules import *

@dataclass(frozen=True)
class State:
    cells: str

    @cached_property
    def free(self) -> list[int]:
        return [cell for cell in range(9) if self.cells[cell] == " "]

    def after(self, cell: int, mark: str) -> State:
        return State(self.cells[:cell] + mark + self.cells[cell + 1 :])

def best(state):
    return max(state.free, key=lambda cell: minimax([*state.after(cell, "O").cells], False))
"""
FROZEN_GAME = """\
from state import *
state = State(" " * 9)
while state.free and not winner(state.cells):
    if (cell := int(input("Your cell, 0 to 8: "))) in state.free:
        state = state.after(cell, "X")
        if state.free and not winner(state.cells):
            state = state.after(best(state), "O")
"""


def test_a_frozen_state_that_keeps_what_it_has_worked_out(tmp_path):
    saved(tmp_path, {"main.py": FROZEN_GAME, "state.py": FROZEN, "rules.py": RULES})
    report = debug(tmp_path / "main.py")
    assert_sound(report)
    assert report.function == "best" and "state" not in sys.modules


def test_a_game_is_not_taken_for_a_test_by_a_part_of_its_name(tmp_path):
    files = {"brain.py": RULES, "latest.py": "from brain import *" + GAME}
    assert debug(saved(tmp_path, files) / "brain.py").file == "latest.py"


def test_a_relative_import_from_above_every_folder_is_a_missing_module(tmp_path):
    files = {"main.py": f"from {'.' * 40}far import x\n" + RULES + GAME}
    with pytest.raises(ValueError, match="far"):
        debug(saved(tmp_path, files) / "main.py")


@pytest.mark.parametrize("beatable", [False, True])
def test_a_module_that_imports_from_its_own_game(tmp_path, beatable):
    search = FUNCTIONS.replace(*SLIP) if beatable else FUNCTIONS
    (tmp_path / "search.py").write_text("from game import LINES" + search)
    loop = "def play():" + indent(GAME.replace("winner(", "search.winner("), "    ")
    start = '\nif __name__ == "__main__":\n    play()\n'
    loop = loop.replace("choose(", "search.choose(")
    (tmp_path / "game.py").write_text(f"import search\n{TABLE}\n{loop}{start}")
    report = debug(tmp_path / "search.py")
    assert [seat.beatable for seat in report.seats] == [beatable]
    assert [cause.file.path.name for cause in report.causes] == ["search.py"] * beatable
