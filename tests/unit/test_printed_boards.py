"""Boards as programs print them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttt_teach.debugging.console.screen import LAYOUTS, boards_on

PAD, UNDERLINE = "   |   |   \n", "___|___|___\n"
STYLES = {
    "bars": ("{} | {} | {}\n---------\n" * 2 + "{} | {} | {}\n", " "),
    "no spaces": ("{}|{}|{}\n-+-+-\n" * 3, " "),
    "a frame": ("+---+---+---+\n| {} | {} | {} |\n" * 3 + "+---+---+---+\n", " "),
    "box lines": ("│ {} │ {} │ {} │\n├───┼───┼───┤\n" * 3, " "),
    "double bars": ("| {} || {} || {} |\n" * 3, " "),
    "boxes apart": ("| {} | | {} | | {} |\n" * 3, " "),
    "only a frame": ("---------\n" + "| {} {} {} |\n" * 3 + "---------\n", " "),
    "labels": ("  1 2 3\nA {} {} {}\nB {} {} {}\nC {} {} {}\n", "."),
    "labels and bars": ("  | 0 | 1 | 2\n" + "1 | {} | {} | {}\n" * 3, "-"),
    "labels below": ("{} {} {}\n" * 3 + "1 2 3\n", "_"),
    "lists": ("['{}', '{}', '{}']\n" * 3, ""),
    "brackets": ("[{}][{}][{}]\n" * 3, " "),
    "bare": ("{}{}{}\n" * 3, "-"),
    "numbers": (" {} | {} | {}\n" * 3, "5"),
    "a key beside": ("{}|{}|{}   -   1|2|3\n" * 3, " "),
    "colours": ("\x1b[31m{}\x1b[0m | \x1b[1;34m{}\x1b[0m | {}\n" * 3, " "),
    "padded": ((PAD + " {} | {} | {}\n" + PAD + "-----------\n") * 3, " "),
    "underlined": ((" {} | {} | {}\n" + UNDERLINE) * 2 + " {} | {} | {}\n", " "),
}
CELLS = st.text("XO.", min_size=9, max_size=9).filter(lambda cells: cells.strip("."))


@pytest.mark.parametrize("style", STYLES)
@given(st.lists(CELLS, min_size=1, max_size=3), st.booleans())
def test_one_layout_reads_every_board_of_a_style(style, boards, is_lower):
    form, blank = STYLES[style]

    def printed(cells):
        marks = cells.lower() if is_lower else cells
        return form.format(*(mark.replace(".", blank) for mark in marks))

    screen = "".join(f"X or O to move now\n{printed(cells)}" for cells in boards) + "Your move: "
    assert boards in [boards_on(screen, layout) for layout in LAYOUTS]


def test_a_key_to_the_cells_is_no_board():
    screen = "X| | \n |O| \n | | \nChoose from:\n1|2|3\n4|5|6\n7|8|9\n"
    assert boards_on(screen, LAYOUTS[0]) == ["X...O...."]


def test_a_larger_board_is_not_read():
    assert not any(boards_on("X . . . O\n" * 5, layout) for layout in LAYOUTS)
