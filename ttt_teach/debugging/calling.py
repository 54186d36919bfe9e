"""Which of a program's functions call which, and which of them search."""

import ast
import builtins
import re
from typing import TypeVar

from ttt_teach.debugging.reading import definitions

Function = ast.FunctionDef
Node = TypeVar("Node")
_CALLBACK = r"\bcommand=|\.(after|bind)\("
_LOOPS = ast.For | ast.While | ast.ListComp | ast.GeneratorExp | ast.DictComp | ast.Lambda
_WINDOWS = {"update", "draw", "destroy", "config", "render"}  # methods that libraries have too


class CallGraph:
    """Which functions each one leads to. Its answers go by name, though it minds their classes."""

    def __init__(self, trees: list[ast.Module]) -> None:
        functions = [function for tree in trees for function in definitions(tree)]
        self._named: dict[str, set[str]] = {function.name: set() for function in functions}
        classes = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]
        self._owners = {statement: kind for kind in classes for statement in kind.body}
        # A method called `print` or `max` is not what `print(...)` or `max(...)` calls.
        self._plain = {function.name for function in functions if function not in self._owners}
        assigned = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Assign)]
        self._aliases = {  # as in `algorithm = minimax`
            ast.unparse(node.targets[0]): node.value.id
            for node in assigned
            if isinstance(node.value, ast.Name) and node.value.id in self._plain
        }
        calls = {f: self._callees(f, f, functions) for f in functions}
        for function, callees in calls.items():
            self._named[function.name] |= {callee.name for callee in callees}
        talkers = {function for function in functions if talks(function)}
        self._talkers = {function.name for function in talkers}
        reached = {function: _closure(function, calls) for function in functions}
        # A function that calls itself to ask again, to draw or to begin a game is no search.
        quiet = [f for f in functions if not ((reached[f] | {f}) & talkers or f.name in _WINDOWS)]
        # Nor is one that hands a window a function to call later.
        branching = [
            function
            for function in quiet
            if not re.search(_CALLBACK, ast.unparse(function))
            if any(
                function in reached[callee]
                for loop in ast.walk(function)
                if isinstance(loop, _LOOPS)
                for callee in self._callees(loop, function, functions)
            )
        ]
        self.searches = {
            f.name for f in quiet if any(f in reached[b] and b in reached[f] for b in branching)
        }

    def _callees(self, tree: ast.AST, caller: Function, functions: list[Function]) -> set[Function]:
        """Return the functions that some code in the caller may call."""
        names = self.used(tree)
        found = {function for function in functions if function.name in names}
        heads = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
        kind = self._owners.get(caller)
        for name in names:
            texts = {ast.unparse(h) for h in heads if getattr(h, "attr", None) == name}
            namesakes = {function for function in found if function.name == name}
            own = {f for f in namesakes if kind and self._owners.get(f) is kind}
            if texts == {f"self.{name}"} and own:
                found -= namesakes - own
            elif not texts and name in self._plain:  # a bare name is no method
                found -= namesakes & self._owners.keys()
            elif f"self.{name}" not in texts and any(self._is_unlike(f, caller) for f in namesakes):
                found -= own  # a player's `board.make_move()` is not its own `make_move`
            # `Board.draw` calls `tile.draw()` in a loop, and that is another function.
            is_another = len(namesakes) > 1 or name in _WINDOWS
            if name == caller.name and is_another and not _calls_itself(caller):
                found -= {caller}
        return found

    def _is_unlike(self, method: Function, other: Function) -> bool:
        """Say whether a method is of a class that has none by the other one's name."""
        kind = self._owners.get(method)
        return bool(kind and all(getattr(each, "name", "") != other.name for each in kind.body))

    def reached(self, name: str) -> set[str]:
        """Return the names of the functions that this one calls, directly or not."""
        return _closure(name, self._named)

    def leads_to_a_person(self, name: str) -> bool:
        return bool((self.reached(name) | {name}) & self._talkers)

    def leads_to_a_search(self, name: str) -> bool:
        return bool(self.reached(name) & self.searches)

    def used(self, tree: ast.AST) -> set[str]:
        """Return the names of the functions that some code calls itself."""
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        # A function may be handed on, as in `key=value`, or picked by an `if` or from a dict.
        handed = [part for call in calls for part in (call.func, *call.args, *call.keywords)]
        handed += [node for node in ast.walk(tree) if isinstance(node, ast.IfExp | ast.Dict)]
        names = {n.id for part in handed for n in ast.walk(part) if isinstance(n, ast.Name)}
        names -= {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
        names -= {
            n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        names -= vars(builtins).keys() - self._plain
        names |= {getattr(call.func, "attr", "") for call in calls}
        names |= {self._aliases.get(ast.unparse(call.func), "") for call in calls}
        return names & self._named.keys()


def talks(function: ast.FunctionDef) -> bool:
    """Say whether a function waits for the person on every call, or runs a window's events."""
    called = [node.func for node in ast.walk(function) if isinstance(node, ast.Call)]
    names = {getattr(each, "id", getattr(each, "attr", "")) for each in called}
    asks = any(
        "input(" in ast.unparse(line) for line in function.body if not isinstance(line, ast.If)
    )
    return asks or "mainloop" in names or "event.get(" in ast.unparse(function)


def _closure(start: Node, edges: dict[Node, set[Node]]) -> set[Node]:
    found = set(edges.get(start, ()))
    while more := {each for known in found for each in edges[known]} - found:
        found |= more
    return found


def _calls_itself(function: Function) -> bool:
    body = ast.unparse(ast.Module(function.body, []))
    return bool(re.search(rf"(?<![\w.])(self\.)?{function.name}\b", body))
