"""The measures of rectangles, by which a program tells which cell or button was clicked."""

from typing import Any


def measures_of(args: tuple[Any, ...]) -> dict[str, Any]:
    """Return the attributes of the pygame `Rect` that these arguments make, if they make one."""
    numbers = [n for each in args for n in (each if isinstance(each, tuple | list) else [each])]
    if [isinstance(number, int | float) for number in numbers] != [True] * 4:
        return {}
    x, y, width, height = map(int, numbers)
    across = {"x": x, "left": x, "right": x + width, "centerx": x + width // 2}
    down = {"y": y, "top": y, "bottom": y + height, "centery": y + height // 2}
    sizes = {"w": width, "width": width, "h": height, "height": height}
    return across | down | sizes | {"center": (across["centerx"], down["centery"])}
