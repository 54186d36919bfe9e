"""The modules of one run: the program's own, stand-ins for windows, and those installed."""

import ast
import builtins
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ttt_teach.debugging.folder import module_name
from ttt_teach.debugging.importing import installed, registered, replacements
from ttt_teach.debugging.scratch import Scratch
from ttt_teach.debugging.stand_ins import LIBRARIES
from ttt_teach.debugging.state import OWN
from ttt_teach.debugging.visitor import Halt
from ttt_teach.running.guard import Stop

if TYPE_CHECKING:
    from ttt_teach.debugging.running import Run


class Loader:
    def __init__(
        self, run: "Run", own: dict[str, Any], fail: Callable[[BaseException], None]
    ) -> None:
        """The modules get these `own` builtins, and `fail` is told of each statement that does."""
        self._run, self._program, self._fail = run, run.program, fail
        self.loading: list[str] = []  # the modules whose own lines are running
        self._builtins = vars(builtins) | own | {"exit": sys.exit, "quit": sys.exit}
        files = Scratch()
        self._builtins |= {"__import__": self._import, "__halt__": Halt, "open": files.open}
        self._replaced = replacements(run.dice, self._start_thread, files, run.modules)

    def load(self, name: str, path: Path) -> ModuleType:
        """Return a module, which is run a statement at a time when it is first asked for."""
        if name in self._run.modules:
            return self._run.modules[name]
        module = self._run.modules[name] = ModuleType(name)
        vars(module).update({OWN: True, "__file__": str(path), "__builtins__": {**self._builtins}})
        with registered(module), self._listed(name):
            for statement in self._program.statements.get(name, ()):
                try:
                    exec(statement, vars(module))
                except Stop:
                    raise
                except Halt:
                    if self._run.visitor.present:
                        raise
                except (Exception, SystemExit) as error:
                    self._fail(error)
        return module

    @contextmanager
    def _listed(self, name: str) -> Iterator[None]:
        self.loading.append(name)
        try:
            yield
        finally:
            self.loading.pop()

    def _import(
        self, name: str, scope: Any = None, _: Any = None, wanted: Any = (), level: int = 0
    ) -> Any:
        top, importer = name.partition(".")[0], Path((scope or {}).get("__file__", ""))
        if modules := self._own_modules(name, level, importer):
            for part in [each for each in wanted or () if not hasattr(modules[-1], each)]:
                for module in self._own_modules(f"{name}.{part}".strip("."), level, importer)[-1:]:
                    setattr(modules[-1], part, module)
            return modules[-1 if wanted else 0]
        if level:
            raise ModuleNotFoundError(name=name)
        if top in LIBRARIES:
            self._run.has_stand_ins = True
            library = self._run.window.part(name.rpartition(".")[2] if wanted else top)
            vars(library)["__all__"] = [*self._program.borrowed_names - {*scope, *vars(builtins)}]
            return library
        return installed(name, wanted, self._replaced)

    def _own_modules(self, name: str, level: int, importer: Path) -> list[ModuleType]:
        """Load each package on the way to one of its own modules, and then that."""
        paths = self._program.located(name, level, importer)
        modules: list[ModuleType] = []
        for part, path in zip(name.split("."), paths, strict=False):
            modules.append(self.load(module_name(path, self._program.path), path))
            for package in modules[-2:-1]:
                setattr(package, part, modules[-1])
        return modules

    def _start_thread(self, target: Any, call: Callable[[], object]) -> None:
        """Do a thread's work on the spot. A loop such as a clock's would never end."""
        graph, code = self._program.graph, getattr(inspect.unwrap(target), "__code__", None)
        definition = code and self._program.definition_of(code)
        loops = definition and any(map(_may_never_end, ast.walk(definition)))
        name = getattr(target, "__name__", "")
        if not loops or graph.leads_to_a_search(name) or graph.leads_to_a_person(name):
            call()


def _may_never_end(node: ast.AST) -> bool:
    """Say whether a loop waits on others. One that looks for a free cell ends by itself."""
    if not isinstance(node, ast.While):
        return False
    is_left = any(isinstance(each, ast.Break | ast.Return) for each in ast.walk(node))
    looks = any(
        isinstance(each, ast.Subscript) for each in ast.walk(node if is_left else node.test)
    )
    return not looks or "sleep" in ast.unparse(node)
