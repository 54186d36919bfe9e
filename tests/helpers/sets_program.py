"""A console program that `debug` can play only at its own prompts."""

# It keeps a set of cells for each player, so there is no board among its variables.
HANDS = """\
import random

LANES = [{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {1, 4, 7}, {2, 5, 8}, {3, 6, 9}, {1, 5, 9}, {3, 5, 7}]


def has_won(cells):
    return any(lane <= cells for lane in LANES)


def free(mine, yours):
    return sorted(set(range(1, 10)) - mine - yours)


def worth(mine, yours, floor=-1, ceiling=1):
    if has_won(yours):
        return -1
    if not free(mine, yours):
        return 0
    for cell in free(mine, yours):
        floor = max(floor, -worth(yours, mine | {cell}, -ceiling, -floor))
        if floor >= ceiling:
            break
    return floor


def best(mine, yours):
    if len(mine | yours) < 2:
        return 1 if 5 in yours else 5
    return min(free(mine, yours), key=lambda cell: worth(yours, mine | {cell}))


def by_rules(mine, yours):
    for cells in (mine, yours):
        for cell in free(mine, yours):
            if has_won(cells | {cell}):
                return cell
    if 5 in free(mine, yours):
        return 5
    return free(mine, yours)[0]  # the last resort


def show(mine, yours):
    for start in (1, 4, 7):
        row = range(start, start + 3)
        print(" | ".join("O" if n in mine else "X" if n in yours else " " for n in row))


def ask(mine, yours):
    while True:
        cell = int(input("Your cell: "))
        if cell in free(mine, yours):
            return cell


def play(choose, opens=False):
    mine, yours = frozenset(), frozenset()
    while free(mine, yours) and not (has_won(mine) or has_won(yours)):
        if len(mine) < len(yours) + opens:
            mine |= {choose(mine, yours)}
        else:
            yours |= {ask(mine, yours)}
        print("Now:")
        show(mine, yours)


"""
# A sum of 15 may mean that its cells are numbered as a magic square, so they are not set up.
SETS = HANDS + "assert sum(LANES[1]) == 15\n"
RULES_ALONE = SETS[: SETS.index("def worth")] + SETS[SETS.index("def by_rules") :]
