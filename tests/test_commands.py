import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import run
from ttt_teach import cli
from ttt_teach.classroom.course import lessons

ROOT = Path(__file__).parent.parent


def test_start_copies_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "my cöurse"
    assert cli.main(["start", str(folder), "--no-launch"]) == 0
    first, second, *_ = sorted(folder.iterdir())
    first.write_text("mine")
    second.unlink()
    assert cli.main(["start", "--no-launch", str(folder)]) == 0
    assert first.read_text() == "mine" and second.read_bytes() == lessons()[1].path.read_bytes()
    assert "1 new" in capsys.readouterr().out


def test_a_file_in_the_way_is_explained(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    assert cli.main(["start", str(tmp_path / "taken")]) == 1
    assert "a file has that name" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        (["--port", "9000"], "my-course", ["--port", "9000"]),
        (["--no-browser", "here"], "here", ["--no-browser"]),
        (["here", "--port=9000"], "here", ["--port=9000"]),
    ],
)
def test_other_flags_go_to_jupyterlab(monkeypatch, words, folder, flags):
    monkeypatch.setattr(cli, "start", lambda path, launch, rest: (path.name, rest))
    assert cli.main(["start", *words]) == (folder, flags)


def test_jupyters_address_and_token_are_left_alone(tmp_path):
    names = [flag.split("=")[0].lower() for flag in cli.lab_command(tmp_path, [])[3:]]
    assert not [name for name in names if name.endswith((".ip", "token", "password", "origin"))]


def test_import_loads_nothing_heavy():
    heavy = "{'IPython', 'ipywidgets', 'matplotlib', 'numpy', 'graphviz'} & set(sys.modules)"
    command = [sys.executable, "-c", f"import sys, ttt_teach; print({heavy})"]
    assert subprocess.check_output(command, text=True).strip() == "set()"


def test_the_wheel_works_outside_the_checkout_with_no_dot(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "-w", "-o", tmp_path, ROOT], check=True, capture_output=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site-packages")
    script = (
        "import ttt_teach as t, ttt_teach.cli as c; assert 'site-packages' in t.__file__;"
        "c.main(['start', '--no-launch']); assert '<circle' in t.draw_tree(t.Board()).svg;"
        "t.play(t.lane_player); t.trace(t.minimax, t.Nim(3))._repr_mimebundle_();"
        "c.main(['worksheet', '--students', '1']);"
        "from ttt_teach.classroom.site import pages as p; assert 'standIn' in p._script()"
    )
    env = os.environ | {"PATH": "", "PYTHONPATH": str(tmp_path / "site-packages")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=env, check=True)
    names = [*(lesson.path.name for lesson in lessons()), "glossary.md"]
    assert sorted(os.listdir(tmp_path / "my-course")) == names
    assert len(list(tmp_path.glob("worksheets/*.html"))) == 2


@pytest.fixture
def setting_up(tmp_path, monkeypatch):
    """run.py with its folder elsewhere, and with venv and pip replaced by a log of their use."""
    log = []
    monkeypatch.setattr(run, "STAMP", tmp_path / "stamp")
    monkeypatch.setattr(run, "UNFINISHED", tmp_path / "unfinished")
    monkeypatch.setattr(run, "make_venv", lambda: log.append("venv"))
    monkeypatch.setattr(run, "works", lambda *_: "venv" in log)
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: log.append(command[-1]) or 0)
    return log


def test_set_up_installs_once_for_each_purpose(setting_up):
    for purpose in ("course", "course", "test", "test", "course"):
        run.set_up(purpose)
    assert setting_up == ["venv", ".", ".[test]"]


def test_a_broken_install_starts_again(setting_up, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="install failed"):
        patch.setattr(subprocess, "call", lambda *_, **__: 1)
        run.set_up("course")
    run.set_up("course")
    assert setting_up == ["venv", "venv", "."]


@pytest.mark.parametrize(
    ("words", "command"),
    [([], ["start"]), (["here"], ["start", "here"]), (["grade", "pile"], ["grade", "pile"])],
)
def test_run_passes_on_the_teachers_commands(monkeypatch, words, command):
    monkeypatch.setattr(run, "set_up", lambda purpose: None)
    monkeypatch.setattr(run, "hand_over", lambda arguments: arguments)
    assert run.main(words) == ["ttt_teach", *command]


def test_an_old_python_is_explained(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 1))
    with pytest.raises(SystemExit, match=r"3\.11 or later, and this is Python 3\.9"):
        run.main([])


def test_a_missing_venv_module_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "VENV", tmp_path / "venv")
    failed = subprocess.CompletedProcess([], 1, "ensurepip is not available", "")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failed)
    with pytest.raises(SystemExit, match=r"ensurepip is not available\n.*python3-venv"):
        run.make_venv()
