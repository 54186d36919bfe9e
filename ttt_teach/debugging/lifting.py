"""Making a move function for a program that picks its move in the midst of its game loop."""

import ast
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any

from ttt_teach.debugging.calling import CallGraph
from ttt_teach.debugging.reading import definitions

Scope = ast.Module | ast.FunctionDef


def lift(tree: ast.Module, graph: CallGraph) -> bool:
    """Wrap the lines that pick a move in a function that is called on the spot, if there are any.

    They are a loop over trial moves, a call of the search and what is done with its answer or,
    with no search, the branch for the program's turn.
    """
    talkers = [each for each in definitions(tree) if graph.leads_to_a_person(each.name)]
    scopes: list[Scope] = [tree, *talkers]
    found = [(s, *place) for s in scopes for place in _searching(s.body, graph, _is_a_loop)]
    found = found or [(s, *p) for s in scopes for p in _searching(s.body, graph, _is_a_call)]
    for scope, block, loop in found:
        if loop in block:  # or it went with an earlier one
            place = block.index(loop)
            # Only settings such as `best = -2` go with it: the person's move may be just above.
            before = [*takewhile(lambda s: _is_a_setting(s, graph), block[:place][::-1])]
            after = [*takewhile(lambda s: _can_move(s, graph), block[place:])]
            lines = slice(place - len(before), place + len(after))
            block[lines] = _wrapped(block[lines], scope)
    turns = [(s, block) for s in scopes if not graph.searches for block in _turns(s, graph)]
    if not (turns or graph.searches):
        turns = [(scope, block) for scope in scopes for block in _replies(scope, graph)]
    starts = [(scope, block, 0) for scope, block in turns]
    if not (turns or graph.searches):
        starts = [(scope, *place) for scope in scopes for place in _after_the_person(scope, graph)]
    for scope, block, start in starts:
        movable = [*takewhile(lambda s: _can_move(s, graph), block[start:])]
        lines = slice(start, start + len(movable))
        if block[lines]:  # or it begins with a turn that is already wrapped
            block[lines] = _wrapped(block[lines], scope)
    return bool(found or starts)


def _turns(scope: Scope, graph: CallGraph) -> Iterator[list[ast.stmt]]:
    """Yield each branch that may be the program's turn: the other one waits for the person."""
    for node in _branches(scope):
        if node.orelse:
            other = node.orelse
            if len(other) == 1 and isinstance(other[0], ast.If):  # `elif turn == COMPUTER:`
                other = other[0].body
            for own, persons in ((node.body, other), (other, node.body)):
                lines = [*takewhile(lambda s: _can_move(s, graph), own)]
                is_a_choice = any(graph.used(s) or "rand" in ast.unparse(s) for s in lines)
                if is_a_choice and any(_waits(statement, graph) for statement in persons):
                    yield own


def _branches(scope: Scope) -> Iterator[ast.If]:
    return (node for node in _statements(scope) if isinstance(node, ast.If))


def _statements(scope: Scope) -> Iterator[ast.stmt]:
    waiting = list(scope.body)
    for node in waiting:
        yield node
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            waiting += [*getattr(node, "body", []), *getattr(node, "orelse", [])]


def _replies(scope: Scope, graph: CallGraph) -> Iterator[list[ast.stmt]]:
    """Yield the innermost branches that look the board over in a loop, and may draw lots."""
    blocks = []
    for node in _branches(scope):
        lines = [*takewhile(lambda s: _can_move(s, graph), node.body)]
        has_a_loop = any(isinstance(line, ast.For) for line in lines)
        if has_a_loop and any("rand" in ast.unparse(line) for line in lines):
            blocks.append(node.body)
    for block in blocks:
        inside = {node for line in block for node in ast.walk(line)}
        if not any(other is not block and other[0] in inside for other in blocks):
            yield block


def _after_the_person(scope: Scope, graph: CallGraph) -> Iterator[tuple[list[ast.stmt], int]]:
    """Yield the place in a game loop where lines that pick a cell follow the person's turn."""
    loops = [node for node in _statements(scope) if isinstance(node, ast.While | ast.For)]
    for block in [loop.body for loop in loops]:
        waits = [place for place, line in enumerate(block) if _waits(line, graph)]
        picks = [n for n, line in enumerate(block) if _can_move(line, graph) and _picks(line)]
        yield from [(block, start) for start in picks if waits and start > waits[0]][:1]


def _picks(statement: ast.stmt) -> bool:
    """Say whether a statement draws lots, or is a loop that fills a cell and stops."""
    nodes = [*ast.walk(statement)] if isinstance(statement, ast.For | ast.While) else []
    fills = any(isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store) for n in nodes)
    stops = any(isinstance(node, ast.Break) for node in nodes)
    return "rand" in ast.unparse(statement) or (fills and stops)


def _is_a_loop(statement: ast.stmt, graph: CallGraph) -> bool:
    loops = any(isinstance(node, ast.comprehension | ast.Lambda) for node in ast.walk(statement))
    is_a_loop = isinstance(statement, ast.For) or (isinstance(statement, ast.Assign) and loops)
    return is_a_loop and bool(graph.used(statement) & graph.searches)


def _is_a_call(statement: ast.stmt, graph: CallGraph) -> bool:
    is_simple = isinstance(statement, ast.Assign | ast.Expr)
    return is_simple and any(map(graph.leads_to_a_search, graph.used(statement)))


def _searching(
    block: list[ast.stmt], graph: CallGraph, is_wanted: Callable[[ast.stmt, CallGraph], bool]
) -> Iterator[tuple[list[ast.stmt], ast.stmt]]:
    """Yield each statement that comes to the search in the wanted way, with its block."""
    for statement in block:
        if is_wanted(statement, graph) and _can_move(statement, graph):
            yield block, statement
        elif not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            for inner in ("body", "orelse"):
                yield from _searching(getattr(statement, inner, []), graph, is_wanted)


def _is_a_setting(statement: ast.stmt, graph: CallGraph) -> bool:
    is_plain = isinstance(statement, ast.Assign) and not any(
        isinstance(target, ast.Subscript | ast.Attribute) for target in statement.targets
    )
    return is_plain and _can_move(statement, graph) and not graph.used(statement)


def _can_move(statement: ast.stmt, graph: CallGraph) -> bool:
    """Say whether a statement waits for nobody, and would do the same in a function of its own."""
    bound = ast.Return | ast.Global | ast.FunctionDef | ast.ClassDef | ast.ImportFrom
    is_bound = any(isinstance(node, bound) for node in ast.walk(statement))
    return not (is_bound or _leaves_the_loop(statement) or _waits(statement, graph))


def _leaves_the_loop(node: ast.AST) -> bool:
    if isinstance(node, ast.For | ast.While):
        return any(map(_leaves_the_loop, node.orelse))
    parts = ast.iter_child_nodes(node)
    return isinstance(node, ast.Break | ast.Continue) or any(map(_leaves_the_loop, parts))


def _waits(statement: ast.stmt, graph: CallGraph) -> bool:
    asks = any(wait in ast.unparse(statement) for wait in ("input(", "event.get("))
    return asks or any(map(graph.leads_to_a_person, graph.used(statement)))


def _wrapped(lines: list[ast.stmt], scope: Scope) -> list[ast.stmt]:
    """Return a definition and its call. The variables stay those of the scope around it."""
    nodes = [node for line in lines for node in ast.walk(line)]
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    declared = {name for n in ast.walk(scope) if isinstance(n, ast.Global) for name in n.names}
    local = stored - declared if isinstance(scope, ast.FunctionDef) else set()
    shared = [f"nonlocal {name}" for name in local] + [f"global {n}" for n in stored - local]
    text = f"def f(): {'; '.join(shared) or 'pass'}\nf()\nif False: {' = '.join([*local, 'None'])}"
    made: list[Any] = ast.parse(text).body
    for node in (node for statement in made for node in ast.walk(statement)):
        ast.copy_location(node, lines[0])
    made[0].name = made[1].value.func.id = f"{getattr(scope, 'name', '<module>')}:{lines[0].lineno}"
    made[0].body, made[0].end_lineno = made[0].body + lines, lines[-1].end_lineno
    return made
