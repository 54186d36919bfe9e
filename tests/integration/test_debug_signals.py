"""Programs that end their own process. It is ours, or a notebook's kernel."""

import subprocess
import sys

import pytest
from own_program import FAIR_GAME, RULES


@pytest.mark.parametrize(
    "ending",
    ["os.kill(os.getpid(), signal.SIGTERM)", "signal.raise_signal(signal.SIGTERM)", "os._exit(1)"],
)
def test_a_program_that_ends_its_process_ends_only_its_game(tmp_path, ending):
    start = "import os, signal\nsignal.signal(signal.SIGINT, print)\n"
    (tmp_path / "game.py").write_text(start + RULES + FAIR_GAME + ending)
    command = [sys.executable, "-m", "ttt_teach", "debug", "game.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "it cannot be beaten" in " ".join(done.stdout.split())) == (0, True)
