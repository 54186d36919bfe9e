import json
import secrets
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tools.hub import hub
from tools.lab import ready
from ttt_teach import solution
from ttt_teach.classroom.course import lessons

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="JupyterHub needs Unix.")

STUDENTS = ["student1", "student2", "student3"]
FIRST = "my-course/00_start_here.ipynb"


def test_a_class_works_at_once_and_keeps_its_work(tmp_path, chromium, proxy):
    answers = [solution("outcome"), "def outcome(cells):\n    return 'X'", None]
    with hub(tmp_path, set(STUDENTS)) as running:
        stranger = running.log_in("stranger")
        expect(stranger.locator(".login_error")).to_be_visible(timeout=60_000)
        notebooks = [ready(page) for page in [running.log_in(name) for name in STUDENTS]]

        for notebook, answer in zip(notebooks, answers, strict=True):
            if answer:
                notebook.run(notebook.index_of("def outcome"), answer)
        for notebook in notebooks:  # none waits for another
            notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        for notebook, verdict in zip(notebooks, ["Passed", "Not yet", "Not started"], strict=True):
            last_game = notebook.page.locator(".ttt-play").nth(1)
            last_game.get_by_role("button", name="cell 4, empty").click()
            expect(last_game).to_contain_text("O played", timeout=60_000)
            checked = notebook.cells.nth(notebook.index_of("check(outcome)"))
            expect(checked).to_contain_text(verdict)

        notebooks[0].command("docmanager:save")
        for page in (stranger, notebooks[1].page, notebooks[2].page):
            page.close()
        running.stop_server(notebooks[0])
        own, other = (running.homes / name for name in STUDENTS[:2])
        saved = (own / FIRST).read_text("utf-8")
        assert "Passed" in saved and "widget-view" not in saved
        assert "Passed" not in json.dumps(json.loads((other / FIRST).read_bytes())["cells"])

        lost = own / "my-course" / lessons()[3].path.name
        lost.unlink()
        running.log_in(STUDENTS[0]).wait_for_url(f"**/lab/tree/{FIRST}*", wait_until="commit")
        assert (own / FIRST).read_text("utf-8") == saved
        assert lost.read_bytes() == lessons()[3].path.read_bytes()
    assert "Failed to load" not in (tmp_path / "hub.log").read_text("utf-8")


def test_nobody_is_turned_away_while_the_others_servers_start(tmp_path, chromium, proxy):
    students = {f"student{number}" for number in range(30)}
    token = secrets.token_hex(16)
    never_ready = f"""
c.Spawner.cmd = ["sh", "-c", "echo $JUPYTERHUB_SERVICE_URL > ~/url; exec sleep 600"]
c.JupyterHub.tornado_settings = {{"slow_spawn_timeout": 0}}
c.JupyterHub.services = [{{"name": "class", "api_token": "{token}"}}]
c.JupyterHub.load_roles = [{{"name": "class", "scopes": ["servers"], "services": ["class"]}}]
"""
    with hub(tmp_path, students, never_ready) as running:
        api = running.browser.new_context(extra_http_headers={"Authorization": f"token {token}"})
        asked = [api.request.post(f"{running.url}/hub/api/users/{s}/server") for s in students]
        assert {answer.status for answer in asked} == {202}

        ports = {port_of(running.homes / student) for student in students}
        # Linux gives new connections the ports from 32768 up, and other systems higher ones.
        assert len(ports) == 30 and max(ports) < 32768


def port_of(home):
    """The port that the server in this home was told to listen on."""
    deadline = time.monotonic() + 60
    while not ((home / "url").exists() and (url := (home / "url").read_text("utf-8"))):
        assert time.monotonic() < deadline, "The server was never started."
        time.sleep(0.1)
    return urlsplit(url).port
