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


def setting_line(run: Run, name: str, value: int) -> tuple[CodeType, int] | None:
    """Return the one line that gives a variable this number or, failing that, hands it a value."""
    given = [
        (file, node.lineno, ast.unparse(node.value))
        for module, file in run.program.files.items()
        for node in ast.walk(run.program.trees[module])
        if isinstance(node, ast.keyword | ast.Assign) and _variable(node) == name
    ]
    handed = [each for each in given if not re.fullmatch(rf"\d|(self\.)?{name}", each[2])]
    found = [each for each in given if each[2] == str(value)] or handed
    if len(found) != 1:
        return None
    file, line, _ = found[0]
    return run.code_at(file, line), line


def _variable(node: ast.keyword | ast.Assign) -> str | None:
    return (
        node.arg if isinstance(node, ast.keyword) else ast.unparse(node.targets[0]).split(".")[-1]
    )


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
