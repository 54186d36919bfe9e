"""The numbers that may say how deep a search goes, and the lines that set them."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from types import CodeType

from ttt_teach.debugging.cause import Cause, calling_line
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.running import Run

DEPTH = r"(?i)depth|\bpl(y|ies)\b|prof[ou]nd|tiefe"


def depth_limits(nodes: list[ast.AST], searches: set[str]) -> list[ast.Constant]:
    """Return the numbers that would stop a search before the end of a game, if they are limits."""
    found = [each for node in nodes for each in _depths(node, searches)]
    numbers = [n for n in found if isinstance(n, ast.Constant) and type(n.value) is int]
    return [number for number in dict.fromkeys(numbers) if number.value in range(1, 9)]


def at_a_countdown(cause: Cause, program: Program) -> Cause:
    """Move a cause to the first call of a search that counts down, if it starts too low."""
    call = cause.call
    while call and call.caller and call.caller.code.co_name in program.graph.searches:
        call = call.caller
    if not (call and call.caller and cause.recording) or cause.code is call.caller.code:
        return cause
    text = ast.unparse(program.definition_of(call.code) or ast.Pass())
    names = [name for name in call.code.co_varnames[: call.code.co_argcount] if name != "self"]
    counted = [n for n in names if re.search(DEPTH, n) and re.search(rf"\b{n} - 1\b", text)]
    line = calling_line(cause.recording, call.caller)
    for node in ast.walk(program.tree_of(call.caller.code)):
        if isinstance(node, ast.Call) and node.lineno == line:
            given = dict(zip(names, node.args, strict=False))
            if any(re.fullmatch("[0-8]", ast.unparse(given[n])) for n in counted if n in given):
                return replace(cause, code=call.caller.code, line=line)
    return cause


def handed_line(program: Program, code: CodeType, line: int) -> tuple[CodeType, int] | None:
    """Return the one line that gives a number to the depth which a call hands on."""
    module = program.tree_of(code)
    nodes = [*ast.walk(program.definition_of(code) or module)]
    given = {n.id for n in nodes if isinstance(n, ast.Name) and n.lineno == line}

    def limits_in(scope: Iterable[ast.AST]) -> list[ast.Constant]:
        assigned = [node for node in scope if isinstance(node, ast.Assign)]
        return depth_limits([n for n in assigned if ast.unparse(n.targets[0]) in given], set())

    if not (limits := limits_in(nodes)):  # it may be a setting at the top of the file
        code, limits = compile("", code.co_filename, "exec"), limits_in(module.body)
    return (code, limits[0].lineno) if len(limits) == 1 else None


def is_a_depth(program: Program, name: str) -> bool:
    """Say whether a variable is named for a depth, or compared with one."""
    tests = [[n.left, *n.comparators] for n in program.nodes if isinstance(n, ast.Compare)]
    sides = [[*map(_last_name, test)] for test in tests]
    names = [name, *(other for each in sides if name in each for other in each)]
    return any(re.search(DEPTH, each) for each in names)


def setting_line(run: Run, name: str, value: int) -> tuple[CodeType, int] | None:
    """Return the one line that gives a variable this number or, failing that, hands it a value."""
    given = [
        (file, node.lineno, ast.unparse(node))
        for module, file in run.program.files.items()
        for node in _values(run.program.trees[module], name)
    ]
    handed = [each for each in given if not re.fullmatch(rf"\d|(self\.)?{name}", each[2])]
    made = [
        (file, argument.lineno, str(value))
        for module, file in run.program.files.items()
        for argument in _given_to_a_class(run.program, run.program.trees[module], name)
        if ast.unparse(argument) == str(value)
    ]
    found = [each for each in given if each[2] == str(value)] or made or handed
    if len(found) != 1:
        return None
    file, line, _ = found[0]
    return run.code_at(file, line), line


def _given_to_a_class(program: Program, tree: ast.AST, name: str) -> Iterator[ast.expr]:
    """Yield each argument that an `__init__` keeps in an attribute, as the 2 in `Player(2)`."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for kind in [node for node in program.nodes if isinstance(node, ast.ClassDef)]:
        for init in kind.body:
            if isinstance(init, ast.FunctionDef) and init.name == "__init__":
                kept = {*map(ast.unparse, _values(init, name))}
                for call in [c for c in calls if _last_name(c.func) == kind.name]:
                    given = dict(zip([p.arg for p in init.args.args[1:]], call.args, strict=False))
                    given |= {each.arg: each.value for each in call.keywords if each.arg}
                    yield from (given[parameter] for parameter in kept & given.keys())


def _values(tree: ast.AST, name: str) -> Iterator[ast.expr]:
    """Yield what is assigned to a variable or an attribute, or passed under its name."""
    for node in ast.walk(tree):
        match node:
            case ast.keyword(arg, value) if arg == name:
                yield value
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pairs = zip(targets, values, strict=False)
                yield from (value for target, value in pairs if _last_name(target) == name)
            case ast.Assign([target, *_], value) if _last_name(target) == name:
                yield value


def _last_name(node: ast.expr) -> str:
    return ast.unparse(node).split(".")[-1]


def _depths(node: ast.AST, searches: set[str]) -> Iterator[ast.expr]:
    match node:
        case ast.Assign([name], value) | ast.Compare(name, _, [value]):
            yield from [value] if re.search(DEPTH, ast.unparse(name)) else []
        case ast.Call(ast.Name(called) | ast.Attribute(_, called), given, named):
            yield from (each.value for each in named if re.search(DEPTH, each.arg or ""))
            yield from (each for each in given if called in searches and _is_no_player(each))


def _is_no_player(node: ast.expr) -> bool:
    """A 1 or a 2 that is given with no name is more often a player than a depth."""
    return isinstance(node, ast.Constant) and node.value not in (1, 2)
