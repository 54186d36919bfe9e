"""Watch a function run, through `sys.settrace`, and note its calls, lines and positions."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from dis import opmap
from types import CodeType, FrameType, FunctionType
from typing import Any, Literal

from ttt_teach.games.brief import brief
from ttt_teach.games.position import Position, is_position
from ttt_teach.running.code import functions_reached, is_prompt, is_watched, names_in, owner
from ttt_teach.running.guard import Stop

MAX_CALLS_DEEP = 200
MAX_STEPPED_NODES = 600
MAX_EVENTS = 15_000

Locator = Callable[[FrameType], Position | None]  # finds the position that a call is about


@dataclass(eq=False, slots=True)
class Node:
    """A position that the search entered. In recursion without positions, a call."""

    position: Position | None
    parent: "Node | None"
    function: str
    arguments: dict[str, Any]
    children: list["Node"] = field(default_factory=list)
    returned: bool = False
    value: Any = None


@dataclass(eq=False, slots=True)
class Call:
    code: CodeType
    caller: "Call | None"
    node: Node
    opens_node: bool  # otherwise a helper, at work on its caller's position
    failing: bool = False  # an exception is passing through it


@dataclass(frozen=True, slots=True)
class Event:
    kind: Literal["call", "line", "return", "raise"]
    call: Call
    line: int
    variables: dict[str, str]
    value: str = ""


class Recorder:
    """Keeps the first `keep` nodes, counts the rest, and stops the run after `limit`."""

    def __init__(
        self, limit: float, keep: float, lines: bool, locate: Locator | None = None
    ) -> None:
        self.limit, self.keep, self.locate = limit, keep, locate
        self.lines = lines  # whether events are being noted: they are the costly part
        self.count = 0
        self.nodes: list[Node] = []
        self.events: list[Event] = []
        self.stopped = ""
        self.roles: dict[CodeType, str] = {}
        self.codes: dict[CodeType, Position | None] = {}
        self._stack: list[tuple[FrameType, Call]] = []
        self._game_code: set[CodeType] = set()

    def run(self, function: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
        for position in filter(is_position, args):
            members = [m for kind in type(position).__mro__ for m in vars(kind).values()]
            members = [getattr(member, "fget", member) for member in members]
            self._game_code |= {m.__code__ for m in members if isinstance(m, FunctionType)}
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return function(*args, **keywords)
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, _event: str, _: object) -> Any:
        code = frame.f_code
        role = self.roles.get(code)
        if role is None:
            role = self.roles[code] = self._role(frame)
            self.codes[code] = _position_among(dict(frame.f_locals))
        if role in ("game", "unseen") or self._called_by_the_game(frame):
            return None
        if len(self._stack) >= MAX_CALLS_DEEP:
            self._stop(f"The calls went {MAX_CALLS_DEEP} deep, which is the limit.")
        caller = self._stack[-1][1] if self._stack else None
        if caller and role == "helper" and any(code is call.code for _, call in self._stack):
            role = self.roles[code] = "search"  # it recurses by a route that its names hide
        arguments = dict(frame.f_locals)
        for name in code.co_freevars:
            arguments.pop(name, None)
        position = self.locate(frame) if self.locate else _position_among(arguments)
        here = caller.node.position if caller else None
        if caller and (role != "search" or (here is not None and position in (None, here))):
            call = Call(code, caller, caller.node, opens_node=False)
        else:
            node = Node(position, caller.node if caller else None, code.co_name, arguments)
            self._enter(node)
            call = Call(code, caller, node, opens_node=True)
        self._stack.append((frame, call))
        frame.f_trace_lines = self.lines
        if self.lines:
            self._note("call", frame, call)
        return self._in_frame

    def _in_frame(self, frame: FrameType, event: str, value: Any) -> Any:
        call = self._stack[-1][1]
        if event == "exception":
            call.failing = not issubclass(value[0], StopIteration)
            frame.f_trace_lines = True  # a further line would show that it was caught
        elif event == "line":
            call.failing = False
            if self.lines:
                self._note("line", frame, call)
        elif event == "return":
            self._stack.pop()
            # `finally` runs a line as an error passes, and from Python 3.12 a comprehension does.
            call.failing |= (
                value is None and frame.f_code.co_code[frame.f_lasti] == opmap["RERAISE"]
            )
            if call.opens_node and not call.failing:
                call.node.returned, call.node.value = True, value
            if self.lines:
                self._note("raise" if call.failing else "return", frame, call, brief(value))
        return self._in_frame

    def _enter(self, node: Node) -> None:
        if self.count >= self.limit:
            self._stop(f"The run reached the limit of {self.limit:,} nodes. Try a fuller board.")
        self.count += 1
        if self.count <= self.keep:
            self.nodes.append(node)
            if node.parent:
                node.parent.children.append(node)
        if self.count > MAX_STEPPED_NODES:
            self.lines = False

    def _note(self, kind: Any, frame: FrameType, call: Call, value: str = "") -> None:
        variables = {name: brief(thing) for name, thing in frame.f_locals.items()}
        self.events.append(Event(kind, call, frame.f_lineno, variables, value))
        if len(self.events) >= MAX_EVENTS:
            self.lines = False

    def _stop(self, reason: str) -> None:
        self.stopped = reason
        raise Stop

    def _role(self, frame: FrameType) -> str:
        """Only code that recurses is a "search". A heuristic called on a child is a "helper"."""
        code = frame.f_code
        if code in self._game_code or owner(code.co_filename) == "games":
            return "game"
        if not is_watched(code) or code.co_flags & inspect.CO_GENERATOR:
            return "unseen"
        names = names_in(code)
        scope = {**frame.f_globals, **{name: frame.f_locals.get(name) for name in code.co_freevars}}
        reached = list(functions_reached({name: scope[name] for name in names if name in scope}))
        if is_prompt(code, reached):
            return "prompt"
        if any(function.__code__ is code for function in reached):
            return "search"
        if code.co_name.startswith("<") and self._stack:  # a comprehension or a key function
            return "unseen"
        running = {code.co_name, *(call.code.co_name for _, call in self._stack)}
        return "search" if names & running else "helper"

    def _called_by_the_game(self, frame: FrameType) -> bool:
        top = self._stack[-1][0] if self._stack else None
        between = frame.f_back
        while between is not None and between is not top:
            if self.roles.get(between.f_code) == "game":
                return True
            between = between.f_back
        return False


def _position_among(arguments: dict[str, Any]) -> Position | None:
    for value in arguments.values():
        if is_position(value):
            return value
    for value in arguments.values():  # a decorator's *args
        if type(value) is tuple and value and is_position(value[0]):
            return value[0]
    return None
