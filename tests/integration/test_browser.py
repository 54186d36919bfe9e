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
    button(page, "Undo").focus()
    for cell in (7, 6, 8, 0):
        page.keyboard.press("Enter")
        expect(button(page, f"cell {cell}, empty")).to_be_enabled()
    expect(button(page, "Undo")).to_be_disabled()
    expect(button(page, "Undo")).to_be_focused()
    page.keyboard.press("x")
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
    expect(notebook.cells.nth(1)).to_contain_text("did not move within 0.5")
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
    button(page, "Step through this run").click()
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
    expect(verdict).to_be_hidden()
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


CHART = """import time
def chart(top):
    time.sleep(top / 4)
    return line_chart({'a': [(0, 1 / top)]}, 'x', 'y')
controls(chart, top=[1, 2, 4, 0, 200])"""


def test_a_menu_and_its_picture_always_agree(scratch):
    notebook = scratch(CHART)
    page, menu = notebook.page, notebook.page.get_by_label("top", exact=True)
    page.evaluate(
        """() => {
            window.claimed = new Set();
            const root = document.querySelector(".ttt-controls");
            new MutationObserver(() => {
                const image = root.querySelector("img");
                if (image.parentNode.style.opacity === "1")
                    claimed.add(`${root.querySelector("select").value} ${image.alt.slice(-4)}`);
            }).observe(root, { subtree: true, childList: true, attributes: true });
        }"""
    )
    menu.select_option("2")
    menu.select_option("4")
    expect(page.get_by_alt_text("a goes from 0.25")).to_be_visible()
    assert page.evaluate("[...claimed]") == ["4 0.25"]

    menu.select_option("0")
    expect(page.get_by_role("alert").filter(has_text="ZeroDivisionError")).to_be_visible()
    expect(menu).to_have_value("4")
    page.evaluate(f"{driver.NOTEBOOK}.activeCellIndex = 1")
    notebook.command("notebook:create-output-view")
    expect(menu.nth(1)).to_have_value("4")
    page.locator(".lm-TabBar-tab", has_text="Output View").locator(
        ".lm-TabBar-tabCloseIcon"
    ).click()
    notebook.cells.first.click()


def test_stop_leaves_no_widget_waiting(scratch):
    notebook = scratch(
        "def slow(board):\n    open('thinking', 'w')\n    while True: pass\nplay(slow, seconds=50)",
        CHART.replace("time.sleep(", "open(f'drawing {top}', 'w'); time.sleep("),
    )
    page, (game, chart) = notebook.page, (notebook.cells.nth(i) for i in (1, 2))

    def stop_once_there_is(file):
        contents = "jupyterapp.serviceManager.contents"
        while not page.evaluate(f"{contents}.get('{file}').then(() => true, () => false)"):
            page.wait_for_timeout(100)
        notebook.command("notebook:interrupt-kernel")

    button(game, "cell 0, empty").click()
    expect(game).to_contain_text("O is thinking…")
    stop_once_there_is("thinking")
    expect(game).to_contain_text("Stopped.")
    expect(game.locator(".ttt-status")).to_have_text("O to move.")
    expect(button(game, "Ask again")).to_be_visible()

    chart.get_by_label("top", exact=True).select_option("200")
    stop_once_there_is("drawing 200")
    expect(chart).to_contain_text("Stopped.")
    expect(chart).not_to_contain_text("Working…")
    expect(chart.get_by_label("top", exact=True)).to_have_value("1")


def test_a_drill_reads_bounds_and_keeps_its_entries(scratch):
    notebook = scratch("drill('alphabeta')")
    page, verdict = notebook.page, notebook.page.locator(".ttt-verdict")
    key, tree = drill("alphabeta").problem.key, drill("alphabeta").problem.tree
    bound = next(entry for entry in key if entry.bound == "≤")
    for entry in key[: key.index(bound)]:
        name = reduce(Tree.play, entry.path[: 1 if entry.field == "cut" else 2], tree).name
        if entry.answer is True:
            page.get_by_role("button", name=f"cut branch {entry.path[-1]} of {name},").click()
        elif entry.field != "cut":
            page.get_by_label(f"{entry.field} of {name}", exact=True).fill(str(entry.answer))
    label = f"value of {tree.play(*bound.path).name}"
    for sign, complaint in (("≤ ", ""), ("<=", ""), ("≥", "a bound with ≤"), ("x", "not a number")):
        page.get_by_label(label, exact=True).fill(f"{sign}{bound.answer}")
        page.keyboard.press("Enter")
        expect(verdict).to_contain_text(complaint or "another look")
        assert (label in verdict.inner_text()) == bool(complaint)

    page.get_by_label("Depth").focus()
    page.get_by_label("Depth").select_option("3")
    expect(page.locator(".ttt-leaf")).to_have_count(8)
    assert notebook.shows(page.locator(".ttt-drill"))
    page.get_by_label("alpha of A").fill("-inf")
    page.reload()
    notebook.wait_for_kernel()
    scratch("drill('alphabeta')")
    expect(page.locator(".ttt-leaf")).to_have_count(8)
    expect(page.get_by_label("alpha of A")).to_have_value("-inf")


def test_the_variables_follow_the_one_that_changed(scratch):
    body = "".join(f"\n    v{i} = {i}" for i in range(14))
    page = scratch(f"def many(n):{body}\n    return n\ntrace(many, 1)").page
    page.get_by_role("slider", name="Step").fill("14")
    expect(page.locator(".ttt-changed")).to_have_text("v13 = 13")
    row, panel = (page.locator(part).bounding_box() for part in (".ttt-changed", ".ttt-variables"))
    assert panel["y"] < row["y"] < row["y"] + row["height"] <= panel["y"] + panel["height"]


def test_a_widget_that_is_replaced_is_closed(scratch):
    count = "from ipywidgets.widgets.widget import _instances; print('alive', len(_instances))"
    notebook = scratch("trace(minimax, Nim(3))", count)
    output = notebook.run(2, count).locator(".jp-OutputArea")
    expect(output).to_contain_text("alive")  # it is drawn a moment after the cell has run
    before = output.inner_text().split()[-1]
    for _ in range(3):
        notebook.run(1, "trace(minimax, Nim(3))")
    expect(notebook.run(2, count).locator(".jp-OutputArea")).to_contain_text(f"alive {before}")
    button(notebook.page, "Next step").click()
    expect(notebook.page.locator(".ttt-counter")).to_contain_text("step 2")


def test_a_widget_that_cannot_start_says_so(scratch):
    changed = (
        "from ttt_teach.widgets import live\nusual = live._module\nlive._module = lambda n: {}"
    )
    shown = "\ndisplay(slider('n', [1], Nim))\nlive._module = usual"
    late = "'await new Promise(() => {});' + usual(n)"
    faulty = "usual(n).replace('stops.length', 'missing.length')"
    notebook = scratch(changed.format(late) + shown, changed.format(faulty) + shown)
    expect(notebook.cells.nth(2)).to_contain_text("This did not start")
    blank = notebook.cells.nth(1).locator(".ttt-host")
    assert "run this cell again" in blank.evaluate("el => getComputedStyle(el, '::before').content")


def test_a_widget_that_was_slow_to_load_still_hears_python(scratch):
    delay = "await new Promise((done) => setTimeout(done, 3000));"
    notebook = scratch(
        "from ttt_teach.widgets import live\nusual = live._module\n"
        f"live._module = lambda name: {delay!r} + usual(name)\n"
        "display(play(lane_player))\nlive._module = usual"
    )
    button(notebook.page, "cell 0, empty").click()
    expect(button(notebook.page, "cell 4, O")).to_be_visible()


def test_a_blur_keeps_its_label_after_a_progress_bar(scratch):
    slow = "import os; os.environ.pop('TTT_TEACH_PROGRESS', 0)\nimport time\n"
    slow += "slider('n', [1, 2], lambda n: time.sleep(1) or Nim(n))"
    notebook = scratch("predict('Which?', [1, 2], 2, 'Because.')", slow)
    result = notebook.cells.nth(2)
    expect(result.locator(".ttt-slider")).to_be_attached()
    assert notebook.is_blurred(result)
    button(notebook.cells.nth(1), "1").click()
    expect(notebook.cells.nth(1)).to_contain_text("The answer is: 2.")
    assert not notebook.is_blurred(result)


def test_a_game_says_when_its_kernel_has_gone(scratch):
    notebook = scratch("play(lane_player)")
    expect(button(notebook.page, "cell 0, empty")).to_be_visible()
    notebook.page.evaluate(f"async () => {{ await {driver.SESSION}.restartKernel() }}")
    expect(notebook.cells.nth(1)).to_contain_text("Python has been restarted")
