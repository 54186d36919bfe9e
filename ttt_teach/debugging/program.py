"""A program, with the modules beside it, compiled so that its calls can be watched."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from symtable import symtable
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType, FunctionType

from ttt_teach.debugging.calling import CallGraph, talks
from ttt_teach.debugging.command_line import command_lines
from ttt_teach.debugging.dice import skip_idle_draws
from ttt_teach.debugging.folder import WAITS, imported_by, located, module_name
from ttt_teach.debugging.grids import Grid
from ttt_teach.debugging.lifting import lift
from ttt_teach.debugging.playouts import mark_playouts
from ttt_teach.debugging.reading import File, definitions, read_file


class Program:
    """A file with the modules beside it that it imports, compiled once for many runs."""

    def __init__(self, path: Path, again: bool = False) -> None:
        """The second try, `again`, presses keys and looks for the move inside the game loop."""
        self.path = path
        self.located = cache(partial(located, main=path))  # every run imports the same
        self.files: dict[str, File] = {"__main__": read_file(path)}
        self.trees: dict[str, ast.Module] = {}
        while waiting := self.files.keys() - self.trees.keys():
            name = waiting.pop()
            self.trees[name] = self.files[name].parse()
            for other in imported_by(self.files[name], path):
                if (module := module_name(other, path)) not in self.files:
                    self.files[module] = read_file(other)
        self.graph = CallGraph(list(self.trees.values()))
        copies = {name: file.parse() for name, file in self.files.items()}
        trees = [*self.trees.values(), *copies.values()]
        self.is_lifted = again and sum(lift(tree, self.graph) for tree in trees) > 0
        if self.is_lifted:
            self.graph = CallGraph(list(self.trees.values()))
        mark_playouts([*copies.values()], self.graph)
        for tree in copies.values():
            skip_idle_draws(tree)
        self.statements = {
            name: list(compiled(copies[name], file.filename)) for name, file in self.files.items()
        }
        texts = [file.text for file in self.files.values() if again]
        self.keys = sorted({key for text in texts for key in re.findall(r"\bK_\w+", text)})
        self.refused: set[tuple[object, str]] = set()  # answers that made it crash
        self.shunned: set[str] = set()  # searches, any call of which voids a run
        self.wasted: defaultdict[object, float] = defaultdict(float)  # seconds, on each reading
        self.keeps_no_board = False  # so only a record of the moves can show them
        self.records: dict[CodeType, list[Grid]] = {}  # that stand for the board, by function
        self.answers: dict[bytes, bytes] = {}  # of its searches: see `memory`
        self.has_unseen_state = False  # so those answers are of no use

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for tree in self.trees.values() for node in ast.walk(tree)]

    @cached_property
    def command_lines(self) -> list[tuple[str, ...]]:
        return command_lines(self.nodes)

    @cached_property
    def function_names(self) -> set[str]:
        return {node.name for node in self.nodes if isinstance(node, ast.FunctionDef)}

    @cached_property
    def texts(self) -> set[str]:
        """Return the strings that are written out in its code."""
        values = (node.value for node in self.nodes if isinstance(node, ast.Constant))
        return {value for value in values if isinstance(value, str)}

    @cached_property
    def borrowed_names(self) -> set[str]:
        """Return the names that `import *` may be meant to bring. Any other is a variable."""
        heads = [node.func for node in self.nodes if isinstance(node, ast.Call)]
        heads += [node.value for node in self.nodes if isinstance(node, ast.Attribute)]
        names = {node.id for node in self.nodes if isinstance(node, ast.Name)}
        names = {name for name in names if name[0].isupper()}
        names |= {node.id for node in heads if isinstance(node, ast.Name)}
        return {name for name in names if name[0] != "_"}

    @cached_property
    def searched_names(self) -> set[str]:
        """Return each name that a search may come to use, through any helper or method."""
        unnamed = [node for node in self.nodes if isinstance(node, ast.Lambda)]
        return self._named_through(self.graph.searches.union(*map(_names_in, unnamed)))

    def _named_through(self, names: set[str]) -> set[str]:
        functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        while True:
            used = [f for f in functions if f.name in names or f.name.startswith("__")]
            if not (more := set().union(*map(_names_in, used)) - names):
                return names
            names |= more

    @cached_property
    def has_a_dead_search(self) -> bool:
        """Say whether it has a search, and a game that cannot come to use any."""
        functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        inside = {node for function in functions for node in ast.walk(function)}
        outside = [node for node in self.nodes if isinstance(node, ast.Name | ast.Attribute)]
        names = self.texts.union(*(_names_in(node) for node in outside if node not in inside))
        names = self._named_through(names | {f.name for f in functions if f.decorator_list})
        return bool(self.graph.searches) and not names & self.graph.searches

    @cached_property
    def may_have_no_search(self) -> bool:
        """Say whether a function may only seem to call itself, as another has the same name."""
        names = [node.name for node in self.nodes if isinstance(node, ast.FunctionDef)]
        return any(names.count(name) > 1 for name in self.graph.searches)

    def shunning_its_searches(self) -> "Program":
        """Return it afresh as a program of rules, in which any search voids a run."""
        plain = Program(self.path)
        plain.shunned, plain.graph.searches = plain.graph.searches, set()
        return plain

    def lacks_the_name_in(self, error: BaseException) -> bool:
        """Say whether an error is for a name that it never defines."""
        return isinstance(error, NameError) and bool(error.name and not self.may_define(error.name))

    def arose_in_a_search(self, error: BaseException | None) -> bool:
        """Say whether a search crashed. What it has left on the board is then only a trial move."""
        frames = walk_tb(error.__traceback__) if error else ()
        return any(frame.f_code.co_name in self.graph.searches for frame, _ in frames)

    def may_define(self, name: str) -> bool:
        """Say whether any of its lines could make a global of this name."""
        tables = [symtable(file.text, file.filename, "exec") for file in self.files.values()]
        symbols = [
            each for table in tables for each in table.get_symbols() if each.get_name() == name
        ]
        return any(each.is_local() or each.is_declared_global() for each in symbols) or any(
            isinstance(node, ast.alias) and node.name == "*" for node in self.nodes
        )

    def may_search(self, function: FunctionType) -> bool:
        """Say whether its own lines lead to a search. Another function may have its name."""
        used = self.graph.used(self.definition_of(function.__code__) or ast.Pass())
        return any(map(self.graph.leads_to_a_search, used))

    def may_wait(self, function: FunctionType) -> bool:
        """Say whether its own lines lead to the person, whose function may have the same name."""
        definition = self.definition_of(function.__code__)
        if definition is None or not self.graph.leads_to_a_person(function.__name__):
            return False
        return talks(definition) or any(
            map(self.graph.leads_to_a_person, self.graph.used(definition))
        )

    def file_of(self, code: CodeType) -> File | None:
        return next((f for f in self.files.values() if f.filename == code.co_filename), None)

    def own_stack(self, frame: FrameType) -> list[tuple[FrameType, int]]:
        """Return its own frames from this one outwards, each with the line that it is at."""
        return [(each, line) for each, line in walk_stack(frame) if self.file_of(each.f_code)]

    def code_around(self, frame: FrameType) -> str:
        """Return the line that a frame is at, with the one above it and a few below."""
        file, line = self.file_of(frame.f_code), frame.f_lineno
        return "".join(file.lines[max(0, line - 2) : line + 9]) if file else ""

    def only_helps(self, module: str) -> bool:
        """Say whether the main file plays the game, and this module does not."""
        return "__main__" in self.games and module not in self.games

    @cached_property
    def games(self) -> set[str]:
        """Return the modules that wait for a person."""
        return {name for name, file in self.files.items() if re.search(WAITS, file.text)}

    def tree_of(self, code: CodeType) -> ast.Module:
        names = [name for name, file in self.files.items() if file is self.file_of(code)]
        return self.trees[names[0]] if names else ast.Module([], [])

    def definition_of(self, code: CodeType) -> ast.FunctionDef | None:
        for node in definitions(self.tree_of(code)):
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            if (node.name, first) == (code.co_name, code.co_firstlineno):
                return node
        return None

    def returned_by(self, code: CodeType) -> list[ast.expr | None]:
        """Return what follows each `return` in a function."""
        nodes = ast.walk(self.definition_of(code) or ast.Pass())
        return [node.value for node in nodes if isinstance(node, ast.Return)]


def _names_in(tree: ast.AST) -> set[str]:
    return {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(tree)} - {""}


def compiled(tree: ast.Module, filename: str) -> Iterator[CodeType]:
    """Yield each statement by itself, so that one that fails costs nothing below it."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            first = node.decorator_list[0] if node.decorator_list else node
            node.decorator_list.append(ast.copy_location(ast.Name("__watch__", ast.Load()), first))
        elif isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name("__halt__", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.copy_location(handler, node.handlers[0]))
    futures = [s for s in tree.body if isinstance(s, ast.ImportFrom) and s.module == "__future__"]
    for statement in ast.fix_missing_locations(tree).body:
        with warnings.catch_warnings(action="ignore"):
            yield compile(
                ast.Module([*futures, statement], []), filename, "exec", dont_inherit=True
            )
