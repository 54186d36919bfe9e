"""The changes that are tried last, as there are many and each seldom mends a function."""

import ast
from collections.abc import Iterator
from itertools import combinations, pairwise

from ttt_teach.debugging.editing import (
    Change,
    Edits,
    Words,
    as_one,
    blocks_of,
    is_int,
    names_set_in,
    nodes_of,
    other_marks,
    renamed,
    with_fields,
)


def rare_changes(definition: ast.FunctionDef, words: Words) -> Iterator[Change]:
    nodes = nodes_of(definition)
    parameters = [argument.arg for argument in definition.args.args if argument.arg != "self"]
    names = [ast.Name(name, ast.Load()) for name in sorted({*names_set_in(nodes), *parameters})]
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        if node not in called:
            yield from (([(node, new)], None) for new in _reworded(node, names))
    for block in blocks_of(definition):
        yield from ((edits, None) for edits in _rearranged(block))
    scores = [
        n.value
        for n in nodes
        if isinstance(n, ast.Return) and n.value and not isinstance(n.value, ast.Name)
    ]
    constants = [node for node in nodes if isinstance(node, ast.Constant)]
    flags = [(c, ast.Constant(not c.value)) for c in constants if isinstance(c.value, bool)]
    swaps = [(n, new) for n in nodes for new in other_marks(n, words)[:1]]
    negated = [(score, ast.UnaryOp(ast.USub(), score)) for score in scores]
    numbers = [pair for pair in negated if any(map(is_int, ast.walk(pair[0])))]
    yield from ((edits, None) for edits in (numbers, negated, flags, swaps) if len(edits) > 1)
    for pair in combinations(sorted(words.players), 2) if len(words.players) > 2 else ():
        exchanged = [(node, new) for node in nodes for new in renamed(node, {*pair})]
        is_of_both = len({ast.unparse(new) for _, new in exchanged}) > 1
        yield from [(exchanged, None)] if is_of_both else []


def _reworded(node: ast.AST, names: list[ast.Name]) -> Iterator[ast.AST]:
    match node:
        case ast.Name(name, ast.Load()):
            yield from (other for other in names if other.id != name)
            yield from (ast.UnaryOp(sign, node) for sign in (ast.Not(), ast.USub()))
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + step) for step in (1, -1, 2, -2))
        case ast.Attribute(ast.Name("self"), _, ast.Load()):
            yield from names
        case ast.Tuple([first, second], ast.Load()):
            yield with_fields(node, elts=[second, first])
        case ast.Call(_, arguments):
            yield ast.UnaryOp(ast.USub(), node)
            for one, other in combinations(range(len(arguments)), 2):
                swapped = list(arguments)
                swapped[one], swapped[other] = arguments[other], arguments[one]
                yield with_fields(node, args=swapped)
        case ast.Subscript(ast.Subscript(rows, row), column):
            yield with_fields(node, value=ast.Subscript(rows, column, ast.Load()), slice=row)
        case ast.BinOp(left, _, right):
            yield from (left, right, with_fields(node, left=right, right=left))
        case ast.BoolOp(_, values):
            yield from values
        case ast.If(test, body, orelse):
            yield from (as_one(*orelse), as_one(*body))
            yield with_fields(node, test=ast.UnaryOp(ast.Not(), test))
            yield with_fields(node, test=ast.Compare(test, [ast.IsNot()], [ast.Constant(None)]))
        case ast.Break() | ast.Continue() | ast.Assign() | ast.AugAssign() | ast.Return():
            yield ast.Pass()


def _rearranged(block: list[ast.stmt]) -> Iterator[Edits]:
    """Yield the edits that move a line: up, or into or out of the `if` or the loop above it."""
    for first, second in pairwise(block):
        yield [(first, second), (second, first)]
        if isinstance(first, ast.If | ast.For) and not first.orelse:
            yield [(second, ast.Pass()), (first, with_fields(first, body=[*first.body, second]))]
    for outer in block:
        if isinstance(outer, ast.If | ast.For) and len(outer.body) > 1:
            for line in outer.body:
                rest = with_fields(outer, body=[other for other in outer.body if other is not line])
                if line is outer.body[-1]:
                    yield [(line, line), (outer, as_one(rest, line))]
                elif isinstance(line, ast.Assign) and isinstance(outer, ast.For):
                    yield [(line, line), (outer, as_one(line, rest))]
