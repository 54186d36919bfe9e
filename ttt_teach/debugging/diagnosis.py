"""What every report of `debug` has, however its games were played."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from ttt_teach.debugging.cause import Cause, name_of
from ttt_teach.display import Displayable
from ttt_teach.games.board import Board
from ttt_teach.games.game import Game

NO_LEGAL_MOVE = "lost no game, but on this board it makes no legal move."
USES_CHANCE = "lost none of our games. It uses chance, so that is no proof."

Paragraph = tuple[str, Board | Game | None]  # `backticks` mark code


class Verdict(Protocol):
    """How a program fares in one seat."""

    @property
    def mark(self) -> str: ...
    @property
    def first(self) -> bool: ...
    @property
    def beatable(self) -> bool | None: ...
    @property
    def game(self) -> list[int] | None: ...


SeatT = TypeVar("SeatT", bound=Verdict)


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis(Displayable, ABC, Generic[SeatT]):
    """The report on a program. Each of its `seats` has a `mark`, `first`, `beatable` and `game`."""

    file: str
    seats: list[SeatT]
    causes: list[Cause]

    @property
    def function(self) -> str | None:
        """Return the name of the function that chooses a move, if one was found."""
        return None

    @abstractmethod
    def label(self, cell: int) -> str:
        """Return a cell in the program's own numbering."""

    @abstractmethod
    def paragraphs(self) -> Iterator[Paragraph]:
        """Yield the report in words, each part with its picture."""

    def as_json(self) -> dict[str, Any]:
        def fields(thing: object, names: str) -> dict[str, Any]:
            return {name: getattr(thing, name) for name in names.split()}

        return {
            "function": self.function,
            "seats": [fields(found, "mark first beatable game") for found in self.seats],
            "causes": [
                fields(cause, "mistake function line")
                | {"file": cause.file and cause.file.path.name}
                for cause in self.causes
            ],
        }

    def labels(self, board: Board) -> dict[int, str]:
        """Return the program's own numbers for the free cells, where they differ from ours."""
        own = {move: self.label(move) for move in board.moves()}
        return {move: text for move, text in own.items() if len(text) <= 2 and text != str(move)}

    def __repr__(self) -> str:
        blocks = []
        for text, shown in self.paragraphs():
            rows = str(shown.positions[-1] if isinstance(shown, Game) else shown or "").splitlines()
            blocks.append("\n".join([text, *(f"    {' '.join(row)}" for row in rows)]))
        return "\n\n".join(blocks)


def in_its_seat(verdict: Verdict) -> str:
    return f"As {verdict.mark}, moving {'first' if verdict.first else 'second'}, it"


def moves_in_words(game: Game, label: Callable[[int], str]) -> str:
    pairs = zip(game.positions, game.moves, strict=False)
    return ", ".join(f"{board.turn} {label(move)}" for board, move in pairs)


def about_a_cause(cause: Cause, heading: str) -> Iterator[Paragraph]:
    where = f"in `{cause.function}`"
    if cause.file and cause.line:
        text = _text(cause.file.lines[cause.line - 1])
        where = f"{cause.file.path.name}, {cause.file.where(cause.line)}, {where}: `{text}`"
    second = "".join(f" and one to `{_text(line)}`" for line in cause.also[:1])
    second = f" and to {len(cause.also)} others" if len(cause.also) > 1 else second
    proof = (
        f"\nA small change to that line{second} {'were' if len(cause.also) == 1 else 'was'} enough "
        "to put it right on every board that we tried."
        if cause.proved
        else ""
    )
    yield f"{heading}: {where}{proof}", None
    inside = (
        f" in `{name_of(cause.call.code)}`,"
        if cause.call and cause.call.code is not cause.code
        else ""
    )
    nudge = f"\n{cause.named.nudge}" if cause.named else ""
    did = cause.did[0].lower() + cause.did[1:]
    if cause.is_on_any_board:
        yield f"{cause.did} {cause.due}{nudge}", None
    else:
        yield f"On this board,{inside} {did} {cause.due}{nudge}", cause.board


def _text(line: str) -> str:
    return line.strip().replace("`", "'")[:200]
