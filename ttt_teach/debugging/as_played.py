"""The plain facts of a bad move, and the line that crashed or gave it."""

import re
import traceback
from collections.abc import Sequence
from numbers import Real
from types import CodeType, FrameType, FunctionType

from ttt_teach.debugging.cause import Cause, call_at, choosing_line, right_moves
from ttt_teach.debugging.findings import Fault
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.tree import arguments_of, recorded
from ttt_teach.games.brief import brief
from ttt_teach.running.code import error_text
from ttt_teach.tracing.recorder import Call
from ttt_teach.tracing.trace import Trace


def as_played(seat: Seat, fault: Fault, sound: Sequence[FunctionType] = ()) -> Cause:
    """Return the plain facts of a fault, with the line that crashed or gave the move."""
    board, error = fault.board, fault.outcome.error
    recording = recorded(seat, board, fault.draws, lines=True)
    call: Call | None = call_at(recording, recording.visits[0]) if recording.visits else None
    is_cut_short = bool(call) and recording.events[-1].call is not recording.events[0].call
    if call and call.caller and _returns_a_number(recording, call):
        call = recording.events[0].call  # the search gave a value, and its caller chose the move
    if call and not call.node.children:
        call = _chooser_below(seat, recording, call)
    code: CodeType = call.code if call else seat.moment.function.__code__
    line = choosing_line(recording, call) if call else None
    if is_cut_short:  # the line at which the recording ends means nothing
        returns = seat.moment.run.program.returned_by(code)
        line = max((each.lineno for each in returns if each), default=None)
    due = right_moves(seat, board)
    if error:
        did = f"It fails with `{error_text(error)}`."
        frames = list(traceback.walk_tb(error.__traceback__))
        for frame, number in frames[: 50 if isinstance(error, RecursionError) else None]:
            if any(frame.f_code is test.__code__ for test in sound):
                break  # it is right on every board, so it was given something else
            if frame.f_code is not seat.moment.function.__code__ and _was_given_nothing(frame):
                break
            if seat.moment.run.program.file_of(frame.f_code) and frame.f_code.co_name[0] != "<":
                code, line = frame.f_code, number
    elif fault.move in board.moves():
        assert fault.move is not None
        did = f"It plays {seat.label(fault.move)}."
    else:
        did = f"It makes no legal move, and returns `{brief(fault.outcome.returned)}`."
    return Cause(None, code, line, board, did, due, recording=recording, call=call)


def _was_given_nothing(frame: FrameType) -> bool:
    """Say whether a helper has only an empty list to pick from, which is its caller's doing."""
    given = [*arguments_of(frame).values()]
    return len(given) == 1 and isinstance(given[0], list) and not given[0]


def _chooser_below(seat: Seat, recording: Trace, call: Call) -> Call:
    """Return the helper whose move a call only hands on, if that one could have searched."""
    returns = [event for event in recording.events if event.kind == "return"]
    given = [event.value for event in returns if event.call is call]
    graph = seat.moment.run.program.graph
    for event in returns:
        is_handed_on = event.call.caller is call and [event.value] == given
        if is_handed_on and graph.leads_to_a_search(event.call.code.co_name):
            return _chooser_below(seat, recording, event.call)
    return call


def _returns_a_number(recording: Trace, call: Call) -> bool:
    last = [event for event in recording.events if event.call is call][-1]
    if last.kind not in ("return", "raise"):  # the recording ends before it does
        return all(isinstance(child.value, Real) for child in call.node.children if child.returned)
    return bool(re.fullmatch(r"-?([\d.]+|inf)", last.value))
