"""A pretend person who types and clicks at random, so that a program comes to make its move."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random
from types import SimpleNamespace
from typing import Any

from ttt_teach.debugging.answers import answers_like, any_answers, likely_answers, offered_answers
from ttt_teach.debugging.controls import (
    Handler,
    has_a_word,
    is_an_aid,
    is_gone,
    is_handler,
    is_hidden,
    on_a_board,
    place_of,
    sets_a_level,
    setting_of,
    takes,
)
from ttt_teach.debugging.geometry import measures_of, point_at, window_size
from ttt_teach.debugging.hardness import easier_levels, without_easy_levels
from ttt_teach.debugging.stand_ins import StandIn, is_a_dialogue

MAX_ACTIONS = 150  # in one run
MAX_IDLE_CALLS = 5_000  # to a window library, between two actions
MAX_UPDATES = 30  # of a window, after which the program must be waiting in a loop of its own
MAX_TICKS = 100  # of its timers, between two actions. A clock's never stop.
ACTION_MILLISECONDS = 400
# A search may keep its board in widgets.
_BOOKKEEPING = {"get", "set", "cget", "config", "configure"}
LOOPS = {"mainloop", "done", "exitonclick", "exec", "exec_"}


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
        self._key: StandIn | None = None  # the latest of those
        self.tries_every_cell = False  # and not only those that any numbering has
        self.is_playing = False  # a search has answered it, so it leaves the level alone
        self.has_a_mouse = self._has_closed = False
        self.idle_frames = 0  # in which it leaves the mouse alone
        self._has_opened = False
        self.history: list[Any] = []
        self._script: list[Any] = []
        self.typed: dict[int, tuple[object, str]] = {}  # each answer, by its place in the history
        self.understood: dict[object, str] = {}  # an answer to each question that led to a move
        self.cell_names: list[str] = []  # by which it may call the cells
        self.actions = self._idle = self._updates = 0
        self.starts = [0]  # how many of its choices came before each action
        self.last: tuple[object, str] | None = None  # the latest question, and what was typed
        self.pressed: object = None  # the latest handler
        self.handlers: list[Handler] = []
        self.settings: list[tuple[StandIn, list[Any]]] = []  # variables, and what they may be
        self._later: list[Callable[[], Any]] = []
        self._drawn: list[tuple[int, int]] = []  # the centres of rectangles, since its last click
        self._targets: list[tuple[int, int]] = []  # the latest of those
        self._size, self._place, self._misses = (300, 300), (0, 0), 0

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
        self.actions, self._idle, self._updates = self.actions + 1, 0, 0
        if not self.present or self.actions > MAX_ACTIONS:
            raise Halt
        self.on_action()
        self.starts.append(len(self.history))

    def type_in(
        self, question: object, prompt: str, code: str, expected: Sequence[str] = (), menu: str = ""
    ) -> str:
        """Answer a prompt. The `code` around it shows what kind of answer it wants.

        Once an answer has been turned down, it also tries those that are `expected`. From a
        `menu` of levels, it takes the hardest.
        """
        self.act()
        offered = offered_answers(prompt, expected)
        likely = [word for word in offered if word not in easier_levels(offered)]
        likely = likely or likely_answers(prompt, code, self.tries_every_cell)
        anything = any_answers(code, self.tries_every_cell)
        is_again = self.last is not None and self.last[0] == question
        has_failed = is_again or any(asked == question for asked, _ in self.refused)
        hardest = [] if is_again else without_easy_levels(menu)
        is_again = is_again and self.dice.random() < (0.1 if self.tries_every_cell else 0.4)
        pools = [anything] if is_again else [likely, anything, [""]]
        pools[:0] = [[*expected]] if expected and has_failed and self.dice.random() < 0.6 else []
        pools = [[t for t in p if (question, t) not in self.refused] for p in (hardest, *pools)]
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
        handlers = [thing for thing in (*args, *options.values()) if is_handler(thing)]
        if name in ("after", "ontimer", "after_idle", "singleShot") and handlers:
            self._later.append(lambda: handlers[0](*args[2:]))
        elif self.present and name != "protocol":
            widget = made if name[:1].isupper() else called._maker
            if widget is not None and "command" in options:  # which takes the place of the last
                old = widget._options.get("command")
                self.handlers = [
                    (h, w) for h, w in self.handlers if h is not old or w is not widget
                ]
            self.handlers += [(handler, widget) for handler in handlers]
        if self.present and (setting := setting_of(made, args, options)):
            self.settings.append(setting)
            made["chosen in"] = setting[0]
        if name in ("set_mode", "Canvas", "setup", "GraphWin"):
            self._size = window_size(args, options) or self._size
        if name == "rect":  # it is being drawn
            drawn = args[2] if len(args) > 2 else options.get("rect")
            shape = vars(drawn) if isinstance(drawn, StandIn) else measures_of((drawn,))
            self._drawn += [shape["center"]] if "center" in shape else []
        if name in ("get_rect", "Rectangle") and "center" in vars(made):
            self._drawn.append(made.center)
        is_a_window = called._maker is not None and called._maker._name in ("Tk", "CTk")
        if self.present and is_a_window and name in ("quit", "destroy"):
            self.handlers, self._has_closed = [], True
        if name in LOOPS:
            self.click_handlers()
        self._updates += is_a_window and name == "update"
        if self._updates > MAX_UPDATES:
            self._forget_the_destroyed()
            self._click()
        if is_a_dialogue(called) and not self.present:
            raise Halt  # it may clear the board as soon as its message is closed
        if name.startswith("ask") or name in ("textinput", "numinput"):
            return self._dialogue(name, str([*args, *options.values()]))
        return self._mouse(called)

    def _dialogue(self, name: str, prompt: str) -> object:
        if "yes" in name:
            return self.pick([True, False])
        answer = self.type_in(name, prompt, "int(")
        wants_a_number = name in ("askinteger", "askfloat", "numinput")
        return int(answer) if wants_a_number and answer.isdigit() else answer

    def click_handlers(self) -> None:
        """Press buttons until the run is halted, or the program closes its window."""
        while True:
            for _ in range(MAX_TICKS):
                if self._later and self._idle <= MAX_IDLE_CALLS:
                    self._outlive(self._later.pop(0))
            self._forget_the_destroyed()
            if self._has_closed and not self.handlers:
                self._has_closed = False
                return
            self._click()

    def _forget_the_destroyed(self) -> None:
        self.handlers = [each for each in self.handlers if not is_gone(each[1])]

    def _click(self) -> None:
        self.act()
        if not self.handlers:
            raise Halt
        self._choose_settings()
        handlers = on_a_board(self.handlers) or self.handlers
        cells = [place for place, (_, widget) in enumerate(handlers) if not has_a_word(widget)]
        keeps_to_them = self.tries_every_cell and cells and self.dice.random() < 0.9
        handler, widget = handlers[self.pick(cells if keeps_to_them else range(len(handlers)))]
        is_refused = (place_of(handler), "") in self.refused or is_an_aid(handler, widget)
        is_refused |= self.is_playing and has_a_word(widget) and sets_a_level(handler, widget)
        if widget is not None and has_a_word(widget):
            labels = [each["text"] for _, each in handlers if each is not None]
            is_refused |= str(widget["text"]) in easier_levels(labels)
        if not (is_refused or is_hidden(widget)):
            self.press(handler, widget)

    def press(self, handler: Callable[..., Any], widget: StandIn | None) -> None:
        """Call a handler as its widget would."""
        self.pressed, chosen = place_of(handler), None
        if widget is not None and widget["command"] is handler:
            chosen = widget.get() if "chosen in" in widget._options else None
            if widget["state"] == "disabled":
                return
            if "value" in widget._options:  # a radio button
                widget["variable"]["text"] = widget["value"]
            elif widget._name.endswith("Checkbutton"):
                widget["variable"]["text"] = int(not widget["variable"]["text"])
        self._move_mouse()
        x, y = self._place
        # A button's command, a window's event, and a turtle's click about the centre.
        event = SimpleNamespace(x=x, y=y, widget=widget, char="5", num=1)
        for args in ((), (chosen or event,), (x - self._size[0] // 2, y - self._size[1] // 2)):
            if takes(handler, args):
                self._outlive(handler, *args)
                break

    def _outlive(self, handler: Callable[..., Any], *args: Any) -> None:
        """Call a handler. A window outlives an error in one, and so does a timer's loop."""
        try:
            handler(*args)
        except Exception as error:
            self.on_error(error)

    def _choose_settings(self) -> None:
        """Choose once from each new drop-down menu and set of radio buttons."""
        offered: dict[int, list[Any]] = {}
        for variable, values in self.settings:
            offered.setdefault(id(variable), []).extend(values)
        for variable in {id(each): each for each, _ in self.settings}.values():
            easier = easier_levels(values := offered[id(variable)])
            variable["text"] = self.pick([value for value in values if str(value) not in easier])
        self.settings.clear()

    def _move_mouse(self) -> None:
        self.has_a_mouse = True
        self._targets, self._drawn = self._drawn or self._targets, []
        across: Sequence[int] = range(self._size[0])
        down: Sequence[int] = range(self._size[1])
        if self._targets and self.dice.random() < 0.5:  # a menu's buttons are small
            across, down = ([each] for each in self.dice.choice(self._targets))
        self._place = self.pick(across), self.pick(down)
        self._misses = self.pick(range(9))

    def _mouse(self, called: StandIn) -> Any:
        """Answer a library's questions about the mouse and the keys."""
        name, maker = called._name, called._maker
        if name in ("get", "wait", "poll") and maker is not None and maker._name == "event":
            self.act()
            if name == "get" and not self._has_opened:  # nobody clicks in the first frame
                self._has_opened, shown = True, called.part("")
                vars(shown).update(type=called.part("WINDOWSHOWN"))
                return [shown]
            if self.idle_frames and name == "get":
                self.idle_frames -= 1
                return []
            self._move_mouse()
            events = [called.part("") for _ in range(2)]
            for event, kind in zip(events, ("MOUSEBUTTONDOWN", "MOUSEBUTTONUP"), strict=True):
                vars(event).update(type=called.part(kind), pos=self._place, button=1)
            if self.keys and self.pick([True, False]):
                self._key = key = called.part(self.pick(self.keys))
                vars(events[0]).update(type=called.part("KEYDOWN"), key=key, unicode=key._name[-1])
            if name == "get":  # the button may be let go within the same frame, or later
                return events[: self.pick([1, 2])]
            return events[self.pick(range(2))]
        if name == "getMouse":  # Zelle's
            self.act()
            self._move_mouse()
            return point_at(*self._place)
        if name == "collidepoint":  # one of the next nine things that it asks about was hit
            self._misses -= 1
            return self._misses == -1
        if name in ("get_width", "get_height", "winfo_width", "winfo_height"):
            return self._size[name.endswith("height")]
        if name in ("get_ticks", "tick"):  # it may wait a while before it moves
            return ACTION_MILLISECONDS * (self.actions if name == "get_ticks" else 1)
        if name == "get_pressed" and maker is not None and maker._name == "key":
            held, self._key = self._key, None
            return defaultdict(bool, {held: True})
        is_down = self.has_a_mouse or not self._has_opened
        return {"get_pos": self._place, "get_pressed": (is_down, False, False)}.get(name)
