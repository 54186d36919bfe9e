"""Reading a board as someone typed it."""

from ttt_teach.games.rules import EMPTY, Rules


def read_cells(typed: object, rules: Rules) -> str:
    if not isinstance(typed, str):
        raise ValueError('Type a board as text, like "..O/OXX/O.X".')
    cells = "".join(typed.upper().replace("/", " ").split())
    for mark in cells:
        if mark not in rules.players + EMPTY:
            raise ValueError(f"{mark!r} is neither a player's mark nor a blank.")
    if len(cells) != rules.size:
        raise ValueError(f"The board needs {rules.size} cells, and this has {len(cells)}.")
    return cells
