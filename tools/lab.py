"""Drive a real JupyterLab in Chromium: for the tests, the benchmarks and the screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"
IDLE = f"{SESSION}?.session?.kernel?.status === 'idle'"
NOTEBOOK = "window.jupyterapp.shell.currentWidget.content"
PANE = ".jp-Notebook:visible .jp-WindowedPanel-outer"
# No cell is running, every widget has drawn itself, and the page has stood still for six frames.
AT_REST = f"""async () => {{
    const notebook = {NOTEBOOK};
    const busy = () => notebook.widgets.some((cell) => cell.model.executionState === "running");
    const blank = () => notebook.node.querySelector(
        ".ttt-host:empty, .jp-OutputArea-output.lm-Panel:not(:has(.ttt))");
    for (let still = 0, before, end = Date.now() + 200000; still < 6; ) {{
        if (Date.now() > end) throw new Error("The page did not come to rest.");
        await new Promise(requestAnimationFrame);
        const now = `${{notebook.outerNode.scrollTop}} ${{notebook.outerNode.scrollHeight}}`;
        [still, before] = [now === before && !busy() && !blank() ? still + 1 : 0, now];
    }}
}}"""


def chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=QUIET)


@dataclass(frozen=True)
class Notebook:
    page: Page

    def command(self, name: str, **args: object) -> None:
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, args])

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(IDLE)

    def refill(self, *sources: str) -> "Notebook":
        """Replace all the cells, and run the new ones."""
        self.page.evaluate(
            """(sources) => {
                const model = window.jupyterapp.shell.currentWidget.content.model.sharedModel;
                const old = model.cells.length;
                model.insertCells(old, sources.map((source) => ({ cell_type: "code", source })));
                model.deleteCellRange(0, old);
            }""",
            sources,
        )
        self.run_all()
        return self

    def start(self, index: int, source: str) -> None:
        """Set one cell running, with new source."""
        self.page.evaluate(
            """([index, source]) => {
                const notebook = window.jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = index;
                notebook.deselectAll();
                notebook.activeCell.model.sharedModel.setSource(source);
                window.running = window.jupyterapp.commands.execute("notebook:run-cell");
            }""",
            [index, source],
        )

    def run(self, index: int, source: str) -> Locator:
        self.start(index, source)
        self.page.evaluate("async () => { await window.running }")
        return self.cells.nth(index)

    def step(self) -> Locator:
        """Press Shift+Enter, wait until the page is at rest, and return the cell that was run."""
        cell = self.cells.nth(self.active)
        self.page.keyboard.press("Shift+Enter")
        self.wait_for_rest()
        return cell

    def wait_for_rest(self) -> None:
        self.page.evaluate(AT_REST)

    def answer(self, source: str) -> None:
        """Type over the selected cell."""
        self.page.keyboard.press("Enter")
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.insert_text(source)

    def shows(self, part: Locator) -> bool:
        """Whether all of a part of the page lies within the notebook's pane."""
        inner, pane = part.bounding_box(), self.page.locator(PANE).bounding_box()
        assert inner and pane, "It is not on the page."
        top, bottom = inner["y"] - pane["y"], inner["y"] + inner["height"] - pane["y"]
        return top >= -1 and bottom <= pane["height"] + 1

    def is_blurred(self, cell: Locator) -> bool:
        """Whether a cell's output is blurred, under a label that says why."""
        script = """(cell) => {
            const outputs = [...cell.querySelectorAll(".jp-OutputArea-output")];
            const label = getComputedStyle(cell.querySelector(".jp-Cell-outputWrapper"), "::after");
            return [outputs.some((output) => getComputedStyle(output).filter.includes("blur")),
                label.content.includes("Answer the question")];
        }"""
        blurred, labelled = cell.evaluate(script)
        assert blurred == labelled, "A blur and its label go together."
        return bool(blurred)

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(IDLE)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    @property
    def active(self) -> int:
        return int(self.page.evaluate(f"{NOTEBOOK}.activeCellIndex"))

    def index_of(self, start: str) -> int:
        script = "window.jupyterapp.shell.currentWidget.content.model.toJSON().cells"
        sources = ["".join(cell["source"]) for cell in self.page.evaluate(script)]
        return next(i for i, source in enumerate(sources) if source.startswith(start))

    @property
    def cells(self) -> Locator:
        return self.page.locator(".jp-Notebook .jp-Cell")

    def theme(self, name: str) -> None:
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def close(self) -> None:
        self.page.evaluate(f"async () => {{ await {SESSION}.shutdown() }}")
        self.page.context.close()


def ready(page: Page) -> Notebook:
    """The page's notebook, once it has a kernel."""
    notebook = Notebook(page)
    notebook.wait_for_kernel()
    return notebook


@dataclass(frozen=True)
class Lab:
    folder: Path
    url: str
    token: str
    browser: Browser

    def open(self, name: str | None = None, width: int = 1280, height: int = 720) -> Notebook:
        """With no name, whatever `ttt-teach start` opens."""
        page = self.browser.new_context(viewport={"width": width, "height": height}).new_page()
        page.set_default_timeout(60_000)
        path = f"/lab/workspaces/{secrets.token_hex(4)}/tree/{name}" if name else "/"
        page.goto(f"{self.url}{path}?token={self.token}")
        return ready(page)

    def scratch(self, *sources: str) -> Notebook:
        """A new notebook with these cells, run."""
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        content = {"cells": [], "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
        name = f"{secrets.token_hex(4)}.ipynb"
        (self.folder / name).write_text(json.dumps(content), encoding="utf-8")
        return self.open(name).refill(*sources)


@contextmanager
def lab(home: Path) -> Iterator[Lab]:
    """`ttt-teach start` on loopback, with default settings, and Jupyter's files under `home`."""
    (port,) = free_ports(1)
    token, url = secrets.token_hex(16), f"http://127.0.0.1:{port}"
    folders: tuple[str, ...] = ("JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME")
    folders += ("JUPYTERLAB_WORKSPACES", "JUPYTERLAB_SETTINGS")
    env = os.environ | {f"{name}_DIR": str(home / name.lower()) for name in folders}
    env |= {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(home / "ipython")}
    command = [sys.executable, "-m", "ttt_teach", "start", str(home / "course"), "--no-browser"]
    command += ["--port", str(port), "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.extension_manager=readonly"]  # the default one asks PyPI for a list
    with (home / "lab.log").open("w") as log:
        server = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        try:
            wait_until_up(server, f"{url}/api", home / "lab.log")
            with browser() as launched:
                yield Lab(home / "course", url, token, launched)
        finally:
            server.terminate()
            server.wait(30)


def free_ports(count: int) -> list[int]:
    """Ports that no new connection is given, and so stay free while a server starts."""
    ports: set[int] = set()
    while len(ports) < count:
        port = 11_000 + secrets.randbelow(9_000)  # below those that a hub gives its students
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            ports.add(port)
    return list(ports)


def wait_until_up(server: subprocess.Popen[bytes], url: str, log: Path) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(url, timeout=2).close()
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
