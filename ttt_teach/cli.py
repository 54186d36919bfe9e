"""The `ttt-teach` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

DEFAULT_FOLDER = "my-course"


def lessons() -> list[Path]:
    """A wheel carries them inside the package. In a checkout they lie beside it."""
    package = Path(__file__).parent
    packed = package / "lessons"
    return sorted((packed if packed.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons that the folder lacks, and return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [lesson for lesson in lessons() if not os.path.lexists(folder / lesson.name)]
    for lesson in missing:
        # Half a notebook would count as the learner's own, and never be mended.
        partial = folder / f".{lesson.name}.{os.getpid()}.part"
        try:
            partial.write_bytes(lesson.read_bytes())
            partial.rename(folder / lesson.name)
        finally:
            partial.unlink(missing_ok=True)
    return [lesson.name for lesson in missing]


def lab_command(folder: Path, flags: Sequence[str]) -> list[str]:
    settings = {
        "ServerApp.root_dir": str(folder),
        "LabApp.default_url": f"/lab/tree/{lessons()[0].name}",
        "FileContentsManager.pre_save_hook": "ttt_teach.widgets.saving.keep_pictures",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in flags:
        settings["ServerApp.allow_root"] = "True"
    given = {flag.split("=")[0] for flag in flags}  # Jupyter refuses a setting made twice
    ours = [f"--{name}={value}" for name, value in settings.items() if f"--{name}" not in given]
    return [sys.executable, "-m", "jupyterlab", *ours, *flags]


def start(folder: Path, launch: bool, flags: Sequence[str]) -> int:
    try:
        copied = copy_lessons(folder)
    except OSError as error:
        reason = "a file has that name" if folder.is_file() else error.strerror
        print(f"Cannot put the lessons in {folder}: {reason}.", file=sys.stderr)
        return 1
    kept = len(lessons()) - len(copied)
    print(f"Your lessons are in {folder} ({len(copied)} new, {kept} left as they were).")
    if not launch:
        return 0
    print("Starting JupyterLab. To stop it, press Ctrl+C twice here.", flush=True)
    command = lab_command(folder, flags)
    if sys.platform != "win32":
        os.execv(command[0], command)
    return wait_for(command)


def wait_for(command: Sequence[str]) -> int:
    """Windows has no real exec. Ctrl+C reaches the child too, and it decides when to end."""
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            pass


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="ttt-teach", description="How computers play games.")
    commands = parser.add_subparsers(dest="command", required=True)
    starting = commands.add_parser(
        "start",
        allow_abbrev=False,
        help="copy the lessons to your own folder and open them",
        description="Copy the lessons to DIR, never overwriting a file, and open JupyterLab there.",
        epilog="Other flags, given after DIR, go to JupyterLab.",
    )
    starting.add_argument("folder", nargs="?", metavar="DIR", help=f"default: {DEFAULT_FOLDER}")
    starting.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    ours, flags = _split(list(sys.argv[1:] if arguments is None else arguments))
    options = parser.parse_args(ours)
    folder = Path(options.folder or DEFAULT_FOLDER).expanduser().resolve()
    return start(folder, not options.no_launch, flags)


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Our arguments and JupyterLab's. In `--port 9000`, 9000 is not the folder."""
    switches = ("--no-browser", "--allow-root", "--debug", "-y")
    ours: list[str] = []
    flags: list[str] = []
    value_due = False
    for word in arguments:
        is_flag = word.startswith("-")
        theirs = word not in ("--no-launch", "-h", "--help") if is_flag else value_due
        (flags if theirs else ours).append(word)
        value_due = is_flag and theirs and "=" not in word and word not in switches
    return ours, flags
