"""Following a fault into the helper that was asked whether the game was over, and answered ill."""

import ast
import re
from dataclasses import replace
from itertools import takewhile
from types import CodeType, FunctionType

from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.helpers import is_told_a_lane
from ttt_teach.debugging.program import Program
from ttt_teach.tracing.recorder import Event

_ASKS_FOR_THE_END = r"(?i)win|won|termin|over|finish|(^|_|is|check)end"
_ASKS_IF_OVER = r"(?i)^(is|check)?_?(board_?)?(terminal|game_?over|draw|tie|full)"
_A_DRAW = (
    r"(?i)(^|[_ ]|is|check|board)(draw|tied?|full|terminal|end|over|finished)([_ !]|$)"
    r"|(move|space|cell|square)s?_?(left|remain)"
)


def in_a_blind_test(cause: Cause, sound: list[FunctionType], program: Program) -> Cause:
    """For a search that plays on after a win: blame the helper that said nobody had won."""
    answers = answers_to(cause)
    asked = [event.call.code.co_name for event in answers if event.call.caller is cause.call]
    for event in _on_the_last_move(cause)[:1]:
        if event.value == "False" and not re.search(_ASKS_FOR_THE_END, " ".join(asked)):
            return replace(blamed_on(cause, event), named=None)
    knowing = {e.call.code for e in answers if e.value not in ("False", "None", "0")}
    knowing |= {test.__code__ for test in sound}
    for event in answers:
        code = event.call.code
        is_a_part = event.call.caller is not None and event.call.caller.code in knowing
        parameters = {*code.co_varnames[: code.co_argcount]}
        is_a_part |= is_told_a_lane(program.definition_of(code), parameters)
        is_a_part |= _is_asked_about_the_loser(cause, event)
        if code not in knowing and not is_a_part and re.search(_ASKS_FOR_THE_END, code.co_name):
            return replace(blamed_on(cause, _informant(event, answers, program)), named=None)
    return cause


def _on_the_last_move(cause: Cause) -> list[Event]:
    """Return what tests for a win told the helper that made the move, the latest first."""
    if not (cause.recording and cause.call):
        return []
    node = cause.call.node
    before = [*takewhile(lambda event: event.call.node is not node, cause.recording.events)]
    returns = [e for e in before[::-1] if e.kind == "return"]
    told = takewhile(lambda event: not event.call.opens_node, returns)
    return [
        event
        for event in told
        if re.search("(?i)win|won", event.call.code.co_name)
        if event.call.caller and re.search("(?i)move|place", event.call.caller.code.co_name)
        if not event.call.caller.opens_node and event.call.node is node.parent
    ]


def _is_asked_about_the_loser(cause: Cause, event: Event) -> bool:
    """Say whether a helper was only ever given the loser's mark. Then "no" is the right answer."""
    assert cause.recording
    calls = {each.call for each in answers_to(cause) if each.call.code is event.call.code}
    entries = [
        each for each in cause.recording.events if each.call in calls and each.kind == "call"
    ]
    given = {value.upper() for each in entries for value in each.variables.values()}
    return given & {"'X'", "'O'"} == {"'X'", "'O'"} - {repr(cause.board.winner)}


def _informant(event: Event, answers: list[Event], program: Program) -> Event:
    """Return a helper's answer or, if it looks at no cell itself, the one that it went by."""
    nodes = ast.walk(program.definition_of(event.call.code) or ast.Pass())
    looks = ast.Subscript | ast.For | ast.comprehension | ast.In | ast.NotIn
    asked = [each for each in answers if each.call.caller is event.call]
    if any(isinstance(node, looks) for node in nodes) or len({e.call.code for e in asked}) != 1:
        return event
    return _informant(asked[-1], answers, program)


def in_a_test_for_a_draw(cause: Cause, program: Program) -> Cause:
    """For a draw that is scored wrongly: blame the helper that took it for open, or for won."""
    if cause.board.moves() or cause.board.winner or not (cause.recording and cause.call):
        return cause
    parent = cause.call.node.parent
    returns = [e for e in cause.recording.events if e.kind == "return" and e.call.node is parent]
    earlier = {(event.call.code, event.value) for event in returns}
    answers = answers_to(cause)
    asked = [event for event in answers if _speaks_of_draws(event.call.code, program)]
    if asked and all((event.call.code, event.value) in earlier for event in asked):
        return blamed_on(cause, asked[0])
    return next((blamed_on(cause, event) for event in answers if _names_a_winner(event)), cause)


def _names_a_winner(event: Event) -> bool:
    is_a_test = re.search("(?i)win|won", event.call.code.co_name)
    return bool(is_a_test and re.fullmatch(r"(?i)[(\[]True, '[XO]'[)\]]", event.value))


def in_a_hasty_test(cause: Cause, sound: list[FunctionType]) -> Cause:
    """For a call that tries no move: blame the helper that said an open game was over."""
    is_open = cause.call and not cause.call.node.children
    for event in answers_to(cause) if is_open else ():
        if any(event.call.code is test.__code__ for test in sound):
            continue  # it was asked about some later board
        if event.value == "True" and re.search(_ASKS_IF_OVER, event.call.code.co_name):
            return blamed_on(cause, event)
    return cause


def answers_to(cause: Cause) -> list[Event]:
    """Return what the helpers gave back to the call that goes wrong."""
    if not (cause.recording and cause.call):
        return []
    returns = [e for e in cause.recording.events if e.kind == "return" and not e.call.opens_node]
    return [e for e in returns if e.call.node is cause.call.node and e.call is not cause.call]


def blamed_on(cause: Cause, event: Event) -> Cause:
    """Move a cause to the line on which a helper gave this answer."""
    did = f"{cause.did} `{event.call.code.co_name}` has returned `{event.value}`."
    return replace(cause, code=event.call.code, line=event.line, did=did)


def _speaks_of_draws(code: CodeType, program: Program) -> bool:
    returns = program.returned_by(code)
    texts = [n.value for n in returns if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return any(re.search(_A_DRAW, text) for text in [code.co_name, *texts])
