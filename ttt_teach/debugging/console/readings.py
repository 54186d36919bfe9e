"""Working out from a visit which answers were moves, and what to type for each cell."""

import re
from collections.abc import Iterator
from itertools import pairwise, product, takewhile

from ttt_teach.debugging.answers import answers_like
from ttt_teach.debugging.console.screen import LAYOUTS, Layout, boards_on
from ttt_teach.debugging.console.session import Prompt
from ttt_teach.debugging.console.setup import Keys, Setup
from ttt_teach.debugging.console.visits import Exchange, Visit
from ttt_teach.debugging.truth import EMPTY
from ttt_teach.games.position import rival
from ttt_teach.games.rules import SYMMETRIES


def readings(visit: Visit) -> Iterator[Setup]:
    """Yield each setup by which its answers account for the boards that followed them."""
    exchanges = visit.exchanges
    for layout, mark, first, width in product(LAYOUTS, "OX", (False, True), (1, 2)):
        rounds = _rounds(exchanges, layout, mark, first)
        if len(rounds) < 2 or rounds[0][0] < width - 1:
            continue
        asked = [exchanges[place + 1 - width : place + 1] for place, _ in rounds]
        typed = [tuple(each.answer for each in turn) for turn in asked]
        prompts = tuple(turn[0].prompt for turn in asked)
        earlier = exchanges[: rounds[0][0] + 1 - width]
        if _has_passed(earlier, prompts[0]):
            continue
        menu = _menu(earlier, prompts[0])
        for keys in _keyboards(typed[0]):
            if [keys[cell] for _, cell in rounds] == typed:
                yield Setup(
                    visit.session.program,
                    menu,
                    asked[0][0].draws,
                    layout,
                    keys,
                    prompts,
                    mark,
                    first,
                    bool(visit.session.searches_used),
                )


def _rounds(
    exchanges: list[Exchange], layout: Layout, mark: str, first: bool
) -> list[tuple[int, int]]:
    """Return the place of each answer after which both had moved, with the person's cell."""
    rounds: list[tuple[int, int]] = []
    board = EMPTY
    for place, exchange in enumerate(exchanges):
        now = [board, *boards_on(exchange.prompt.screen, layout)][-1]
        if now == board:
            continue
        changes = [(board[cell] + now[cell], cell) for cell in range(9) if board[cell] != now[cell]]
        is_due = ["." + mark] if first and board == EMPTY else [".O", ".X"]
        if sorted(change for change, _ in changes) != is_due:
            break
        rounds += [(place - 1, dict(changes)["." + rival(mark)])] if len(changes) == 2 else []
        board = now
    return rounds


def _has_passed(exchanges: list[Exchange], for_a_move: Prompt) -> bool:
    """Say whether another line had asked for the first move, and taken an answer that was none."""
    prompts = [each.prompt for each in exchanges if each.prompt != for_a_move]
    names_a_move = re.search(r"(?i)move|position|cell|square", for_a_move.words)
    return bool(names_a_move) and any(prompt.is_like(for_a_move) for prompt in prompts)


def _keyboards(example: tuple[str, ...]) -> Iterator[Keys]:
    """Yield each way to number the cells, from any corner, with answers like these."""
    orders: list[list[tuple[str, ...]]]
    if len(example) == 2:
        axes = ("012", "123", "abc", "ABC")
        orders = [[*product(rows, columns)] for rows, columns in product(axes, axes)]
    else:
        alike = answers_like(example[0])
        last = max(re.findall(r"\d", "".join(alike)), default="0")
        orders = [[(a,) for a in alike if unused not in a] for unused in ("0", last)]
    for order in dict.fromkeys(tuple(order) for order in orders if len(order) == 9):
        yield from (tuple(order[cell] for cell in symmetry) for symmetry in SYMMETRIES)


def _menu(exchanges: list[Exchange], for_a_move: Prompt) -> tuple[str, ...]:
    """Return the answers before the first call for a move, less those that were turned down."""
    asked = takewhile(lambda each: each.prompt != for_a_move, exchanges)
    pairs = pairwise([*((each.prompt, each.answer) for each in asked), (for_a_move, "")])
    return tuple(answer for (prompt, answer), (following, _) in pairs if prompt != following)
