"""What a program writes for its own mark and the person's, and which of them is X."""

import ast
import re
from enum import Enum
from itertools import permutations
from typing import Any

from ttt_teach.debugging.grids import Grid
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.state import is_plain, name_at, walk
from ttt_teach.games.position import rival

USUAL = [
    ("X", "O"),
    ("x", "o"),
    ("X", "0"),
    ("x", "0"),
    ("X", "o"),
    ("1", "2"),
    (1, -1),
    (1, 2),
    (1, 0),
    (True, False),
]
_NAMES = {
    "X": r"(?i:(^|_)(x|cross|crosses)($|_))|[a-z]X$",
    "O": r"(?i:(^|_)(o|noughts?|ring|circle)($|_))|[a-z]O$",
}
_LOOKS = r"(?i)width|size|radius|thick|colou?r|margin|offset|space|pad|score|wins|pos"


def named_values(moment: Moment) -> list[tuple[str, Any]]:
    """Return the program's constants and settings, by name. `CROSS_WIDTH` is no mark."""
    found = [(name_at(p), v) for p, v in walk(moment.roots, 3) if is_plain(v)]
    kinds = [
        k for k in moment.roots["globals"].values() if isinstance(k, type) and issubclass(k, Enum)
    ]
    found += [(member.name, member) for kind in kinds for member in kind]
    return [
        (name, value)
        for name, value in found
        if isinstance(name, str) and not re.search(_LOOKS, name)
    ]


def is_named_for(mark: str, name: str) -> bool:
    return bool(re.search(_NAMES[mark], name))


def letter_of(symbol: Any, moment: Moment) -> str | None:
    """Return "X" or "O" for one of the program's marks, if its text or its name says which."""
    if isinstance(symbol, str) and symbol.strip().upper() in ("X", "O", "0"):
        return "X" if symbol.strip().upper() == "X" else "O"
    names = {name for name, value in named_values(moment) if symbol in (value, _bare(value))}
    letters = {mark for mark in "XO" for name in names - {"x", "o"} if is_named_for(mark, name)}
    return letters.pop() if len(letters) == 1 else None


def likely_pairs(moment: Moment, blanks: tuple[Any, ...], seen: set[Any]) -> list[tuple[Any, Any]]:
    """Return what (its own mark, the person's) may be, given the marks that have been seen."""
    if len(seen) >= 2:
        pairs = list(permutations(sorted(seen, key=repr), 2))
        return [(a, b) for a, b in pairs if str(a).upper() != str(b).upper()]  # we typed an x
    named = {
        mark: value
        for _, value in sorted(named_values(moment), key=_plainness)
        if (mark := letter_of(value, moment)) and value not in blanks
        if isinstance(value, str | Enum) or not isinstance(blanks[0], str)
    }
    written = {
        node.value
        for node in moment.run.program.nodes
        if isinstance(node, ast.Constant) and is_plain(node.value)
    }
    is_text = isinstance(blanks[0], str)
    if any(isinstance(node, ast.USub) for node in moment.run.program.nodes):
        written.add(-1)
    pairs = [p for p in USUAL if {*p} <= written]
    if len(named) == 2 and seen <= {*named.values()} and all(map(_could_be_a_mark, named.values())):
        pairs = [(named["X"], named["O"])]
        if not isinstance(blanks[0], Enum):
            pairs.append((_bare(named["X"]), _bare(named["O"])))
    pairs = [
        p
        for p in pairs
        if seen <= {*p}
        and not {*p} & {*blanks}
        and not (is_text and not isinstance(p[0], str | Enum))
    ]
    return [ordered for pair in dict.fromkeys(pairs) for ordered in (pair[::-1], pair)]


def _plainness(named: tuple[str, Any]) -> tuple[bool, bool]:
    """`X = "X"` outranks `SCORES = {X: 1}`, and `X = 1` outranks `X_WINS = 2`."""
    return isinstance(named[1], str), len(named[0]) == 1


def _bare(value: Any) -> Any:
    """A board may hold `Player.X.value`."""
    return value.value if isinstance(value, Enum) else value


def _could_be_a_mark(value: Any) -> bool:
    return isinstance(value, Enum) or not isinstance(value, int | float) or abs(value) <= 10


def seat_with(
    moment: Moment,
    grids: tuple[Grid, ...],
    blanks: tuple[Any, ...],
    pair: tuple[Any, Any],
    first: bool,
) -> Seat:
    """Return the seat for (its own mark, the person's). With no letters, it is O or player 1."""
    own, persons = (letter_of(symbol, moment) for symbol in pair)
    is_player_one = (str(pair[0]), str(pair[1])) == ("1", "2")
    mark = own or (rival(persons) if persons else "X" if is_player_one else "O")
    return Seat(moment, grids, blanks, {mark: pair[0], rival(mark): pair[1]}, mark, first)
