"""`debug` on whole programs. Their verdicts in programs/index.json were found without it."""

import json
from pathlib import Path

import pytest

from ttt_teach import Board, debug

PROGRAMS = Path(__file__).parent.parent / "programs"
INDEX = {entry["file"]: entry for entry in json.loads((PROGRAMS / "index.json").read_text())}
# The first cause, as (mistake, function). Its line has to be within two of one in the index.
CAUSES = {
    "class_best_starts_at_zero.py": ("best-starts-at-zero", "Noughts.lookahead"),
    "console_loop_opens_with_wrong_mark.py": ("plays-on", "main"),
    "console_returns_square_as_score.py": ("returns-move", "findMove"),
    "console_rules_miss_forks.py": (None, "bot_plays"),  # it crashes, and can be forked too
    "course_blank_row_hides_win.py": ("blanks-as-line", "winner"),
    "course_centre_shortcut.py": ("wrong-choice", "minimax"),
    "course_return_inside_loop.py": ("returns-in-loop", "Upper"),  # `Lower` does it too
    "course_sorted_copy_unused.py": ("wrong-choice", "minimax"),
    "numpy_two_ply_heuristic.py": ("no-base-case", "search"),
    "pygame_searches_for_wrong_side.py": ("wrong-side", "main"),
    "tk_class_depth_limit.py": ("stops-early", "App._foresee"),
}


@pytest.mark.parametrize("name", INDEX)
def test_a_whole_program(name, tmp_path):
    known, text = INDEX[name], (PROGRAMS / f"{name}.txt").read_bytes()
    (tmp_path / name).write_bytes(text)
    report = debug(tmp_path / name)

    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, text)]
    assert report.function == known["move_function"]
    seats = {(seat.mark, seat.first): seat for seat in report.seats}
    usual = known["seats"][0]
    assert (usual["mark"], usual["first"]) in seats
    for truth in known["seats"]:
        seat = seats.get((truth["mark"], truth["first"]))
        if seat is None or (truth["beatable"] and not truth["game"]):  # only its game loop loses
            continue
        assert seat.beatable == truth["beatable"] or (known["random"] and seat.beatable is None)
        if seat.beatable:
            board = Board.parse("." * 9, turn=seat.mark if seat.first else "XO".strip(seat.mark))
            for move in seat.game:
                board = board.play(move)
            assert board.score(seat.mark) == -1
            assert len(seat.game) <= len(truth["game"])

    found = [(cause.mistake, cause.function) for cause in report.causes[:1]]
    assert found == ([CAUSES[name]] if name in CAUSES else [])
    if name in CAUSES:
        assert min(abs(report.causes[0].line - line) for line in known["bug_lines"]) <= 2
    if name == "course_centre_shortcut.py":
        assert "never leads to a wrong move in its own games" in repr(report)
    if name == "console_rules_miss_forks.py":
        assert report.causes[1].mistake == "no-search"
    if name not in CAUSES or name == "console_loop_opens_with_wrong_mark.py":
        assert "does not cover the game loop" in repr(report)
