"""How each kind of object appears in a notebook.

Every view has plain text that states its content, and HTML that an untrusted notebook shows.
"""

from functools import singledispatch
from html import escape
from typing import Any

import ipywidgets

from ttt_teach.arena.findings import Audit, findings
from ttt_teach.arena.matches import Game
from ttt_teach.arena.showdown import HEADINGS, Scoreboard
from ttt_teach.coach.explain import Explanation
from ttt_teach.coach.help import Hints, Solution
from ttt_teach.coach.report import Report
from ttt_teach.games.board import Board
from ttt_teach.games.position import require_position
from ttt_teach.games.reordered import underlying
from ttt_teach.games.tree import Tree
from ttt_teach.games.words import state_of
from ttt_teach.pictures.boards import draw_board
from ttt_teach.pictures.picture import is_shown
from ttt_teach.pictures.positions import draw_game, draw_position
from ttt_teach.pictures.trees import draw_tree
from ttt_teach.tracing.trace import Trace
from ttt_teach.widgets import markup
from ttt_teach.widgets.base import live
from ttt_teach.widgets.controls import Controls
from ttt_teach.widgets.drill import Drill
from ttt_teach.widgets.markup import RERUN, aside, card, code_block, folded, paragraph, prose
from ttt_teach.widgets.play import Table
from ttt_teach.widgets.predict import Prediction
from ttt_teach.widgets.slider import Slider
from ttt_teach.widgets.stepper import stepper

Bundle = dict[str, Any]

_COLOURS = {"passed": markup.GREEN, "failed": markup.RED, "out of time": markup.AMBER}
_SIGNS = {"passed": "✓", "failed": "✗", "out of time": "…", "not started": "○"}


def _still(thing: object, html: str) -> Bundle:
    return {"text/html": html, "text/plain": repr(thing)}


@singledispatch
def bundle(thing: object) -> Bundle:
    if is_shown(thing):
        return _still(thing, thing.html)
    position = underlying(require_position(thing))
    if isinstance(position, Tree):
        return _still(thing, draw_tree(position, values="leaves").html)
    return _still(thing, draw_position(position).html)


@bundle.register
def _game(game: Game) -> Bundle:
    return _still(game, draw_game(game).html)


@bundle.register
def _trace(recording: Trace) -> Bundle:
    if not recording.events:
        reason = recording.problem or "Only a function written in Python can be stepped through."
        return _still(recording, card(paragraph(prose(reason)), markup.RED))
    still = draw_tree(recording).html + aside(f"The stepper. {recording.problem} {RERUN}")
    return live(stepper(recording), still, repr(recording))


@bundle.register
def _table(table: Table) -> Bundle:
    still = draw_position(table.session.position).html + aside(f"A game. {RERUN}")
    return live(table.widget, still, repr(table))


@bundle.register
def _prediction(prediction: Prediction) -> Bundle:
    return live(prediction.widget(), prediction.still(), repr(prediction))


@bundle.register
def _hints(hints: Hints) -> Bundle:
    html = ""
    for number, text in reversed(list(enumerate(hints.hints, 1))):
        html = folded(f"Hint {number} of {len(hints.hints)}", paragraph(prose(text)) + html)
    return _still(hints, card(html))


@bundle.register
def _solution(solution: Solution) -> Bundle:
    return _still(solution, card(folded("Show the solution", code_block(solution))))


@bundle.register
def _report(report: Report) -> Bundle:
    html = paragraph(
        f"<strong>{_SIGNS[report.status]} {report.title}.</strong> " + prose(report.summary)
    )
    facts = "".join(
        paragraph(f"<strong>{name}:</strong> <code>{escape(text)}</code>")
        for name, text in report.facts
    )
    picture = "" if report.position is None else draw_position(report.position).html
    if picture or facts:
        html += markup.beside(picture, facts)
    html += "".join(paragraph(prose(note)) for note in report.notes)
    if report.output:
        html += folded("What it printed on this case", f"<pre>{escape(report.output)}</pre>")
    colour = _COLOURS.get(report.status, markup.GREY)
    if not (report.recording and report.recording.events):
        return _still(report, card(html, colour))
    opened = ", opened at the first call that went wrong" if report.suspect else ""
    lead = aside(f"Below is your own run{opened}.")
    parts = [ipywidgets.HTML(card(html + lead, colour)), stepper(report.recording, report.suspect)]
    widget = ipywidgets.VBox(parts).add_class("ttt-report")
    return live(widget, card(html, colour), repr(report))


@bundle.register
def _drill(drill: Drill) -> Bundle:
    still = draw_tree(drill.problem.tree, values="leaves").html + aside(f"A drill. {RERUN}")
    return live(drill.widget(), still, repr(drill))


@bundle.register
def _explanation(explanation: Explanation) -> Bundle:
    board, line = explanation.board, explanation.refutation
    caption = f"as read: {state_of(board)}"
    picture = draw_board(board, scores=explanation.results, caption=caption)
    words = "".join(paragraph(prose(sentence)) for sentence in explanation.sentences)
    colours = {"best": markup.GREEN, "inaccuracy": markup.AMBER, "blunder": markup.RED}
    html = markup.beside(picture.html, words) + (draw_game(line).html if line else "")
    return _still(explanation, card(html, colours.get(explanation.verdict or "", markup.GREY)))


@bundle.register
def _audit(audit: Audit) -> Bundle:
    html = ""
    for text, shown in findings(audit):
        if isinstance(shown, Board):
            html += markup.beside(draw_position(shown).html, paragraph(prose(text)))
        else:
            html += paragraph(prose(text)) + (draw_game(shown).html if shown else "")
    faulty = audit.blunders or audit.illegal or audit.crashes or audit.changed
    proved = audit.complete and not audit.random
    return _still(
        audit, card(html, markup.RED if faulty else markup.GREEN if proved else markup.AMBER)
    )


@bundle.register
def _slider(slider: Slider) -> Bundle:
    value, picture = slider.stops[0]
    still = picture.html + aside(f"A slider, at {slider.name} {value}. {RERUN}")
    return live(slider.widget(), still, repr(slider))


@bundle.register
def _controls(controls: Controls) -> Bundle:
    still = controls.first.html + aside(f"Controls for {', '.join(controls.options)}. {RERUN}")
    return live(controls.widget(), still, repr(controls))


@bundle.register
def _scoreboard(board: Scoreboard) -> Bundle:
    from ttt_teach.pictures.charts import scoreboard_chart  # matplotlib is slow to import

    def row(tag: str, cells: tuple[str, ...]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row("td", line.cells()) for line in board.rows)
    table = f"<table><thead>{row('th', HEADINGS)}</thead><tbody>{body}</tbody></table>"
    return _still(board, scoreboard_chart(board).html + table)
