"""`predict`: a question to answer before the result is shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from ttt_teach.display import Displayable
from ttt_teach.games.position import Position
from ttt_teach.pictures.picture import Picture
from ttt_teach.pictures.positions import side_by_side
from ttt_teach.widgets.base import BrowserWidget, module
from ttt_teach.widgets.markup import AMBER, card, folded, paragraph, prose


class Question(BrowserWidget):
    _esm = module("predict.js")


@dataclass(frozen=True, repr=False)
class Prediction(Displayable):
    question: str
    options: tuple[str, ...]
    answer: str
    why: str
    picture: Picture | None
    reveal: Picture | None

    def widget(self) -> Question:
        view = {"asked": self._asked(), "why": self._explained()}
        options = {"options": self.options, "answer": self.options.index(self.answer)}
        return Question(view=view | options)

    def still(self) -> str:
        options = "<ul>" + "".join(f"<li>{prose(text)}</li>" for text in self.options) + "</ul>"
        answer = paragraph(f"<strong>{prose(self.answer)}</strong>") + self._explained()
        return card(self._asked() + options + folded("Decide, then open the answer", answer), AMBER)

    def _asked(self) -> str:
        question = paragraph(f"<strong>Predict.</strong> {prose(self.question)}")
        return question + (self.picture.html if self.picture else "")

    def _explained(self) -> str:
        return paragraph(prose(self.why)) + (self.reveal.html if self.reveal else "")

    def __repr__(self) -> str:
        return f"<Prediction: {self.question} Answer: {self.answer}. {self.why}>"


def predict(
    question: str,
    options: Sequence[object],
    answer: object,
    why: str = "",
    *,
    picture: Picture | Position | None = None,
    reveal: Picture | Position | None = None,
) -> Prediction:
    """A question with a button for each option. `why` and `reveal` wait for the first click."""
    if answer not in list(options):
        raise ValueError(f"The answer, {answer!r}, is not among the options.")
    words = [f"{option:,}" if type(option) is int else str(option) for option in options]
    shown, revealed = (
        p if isinstance(p, Picture | None) else side_by_side(p) for p in (picture, reveal)
    )
    right = words[list(options).index(answer)]
    return Prediction(question, tuple(words), right, why, shown, revealed)
