"""Games in the program's own loop, to see whether they bear out what our calls of it have shown."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from itertools import accumulate

from ttt_teach.debugging.dice import numpy_state
from ttt_teach.debugging.games import Doubt, Fault, Findings
from ttt_teach.debugging.inferring import probed
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.seat import Seat, facts
from ttt_teach.debugging.steering import Seen, SteeredGame
from ttt_teach.debugging.visitor import Halt
from ttt_teach.games.board import Board, completing_moves
from ttt_teach.games.position import rival
from ttt_teach.running.code import error_text, failing_line

SECONDS = 1  # for its defeat, and half as long for other games
CONTEST_SECONDS = 4


def doubt_about(found: Findings) -> Doubt | None:
    """Return the first thing that a real game is seen to do otherwise than we found."""
    seat = found.seat
    route = {*accumulate(found.game or (), Board.play, initial=seat.start)}
    doubts = _Defeat.tried(seat, route, SECONDS, found=found) if found.game else []
    for failure in [] if doubts else found.failures[:1]:
        on_the_way = {board for board in found.replies if _leads_to(board, failure.board)}
        doubts = _Failure.tried(seat, on_the_way, SECONDS, found=found)
    doubts = doubts or _Comparison.tried(seat, found.replies, SECONDS / 2, found=found)
    # A table differs from call to call too, but our games fill it as real ones do.
    own = [fault for fault in found.faults if fault.in_its_games]
    if doubts or not own or any(fault.had_tables for fault in own):
        return next(iter(doubts), None)
    doubt: Doubt | None = probed(lambda _: _stale(found), seat)
    if doubt and found.replayed:  # of all that we found, only that blunder is sure
        found.faults, found.is_real = [f for f in found.faults if f.board == found.replayed], True
    return None if found.replayed else doubt


def _leads_to(board: Board, later: Board) -> bool:
    return all(mark in (".", then) for mark, then in zip(board.cells, later.cells, strict=True))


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


def beaten_for_real(seat: Seat) -> list[Findings]:
    """Return what a real defeat shows, if the pretend person can bring one about."""
    boards = {board for board in facts(seat.opener) if isinstance(board, Board)}
    return _Contest.tried(seat, boards, CONTEST_SECONDS)


@dataclass(frozen=True)
class _Round:
    """A move of the program's in a real game, and the person's reply."""

    board: Board
    move: int
    reply: int
    moment: Moment
    draws: list[int]
    is_lucky: bool


@dataclass
class _Game(SteeredGame[Seen]):
    """A run in which each move is read off the board that its function is given next."""

    asked: Moment | None = None  # the call that found the `cells`
    shown: str = ""  # the cells that the person saw next
    numpys: bytes = b""

    @abstractmethod
    def on_round(self, played: _Round) -> None:
        """Both players have moved."""

    def on_call(self) -> None:
        board, now, dice = self.follows(self.cells), self.now(), self.run.dice
        changed = {self.cells[c] + now[c]: c for c in range(9) if now[c] != self.cells[c]}
        is_a_round = changed.keys() == {".O", ".X"} and self.cells.count(".") == now.count(".") + 2
        if is_a_round and board and self.asked and self.moment:
            move, reply = changed[f".{self.seat.mark}"], changed[f".{rival(self.seat.mark)}"]
            draws = [drawn for drawn, _ in dice.draws]
            is_lucky = bool(draws) or self.numpys != numpy_state()
            # After a crash or another call, the person may have made that move, or written over it.
            is_next = self.asked.earlier + 1 == self.moment.earlier and not self.errors()
            if is_next or self.shown == board.play(move).cells:
                self.on_round(_Round(board, move, reply, self.asked, draws, is_lucky))
        super().on_call()
        self.asked, self.numpys, self.shown = self.moment, numpy_state(), ""
        self.run.errors.clear()
        dice.begin(None)

    def on_action(self) -> None:
        self.shown = self.shown or (self.now() if self.moment else "")

    def errors(self) -> list[Exception]:
        """Return its crashes since it was last asked for a move."""
        return [error for error in self.run.errors if isinstance(error, Exception)]


@dataclass(kw_only=True)
class _Comparison(_Game[Doubt]):
    """Any game, in which each of its moves is held against those that we got on that board."""

    found: Findings
    doubts: list[Doubt] = field(default_factory=list)

    def play(self, attempt: int) -> list[Doubt]:
        opening = self.good_choices
        self.start(attempt)
        self.good_choices = opening
        return self.doubts

    def on_round(self, played: _Round) -> None:
        board, move = played.board, played.move
        ours = self.found.replies.get(board, [move])
        matters = len({self.seat.keeps_the_value(board, each) for each in (move, *ours)}) == 2
        if matters and move not in ours and not (played.is_lucky and self.found.sampled):
            self.doubts = [Doubt(f"it plays {self.seat.label(move)}", board, is_misread=True)]
            raise Halt


@dataclass(kw_only=True)
class _Failure(_Game[Doubt]):
    """A game that leads to a board on which our call got no legal move from it."""

    found: Findings
    played: _Round | None = None

    def play(self, attempt: int) -> list[Doubt]:
        self.start(attempt)
        if not (played := self.played):
            return []
        self.is_enough = True
        # An answer of -1 is no move, though the loop makes the last cell of it.
        real = replace(self.seat, moment=played.moment)
        if probed(lambda seat: seat.ask(played.board), real) != played.move:
            return []
        return [Doubt(f"it plays {real.label(played.move)}", played.board, is_misread=True)]

    def on_round(self, played: _Round) -> None:
        if not (self.found.replies[played.board] or played.is_lucky):
            self.played = played
            raise Halt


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

    def on_round(self, played: _Round) -> None:
        super().on_round(played)
        is_last = 9 - len(played.board.moves()) + 2 == len(self.found.game or ())
        is_on_the_way = played.board.play(played.move) in self.wanted
        self.is_enough = is_last or not is_on_the_way
        results = [*map(self.seat.result, (played.board, played.board.play(played.move)))]
        if is_on_the_way and results[0] >= 0 > results[1]:
            self.found.replayed = played.board

    def on_action(self) -> None:
        super().on_action()
        self._note_a_stop()
        self.is_moving = False
        if self.doubts:
            raise Halt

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
            did = f"it fails with `{error_text(errors[0])}` ({failing_line(errors[0])})"
            self.doubts = [] if "StandIn" in did else [Doubt(did, board)]
        elif not (errors or may_end or self.stack() or self.run.has_stand_ins):
            self.doubts = [Doubt("the game ends at its move", board)]


@dataclass
class _Contest(_Game[Findings]):
    """A game that is begun afresh until the program blunders, and then played on from there."""

    rounds: list[_Round] = field(default_factory=list)
    game: list[int] | None = None
    winning_choices: list[object] = field(default_factory=list)

    def play(self, attempt: int) -> list[Findings]:
        self.winning_choices = self.good_choices
        self.start(attempt)
        self.good_choices = self.winning_choices
        slips = [r for r in self.rounds if not self.seat.keeps_the_value(r.board, r.move)]
        if not (self.game and slips):
            return []
        slip = slips[-1]
        seat = replace(self.seat, moment=slip.moment)  # which has all that it really went by
        self.run.dice.begin(slip.draws)
        outcome = probed(lambda seat: seat.call(slip.board), seat)
        faults = [Fault(slip.board, slip.move, outcome, slip.draws, True, False)] if outcome else []
        return [Findings(seat, self.game, faults=faults, is_real=True)]

    def on_call(self) -> None:
        super().on_call()
        self.run.dice.seed(repr(self.run.visitor.history))  # or each attempt had the same luck

    def on_round(self, played: _Round) -> None:
        self.rounds.append(played)
        after = played.board.play(played.move)
        first = self.rounds[0].board
        route = [cell for cell in range(9) if first.cells[cell] != "."]
        is_whole = (
            len(route) < 2 and 9 - len(after.moves()) == len(route) + 2 * len(self.rounds) - 1
        )
        if not (is_whole and after.moves()):
            raise Halt
        route += [cell for each in self.rounds for cell in (each.move, each.reply)]
        for win in completing_moves(after, after.turn)[:1]:
            self.game = [*route[:-1], win]
            raise Halt
        if self.seat.result(after.play(played.reply)) < 0:
            self.winning_choices = list(self.run.visitor.history)
