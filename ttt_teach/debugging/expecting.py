"""The answers that a program is waiting for, going by what it compares an answer with."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from types import FrameType
from typing import Any

from ttt_teach.checking.trial import attempt
from ttt_teach.debugging.hardness import easier_levels

_WAYS_OUT = r"(?i)q|quit|exit|stop|help|undo|hint|re(start|set|sign)"


def expected_answers(tree: ast.Module, frame: FrameType) -> list[str]:
    """Return the texts that the answer to a question on this frame's line is held against."""
    scope = frame.f_globals | dict(frame.f_locals)
    values = [attempt(eval, each, scope) for each in _compared(tree, frame.f_lineno)]
    texts = {text for value in values for text in _texts_in(value)}
    return sorted(text for text in texts if text.strip() and not re.fullmatch(_WAYS_OUT, text))


@lru_cache
def _compared(tree: ast.Module, line: int) -> list[str]:
    """Return each constant or variable that is compared with what this line assigns."""
    nodes = [*ast.walk(tree)]
    asking = [n for n in nodes if isinstance(n, ast.Assign) and n.lineno <= line <= _end(n)]
    names = {ast.unparse(node.targets[0]) for node in asking}
    around = [n for n in nodes if isinstance(n, ast.FunctionDef) and n.lineno <= line <= _end(n)]
    found: list[ast.expr] = []
    for node in ast.walk(around[-1] if around else tree):
        match node:
            case ast.Compare(left, _, [other]) if _subject(left) in names:
                found.append(other)
            case ast.Subscript(table, key) if _subject(key) in names:
                found += [ast.Attribute(table, "keys")]
    texts = [ast.unparse(each).removesuffix("()") for each in found]
    return [text for text in texts if not re.search(r"\w\(", text)]  # a call might change things


def _end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _subject(node: ast.expr) -> str:
    """Return `answer` for `answer.strip().lower()`."""
    return re.sub(r"(\.\w+\(\))+$", "", ast.unparse(node))


def _texts_in(value: Any) -> Iterator[str]:
    value = value.__self__ if getattr(value, "__name__", "") == "keys" else value
    things = value if isinstance(value, list | tuple | set | dict) else [value]
    return (thing for thing in things if isinstance(thing, str))


def words_for(function: ast.FunctionDef | None) -> list[list[str]]:
    """Return the words that each parameter with no default is compared with, less easy levels.

    >>> words_for(ast.parse("def play(mark, board): mark in ('X', 'O')").body[0])
    [['X', 'O'], []]
    """
    if function is None:
        return [[], []]
    tests = [ast.unparse(node) for node in ast.walk(function) if isinstance(node, ast.Compare)]
    needed = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    own = (" ".join(test for test in tests if test.startswith(f"{p.arg} ")) for p in needed)
    words = ([*dict.fromkeys(re.findall(r"'(\w+)'", text))] for text in own)
    return [[word for word in each if word not in easier_levels(each)] for each in words]
