"""Cutting rows of text into cells."""

import re
from collections.abc import Iterable
from itertools import product

from ttt_teach.games.reading.objects import wrong_row

_VISIBLE_BLANK = re.compile(r"[._]|-(?!\d)")


def split_flat(line: str, size: int) -> list[str]:
    """A whole board on one line."""
    for separator in "|,;\t":
        if separator in line:
            parts = line.split(separator)
            if len(parts) == size + 2 and not (parts[0] + parts[-1]).strip():
                return parts[1:-1]
            if len(parts) == size + 1 and not parts[-1].strip() and all(map(str.strip, parts[:-1])):
                return parts[:-1]
            if len(parts) == size or separator != "\t":
                return parts
    if len(line.split()) == size:
        return line.split()
    spaces_are_blanks = len(line) == size and not _VISIBLE_BLANK.search(line)
    return list(line if spaces_are_blanks else "".join(line.split()))


def split_rows(lines: list[str], columns: int, header: str) -> list[str]:
    text = "".join(lines)
    for separator in "|,;":
        if separator in text:
            rows = [line.split(separator) for line in lines]
            if separator == "|" and _are_boxed(rows):
                return split_rows([row[1] for row in rows], columns, "")
            return _inside_margins(rows, columns)
    words = [line.split() for line in lines]
    visible = [row if len(row) == columns else list("".join(row)) for row in words]
    if all(len(row) == columns for row in visible):
        return [cell for row in visible for cell in row]
    if "\t" in text:
        return _inside_margins(_tabs_restored(lines), columns)
    if _VISIBLE_BLANK.search(text) and any(len(line) != columns for line in lines):
        raise _first_wrong_row(visible, columns)
    if any(len(row) > columns for row in visible):
        raise _first_wrong_row(visible, columns)
    return _by_position(lines, columns, header)


def _are_boxed(rows: list[list[str]]) -> bool:
    """Such as | X O . |, with bars only at the ends."""
    if any(len(row) != 3 or (row[0] + row[2]).strip() for row in rows):
        return False
    widths = {len(row[1]) for row in rows}
    in_open_grid = any(row[0] or row[2] for row in rows) or widths == {1}
    several_marks = any(len(row[1].replace(" ", "")) > 1 and "-1" not in row[1] for row in rows)
    return several_marks or not in_open_grid


def _tabs_restored(lines: list[str]) -> list[list[str]]:
    """Editors trim the tabs from the end of every line, or of the last one."""
    rows = [line.split("\t") for line in lines]
    trimmed = not any(line.endswith("\t") for line in lines)
    widest = max(map(len, rows))
    if not _VISIBLE_BLANK.search("".join(lines)):
        for row in rows if trimmed else rows[-1:]:
            row += [""] * (widest - len(row))
    return rows


def _inside_margins(rows: list[list[str]], columns: int) -> list[str]:
    """Borders and a spreadsheet's spare columns leave empty pieces at the ends of each row."""
    spare = len(rows[0]) - columns
    if spare < 0 or any(len(row) != len(rows[0]) for row in rows):
        bordered = all(len(row) > 2 and not (row[0] + row[-1]).strip() for row in rows)
        raise _first_wrong_row([row[1:-1] for row in rows] if bordered else rows, columns)
    readings = {
        start: [cell.strip() for row in rows for cell in row[start : start + columns]]
        for start in range(spare + 1)
        if not any("".join(row[:start] + row[start + columns :]).strip() for row in rows)
    }
    if not readings:
        raise _first_wrong_row(rows, columns)
    if spare == 2 and 1 in readings:
        return readings[1]
    # After a row label, a bar that opens each row is a border: no bar closes it.
    if spare == 1 and 1 in readings and any(row[-1] for row in rows):
        return readings[1]
    return _the_only(readings.values())


def _by_position(lines: list[str], columns: int, header: str) -> list[str]:
    """Blanks are spaces, so only a mark's place along the line says which column it is in."""
    used = {place for line in lines for place, mark in enumerate(line) if mark != " "}
    starts = range(min(used, default=0) + 1)
    fits = [
        places
        for start, step in product(starts, (1, 2, 3, 4))
        if used <= set(places := range(start, start + step * columns, step))
    ]
    under_header = [place for place, label in enumerate(header) if label != " "]
    widths = set(map(len, lines))
    exact = [places for places in fits if list(places) == under_header] or [
        places for places in fits if places[0] == 0 and widths == {places[-1] + 1}
    ]
    if not fits:
        raise ValueError("The marks do not line up in columns. Write blanks as dots.")
    return _the_only(
        [line[place : place + 1].strip() for line in lines for place in places]
        for places in exact or fits
    )


def _the_only(readings: Iterable[list[str]]) -> list[str]:
    first, *others = readings
    if any(other != first for other in others):
        raise ValueError("Ambiguous board: which column is each mark in? Write blanks as dots.")
    return first


def _first_wrong_row(rows: list[list[str]], columns: int) -> ValueError:
    wrong = [(number, len(row)) for number, row in enumerate(rows, 1) if len(row) != columns]
    return wrong_row(*wrong[0], columns) if wrong else ValueError("The rows differ in length.")
