"""A real game, to see whether the trial moves that a search leaves behind are on its own board.

A search may do as it likes with a copy.
"""

from dataclasses import dataclass

from ttt_teach.debugging.findings import Findings
from ttt_teach.debugging.stand_ins import StandIn, is_a_dialogue
from ttt_teach.debugging.steering import SteeredGame
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board


def spoils_the_game(found: Findings) -> bool:
    """Say whether its own game is seen to end, or to go on, with those marks on the board."""
    if not (spoiled := found.spoiled[:9]):
        return False
    return bool(_Game.tried(found.seat, found.on_the_way_to(spoiled), spoiled=spoiled))


@dataclass(kw_only=True)
class _Game(SteeredGame[Board]):
    spoiled: list[Board]
    is_seen: bool = False

    def play(self, attempt: int) -> list[Board]:
        self.run.on_window_call = self._on_window_call
        self.start(attempt)
        board = self.follows(self.cells)
        return [board] if board and self.is_seen else []

    def _on_window_call(self, called: StandIn, _: object) -> None:
        if is_a_dialogue(called):
            self.on_action()

    def on_action(self) -> None:
        board = self.follows(self.cells) if self.moment else None
        if board is None or board not in self.spoiled:
            return
        is_spoiled = self.now().count(".") < len(board.moves()) - 1
        has_moved = self.shows_a_move_on(board)
        self.is_seen = is_spoiled and not has_moved and self.is_kept()
        self.is_enough = has_moved
        raise Halt
