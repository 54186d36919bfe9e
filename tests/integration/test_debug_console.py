"""Programs whose player we cannot call, and so play at their own prompts."""

import json
from functools import cache

import pytest

from tests.helpers.own_program import diagnosis
from tests.helpers.sets_program import RULES_ALONE, SETS
from ttt_teach.debugging.console.judging import played_at_the_console
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.reading import CannotDebug
from ttt_teach.widgets.views import view_of

ASKS = 'int(input("Your cell: "))'


def at_the_console(folder, text, seconds=60):
    (folder / "game.py").write_text(text)
    return played_at_the_console(Program(folder / "game.py"), None, None, seconds)


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@cache
def functions():
    exec(SETS, scope := {})
    return scope


def assert_loses_so(game):
    """Hold a defeat against the rules themselves, which count from 1."""
    mine, yours = set(), set()
    for place, cell in enumerate(game):
        if place % 2:
            assert functions()["by_rules"](mine, yours) == cell + 1
        (mine if place % 2 else yours).add(cell + 1)
    assert functions()["has_won"](yours)


def test_a_sound_program_is_played_in_every_game(tmp_path):
    def games(mine, yours):
        free = functions()["free"](mine, yours)
        if functions()["has_won"](mine) or len(free) < 2:
            return 1
        after = [yours | {cell} for cell in free]
        return sum(games(mine | {functions()["best"](mine, each)}, each) for each in after)

    report = diagnosis(tmp_path, SETS + "play(best)\n")
    assert report.as_json() == {
        "function": None,
        "seats": [{"mark": "O", "first": False, "beatable": False, "game": None}],
        "causes": [],
    }
    assert f"This covers {games(frozenset(), frozenset())} games in its own loop" in repr(report)


def test_rules_are_beaten_and_the_last_resort_is_named(tmp_path):
    report = diagnosis(tmp_path, RULES_ALONE + "play(by_rules)\n")
    assert_loses_so(report.seats[0].game)
    (cause,) = report.causes
    assert (cause.function, cause.line) == ("by_rules", line_of(RULES_ALONE, "# the last resort"))
    assert f"One such game: X {report.seats[0].game[0] + 1}, O " in repr(report)
    assert json.dumps(report.as_json()) and "For the top row we typed 1, 2 and 3" in view_of(report)


@pytest.mark.parametrize(
    ("reading", "top_row"),
    [
        ('int(input("Your cell: ")) + 1', ["0", "1", "2"]),
        ('[0, 7, 8, 9, 4, 5, 6, 1, 2, 3][int(input("Keypad: "))]', ["7", "8", "9"]),
        (
            '3 * int(input("Row: ")) + 1 + [0, 1, 2][\n int(input("Column: "))]',
            ["(0, 0)", "(0, 1)", "(0, 2)"],
        ),
        (
            '(lambda x, y: int(x) + 3 * int(y) - 3)(*input("x y: ").split())',
            ["(1 1)", "(2 1)", "(3 1)"],
        ),
        (
            '"a1 b1 c1 a2 b2 c2 a3 b3 c3".split().index(input("Such as b2: ")) + 1',
            ["a1", "b1", "c1"],
        ),
    ],
)
def test_the_cells_are_learnt_from_where_the_marks_land(tmp_path, reading, top_row):
    (played,) = at_the_console(tmp_path, RULES_ALONE.replace(ASKS, reading) + "play(by_rules)\n")
    assert [played.setup.label(cell) for cell in range(3)] == top_row
    assert_loses_so(played.game)


def test_it_is_judged_at_its_best_level_in_each_seat(tmp_path):
    menu = """
level = input("Level, 1 or 2: ")
opens = input("Shall I go first? (y/n) ") == "y"
play({"1": by_rules, "2": best}[level], opens)
"""
    seats = at_the_console(tmp_path, SETS + menu)
    assert [(s.first, s.beatable, s.setup.menu[0]) for s in seats] == [
        (False, False, "2"),
        (True, False, "2"),
    ]


def test_rules_are_beaten_only_if_every_level_is(tmp_path):
    table, waiting = {}, [(frozenset(), frozenset())]
    for mine, yours in waiting:
        table[mine, yours] = cell = functions()["best"](mine, yours)
        if not functions()["has_won"](mine | {cell}):
            waiting += [
                (mine | {cell}, yours | {n}) for n in functions()["free"](mine | {cell}, yours)
            ]
    menu = f"""
TABLE = {table}
levels = {{"1": lambda *sets: free(*sets)[0], "2": lambda *sets: TABLE[sets]}}
play(levels[input("Level, 1 or 2: ")], True)
"""
    (played,) = at_the_console(tmp_path, RULES_ALONE + menu)
    assert (played.beatable, played.setup.menu) == (False, ("2",))


def test_an_easy_level_is_not_blamed_for_a_search_that_we_never_reached(tmp_path):
    menu = 'play(best if hash(input("Password: ")) == 12345 else by_rules)\n'
    assert at_the_console(tmp_path, SETS + menu) == []


def test_two_people_playing_each_other_are_no_seat(tmp_path):
    assert at_the_console(tmp_path, RULES_ALONE + "play(ask)\n", seconds=5) == []


def test_a_blunder_on_one_throw_of_the_dice_is_found(tmp_path):
    slip = "return 2 if yours == {9} and random.randrange(6) == 5 else 1 if 5 in yours else 5"
    report = diagnosis(tmp_path, SETS.replace("return 1 if 5 in yours else 5", slip) + "play(best)")
    assert (report.seats[0].game[:2], report.causes) == ([8, 1], [])
    assert "where it plays 2. The right move is 5. We cannot say which line" in repr(report)


def test_countless_throws_prove_nothing(tmp_path):
    text = SETS.replace("def best(mine, yours):", "def best(mine, yours):\n    random.random()")
    (played,) = at_the_console(tmp_path, text + "play(best, True)\n")
    assert (played.finished, played.beatable) == (True, None)


def test_a_move_that_differs_from_run_to_run_proves_nothing(tmp_path):
    game = f"""
from pathlib import Path
with Path({str(tmp_path / "runs.txt")!r}).open("a") as log:
    corner = 1 if log.tell() % 2 else 9
    log.write(".")
play(lambda mine, yours: best(mine, yours) if mine else corner, True)
"""
    (played,) = at_the_console(tmp_path, SETS + game)
    assert (played.sampled, played.beatable) == (True, None)


def test_a_crash_in_place_of_a_move_is_shown_at_its_line(tmp_path):
    text = SETS.replace(
        "    if len(mine | yours) < 2:", "    1 / (yours != {2, 9})\n    if not mine:"
    )
    report = diagnosis(tmp_path, text + "play(best, True)\n")
    assert "on this board it makes no legal move" in repr(report)
    assert [(c.function, c.line) for c in report.causes] == [("best", line_of(text, "1 / ("))]


def test_a_board_that_it_does_not_show_proves_nothing(tmp_path):
    text = SETS.replace("        show(mine, yours)", "        yours == {2, 9} or show(mine, yours)")
    report = diagnosis(tmp_path, text + "play(best, True)\n")
    assert (report.seats[0].beatable, report.causes) == (None, [])
    assert "we could not read its move or go on" in repr(report)


def test_with_no_board_printed_it_says_how_to_go_on_by_hand(tmp_path):
    with pytest.raises(CannotDebug, match="from ttt_teach import adapt"):
        diagnosis(
            tmp_path, SETS.replace("        show(mine, yours)\n", "") + "play(best)", seconds=5
        )


def test_a_seat_that_was_not_asked_for_is_not_reported(tmp_path):
    with pytest.raises(CannotDebug, match="could not work out"):
        diagnosis(tmp_path, RULES_ALONE + "play(by_rules)\n", plays="X")


@pytest.mark.parametrize(("player", "verdicts"), [("best", [False]), ("by_rules", [])])
def test_a_search_is_played_in_a_game_that_imports_it_and_uses_it(tmp_path, player, verdicts):
    brain, _, game = SETS.partition("def by_rules")
    (tmp_path / "main.py").write_text(f"from game import *\ndef by_rules{game}play({player}, True)")
    assert [played.beatable for played in at_the_console(tmp_path, brain)] == verdicts


def test_a_module_that_only_the_importing_game_lacks_is_not_reported(tmp_path):
    (tmp_path / "main.py").write_text("import game, no_such_module\ninput()")
    assert at_the_console(tmp_path, SETS.partition("def by_rules")[0]) == []


def test_a_board_is_read_through_libraries_that_are_not_installed(tmp_path):
    show = """
from tabulate import tabulate
from termcolor import colored
def show(mine, yours):
    marks = [colored("O" if n in mine else "X" if n in yours else n, "red") for n in range(1, 10)]
    print(tabulate([marks[:3], marks[3:6], marks[6:]]))
"""
    (played,) = at_the_console(tmp_path, RULES_ALONE + show + "play(by_rules)\n")
    assert_loses_so(played.game)


def test_a_search_is_given_its_full_depth(tmp_path):
    menu = """
depth = int(input("Search depth: "))
play(lambda *sets: best(*sets) if depth > 8 else (best(*sets), free(*sets)[0])[1], True)
"""
    (played,) = at_the_console(tmp_path, SETS + menu)
    assert (played.setup.menu, played.beatable) == (("9",), False)


def test_no_rule_is_named_on_the_evidence_of_one_game(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt_teach.debugging.console.blaming.GAMES", 0)
    report = diagnosis(tmp_path, RULES_ALONE + "play(by_rules)\n")
    assert (report.seats[0].beatable, report.causes) == (True, [])


@pytest.mark.parametrize(
    ("words", "verdicts"),
    [
        ("", [True]),
        ('"Easy or hard"\n', [True]),
        ('"Easy or hard"\n' + RULES_ALONE.partition("def show")[0], []),
    ],
    ids=["no levels", "levels", "another player"],
)
def test_rules_are_played_in_a_game_that_imports_them_if_it_uses_them(tmp_path, words, verdicts):
    brain, _, game = RULES_ALONE.partition("def show")
    (tmp_path / "main.py").write_text(f"from game import *\n{words}def show{game}play(by_rules)")
    assert [played.beatable for played in at_the_console(tmp_path, brain)] == verdicts
