"""Changes that mend a variable in the wrong scope: one that all calls share, or the real board."""

import ast
from collections.abc import Iterator

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.editing import Change, Words, names_set_in, nodes_of, with_fields

_KEPT = "{{name: value for name, value in {scope}.items() if name in {names}}}"
_AROUND = "(lambda kept, value: ({scope}.update(kept), value)[1])({kept}, 0)"


def changes_of_scope(definition: ast.FunctionDef, words: Words) -> Iterator[Change]:
    nodes = nodes_of(definition)
    yield from _on_the_given_board(definition, nodes, words)
    yield from _made_afresh(definition, nodes, words)
    if definition.name in words.searches:
        for scope, places in _shared(nodes, words).items():
            yield from _unshared(definition, scope, places, words)


def _on_the_given_board(
    definition: ast.FunctionDef, nodes: list[ast.AST], words: Words
) -> Iterator[Change]:
    """Read a parameter wherever a function reads a board that it was not given."""
    given = [each.arg for each in definition.args.args if each.arg != "self"]
    own = {*given, *names_set_in(nodes)}
    others = {text for name in words.boards for text in (name, f"self.{name}")} - own
    named = [node for node in nodes if isinstance(node, ast.Name | ast.Attribute)]
    reads = [n for n in named if isinstance(n.ctx, ast.Load) and ast.unparse(n) in others]
    for name in given if reads else ():
        yield [(node, ast.Name(name, ast.Load())) for node in reads], mistakes.wrong_board


def _made_afresh(
    definition: ast.FunctionDef, nodes: list[ast.AST], words: Words
) -> Iterator[Change]:
    """Give each call its own list, where it adds to a default argument or a search to a global."""
    arguments = definition.args
    defaults = dict(
        zip([a.arg for a in arguments.args[::-1]], arguments.defaults[::-1], strict=False)
    )
    own = names_set_in(nodes) | {each.arg for each in arguments.args}
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(name), "append"):
                is_a_default = isinstance(defaults.get(name), ast.List)
                if is_a_default or (name not in own and definition.name in words.searches):
                    place = defaults.get(name, node)
                    body = [*ast.parse(f"{name} = []").body, *definition.body]
                    whole = (definition, with_fields(definition, body=body))
                    yield [(place, place), whole], mistakes.shared_variable


def _shared(nodes: list[ast.AST], words: Words) -> dict[str, dict[str, ast.AST]]:
    """Return the globals and the attributes that a function sets, each with the line to blame."""
    declared = {name: n for n in nodes if isinstance(n, ast.Global) for name in n.names}
    stores = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    shared: dict[str, dict[str, ast.AST]] = {}
    for node in stores:
        match node:
            case ast.Name(name) if name in declared and name not in words.boards:
                shared.setdefault("globals()", {})[name] = declared[name]
            case ast.Attribute(ast.Name("self"), name) if name not in words.boards | words.winners:
                shared.setdefault("vars(self)", {}).setdefault(name, node)
    return shared


def _unshared(
    definition: ast.FunctionDef, scope: str, places: dict[str, ast.AST], words: Words
) -> Iterator[Change]:
    """Put the variables back after each deeper call, or else as each call ends."""
    calls = [node for node in nodes_of(definition) if isinstance(node, ast.Call)]
    deeper = [c for c in calls if ast.unparse(c.func).rpartition(".")[2] in words.searches]
    for names in dict.fromkeys([*((name,) for name in places), tuple(places)]):
        kept, place = _KEPT.format(scope=scope, names=names), places[names[0]]
        around = ast.parse(_AROUND.format(scope=scope, kept=kept), mode="eval").body
        assert isinstance(around, ast.Call)
        edits = [(call, with_fields(around, args=[around.args[0], call])) for call in deeper]
        yield [(place, place), *edits], mistakes.shared_variable
        keep, restore = ast.parse(f"_kept = {kept}; {scope}.update(_kept)").body
        body = [keep, ast.Try(definition.body, [], [], [restore])]
        whole = (definition, with_fields(definition, body=body))
        yield [(place, place), whole], mistakes.shared_variable
