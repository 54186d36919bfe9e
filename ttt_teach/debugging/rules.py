"""Which rule gave a bad move, in a program that does not search."""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.findings import Fault
from ttt_teach.debugging.hooks import traced_by
from ttt_teach.debugging.numbering import one_change
from ttt_teach.debugging.patches import mending, patches_of
from ttt_teach.debugging.seat import ON_THE_BOARD, Seat
from ttt_teach.debugging.tree import arguments_of
from ttt_teach.games.board import Board, completing_moves
from ttt_teach.games.position import rival
from ttt_teach.running.guard import guarded

SECONDS = 2
CORNERS, EDGES = (0, 2, 6, 8), (1, 3, 5, 7)
_NO_MOVE = {"None", "False", "-1", "(None, None)", "(-1, -1)"}
Line = tuple[CodeType, int]
Track = list[tuple[int, Line]]  # the lines that a call ran, each with how deep in calls it was


class Tracked(NamedTuple):
    """One call of the move function."""

    move: int | None
    track: Track
    until: int  # how many of those lines ran before it had made its move
    givers: set[CodeType]  # the functions that returned that move, or made it
    told: set[CodeType]  # those that were given it
    numbers: dict[CodeType, list[tuple[float, int]]]  # that each function returned, with the line


def _wins(board: Board) -> list[int]:
    return completing_moves(board, board.turn)


def _blocks(board: Board) -> list[int]:
    return completing_moves(board, rival(board.turn))


def _sensible(board: Board) -> Sequence[int]:
    return _wins(board) or _blocks(board) or board.moves()


def is_an_oversight(fault: Fault) -> bool:
    """Say whether one move's foresight would have been enough."""
    return fault.move not in _sensible(fault.board)


def at_a_rule(seat: Seat, fault: Fault, cause: Cause, faults: list[Fault]) -> Cause:
    """Move a cause to the rule that gave the move, or to the one that should have."""
    if fault.outcome.error:
        return cause  # the line that crashed is the one
    boards = seat.boards(6, 25)
    with seat.moment.run.surroundings():
        cases = [(fault.board, fault.draws), *((board, []) for board in boards)]
        runs = guarded(lambda: [_tracked(seat, *case) for case in cases], SECONDS).value
    if not runs:
        return cause
    counts = Counter(line for run in runs for line in {line for _, line in run.track})
    usual = {line for line, count in counts.items() if count > 0.9 * len(runs)}
    code = _chooser(seat, runs, usual)
    code = code if is_an_oversight(fault) else _last_resort(seat, code, runs, usual)
    tracks = [_inside(code, run.track[: run.until]) for run in runs]
    own, *rules = [_rule(track, usual) for track in tracks]
    if fault.move in fault.board.moves():
        made = [*zip(rules, boards, [run.move for run in runs[1:]], strict=True)]
        sharp = _sharp_rules(fault.board, made) if is_an_oversight(fault) else []
        own = sharp[0] if sharp and own not in sharp else own
        cause = replace(cause, named=None if sharp else mistakes.no_search)
    # A helper may do just what it was written to do, so only a repair can put the blame there.
    line = own[1] if own and own[0] is code else _choosing_line(seat, code, tracks[0])
    cause = replace(cause, code=code, line=line)
    mended = is_an_oversight(fault) and _mended(seat, cause, faults, {code for code, _ in counts})
    return mended or _at_the_scores(cause, runs, [fault.board, *boards])


def _at_the_scores(cause: Cause, runs: list[Tracked], boards: list[Board]) -> Cause:
    """Move a cause to the function that scores each free cell, if one does so for every move."""
    for code, numbers in runs[0].numbers.items():
        scored = [run.numbers.get(code, []) for run in runs]
        is_for_each = [*map(len, scored)] == [len(board.moves()) for board in boards]
        if is_for_each and len({number for each in scored for number, _ in each}) > 3:
            return replace(cause, code=code, line=max(numbers)[1])
    return cause


def _choosing_line(seat: Seat, code: CodeType, track: Track) -> int | None:
    """With one rule for every move, return the line that draws lots, or else the last to run."""
    file = seat.moment.run.program.file_of(code)
    lines = [line for _, (each, line) in track if each is code]
    lots = [n for n in lines if file and re.search(r"rand|choice\(|shuffle\(", file.lines[n - 1])]
    return (lots or lines)[-1] if lines else None


def _chooser(seat: Seat, runs: list[Tracked], usual: set[Line]) -> CodeType:
    """Return the function with the most rules, among those that give every move."""
    code = _past_a_wrapper(seat, runs[0])
    givers = [run.givers for run in runs if run.move is not None]
    always = set.intersection(*givers) if givers else set()
    told = Counter(code for run in runs for code in run.told)
    always = {each for each in always if told[each] < len(runs) / 2}
    lines = dict.fromkeys(line for run in runs for _, line in run.track[: run.until])
    rules = Counter(line[0] for line in lines if line not in usual)
    return max([code, *(each for each in rules if each in always)], key=rules.__getitem__)


def _last_resort(seat: Seat, code: CodeType, runs: list[Tracked], usual: set[Line]) -> CodeType:
    """Follow a rule that only takes the move from more rules, as in `return opening(board)`."""
    program, run, seen = seat.moment.run.program, runs[0], {code}
    while (rule := _rule(_inside(code, run.track[: run.until]), usual)) and rule[0] is code:
        asked = _asked_on(rule[1], program.definition_of(code))
        helpers = [each for each in run.givers - seen if each.co_name in asked]
        answers = [ast.unparse(n) for each in helpers for n in program.returned_by(each) if n]
        moves = {each.move for each in runs if each.givers & {*helpers}} - {None}
        is_one_rule = (
            sum(a not in _NO_MOVE for a in answers) < 2 or moves <= {*CORNERS} or moves <= {*EDGES}
        )
        if len(helpers) != 1 or is_one_rule:
            break
        seen.add(code := helpers[0])
    return code


def _asked_on(line: int, definition: ast.FunctionDef | None) -> set[str]:
    """Return the functions whose answers a line uses, unless they were given cells to pick from."""
    nodes = [*ast.walk(definition or ast.Pass())]
    used = [node for node in nodes if getattr(node, "lineno", 0) == line]
    names = {node.id for node in used if isinstance(node, ast.Name)}
    used += [
        n.value for n in nodes if isinstance(n, ast.Assign) and ast.unparse(n.targets[0]) in names
    ]
    calls = [ast.unparse(node) for node in used if isinstance(node, ast.Call)]
    heads = [re.fullmatch(r"(?:\w+\.)*(\w+)\([\w., ]*\)", call) for call in calls]
    return {head[1] for head in heads if head}


def _inside(code: CodeType, track: Track) -> Track:
    """Return the lines of a track that a function ran, or that lie deeper in calls."""
    top = next((depth for depth, (each, _) in track if each is code), 0)
    return [(depth, line) for depth, line in track if depth > top or line[0] is code or not top]


def _past_a_wrapper(seat: Seat, run: Tracked) -> CodeType:
    """Return the move function or, if it decides nothing itself, the helper that does most."""
    code = seat.moment.function.__code__
    if ":" in code.co_name:  # see `lift`
        return code
    nodes = ast.walk(seat.moment.run.program.definition_of(code) or ast.Pass())
    if any(isinstance(n, ast.If | ast.IfExp | ast.For | ast.While | ast.Lambda) for n in nodes):
        return code
    lines = Counter(line[0] for depth, line in dict.fromkeys(run.track) if depth == 2)
    return max(lines, key=lambda each: (each in run.givers, lines[each]), default=code)


def _sharp_rules(like: Board, made: list[tuple[Line | None, Board, int | None]]) -> list[Line]:
    """Return the rules that only ever win or block, first those used most on boards like this."""
    uses = Counter(rule for rule, _, _ in made)
    blunt = {rule for rule, board, move in made if move not in [*_wins(board), *_blocks(board)]}
    alike = Counter(rule for rule, board, _ in made if bool(_wins(board)) == bool(_wins(like)))
    sharp = [rule for rule in uses if rule and rule not in blunt and uses[rule] >= 3]
    return sorted(sharp, key=lambda rule: (-alike[rule], -uses[rule]))


def _mended(seat: Seat, cause: Cause, faults: list[Fault], codes: set[CodeType]) -> Cause | None:
    """Look for a change with which it always moves, wins and blocks."""

    def is_right(board: Board) -> bool:
        seat.moment.run.dice.begin(scripts.get(board, []))
        return seat.move_in(board, seat.call(board)) in _sensible(board)

    scripts = {fault.board: fault.draws for fault in faults if is_an_oversight(fault)}
    ordered = sorted(codes, key=lambda code: (code.co_filename, code.co_firstlineno))
    boards = [*list(scripts)[:60], *seat.boards(6, 60)]
    # A helper that is turned round can hide a slip in how its answers are used.
    patches = patches_of(seat, ordered, cause)
    patches.sort(key=lambda patch: patch.function is not seat.moment.function)
    mend = mending(seat.moment.run, patches, boards, is_right)
    if mend is None or mend.left:
        return None
    return replace(mend.blamed(cause, ordered), named=mend.named, proved=False)


def _rule(track: Track, usual: set[Line]) -> Line | None:
    """Return the last line that it does not run for every move, in the outermost function."""
    own = [(-depth, place, line) for place, (depth, line) in enumerate(track) if line not in usual]
    return max(own, key=lambda each: each[:2])[2] if own else None


def _tracked(seat: Seat, board: Board, draws: list[int]) -> Tracked:
    run, before = seat.moment.run, seat.written(board.cells)
    track: Track = []
    depth = until = 0
    given: list[tuple[CodeType, int | None]] = []  # the cells that a call returned or filled
    handed: list[tuple[CodeType, int | None]] = []
    numbers: dict[CodeType, list[tuple[float, int]]] = {}
    began: dict[int, tuple[Any, ...]] = {}  # the board, as the call at each depth found it

    def note(frame: FrameType, event: str, value: Any) -> Any:
        nonlocal depth, until
        if frame.f_code not in run.functions:
            return None
        now = seat.grids[0].read(seat.moment.roots)
        if event == "return":
            given.extend((frame.f_code, cell) for _, cell in seat.as_cells(value, before))
            if type(value) in (int, float):
                numbers.setdefault(frame.f_code, []).append((value, frame.f_lineno))
            given.append((frame.f_code, one_change(began[depth], now)))
        depth += {"call": 1, "return": -1}.get(event, 0)
        if event == "call":
            began[depth] = now
            things = [*arguments_of(frame).values()]
            cells = [cell for each in (things, *things) for _, cell in seat.as_cells(each, before)]
            handed.extend((frame.f_code, cell) for cell in cells)
        if event == "line":
            track.append((depth, (frame.f_code, frame.f_lineno)))
            if seat.way != ON_THE_BOARD or now == before:
                until = len(track)
        return note

    run.dice.begin(draws)
    with traced_by(note):
        outcome = seat.call(board)
    move = seat.move_in(board, outcome)
    givers, told = ({code for code, cell in each if cell == move} for each in (given, handed))
    return Tracked(move, track, until, givers, told, numbers)
