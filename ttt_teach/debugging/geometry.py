"""The measures of rectangles, by which a program tells which cell or button was clicked."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

BUTTON = 120, 40  # the size that we take any picture or text to have


def _unpacked(args: Iterable[Any]) -> list[Any]:
    return [n for each in args for n in (each if isinstance(each, tuple | list) else [each])]


def measures_of(args: tuple[Any, ...]) -> dict[str, Any]:
    """Return the attributes of the pygame `Rect` that these arguments make, if they make one."""
    numbers = _unpacked(args)
    if [isinstance(number, int | float) for number in numbers] != [True] * 4:
        return {}
    x, y, width, height = map(int, numbers)
    across = {"x": x, "left": x, "right": x + width, "centerx": x + width // 2}
    down = {"y": y, "top": y, "bottom": y + height, "centery": y + height // 2}
    sizes = {"w": width, "width": width, "h": height, "height": height}
    return across | down | sizes | {"center": (across["centerx"], down["centery"])}


def point_at(x: float, y: float) -> SimpleNamespace:
    """Return a point of Zelle's."""
    return SimpleNamespace(x=x, y=y, getX=lambda: x, getY=lambda: y)


def measures_given(name: str, args: tuple[Any, ...]) -> dict[str, Any]:
    """Return the attributes of what a library's class makes: pygame's `Rect`, or one of Zelle's."""
    match name, args:
        case "Rect", _:
            return measures_of(args)
        case "Point", (int() | float() as x, int() | float() as y):
            return vars(point_at(x, y))
        case "Rectangle", (a, b) if all(
            isinstance(getattr(p, "x", None), int | float) for p in args
        ):
            middle = point_at((a.x + b.x) / 2, (a.y + b.y) / 2)
            points = {"getP1": lambda: a, "getP2": lambda: b, "getCenter": lambda: middle}
            return {"center": (int(middle.x), int(middle.y)), "p1": a, "p2": b} | points
        case "GraphWin", (_, int(width), int(height), *_):
            sizes = {"getWidth": lambda: width, "getHeight": lambda: height}
            return {"width": width, "height": height} | sizes
    return {}


def window_size(args: tuple[Any, ...], options: dict[str, Any]) -> tuple[int, int] | None:
    """Return the width and height that a new window is given. With one number, it is square.

    >>> window_size(((500, 600), 0), {}), window_size(("Title", 400), {})
    ((500, 600), (400, 400))
    """
    given = [options[key] for key in ("size", "width", "height") if key in options] or args
    sizes = [int(n) for n in _unpacked(given) if isinstance(n, int | float) and n > 1][:2]
    return (sizes[0], sizes[-1]) if sizes else None


def measures_around(options: dict[str, Any]) -> dict[str, Any]:
    """Return the attributes of what `get_rect` gives, if it is told where that is."""
    for name, share in (("center", 0.5), ("topleft", 0)):
        if place := measures_of((options.get(name), BUTTON)):
            corner = place["x"] - share * BUTTON[0], place["y"] - share * BUTTON[1]
            return measures_of((corner, BUTTON))
    return {}
