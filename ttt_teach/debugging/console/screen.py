"""Reading the boards that a program prints."""

import re
from collections.abc import Iterator

Layout = tuple[int, int, int]  # the places of a board's rows, counted from the last line like one
# The plain way, four ways to pad the rows, and labels below the columns.
LAYOUTS: list[Layout] = [(3, 2, 1), (8, 5, 2), (5, 3, 1), (6, 4, 2), (7, 4, 1), (4, 3, 2)]
MAX_CHARACTERS = 6_000  # at the end of what it printed

_COLOUR = r"\x1b\[[\d;]*[A-Za-z]"
_BARS = r"[|│┃║]+"
_RULE = r"--|==|[─━═]{2}"
_KEY_BESIDE = r"(\|.*\|.+?)\s{2,}[^\w|]*\|? ?\d ?\| ?\d ?\| ?\d ?\|?\s*$"
_MARK = r"(?i)(?<![^\W_])[xo](?![^\W_])"
_CELLS = [r"""['"]([^'",]{0,3})['"]""", r"\[ ?([^\[\]]) ?\]", r"[^\s,\[\]]+", r"\S"]


def boards_on(screen: str, layout: Layout) -> list[str]:
    """Return the cells of the last board in each run of rows, unless it has no marks.

    >>> boards_on("X | O | 3\\n--+---+--\\n4 | x | 6\\n--+---+--\\n7 | 8 | 9", LAYOUTS[0])
    ['XO..X....']
    """
    blocks = (rows for rows in _blocks(screen[-MAX_CHARACTERS:]) if len(rows) >= layout[0])
    boards = ("".join(rows[-place] for place in layout) for rows in blocks)
    return [board for board in boards if board.strip(".")]


def _blocks(screen: str) -> Iterator[list[str]]:
    rows: list[str] = []
    for line in re.sub(_COLOUR, "", screen).splitlines():
        if re.search(r"[^\W\d_]{3}", re.sub(r"(?i)\b[xo]{3}\b|None", "", line)):  # a sentence
            yield rows
            rows = []
        elif not re.search(_RULE, line) or re.fullmatch("(?i)[-xo]{3}", line):
            marks = [re.search(_MARK, cell) for cell in _cells(line)]
            rows += ["".join(mark[0].upper() if mark else "." for mark in marks)] if marks else []
    yield rows


def _cells(line: str) -> list[str]:
    """Return the three cells on a line, or none if it is no row."""
    parts = re.split(_BARS, re.sub(_KEY_BESIDE, r"\1", line))
    if len(parts) == 3 and not (parts[0].strip() or parts[2]) and len(parts[1]) == 7:
        return [*parts[1][1::2]]  # only the outside is ruled
    if len(parts) == 7:  # each cell has bars of its own
        return parts[1::2]
    if len(parts) in (3, 4, 5):
        has_a_left_bar = len(parts) == 5 or (len(parts) == 4 and len(parts[3]) > 1)
        return parts[has_a_left_bar:][:3]
    for pattern in _CELLS if len(parts) == 1 else ():
        cells = re.findall(pattern, line.replace("None", "."))
        is_labelled = len(cells) == 4 and re.match(r"[\dA-Ca-c]", cells[0])
        if (len(cells) == 3 or is_labelled) and all(len(cell) <= 3 for cell in cells):
            return cells[-3:]
    return []
