"""No verdict depends on what else the machine is doing."""

import asyncio
import gc
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import nbformat
import pytest
from pile import handed_in, save

from ttt_teach import Board, audit, count_nodes, explain, minimax, showdown, solution, solve, trace
from ttt_teach.classroom.course import lessons
from ttt_teach.classroom.files import Refusal
from ttt_teach.classroom.grading.grader import Limits, grade_notebook
from ttt_teach.classroom.grading.plan import make_plan
from ttt_teach.classroom.site import pages

BUSY = 8  # other processes on the one core
SLOW_CONSTANT = """
import time
def slowly(value):
    until = time.process_time() + 0.4
    while time.process_time() < until: pass
    return value
DRAW = slowly("draw")
"""


@contextmanager
def crowded():
    if not hasattr(os, "sched_setaffinity"):
        pytest.skip("This system cannot keep processes to one core.")
    cores = os.sched_getaffinity(0)
    spin = "import os\nparent = os.getppid()\nprint(flush=True)\nwhile os.getppid() == parent: pass"
    with ExitStack() as undo:
        os.sched_setaffinity(0, {max(cores)})  # new threads and processes inherit it
        undo.callback(os.sched_setaffinity, 0, cores)
        gc.freeze()  # one collection of all that earlier tests left costs more than a short budget
        undo.callback(gc.unfreeze)
        for _ in range(BUSY):
            # Linux may share a core out by session, and each kernel has its own.
            words = [sys.executable, "-S", "-c", spin]
            busy = subprocess.Popen(words, stdout=subprocess.PIPE, start_new_session=True)
            undo.enter_context(busy)
            undo.callback(busy.kill)
            busy.stdout.readline()
        yield


def first_move(board):
    sum(range(1_000))  # enough work to outlast a turn on the core
    return board.moves()[0]


def slow_as_x(board):
    minimax(Board.parse("XO./.X./..O" if board.turn == "X" else "XXX/OO./..."))
    return first_move(board)


OPENING, LARGER = (
    Board().play(4).play(0),
    Board.parse("X..../.O.../..X../...O./.....", shape=(5, 5), k=4),
)
CALLS = {
    "trace": lambda seconds: trace(minimax, OPENING, seconds=seconds),
    "count_nodes": lambda seconds: count_nodes(minimax, Board().play(4), seconds=seconds),
    "audit": lambda seconds: audit(first_move, seconds=seconds),
    "showdown": lambda seconds: showdown({"slow": slow_as_x}, seconds=seconds),
    "solve": lambda seconds: solve(LARGER, seconds=seconds),
    "explain": lambda seconds: explain(LARGER.play(1).play(2).play(3), seconds=seconds),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_budget_that_is_enough_alone_is_enough_in_a_crowd(name):
    alone = repr(CALLS[name](600))  # this call also builds what later ones share
    began = time.process_time()
    CALLS[name](600)
    cost = time.process_time() - began
    with crowded():
        assert repr(CALLS[name](3 * cost)) == alone


def graded(tmp_path, seconds, before):
    outcome = solution("outcome").replace('"draw"', "DRAW")
    save(tmp_path, {"a.ipynb": handed_in(0, before=before, outcome=outcome, winning_moves=True)})
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(grade_notebook(tmp_path / "a.ipynb", "a", Limits(seconds, 1000)))


def test_no_statement_is_left_out_in_a_crowd(tmp_path):
    with crowded():
        rows = graded(tmp_path, 2, [SLOW_CONSTANT])
    assert [row.status for row in rows] == ["passed"] * 2


def test_a_statement_that_sleeps_is_left_out(tmp_path):
    rows = graded(tmp_path, 2, ["import time\ntime.sleep(1000)\nDRAW = 'tie'"])
    assert 'Left out: "time.sleep(1000)"' in rows[0].detail and rows[1].status == "passed"


def test_imports_are_kept_however_small_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(Limits, "statement", 0.05)
    rows = graded(tmp_path, 30, ["from matplotlib.figure import Figure\nDRAW = Figure and 'draw'"])
    assert [row.status for row in rows] == ["passed"] * 2


def test_a_notebook_is_not_graded_without_the_lessons_imports(tmp_path, monkeypatch):
    def with_a_bad_import(submission):
        return replace(make_plan(submission), imports="import not_installed")

    monkeypatch.setattr("ttt_teach.classroom.grading.grader.make_plan", with_a_bad_import)
    (row,) = graded(tmp_path, 30, [])
    assert row.status == "error" and "imports failed" in row.detail


@pytest.mark.parametrize(
    "call",
    [
        "audit(spin, seconds=0.1)",
        "showdown({'spin': spin}, seconds=0.1)",
        "trace(spin, Board(), seconds=0.1)",
        "check(spin, 'minimax', seconds=0.1)",
    ],
)
def test_the_site_publishes_no_result_that_was_cut_short(call, tmp_path, monkeypatch):
    define = "from ttt_teach import Board, audit, check, showdown, trace\n"
    define += "def spin(board):\n    while True: board.moves()"
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, [define, call])])
    nbformat.write(notebook, tmp_path / "06_slow.ipynb")
    monkeypatch.setattr(
        pages, "lessons", lambda: [replace(lessons()[6], path=tmp_path / "06_slow.ipynb")]
    )
    monkeypatch.setattr(pages, "_is_live", lambda *_: True)
    with pytest.raises(Refusal, match="Lesson 06 ran out of time"):
        pages.write_site(tmp_path / "site")
    assert not list(tmp_path.glob("site/*.html"))
