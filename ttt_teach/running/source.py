"""A function's source, as a learner should see it."""

import ast
import inspect
import linecache
import re
import textwrap
from dataclasses import dataclass
from types import CodeType

from ttt_teach.running.code import owner


@dataclass(frozen=True)
class Source:
    lines: dict[int, str]  # by line number in the file or the cell
    statements: dict[int, ast.stmt]  # the innermost statement that each line belongs to
    docstring: range  # its line numbers
    tree: ast.FunctionDef | None = None

    @property
    def text(self) -> str:
        return "\n".join(self.lines.values())


def source_of(code: CodeType) -> Source:
    """Empty where Python has kept no source. Taught functions are cut down for learners.

    They lose their type annotations, and all of the docstring but its first line.
    """
    try:
        found, first = inspect.getsourcelines(code)
    except (OSError, SyntaxError):
        return Source({}, {}, range(0))
    own = [line for *_, line in code.co_lines() if line]
    if own and max(own) >= first + len(found):  # with no `def`, inspect takes one further up
        first, found = min(own), linecache.getlines(code.co_filename)[min(own) - 1 : max(own)]
    text = textwrap.dedent("".join(found))
    lines = dict(enumerate(text.splitlines(), first))
    try:
        function = ast.increment_lineno(ast.parse(text), first - 1).body[0]
    except (SyntaxError, IndexError):  # a lambda in the middle of a statement, or no statement
        return Source(lines, {}, range(0))
    if not isinstance(function, ast.FunctionDef):
        return Source(lines, {}, range(0))
    statements = {
        line: node
        for node in ast.walk(function)  # outer statements first, so that inner ones win
        if isinstance(node, ast.stmt) and node is not function
        for line in span(node)
    }
    docstring = span(function.body[0]) if ast.get_docstring(function) else range(0)
    if owner(code.co_filename) == "taught":
        if len(docstring) > 1:
            lines[docstring.start] += '"""'
            lines = {line: lines[line] for line in lines if line not in docstring[1:]}
        for node in ast.walk(function):
            if isinstance(node, ast.FunctionDef):
                lines[node.lineno] = " " * node.col_offset + _plain_header(node)
                for line in range(node.lineno + 1, node.body[0].lineno):
                    del lines[line]
            elif isinstance(node, ast.AnnAssign):
                lines[node.lineno] = re.sub(r": [^=]+ =", " =", lines[node.lineno], count=1)
    return Source(lines, statements, docstring, function)


def span(statement: ast.stmt) -> range:
    return range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)


def _plain_header(function: ast.FunctionDef) -> str:
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return f"def {function.name}({ast.unparse(function.args)}):"
