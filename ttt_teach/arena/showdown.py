"""`showdown`: many players on one exact scoreboard."""

from collections.abc import Mapping
from dataclasses import dataclass

from ttt_teach.arena.odds import Odds, odds
from ttt_teach.arena.players import Evenly, Player, legal_move, require_callable
from ttt_teach.display import Displayable
from ttt_teach.games.board import Board
from ttt_teach.tracing.code import error_text
from ttt_teach.tracing.guard import guarded, require_seconds
from ttt_teach.tracing.progress import progress

HEADINGS = ("Player", "Seat", "Win", "Draw", "Loss", "Beatable", "Cost and notes")


@dataclass(frozen=True)
class Row:
    name: str
    seat: str
    odds: Odds | None  # None if the player failed
    note: str

    def cells(self) -> tuple[str, ...]:
        if self.odds is None:
            return self.name, self.seat, "", "", "", "", self.note
        chances = (f"{share:.2%}" for share in (self.odds.win, self.odds.draw, self.odds.loss))
        # A random opponent tries every game, so any chance of a loss means that it can be beaten.
        safe = "not seen" if _SAMPLED in self.note else "no"
        return self.name, self.seat, *chances, "yes" if self.odds.loss else safe, self.note


@dataclass(frozen=True, repr=False)
class Scoreboard(Displayable):
    rows: tuple[Row, ...]

    def __repr__(self) -> str:
        return "\n".join(" | ".join(line) for line in (HEADINGS, *map(Row.cells, self.rows)))


_SAMPLED = "its moves vary, so this is one sample"


def showdown(
    players: Mapping[str, Player | tuple[Player, Player]],
    notes: Mapping[str, str] | None = None,
    *,
    seconds: float = 20,
) -> Scoreboard:
    """Each player's exact chances against a random opponent. A pair is one player for each seat."""
    if not isinstance(players, Mapping) or not players:
        raise TypeError('Give the players by name, like showdown({"lanes": lane_player}).')
    require_seconds(seconds)
    rows = []
    with progress("Scoring") as show:
        for seat in "XO":
            for name, entry in players.items():
                player = entry["XO".index(seat)] if isinstance(entry, tuple) else entry
                rows.append(_row(str(name), seat, player, (notes or {}).get(name, ""), seconds))
                show(len(rows) / (2 * len(players)))
    return Scoreboard(tuple(rows))


def _row(name: str, seat: str, player: Player, note: str, seconds: float) -> Row:
    require_callable(player)
    made: dict[Board, int] = {}

    def noted(board: Board) -> int:
        made[board] = legal_move(board, player(board))
        return made[board]

    def work() -> Row:
        found = odds(player if isinstance(player, Evenly) else noted, seat)
        again = list(made)[:: max(1, len(made) // 40)]
        varies = any(player(board) != made[board] for board in again)
        return Row(name, seat, found, "; ".join(filter(None, [note, _SAMPLED * varies])))

    run = guarded(work, seconds)
    if isinstance(run.value, Row):
        return run.value
    failure = error_text(run.error) if run.error and not run.timed_out else "Out of time"
    return Row(name, seat, None, failure)
