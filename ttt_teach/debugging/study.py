"""Recordings of a search, and which of their nodes and values can be judged."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from numbers import Real

from ttt_teach.debugging.deepening import deepens, shallow_nodes
from ttt_teach.debugging.scores import Scale, scale_of
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.tree import added, board_of, depth_of
from ttt_teach.debugging.truth import facts
from ttt_teach.games.board import completing_moves
from ttt_teach.tracing.recorder import Node
from ttt_teach.tracing.trace import Trace


@dataclass(frozen=True)
class Study:
    """Recordings of one seat on small boards."""

    seat: Seat
    recordings: list[Trace]

    @cached_property
    def _whole(self) -> list[tuple[Node, ...]]:
        """Return the nodes of each recording in which every call has a board."""
        every = [recording.visits for recording in self.recordings]
        return [visits for visits in every if visits and all(node.position for node in visits)]

    @cached_property
    def deepens(self) -> bool:
        return any(deepens(visits[0]) for visits in self._whole)

    @cached_property
    def nodes(self) -> list[Node]:
        """Return the nodes of all its searches, those with the fewest empty cells first."""
        shallow = {n for visits in self._whole if self.deepens for n in shallow_nodes(visits[0])}
        nodes = [node for visits in self._whole for node in visits if node not in shallow]
        if _moves_inside(self.seat, nodes) or _plays_games_out(nodes):
            return []
        return sorted(nodes, key=lambda node: board_of(node).cells.count("."))

    @cached_property
    def scale(self) -> Scale | None:
        return scale_of([node for node in self.nodes if node.parent], self.seat.mark)

    @cached_property
    def has_a_window(self) -> bool:
        """Say whether its calls are given bounds, which excuse an inexact value."""
        given = ([x for x in n.arguments.values() if isinstance(x, Real)] for n in self.nodes)
        return any(float(x) < -1 or float(x) > 10 for numbers in given for x in numbers)

    @cached_property
    def _calls_after_a_win(self) -> bool:
        return any(board_of(node).winner and depth_of(node) > 1 for node in self.nodes)

    def may_see_a_win(self, node: Node) -> bool:
        """Say whether a move wins there, for which this search makes no call."""
        board = board_of(node)
        return not self._calls_after_a_win and bool(completing_moves(board, board.turn))

    def truth(self, node: Node) -> int | None:
        board = board_of(node)
        return self.seat.result(board) if board in facts(self.seat.opener) else None

    def misjudges_the_end(self, node: Node) -> bool:
        """Say whether it plays on after a win, stops in an open game, or misscores an ending."""
        board = board_of(node)
        if node.children:
            return not board.moves()
        if board.moves():
            return node.returned
        return self.scale is not None and self.scale.result(node) != self.truth(node)


def _moves_inside(seat: Seat, nodes: list[Node]) -> bool:
    """Say whether each call is given a move to make, so that its board is not yet its node's."""

    def given(node: Node) -> list[object]:
        return [thing for thing in node.arguments.values() if isinstance(thing, int | tuple)]

    def free_cells(node: Node) -> set[tuple[str, str]]:
        cells = board_of(node).cells
        things = [(n, t) for n, t in node.arguments.items() if type(t) in (int, tuple)]
        readings = ((n, *each) for n, t in things for each in seat.as_cells(t, seat.written(cells)))
        return {(name, how) for name, how, cell in readings if cells[cell] == "."}

    steps = [node for node in nodes if node.parent and board_of(node).cells.count(".") <= 2]
    if len({node.position for node in steps}) > 10 and set.intersection(*map(free_cells, steps)):
        return True
    pairs = (pair for node in nodes for pair in pairwise(node.children))
    return any(a.position == b.position and given(a) != given(b) for a, b in pairs)


def _plays_games_out(nodes: list[Node]) -> bool:
    """Say whether a call follows each move to the end of a game, and then begins afresh."""
    leaps = [node for node in nodes if node.parent and len(added(node)) > 1]
    pairs = (pair for node in nodes for pair in pairwise(node.children))
    is_afresh = any(len(added(a)) > 1 and len(added(b)) == 1 for a, b in pairs)
    return is_afresh and all(abs(added(n).count("X") - added(n).count("O")) <= 1 for n in leaps)
