"""The small changes that may mend a function. Each undoes a slip that people make."""

import ast
import copy
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from math import inf
from types import FunctionType
from typing import Any

from ttt_teach.checking import repairs, rewriting
from ttt_teach.checking.mistake import Mistake
from ttt_teach.checking.slips import SLIPS
from ttt_teach.debugging import mistakes
from ttt_teach.debugging.grids import BLANKS
from ttt_teach.exercises.negamax_mistakes import child_not_negated, window_not_turned
from ttt_teach.exercises.start import blanks_as_line

Edits = Sequence[tuple[Any, ast.AST]]  # old nodes and new. The first is on the line to blame.
Change = tuple[Edits, Mistake | None]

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


@dataclass(frozen=True)
class Words:
    """What one program's changes may be made of."""

    marks: list[Any]
    blanks: list[Any]
    players: set[str]  # the names that hold a mark
    searches: set[str]
    functions: set[str]
    winners: set[str]  # the attributes that note who has won
    boards: set[str]  # the globals and attributes that hold one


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
    indices = [n.slice for n in nodes if isinstance(n, ast.Subscript) and _is_int(n.slice)]
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    parameters: list[ast.expr] = [ast.Name(each.arg, ast.Load()) for each in definition.args.args]
    cells = sorted({ast.literal_eval(index) for index in indices})
    yield from _as_negamax(definition, nodes)
    yield from _stored_in_vain(nodes)
    yield from _a_childs_move(nodes, words)
    yield from _in_every_copy(nodes, words)
    yield from _only_compared(nodes, words)
    yield from _other_blanks(nodes, words)
    yield from _taken_back(definition, words)
    yield from _winner_forgotten(nodes, words)
    yield from _in_order(definition, nodes)
    for node in nodes:
        if node in indices and len(cells) >= 3:
            others: list[ast.AST] = [ast.Constant(cell) for cell in cells]
        else:
            others = [*_in_place_of(node), *_other_marks(node, words)]
        others += _renamed(node, words.searches)
        if isinstance(node, ast.Name) and node.id in words.functions and node not in called:
            others += [ast.Call(node, given, []) for given in ([], parameters[:1])]
        yield from (([(node, new)], None) for new in others)
        yield from _branches_exchanged(node, words)
        if isinstance(node, ast.If):  # it was copied from the other player's, and left as it was
            inside = ast.walk(with_fields(node, orelse=[]))
            swaps = [(part, new) for part in inside for new in _other_marks(part, words)[:1]]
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
            if _searches(second, words):
                yield (
                    [
                        (
                            node,
                            with_fields(node, body=other, orelse=[with_fields(second, body=body)]),
                        )
                    ],
                    mistakes.swapped_players,
                )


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


def _taken_back(definition: ast.FunctionDef, words: Words) -> Iterator[Change]:
    """Empty a cell again after the search that follows its trial move, here or in each branch."""
    edits = []
    for block, blank in product(_blocks(definition), words.blanks):
        stored = [ast.unparse(each.targets[0]) for each in block if isinstance(each, ast.Assign)]
        for move, search in pairwise(block):
            match move:
                case ast.Assign([ast.Subscript() as cell]) if _searches(search, words):
                    undo = ast.Assign([cell], ast.Constant(blank))
                    if stored.count(ast.unparse(cell)) == 1:
                        edits.append((search, as_one(search, undo)))
    yield from (([edit], mistakes.move_not_undone) for edit in edits)
    yield from [(edits, mistakes.move_not_undone)] if len(edits) > 1 else []


def _only_compared(nodes: list[ast.AST], words: Words) -> Iterator[Change]:
    """Empty a cell where a line only asks whether it is empty, with `==` for `=`."""
    edits = []
    for node in nodes:
        match node:
            case ast.Expr(ast.Compare(ast.Subscript(), [ast.Eq()], [ast.Constant(blank)])):
                edits += [(node, _in_place_of(node)[0])] if blank in words.blanks else []
    yield from [(edits, mistakes.move_not_undone)] if edits else []


def _other_blanks(nodes: list[ast.AST], words: Words) -> Iterator[Change]:
    """Use the board's own blank wherever a cell is given another, or held against one."""
    alike: dict[str, list[ast.Constant]] = {}
    for node in nodes:
        match node:
            case ast.Assign(
                [ast.Subscript()], ast.Constant(None | 0 | str()) as blank
            ) | ast.Compare(ast.Subscript(), _, [ast.Constant(None | 0 | str()) as blank]) if str(
                blank.value
            ).strip() in (*BLANKS, "None", "0"):
                alike.setdefault(repr(blank.value), []).append(blank)
    for others, own in product(alike.values(), words.blanks):
        if others[0].value not in (own, *words.marks, "0"):
            yield [(each, ast.Constant(own)) for each in others], mistakes.wrong_blank


def _winner_forgotten(nodes: list[ast.AST], words: Words) -> Iterator[Change]:
    """Clear the attribute that notes a winner, wherever a trial move is taken back."""
    blanks = "|".join(re.escape(repr(blank)) for blank in words.blanks)
    assignments = [node for node in nodes if isinstance(node, ast.Assign)]
    pairs = [
        (a, re.fullmatch(rf"(\w+)\.\w+\[.*\] = (?:{blanks})", ast.unparse(a))) for a in assignments
    ]
    for flag in sorted(words.winners):
        cleared = [(a, ast.parse(f"{undo[1]}.{flag} = None").body[0]) for a, undo in pairs if undo]
        edits = [(undo, as_one(undo, clear)) for undo, clear in cleared]
        yield from [(edits, mistakes.winner_not_undone)] if edits else []


def _searches(node: ast.AST, words: Words) -> bool:
    return any(f"{name}(" in ast.unparse(node) for name in words.searches)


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
        below = [each for each in assigned if _searches(each.value, words)]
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


def stores_in(nodes: list[ast.AST], table: ast.expr) -> list[ast.Assign]:
    return [
        node
        for node in nodes
        if isinstance(node, ast.Assign)
        and ast.unparse(node.targets[0]).startswith(f"{ast.unparse(table)}[")
    ]


def rare_changes(definition: ast.FunctionDef, words: Words) -> Iterator[Change]:
    nodes = nodes_of(definition)
    parameters = [argument.arg for argument in definition.args.args if argument.arg != "self"]
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names = [ast.Name(name, ast.Load()) for name in sorted({*stored, *parameters})]
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        if node not in called:
            yield from (([(node, new)], None) for new in _reworded(node, names))
    for block in _blocks(definition):
        yield from ((edits, None) for edits in _rearranged(block))
    scores = [
        n.value
        for n in nodes
        if isinstance(n, ast.Return) and n.value and not isinstance(n.value, ast.Name)
    ]
    constants = [node for node in nodes if isinstance(node, ast.Constant)]
    flags = [(c, ast.Constant(not c.value)) for c in constants if isinstance(c.value, bool)]
    swaps = [(n, new) for n in nodes for new in _other_marks(n, words)[:1]]
    negated = [(score, ast.UnaryOp(ast.USub(), score)) for score in scores]
    numbers = [pair for pair in negated if any(map(_is_int, ast.walk(pair[0])))]
    yield from ((edits, None) for edits in (numbers, negated, flags, swaps) if len(edits) > 1)


def nodes_of(definition: ast.FunctionDef) -> list[ast.AST]:
    """Return its nodes, but not those of what it prints."""
    nodes = [node for statement in definition.body for node in ast.walk(statement)]
    prints = [n for n in nodes if isinstance(n, ast.Expr) and ast.unparse(n).startswith("print(")]
    said = {node for statement in prints for node in ast.walk(statement)}
    return sorted(
        (node for node in nodes if node not in said and hasattr(node, "lineno")),
        key=lambda node: getattr(node, "lineno", 0),
    )


def _blocks(definition: ast.FunctionDef) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(definition):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list):
                yield block


def with_fields(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def as_one(*statements: ast.stmt) -> ast.stmt:
    return ast.If(ast.Constant(True), [*statements] or [ast.Pass()], [])


def _is_int(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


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


def _other_marks(node: ast.AST, words: Words) -> list[ast.AST]:
    match node:
        case ast.Constant(str(text)) if text in words.marks or text.upper() in ("X", "O", "0"):
            return [ast.Constant(mark) for mark in words.marks if mark != text]
    return _renamed(node, words.players)


def _renamed(node: ast.AST, names: set[str]) -> list[ast.AST]:
    """One of these names becomes another, as `max_value` becomes `min_value`."""
    match node:
        case ast.Name(name, ast.Load()) if name in names:
            return [with_fields(node, id=other) for other in sorted(names - {name})]
        case ast.Attribute(_, name, ast.Load()) if name in names:
            return [with_fields(node, attr=other) for other in sorted(names - {name})]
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
