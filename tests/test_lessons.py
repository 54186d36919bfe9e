import re
from functools import cache

import nbformat
import pytest

from tools.build_lessons import NOTEBOOKS, assemble, build, execute, sources
from ttt_teach import Board, all_positions, habits, odds
from ttt_teach.algorithms.chances import expected_backup, fill_table
from ttt_teach.algorithms.counting import count_wins
from ttt_teach.classroom.statements import cells_needed
from ttt_teach.coach.exercises import EXERCISES

each_lesson = pytest.mark.parametrize("source", sources(), ids=lambda path: path.stem)
REPAIRS = ["first_patient", "second_patient", "third_patient", "fourth_patient", "Chomp"]


@cache
def solved(source):
    """Run where a learner's function differs from ours. nbval runs the long demonstrations."""
    judges = {"check", "check_game", "yours_or_ours", "trace", "adapt"}
    notebook = assemble(source, solved=True)
    notebook.cells = cells_needed(notebook.cells, lambda _, uses: uses & judges)
    return execute(notebook)


def exercises_in(notebook):
    return [
        cell.metadata["ttt_teach"]["exercise"]
        for cell in notebook.cells
        if "ttt_teach" in cell.metadata
    ]


@each_lesson
def test_the_notebook_is_what_its_source_builds(source):
    """nbval runs the stored notebook, and compares its outputs, pictures included."""
    stored = (NOTEBOOKS / f"{source.stem}.ipynb").read_text(encoding="utf-8")
    unrun = nbformat.reads(stored, 4)
    for cell in unrun.cells:
        cell.update({"outputs": [], "execution_count": None} if "outputs" in cell else {})
    assert unrun == assemble(source), "Stale: run python tools/build_lessons.py"
    assert len(stored) < 500_000 and "widget-view" not in stored and "NBVAL" not in stored


def test_two_builds_are_the_same_bytes():
    is_same = build(sources()[2]).encode() == (NOTEBOOKS / "02_lane_scoring.ipynb").read_bytes()
    assert is_same  # a diff of two notebooks would take minutes


@each_lesson
def test_every_check_passes_in_the_solved_edition(source):
    notebook = solved(source)
    for name in EXERCISES.keys() & exercises_in(notebook):
        checks = [cell for cell in notebook.cells if cell.source.startswith(f"check({name}")]
        assert checks[0].outputs[-1].data["text/plain"].startswith("Passed."), name
    printed = "".join(
        out.get("text", "") for cell in notebook.cells for out in cell.get("outputs", [])
    )
    assert "Using the course's" not in printed


def test_each_exercise_is_set_once():
    found = [name for source in sources() for name in exercises_in(assemble(source))]
    assert sorted(found) == sorted([*EXERCISES, *REPAIRS])


def test_each_lesson_links_to_the_next():
    for source, following in zip(sources(), sources()[1:], strict=False):
        assert re.findall(r"Next: \[.*\]\((.*)\)", source.read_text("utf-8")) == [
            f"{following.stem}.ipynb"
        ]


def test_lesson_03_counts_the_published_number_of_nodes():
    cells = nbformat.read(NOTEBOOKS / "03_minimax.ipynb", 4).cells
    (counting,) = [cell for cell in cells if "count_nodes(your_minimax, Board())" in cell.source]
    assert counting.outputs[0].text == "549,946 nodes\n"


def test_the_optimist_misses_the_block_that_opens_lesson_02():
    board = Board.parse("O../XO./X..")
    assert max(board.moves(), key=lambda move: count_wins(board.play(move), "X")) == 7
    assert board.play(7).play(8).winner == "O"


def test_the_planted_bugs_show_and_the_repairs_cure_them():
    def verdicts(notebook):
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        judged = [
            cell for cell in cells if re.search(r"(check|audit)\(.*(_patient|fourth)", cell.source)
        ]
        return [cell.outputs[-1].data["text/plain"] for cell in judged]

    sick = verdicts(nbformat.read(NOTEBOOKS / "06_bug_clinic.ipynb", 4))
    cured = verdicts(solved(sources()[6]))
    signs = ["starts at 0", "fresh window", "taken back", "blunders only as O"]
    for sign, before, after in zip(signs, sick, cured, strict=True):
        assert sign in before and sign not in after
    assert cured[0].startswith("Passed") and cured[1].startswith("Passed")
    assert cured[3].count("cannot be beaten") == 2


@each_lesson
def test_folded_cells_leave_no_variables(source):
    for cell in assemble(source).cells:
        if "jupyter" in cell.metadata:
            assert compile(cell.source, "cell", "exec").co_names == ("_ask",)


def test_chomp_gives_what_lesson_09_says_it_should():
    cells, scope = assemble(sources()[9], solved=True).cells, {}
    (game,) = [cell.source for cell in cells if "class Chomp" in cell.source]
    exec(f"{cells[1].source}\n{game}", scope)
    rows = re.findall(r"\| `(.*Chomp.*)` \| `(.*)` \|", sources()[9].read_text("utf-8"))
    assert len(rows) == 3 and all(repr(eval(code, scope)) == result for code, result in rows)


def test_the_challenge_of_lesson_10_can_be_met():
    def backup(board, *rest):
        return 0.9 if not board.moves() and not board.winner else expected_backup(board, *rest)

    table = fill_table(all_positions(), "O", lambda board: habits(board, 1), backup)
    found = odds(lambda b: max(b.moves(), key=lambda move: table[b.play(move)]), "O")
    assert found.win > 0.91 and found.loss == 0
