"""What a window's buttons and menus are for, and whether a person could use them."""

import re
from collections.abc import Callable, Iterator
from inspect import signature, unwrap
from typing import Any

from ttt_teach.debugging.hardness import EASY, HARD, LEVEL
from ttt_teach.debugging.stand_ins import StandIn

Handler = tuple[Callable[..., Any], StandIn | None]  # with its widget


def setting_of(
    made: StandIn, args: Any, options: dict[str, Any]
) -> tuple[StandIn, list[Any]] | None:
    """Return the variable that a new widget sets, and the values that it offers."""
    variable, values = options.get("variable", options.get("textvariable")), []
    if made._name == "OptionMenu" and len(args) > 2:
        variable, values = args[1], list(args[2:])
    elif isinstance(options.get("values"), list | tuple) and made._name[:1].isupper():
        variable, values = made if variable is None else variable, list(options["values"])
    elif "value" in options and "command" not in options:
        values = [options["value"]]
    elif made._name.endswith("Checkbutton") and "command" not in options:
        values = [options.get("offvalue", 0), options.get("onvalue", 1)]
    return (variable, values) if isinstance(variable, StandIn) and values else None


def on_a_board(handlers: list[Handler]) -> list[Handler]:
    """Return those of a game's own window. A second one might share its variables."""
    windows: dict[int, list[Handler]] = {}
    for handler in handlers:
        frames = [each for each in _with_its_frames(handler[1]) if each._name.endswith("Toplevel")]
        for window in frames[:1]:
            windows.setdefault(id(window), []).append(handler)
    return next((held for held in windows.values() if len(held) >= 9), [])


def nine_cells(widgets: list[StandIn]) -> list[StandIn]:
    """Return those that make up a board, in reading order. None do, unless that is plain."""
    kinds: dict[object, list[StandIn]] = {}
    for widget in [each for each in widgets if not has_a_word(each)]:
        frame = widget._options.get("master")
        for key in ((widget._name, id(frame)), widget._name):  # each row may have a frame
            kinds.setdefault(key, []).append(widget)
    for alike in [*kinds.values()][::-1]:
        for down, across in (("row", "column"), ("y", "x"), ("rely", "relx")):
            places = [(w._options.get(down), w._options.get(across)) for w in alike]
            placed = {p: w for p, w in zip(places, alike, strict=True) if _are_numbers(p)}
            if len(placed) == 9 and all(len({*axis}) == 3 for axis in zip(*placed, strict=True)):
                return [placed[place] for place in sorted(placed)]
    rows = [alike for alike in kinds.values() if len(alike) == 3]
    return [cell for row in rows for cell in row] if len(rows) == 3 else []


def _are_numbers(things: tuple[object, ...]) -> bool:
    return all(isinstance(thing, int | float) for thing in things)


def is_gone(widget: StandIn | None) -> bool:
    return any(each["state"] == "destroyed" for each in _with_its_frames(widget))


def is_hidden(widget: StandIn | None) -> bool:
    return any(each["hidden"] is True for each in _with_its_frames(widget))


def _with_its_frames(widget: object) -> Iterator[StandIn]:
    while isinstance(widget, StandIn):
        yield widget
        widget = widget._options.get("master")


def is_an_aid(handler: Callable[..., Any], widget: StandIn | None) -> bool:
    """Say whether a button takes a move back or suggests one. Then the game is no fair one."""
    return bool(re.search(r"(?i)(?<![a-z])(undo|redo|hint)", _words(handler, widget)))


def sets_a_level(handler: Callable[..., Any], widget: StandIn | None) -> bool:
    return bool(re.search(f"{LEVEL}|{EASY}|{HARD}", _words(handler, widget)))


def _words(handler: Callable[..., Any], widget: StandIn | None) -> str:
    return f"{getattr(handler, '__name__', '')} {'' if widget is None else widget['text']}"


def has_a_word(widget: StandIn | None) -> bool:
    """Say whether a button is labelled as no cell is, such as with "Restart"."""
    return widget is not None and bool(re.search(r"[^\W\d]{3}", str(widget["text"])))


def place_of(handler: Callable[..., Any]) -> object:
    return getattr(unwrap(handler), "__code__", None)


def is_handler(thing: object) -> bool:
    return callable(thing) and not isinstance(thing, StandIn | type)


def takes(handler: Callable[..., Any], args: tuple[Any, ...]) -> bool:
    try:
        signature(handler).bind(*args)
    except (TypeError, ValueError):
        return False
    return True
