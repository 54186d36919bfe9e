"""Pasted source or printed arrays, read without running anything.

`ast.literal_eval` will not do: NumPy prints no commas, and people leave out the quotes.
"""

import re
from collections.abc import Iterator

from ttt_teach.games.reading.objects import MAX_NESTING, TOO_DEEP

_TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|\#[^\n]*|[\[\](){},:;]|[^\s\[\](){},:;'"]+|\S""")
_NOISE = re.compile(
    r""",\s*dtype *= *['"]?[\w.<|]+['"]?|\b(?:np\.|numpy\.)?(?:array|matrix)(?=\()"""
)
_SCALAR = re.compile(r"\bnp\.\w+\(([^()\[\]]*)\)")  # np.int64(1)
_TITLE = re.compile(r"(?m)^[^\[{\n'\"]*\([^()\[{\n]*[a-zA-Z]{2} [^()\[{\n]*\)[ :]*$")
_CLOSER = {"[": "]", "(": ")", "{": "}"}


def parse_brackets(text: str) -> list[object]:
    """Each outermost bracket of the text, as lists and dicts of strings."""
    text = _SCALAR.sub(r"\1", _NOISE.sub("", _TITLE.sub("", text)))
    found: list[object] = []
    position = 0
    # Between the brackets there may be names, titles and labels, with stray apostrophes.
    while opening := re.compile(r"[\[({]").search(text, position):
        if found and re.search(r"[*+]", text[position : opening.start()]):
            break
        tokens = _TOKEN.finditer(text, opening.end())
        value, position = _bracket(opening[0], tokens, 1)
        found.append(value)
    if re.match(r" *[*+]", text[position:]):
        raise ValueError("Pasted text is never run, so write the board out in full.")
    return found


def _bracket(opening: str, tokens: Iterator[re.Match[str]], depth: int) -> tuple[object, int]:
    """What the bracket holds, and where in the text it ends."""
    if depth > MAX_NESTING:
        raise ValueError(TOO_DEEP)
    items: list[object] = []
    previous = ","
    for match in tokens:
        word = match[0]
        if word == _CLOSER[opening]:
            return _pairs(items) if opening == "{" else _rows(items), match.end()
        if word in _CLOSER.values():
            break
        if word.startswith("#"):
            continue
        if word in _CLOSER:
            items.append(_bracket(word, tokens, depth + 1)[0])
        elif word in (":", ";"):
            items.append(_COLON if word == ":" else _SEMICOLON)
        elif word != ",":
            items.append(word[1:-1] if len(word) > 1 and word[0] in "'\"" else word)
        elif previous == ",":  # [X, , O]
            items.append("")
        previous = word
    raise ValueError(f"A {opening} is never closed.")


_COLON, _SEMICOLON = object(), object()


def _rows(items: list[object]) -> list[object]:
    """[1 0; 0 1] is two rows, as in MATLAB."""
    if _COLON in items:
        raise ValueError("A colon belongs in a dictionary, between curly brackets.")
    rows: list[list[object]] = [[]]
    for item in items:
        if item is _SEMICOLON:
            rows.append([])
        else:
            rows[-1].append(item)
    return rows[0] if len(rows) == 1 else list(rows)


def _pairs(items: list[object]) -> object:
    if items and _COLON not in items:  # rows in curly brackets, as in C or Java
        return _rows(items)
    keys, colons, values = items[0::3], items[1::3], items[2::3]
    if len(items) % 3 or any(colon is not _COLON for colon in colons):
        raise ValueError("Each entry of a dictionary is a key, a colon and a mark.")
    names = [",".join(map(str, key)) if isinstance(key, list) else str(key) for key in keys]
    if len(set(names)) < len(names):
        raise ValueError("Two keys of the dictionary name the same cell.")
    return dict(zip(names, values, strict=True))
