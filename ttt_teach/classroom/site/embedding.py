"""Runs in the lesson's kernel: each widget as HTML that carries all the data it will need."""

import json
import re
from dataclasses import replace
from functools import singledispatch
from typing import Any

from ttt_teach.classroom.site.games import tabulated
from ttt_teach.coach.drills import DEEPEST
from ttt_teach.coach.report import Report
from ttt_teach.display import Displayable
from ttt_teach.tracing.trace import Trace
from ttt_teach.widgets.controls import Controls
from ttt_teach.widgets.drill import Drill
from ttt_teach.widgets.markup import RERUN
from ttt_teach.widgets.play import Table
from ttt_teach.widgets.predict import Prediction
from ttt_teach.widgets.slider import Slider
from ttt_teach.widgets.stepper import stepper
from ttt_teach.widgets.views import bundle

TREES = 12  # of each size, for a drill's "New tree"
HOW = '<a href="index.html#running">How to run the lesson</a>'


def install(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Displayable, lambda thing: {"text/html": embedded(thing)})


def _still(thing: object) -> str:
    """Without the line that tells a notebook's reader to run the code."""
    return re.sub(rf"<p[^>]*><em>[^<]*{re.escape(RERUN)}</em></p>", "", bundle(thing)["text/html"])


def _needs_python(what: str) -> str:
    return f'<p class="aside needs-python">{what} needs Python. {HOW}</p>'


def _live(kind: str, data: object, still: str) -> str:
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", r"\u003c")
    script = f'<script type="application/json">{text}</script>'
    return f'<div data-widget="{kind}">{script}{still}</div>'


def _widget(kind: str, data: object, thing: object) -> str:
    return _live(kind, data, _still(thing))


@singledispatch
def embedded(thing: object) -> str:
    return _still(thing)


@embedded.register
def _controls(controls: Controls) -> str:
    return _needs_python("This is only a picture. Changing its settings") + _still(controls)


@embedded.register
def _trace(recording: Trace) -> str:
    return _widget("stepper", stepper(recording).view, recording)


@embedded.register(Prediction)
@embedded.register(Slider)
def _self_contained(thing: Prediction | Slider) -> str:
    return _widget("slider" if isinstance(thing, Slider) else "predict", thing.widget().view, thing)


@embedded.register
def _drill(drill: Drill) -> str:
    views = [
        replace(drill, depth=depth, branching=branching, seed=drill.seed + extra).view()
        for branching, deepest in DEEPEST.items()
        for depth in range(2, deepest + 1)
        for extra in range(TREES)
    ]
    return _widget("drill", [drill.view(), *views], drill)


@embedded.register
def _game(table: Table) -> str:
    game = tabulated(table)
    if game:
        return _widget("game", game, table)
    return _needs_python("This is only a picture. Playing so large a game") + _still(table)


@embedded.register
def _report(report: Report) -> str:
    if report.status == "not started":
        return _needs_python("Writing and checking an answer")
    card = _still(report)
    if not (report.recording and report.recording.events):
        return card
    return card + _live("stepper", stepper(report.recording, report.suspect).view, "")
