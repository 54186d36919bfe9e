"""What our calls of a program's move function have shown, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ttt_teach.debugging.cause import name_of
from ttt_teach.debugging.diagnosis import (
    NO_LEGAL_MOVE,
    USES_CHANCE,
    Diagnosis,
    Paragraph,
    about_a_cause,
    in_its_seat,
    moves_in_words,
)
from ttt_teach.debugging.findings import Doubt, Findings
from ttt_teach.debugging.seat import NEVER, ON_THE_BOARD, Seat
from ttt_teach.debugging.state import in_words
from ttt_teach.games.game import Game
from ttt_teach.running.code import error_text, failing_line
from ttt_teach.wording import counted, listed


@dataclass(frozen=True, repr=False, eq=False)
class CallDiagnosis(Diagnosis[Findings]):
    sound_tests: tuple[str, ...]  # its tests for a win that are right on every position

    @property
    def function(self) -> str:
        """Return the name of the function that chooses a move."""
        return name_of(self.seats[0].seat.moment.function.__code__)

    def label(self, cell: int) -> str:
        return self.seats[0].seat.label(cell)

    def paragraphs(self) -> Iterator[Paragraph]:
        yield self._taken_for(), None
        yield from map(_verdict, self.seats)
        faults = [fault for found in self.seats for fault in found.faults]
        is_beaten = any(found.game or found.cut_short or found.doubt for found in self.seats)
        is_harmless = not is_beaten and not any(fault.in_its_games for fault in faults)
        is_harmless &= not any(cause.is_seen for cause in self.causes)
        for place, cause in enumerate(self.causes):
            heading = "Worth a look" if is_harmless else "Likely cause"
            yield from about_a_cause(cause, "Also" if place else heading)
        if self.causes and is_harmless:
            yield "This never leads to a wrong move in its own games.", None
        if not self.causes:
            yield from [_without_proof(found) for found in self.seats if found.is_only_a_lead][:1]
        if not any(cause.is_seen for cause in self.causes):
            yield from self._crash()
        if not faults and not is_beaten:
            yield from self._slow_win()
        if not (is_beaten or any(found.failures for found in self.seats)):
            yield self._coverage(), None

    def _taken_for(self) -> str:
        seat = self.seats[0].seat
        grid = seat.grids[0]
        seat.prepare(seat.start)
        blanks = [_as_written(blank) for blank in dict.fromkeys(seat.blanks)]
        x, o = (_as_written(seat.symbols[mark]) for mark in "XO")
        blank = listed(blanks, "or") if len(blanks) < 9 else "the cell's number"
        marks = f", with {x} for X, {o} for O and {blank} for an empty cell" * grid.has_cells
        shunned = [f"`{name}`" for name in sorted(seat.moment.run.program.shunned)]
        unused = listed(shunned, "or") if shunned and not seat.needs_proof else ""
        return (
            f"In {self.file}, we took `{self.function}` to choose the move, {_delivery(seat)}. "
            f"The board is {grid.in_words(seat.moment.roots)}{marks}.{_given(seat)} "
            + "".join(map(self._other_player, self.seats))
            + (f"It never came to call {unused}. " if unused else "")
            + (f"For its best level, we set `{seat.level}`. " if seat.level else "")
            + ("" if seat.moment.first else "We saw no game call it, so its call is our guess. ")
            + "If that is wrong, so is the rest: see `ttt-teach debug --help`."
        )

    def _other_player(self, found: Findings) -> str:
        name = name_of(found.seat.moment.function.__code__)
        return "" if name == self.function else f"{in_its_seat(found)} moves by `{name}`. "

    def _crash(self) -> Iterator[Paragraph]:
        if error := self.seats[0].seat.early_crash:
            failure = f"`{error_text(error)}` ({failing_line(error)})"
            yield f"When we tried to play its own game, it failed with {failure}.", None

    def _slow_win(self) -> Iterator[Paragraph]:
        for board in [board for found in self.seats for board in found.slow_wins][-1:]:
            yield (
                "It does not always win as soon as it can, as on this board. That loses nothing, "
                "and lesson 04 shows how to make it hurry.",
                board,
            )

    def _coverage(self) -> str:
        own, others = (sum(getattr(f, n) for f in self.seats) for n in ("positions", "others"))
        tests = listed([f"`{name}`" for name in self.sound_tests]) if self.sound_tests else ""
        return (
            f"This covers `{self.function}` and what it calls, on {counted(own, 'position')} "
            f"from its own games and {others:,} others. "
            + (f"We tried {tests} on every position, and found nothing wrong. " if tests else "")
            + ("Beyond that, it" if any(cause.is_seen for cause in self.causes) else "It")
            + " does not cover the game loop, or what one game leaves behind for the next: "
            "if the program loses when you play it, look there."
            + (" We never saw that loop make one of these moves." * self._was_never_followed())
            + self._unused_searches()
        )

    def _was_never_followed(self) -> bool:
        watched = [found for found in self.seats if found.seat.has_real_games]
        return bool(watched) and not any(found.agreed for found in watched)

    def _unused_searches(self) -> str:
        """A menu may offer two searches, and it is judged by the better."""
        runs = [found.seat.moment.run for found in self.seats]
        unused = runs[0].program.graph.searches.difference(*(run.searches_used for run in runs))
        names = listed([f"`{name}`" for name in sorted(unused)], "or") if unused else ""
        return names and f" Our games never called {names}. To test other code, give `--function`."


def _as_written(value: Any) -> str:
    """NumPy would have `np.int64(1)`."""
    return f"`{value.item() if hasattr(type(value), 'ndim') else value!r}`"


def _delivery(seat: Seat) -> str:
    place, path, numbering = seat.way
    if seat.way == ON_THE_BOARD:
        return "and to put it on the board"
    if seat.way == NEVER:
        return "though we never got one from it"
    how = numbering.rpartition(":")[2]
    if place != "kept":
        return f"and to return it {how}"
    start = int(numbering.partition(":")[0] if ":" in numbering else 0)
    variables = path[:1] or seat.variables[start : start + 2]
    return f"and to leave it in {listed(f'`{in_words(each)}`' for each in variables)}, {how}"


def _given(seat: Seat) -> str:
    counted_along = {path[1] for path, _, _ in seat.counters} | {p[1] for p in seat.clocks}
    given = [
        f"`{name}={value!r}`"
        for name, value in seat.moment.roots["arguments"].items()
        if isinstance(value, int | float | str)
        and name not in {*counted_along, *seat.grids[0].path[1:2]}
    ]
    return f" As {seat.mark} it was given {listed(given)}." if given else ""


def _verdict(found: Findings) -> Paragraph:
    seat = found.seat
    opening = in_its_seat(found)
    if arguments := seat.moment.run.command_line:
        opening = f"We gave it `{' '.join(arguments)}` on the command line. {opening}"
    if seat.answer:
        opening = f"Then we chose `{seat.answer}`, which gave it the same seat. {opening}"
    own = [fault for fault in found.faults if fault.in_its_games]
    if found.doubt:
        return f"{opening} {_doubted(found, found.doubt)}", found.doubt.board
    if route := found.game or found.cut_short:
        game = Game(tuple(route), seat.start)
        moves = moves_in_words(game, seat.label)
        which = "One" if found.is_real or found.was_hurried else "The shortest"
        verdict = (
            f"can be beaten. {which} such game"
            if found.game
            else "escapes defeat only by ending the game too soon. By the rules it loses"
        )
        text = f"{opening} {verdict}: {moves}."
        if found.is_unconfirmed:
            text = (
                f"{opening} loses this game when we ask it for each move: {moves}. We did not see "
                "it blunder in its own game loop, so nothing is proved. Try those moves there."
            )
        elif seat.has_an_unseen_game:
            text = (
                f"{opening} loses this game when it is called as we guessed: {moves}. We could not "
                "play its own game, so try those moves there before you trust this."
            )
        return text, game
    for fault in found.failures[:1]:
        if found.is_only_a_lead:
            return (
                f"{opening} lost no game, but gave us no legal move on this board. We did not come "
                "to it in its own game loop, so nothing is proved. Try it there.",
                fault.board,
            )
        marks = len(fault.board.moves()) - seat.cells_from(fault.outcome.after).count(".")
        left = f" It leaves {marks} new marks there." * (marks > 1 and not fault.outcome.error)
        return f"{opening} {NO_LEGAL_MOVE}{left}", fault.board
    if not found.finished:
        where = f" It was at {found.stuck_at}." if found.stuck_at else ""
        return (
            f"{opening} ran out of time after {counted(found.positions, 'position')}, "
            f"so nothing is proved.{where} Allow more with `--seconds`.",
            None,
        )
    if seat.joins_late:
        return (
            f"{opening} lost none of our games. But in a real game, other code makes its first "
            "reply, and we could not test all of that. If it loses, look there.",
            None,
        )
    if found.sampled:
        return f"{opening} {USES_CHANCE}", None
    return f"{opening} cannot be beaten{', but it lets some wins slip' if own else ''}.", None


def _without_proof(found: Findings) -> Paragraph:
    flags = f"--plays {found.mark} --first {found.seat.opener}"
    return (
        "We name no cause without proof. If it goes wrong like that when you play it, "
        f"add `{flags}`, and we will look for one.",
        None,
    )


def _doubted(found: Findings, doubt: Doubt) -> str:
    lost = "lost a game" if found.game else "lost no game"
    if not doubt.did:
        return (
            f"{lost} when we asked it for each move. But its move on this board depends on a "
            "variable that we could not keep in step with the board. So nothing is proved."
        )
    text = f"{lost} when we asked it for each move. But in its own game loop, on this board, "
    if not doubt.is_misread:
        return f"{text}{doubt.did}, so that game cannot be played."
    ours = listed([found.seat.label(move) for move in found.replies[doubt.board]] or ["none"], "or")
    return (
        f"{text}{doubt.did}, where our call gave {ours}. Either the loop changes its move, or it "
        "goes by something that we did not find, such as the last move. So nothing is proved."
    )
