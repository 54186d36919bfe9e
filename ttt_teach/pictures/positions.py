"""Any position, small enough to be a node in a tree, or in a row with others."""

from ttt_teach.arena.matches import Game
from ttt_teach.games.board import Board
from ttt_teach.games.nim import Nim
from ttt_teach.games.position import Position, require_position
from ttt_teach.games.reordered import underlying
from ttt_teach.games.tree import Tree
from ttt_teach.games.words import describe, move_name, number, state_of
from ttt_teach.pictures.boards import board_figure, draw_board, framed
from ttt_teach.pictures.picture import Picture
from ttt_teach.pictures.shapes import (
    Box,
    Circle,
    Figure,
    Lines,
    Shape,
    Style,
    Text,
    colour_of,
    text_width,
)

ROW_WIDTH = 860


def miniature(position: Position, zoom: float = 1) -> Figure:
    position = underlying(position)
    if isinstance(position, Board):
        return board_figure(position, zoom * max(10, min(18, 64 / max(position.shape))))
    if isinstance(position, Tree):
        return _tree_node(position)
    if isinstance(position, Nim) and 0 < position.stones <= 12:
        return _stones(position.stones)
    return text_box(str(position.stones if isinstance(position, Nim) else position))


def text_box(text: str) -> Figure:
    rows = [row if len(row) <= 36 else row[:35] + "…" for row in text.splitlines()[:8]] or [""]
    width, height = max(30, max(text_width(row, 12) for row in rows) + 14), 15 * len(rows) + 13
    shapes: list[Shape] = [Box(0, 0, width, height, Style("card", "grid"), 5)]
    shapes += [Text(width / 2, 14 + 15 * i, row, 12) for i, row in enumerate(rows)]
    return Figure(width, height, tuple(shapes))


def draw_position(position: Position) -> Picture:
    position = underlying(position)
    if isinstance(position, Board):
        return draw_board(position)
    return framed(miniature(position), describe(position), state_of(position))


def side_by_side(*things: Picture | Position) -> Picture:
    """Pictures or positions in a row, which wraps when it is full."""
    if not things:
        raise ValueError("side_by_side needs at least one picture or position.")
    pictures = [t if isinstance(t, Picture) else draw_position(require_position(t)) for t in things]
    placed, x, y, width, height = [], 0.0, 0.0, 0.0, 0.0
    for figure in (picture.figure for picture in pictures):
        if x and x + figure.width > ROW_WIDTH:
            x, y = 0, height
        placed.append(figure.at(x, y))
        x += figure.width
        width, height = max(width, x), max(height, y + figure.height)
    return Picture(Figure(width, height, tuple(placed)), " | ".join(p.alt for p in pictures))


def draw_game(game: Game) -> Picture:
    positions = game.positions
    frames = [
        framed(miniature(after, 1.5), "", f"{before.turn}: {move_name(before, move)}")
        for before, move, after in zip(positions, game.moves, positions[1:], strict=False)
    ]
    if not frames or game.start != Board():
        frames.insert(0, framed(miniature(game.start, 1.5), "", "start"))
    moves, ending = " ".join(map(str, game.moves)), state_of(positions[-1])
    alt = f"a game from {describe(game.start)}; moves {moves}; {ending}"
    return Picture(side_by_side(*frames).figure, alt)


def _tree_node(tree: Tree) -> Figure:
    """As in textbooks: a triangle points up where X maximises, and down where O minimises."""
    if not tree.moves():
        label = number(tree.score())
        width = max(28, text_width(label, 14) + 8)
        box = Box(0, 0, width, 28, Style("card", "soft"), 5)
        return Figure(width, 28, (box, Text(width / 2, 14, label, 14, bold=True)))
    tip, base = (0, 34) if tree.turn == "X" else (34, 0)
    corners = ((20, tip), (40, base), (0, base), (20, tip))
    triangle = Lines((corners,), Style("card", colour_of(tree.turn), 2))
    return Figure(40, 34, (triangle, Text(20, (tip + 2 * base) / 3, tree.name, 13, bold=True)))


def _stones(count: int) -> Figure:
    rows = (count + 3) // 4
    width, height = max(30, 12 * min(count, 4) + 10), 12 * rows + 16
    left = width / 2 - 6 * (min(count, 4) - 1)
    dots = [Circle(left + i % 4 * 12, 14 + i // 4 * 12, 4.5, Style("ink")) for i in range(count)]
    return Figure(width, height, (Box(0, 0, width, height, Style("card", "grid"), 5), *dots))
