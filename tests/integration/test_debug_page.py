"""The page "Why does my minimax lose?" in Chromium, served under a sub-path."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browser_python import runtime_in
from own_program import GAME, RULES, written
from playwright.sync_api import expect

from tests.helpers.sets_program import RULES_ALONE
from tools.lab import browser as launch
from ttt_teach import debug
from ttt_teach.classroom.site.live.debug_page import PAGE, debug_page

SLIP = ("best = -2 if maximizing else 2", "best = 0")
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files))
        dataTransfer.items.add(new File([text], name));
    document.querySelector("h1").dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def log_request(self, code, size=None):
        self.server.asked.append((self.command, self.path, code))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    runtime_in(root / "course/live/static/pyodide")
    (root / "course" / PAGE).write_text(debug_page(), "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}/course/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def context(chromium):
    with launch() as browser:
        context = browser.new_context(viewport={"width": 390, "height": 700})
        context.set_default_timeout(180_000)
        yield context


@pytest.fixture
def page(context, server):
    """Whatever a test does, the page only gets files of the site, by their plain names."""
    page, errors, urls = context.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: urls.append(request.url))
    page.goto(f"{server.url}debug.html")
    yield page
    page.close()
    assert errors == []
    assert [url for url in urls if not url.startswith((server.url, "blob:", "data:"))] == []
    for method, path, status in server.asked:
        assert method == "GET" and "?" not in path and status in (200, 304)


def outcome(page):
    """Press the button, and return the report or the problem."""
    page.get_by_role("button", name="Find out why").click()
    result = page.locator("#result > *")
    result.wait_for()
    return result


def report_of(page):
    result = outcome(page)
    assert result.inner_text() == ""  # a frame has no text of its own
    result.content_frame.locator("main:not(:has(h1))").wait_for()
    return result.content_frame


def test_an_endless_loop_is_stopped_and_a_pasted_program_gets_the_commands_report(page, tmp_path):
    code = page.get_by_label("Paste the program")
    code.fill((RULES + GAME).replace("    top, move = -2, None", "    while True: pass"))
    page.get_by_role("button", name="Find out why").click()
    page.get_by_text("Working out how to call it").wait_for()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("status")).to_have_text("Stopped.")

    path, line = written(tmp_path, *SLIP, name="pasted.py")
    code.fill(path.read_text() + "# </script><b>é")
    report = report_of(page)
    report.get_by_role("button", name="Step through this run").click()
    shown = report.locator("main").inner_text()
    for text, _ in list(debug(path).paragraphs())[1:]:
        assert all(part in shown for part in text.replace("`", "").splitlines())
    assert f"pasted.py, line {line}," in shown and "see “Correct our guess”" in shown
    before = report.locator(".ttt-counter").inner_text()
    report.get_by_role("button", name="Previous step").click()
    expect(report.locator(".ttt-counter")).not_to_have_text(before)
    frame = page.frames[1]
    frame.wait_for_function("document.documentElement.scrollHeight <= innerHeight")
    assert frame.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_dropped_notebook_is_run_with_the_module_beside_it(page):
    cells = [{"cell_type": "code", "source": "import numpy\nfrom rules import *" + GAME}]
    files = {"mÿ game.ipynb": json.dumps({"cells": cells}), "rules.py": RULES.replace(*SLIP)}
    page.evaluate(DROP, files)
    expect(page.get_by_role("radio", name="mÿ game.ipynb")).to_be_checked()
    shown = report_of(page).locator("main").inner_text()
    assert "In mÿ game.ipynb, we took choose" in shown and "Likely cause: rules.py, line" in shown


def test_what_cannot_be_debugged_is_explained_and_nothing_is_lost(page):
    expect(outcome(page)).to_contain_text("Paste a program first")
    old = {"name": "-old.py", "mimeType": "text/plain", "buffer": b"print '<b>'\r\n"}
    page.locator("#chooser").set_input_files(old)
    page.get_by_role("radio", name="-old.py").wait_for()
    page.get_by_text("Correct our guess").click()
    page.get_by_label("Its empty board").fill("[0,")
    expect(outcome(page)).to_have_text("--board: write it out in full, as Python would print it")
    page.get_by_label("Its empty board").fill("")
    expect(outcome(page)).to_contain_text("-old.py: It is written for Python 2.")


def test_a_host_without_the_runtime_gets_a_plain_message(context, server):
    page = context.new_page()
    page.route("**/pyodide-lock.json", lambda route: route.abort())
    page.goto(f"{server.url}debug.html")
    page.get_by_label("Paste the program").fill(RULES)
    expect(outcome(page)).to_contain_text("Python could not start.")
    expect(page.get_by_label("Paste the program")).to_have_value(RULES)


def test_a_program_is_played_at_its_own_prompts(page):
    page.get_by_label("Paste the program").fill(RULES_ALONE + "play(by_rules)")
    shown = report_of(page).locator("main").inner_text()
    assert "played it at its own prompts" in shown and "in by_rules" in shown
