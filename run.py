"""Set up ttt-teach in .venv, then open the course or run the tests.

    python3 run.py [DIR] [--no-launch] [JupyterLab's flags]
    python3 run.py test [pytest's arguments]
    python3 run.py site|grade|worksheet [the arguments of that ttt-teach command]

Standard library only, and no syntax that would stop an old Python from saying that it is old.
"""

import hashlib
import os
import shutil
import subprocess
import sys

OLDEST = (3, 11)
HERE = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(HERE, ".venv")
PYTHON = os.path.join(VENV, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"]))
STAMP = os.path.join(VENV, "installed.txt")  # written last, so that half an install has none
UNFINISHED = os.path.join(VENV, "installing.txt")


def say(message):  # type: (str) -> None
    print(message)
    sys.stdout.flush()


def fingerprint():  # type: () -> str
    """Changes when the install is out of date, or when the folder has been moved."""
    digest = hashlib.sha256(os.fsencode(HERE))
    for name in ("requirements.txt", "pyproject.toml"):
        with open(os.path.join(HERE, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def installed():  # type: () -> list[str]
    try:
        with open(STAMP) as file:
            return file.read().split()
    except OSError:
        return []


def works(*arguments):  # type: (str) -> bool
    try:
        quiet = subprocess.DEVNULL
        return subprocess.call([PYTHON] + list(arguments), stdout=quiet, stderr=quiet) == 0
    except OSError:
        return False


def make_venv():  # type: () -> None
    say("Making a private Python environment in .venv ...")
    shutil.rmtree(VENV, ignore_errors=True)
    made = subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True, text=True)
    if made.returncode != 0:
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(
            "Python could not make a virtual environment. It said:\n"
            + (made.stdout + made.stderr).strip()
            + "\nOn Debian or Ubuntu, this usually mends it: sudo apt install python3-venv"
        )


def set_up(purpose):  # type: (str) -> None
    done = installed()
    if fingerprint() in done and purpose in done and works("-c", ""):
        return
    # A pip that was killed can leave a package that looks whole and is not.
    if os.path.exists(UNFINISHED) or not works("-m", "pip", "--version"):
        make_venv()
    say("Installing ttt-teach and what it needs. The first time takes a few minutes ...")
    if os.path.exists(STAMP):
        os.remove(STAMP)
    open(UNFINISHED, "w").close()
    project = ".[test]" if purpose == "test" else "."
    install = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-e", project]
    if subprocess.call(install, cwd=HERE) != 0:
        sys.exit("The install failed: see above. Check your connection, then run this again.")
    with open(STAMP, "w") as file:
        file.write(" ".join([fingerprint(), "course", purpose]))
    os.remove(UNFINISHED)


def hand_over(arguments):  # type: (list[str]) -> int
    command = [PYTHON, "-m"] + arguments
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # it reaches the child too, which decides when to end
            pass


def main(arguments):  # type: (list[str]) -> int
    if sys.version_info < OLDEST:
        sys.exit(
            "ttt-teach needs Python %d.%d or later, and this is Python %d.%d.\n"
            "Install a newer one from https://www.python.org/downloads/ and run this with it."
            % (OLDEST + tuple(sys.version_info[:2]))
        )
    testing = arguments[:1] == ["test"]
    try:
        set_up("test" if testing else "course")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish setting up.")
    if testing:
        say("Running the tests ...")
        os.chdir(HERE)
        return hand_over(["pytest"] + arguments[1:])
    named = arguments[:1] in (["start"], ["site"], ["grade"], ["worksheet"])
    return hand_over(["ttt_teach"] + ([] if named else ["start"]) + arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
