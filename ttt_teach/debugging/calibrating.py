"""Finding the way in which a function delivers its move, and how well it plays."""

import ast
from collections import Counter
from dataclasses import replace
from traceback import walk_tb
from types import CodeType
from typing import Any

from ttt_teach.debugging.following import with_a_count
from ttt_teach.debugging.grids import cells_of
from ttt_teach.debugging.numbering import one_change
from ttt_teach.debugging.seat import NEVER, ON_THE_BOARD, Outcome, Seat, Way, probed
from ttt_teach.debugging.state import Path, is_plain, parts, walk
from ttt_teach.debugging.tree import ignores_the_board
from ttt_teach.games.board import Board
from ttt_teach.running.guard import clock

RETRY_SECONDS = 0.7  # for asking again a program that uses chance


def calibrated(seat: Seat) -> tuple[Seat, float] | None:
    """Return the seat with the way in which its moves come, and how well it plays small boards.

    That is the way which gives legal moves. There is none if the function does not choose moves.
    """
    boards = seat.boards(4, 20)
    if ignores_the_board(seat):
        return None
    seat.moment.run.dice.begin(None)
    changed = dict.fromkeys(path for board in boards[-4:] for path in _set_by_a_call(seat, board))
    seat = replace(seat, variables=tuple(changed)[:12])
    legal: Counter[Way] = Counter()
    answered, crashed, flooded, passed, sizes = 0, 0, 0, 0, set()
    for board in boards:
        rolls, outcome = seat.moment.run.dice.rolls, seat.call(board)
        is_idle = outcome.before == outcome.after and not (outcome.error or outcome.returned)
        passed += is_idle and seat.moment.run.dice.rolls > rolls
        cell = one_change(outcome.before, outcome.after)
        if seat.guessed and cell in board.moves() and seat.cells_from(outcome.after)[cell] == ".":
            return None  # it writes a mark that we did not guess
        moves = dict(seat.readings(outcome)) | {ON_THE_BOARD: seat.placed(board, outcome)}
        legal.update(way for way, cell in moves.items() if cell in board.moves())
        # A crash is the program's own only if it crashed like that in a real game too.
        answered += type(outcome.error) not in map(type, seat.moment.run.errors)
        crashed += _is_its_own_crash(seat, outcome.error)
        flooded += _fills_the_board(seat, board, outcome)
        sizes.add((len(parts(outcome.returned)), len(board.moves())))
    # With no search and no real call to vouch for a function, its marks may pass for cells.
    share = 0.55 if seat.moment.first or seat.moment.run.program.graph.searches else 0.9
    ways = [way for way in legal if legal[way] >= max(10, share * answered)]
    is_watched = bool(seat.moment.run.visitor.history)
    if not ways and is_watched and legal[ON_THE_BOARD] >= max(5, len(boards) - passed):
        ways = [ON_THE_BOARD]  # it draws a cell, and gives up if that is taken
    if not ways and flooded >= 15 and is_watched:
        return seat, 0
    if not ways and crashed >= 10:
        fitting = [way for way in legal if legal[way] == answered and way[0] != "kept"]
        return replace(seat, way=(fitting or [NEVER])[0]), 0
    if len({size for size, _ in sizes} - {0}) > 2 or all(a == b for a, b in sizes):  # a list of all
        ways = [way for way in ways if way[0] != "returned"]
    # A variable that its loop leaves behind is a legal move too, so that is only a last resort.
    ways = [way for way in ways if way[0] != "kept"] or ways
    seats = [
        replace(seat, way=way) for way in ways if legal[way] >= max(legal[w] for w in ways) - 2
    ]
    scored = [(each, _reliability(each, boards)) for each in seats[:6]]
    best = max(scored, key=lambda pair: pair[1], default=None)
    if best and best[1] < 1 and seat.guessed:
        counting = [(each, _reliability(each, boards)) for each in list(with_a_count(best[0]))[:4]]
        return max([best, *counting], key=lambda pair: pair[1])
    return best


def skill_of(seat: Seat) -> float:
    """Return the share of small boards that it plays well, which is 0 if it gives no moves."""
    return float((probed(calibrated, seat) or (seat, 0))[1])


def _fills_the_board(seat: Seat, board: Board, outcome: Outcome) -> bool:
    """Say whether every trial move of its own is still there afterwards."""
    filled = board.cells.replace(".", seat.mark)
    return len(board.moves()) > 1 and seat.cells_from(outcome.after) == filled


def _is_its_own_crash(seat: Seat, error: BaseException | None) -> bool:
    """Say whether it fails as it did in a real game, and a stand-in cannot be why."""

    def codes(error: BaseException) -> list[CodeType]:
        return [frame.f_code for frame, _ in walk_tb(error.__traceback__)]

    run = seat.moment.run
    if error is None or seat.moment.is_the_game or "StandIn" in str(error):
        return False
    if run.program.lacks_the_name_in(error):
        return True  # however it is called
    graph = run.program.graph
    searches = graph.searches
    used = graph.used(run.program.definition_of(seat.moment.function.__code__) or ast.Pass())
    if used and not any(map(graph.leads_to_a_search, used)):
        return False  # it only shares its name with a function that searches
    is_in_a_search = run.program.arose_in_a_search(error)
    return (is_in_a_search or (bool(searches) and not run.has_stand_ins)) and any(
        type(real) is type(error) and seat.moment.function.__code__ in codes(real)
        for real in (*run.errors, *run.failures)
    )


def _reliability(seat: Seat, boards: list[Board]) -> float:
    """Return the share of the boards that it always plays well.

    One try would not tell a hard level from one that errs now and then on purpose.
    """
    boards = [board for board in boards if seat.result(board) >= 0]  # a lost one shows nothing
    dice, good, lucky = seat.moment.run.dice, set(boards), set()
    until = clock() + RETRY_SECONDS
    for attempt in range(30):
        for board in [b for b in boards if b in good and (not attempt or b in lucky)]:
            if not seat.keeps_the_value(board, seat.ask(board)):
                good.remove(board)
            elif dice.draws:
                lucky.add(board)
        if clock() > until:
            break
    return len(good) / len(boards)


def _set_by_a_call(seat: Seat, board: Board) -> list[Path]:
    """Return the variables in which a call may have left its move, or the next board."""
    seat.prepare(board)
    before = dict(walk(seat.moment.roots, 4))
    lengths = {p: len(thing) for p, thing in before.items() if isinstance(thing, list)}
    seat.call(board)
    # When a list of free cells loses one, the rest move up. None of them is the move.
    shorter = {p for p, length in lengths.items() if len(before[p]) < length}
    found = [each for each in walk(seat.moment.roots, 4) if each[0][:-1] not in shorter]
    made = [p for p, thing in found if before.get(p, 0) is None and cells_of(thing)]
    found = [(p, thing) for p, thing in found if not any(p[: len(m)] == m for m in made)]
    return made + [p for p, thing in found if _has_changed(p, thing, before)]


def _has_changed(path: Path, thing: Any, before: dict[Path, Any]) -> bool:
    above = (before.get(path[:end]) for end in range(2, len(path) + 1))
    is_small = is_plain(thing) or (isinstance(thing, tuple | list) and len(thing) in (2, 3))
    return is_small and thing is not before.get(path) and not any(map(cells_of, above))
