"""Playing a class's round robin, with few kernels alive and few calls to each.

The entries are split into groups, and two groups meet at a time. All their games go on together,
a move at a time, so that one call asks an entry about many boards. What an entry is asked, and in
what order, depends neither on the machine nor on how many entries think at once.
"""

import asyncio
import os
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import ceil

from ttt_teach.classroom.contest.contestant import Contestant, Rules
from ttt_teach.classroom.contest.entries import Entry
from ttt_teach.classroom.contest.faults import Fault, Kind
from ttt_teach.classroom.contest.moving import Answer, Question
from ttt_teach.classroom.files import Refusal
from ttt_teach.classroom.kernels import cancel_when_told_to_stop, cores
from ttt_teach.games.board import CONNECT_FOUR
from ttt_teach.games.position import Move, Position
from ttt_teach.players.fixtures import Fixture, schedule
from ttt_teach.progress import progress

GROUP = 12  # entries, so that at most twice as many kernels are alive
OPEN_FILES = 2_048  # a kernel takes some twenty, and macOS starts with 256
USUAL_MOVES = 25  # in a game, for the progress bar


@dataclass(eq=False)
class Bout:
    """A fixture, as far as it has gone."""

    fixture: Fixture
    board: Position
    moves: list[Move] = field(default_factory=list)
    fault: Fault | None = None  # of the side to move

    @property
    def is_over(self) -> bool:
        return bool(self.fault) or not self.board.moves()

    @property
    def to_move(self) -> str:
        return self.fixture.seats[self.board.turn]

    def question(self, seed: int) -> Question:
        seated = list(self.fixture.seats.values())
        return Question(f"{seed} {self.fixture.round} {seated} {len(self.moves)}", self.board)

    def take(self, answer: Answer) -> None:
        self.fault = answer.fault
        if not self.fault:
            self.moves.append(answer.move)
            self.board = self.board.play(answer.move)


@dataclass(frozen=True)
class Outcome:
    """Players are known by their codes."""

    bouts: list[Bout]
    absent: dict[str, Fault]  # those that could play no game
    seconds: dict[str, float]  # that the others thought for
    clock_readers: set[str]


def play(entries: Sequence[Entry], games: int, rules: Rules, jobs: int | None = None) -> Outcome:
    """Being told to stop raises KeyboardInterrupt, with no kernel left."""
    try:
        # pyzmq needs this kind of loop, which is not the default on Windows.
        with _room_for_kernels(), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return runner.run(_Hall(entries, games, rules, jobs or cores()).play())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


def sittings(codes: Sequence[str]) -> list[list[str]]:
    """Who is present at each. Every two meet, and half stay on from one sitting to the next."""
    count = max(2, ceil(len(codes) / GROUP))
    groups = [list(codes[first::count]) for first in range(count)]
    return [
        groups[one] + groups[other]
        for one in range(count)
        for other in reversed(range(one + 1, count))
    ]


class _Hall:
    def __init__(self, entries: Sequence[Entry], games: int, rules: Rules, jobs: int) -> None:
        self._entries = {entry.code: entry for entry in entries if not entry.fault}
        self._absent = {entry.code: entry.fault for entry in entries if entry.fault}
        self._rules, self._jobs = rules, jobs
        self._contestants: dict[str, Contestant] = {}
        fixtures = schedule(self._entries, CONNECT_FOUR, games, rules.seed)
        self._bouts = [Bout(fixture, fixture.opening.positions[-1]) for fixture in fixtures]

    async def play(self) -> Outcome:
        cancel_when_told_to_stop()
        try:
            with progress("Playing") as show:
                for present in sittings(sorted(self._entries)):
                    await self._sit(present, show)
        finally:
            await self._rest(self._contestants)
        played = {code: c for code, c in self._contestants.items() if code not in self._absent}
        seconds = {code: contestant.spent for code, contestant in played.items()}
        clock_readers = {code for code, contestant in played.items() if contestant.reads_the_clock}
        return Outcome(self._bouts, self._absent, seconds, clock_readers)

    async def _sit(self, present: list[str], show: Callable[[float], None]) -> None:
        await self._rest(self._contestants.keys() - present)
        show(self._share_done())
        await self._each(self._admit, [code for code in present if code not in self._contestants])
        self._bouts = [b for b in self._bouts if self._absent.keys().isdisjoint(_seated(b))]
        here = [bout for bout in self._bouts if _seated(bout).issubset(present)]
        while here := [bout for bout in here if not bout.is_over]:
            await self._move_all(here)
            show(self._share_done())

    async def _admit(self, code: str) -> None:
        """As the grader does, try the notebook as it stood further up, if later cells spoil it."""
        entry = self._entries[code]
        whole, *earlier = (Contestant(entry, plan, self._rules) for plan in entry.plans)
        self._contestants[code] = whole
        if any(fault.kind in (Kind.ERROR, Kind.ILLEGAL) for fault in await whole.try_out()):
            for other in earlier:
                await self._contestants[code].rest()
                self._contestants[code] = other
                if not await other.try_out() and not other.out:
                    return
                await other.rest()
            self._contestants[code] = whole
        if whole.out:
            await whole.rest()
            self._absent[code] = whole.out
            if not entry.student:
                raise Refusal(f"One of the course's own players failed. {whole.out.in_full}")

    async def _move_all(self, bouts: list[Bout]) -> None:
        waiting = defaultdict(list)
        for bout in bouts:
            waiting[bout.to_move].append(bout)

        async def move(code: str) -> None:
            questions = [bout.question(self._rules.seed) for bout in waiting[code]]
            answers = await self._contestants[code].ask(questions)
            for bout, answer in zip(waiting[code], answers, strict=True):
                bout.take(answer)

        # The slowest go first, so that no core is left waiting for them at the end.
        await self._each(move, sorted(waiting, key=lambda code: -self._contestants[code].spent))

    async def _each(self, work: Callable[[str], Awaitable[None]], codes: Iterable[str]) -> None:
        waiting = iter(codes)

        async def worker() -> None:
            for code in waiting:
                await work(code)

        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(self._jobs):
                    workers.create_task(worker())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def _rest(self, codes: Iterable[str]) -> None:
        await asyncio.gather(*(self._contestants[code].rest() for code in codes))

    def _share_done(self) -> float:
        shares = [b.is_over or min(0.95, len(b.moves) / USUAL_MOVES) for b in self._bouts]
        return sum(shares) / len(shares)


def _seated(bout: Bout) -> set[str]:
    return set(bout.fixture.seats.values())


@contextmanager
def _room_for_kernels() -> Iterator[None]:
    """Allow enough open files, and have every kernel go through a set in the same order."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    before = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        yield
    finally:
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({"PYTHONHASHSEED": before} if before else {})
