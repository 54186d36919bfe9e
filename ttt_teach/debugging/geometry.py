"""The measures of rectangles, by which a program tells which cell or button was clicked."""

from typing import Any

BUTTON = 120, 40  # the size that we take any picture or text to have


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


def measures_around(options: dict[str, Any]) -> dict[str, Any]:
    """Return the attributes of what `get_rect` gives, if it is told where that is."""
    for name, share in (("center", 0.5), ("topleft", 0)):
        if place := measures_of((options.get(name), BUTTON)):
            corner = place["x"] - share * BUTTON[0], place["y"] - share * BUTTON[1]
            return measures_of((corner, BUTTON))
    return {}
