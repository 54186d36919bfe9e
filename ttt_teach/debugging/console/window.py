"""A run in which a tkinter window is the prompt: we read its buttons, and press them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from types import FunctionType, MethodType
from typing import Any

from ttt_teach.debugging.console.session import Prompt, Session, Wording
from ttt_teach.debugging.controls import Handler, is_an_aid, is_gone, is_hidden, nine_cells
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.stand_ins import StandIn
from ttt_teach.debugging.state import is_plain, walk
from ttt_teach.debugging.visitor import Halt, Visitor

CELLS = [f"{row}, {column}" for row in "123" for column in "123"]
FOR_A_MOVE = Prompt("", "a free cell", "")
_MARKS = {"X": "X", "O": "O", "0": "O", "✕": "X", "✖": "X", "❌": "X", "⭕": "O", "◯": "O"}
_PICTURES = {
    "X": r"(?i)(?<![a-z])x(?![a-z])|cross|croix",
    "O": r"(?i)(?<![a-z])o(?![a-z])|circ|cercle|nought|zero",
}
_DIALOGUES: dict[str, dict[str, object]] = {
    "askquestion": {"Yes": "yes", "No": "no"},
    "askinteger": {str(number): number for number in (9, 3, 2, 1)},
    "askstring": {text: text for text in ("X", "O", "hard", "yes", "no")},
}

Controls = dict[str, Callable[[], object]]  # what a person can do, by name


class WindowSession(Session):
    wording = Wording(
        "pressed", "we pressed its buttons, and read the marks on them. We call the top row"
    )

    def __init__(self, program: Program, seed: int) -> None:
        super().__init__(program, seed)
        self.visitor = self.person = _Person(seed, self)
        self.offers: list[str] = []  # the answers to the latest prompt

    def ask(self, place: object, offers: Iterable[str]) -> str:
        self.visitor.actions += 1
        self.offers = [*offers]
        return self._answer(Prompt(self.unread(), place, ""))

    def show(self) -> None:
        """Print its board, as a console program would."""
        cells = self.person.position()
        rows = [" ".join(cells[start : start + 3]) for start in range(0, len(cells), 3)]
        self._print("\n".join(["The window:", *rows]))

    def takes(self, keys: tuple[str, ...]) -> bool:
        """A window stays open when its game is over, so only the press itself can tell."""
        before, self.visitor.present = self.person.position(), False
        with suppress(Halt):
            self.person.controls()[keys[0]]()
        return self.person.position() != before

    def state(self) -> str:
        """Return all that its variables and buttons hold. Two menus may lead to the same."""
        handlers = [handler for handler, _ in self.person.handlers]
        owners = [(getattr(h, "__self__", None), getattr(h, "__closure__", None)) for h in handlers]
        held = [_gist(thing) for _, thing in walk([*self.modules.values(), *owners])]
        held += self.person.replies
        return repr((held, self.person.position(), [*self.person.controls()]))

    def _play(self) -> None:
        super()._play()
        self.visitor.click_handlers()  # in IDLE, a window works with no `mainloop`


class _Person(Visitor):
    """A visitor who leaves each choice to the session's answers."""

    def __init__(self, seed: int, session: WindowSession) -> None:
        super().__init__(seed, set(), lambda: None, session.errors.append)
        self._session = session
        self._widgets: dict[int, StandIn] = {}  # that have had a handler
        self._numbered: set[int] = set()  # those that began with a 0 on them, which is no O
        self._labels: dict[object, str] = {}  # of the handlers in a menu bar
        self.replies: list[str] = []  # to dialogues, which may lie in local variables

    def hear(self, called: StandIn, made: StandIn, args: Any, options: dict[str, Any]) -> Any:
        name = called._name
        if name.startswith(("show", "ask")) or name in ("after", "destroy", "quit"):
            self._session.show()  # it may be about to clear the board
        if name.startswith("ask") and self.present:
            return self._reply(name)
        if "label" in options and "command" in options:
            self._labels[options["command"]] = str(options["label"])
        self._numbered |= (
            {id(made)} if str(options.get("text")) == "0" and name[:1] < "a" else set()
        )
        made["file"] = _file_among([*args, *options.values(), called._maker])
        answer = super().hear(called, made, args, options)
        self._widgets |= {id(w): w for _, w in self.handlers[-1:] if w is not None}
        return answer

    def _reply(self, dialogue: str) -> Any:
        answers = _DIALOGUES.get(dialogue, {"Yes": True, "No": False})
        if (chosen := self._session.ask(dialogue, answers)) not in answers:
            raise Halt
        self.replies.append(chosen)
        return answers[chosen]

    def _cells(self) -> list[StandIn]:
        return nine_cells([w for w in self._widgets.values() if not (is_gone(w) or is_hidden(w))])

    def position(self) -> str:
        """Return the marks on its nine buttons, or nothing while it has none."""
        return "".join(map(self._mark_on, self._cells()))

    def _mark_on(self, cell: StandIn) -> str:
        text = str(cell._options.get("textvariable", cell)["text"]).strip().upper()
        picture = _file_among([cell._options.get("image")])
        marks = [mark for mark, name in _PICTURES.items() if re.search(name, picture)]
        if len(marks) == 1:
            return marks[0]
        return "." if text == "0" and id(cell) in self._numbered else _MARKS.get(text, ".")

    def controls(self) -> Controls:
        found: Controls = {}
        names = dict(zip(map(id, self._cells()), CELLS, strict=False))
        for handler, widget in filter(_can_be_used, self.handlers):
            if id(widget) in names:
                found.setdefault(names[id(widget)], partial(self.press, handler, widget))
            else:
                label = self._labels.get(handler) or ("" if widget is None else widget["text"])
                name = label if isinstance(label, str) and label.strip() else "a button"
                _add(found, name, partial(self.press, handler, widget))
        for variable, values in self.settings:
            for value in values:
                _add(found, str(value), partial(variable.__setitem__, "text", value))
        return found

    def _click(self) -> None:
        self.act()
        controls = self.controls()
        free = {name for name, mark in zip(CELLS, self.position(), strict=False) if mark == "."}
        is_open = bool(free) and free <= controls.keys()
        self._session.show()
        chosen = self._session.ask(FOR_A_MOVE.place if is_open else None, controls)
        if chosen not in controls:
            raise Halt
        self._session.errors.clear()  # a window outlives them
        controls[chosen]()


def _gist(thing: object) -> object:
    """A level may be a function, or an object of some class."""
    if isinstance(thing, FunctionType | MethodType | type):
        return thing.__qualname__
    return thing if is_plain(thing) else type(thing).__name__


def _file_among(things: Iterable[object]) -> str:
    """Return the name of the picture that one of these names, or was made from."""
    files = [t._options.get("file") if isinstance(t, StandIn) else t for t in things]
    texts = [str(file) for file in files if isinstance(file, str | PurePath)]
    names = (re.search(r"(?i)[^/\\]+\.(png|gif|jpe?g)$", text) for text in texts)
    return next((name[0] for name in names if name), "")


def _can_be_used(handler: Handler) -> bool:
    widget = handler[1]
    is_off = (
        widget is not None and widget["state"] == "disabled" and widget["command"] is handler[0]
    )
    return not (is_off or is_hidden(widget) or is_an_aid(*handler))


def _add(controls: Controls, label: str, action: Callable[[], object]) -> None:
    name = " ".join(label.replace("`", "'").split())[:40]
    controls[f"{name} ({len(controls) + 1})" if name in controls else name] = action
