"""Programs that write files. The person's own are left as they were."""

import gc
import tempfile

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
