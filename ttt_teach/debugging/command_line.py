"""The arguments that a person might start a program with."""

import ast
import re
from itertools import islice, product

MOST = 8  # command lines to try
_WORD = re.compile(r"'([A-Za-z][\w-]{0,11})'")


def command_lines(nodes: list[ast.AST]) -> list[tuple[str, ...]]:
    """Return the arguments for each of its runs in turn. Every other run has none.

    >>> command_lines([*ast.walk(ast.parse("opens = sys.argv[1] == 'first'"))])[:4]
    [(), ('first',), (), ('X',)]
    """
    places = [node for node in nodes if isinstance(node, ast.Subscript)]
    numbers = [re.fullmatch(r"(?:sys\.)?argv\[([1-3])\]", ast.unparse(node)) for node in places]
    count = max((int(number[1]) for number in numbers if number), default=0)
    if not count:
        return [()]
    tests = [ast.unparse(node) for node in nodes if isinstance(node, ast.Compare)]
    direct, every = " ".join(test for test in tests if "argv" in test), " ".join(tests)
    # Some courses have a program start from a board that it is given.
    boards = [blank * 9 for blank in re.findall(r"'([._-])(?:\1{8})?'", every)]
    words = dict.fromkeys([*_WORD.findall(direct), *boards, *_WORD.findall(every), "X", "O"])
    lines = islice(product(words, repeat=count), MOST)
    return [each for line in lines for each in ((), line)]
