"""Could these marks have come from a real game, and if so, whose turn is it?"""

from ttt_teach.games.position import require_player
from ttt_teach.games.rules import EMPTY, Rules


def turn_and_winner(cells: str, rules: Rules, turn: str | None) -> tuple[str, str | None]:
    """Raises a ValueError for an impossible board. Any player may have started."""
    if turn is not None:
        require_player(turn, rules.players)
    if rules.gravity:
        _refuse_floating_discs(cells, rules)
    turns = _turns_by_count(cells, rules)
    winner = _winner(cells, rules)
    if winner:
        if rules.after[winner] not in turns:
            raise ValueError(f"Impossible board: someone moved after {winner} had won.")
        turns = [rules.after[winner]]
    if turn is not None and turn not in turns:
        reason = f"{winner} made the last move" if winner else f"{turns[0]} has fewer marks"
        raise ValueError(f"It cannot be {turn}'s turn: {reason}.")
    return turn or turns[0], winner


def _turns_by_count(cells: str, rules: Rules) -> list[str]:
    counts = {mark: cells.count(mark) for mark in rules.players}
    most, fewest = max(counts.values()), min(counts.values())
    if most == fewest:
        return list(rules.players)
    turns = [rules.after[mark] for mark in counts if counts[mark] > counts[rules.after[mark]]]
    if most - fewest > 1 or len(turns) > 1:
        tally = " and ".join(f"{mark} has {count}" for mark, count in counts.items())
        raise ValueError(f"Impossible board: players take turns, but of the marks {tally}.")
    return turns


def _winner(cells: str, rules: Rules) -> str | None:
    lanes = rules.full_lanes(cells)
    if not lanes:
        return None
    winners = sorted({cells[lane[0]] for lane in lanes}, key=rules.players.index)
    if len(winners) > 1:
        raise ValueError(f"Impossible board: both {winners[0]} and {winners[1]} have won.")
    last_cells = set(lanes[0]).intersection(*lanes)
    if rules.gravity:
        width = rules.shape[-1]
        last_cells = {cell for cell in last_cells if cell < width or cells[cell - width] == EMPTY}
    if not last_cells:
        raise ValueError(f"Impossible board: someone moved after {winners[0]} had won.")
    return winners[0]


def _refuse_floating_discs(cells: str, rules: Rules) -> None:
    width = rules.shape[-1]
    for cell, mark in enumerate(cells[:-width]):
        if mark != EMPTY and cells[cell + width] == EMPTY:
            raise ValueError(f"Impossible board: a disc floats in column {cell % width}.")
