"""Stand-ins for windows, colours and sounds, so that a program runs with none of them."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ttt_teach.debugging.geometry import measures_around, measures_given

LIBRARIES = {
    *("tkinter", "customtkinter", "ttkbootstrap", "guizero", "easygui", "PySimpleGUI", "wx"),
    *("PyQt5", "PyQt6", "PySide2", "PySide6", "kivy", "streamlit", "ipywidgets", "IPython"),
    *("pygame", "pyglet", "arcade", "turtle", "graphics", "curses", "matplotlib", "PIL"),
    *("colorama", "termcolor", "rich", "tabulate", "prettytable", "pyfiglet", "art", "tqdm"),
    *("pyautogui", "pymsgbox", "keyboard", "pynput", "replit", "colored", "emoji", "gtts"),
    *("playsound", "winsound", "pyttsx3", "msvcrt", "readline", "webbrowser", "subprocess"),
    "runpy",
}

STATES = ("NORMAL", "DISABLED")  # tkinter's names for the same words in lower case
_CHILDREN = ("winfo_children", "grid_slaves", "pack_slaves", "place_slaves")
_LAYOUT = {"master", "children", "command", "font", "width", "height", "padx", "pady", "sticky"}
_A_CONSTANT = r"[A-Z][A-Z\d_]+|K_\w+"

# It is given what was called, what that makes, and the arguments.
Listener = Callable[["StandIn", "StandIn", tuple[Any, ...], dict[str, Any]], Any]


class StandIn:
    """Anything at all from such a library. It keeps its options, as a button keeps its text."""

    _name = ""
    _listener: (
        Listener  # told of each call, and may answer it. Each run has a subclass with its own.
    )
    _maker: "StandIn | None" = None

    def __init__(self, *args: Any, **options: Any) -> None:
        """Make a widget of the program's own class, such as `class Cell(Button)`."""
        if "_name" in vars(self) and args:  # as in `Button.__init__(self, frame)`
            self._make(args[0], args[1:], options)
        elif self._maker is not None:
            self._maker.part(self._name)._make(self, args, options)

    @property
    def _options(self) -> dict[Any, Any]:
        if "options_" not in vars(self):
            self.options_: dict[Any, Any] = {"text": "", "state": "normal"}
        return self.options_

    def part(self, name: str) -> "StandIn":
        kind = next(k for k in type(self).__mro__ if "_listener" in vars(k))
        made: StandIn = kind()
        made._name, made._maker = name, self
        return made

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name == "master" and name in self._options:
            return self._options[name]
        return name.lower() if name in STATES else self.part(name)

    def _make(self, made: "StandIn", args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        """Fill in what a call makes, and return the listener's answer."""
        made._options.update(options)
        vars(made).update(measures_given(self._name, args))
        vars(made).update(measures_around(options) if self._name == "get_rect" else {})
        if "value" in options and self._name.endswith("Var"):
            made["text"] = options["value"]
        if args and isinstance(args[0], StandIn):
            made["master"] = args[0]
        if self._name[:1].isupper() and isinstance(frame := made._options.get("master"), StandIn):
            frame["children"] = (*frame._options.get("children", ()), made)
        if self._name == "Button":  # tkinter numbers the buttons in each frame
            frame = made._options.get("master", self)
            frame["buttons"] = count = frame._options.get("buttons", 0) + 1
            made["path"] = f".!button{count if count > 1 else ''}"
        return type(self)._listener(self, made, args, options)

    def __call__(self, *args: Any, **options: Any) -> Any:
        maker, made = self._maker, self.part(self._name)
        if (answer := self._make(made, args, options)) is not None:
            return answer
        if maker is not None and self._name.removesuffix("_forget") in ("pack", "place", "grid"):
            maker["hidden"] = self._name.endswith("_forget")
        if maker is not None and self._name in ("config", "configure", "grid", "place"):
            maker._options.update(options)
        elif maker is not None and self._name == "destroy":
            maker._options["state"] = "destroyed"
        elif maker is not None and self._name in _CHILDREN:
            return _children(maker, dict(zip(("row", "column"), args, strict=False)) | options)
        elif maker is not None and self._name == "grid_info":
            return maker._options
        elif maker is not None and self._name in ("set", "setText") and args:
            maker["text"] = args[0]
        elif maker is not None and self._name in ("cget", "get", "text"):
            return maker[args[0]] if args else maker._options.get("chosen in", maker)["text"]
        elif maker is not None and self._name == "invoke" and maker["state"] != "disabled":
            return maker["command"]()
        return made

    def __getitem__(self, key: Any) -> Any:
        return (
            self._options[key] if isinstance(key, str) and key in self._options else self.part("")
        )

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(key, str) and key in ("command", "state"):
            self.part("config")(**{key: value})
        self._options[key] = value

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type(self._name, (type(self),), {"_name": self._name, "_maker": self._maker}),)

    def __instancecheck__(self, widget: object) -> bool:
        return isinstance(widget, StandIn) and widget._name == self._name

    def __eq__(self, other: object) -> bool:
        """Constants, such as `pygame.QUIT`, are equal by name."""
        is_alike = isinstance(other, StandIn) and self._name == other._name
        return self is other or (is_alike and bool(re.fullmatch(_A_CONSTANT, self._name)))

    def __hash__(self) -> int:
        return hash(self._name)

    def __iter__(self) -> Iterator[Any]:
        return iter((1, 1))  # a size or a place

    def __enter__(self) -> "StandIn":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __index__(self) -> int:
        return 1

    def __float__(self) -> float:
        return 1.0

    def __str__(self) -> str:
        return str(self._options.get("path", ""))

    def __format__(self, _: str) -> str:
        return ""


def _children(frame: StandIn, place: dict[str, Any]) -> list[StandIn]:
    """Return the widgets in a frame, or those in one row or column of it."""
    held = [w for w in frame._options.get("children", ()) if w["state"] != "destroyed"]
    return [w for w in held if all(n is None or w[axis] == n for axis, n in place.items())]


def _unchanged(self: StandIn, other: Any = None) -> Any:
    return other if isinstance(other, str | int | float) else self


for _operator in ("add", "sub", "mul", "truediv", "floordiv", "mod", "or", "and"):
    setattr(StandIn, f"__{_operator}__", _unchanged)
    setattr(StandIn, f"__r{_operator}__", _unchanged)
for _operator in ("lt", "le", "gt", "ge"):
    setattr(StandIn, f"__{_operator}__", lambda self, other: False)


def held_by(widget: StandIn) -> list[tuple[Any, Any]]:
    """Return what a program may have stored in a widget: its attributes, and what it shows."""
    attributes = [pair for pair in vars(widget).items() if pair[0] not in ("options_", "_maker")]
    return attributes + [pair for pair in widget._options.items() if pair[0] not in _LAYOUT]


def is_a_dialogue(called: StandIn) -> bool:
    """Say whether a call opens a message or a question, after which a board may be cleared."""
    return called._name.startswith(("show", "ask"))
