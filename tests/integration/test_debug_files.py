"""Programs that write files. The person's own are left as they were."""

import gc
import sys
import tempfile
from pickle import PickleError

import pytest

from tests.helpers.own_program import FAIR_GAME, RULES, assert_sound, diagnosis
from ttt_teach.debugging.scratch import Scratch

SCORES = """
with open("scores.txt", "a") as scores:
    scores.write("a game\\n")
assert open("scores.txt").read() == "kept\\na game\\n"
open("table.bin", "wb").close()
"""


def test_our_games_leave_no_scores_and_no_half_of_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scores.txt").write_text("kept\n")
    report = diagnosis(tmp_path, RULES + SCORES + FAIR_GAME)
    assert_sound(report)
    errors = report.seats[0].seat.moment.run.errors
    assert not [error for error in errors if isinstance(error, AssertionError | OSError)]
    assert (tmp_path / "scores.txt").read_text() == "kept\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.py", "scores.txt"]


SAVES = {
    "renamed": """
import os
with open("new.txt", "w") as file:
    file.write("a game")
os.replace("new.txt", "saved.txt")
assert open("saved.txt").read() == "a game" and not os.path.exists("new.txt")
""",
    "deleted": """
import os.path
assert os.path.isfile("saved.txt")
os.remove("saved.txt")
assert not os.path.isfile("saved.txt")
""",
    "deleted by another name": """
from os import unlink
from os.path import exists
unlink("saved.txt")
assert not exists("saved.txt")
""",
    "pickled": """
import pickle
class Score:
    wins = 0
with open("saved.txt", "wb") as file:
    pickle.dump(Score(), file)
with open("saved.txt", "rb") as file:
    assert isinstance(pickle.load(file), Score)
""",
}


@pytest.mark.parametrize("way", SAVES)
def test_a_saved_game_is_kept_and_the_program_sees_its_own_changes(tmp_path, monkeypatch, way):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "saved.txt").write_text("kept")
    ours = sys.modules["__main__"]
    report = diagnosis(tmp_path, RULES + SAVES[way] + FAIR_GAME)
    assert_sound(report)
    errors = report.seats[0].seat.moment.run.errors
    assert not [e for e in errors if isinstance(e, AssertionError | OSError | PickleError)]
    assert sys.modules["__main__"] is ours
    assert (tmp_path / "saved.txt").read_text() == "kept"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.py", "saved.txt"]


def written(opener, path, mode):
    try:
        with opener(path, mode) as file:
            file.write("new")
        with opener(str(path)) as file:
            return file.read()
    except OSError as error:
        return type(error)


@pytest.mark.parametrize("mode", ["w", "a", "x", "r+", "w+", "a+", "r"])
@pytest.mark.parametrize("old", [None, "an old text"])
def test_a_program_reads_back_what_the_real_open_would_give(tmp_path, mode, old):
    path = tmp_path / "file.txt"
    if old:
        path.write_text(old)
    ours = written(Scratch().open, path, mode)
    assert (path.read_text() if path.exists() else None) == old
    assert ours == written(open, path, mode)


def test_the_copies_go_with_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    scratch = Scratch()
    scratch.open("scores.txt", "w").close()
    assert len([*tmp_path.iterdir()]) == 1
    del scratch
    gc.collect()
    assert not [*tmp_path.iterdir()]
