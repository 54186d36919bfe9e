"""One call in a run of a program, kept so that it can be made again."""

import inspect
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any

from ttt_teach.debugging.hardness import hardness_of
from ttt_teach.debugging.state import Snapshot

if TYPE_CHECKING:
    from ttt_teach.debugging.running import Run


@dataclass(eq=False)
class Moment:
    """A call of one of the program's functions, with all that it could see as it began."""

    run: "Run"
    function: FunctionType
    roots: dict[str, Any]
    snapshot: Snapshot
    turn: int = 0  # how many times the program had already come to move
    depth: int = 0
    earlier: int = 0  # how many calls of its function came before it
    choices: int = 0  # how many the person had made
    first: "Moment | None" = None  # the first call of its function
    caller: tuple[CodeType, int] | None = None  # the line that made the call
    nearby: list[Any] = field(default_factory=list)  # the values in the calls that led to it
    on_return: Snapshot | None = None  # kept for a function's first call alone
    after: Snapshot | None = None  # when the person next had something to do

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def is_the_game(self) -> bool:
        """Say whether its function may come to wait for the person."""
        return self.run.program.may_wait(self.function)

    @classmethod
    def of(cls, run: "Run", function: FunctionType, arguments: dict[str, Any]) -> "Moment":
        closure = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        others = {
            name: module
            for name, module in run.modules.items()
            if vars(module) is not function.__globals__
        }
        roots = {
            "arguments": arguments,
            "closure": closure,
            "globals": function.__globals__,
            "modules": others,
            "tables": [
                default
                for each in run.functions.values()
                for default in each.__defaults__ or ()
                if isinstance(default, dict | set) and each.__name__ in run.program.graph.searches
            ],
        }
        defaults = [each for f in run.functions.values() for each in f.__defaults__ or ()]
        lists = [each for each in defaults if isinstance(each, list)]  # which may grow without end
        return cls(run, function, roots, Snapshot(roots | {"lists": lists}))

    @property
    def claimed_level(self) -> int:
        """Return how hard a player of rules says that it is. Its best may suit only its games."""
        if self.run.program.graph.searches:
            return 0
        typed = self.run.visitor.answers_before(self.choices).values()
        given = [each for each in self.roots["arguments"].values() if isinstance(each, str)]
        return hardness_of(" ".join([self.function.__qualname__, *typed, *given]))
