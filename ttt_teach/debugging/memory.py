"""Looking up the calls that a program's search has made before, where that can change nothing.

A call is known by all that it can reach: its arguments, and the variables that its code names.
Its answer is kept only if it left all that as it was, and drew no random number. Where a search
draws at every node, so that its moves can only be sampled, an earlier draw may serve again.
"""

import ast
import inspect
import io
import pickle
import re
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Number
from types import FunctionType, ModuleType
from typing import Any

from ttt_teach.debugging.dice import Dice
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.stand_ins import StandIn, held_by
from ttt_teach.debugging.state import OWN, is_an_object

MAX_BYTES = 5_000  # of a call's state. More than that is a table of the program's own.
MAX_MISFITS = 200  # calls in a row that could not be kept, after which it stops trying
# A search that names one of these may depend on something that we cannot see.
_UNSEEN = {"time", "now", "perf_counter", "secrets", "Random", "globals", "eval", "getattr"}


class Memory:
    """The way in which one run calls its searches. All runs of a program share the answers."""

    def __init__(self, program: Program, modules: dict[str, ModuleType], dice: Dice) -> None:
        self._answers, self._modules, self._dice = program.answers, modules, dice
        self._program = program
        self._drawn: dict[bytes, bytes] = {}  # one of the answers that a call can give
        self._names = sorted(program.searched_names)
        self._misfits = dict.fromkeys((False, True), MAX_MISFITS if _has_secrets(program) else 0)
        self._may_reuse_draws, self._top = False, 0
        self.levels = 0  # how many more nested calls are looked up

    @contextmanager
    def used(self, free_cells: int, may_reuse_draws: bool = False) -> Iterator[None]:
        """Look calls up for a while. Those near the end of a game are quicker to make."""
        self._may_reuse_draws = may_reuse_draws
        self.levels = self._top = 0 if self._has_given_up() else max(0, free_cells - 3)
        try:
            yield
        finally:
            self.levels = 0

    def call(self, function: FunctionType, args: Any, keywords: Any) -> Any:
        before = self._state(function, args, keywords)[0]
        if before in self._answers:
            return pickle.loads(self._answers[before])
        rolls, levels = self._dice.rolls, self.levels
        if self._may_reuse_draws and levels < self._top and before in self._drawn:
            self._dice.rolls, self._dice.is_cut_short = rolls + 1, True
            return pickle.loads(self._drawn[before])
        self.levels -= 1
        try:
            answer = function(*args, **keywords)
        finally:
            self.levels = levels
        self._misfits[self._may_reuse_draws] += 1
        is_sure = rolls == self._dice.rolls
        if before and (is_sure or (self._may_reuse_draws and self._dice.has_too_many_ways())):
            after, reached = self._state(function, args, keywords)
            if after == before and _is_new_data(answer, reached):
                (self._answers if is_sure else self._drawn)[before] = pickle.dumps(answer)
                self._misfits[self._may_reuse_draws] = 0
        return answer

    def _has_given_up(self) -> bool:
        is_futile = self._misfits[self._may_reuse_draws] >= MAX_MISFITS
        return is_futile or self._program.has_unseen_state

    def _state(self, *call: Any) -> tuple[bytes, dict[int, Any]]:
        """Return all that a call can reach, as bytes and by identity, unless it is too much."""
        if self._has_given_up():
            return b"", {}
        variables = [
            (name, scope[name])
            for scope in map(vars, self._modules.values())
            for name in self._names
            if name in scope and type(scope[name]) not in (FunctionType, ModuleType)
        ]
        describer = _Describer(written := io.BytesIO())
        try:
            describer.dump((call, variables))
        except Exception:  # pickle fails in many ways on what is not data
            return b"", {}
        return (
            (written.getvalue(), describer.memo.copy()) if written.tell() < MAX_BYTES else (b"", {})
        )


class _Describer(pickle.Pickler):
    """Writes down the program's own objects too. What it writes is compared, and never loaded."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, FunctionType):
            thing = inspect.unwrap(thing)
            held = [cell.cell_contents for cell in thing.__closure__ or ()], thing.__defaults__
            return str, (thing.__qualname__, thing.__code__.co_firstlineno), held
        if isinstance(thing, type) and OWN in vars(thing):
            held_by_class = [
                (name, value)
                for name, value in vars(thing).items()
                if name[:2] != "__" and not hasattr(type(value), "__get__")
            ]
            return str, (thing.__qualname__,), held_by_class
        if isinstance(thing, StandIn):
            return str, (thing._name,), held_by(thing)
        return NotImplemented


def _is_new_data(answer: Any, reached: dict[int, Any]) -> bool:
    """Say whether a copy of an answer is as good as the answer itself."""
    if type(answer) in (list, dict) and id(answer) in reached:
        return False
    if type(answer) in (tuple, list, dict):
        parts = answer.values() if isinstance(answer, dict) else answer
        return all(_is_new_data(part, reached) for part in parts)
    is_ours = not is_an_object(answer)
    return answer is None or (is_ours and isinstance(answer, str | Number))


def _has_secrets(program: Program) -> bool:
    imports = [ast.unparse(n) for n in program.nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    names = program.searched_names
    is_numpys = any("numpy" in line for line in imports) and (
        "random" in names or any(re.search(r"numpy(\.random| import \*)", line) for line in imports)
    )
    owners = {ast.unparse(node.value) for node in program.nodes if isinstance(node, ast.Attribute)}
    return is_numpys or bool(names & _UNSEEN or owners & program.graph.searches)
