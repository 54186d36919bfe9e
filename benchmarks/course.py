"""How the course feels: Run All, a check, a click and a step, in real JupyterLab.

    python -m benchmarks.course

Each figure is given with its ratio to its budget. Above 1 is a miss.
"""

import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import nbformat
import psutil

from tools.build_lessons import assemble, sources
from tools.lab import Lab, lab
from ttt_teach import check, minimax

# Resolves once the page shows the result and has painted it.
TIMED_CLICK = """async ([selector, done]) => {
    const start = performance.now();
    document.querySelector(selector).click();
    do await new Promise(requestAnimationFrame); while (!document.querySelector(done));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
}"""


def report(work: str, measured: float, budget: float, unit: str) -> None:
    print(f"| {work} | {measured:.3g} {unit} | {budget:g} {unit} | {measured / budget:.2f} |")


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run_all(running: Lab, name: str) -> tuple[float, float]:
    """Seconds, and the kernel's peak resident memory in MB."""
    notebook = running.open(name)
    children = psutil.Process().children(recursive=True)
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    kernel = next(child for child in alive if "ipykernel_launcher" in child.cmdline())
    sizes, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(0.05):
            sizes.append(kernel.memory_info().rss)

    sampler = threading.Thread(target=sample)
    sampler.start()
    seconds = timed(notebook.run_all)
    done.set()
    sampler.join()
    notebook.close()
    return seconds, max(sizes) / 1e6


def clicks(running: Lab, player: str, warm_up: str = "") -> float:
    notebook = running.scratch(f"from ttt_teach import *\n{warm_up}\nplay({player})")
    times = []
    for cell in range(9):
        target = f"[aria-label='cell {cell}, empty'][aria-disabled=false]"
        notebook.page.wait_for_selector(target)
        times.append(notebook.page.evaluate(TIMED_CLICK, [target, "[aria-label$=', O']"]))
        notebook.page.get_by_role("button", name="Restart", exact=True).click()
        notebook.page.wait_for_selector("[aria-label$=', O']", state="detached")
    notebook.close()
    return float(median(times))


def steps(running: Lab) -> float:
    notebook = running.scratch("from ttt_teach import *\ntrace(minimax, Board(), limit=500)")
    notebook.page.get_by_role("slider", name="Step").fill("2000")
    times = [notebook.page.evaluate(TIMED_CLICK, [".ttt-main", ".ttt-ring"]) for _ in range(100)]
    notebook.close()
    return float(median(times))


def main() -> None:
    print("| Work | Measured | Budget | Ratio |\n|---|---|---|---|")
    report("A full check of plain minimax, cold", timed(lambda: check(minimax)), 3, "s")
    with tempfile.TemporaryDirectory() as home, lab(Path(home)) as running:
        report("A reply to a click, lane player", clicks(running, "lane_player"), 100, "ms")
        for state, warm_up in (("cold", ""), ("warm, as in the lessons", "minimax(Board())")):
            reply = clicks(running, "best_move", warm_up)
            report(f"A reply to the first click, minimax, {state}", reply, 100, "ms")
        report("A step in a 500-node trace", steps(running), 50, "ms")
        for source in sources():
            solved = assemble(source, solved=True)
            nbformat.write(solved, running.folder / f"solved_{source.stem}.ipynb")  # type: ignore[no-untyped-call]
            runs = [run_all(running, f"{kind}{source.stem}.ipynb") for kind in ("", "solved_")]
            budget = 20 if source.name < "10" else 30
            report(f"Run All, {source.stem[:2]}, unsolved", runs[0][0], budget, "s")
            report(f"Run All, {source.stem[:2]}, solved", runs[1][0], budget, "s")
            report(f"Peak memory, {source.stem[:2]}", max(mb for _, mb in runs), 400, "MB")


if __name__ == "__main__":
    main()
