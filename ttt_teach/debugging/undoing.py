"""The changes that mend the taking back of a trial move."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise, product

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.editing import (
    Change,
    Words,
    as_one,
    blocks_of,
    calls_a_search,
    nodes_of,
    with_fields,
)
from ttt_teach.debugging.grids import BLANKS


def changes_of_undoing(definition: ast.FunctionDef, words: Words) -> Iterator[Change]:
    nodes = nodes_of(definition)
    yield from _only_compared(nodes, words)
    yield from _other_blanks(nodes, words)
    yield from _taken_back(definition, words)
    yield from _winner_forgotten(nodes, words)
    yield from _only_when_free(nodes, words)


def _only_compared(nodes: list[ast.AST], words: Words) -> Iterator[Change]:
    """Empty a cell where a line only asks whether it is empty, with `==` for `=`."""
    edits = []
    for node in nodes:
        match node:
            case ast.Expr(ast.Compare(ast.Subscript() as cell, [ast.Eq()], [ast.Constant(blank)])):
                emptied = ast.Assign([with_fields(cell, ctx=ast.Store())], ast.Constant(blank))
                edits += [(node, emptied)] if blank in words.blanks else []
    yield from [(edits, mistakes.move_not_undone)] if edits else []


def _other_blanks(nodes: list[ast.AST], words: Words) -> Iterator[Change]:
    """Use the board's own blank wherever a cell is given another, or held against one."""
    alike: dict[str, list[ast.Constant]] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Subscript()], value) | ast.Compare(ast.Subscript(), _, [value]):
                if isinstance(value, ast.Constant) and _may_be_a_blank(value.value):
                    alike.setdefault(repr(value.value), []).append(value)
    for others, own in product(alike.values(), words.blanks):
        if others[0].value not in (own, *words.marks, "0"):
            yield [(each, ast.Constant(own)) for each in others], mistakes.wrong_blank


def _may_be_a_blank(value: object) -> bool:
    return str(value).strip() in (*BLANKS, "None", "0")


def _taken_back(definition: ast.FunctionDef, words: Words) -> Iterator[Change]:
    """Empty a cell again after the search that follows its trial move, here or in each branch."""
    edits = []
    for block, blank in product(blocks_of(definition), words.blanks):
        stored = [ast.unparse(each.targets[0]) for each in block if isinstance(each, ast.Assign)]
        for move, search in pairwise(block):
            match move:
                case ast.Assign([ast.Subscript() as cell]) if calls_a_search(search, words):
                    undo = ast.Assign([cell], ast.Constant(blank))
                    if stored.count(ast.unparse(cell)) == 1:
                        edits.append((search, as_one(search, undo)))
    yield from (([edit], mistakes.move_not_undone) for edit in edits)
    yield from [(edits, mistakes.move_not_undone)] if len(edits) > 1 else []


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


def _only_when_free(nodes: list[ast.AST], words: Words) -> Iterator[Change]:
    """Pass over the taken cells, in a loop that tries a move on every cell and then empties it."""
    for node, blank in product(nodes, words.blanks):
        match node:
            case ast.For(_, _, [ast.Assign([ast.Subscript() as cell]), *_] as body):
                is_free = ast.parse(f"{ast.unparse(cell)} == {blank!r}", mode="eval").body
                guarded = with_fields(node, body=[ast.If(is_free, body, [])])
                yield from [([(node, guarded)], mistakes.taken_cell)] * calls_a_search(node, words)
