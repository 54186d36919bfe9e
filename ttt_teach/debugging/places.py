"""The change that mends a program which takes a place in its list of scores for a cell."""

import ast
from collections.abc import Iterator

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.editing import Change, Edits, as_one, nodes_of


def changes_of_place(definition: ast.FunctionDef) -> Iterator[Change]:
    """Keep a list of the moves beside that of their scores, and look the place up in it."""
    nodes = nodes_of(definition)
    for node in [each for each in nodes if isinstance(each, ast.Call)]:
        if (scores := _looked_through(node)) and (noting := _noting_the_moves(scores, nodes)):
            move = ast.Subscript(ast.Name("_tried", ast.Load()), node, ast.Load())
            yield [(node, move), *noting], mistakes.place_for_cell


def _looked_through(call: ast.Call) -> str | None:
    """Return the name of the list in which a call finds a place."""
    match call:
        case ast.Call(ast.Attribute(ast.Name(scores), "index")):
            return scores
        case ast.Call(ast.Attribute(_, "argmax" | "argmin"), [ast.Name(scores)]):
            return scores
    return None


def _noting_the_moves(scores: str, nodes: list[ast.AST]) -> Edits:
    after: dict[ast.stmt, str] = {}  # the line to add after each of these
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.ListComp(_, [loop])) if name == scores:
                after[node] = f"_tried = {ast.unparse(ast.ListComp(loop.target, [loop]))}"
            case ast.Assign([ast.Name(name)], ast.List([])) if name == scores:
                after[node] = "_tried = []"
            case ast.For(move):
                lines = [line for line in ast.walk(node) if isinstance(line, ast.Expr)]
                adds = [n for n in lines if ast.unparse(n).startswith(f"{scores}.append(")]
                after |= dict.fromkeys(adds, f"_tried.append({ast.unparse(move)})")
    return [(line, as_one(line, ast.parse(text).body[0])) for line, text in after.items()]
