"""What games at a program's own prompts have shown, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from ttt_teach.debugging.cause import right_moves_on
from ttt_teach.debugging.console.exploring import Played
from ttt_teach.debugging.diagnosis import (
    NO_LEGAL_MOVE,
    USES_CHANCE,
    Diagnosis,
    Paragraph,
    about_a_cause,
    in_its_seat,
    moves_in_words,
)
from ttt_teach.games.game import Game
from ttt_teach.running.code import error_text, failing_line
from ttt_teach.wording import counted, listed


@dataclass(frozen=True, repr=False, eq=False)
class ConsoleDiagnosis(Diagnosis[Played]):
    def label(self, cell: int) -> str:
        return self.seats[0].setup.label(cell)

    def paragraphs(self) -> Iterator[Paragraph]:
        yield self._taken_for(), None
        yield from map(_verdict, self.seats)
        for place, cause in enumerate(self.causes):
            yield from about_a_cause(cause, "Also" if place else "Likely cause")
        if not self.causes:
            yield from [each for played in self.seats for each in _blunder(played)][:1]
        if all(played.beatable is False for played in self.seats):
            games = counted(sum(played.games for played in self.seats), "game")
            yield f"This covers {games} in its own loop, each the first of a run.", None

    def _taken_for(self) -> str:
        top_row = listed([self.label(cell) for cell in range(3)])
        return (
            f"In {self.file}, we could not get a verdict by calling its functions. So "
            f"{self.seats[0].setup.session.wording.how} {top_row}."
        )


def _verdict(played: Played) -> Paragraph:
    opening, setup = in_its_seat(played), played.setup
    if answers := [f"`{answer}`" if answer else "Enter" for answer in setup.menu]:
        opening = f"To begin, we {setup.session.wording.verb} {listed(answers)}. {opening}"
    if played.game:
        game = Game(tuple(played.game), setup.start)
        return f"{opening} can be beaten. One such game: {moves_in_words(game, setup.label)}.", game
    for crash in played.crashes[:1]:
        return f"{opening} {NO_LEGAL_MOVE}", crash.turns[-1].board
    for unread in played.unread[:1]:
        trouble = "we could not read its move or go on"
        if error := unread.late_error:
            trouble = f"it fails with `{error_text(error)}` ({failing_line(error)}). We cannot tell"
            trouble += " whether it had ended the game by then"
        return (
            f"{opening} lost no game that we could follow. But after this board {trouble}, "
            "so nothing is proved.",
            unread.turns[-1].board,
        )
    if not played.finished:
        return (
            f"{opening} ran out of time after {counted(played.games, 'game')}, of which it lost "
            "none. So nothing is proved. Allow more with `--seconds`.",
            None,
        )
    return f"{opening} {USES_CHANCE if played.sampled else 'cannot be beaten.'}", None


def _blunder(played: Played) -> Iterator[Paragraph]:
    turn, label = played.defeat and played.defeat.blunder, played.setup.label
    if turn and turn.move is not None:
        yield (
            f"As {played.mark} it goes wrong on this board, where it plays {label(turn.move)}. "
            f"{right_moves_on(turn.board, label)} We cannot say which line is at fault. "
            "If you know the function that chooses the move, give it with `--function`.",
            turn.board,
        )
