from functools import reduce

import answers
import pytest
from playwright.sync_api import expect

from tools import lab as driver
from ttt_teach import Tree, drill

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory, chromium):
    with driver.lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def scratch(lab):
    """One page serves all the tests, since JupyterLab is slow to load."""
    notebook = lab.scratch("")
    first = "%reset -f\nfrom math import inf\nfrom ttt_teach import *"
    yield lambda *sources: notebook.refill(first, *sources)
    notebook.close()


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def test_first_view_then_a_run_then_a_reopening(lab):
    notebook = lab.open()
    page = notebook.page
    expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()
    still = page.get_by_alt_text("board .../.../..., X to move").first
    assert still.evaluate("image => image.naturalWidth") > 100
    assert not page.evaluate("[...jupyterapp.shell.currentWidget.content.model.cells][1].trusted")
    expect(page.get_by_text("A position never changes")).to_be_hidden()

    notebook.run_all()
    button(page, "cell 4, empty").first.click()
    expect(button(page, "cell 4, X")).to_be_visible()
    button(page, "8").click()
    expect(page.get_by_text("A position never changes")).to_be_visible()
    expect(page.locator(".jp-OutputArea [data-mime-type$=stderr]")).to_have_count(0)
    notebook.command("docmanager:save")
    notebook.close()

    reopened = lab.open("00_start_here.ipynb")
    expect(reopened.page.get_by_text("A game. To bring it to life").first).to_be_visible()
    expect(reopened.page.get_by_text("model not found")).to_have_count(0)
    reopened.close()


def test_a_whole_game_by_clicks_and_keys(scratch):
    notebook = scratch("play(lane_player)")
    page = notebook.page
    for cell in (0, 8, 6):
        button(page, f"cell {cell}, empty").click()
    expect(button(page, "cell 3, O")).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_text("X has won.")).to_be_visible()
    page.keyboard.press("x")
    button(page, "Undo").click()
    page.keyboard.press("x")
    expect(button(page, "cell 7, empty")).to_be_enabled()
    assert notebook.index_of("play(") == 1


def test_watching_a_game(scratch):
    page = scratch("watch(lane_player, lane_player, pause=0.05)").page
    button(page, "Start").click()
    expect(page.get_by_text("A draw.")).to_be_visible()


def test_a_hanging_player_is_stopped_and_the_kernel_lives(scratch):
    notebook = scratch(
        "def mine(board):\n    while True: print('<b>')\nplay(mine, seconds=0.5)", "6 * 7"
    )
    button(notebook.page, "cell 0, empty").click()
    expect(notebook.page.locator(".ttt-problem")).to_contain_text("did not move within 0.5")
    expect(button(notebook.page, "cell 0, X")).to_be_visible()
    expect(notebook.run(2, "print(6 * 9)")).to_contain_text("54")


def test_stepping(scratch):
    notebook = scratch(answers.ALPHABETA.strip(), "trace(alphabeta, Tree([[3, 12], [2, 4]]))")
    page = notebook.page
    sentence, line = page.locator(".ttt-sentence"), page.locator(".ttt-line[aria-current]")
    button(page, "Next step").click()
    expect(sentence).to_have_text("not p.moves() is false.")
    expect(line).to_contain_text("if not p.moves():")
    for key in ("ArrowRight", "ArrowRight", "x", "ArrowRight"):
        page.keyboard.press(key)
    expect(sentence).to_have_text("X tries branch 0, and this call waits.")
    button(page, "Step over").click()
    expect(sentence).to_have_text("value is now 3.")
    button(page, "Previous step").click()
    expect(sentence).to_contain_text("hands 3 back")
    page.locator("[data-node]", has_text="C").click()
    expect(page.get_by_text("alpha = 3")).to_be_visible()
    expect(page.get_by_text("cut", exact=True)).to_be_hidden()
    page.keyboard.press("End")
    expect(page.get_by_text("cut", exact=True)).to_be_visible()
    page.get_by_role("slider", name="Step").fill("0")
    button(page, "Play").click()
    expect(sentence).to_have_text("best is now -inf.")
    assert notebook.index_of("trace(") == 2


def test_the_view_follows_the_current_node(scratch):
    page = scratch("trace(minimax, Board.parse('X../.O./..X'))").page
    page.get_by_role("slider", name="Step").fill("3000")
    ring, panel = (
        page.locator(".ttt-ring").bounding_box(),
        page.get_by_label("Tree", exact=True).bounding_box(),
    )
    assert panel["x"] < ring["x"] < panel["x"] + panel["width"]
    assert panel["y"] < ring["y"] < panel["y"] + panel["height"]


def test_a_failed_check_shows_the_board_the_cause_and_the_run(scratch):
    wrong = answers.edit(
        answers.LOOP, "min(", "max(", "    values = []", "    values = []\n    display(position)"
    )
    page = scratch(wrong.strip(), "check(minimax)").page
    expect(page.get_by_text("Likely cause")).to_be_visible()
    expect(page.locator(".ttt-line[aria-current]")).to_contain_text("return max(values)")
    expect(page.locator(".jp-OutputArea img")).to_have_count(1)


def test_a_drill_marks_entries_and_cuts(scratch):
    page = scratch("drill('alphabeta', depth=3, branching=2, seed=3)").page
    problem = drill("alphabeta", depth=3, branching=2, seed=3).problem
    verdict = page.locator(".ttt-verdict")

    def control(entry):
        *route, last = entry.path if entry.field == "cut" else (*entry.path, None)
        name = reduce(Tree.play, route, problem.tree).name
        if entry.field == "cut":
            return page.get_by_role("button", name=f"cut branch {last} of {name},")
        return page.get_by_label(f"{entry.field} of {name}", exact=True)

    for entry in problem.key:
        if entry.field != "cut":
            control(entry).fill(f" {entry.answer}".replace("-", "−"))
    button(page, "Mark my answers").click()
    expect(verdict).to_contain_text("A missing cut")
    for entry in problem.key:
        if entry.answer is True:
            control(entry).click()
    button(page, "Mark my answers").click()
    expect(verdict).to_have_text("✓ All correct.")
    control(next(entry for entry in problem.key if entry.answer is False)).click()
    control(problem.key[-1]).fill("99")
    button(page, "Mark my answers").click()
    expect(verdict).to_contain_text("2 entries need another look. The first: An extra cut")
    expect(control(problem.key[-1])).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Branching", exact=True).select_option("4")
    expect(page.locator(".ttt-leaf")).to_have_count(16)
    button(page, "New tree").click()
    expect(page.get_by_text("seed 4")).to_be_visible()


def test_larger_games_and_a_slider(scratch):
    page = scratch(
        "play(board=Board((6, 7), 4, gravity=True))",
        "play(board=Board((4, 4, 4), 4))",
        "slider('stones', [3, 5], Nim)",
    ).page
    button(page, "column 0, empty").click()
    expect(page.get_by_text("O played column")).to_be_visible()
    button(page, "cell 0, empty").hover()
    expect(page.locator(".ttt-mate")).to_have_count(1 + 7 * 3)  # a corner lies on seven lanes
    button(page, "cell 63, empty").click()
    expect(page.get_by_text("O played cell")).to_be_visible()
    page.get_by_role("slider", name="stones").press("ArrowRight")
    expect(page.get_by_alt_text("5 stones, X to move")).to_be_visible()


def test_an_interrupt_leaves_everything_usable(scratch):
    notebook = scratch("1", "2")
    # Untagged, a cell that fails makes the kernel drop whatever is sent in the next moment.
    notebook.page.evaluate(
        """jupyterapp.shell.currentWidget.content.model.cells.get(1)
            .setMetadata("tags", ["raises-exception"])"""
    )
    for work in (
        "solve(Board((4, 4, 4), 4), seconds=99)",
        "count_nodes(minimax, Board((4, 4), 4))",
    ):
        notebook.start(1, f"import os; os.environ.pop('TTT_TEACH_PROGRESS', 0); {work}")
        expect(notebook.page.locator("progress")).to_be_visible()
        notebook.command("notebook:interrupt-kernel")
        expect(notebook.cells.nth(1)).to_contain_text("KeyboardInterrupt")
        expect(notebook.page.locator("progress")).to_have_count(0)
        after = notebook.run(2, "print(trace(minimax, Nim(4)), solve(Board()).value)")
        expect(after).to_contain_text("12 nodes, returned 1> 0")


def test_controls_redraw_and_show_errors(scratch):
    page = scratch(
        "controls(lambda top: line_chart({'a': [(0, 1 / top)]}, 'x', 'y'), top=[1, 4, 0])"
    ).page
    page.get_by_label("top", exact=True).select_option("4")
    expect(page.get_by_alt_text("a goes from 0.25")).to_be_visible()
    page.get_by_label("top", exact=True).select_option("0")
    expect(page.locator(".ttt-problem")).to_contain_text("ZeroDivisionError")
