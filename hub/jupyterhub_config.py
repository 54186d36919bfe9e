"""JupyterHub for a class. docs/jupyterhub.md says how to set it up."""

import os
import random
import socket
import sys
from contextlib import suppress
from importlib.resources import files
from itertools import cycle
from pathlib import Path
from typing import Any

c = get_config()  # type: ignore[name-defined]  # noqa: F821

# Students log in with their accounts on this machine, if they are in this group.
c.Authenticator.allowed_groups = {"students"}

# Passwords cross this connection. Put HTTPS in front of it before opening it to a network.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# This runs as the student, at every login. It copies only the lessons that they lack.
c.Spawner.cmd = [
    "sh",
    "-c",
    'ttt-teach start ~/my-course --no-launch; exec jupyterhub-singleuser "$@"',
    "sh",
]
# Widgets are saved as their pictures, so a reopened lesson shows no "model not found".
c.Spawner.args = ["--FileContentsManager.pre_save_hook=ttt_teach.widgets.saving.keep_pictures"]
c.Spawner.default_url = "/lab/tree/my-course/00_start_here.ipynb"
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "JUPYTER_CONFIG_PATH": str(files("ttt_teach.classroom") / "lab_settings"),  # asks no questions
    "OPENBLAS_NUM_THREADS": "1",  # or NumPy takes every core, for each student
}

# A kernel holds its memory until it ends. This ends one whose tab has been closed for an hour.
c.Spawner.args += ["--MappingKernelManager.cull_idle_timeout=3600"]

# A whole class logs in within the same minute. A limit here is no queue: it turns the rest away.
c.JupyterHub.concurrent_spawn_limit = 0
c.Spawner.http_timeout = 300

# The hub would pick a server's port from those that the system gives to new connections. One of
# them could take it while the server starts, and the student would wait five minutes for nothing.
quiet_ports = cycle(random.SystemRandom().sample(range(20_000, 32_768), 12_768))


def give_a_port(spawner: Any) -> None:
    """Give a server that is about to start the next of the quiet ports that is free."""
    for port in quiet_ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            spawner.port = port
            return


c.Spawner.pre_spawn_hook = give_a_port
