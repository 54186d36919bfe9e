"""`audit`: try a player on every position, and find the shortest way to beat it."""

import pickle
import sys
import time
from collections.abc import Callable, Container

from ttt_teach.arena.adapt import Adapted
from ttt_teach.arena.findings import Audit
from ttt_teach.arena.players import Player, legal_move, require_callable
from ttt_teach.arena.values import boards
from ttt_teach.games.board import Board
from ttt_teach.games.position import IllegalMove
from ttt_teach.tracing.code import error_text, failing_line, name_of
from ttt_teach.tracing.guard import Stop, guarded, require_seconds
from ttt_teach.tracing.progress import progress

SMALL = 5  # empty cells: any program that works at all answers such a board at once
PATIENCE = 5  # seconds for one small board
DICE = {"random": "getstate", "numpy.random": "get_state"}  # how to read each shared generator


def audit(player: Player, *, seats: str = "XO", seconds: float = 30) -> Audit:
    """Try a tic-tac-toe player on every unfinished position, for at most `seconds`."""
    require_callable(player)
    require_seconds(seconds)
    if not isinstance(seats, str) or seats.upper() not in ("X", "O", "XO", "OX"):
        raise ValueError(f'seats is "X", "O" or "XO", not {seats!r}.')
    seats = "".join(seat for seat in "XO" if seat in seats.upper())
    todo = [board for board in boards() if board.moves() and board.turn in seats]
    found = Audit(name_of(player), seats, len(todo))
    began = asked_at = time.monotonic()
    asked: set[Board] = set()
    current = todo[0]
    dice = _dice()

    def ask(board: Board) -> None:
        nonlocal current, asked_at
        current, asked_at = board, time.monotonic()
        _ask(player, board, found)
        asked.add(board)
        dice.update(_dice(known=dice))  # NumPy loads its generator only on first use

    def work() -> None:
        # If time runs short, small boards show the blunders, and real games the defeats.
        for board in todo:
            if len(board.moves()) > SMALL or time.monotonic() > began + seconds / 3:
                break
            ask(board)
        for seat in reversed(seats):
            for board, _ in found.games(seat):
                if board.turn == seat and board.moves() and board not in asked:
                    ask(board)
        for board in todo:
            if board not in asked:
                ask(board)
        _ask_again(ask, todo)

    def is_stuck() -> bool:
        show(max(len(asked) / len(todo) * 0.9, (time.monotonic() - began) / seconds))
        patience = max(PATIENCE, seconds / 6)
        return len(current.moves()) <= SMALL and time.monotonic() > asked_at + patience

    with progress(f"Auditing {found.name}") as show:
        run = guarded(work, seconds, is_stuck)
    found.random |= not dice.items() <= _dice().items()
    found.stopped_on = current if run.timed_out and not found.complete else None
    found.changed.sort(key=lambda board: board.cells.count("."))
    return found


def _ask(player: Player, board: Board, found: Audit) -> None:
    try:
        answer, changed = (
            player.ask(board) if isinstance(player, Adapted) else (player(board), False)
        )
        move = legal_move(board, answer)
    except Stop:
        raise
    except (Exception, SystemExit) as error:
        line = failing_line(error)
        if isinstance(error, IllegalMove) and not line:
            found.illegal[board] = str(error)
        else:
            found.crashes[board] = error_text(error) + (f" ({line})" if line else "")
        found.random |= board in found.moves
        return
    if changed and board not in found.changed:
        found.changed.append(board)
    made = found.moves.setdefault(board, [])
    if move not in made:
        made.append(move)
        found.random |= len(made) > 1


def _ask_again(ask: Callable[[Board], None], todo: list[Board]) -> None:
    """Does it always answer alike? Openings get extra turns: many programs vary only there."""
    for again in (todo, todo[::-1][:10] * 12):
        until = time.monotonic() + 1
        for board in again:
            if time.monotonic() > until:
                break
            ask(board)


def _dice(known: Container[str] = ()) -> dict[str, bytes]:
    """The state of the shared random generators. If it changes, the player has drawn on them."""
    return {
        name: pickle.dumps(getattr(sys.modules[name], read)())
        for name, read in DICE.items()
        if name in sys.modules and name not in known
    }
