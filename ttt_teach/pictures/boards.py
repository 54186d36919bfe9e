"""Boards, with their overlays."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import inf
from numbers import Real
from typing import Any

from ttt_teach.games.board import Board
from ttt_teach.games.rules import EMPTY
from ttt_teach.games.words import describe, number, state_of
from ttt_teach.pictures.picture import Picture
from ttt_teach.pictures.shapes import (
    Box,
    Circle,
    Figure,
    Lines,
    Point,
    Shape,
    Style,
    Text,
    colour_of,
    line,
    text_width,
)

MARGIN = 12


def draw_board(
    board: Board,
    *,
    lanes: int | Iterable[Sequence[int]] = (),
    scores: Mapping[int, Any] | None = None,
    heat: Mapping[int, float] | None = None,
    caption: str = "",
) -> Picture:
    """A board with overlays, above a `caption` or else the state of the game.

    `lanes` is a list of lanes, or one cell for the lanes through it. `scores` writes something
    in each move's cell. If they are all whole numbers they are values, and a tree's +1 is +1
    here too. `heat` writes a number with no plus sign, and shades the cell by its size.

    >>> draw_board(Board(), scores={4: "best"})
    <Picture: board .../.../..., X to move; cell 4: best>
    """
    if not isinstance(board, Board):
        raise TypeError("draw_board needs a Board. Board.parse(...) makes one from text.")
    if isinstance(lanes, int):
        _require_cells(board, [lanes])
        lanes = [lane for lane in board.lanes if lanes in lane]
    lanes = list(lanes)
    _require_cells(board, [cell for lane in lanes for cell in lane])
    for overlay in (scores, heat):
        if not isinstance(overlay, Mapping | None):
            raise TypeError("scores and heat are dictionaries, like {4: 1, 8: -1}.")
    if not all(isinstance(value, Real) for value in (heat or {}).values()):
        raise ValueError("heat needs one number for each cell. scores can show anything else.")
    signed = bool(scores) and all(type(value) is int for value in (scores or {}).values())
    written = (scores or heat or {}).items()
    labels = {_cell(board, move): _label(value, signed) for move, value in written}
    shades = {_cell(board, move): value for move, value in (heat or {}).items()}
    side = max(26, min(62 if labels else 46, 320 / max(board.shape), 800 / _columns_across(board)))
    alt = f"board {describe(board)}"
    if labels:
        alt += "; " + ", ".join(f"cell {cell}: {label}" for cell, label in labels.items())
    if lanes:
        alt += "; lanes " + ", ".join("-".join(map(str, lane)) for lane in lanes)
    figure = board_figure(board, side, lanes, labels, shades)
    return framed(figure, alt, caption or state_of(board), titled=bool(caption))


def draw_renumbered(board: Board, names: Mapping[int, str]) -> Picture:
    """A small board whose free cells show someone else's numbers in place of ours."""
    alt = "".join(f"; cell {cell} is called {name}" for cell, name in names.items())
    figure = board_figure(board, 46, names=names)
    return framed(figure, f"board {describe(board)}{alt}", state_of(board))


def framed(figure: Figure, alt: str, caption: str, titled: bool = False) -> Picture:
    """A figure with a margin, and a caption beneath."""
    width = max(figure.width, text_width(caption, 12)) + 2 * MARGIN
    bottom = figure.height + MARGIN
    shapes = (
        figure.at((width - figure.width) / 2, MARGIN),
        Text(width / 2, bottom + 15, caption, colour="soft"),
    )
    return Picture(Figure(width, bottom + 30, shapes), f"{caption}: {alt}" if titled else alt)


def board_figure(
    board: Board,
    side: float,
    lanes: Sequence[Sequence[int]] = (),
    labels: Mapping[int, str] | None = None,
    shades: Mapping[int, float] | None = None,
    names: Mapping[int, str] | None = None,
) -> Figure:
    """`side` is the size of a cell. A cube is drawn as its layers, from left to right."""
    layers, rows, columns = (1, *board.shape)[-3:]
    stride = (columns + 0.5) * side
    labels, shades, names = labels or {}, shades or {}, names or {}
    centre = partial(cell_centre, board, side)

    def tile(cell: int, style: Style) -> Shape:
        x, y = centre(cell)
        if board.rules.gravity:
            return Circle(x, y, side / 2, style)
        return Box(x - side / 2 + 1, y - side / 2 + 1, side - 2, side - 2, style, radius=side / 12)

    def trail(lane: Sequence[int], style: Style) -> list[Shape]:
        """A line between layers passes over other cells, so the lane's own are ringed."""
        if lane[0] // (rows * columns) == lane[-1] // (rows * columns):
            return [line(centre(lane[0]), centre(lane[-1]), style)]
        ring = Style(stroke=style.stroke, width=max(1.2, side / 16))
        link = line(centre(lane[0]), centre(lane[-1]), replace(ring, dashed=True, opacity=0.6))
        return [link, *(Circle(*centre(cell), 0.45 * side, ring) for cell in lane)]

    shapes: list[Shape] = []
    for layer in range(layers):
        shapes += _grid(layer * stride, rows, columns, side, ruled=not board.rules.gravity)
    for cell, strength in _shade_strengths(shades).items():
        style = Style(fill="best" if shades[cell] > 0 else "third", opacity=0.55 * strength)
        shapes.append(tile(cell, style))
    if board.last_cell is not None:
        shapes.append(tile(board.last_cell, Style("glow", "soft" if side > 25 else "none", 0.8)))
    for lane in lanes:
        band = Style(stroke="best", width=side / 5, opacity=0.3)
        shapes += trail(lane, band)
    playable = {board.cell_of(move): move for move in board.moves() if board.rules.gravity}
    for cell, mark in enumerate(board.cells):
        x, y = centre(cell)
        if board.rules.gravity:
            shapes += _disc(mark, x, y, side)
        elif mark != EMPTY:
            shapes.append(mark_shape(mark, x, y, side))
        name = str(playable.get(cell, "") if board.rules.gravity else names.get(cell, cell))
        if cell in labels:
            shapes += _written(labels[cell], x, y + side / 14, side)
            if side > 30:
                shapes.append(Text(x - 0.42 * side, y - 0.34 * side, name, 10, anchor="start"))
        elif mark == EMPTY and name and side >= 14:
            shapes.append(Text(x, y, name, max(0.3 * side, min(9.5, 0.55 * side)), "soft"))
    for lane in board.rules.full_lanes(board.cells) if board.winner else ():
        strike = Style(stroke="ink", width=max(1.6, side / 14), opacity=0.85)
        shapes += trail(lane, strike)
    named = layers > 1 and side > 25
    for layer in range(layers) if named else ():
        middle = layer * stride + columns * side / 2
        shapes.append(Text(middle, rows * side + 11, f"layer {layer}", size=11, colour="soft"))
    return Figure(layers * stride - side / 2, rows * side + (18 if named else 0), tuple(shapes))


def _shade_strengths(shades: Mapping[int, Any]) -> dict[int, float]:
    """From palest to deepest, however close the numbers are. 0 and nan have no shade."""
    sizes = {  # as fractions, since a whole number can be too large for a float
        cell: abs(Fraction(value if isinstance(value, int | Fraction) else float(value)))
        for cell, value in shades.items()
        if abs(value) < inf
    }
    low, high = min(sizes.values(), default=0), max(sizes.values(), default=0)
    shares = {cell: float((size - low) / (high - low or 1)) for cell, size in sizes.items()}
    return {
        cell: 0.2 + 0.8 * shares.get(cell, 1) if abs(value) > 0 else 0
        for cell, value in shades.items()
    }


def _columns_across(board: Board) -> float:
    return (1, *board.shape)[-3] * (board.shape[-1] + 0.5)


def cell_centre(board: Board, side: float, cell: int) -> Point:
    rows, columns = board.shape[-2:]
    layer, rest = divmod(cell, rows * columns)
    return (layer * (columns + 0.5) + rest % columns + 0.5) * side, (rest // columns + 0.5) * side


def mark_shape(mark: str, x: float, y: float, side: float, colour: str = "") -> Shape:
    colour = colour or colour_of(mark)
    style, r = Style(stroke=colour, width=max(1.4, side / 10)), 0.25 * side
    if mark == "X":
        return Lines((((x - r, y - r), (x + r, y + r)), ((x + r, y - r), (x - r, y + r))), style)
    if mark == "O":
        return Circle(x, y, 1.1 * r, style)
    return Text(x, y, mark, 0.72 * side, colour, bold=True)


def _written(label: str, x: float, y: float, side: float) -> list[Shape]:
    """A label in words, such as "win in 3", takes two lines."""
    rows = label.split(" ", 1) if label[:1].isalpha() else [label]
    size = min(0.32 * side, 1.3 * side / max(1, *map(len, rows)), side / (2.1 * len(rows)))
    top = y - 0.55 * size * (len(rows) - 1)
    return [Text(x, top + 1.1 * size * i, row, size, bold=True) for i, row in enumerate(rows)]


def _disc(mark: str, x: float, y: float, side: float) -> list[Shape]:
    if mark == EMPTY:
        return [Circle(x, y, 0.41 * side, Style("paper", "grid", 1 if side > 14 else 0.5))]
    disc = Circle(x, y, 0.42 * side, Style(colour_of(mark)))
    return [disc, mark_shape(mark, x, y, 0.65 * side, "card")]


def _grid(left: float, rows: int, columns: int, side: float, ruled: bool) -> list[Shape]:
    width, height = columns * side, rows * side
    across = tuple(((left, i * side), (left + width, i * side)) for i in range(1, rows))
    down = tuple(((left + i * side, 0), (left + i * side, height)) for i in range(1, columns))
    frame = Box(left, 0, width, height, Style("card", "grid"), radius=side / 7)
    return [frame, Lines(across + down, Style(stroke="grid"))] if ruled else [frame]


def _cell(board: Board, move: int) -> int:
    if board.rules.gravity:
        return board.cell_of(move)
    _require_cells(board, [move])
    return move


def _require_cells(board: Board, cells: Iterable[object]) -> None:
    for cell in cells:
        if cell not in range(len(board.cells)):
            last = len(board.cells) - 1
            raise ValueError(f"There is no cell {cell!r}: cells run from 0 to {last}.")


def _label(value: object, signed: bool = False) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(_label, value))
    return number(value, signed) if isinstance(value, Real) else str(value)
