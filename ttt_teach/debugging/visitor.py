"""A pretend person who types and clicks at random, so that a program comes to make its move."""

import re
from collections.abc import Callable, Iterator, Sequence
from inspect import signature, unwrap
from random import Random
from types import SimpleNamespace
from typing import Any

from ttt_teach.debugging.answers import answers_like, any_answers, likely_answers
from ttt_teach.debugging.stand_ins import StandIn

MAX_ACTIONS = 150  # in one run
MAX_IDLE_CALLS = 5_000  # to a window library, between two actions
# A search may keep its board in widgets.
_BOOKKEEPING = {"get", "set", "cget", "config", "configure"}
LOOPS = {"mainloop", "done", "exitonclick", "exec", "exec_"}

Handler = tuple[Callable[..., Any], StandIn | None]  # with its widget


class Halt(BaseException):
    """Ends a run. The program's own `except:` clauses are rewritten to let it through."""


class Visitor:
    """Once it is no longer `present`, any question ends the run."""

    def __init__(
        self,
        seed: int,
        refused: set[tuple[object, str]],
        on_action: Callable[[], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self.dice, self.refused, self.on_action = Random(seed), refused, on_action
        self.on_error, self.present = on_error, True
        self.keys: list[str] = []  # the names of pygame's keys that it may press
        self.tries_every_cell = False  # and not only those that any numbering has
        self.has_a_mouse = self._has_closed = False
        self.idle_frames = 0  # in which it leaves the mouse alone
        self.history: list[Any] = []
        self._script: list[Any] = []
        self.typed: dict[int, tuple[object, str]] = {}  # each answer, by its place in the history
        self.understood: dict[object, str] = {}  # an answer to each question that led to a move
        self.cell_names: list[str] = []  # by which it may call the cells
        self.actions = self._idle = 0
        self.starts = [0]  # how many of its choices came before each action
        self.last: tuple[object, str] | None = None  # the latest question, and what was typed
        self.pressed: object = None  # the latest handler
        self._handlers: list[Handler] = []
        self._settings: list[tuple[StandIn, list[Any]]] = []  # variables, and what they may be
        self._later: list[Callable[[], Any]] = []
        self._size, self._place, self._misses = 300, (0, 0), 0

    def repeat(self, choices: list[Any], attempt: int) -> None:
        """Begin with the choices that an earlier visitor made, and then go another way."""
        self._script = list(choices)
        self.dice.seed(self.dice.random() + attempt)

    def before_its_first_move(self, choices: int) -> list[Any]:
        """Return the choices at the start of its history, less any that it made again later."""
        later = {question for place, (question, _) in self.typed.items() if place >= choices}
        while choices - 1 in self.typed and self.typed[choices - 1][0] in later:
            choices -= 1
        return self.history[:choices]

    def answers_before(self, choices: int) -> dict[object, str]:
        """Return its latest answer to each question, when it had made so many choices."""
        return dict(typed for place, typed in self.typed.items() if place < choices)

    def pick(self, options: Sequence[Any]) -> Any:
        choice = self._script.pop(0) if self._script else self.dice.choice(options)
        self.history.append(choice)
        return choice

    def act(self) -> None:
        self.actions, self._idle = self.actions + 1, 0
        if not self.present or self.actions > MAX_ACTIONS:
            raise Halt
        self.on_action()
        self.starts.append(len(self.history))

    def type_in(self, question: object, prompt: str, code: str) -> str:
        """Answer a prompt. The `code` around it shows what kind of answer it wants."""
        self.act()
        likely = likely_answers(prompt, code, self.tries_every_cell)
        anything = any_answers(code, self.tries_every_cell)
        is_again = self.last is not None and self.last[0] == question
        is_again = is_again and self.dice.random() < (0.1 if self.tries_every_cell else 0.4)
        pools = [anything] if is_again else [likely, anything, [""]]
        pools = [[text for text in pool if (question, text) not in self.refused] for pool in pools]
        if self.tries_every_cell:  # a long game is lost to one answer that it cannot read
            alike = answers_like(self.understood.get(question, ""))
            pools[:0] = [[text for text in likely if text in alike], alike]
            pools[:0] = [self.cell_names] if self.cell_names and self.dice.random() < 0.5 else []
        self.last = question, self.pick(next(filter(None, pools), [""]))
        self.typed[len(self.history) - 1] = self.last
        return self.last[1]

    def hear(self, called: StandIn, made: StandIn, args: Any, options: dict[str, Any]) -> Any:
        """Take note of a call to a window library, and answer those that wait for the person."""
        name = called._name
        self._idle += name not in _BOOKKEEPING
        if self.present and self._idle > MAX_IDLE_CALLS:
            self.click_handlers()
        handlers = [thing for thing in (*args, *options.values()) if _is_handler(thing)]
        if name in ("after", "ontimer", "after_idle", "singleShot") and handlers:
            self._later.append(lambda: handlers[0](*args[2:]))
        elif self.present and name != "protocol":
            widget = made if name[:1].isupper() else called._maker
            if widget is not None and "command" in options:  # which takes the place of the last
                old = widget._options.get("command")
                self._handlers = [
                    (h, w) for h, w in self._handlers if h is not old or w is not widget
                ]
            self._handlers += [(handler, widget) for handler in handlers]
        if self.present and (setting := _setting(made, args, options)):
            self._settings.append(setting)
            made["chosen in"] = setting[0]
        if name in ("set_mode", "Canvas", "setup", "GraphWin"):
            size = options.get("width", next((a for a in args if not isinstance(a, str)), None))
            size = size[0] if isinstance(size, tuple | list) else size
            self._size = size if isinstance(size, int) else self._size
        is_a_window = called._maker is not None and called._maker._name in ("Tk", "CTk")
        if self.present and is_a_window and name in ("quit", "destroy"):
            self._handlers, self._has_closed = [], True
        if name in LOOPS:
            self.click_handlers()
        if name.startswith(("show", "ask")) and not self.present:
            raise Halt  # it may clear the board as soon as its message is closed
        if name.startswith("ask") or name in ("textinput", "numinput"):
            return (
                self.pick([True, False]) if "yes" in name else self.type_in(name, str(args), "int(")
            )
        return self._mouse(called)

    def click_handlers(self) -> None:
        """Press buttons until the run is halted, or the program closes its window."""
        while True:
            while self._later and self._idle <= MAX_IDLE_CALLS:
                self._later.pop(0)()
            self._handlers = [each for each in self._handlers if not _is_gone(each[1])]
            if self._has_closed and not self._handlers:
                self._has_closed = False
                return
            self.act()
            if not self._handlers:
                raise Halt
            self._choose_settings()
            handlers = _on_a_board(self._handlers) or self._handlers
            handler, widget = handlers[self.pick(range(len(handlers)))]
            is_refused = (_place_of(handler), "") in self.refused or _is_an_aid(handler, widget)
            if is_refused or _is_hidden(widget):
                continue
            self.pressed, chosen = _place_of(handler), None
            if widget is not None and widget["command"] is handler:
                chosen = widget.get() if "chosen in" in widget._options else None
                if widget["state"] == "disabled":
                    continue
                if "value" in widget._options:  # a radio button
                    widget["variable"]["text"] = widget["value"]
            self._move_mouse()
            x, y = self._place
            # A button's command, a window's event, and a turtle's click about the centre.
            event = SimpleNamespace(x=x, y=y, widget=widget, char="5", num=1)
            for args in ((), (chosen or event,), (x - self._size // 2, y - self._size // 2)):
                if _takes(handler, args):
                    try:
                        handler(*args)
                    except Exception as error:  # a window outlives an error in a handler
                        self.on_error(error)
                    break

    def _choose_settings(self) -> None:
        """Choose once from each new drop-down menu and set of radio buttons."""
        offered: dict[int, list[Any]] = {}
        for variable, values in self._settings:
            offered.setdefault(id(variable), []).extend(values)
        for variable in {id(each): each for each, _ in self._settings}.values():
            variable["text"] = self.pick(offered[id(variable)])
        self._settings.clear()

    def _move_mouse(self) -> None:
        self.has_a_mouse = True
        self._place = self.pick(range(self._size)), self.pick(range(self._size))
        self._misses = self.pick(range(9))

    def _mouse(self, called: StandIn) -> Any:
        """Answer a library's questions about the mouse and the keys."""
        name, maker = called._name, called._maker
        if name in ("get", "wait", "poll") and maker is not None and maker._name == "event":
            self.act()
            if self.idle_frames and name == "get":
                self.idle_frames -= 1
                return []
            self._move_mouse()
            events = [called.part("") for _ in range(2)]
            for event, kind in zip(events, ("MOUSEBUTTONDOWN", "MOUSEBUTTONUP"), strict=True):
                vars(event).update(type=called.part(kind), pos=self._place, button=1)
            if self.keys and self.pick([True, False]):
                key = called.part(self.pick(self.keys))
                vars(events[0]).update(type=called.part("KEYDOWN"), key=key)
            if name == "get":  # the button may be let go within the same frame, or later
                return events[: self.pick([1, 2])]
            return events[self.pick(range(2))]
        if name == "getMouse":  # Zelle's
            self.act()
            self._move_mouse()
            x, y = self._place
            return SimpleNamespace(x=x, y=y, getX=lambda: x, getY=lambda: y)
        if name == "collidepoint":  # one of the next nine things that it asks about was hit
            self._misses -= 1
            return self._misses == -1
        if name in ("get_width", "get_height", "winfo_width", "winfo_height"):
            return self._size
        return {"get_pos": self._place, "get_pressed": (True, False, False)}.get(name)


def _setting(made: StandIn, args: Any, options: dict[str, Any]) -> tuple[StandIn, list[Any]] | None:
    """Return the variable that a new widget sets, and the values that it offers."""
    variable, values = options.get("variable", options.get("textvariable")), []
    if made._name == "OptionMenu" and len(args) > 2:
        variable, values = args[1], list(args[2:])
    elif isinstance(options.get("values"), list | tuple) and made._name[:1].isupper():
        variable, values = made if variable is None else variable, list(options["values"])
    elif "value" in options and "command" not in options:
        values = [options["value"]]
    return (variable, values) if isinstance(variable, StandIn) and values else None


def _on_a_board(handlers: list[Handler]) -> list[Handler]:
    """Return those of a game's own window. A second one might share its variables."""
    windows: dict[int, list[Handler]] = {}
    for handler in handlers:
        frames = [each for each in _with_its_frames(handler[1]) if each._name.endswith("Toplevel")]
        for window in frames[:1]:
            windows.setdefault(id(window), []).append(handler)
    return next((held for held in windows.values() if len(held) >= 9), [])


def _is_gone(widget: StandIn | None) -> bool:
    return any(each["state"] == "destroyed" for each in _with_its_frames(widget))


def _is_hidden(widget: StandIn | None) -> bool:
    return any(each["hidden"] is True for each in _with_its_frames(widget))


def _with_its_frames(widget: object) -> Iterator[StandIn]:
    while isinstance(widget, StandIn):
        yield widget
        widget = widget._options.get("master")


def _is_an_aid(handler: Callable[..., Any], widget: StandIn | None) -> bool:
    """Say whether a button takes a move back or suggests one. Then the game is no fair one."""
    words = f"{getattr(handler, '__name__', '')} {'' if widget is None else widget['text']}"
    return bool(re.search(r"(?i)(?<![a-z])(undo|redo|hint)", words))


def _place_of(handler: Callable[..., Any]) -> object:
    return getattr(unwrap(handler), "__code__", None)


def _is_handler(thing: object) -> bool:
    return callable(thing) and not isinstance(thing, StandIn | type)


def _takes(handler: Callable[..., Any], args: tuple[Any, ...]) -> bool:
    try:
        signature(handler).bind(*args)
    except (TypeError, ValueError):
        return False
    return True
