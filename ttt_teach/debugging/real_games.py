"""Games in the program's own loop, to see whether they bear out what our calls of it have shown."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import accumulate, pairwise, product

from ttt_teach.debugging import watching
from ttt_teach.debugging.dice import numpy_state
from ttt_teach.debugging.failing import against_its_failures
from ttt_teach.debugging.findings import Doubt, Findings
from ttt_teach.debugging.misplacing import crash_on_its_answer
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.rounds import GameInRounds, Round, a_round
from ttt_teach.debugging.seat import Seat, probed
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board, completing_moves, unchecked_board
from ttt_teach.running.code import error_text, failing_line

SECONDS = 1  # for its defeat, and half as long for other games
BLUNDER_SECONDS = 30  # for any other blunder, if that defeat did not come about
LONGER_SECONDS = 4  # for other games, if it is slow, or other code makes some of its moves
ENOUGH_MOVES = 8  # in those games


def doubt_about(found: Findings) -> Doubt | None:
    """Return the first thing that a real game is seen to do otherwise than we found."""
    seat = found.seat
    route = {*accumulate(found.game or (), Board.play, initial=seat.start)}
    doubts = _Defeat.tried(seat, route, SECONDS, found=found) if found.game else []
    doubts = doubts or against_its_failures(found)
    seconds = LONGER_SECONDS if not found.game and _skips_turns(seat) else SECONDS / 2
    doubts = doubts or _Comparison.tried(seat, found.replies, seconds, found=found)
    if not (doubts or found.game) and len(found.agreed) < ENOUGH_MOVES:
        doubts = _SlowComparison.tried(seat, found.replies, LONGER_SECONDS, found=found)
    if not (doubts or found.game or found.failures or found.agreed):
        doubts = _crashes_at_once(seat) or _Crash.tried(seat, found.replies, SECONDS, found=found)
    # A table differs from call to call too, but our games fill it as real ones do.
    own = [fault for fault in found.faults if fault.in_its_games]
    if doubts or not own or any(fault.had_tables for fault in own):
        return next(iter(doubts), None)
    doubt: Doubt | None = probed(lambda _: _stale(found), seat)
    if doubt and found.replayed:  # of all that we found, only that blunder is sure
        found.faults, found.is_real = [f for f in found.faults if f.board == found.replayed], True
    return None if found.replayed else doubt


def confirm_the_defeat(found: Findings) -> None:
    """Try to bring about, in its own loop, any of the moves that we found to lose."""
    seat = found.seat
    openings = [reduce(Board.play, each.moves, seat.start) for each in seat.openings]
    if found.replayed or found.is_real or any(seat.result(board) < 0 for board in openings):
        return
    wanted = found.towards(lambda after: seat.result(after) < 0)
    doubts = _Blunder.tried(seat, wanted, BLUNDER_SECONDS, found=found)
    found.doubt = next(iter(doubts), None)
    found.is_unconfirmed = not (doubts or found.replayed)


def _crashes_at_once(seat: Seat) -> list[Doubt]:
    """Return the crash of a game that never gets as far as making a good move that it is given."""
    if seat.way[0] != "returned" or not seat.has_real_games:
        return []
    run = seat.moment.run
    game = watching.played(run.program, run.seed, 2, LONGER_SECONDS, like=run)
    if not (error := crash_on_its_answer(seat, game)):
        return []
    board = unchecked_board(seat.cells_at(seat.moment), seat.mark)
    return [Doubt(_failure(error), board)]


def _failure(error: Exception) -> str:
    return f"it fails with `{error_text(error)}` ({failing_line(error)})"


def _skips_turns(seat: Seat) -> bool:
    """Say whether a real game made a move between two calls of its function."""
    code, free = seat.moment.function.__code__, []
    for moment in [each for each in seat.moment.run.moments if each.function.__code__ is code]:
        with suppress(LookupError, TypeError, AttributeError):
            free.append(seat.cells_at(moment).count("."))
    return any(before - after >= 4 for before, after in pairwise(free))


def _stale(found: Findings) -> Doubt | None:
    """Return a board that it plays well with the variables of one real call, and not another."""
    seat = found.seat
    most = 5 if seat.moment.run.program.graph.searches else 9
    wrong = [fault.board for fault in found.faults if len(fault.board.moves()) <= most]
    boards = [*seat.boards(5, 12), *wrong[:30]]

    def are_good(moment: Moment) -> list[bool]:
        each, answers = replace(seat, moment=moment), []
        for board in boards:
            moment.run.dice.seed(board.cells)
            answers.append(each.keeps_the_value(board, each.ask(board)))
        return answers

    numpys, ours = numpy_state(), are_good(seat.moment)
    for moment in seat.later_calls if numpys == numpy_state() else ():
        for board, was_good, is_good in zip(boards, ours, are_good(moment), strict=True):
            if was_good != is_good and are_good(seat.moment) == ours:
                return Doubt("", board, is_misread=True)
    return None


@dataclass(kw_only=True)
class _Comparison(GameInRounds[Doubt]):
    """Any game, in which each of its moves is held against those that we got on that board."""

    found: Findings
    doubts: list[Doubt] = field(default_factory=list)
    answered: Moment | None = None  # its latest call when the person last acted
    may_be_changed: bool = False  # its level, by a click that made no move

    def play(self, attempt: int) -> list[Doubt]:
        opening = self.good_choices
        self.start(attempt)
        self.good_choices = opening
        return self.doubts

    def on_action(self) -> None:
        super().on_action()
        for before, now in pairwise(self.seen[-2:]):
            self.may_be_changed |= now == before and self.run.visitor.has_a_mouse
            if self.answered is self.moment and not self.may_be_changed:
                for old, new in product(before, now - before):
                    self._note_a_move_by_other_code(old, new)
        self.answered = self.moment

    def _note_a_move_by_other_code(self, before: str, now: str) -> None:
        """Note a blunder for which its move function was never asked."""
        if moves := a_round(before, now):
            move = moves[self.seat.mark]
            board = self.follows(f"{now[:move]}.{now[move + 1 :]}")
            if board and self.seat.result(board) >= 0 > self.seat.result(board.play(move)):
                did = f"other code plays {self.seat.label(move)}"
                self.doubts = [Doubt(did, board, is_misread=True)]
                raise Halt

    def on_round(self, played: Round) -> None:
        board, move = played.board, played.move
        ours = self.found.replies.get(board, [move])
        matters = len({self.seat.keeps_the_value(board, each) for each in (move, *ours)}) == 2
        if matters and move not in ours and not (played.is_lucky and self.found.sampled):
            self.doubts = [Doubt(f"it plays {self.seat.label(move)}", board, is_misread=True)]
            raise Halt
        self.found.agreed |= {board} if move in ours else set()


class _SlowComparison(_Comparison):
    """More such games, for a program that made few moves in the time of the others."""

    def play(self, attempt: int) -> list[Doubt]:
        doubts = super().play(attempt)
        self.is_enough = len(self.found.agreed) >= ENOUGH_MOVES
        return doubts


@dataclass(kw_only=True)
class _Defeat(_Comparison):
    """The reported game, which may also stop before the person has won it."""

    is_moving: bool = False  # it was asked for a move, and the person has done nothing since

    def play(self, attempt: int) -> list[Doubt]:
        self.start(attempt)
        return self.doubts

    def on_call(self) -> None:
        self.is_moving = False
        super().on_call()
        self.is_moving = True
        if board := self.follows(self.cells):
            for move, draws in self.found.replies.get(board, {}).items():
                if board.play(move) in self.wanted:
                    self.run.dice.begin(draws)

    def on_round(self, played: Round) -> None:
        super().on_round(played)
        if self.seat.result(played.board) >= 0 > self.seat.result(played.board.play(played.move)):
            self.found.replayed = played.board
        is_last = 9 - len(played.board.moves()) + 2 == len(self.found.game or ())
        is_on_the_way = played.board.play(played.move) in self.wanted
        self.is_enough = is_last or not is_on_the_way

    def on_action(self) -> None:
        super().on_action()
        self._note_a_stop()
        self._note_a_blunder()
        self.is_moving = False
        if self.doubts:
            raise Halt

    def _note_a_blunder(self) -> None:
        """Note a losing move that is on the board before the person has done anything."""
        board = self.follows(self.cells)
        if not (board and self.is_moving) or self.seat.result(board) < 0:
            return
        for after in [each for each in map(board.play, board.moves()) if each in self.wanted]:
            if self.seat.result(after) < 0 and after.cells in self.seen[-1]:
                self.found.replayed = board

    def _note_a_stop(self) -> None:
        """Note an end that neither the person's input, a stand-in nor a missing file explains."""
        board, errors = self.follows(self.cells), self.errors()
        if self.doubts or not (board and self.is_moving):
            return
        if any(f.board == board and f.move not in board.moves() for f in self.found.faults):
            return  # it does so for some throws of its dice, and the defeat needs another
        may_end = len(board.moves()) == 1 or completing_moves(board, board.turn)
        # A window outlives an error, so that matters only if it costs the move.
        is_harmless = self.run.has_stand_ins and self.shown != self.cells
        if errors and not (is_harmless or isinstance(errors[0], OSError)):
            did = _failure(errors[0])
            self.doubts = [] if "StandIn" in did else [Doubt(did, board, error=errors[0])]
        elif not (errors or may_end or self.stack() or self.run.has_stand_ins):
            marks = len(board.moves()) - self.now().count(".")
            left = f", which leaves {marks} new marks on the board" * (marks > 1)
            self.doubts = [Doubt(f"the game ends at its move{left}", board)]


class _Crash(_Defeat):
    """Any game, as far as its first move. That may be made, and the loop then fail."""

    def play(self, attempt: int) -> list[Doubt]:
        self.start(attempt)
        self.is_enough = bool(self.asked)
        return [doubt for doubt in self.doubts if doubt.error]

    def on_action(self) -> None:
        super().on_action()
        if self.asked:
            raise Halt


class _Blunder(_Defeat):
    """Any game that leads to a blunder, and no further. It need not be the reported one."""

    def play(self, attempt: int) -> list[Doubt]:
        self.start(attempt)
        self.is_enough = bool(self.found.replayed)
        return [doubt for doubt in self.doubts if doubt.is_misread]

    def on_action(self) -> None:
        super().on_action()
        if self.found.replayed:
            raise Halt
