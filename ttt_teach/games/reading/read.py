"""From anything that might be a board to its cells."""

import re
import unicodedata

from ttt_teach.games.reading.grids import cells_of_grid
from ttt_teach.games.reading.literals import parse_brackets
from ttt_teach.games.reading.objects import cells_of_object
from ttt_teach.games.rules import Rules

MAX_TEXT = 20_000  # characters

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("\ufeff\u200b\u200d\ufe0e\ufe0f\u20e3`", "")  # invisible, or decoration
)
_TURN = re.compile(r",? *\(?\b([XO])(?: to (?:move|play)|'s (?:turn|move))\b[.)]*", re.IGNORECASE)


def read(typed: object, rules: Rules) -> tuple[str, str | None]:
    """The cells, and whose turn it is if the text says so, as in "O to move"."""
    if isinstance(typed, bytes):
        utf16 = typed[:2] in (b"\xff\xfe", b"\xfe\xff")
        typed = typed[: 4 * MAX_TEXT + 4].decode("utf-16" if utf16 else "utf-8", "replace")
    if not isinstance(typed, str):
        return cells_of_object(typed, rules, lambda text: read(text, rules)[0]), None
    if len(typed) > MAX_TEXT:
        raise ValueError(f"That is too long for a board: the limit is {MAX_TEXT:,} characters.")
    text = unicodedata.normalize("NFKC", typed.translate(_PLAIN))
    said = {mark.upper() for mark in _TURN.findall(text)}
    text = _TURN.sub("", "\n".join(text.splitlines()))
    return _cells_of_text(text, rules), said.pop() if len(said) == 1 else None


def _cells_of_text(text: str, rules: Rules) -> str:
    if quoted := re.fullmatch(r"""\s*(?:\w+ *= *)?("{3}|'{3}|"|')([^"']*)\1\s*""", text):
        text = re.sub(r"(\\r)?\\n", "\n", quoted[2]).replace("\\t", "\t")
    if not re.search(r"[\[({]", text):
        return cells_of_grid(text, rules)
    try:
        return cells_of_object(parse_brackets(text), rules, lambda rows: cells_of_grid(rows, rules))
    except ValueError as error:
        # The brackets may be part of a title, or the border of a grid.
        try:
            return cells_of_grid(re.sub(r"(?m)^ *\[(.*\|.*)\] *$", r"\1", text), rules)
        except ValueError:
            raise error from None
