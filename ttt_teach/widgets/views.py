"""How each kind of object appears: as HTML, or as a widget.

Every view has plain text that states its content, and HTML that an untrusted notebook shows.
A widget's module is imported only when one is shown, so that a plain picture is quick.
"""

from functools import singledispatch
from html import escape
from typing import Any

from ttt_teach.analysis.explain import Explanation
from ttt_teach.analysis.findings import Audit, findings
from ttt_teach.checking.report import Report
from ttt_teach.debugging.diagnosis import Diagnosis
from ttt_teach.exercises.help import Hints, Solution
from ttt_teach.games.board import Board
from ttt_teach.games.game import Game
from ttt_teach.games.position import require_position
from ttt_teach.games.reordered import Reordered
from ttt_teach.games.tree import Tree
from ttt_teach.games.words import state_of
from ttt_teach.pictures.boards import draw_board, draw_renumbered
from ttt_teach.pictures.picture import is_shown
from ttt_teach.pictures.positions import draw_game, draw_position
from ttt_teach.players.showdown import Scoreboard
from ttt_teach.players.tournament import Tournament
from ttt_teach.tracing.trace import Trace
from ttt_teach.widgets import markup
from ttt_teach.widgets.base import Widget
from ttt_teach.widgets.markup import aside, card, code_block, folded, paragraph, prose
from ttt_teach.widgets.saving import STILL, WIDGET_VIEW
from ttt_teach.widgets.scoreboard import scoreboard_html

# Whatever this says has to work on a new kernel too.
WAKE = "It comes to life as you run the lesson from the top, or with Run ▸ Run All Cells."
_COLOURS = {"passed": markup.GREEN, "failed": markup.RED, "out of time": markup.AMBER}
_SIGNS = {"passed": "✓", "failed": "✗", "out of time": "…", "not started": "○"}


def bundle(thing: object) -> dict[str, Any]:
    """Return the forms in which a notebook can show a thing, by their MIME types."""
    shown = view_of(thing)
    if isinstance(shown, str):
        return {"text/html": shown, "text/plain": repr(thing)}
    from ttt_teach.widgets.live import model_id

    view = {"version_major": 2, "version_minor": 0, "model_id": model_id(shown)}
    return {WIDGET_VIEW: view, "text/plain": repr(thing)} | saved(shown)


def saved(widget: Widget) -> dict[str, Any]:
    """Return what a saved notebook keeps of a widget, besides its text."""
    advice = aside(f"A still of {widget.noun}. {WAKE}") if widget.noun else ""
    return {"text/html": widget.still() + advice, STILL: {"widget": widget.script}}


@singledispatch
def view_of(thing: object) -> str | Widget:
    """Return a thing's HTML, or the widget that shows it."""
    if isinstance(thing, Widget):
        return thing
    return thing.html if is_shown(thing) else draw_position(require_position(thing)).html


@view_of.register
def _reordered(position: Reordered) -> str | Widget:
    return view_of(position.position)


@view_of.register
def _tree(tree: Tree) -> str:
    from ttt_teach.pictures.trees import draw_tree  # Graphviz is slow to import

    return draw_tree(tree, values="leaves").html


@view_of.register
def _game(game: Game) -> str:
    return draw_game(game).html


@view_of.register
def _trace(recording: Trace) -> str | Widget:
    if not recording.events:
        reason = recording.problem or "Only a function written in Python can be stepped through."
        return card(paragraph(prose(reason)), markup.RED)
    from ttt_teach.widgets.stepper import Stepper

    return Stepper(recording)


@view_of.register
def _hints(hints: Hints) -> str:
    html = ""
    for number, text in reversed(list(enumerate(hints.hints, 1))):
        html = folded(f"Hint {number} of {len(hints.hints)}", paragraph(prose(text)) + html)
    return card(html)


@view_of.register
def _solution(solution: Solution) -> str:
    return card(folded("Show the solution", code_block(solution)))


@view_of.register
def _report(report: Report) -> str | Widget:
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
    html = card(html, _COLOURS.get(report.status, markup.GREY))
    if not (report.recording and report.recording.events):
        return html
    from ttt_teach.widgets.stepper import Verdict

    return Verdict(report.recording, report.suspect, html)


@view_of.register(Diagnosis)
def _diagnosis(diagnosis: Diagnosis[Any]) -> str | Widget:
    html = ""
    for text, shown in diagnosis.paragraphs():
        words = "".join(paragraph(prose(line)) for line in text.splitlines())
        last = shown.positions[-1] if isinstance(shown, Game) else shown
        if isinstance(last, Board):
            words = markup.beside(draw_renumbered(last, diagnosis.labels(last)).html, words)
        html += words
    verdicts = {seat.beatable for seat in diagnosis.seats}
    colour = markup.GREEN if verdicts == {False} and not diagnosis.causes else markup.AMBER
    html = card(html, markup.RED if True in verdicts else colour)
    for cause in diagnosis.causes[:1]:
        if cause.recording and cause.recording.events:
            from ttt_teach.widgets.stepper import Verdict

            return Verdict(cause.recording, cause.call if cause.line else None, html)
    return html


@view_of.register
def _explanation(explanation: Explanation) -> str:
    board, line = explanation.board, explanation.refutation
    game, lost_at = explanation.game, explanation.lost_at
    when = (
        "as read" if not game else "at the end" if lost_at is None else f"before move {lost_at + 1}"
    )
    caption = f"{when}: {state_of(board)}"
    picture = draw_board(board, scores=explanation.results, caption=caption)
    words = "".join(paragraph(prose(sentence)) for sentence in explanation.sentences)
    colours = {"best": markup.GREEN, "inaccuracy": markup.AMBER, "blunder": markup.RED}
    html = markup.beside(picture.html, words)
    if game:
        html = draw_game(game, lost_at).html + html
    elif line:
        html += draw_game(line).html
    return card(html, colours.get(explanation.verdict or "", markup.GREY))


def _precedence(shown: Board | Game | None) -> tuple[int, int]:
    """The shortest defeat comes before any other picture."""
    if isinstance(shown, Game) and not shown.positions[-1].moves():
        return 0, len(shown.moves)
    return 1, shown is None


@view_of.register
def _audit(audit: Audit) -> str:
    """Every finding is stated. So that the card fits a laptop's screen, one picture is open."""
    html, found = "", list(findings(audit))
    opened = min(found, key=lambda finding: _precedence(finding[1]))
    for text, shown in found:
        if shown is None:
            html += paragraph(prose(text))
        elif (text, shown) != opened:
            picture = draw_position(shown) if isinstance(shown, Board) else draw_game(shown)
            html += folded(text, picture.html)
        elif isinstance(shown, Board):
            html += markup.beside(draw_position(shown).html, paragraph(prose(text)))
        else:
            html += paragraph(prose(text)) + draw_game(shown).html
    unseen = any(board.turn in audit.judged for board in audit.exited)
    proved = audit.complete and not (audit.random or audit.swapped or unseen)
    return card(html, markup.RED if audit.faulty else markup.GREEN if proved else markup.AMBER)


@view_of.register
def _scoreboard(board: Scoreboard) -> str:
    return scoreboard_html(board)


@view_of.register
def _tournament(result: Tournament) -> Widget:
    from ttt_teach.widgets.tournament import CrossTable

    return CrossTable(result)
