"""A real game, begun again and again until the pretend person happens to play it as wanted."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from math import inf
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, Generic, TypeVar

from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.state import is_an_object
from ttt_teach.debugging.truth import EMPTY
from ttt_teach.debugging.visitor import Halt, Visitor
from ttt_teach.games.board import Board, unchecked_board
from ttt_teach.running.guard import clock, guarded

SECONDS = 3  # for all the attempts at one game
ATTEMPTS = 400
PATIENCE = 30  # attempts that get no further, after which it begins afresh
STRAYS = 8  # attempts that all begin with one unwanted move, which the opening must then hold

Stack = list[tuple[FrameType, int]]  # the innermost line first
Seen = TypeVar("Seen")  # what a game may show, such as a cause


def place_of(stack: Stack) -> object:
    """Return the lines of a stack, each once: a game may call itself for each turn."""
    return tuple(dict.fromkeys((frame.f_code, line) for frame, line in stack))


@dataclass
class SteeredGame(ABC, Generic[Seen]):
    """A run that is halted as soon as it leaves the wanted boards."""

    seat: Seat
    run: Run
    wanted: Container[Board]
    good_choices: list[object]  # the person's, as far as they have kept to those boards
    moment: Moment | None = None  # the latest call of the move function
    cells: str = EMPTY  # as that call found them
    callers: frozenset[CodeType] = frozenset()  # the functions that led to that call
    questions: set[object] = field(default_factory=set)  # the places that ask in mid-game
    is_enough: bool = False  # another game would show no more

    @classmethod
    def tried(
        cls, seat: Seat, wanted: Container[Board], seconds: float = SECONDS, **fields: Any
    ) -> list[Seen]:
        """Begin games until one is played as wanted, and return what it shows."""
        run, until = seat.moment.run, clock() + seconds
        opening = run.visitor.before_its_first_move((seat.moment.first or seat.moment).choices)
        good_choices, stuck = opening, 0
        strays: list[str] = []  # the positions to which the opening led, if they were not wanted
        for attempt in range(ATTEMPTS if seat.has_real_games else 0):
            game = cls(seat, Run(run.program, run.seed, inf), wanted, good_choices, **fields)
            seen = guarded(partial(game.play, attempt), seconds).value
            if seen or game.is_enough or clock() > until:
                return seen or []
            stuck = (stuck + 1) * (game.good_choices == good_choices)
            is_astray = game.moment and game.cells == EMPTY and game.now() != EMPTY
            strays += [game.now()] if is_astray else []
            is_settled = len(strays) >= STRAYS and len({*strays}) == 1
            if game.run.visitor.history == good_choices or is_settled:  # those alone lead nowhere
                starts = [start for start in game.run.visitor.starts if start < len(good_choices)]
                good_choices, strays = good_choices[: max(starts, default=0)], []
                opening = opening[: len(good_choices)]
            else:  # its dice fall alike every time, and may have led away from the wanted boards
                good_choices = opening if stuck >= PATIENCE else game.good_choices
        return []

    @abstractmethod
    def play(self, attempt: int) -> list[Seen]:
        """Start the game, and return what it shows."""

    def start(self, attempt: int) -> None:
        visitor = self.run.visitor
        visitor.repeat(self.good_choices, attempt)
        visitor.tries_every_cell = True
        latest = (self.seat.moment, *self.seat.later_calls)[-1]
        visitor.understood = latest.run.visitor.answers_before(latest.choices)
        keys = [cell[0] for cell in self.seat.grids[0].cells]
        visitor.cell_names = [key for key in keys if isinstance(key, str) and not key.isdigit()]
        visitor.refused = set()  # a bad row crashes it only when the column has been typed
        self.run.on_call, self.run.on_action = self._note_a_call, self.on_action
        self.run.start()

    def _note_a_call(self, moment: Moment) -> None:
        if moment.function.__code__ is self.seat.moment.function.__code__:
            self.moment = moment
            self.callers = frozenset(frame.f_code for frame, _ in self.stack())
            self.on_any_call()

    def on_any_call(self) -> None:
        """Its move function is called, perhaps to make the person's move."""
        free = self.now().count(".")
        if not free or bool(free % 2) == self.seat.first:
            self.on_call()

    def on_call(self) -> None:
        """The program is asked for a move."""
        if (cells := self.now()) != self.cells:
            board = self.follows(cells)
            if not board or board.turn != self.seat.mark:
                raise Halt
            self.cells, self.good_choices = cells, list(self.run.visitor.history)

    @abstractmethod
    def on_action(self) -> None:
        """The person is about to type or click."""

    def now(self) -> str:
        assert self.moment
        try:
            return self.seat.cells_from(self.seat.grids[0].read(self.moment.roots))
        except (LookupError, TypeError, AttributeError):
            return EMPTY

    def on_show(self) -> set[str]:
        """Return the positions on all its boards. The one that it was given may be a copy."""
        assert self.moment
        scopes = [*self.run.modules.values(), *(frame.f_locals for frame, _ in self.stack())]
        scopes += self.moment.nearby
        return {self.now(), *self.seat.positions_in(scopes)}

    def shows_a_move_on(self, board: Board) -> bool:
        return not self.on_show().isdisjoint(board.play(move).cells for move in board.moves())

    def is_kept(self) -> bool:
        """Say whether the game holds the board too. A window may make one for each turn."""
        assert self.moment
        scopes = [*self.run.modules.values(), *(frame.f_locals for frame, _ in self.stack())]
        has_a_window = self.run.visitor.has_a_mouse
        scopes += [each for each in self.moment.nearby if is_an_object(each) or not has_a_window]
        return self.now() in self.seat.positions_in(scopes)

    def follows(self, cells: str) -> Board | None:
        """Return these cells as a board, if it is wanted and fair play leads to it."""
        if any(old not in (".", new) for old, new in zip(self.cells, cells, strict=True)):
            return None
        boards = [unchecked_board(cells, turn) for turn in "XO"]
        return next((board for board in boards if board in self.wanted), None)

    def in_the_loop(self, stack: Stack) -> tuple[FrameType, int]:
        """Return the line of a stack that is in the code which gives both players their turns."""
        return next((each for each in stack if each[0].f_code in self.callers), stack[-1])

    def stack(self) -> Stack:
        """Return the program's lines that are running, up to the window's loop if there is one."""
        clicking = Visitor.click_handlers.__code__
        stack = takewhile(lambda each: each[0].f_code is not clicking, walk_stack(sys._getframe()))
        own = [(frame, line) for frame, line in stack if self.run.program.file_of(frame.f_code)]
        return [(frame, line) for frame, line in own if frame.f_code.co_name != "<lambda>"]
