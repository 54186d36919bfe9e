"""`controls`: a picture that is drawn again whenever one of its settings changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ttt_teach.display import Displayable
from ttt_teach.pictures.picture import Shown, is_shown
from ttt_teach.tracing.code import error_text
from ttt_teach.tracing.guard import guarded
from ttt_teach.widgets.base import BrowserWidget, module

SECONDS = 60


class Panel(BrowserWidget):
    _esm = module("controls.js")


@dataclass(frozen=True, repr=False, eq=False)
class Controls(Displayable):
    draw: Callable[..., Shown]
    options: dict[str, Sequence[Any]]

    def picture(self, places: Sequence[int]) -> Shown:
        chosen = zip(self.options.items(), places, strict=True)
        return self.draw(**{name: values[place] for (name, values), place in chosen})

    @cached_property
    def first(self) -> Shown:
        return self.picture([0] * len(self.options))

    def widget(self) -> Panel:
        options = [(name, list(map(str, values))) for name, values in self.options.items()]
        panel = Panel(view={"options": options, "picture": self.first.html, "serial": 0})

        def redraw(_: object, message: dict[str, Any], __: object) -> None:
            run = guarded(lambda: self.picture(message["places"]).html, SECONDS)
            problem = error_text(run.error) if run.error else ""
            panel.view = panel.view | {
                "picture": run.value or panel.view["picture"],
                "problem": f"That took over {SECONDS} seconds." if run.timed_out else problem,
                "serial": panel.view["serial"] + 1,
            }

        panel.on_msg(redraw)
        return panel

    def __repr__(self) -> str:
        return f"<Controls for {', '.join(self.options)}: {self.first.alt}>"


def controls(draw: Callable[..., Shown], /, **options: Sequence[Any]) -> Controls:
    """A menu for each keyword, and `draw(**choices)` below them. Each starts at its first value."""
    if not options or not all(isinstance(v, list | tuple | range) and v for v in options.values()):
        raise ValueError(
            "Give each setting a list of values, like controls(draw, step=[0.1, 0.5])."
        )
    made = Controls(draw, options)
    if not is_shown(made.first):
        raise TypeError("The function has to return a picture or a chart.")
    return made
