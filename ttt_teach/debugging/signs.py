"""Signs of a mistake in recordings of a search: where it stops, and the values that it gives."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Real

from ttt_teach.checking import general
from ttt_teach.checking.mistake import Mistake
from ttt_teach.debugging import cause, mistakes
from ttt_teach.debugging.scores import Scale, is_leaf, sign_of
from ttt_teach.debugging.study import Study
from ttt_teach.debugging.tree import board_of, depth_of
from ttt_teach.exercises import recursion, searches, start
from ttt_teach.games.brief import brief
from ttt_teach.tracing.recorder import Call, Node
from ttt_teach.tracing.trace import Trace

_RESULTS = {1: "a win for the program", 0: "a draw", -1: "a loss for the program"}


@dataclass(frozen=True)
class Sign:
    named: Mistake | None
    node: Node
    did: str
    due: str
    line: Callable[[Trace, Call], int]
    in_caller: bool = False  # the fault is in how the node was called
    is_listed: bool = False  # the fault is in its moves, which a helper may have listed


def at_the_end(study: Study) -> Iterator[Sign]:
    """Yield what is wrong with where it stops, and with how it scores a finished game."""
    steps = [node for node in study.nodes if node.parent and study.truth(node) is not None]
    for node in steps:
        if node.children and (winner := board_of(node).winner):
            due = f"{winner} has won, so it should stop."
            yield Sign(
                recursion.no_base_case, node, "It goes on to try moves.", due, cause.first_line
            )
    yield from _wins_alike(study, [node for node in steps if is_leaf(node)])
    wrong = [node for node in steps if is_leaf(node) and study.misjudges_the_end(node)]
    for node in wrong[:1]:
        assert study.scale
        named = None
        if all("." not in board_of(n).cells and study.scale.result(n) == 0 for n in wrong):
            named = start.full_before_won
        elif all(not board_of(n).winner and abs(study.scale.raw(n) or 0) > 100 for n in wrong):
            named = start.no_draw
        yield _wrong_value(study, named, node, cause.last_line)
    # A table answers at any depth. A limit answers for every open game at one depth.
    opened = {depth_of(node) for node in steps if node.children}
    for node in steps:
        is_deepest = depth_of(node) > max(opened, default=0)
        if node.returned and board_of(node).moves() and is_deepest and not _is_settled(study, node):
            did = f"It returns `{brief(node.value)}` without trying a move."
            yield Sign(mistakes.stops_early, node, did, "The game is not over.", cause.last_line)


def _is_settled(study: Study, node: Node) -> bool:
    """Say whether it may have seen that a move ends the game, as it does at any depth."""
    if len(board_of(node).moves()) > 1:
        return study.may_see_a_win(node)
    return not any(n.children for n in study.nodes if len(board_of(n).moves()) == 1)


def _wins_alike(study: Study, leaves: list[Node]) -> Iterator[Sign]:
    """Only negamax may score a win and a loss alike, since it turns each value round."""
    won, lost = ([n for n in leaves if study.truth(n) == result] for result in (1, -1))
    value = won[0].value if won and lost else None
    if isinstance(value, Real) and all(node.value == value for node in won + lost):
        above = [node.parent for node in won + lost if node.parent and node.parent.parent]
        handed_up = [node.value for node in above if len(node.children) == 1]
        if all(isinstance(each, Real) and (each < 0) == (value < 0) for each in handed_up):
            did = f"It returns `{brief(value)}`, just as it does when the program has won."
            yield Sign(None, lost[0], did, f"This is {_RESULTS[-1]}.", cause.last_line)


def in_the_values(study: Study) -> Iterator[Sign]:
    """Yield what is wrong with how it makes one value of its children's."""
    scale = study.scale
    if scale is None or study.seat.moment.run.caches():  # a cache hides some of the children
        return
    inner = [
        n for n in study.nodes if n.parent and n.children and n.returned and board_of(n).moves()
    ]
    for node in inner:
        if node.value is None:
            yield _wrong_value(study, general.returns_nothing, node, cause.last_line)
    for turn in "XO":
        forks = [n for n in inner if board_of(n).turn == turn and len(board_of(n).moves()) > 1]
        wrong = [n for n in forks if scale.result(n) != study.truth(n)]
        if len(forks) >= 5 and wrong and all(len(node.children) == 1 for node in forks):
            did = f"It returns `{brief(wrong[0].value)}` after trying one move."
            yield Sign(
                general.returns_in_loop,
                wrong[0],
                did,
                "The other moves have to be tried too.",
                cause.last_line,
            )
    rows = [row for n in inner if not study.may_see_a_win(n) and (row := _row(study, scale, n))]
    odd = [
        row for row in rows if sign_of(row.own) != sign_of(max(row.below)) and not row.is_a_bound
    ]
    # A node above one that is wrong may be wrong for that reason alone.
    for row in sorted(odd, key=lambda row: scale.result(row.node) == study.truth(row.node))[:1]:
        habit = _habit(scale, row, rows, odd)
        line = cause.last_line if habit is searches.returns_move else cause.deciding_line
        yield _wrong_value(study, habit, row.node, line)


@dataclass(frozen=True)
class Row:
    """A node's score and its children's, as if high were good for the player to move."""

    node: Node
    own: float
    below: list[float]
    is_a_bound: bool


def _row(study: Study, scale: Scale, node: Node) -> Row | None:
    side = 1 if board_of(node).turn == scale.mark else -1
    scores = [side * s for n in (node, *node.children) if (s := scale.score(n)) is not None]
    if len(scores) <= len(node.children):
        return None
    given = [thing for thing in node.arguments.values() if type(thing) in (int, float)]
    return Row(node, scores[0], scores[1:], study.has_a_window and scale.raw(node) in given)


def _habit(scale: Scale, row: Row, rows: list[Row], odd: list[Row]) -> Mistake | None:
    """Return the mistake that accounts for all the values on one player's turns."""
    turn = board_of(row.node).turn
    alike = [each for each in rows if board_of(each.node).turn == turn and not each.is_a_bound]
    both = len(Counter(board_of(each.node).turn for each in odd)) == 2
    habits: list[tuple[Mistake, Callable[[list[float]], float]]] = [
        (searches.best_starts_at_zero, lambda below: max(0, *below)),
        (mistakes.swapped_players if both else searches.no_alternation, min),
        (searches.returns_last_score, lambda below: below[-1]),
        (searches.sums_children, sum),
        (searches.sums_children, lambda below: sum(below) / len(below)),
    ]
    fitting = [m for m, combine in habits if all(each.own == combine(each.below) for each in alike)]
    for base in (0, 1):
        if all((scale.raw(r.node) or 0) - base in board_of(r.node).moves() for r in alike):
            fitting.append(searches.returns_move)
    return fitting[0] if len({mistake.id for mistake in fitting}) == 1 else None


def _wrong_value(
    study: Study, named: Mistake | None, node: Node, line: Callable[[Trace, Call], int]
) -> Sign:
    assert study.scale
    did, truth = f"It returns `{brief(node.value)}`.", study.truth(node)
    if node.children and truth == study.scale.result(node):
        values = ", ".join(brief(child.value) for child in node.children)
        return Sign(
            named, node, did, f"That is not the best of its moves' values: `{values}`.", line
        )
    due = f"{'With best play this' if node.children else 'This'} is {_RESULTS[truth or 0]}"
    like = [
        n
        for n in study.nodes
        if is_leaf(n) and study.truth(n) == truth and not study.misjudges_the_end(n)
    ]
    example = (
        f", which it scores elsewhere as `{study.scale.raw(like[0]):g}`"
        if like and not study.scale.negamax
        else ""
    )
    return Sign(named, node, did, f"{due}{example}.", line)


def in_any_value(study: Study) -> Iterator[Sign]:
    """Yield the smallest node with a wrong value, where values are meant to be exact."""
    for node in study.nodes if study.scale and not study.has_a_window else ():
        assert study.scale
        if (
            node.parent
            and node.returned
            and study.truth(node) not in (None, study.scale.result(node))
        ):
            yield _wrong_value(study, None, node, cause.deciding_line)


def all_alike(study: Study) -> Iterator[Sign]:
    """Yield a move that loses, if on no board does it tell such a move from a better one."""
    roots = [n for n in study.nodes if not n.parent and all(c.returned for c in n.children)]
    mixed = [n for n in roots if {-1} < {study.truth(child) for child in n.children}]
    values = {brief(child.value) for root in mixed for child in root.children if child.children}
    lost = [c for root in mixed for c in root.children if c.children and study.truth(c) == -1]
    if len(mixed) >= 5 and len(values) == 1 and isinstance(lost and lost[0].value, Real):
        did = f"It returns `{values.pop()}`, as it does whether a game can be saved or not."
        yield Sign(
            None, lost[0], did, f"With best play this is {_RESULTS[-1]}.", cause.deciding_line
        )


def searches_rightly(study: Study, root: Node) -> bool:
    """Say whether it tried each move from a root, and found what each is worth."""
    scale = study.scale
    tried_all = len(root.children) == len(board_of(root).moves())
    return bool(
        scale and tried_all and all(scale.result(c) == study.truth(c) for c in root.children)
    )
