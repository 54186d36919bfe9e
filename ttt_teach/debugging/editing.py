"""What the small changes to a function are made of."""

import ast
import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ttt_teach.checking.mistake import Mistake

Edits = Sequence[tuple[Any, ast.AST]]  # old nodes and new. The first is on the line to blame.
Change = tuple[Edits, Mistake | None]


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


def nodes_of(definition: ast.FunctionDef) -> list[ast.AST]:
    """Return its nodes, but not those of what it prints."""
    nodes = [node for statement in definition.body for node in ast.walk(statement)]
    prints = [n for n in nodes if isinstance(n, ast.Expr) and ast.unparse(n).startswith("print(")]
    said = {node for statement in prints for node in ast.walk(statement)}
    return sorted(
        (node for node in nodes if node not in said and hasattr(node, "lineno")),
        key=lambda node: getattr(node, "lineno", 0),
    )


def blocks_of(definition: ast.FunctionDef) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(definition):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list):
                yield block


def stores_in(nodes: list[ast.AST], table: ast.expr) -> list[ast.Assign]:
    return [
        node
        for node in nodes
        if isinstance(node, ast.Assign)
        and ast.unparse(node.targets[0]).startswith(f"{ast.unparse(table)}[")
    ]


def is_int(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def calls_a_search(node: ast.AST, words: Words) -> bool:
    return any(f"{name}(" in ast.unparse(node) for name in words.searches)


def with_fields(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def as_one(*statements: ast.stmt) -> ast.stmt:
    return ast.If(ast.Constant(True), [*statements] or [ast.Pass()], [])


def other_marks(node: ast.AST, words: Words) -> list[ast.AST]:
    match node:
        case ast.Constant(str(text)) if text in words.marks or text.upper() in ("X", "O", "0"):
            return [ast.Constant(mark) for mark in words.marks if mark != text]
    return renamed(node, words.players)


def renamed(node: ast.AST, names: set[str]) -> list[ast.AST]:
    """One of these names becomes another, as `max_value` becomes `min_value`."""
    match node:
        case ast.Name(name, ast.Load()) if name in names:
            return [with_fields(node, id=other) for other in sorted(names - {name})]
        case ast.Attribute(_, name, ast.Load()) if name in names:
            return [with_fields(node, attr=other) for other in sorted(names - {name})]
    return []


def names_set_in(nodes: list[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
