"""`play` and `watch`: a game on the page."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from ttt_teach.arena.matches import START
from ttt_teach.arena.opponent import search_player
from ttt_teach.arena.players import Player, require_callable
from ttt_teach.arena.session import Session
from ttt_teach.arena.values import survey, tic_tac_toe
from ttt_teach.display import Displayable
from ttt_teach.games.board import Board
from ttt_teach.games.position import (
    Move,
    Position,
    TooLarge,
    is_position,
    require_player,
    require_position,
)
from ttt_teach.games.reordered import underlying
from ttt_teach.games.words import describe, number
from ttt_teach.solver.solve import solver_for
from ttt_teach.tracing.code import error_text, name_of
from ttt_teach.tracing.guard import require_seconds
from ttt_teach.widgets.playfield import Playfield, playfield

WATCH = "Watch"
VALUE_SECONDS = 1.5
VALUES_NOTE = "With perfect play from there on: +1 X wins, 0 a draw, −1 O wins."


class Table(Displayable):
    """A board, its controls, and the session that they work on."""

    def __init__(
        self, players: dict[str, Player], board: Position, side: str, seconds: float, pause: float
    ) -> None:
        require_seconds(seconds)
        if not isinstance(pause, int | float) or not 0 <= pause <= 60:
            raise ValueError(f"pause is a number of seconds from 0 to 60, not {pause!r}.")
        self.players, self.pause = players, pause
        self.session = Session(board, {}, seconds)
        self.running = False  # whether a watched game is moving
        self.field = Playfield()
        self.field.on_msg(lambda _, message, __: self._safely(self.receive, message))
        self.side = ipywidgets.ToggleButtons(
            options=[*((f"Play {mark}", mark) for mark in players), (WATCH, WATCH)],
            value=side,
            style={"button_width": "76px"},
        )
        self.values = ipywidgets.Checkbox(description="Show each move's value", indent=False)
        self.undo = self._button("Undo", self._undo)
        self.restart = self._button("Restart", self._restart)
        self.go = self._button("Start", self._go)
        self.side.observe(lambda _: self._safely(self._restart), "value")
        self.values.observe(lambda _: self._safely(self._show), "value")
        buttons = ipywidgets.HBox([self.undo, self.restart, self.go])
        controls = ipywidgets.VBox([self.side, buttons, self.values], layout={"margin": "8px 0"})
        self.widget = ipywidgets.HBox([self.field, controls], layout={"flex_flow": "row wrap"})
        self.widget.add_class("ttt-table")
        self._safely(self._restart)

    def receive(self, message: dict[str, Any]) -> None:
        """A click or a tick from the browser. One made on an earlier position is dropped."""
        session = self.session
        if message["ply"] == len(session.moves):
            if "choice" in message and session.persons_turn:
                session.play(session.position.moves()[message["choice"]])
                self._reply()
            elif self.running and session.players_turn:
                session.ask_player()
                self.running = session.players_turn and not session.problem
        self._show()

    def _restart(self) -> None:
        self.session.players = {m: p for m, p in self.players.items() if m != self.side.value}
        self.session.rewind(0)
        self.running = False
        self._reply()
        self._show()

    def _undo(self) -> None:
        point = self.session.undo_point(self._watching)
        if point is not None:
            self.session.rewind(point)
        self.running = False
        self._show()

    def _go(self) -> None:
        self.session.problem = ""
        self.running = self._watching and not self.running
        self._reply()
        self._show()

    def _reply(self) -> None:
        while not self._watching and self.session.players_turn and not self.session.problem:
            self._show(thinking=True)
            self.session.ask_player()

    @property
    def _watching(self) -> bool:
        return bool(self.side.value == WATCH)

    def _show(self, thinking: bool = False) -> None:
        session = self.session
        wanted = self.values.value and not thinking
        values, note = move_values(session.position) if wanted else ({}, "")
        self.field.view = playfield(session.position, values) | {
            "ply": len(session.moves),
            "open": session.persons_turn,
            "status": f"{session.position.turn} is thinking…" if thinking else session.status(),
            "note": note,
            "problem": session.problem,
            "output": session.output,
            "tick": 1000 * self.pause if self.running else None,
            "serial": self.field.view.get("serial", 0) + 1,  # so that every click gets an answer
        }
        self.undo.disabled = session.undo_point(self._watching) is None
        self.go.description = (
            "Ask again" if session.problem else "Pause" if self.running else "Start"
        )
        can_go = session.problem or (self._watching and session.players_turn)
        self.go.layout.visibility = "visible" if can_go else "hidden"

    def _button(self, label: str, action: Callable[[], None]) -> Any:
        button = ipywidgets.Button(description=label, layout={"width": "76px", "padding": "0"})
        button.on_click(lambda _: self._safely(action))
        return button

    def _safely(self, action: Callable[..., None], *args: Any) -> None:
        """JupyterLab shows nothing at all for an exception in a callback."""
        try:
            action(*args)
        except (Exception, KeyboardInterrupt) as error:
            self.running = False
            self.session.problem = f"The game is kept, but that failed. {error_text(error)}"
            self.field.view = self.field.view | {"problem": self.session.problem, "tick": None}
            self.go.description, self.go.layout.visibility = "Ask again", "visible"

    def __repr__(self) -> str:
        seats = ", ".join(
            f"{mark} is {'you' if mark == self.side.value else name_of(player)}"
            for mark, player in self.players.items()
        )
        return f"<Game to play: {seats}; {describe(self.session.position)}>"


def play(
    opponent: Player | None = None,
    board: Position = START,
    *,
    side: str | None = None,
    seconds: float = 5,
) -> Table:
    """A clickable game against a player, which has `seconds` for each move.

    You take the side to move, unless `side` names another. The default is `search_player()`.
    """
    if is_position(opponent):
        raise TypeError("The opponent comes first. For the default one, write play(board=...).")
    opponent = search_player() if opponent is None else opponent
    require_callable(opponent)
    marks = _marks(board)
    side = side.strip().upper() if isinstance(side, str) else side or board.turn
    require_player(side, marks)
    return Table(dict.fromkeys(marks, opponent), board, side, seconds, pause=0.8)


def watch(
    x_player: Player,
    o_player: Player,
    board: Position = START,
    *,
    pause: float = 0.8,
    seconds: float = 5,
) -> Table:
    """A game between two players, with a pause before each move. Any third seat is O's player's."""
    require_callable(x_player)
    require_callable(o_player)
    players = {mark: x_player if mark == "X" else o_player for mark in _marks(board)}
    return Table(players, board, WATCH, seconds, pause)


def _marks(position: Position) -> str:
    board = underlying(require_position(position))
    return board.players if isinstance(board, Board) else "XO"


def move_values(position: Position) -> tuple[dict[Move, str], str]:
    """Each move's value as text, and a note on what they mean or why there are none."""
    if len(_marks(position)) > 2:
        return {}, "Minimax values need a game for two."
    board = underlying(position)
    children = {move: board.play(move) for move in board.moves()}
    try:
        if isinstance(board, Board) and board not in tic_tac_toe():
            with solver_for(board, VALUE_SECONDS) as solver:
                found: dict[Move, float] = {m: solver.value(board.play(m)) for m in children}
        else:
            facts = survey(board)
            found = {move: facts[child].value for move, child in children.items()}
    except TooLarge:
        return {}, "Too many positions lie ahead to value them all. Try again in a few moves."
    return {move: number(value, signed=True) for move, value in found.items()}, VALUES_NOTE
