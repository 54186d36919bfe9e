"""One program, with one fault at a time, and as people save it."""

import json
from pathlib import Path

import pytest
from own_program import FAIR_GAME, GAME, RULES, written

from ttt_teach import Board, debug
from ttt_teach.cli import main


def can_be_beaten(text):
    """Play every game against the program, with none of `debug`'s machinery."""
    scope = {}
    exec(text.removesuffix(GAME), scope)

    def loses(board):
        if not board.moves():
            return board.winner == "X"
        if board.turn == "X":
            return any(loses(board.play(move)) for move in board.moves())
        cells = list(board.cells.replace(".", " "))
        move = scope["choose"](cells)
        is_spoiled = "".join(cells).replace(" ", ".") != board.cells  # its loop keeps that list
        return move in board.moves() and not is_spoiled and loses(board.play(move))

    return loses(Board())


FAULTS = [
    ("(2, 4, 6)", "(2, 4, 7)", "missed-line", "winner"),
    (", (2, 4, 6)", "", "missed-line", "winner"),
    (' != " ":\n            return', ":\n            return", "blanks-as-line", "winner"),
    ("not maximizing,", "maximizing,", "wrong-side", "minimax"),
    ("minimax(board, False)", "minimax(board, True)", "wrong-side", "choose"),
    ("-2 if maximizing else 2", "-2 if maximizing else 0", "best-starts-at-zero", "minimax"),
    ("best = min(best, value)", "best = max(best, value)", None, "minimax"),
    ("best = max(best, value)", "best = value", "returns-last-score", "minimax"),
    ('1 if winner(board) == "O" else -1', "1", None, "minimax"),
    ("score > top", "score > top or cell == 8", "wrong-choice", "choose"),
    ("alpha >= beta", "alpha <= beta", "returns-in-loop", "minimax"),
    ('board[cell] = " "\n            if max', "if max", "move-not-undone", "minimax"),
    ('board[cell] = "O"\n            score', "score", "same-position", "choose"),
]


@pytest.mark.parametrize(("old", "new", "mistake", "function"), FAULTS)
def test_one_fault(old, new, mistake, function, tmp_path):
    path, line = written(tmp_path, old, new)
    report = debug(path)
    (seat,) = report.seats
    cause = report.causes[0]
    assert (report.function, seat.mark, seat.first) == ("choose", "O", False)
    assert bool(seat.beatable) == can_be_beaten(path.read_text())
    assert (cause.mistake, cause.function) == (mistake, function)
    assert abs(cause.line - line) <= 2
    assert f"line {cause.line}, in `{function}`" in repr(report)


def test_a_sound_program_that_wins_slowly_is_sent_to_lesson_04(tmp_path):
    report = debug(written(tmp_path)[0])
    assert (report.seats[0].beatable, report.causes) == (False, [])
    assert "lesson 04" in repr(report)
    assert "We tried `winner` on every position" in repr(report)


def test_the_readme_shows_a_real_run(tmp_path):
    report = debug(written(tmp_path, "not maximizing,", "maximizing,")[0])
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    assert " ".join(repr(report).split()) in " ".join(readme.split())


def test_modules_beside_it_and_a_file_saved_on_windows(tmp_path):
    rules = RULES.replace("(2, 4, 6)", "(2, 4, 7)").replace("\n", "\r\n")
    (tmp_path / "rules.py").write_text(rules, encoding="utf-8-sig", newline="")
    (tmp_path / "my game.py").write_text("import pygame, tkinter\nfrom rules import *" + GAME)
    report = debug(tmp_path / "my game.py").as_json()
    assert report["causes"] == [
        {"mistake": "missed-line", "function": "winner", "line": 1, "file": "rules.py"}
    ]


def test_a_notebook_is_reported_by_cell(tmp_path):
    sources = ["%matplotlib inline\n!ls", RULES.replace("alpha >= beta", "alpha <= beta"), GAME]
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in sources]
    (tmp_path / "game.ipynb").write_text(json.dumps({"cells": cells}))
    assert "code cell 2, line 28, in `minimax`" in repr(debug(tmp_path / "game.ipynb"))


def test_flags_put_a_guess_right(tmp_path, capsys):
    path = tmp_path / "odd.py"
    path.write_text(RULES.replace('"X"', '"@"').replace('"O"', '"#"').replace('" "', '"~"'))
    assert main(["debug", str(path)]) == 1
    assert "adapt(choose, " in capsys.readouterr().err
    flags = ["--marks", "'@','#'", "--board", str(["~"] * 9), "--plays", "o", "--first", "o"]
    assert main(["debug", str(path), "--json", "--function", "choose", *flags]) == 0
    seat = {"mark": "O", "first": True, "beatable": False, "game": None}
    assert json.loads(capsys.readouterr().out) == {
        "function": "choose",
        "seats": [seat],
        "causes": [],
    }


def test_the_page_keeps_text_as_text_and_replaces_only_its_own(tmp_path, capsys):
    path, _ = written(tmp_path, "alpha >= beta:", "alpha <= beta:  # </script><b>bold</b>")
    page = tmp_path / "report.html"
    assert main(["debug", str(path), "--page", str(page)]) == 0
    assert 'data-widget="stepper"' in page.read_text()
    assert "<b>bold" not in page.read_text()
    assert main(["debug", str(path), "--page", str(path)]) == 1
    assert "was not written by ttt-teach" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "has_a_run"),
    [("alpha >= beta", "alpha <= beta", True), ("if move is not None:", "if move:", False)],
)
def test_the_page_is_offered_only_with_a_run_to_step_through(old, new, has_a_run, tmp_path, capsys):
    path, page = tmp_path / "game.py", tmp_path / "report.html"
    path.write_text((RULES + FAIR_GAME).replace(old, new))
    assert main(["debug", str(path)]) == 0
    said = capsys.readouterr().out
    assert new in said
    assert ("--page" in said) == has_a_run
    assert main(["debug", str(path), "--page", str(page)]) == 0
    assert ('data-widget="stepper"' in page.read_text()) == has_a_run


def test_an_endless_search_proves_nothing(tmp_path):
    endless = 'while board.count(" ") == 8:\n        pass\n    top, move = -2, None'
    (tmp_path / "a.py").write_text(RULES.replace("top, move = -2, None", endless))
    report = debug(tmp_path / "a.py", seconds=1)
    assert [seat.beatable for seat in report.seats] == [None]
    assert "ran out of time" in repr(report)


CONNECT_FOUR = """\
board = [[0] * 7 for _ in range(6)]
def search(board, depth):
    return max(search(board, depth - 1) for column in range(7)) if depth else 0
def choose(board):
    return max(range(7), key=lambda column: search(board, 1))
"""


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"print 'hello'", "Python 2"),
        (b"name = raw_input()", "Python 2"),
        (b"x = 1\ndef f(:\n", "syntax error at line 2"),
        (b"import no_such_module", "needs the module `no_such_module`"),
        (CONNECT_FOUR.encode(), "6x7 board"),
        (b"#" * 200_001, "too large"),
        (b"x = " + b"[" * 5_000, "syntax error"),
        (b"\xff\xfex\x00", "not text"),
        (b"", "could not work out"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_debugged_gets_a_short_message(content, words, tmp_path, capsys):
    (tmp_path / "a.py").write_bytes(content)
    assert main(["debug", str(tmp_path / "a.py")]) == 1
    message = capsys.readouterr().err
    assert words in message
    assert len(message) < 600


def test_a_first_reply_that_other_code_makes_is_not_vouched_for(tmp_path):
    reply = 'board[choose(board) if board.count(" ") < 8 else 4 if board[4] == " " else 0]'
    report = debug(written(tmp_path, "board[choose(board)]", reply)[0])
    assert (report.seats[0].beatable, report.causes) == (None, [])
    assert "other code makes its first reply" in repr(report)


def test_a_level_that_seldom_errs_is_not_taken_for_the_hardest(tmp_path):
    levels = """import random
SLIPS = {"1": 0.03, "2": 0.02, "3": 0}[input("Level 1, 2 or 3? ")]


def choose(board):
    if random.random() < SLIPS:
        return board.index(" ")
"""
    report = debug(written(tmp_path, "def choose(board):\n", levels)[0])
    assert not report.seats[0].beatable and report.causes == []


@pytest.mark.parametrize("constants", ["CIRCLE_WIDTH, CROSS_WIDTH", "CIRCLE_GAP, CROSS_GAP"])
def test_numbers_for_drawing_are_not_taken_for_marks(constants, tmp_path):
    rules = RULES.replace('"X"', "1").replace('"O"', "2").replace('" "', "0")
    reply = "\n\ndef reply(board):\n    board[choose(board)] = 2\n"
    (tmp_path / "drawn.py").write_text(f"{constants} = 15, 25\nboard = [0] * 9\n{rules}{reply}")
    report = debug(tmp_path / "drawn.py", function="reply")
    assert ([seat.beatable for seat in report.seats], report.causes) == ([False], [])


def test_a_slip_that_is_left_to_chance_is_pinned_on_no_other_line(tmp_path):
    slip = """import random
def choose(board):
    if random.random() < 0.1:
        return board.index(" ")
"""
    path, line = written(tmp_path, "def choose(board):\n", slip)
    report = debug(path)
    assert report.seats[0].beatable
    assert [(c.function, c.mistake) for c in report.causes] == [("choose", None)]
    assert report.causes[0].line in (None, line + 2, line + 3)


def test_a_slow_program_is_played_no_further_once_it_is_beaten(tmp_path, monkeypatch):
    path, _ = written(tmp_path, "score > top", "top < -1")
    (whole,) = debug(path).seats
    monkeypatch.setattr("ttt_teach.debugging.games.ENOUGH_SECONDS", -1)
    (cut,) = debug(path).seats
    assert (whole.finished, cut.finished) == (True, False)
    assert (cut.beatable, cut.game) == (True, whole.game)
