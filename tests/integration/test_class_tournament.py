import asyncio
import json
import re
from argparse import Namespace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pile import code, handed_in, save

import ttt_teach as course
from ttt_teach.classroom import tournament_command
from ttt_teach.classroom.contest import entries as entries_module
from ttt_teach.classroom.contest import playing
from ttt_teach.classroom.contest.contestant import Contestant, Rules
from ttt_teach.classroom.contest.entries import entries_of
from ttt_teach.classroom.contest.faults import Kind
from ttt_teach.classroom.contest.moving import Question
from ttt_teach.classroom.contest.report import Report
from ttt_teach.classroom.files import Refusal
from ttt_teach.classroom.grading.loading import Limits
from ttt_teach.classroom.grading.students import read_pile
from ttt_teach.classroom.tournament_command import run_tournament, usual_games
from ttt_teach.games.board import CONNECT_FOUR

LUCKY = """
import random
def my_entry(board):
    return random.choice(sorted(board.moves(), key=lambda column: abs(column - 3))[:3])
"""
FRAGILE = """
def my_entry(board):
    if board.cells.count(".") < 35:
        raise ValueError("zq_secret </script><img src=x onerror=alert(1)>")
    return board.moves()[0]
"""
PILE = {
    "lopezana_7001_91_zq_mine.ipynb": {"my_entry": LUCKY},
    "lopezana_7002_92_zq_mine.ipynb": {"my_entry": FRAGILE},
    "okaforben_7003_93_zq_mine.ipynb": {"my_entry": LUCKY, "after": ["sorted = [3, 1]"]},
    "wangcy_7004_94_zq_mine.ipynb": {"my_entry": "def my_entry(zq_board)\n    return 3"},
    "silvadi_7005_95_zq_mine.ipynb": {},
    "novakeli_7006_96_zq_mine.ipynb": {"my_entry": "def my_entry(board):\n    return 'zq_left'"},
}


def options(folder, **given):
    usual = {"codes": False, "games": 2, "seed": 3, "jobs": 2, "seconds": 5, "megabytes": 1000}
    return Namespace(pile=folder / "pile", **{"output": folder / "cup.html"} | usual | given)


def shown(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page)[1])


def player(source):
    exec(source, names := {})
    return names["my_entry"]


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    """One tournament, in groups so small that entries have to leave and be loaded again."""
    folder, reports = tmp_path_factory.mktemp("class"), []
    save(folder / "pile", {name: handed_in(16, **cells) for name, cells in PILE.items()})
    save(folder / "pile", {"kimfay_7007_97_zq_essay.pdf": b"%PDF-1.7 \xff\x00"})

    def report(*values):
        reports.append(Report(*values))
        return reports[0]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(playing, "GROUP", 2)
        patch.setattr(entries_module, "COURSE_PLAYERS", {"Course: lanes": "lane_player"})
        patch.setattr(tournament_command, "Report", report)
        said = run_tournament(options(folder, codes=True))
    coded = reports[0]
    return Namespace(
        said=said,
        page=(folder / "cup.html").read_text("utf-8"),
        key=(folder / "cup-key.html").read_text("utf-8"),
        coded=coded,
        named=Report(coded.entries, coded.outcome, coded.games, coded.seed),
        codes={entry.student.id: entry.code for entry in coded.entries if entry.student},
    )


def test_the_games_are_those_of_the_lessons_tournament_in_one_process(held):
    sources = {"7001": LUCKY, "7002": FRAGILE, "7003": LUCKY}
    field = {held.codes[id]: player(source) for id, source in sources.items()}
    field["Course: lanes"] = course.lane_player
    expected = course.tournament(field, CONNECT_FOUR, games=2, seed=3)

    def record(result):
        return [(g.fixture.seats, g.game.moves, g.loser, bool(g.forfeit)) for g in result.games]

    assert record(held.coded.result) == record(expected)
    assert any(game.forfeit for game in expected.games)


def test_every_student_is_on_the_page_once_and_namesakes_are_apart(held):
    page = held.named.page()
    ranked = {row["name"] for row in shown(page)["players"]}
    assert ranked == {"lopezana (7001)", "lopezana (7002)", "okaforben", "Course: lanes"}
    absent = dict(re.findall(r"<tr><td><bdi>(.*?)</bdi></td><td><bdi>(.*?)</bdi>", page))
    assert absent.keys() == {"wangcy", "silvadi", "novakeli", "kimfay"}
    assert "syntax error" in absent["wangcy"] and "def my_entry(zq_board)" in absent["wangcy"]
    assert "not been started" in absent["silvadi"]
    assert "illegal move" in absent["novakeli"] and "zq_left" in absent["novakeli"]
    assert "PDF" in absent["kimfay"]


def test_with_codes_only_the_key_has_anything_of_a_students(held):
    private = [name.split("_")[0] for name in PILE] + ["kimfay", "zq_", "ValueError"]
    for text in private:
        assert text in held.key
        assert text not in held.page + held.said
    assert len(set(held.codes.values())) == 7
    for id, its_code in held.codes.items():
        assert its_code in held.page and not re.search(rf"(?<![\d.]){id}\b", held.page)
        assert re.search(rf"<tr><td><bdi>{its_code}<((?!</tr>).)*>{id}<", held.key)


def test_a_students_text_stays_text(held):
    page = held.named.page()
    assert any("</script><img src=x" in reason for reason in shown(page)["reasons"])
    assert "<img src=x" not in page + held.key


def answers(tmp_path, source, columns, seconds=5.0, megabytes=1000):
    """The contestant, and its move or its kind of fault after each of those first moves."""
    save(tmp_path, {"a.ipynb": {"cells": [code(source)], "nbformat": 4, "metadata": {}}})

    async def ask():
        try:
            if columns is None:
                return await contestant.try_out()
            found = await contestant.ask([Question("", CONNECT_FOUR.play(c)) for c in columns])
            return [answer.fault.kind if answer.fault else answer.move for answer in found]
        finally:
            await contestant.rest()

    with read_pile(tmp_path, ["16"]) as students:
        entry = entries_of(students)[0]
        rules = Rules(0, seconds, Limits(6 * seconds, megabytes), 1)
        contestant = Contestant(entry, entry.plans[0], rules)
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return contestant, runner.run(ask())


def test_a_crash_or_a_hang_costs_that_game_alone(tmp_path):
    source = """
import os
def my_entry(board):
    column = board.cells.index("X") % 7
    if column == 0:
        os._exit(1)
    while column == 2:
        pass
    return exit() if column == 4 else column
"""
    _, found = answers(tmp_path, source, [0, 1, 2, 3, 4, 5], seconds=0.5)
    assert found == [Kind.CRASH, 1, Kind.LATE, 3, Kind.ERROR, 5]


def test_a_move_is_blamed_only_for_memory_that_it_takes_by_itself(tmp_path):
    source = """
import time
kept = []
def my_entry(board):
    column = board.cells.index("X") % 7
    kept.append(b"x" * (250_000_000 if column == 6 else 130_000_000))
    time.sleep(0.5)
    return column
"""
    _, found = answers(tmp_path, source, [1, 2, 6], megabytes=300)
    assert found == [1, 2, Kind.MEMORY]


def test_an_entry_that_always_hangs_is_soon_withdrawn(tmp_path):
    source = "def my_entry(board):\n    while True: pass"
    contestant, faults = answers(tmp_path, source, None, seconds=0.3)
    assert contestant.out.kind is Kind.LATE and len(faults) == 4


def test_an_entry_too_slow_for_the_check_does_not_hold_up_the_rest(tmp_path):
    source = """
from time import process_time
def my_entry(board):
    until = process_time() + 0.08
    while process_time() < until: pass
    return board.moves()[0]
"""
    contestant, faults = answers(tmp_path, source, None, seconds=0.3)
    assert contestant.out.kind is Kind.TOO_SLOW and not faults


@pytest.mark.parametrize("name", ["cup.html", "cup-key.html"])
def test_a_file_that_we_did_not_write_is_left_alone(tmp_path, name):
    save(tmp_path, {"pile/ana.py": LUCKY, name: "<p>Mine</p>"})
    with pytest.raises(Refusal, match="not written by ttt-teach"):
        run_tournament(options(tmp_path, codes=True))
    assert [path.read_text() for path in tmp_path.glob("*.html")] == ["<p>Mine</p>"]


@pytest.mark.parametrize(("games", "cause"), [(3, "even number"), (4000, "fewer --games")])
def test_a_number_of_games_that_cannot_be_played_is_refused(tmp_path, games, cause):
    save(tmp_path, {"pile/ana.py": LUCKY})
    with pytest.raises(Refusal, match=cause):
        run_tournament(options(tmp_path, games=games))


def test_names_that_look_alike_stay_apart_and_codes_outlast_a_late_entry(tmp_path):
    def codes():
        with read_pile(tmp_path, ["16"]) as students:
            return {entry.name: entry.code for entry in entries_of(students) if entry.student}

    save(tmp_path, {"ana lopez.py": LUCKY, "ana  lopez.py": LUCKY})
    before = codes()
    assert before.keys() == {"ana lopez", "ana lopez (2)"} and len({*before.values()}) == 2
    save(tmp_path, {"abe.py": LUCKY})
    assert before.items() < codes().items()


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(2, 141))
def test_everyone_meets_with_few_kernels_alive(players):
    codes = [f"{number:03}" for number in range(players)]
    sittings = playing.sittings(codes)
    met = {pair for present in sittings for pair in combinations(sorted(present), 2)}
    assert met == set(combinations(codes, 2))
    assert max(map(len, sittings)) <= 24


def test_a_small_class_plays_more_games_for_each_two():
    assert [usual_games(students + 4) for students in (1, 5, 10, 21, 22, 100)] == [
        10,
        8,
        4,
        4,
        2,
        2,
    ]
