"""The small changes that may mend a function. Each undoes a slip that people make."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import inf
from types import FunctionType
from typing import Any

from ttt_teach.checking import repairs, rewriting
from ttt_teach.checking.slips import SLIPS
from ttt_teach.debugging import mistakes
from ttt_teach.debugging.editing import (
    Change,
    Edits,
    Words,
    calls_a_search,
    is_int,
    nodes_of,
    other_marks,
    renamed,
    stores_in,
    with_fields,
)
from ttt_teach.debugging.undoing import changes_of_undoing
from ttt_teach.exercises.negamax_mistakes import child_not_negated, window_not_turned
from ttt_teach.exercises.start import blanks_as_line

_COMPARISONS: dict[type, list[type]] = {
    ast.Gt: [ast.Lt, ast.GtE],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.GtE: [ast.LtE, ast.Gt],
    ast.LtE: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot, ast.Eq],
    ast.IsNot: [ast.Is, ast.NotEq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_OPPOSITES = {"max": "min", "argmax": "argmin", "any": "all"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def common_changes(
    function: FunctionType, definition: ast.FunctionDef, words: Words
) -> Iterator[Change]:
    cut_offs = _cut_offs(definition)
    for slip in SLIPS:
        if slip.repairs in (repairs.compare_each, repairs.return_after_the_loop):
            collector = _Collector(function, definition)
            list(slip.repairs(collector))
            found = [e for e in collector.found if e and e[0][0] not in cut_offs]
            places = {edits[-1][0]: edits for edits in found[::-1]}
            if len(places) == 2:  # once for each player, and half a repair may do harm
                yield [edit for edits in [*places.values()][::-1] for edit in edits], slip.mistake
            yield from ((edits, slip.mistake) for edits in found)
    nodes = nodes_of(definition)
    indices = [n.slice for n in nodes if isinstance(n, ast.Subscript) and is_int(n.slice)]
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    parameters: list[ast.expr] = [ast.Name(each.arg, ast.Load()) for each in definition.args.args]
    cells = sorted({ast.literal_eval(index) for index in indices})
    yield from _as_negamax(definition, nodes)
    yield from _stored_in_vain(nodes)
    yield from _a_childs_move(nodes, words)
    yield from _in_every_copy(nodes, words)
    yield from changes_of_undoing(definition, words)
    yield from _in_order(definition, nodes)
    for node in nodes:
        if node in indices and len(cells) >= 3:
            others: list[ast.AST] = [ast.Constant(cell) for cell in cells]
        else:
            others = [*_in_place_of(node), *other_marks(node, words)]
        others += renamed(node, words.searches)
        if isinstance(node, ast.Name) and node.id in words.functions and node not in called:
            others += [ast.Call(node, given, []) for given in ([], parameters[:1])]
        yield from (([(node, new)], None) for new in others)
        yield from _branches_exchanged(node, words)
        if isinstance(node, ast.If):  # it was copied from the other player's, and left as it was
            inside = ast.walk(with_fields(node, orelse=[]))
            swaps = [(part, new) for part in inside for new in other_marks(part, words)[:1]]
            yield from [(swaps, None)] if len(swaps) > 2 else []
        match node:
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Constant() as compared]):
                yield from (([(compared, ast.Constant(mark))], None) for mark in words.marks)
            case ast.For(_, moves) if _changes(node, moves):
                copied = ast.Call(ast.Name("list", ast.Load()), [moves], [])
                yield [(moves, copied)], mistakes.list_changed_in_loop
            case ast.Assign(_, value) if source := _copied_lightly(value):
                deep = ast.parse(f"__import__('copy').deepcopy({ast.unparse(source)})", mode="eval")
                yield [(value, deep.body)], mistakes.move_not_undone
            case ast.If(ast.Compare(left, [ast.Gt() | ast.Lt() | ast.GtE() | ast.LtE()], [right])):
                for kept, value in ((left, right), (right, left)):  # the best so far is not kept
                    if isinstance(kept, ast.Name):
                        keep = ast.Assign([ast.Name(kept.id, ast.Store())], value)
                        yield [(node, with_fields(node, body=[keep, *node.body]))], None
            case ast.If(ast.Compare(_, [ast.In()], [table])) if stores := stores_in(nodes, table):
                yield [(store, ast.Pass()) for store in stores[::-1]], None  # the last is blamed
            case ast.If(test):
                yield from (([(test, new)], blanks_as_line) for new in _if_filled(test, words))


def _changes(loop: ast.AST, moves: ast.expr) -> bool:
    calls = (f"{ast.unparse(moves)}.{verb}(" for verb in ("remove", "pop", "append"))
    return any(call in ast.unparse(loop) for call in calls)


def _cut_offs(definition: ast.FunctionDef) -> set[ast.AST]:
    """Return the lines that prune. They leave a loop early on purpose."""
    tests = [node for node in ast.walk(definition) if isinstance(node, ast.If)]
    pruning = [each for each in tests if re.search("(?i)alpha|beta", ast.unparse(each.test))]
    return {line for each in pruning for line in each.body if isinstance(line, ast.Return)}


def _as_negamax(definition: ast.FunctionDef, nodes: list[ast.AST]) -> Iterator[Change]:
    """Turn round the value of a search's one call of itself, unless it already does."""
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    own = [call for call in calls if ast.unparse(call.func).rpartition(".")[2] == definition.name]
    turned = [node.operand for node in nodes if isinstance(node, ast.UnaryOp)]
    if len(own) == 1 and own[0] not in turned:
        yield [(own[0], ast.UnaryOp(ast.USub(), own[0]))], child_not_negated


def _branches_exchanged(node: ast.AST, words: Words) -> Iterator[Change]:
    """Have each player's branch of a search do what the other's did."""
    match node:
        case ast.If(_, body, [ast.If(_, other, []) as second]):
            if calls_a_search(second, words):
                exchanged = with_fields(node, body=other, orelse=[with_fields(second, body=body)])
                yield [(node, exchanged)], mistakes.swapped_players


def _if_filled(test: ast.expr, words: Words) -> list[ast.AST]:
    """Return a test of cells that also asks one of them not to be empty."""
    read = [part for part in ast.walk(test) if isinstance(part, ast.Subscript)]
    pairs = product(read[:2] if _compares_cells(test) else [], words.blanks)
    filled = [ast.Compare(cell, [ast.NotEq()], [ast.Constant(blank)]) for cell, blank in pairs]
    return [ast.BoolOp(ast.And(), [test, each]) for each in filled]


def _in_every_copy(nodes: list[ast.AST], words: Words) -> Iterator[Change]:
    """Make one change to a comparison wherever it was copied, as for each kind of lane."""
    copies: dict[object, list[ast.Compare]] = {}
    for node in nodes:
        match node:
            case ast.Compare(ast.Subscript(), [ast.Eq() | ast.NotEq() as operator], [right]):
                copies.setdefault((type(operator), ast.unparse(right)), []).append(node)
    for alike in [each for each in copies.values() if len(each) > 2]:
        yield [(node, _in_place_of(node)[0]) for node in alike], None


def _in_order(definition: ast.FunctionDef, nodes: list[ast.AST]) -> Iterator[Change]:
    """Exchange two parameters that a call hands on in the other order, as alpha and beta."""
    neighbours = [*pairwise(each.arg for each in definition.args.args)]
    for call in [node for node in nodes if isinstance(node, ast.Call)]:
        for first, second in pairwise(call.args):
            texts = [ast.unparse(first), ast.unparse(second)]
            if (texts[1], texts[0]) in neighbours:
                yield [(first, second), (second, first)], None
            elif texts in [[f"-{a}", f"-{b}"] for a, b in neighbours]:  # negamax turns them round
                yield [(first, second), (second, first)], window_not_turned


def _stored_in_vain(nodes: list[ast.AST]) -> Iterator[Change]:
    """Give a value that is put in a variable which nothing reads to another variable."""
    names = [node for node in nodes if isinstance(node, ast.Name)]
    stored = [name for name in names if isinstance(name.ctx, ast.Store)]
    read = {name.id for name in names if name not in stored}
    others = sorted(read & {name.id for name in stored})
    for name, other in product([name for name in stored if name.id not in read], others):
        yield [(name, with_fields(name, id=other))], None


def _a_childs_move(nodes: list[ast.AST], words: Words) -> Iterator[Change]:
    """Keep the move that a loop tries, where it keeps the one that the search below gave back."""
    for loop in [node for node in nodes if isinstance(node, ast.For)]:
        assigned = [node for node in ast.walk(loop) if isinstance(node, ast.Assign)]
        below = [each for each in assigned if calls_a_search(each.value, words)]
        answers = {n.id for a in below for n in ast.walk(a.targets[0]) if isinstance(n, ast.Name)}
        tried = ast.parse(ast.unparse(loop.target), mode="eval").body
        for each in assigned:
            if re.split(r"[.\[]", ast.unparse(each.value))[0] in answers:
                yield [(each.value, tried)], None


def _compares_cells(test: ast.expr) -> bool:
    """Say whether a test does more than to hold one cell against a constant."""
    match test:
        case ast.Compare(ast.Subscript(), _, [ast.Name() | ast.Constant()]):
            return False
    return True


def _in_place_of(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Compare(ast.Call() as asked, [ast.Eq() | ast.Is()], [ast.Constant(True)]):
            return [asked, ast.UnaryOp(ast.Not(), asked)]
        case ast.Compare(left, [operator], right):
            return [ast.Compare(left, [kind()], right) for kind in _COMPARISONS[type(operator)]]
        case ast.Constant(bool(flag)):
            return [ast.Constant(not flag)]
        case ast.Constant(int(number)):
            return [ast.Constant(each) for each in sorted({-number, 0, 9, 100, -100} - {number})]
        case ast.Constant("inf" | "-inf" as text):
            return [ast.Constant(-float(text))]
        case ast.Name(name, ast.Load()) if name in _OPPOSITES:
            return [ast.Name(_OPPOSITES[name], ast.Load())]
        case ast.Attribute(_, "inf") | ast.Name("inf" | "infinity"):
            return [ast.Constant(-inf)]
        case ast.Attribute(owner, name, ast.Load()) if name in _OPPOSITES:
            return [ast.Attribute(owner, _OPPOSITES[name], ast.Load())]
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            return [operand]
        case ast.BoolOp(operator, values):
            return [ast.BoolOp(ast.Or() if isinstance(operator, ast.And) else ast.And(), values)]
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            return [ast.BinOp(left, ast.Sub() if isinstance(sign, ast.Add) else ast.Add(), right)]
        case ast.Expr(ast.Compare(ast.Subscript() | ast.Name() as left, [ast.Eq()], [right])):
            return [ast.Assign([with_fields(left, ctx=ast.Store())], right)]
        case ast.Expr(ast.Call() | ast.Name() as value):
            return [ast.Return(value)]
        case ast.Call(ast.Name("abs"), [number]):
            return [number]
        case ast.Break():
            return [ast.Continue()]
        case ast.If(_, _, [ast.If() as second]):  # the two rules are tried in the other order
            return [with_fields(second, orelse=[with_fields(node, orelse=second.orelse)])]
    return []


def _copied_lightly(value: ast.expr) -> ast.expr | None:
    """Return what an expression copies without its rows, or only gives another name."""
    match value:
        case ast.Call(ast.Attribute(_, "copy") | ast.Name("list" | "copy"), [source]):
            return source
        case ast.Call(ast.Attribute(source, "copy"), []):
            return source
        case ast.Subscript(source, ast.Slice(None, None, None)):
            return source
        case ast.Name() | ast.Attribute():
            return value
    return None


class _Collector(rewriting.Program):
    """Takes the edits that `check` would make to a learner's function."""

    def __init__(self, function: FunctionType, definition: ast.FunctionDef) -> None:
        self.trees = {function: definition}
        self.found: list[Edits] = []

    def edited(
        self, edits: Iterable[tuple[Any, ast.AST]], sure: bool = True
    ) -> Iterator[rewriting.Repair]:
        self.found.append(list(edits))
        return iter(())
