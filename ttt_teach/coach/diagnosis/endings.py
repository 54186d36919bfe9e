"""Mistakes in `outcome`, told apart by which boards it gets wrong."""

from ttt_teach.coach.diagnosis.evidence import Evidence
from ttt_teach.coach.exercises import same
from ttt_teach.coach.trial import attempt
from ttt_teach.games.rules import LANES, Lane, make_rules


def name_mistake(evidence: Evidence) -> str | None:
    truth = {case.arguments[0]: case.expected for case in evidence.exercise.cases()}
    answers = {cells: attempt(evidence.function, cells) for cells in truth}
    wrong = {cells: got for cells, got in answers.items() if not same(got, truth[cells])}
    if not all(isinstance(got, str | None) for got in answers.values()):
        return None
    if set(answers.values()) == {None}:
        return "returns-nothing"
    draws = {cells for cells in truth if truth[cells] == "draw"}
    if wrong.keys() == draws and set(wrong.values()) <= {None, "X", "O"}:
        return "no-draw"
    if all("." not in cells and got == "draw" for cells, got in wrong.items()):
        return "full-before-won"
    if _trips_on_blank_lanes(truth, wrong):
        return "blanks-as-line"
    return "missed-line" if _overlooks_a_lane(truth, wrong) else None


def _is_blank(cells: str, lane: Lane) -> bool:
    return all(cells[cell] == "." for cell in lane)


def _trips_on_blank_lanes(truth: dict[str, str | None], wrong: dict[str, str | None]) -> bool:
    if not all(any(_is_blank(cells, lane) for lane in LANES) for cells in wrong):
        return False
    # Either a blank lane is taken for a win, or it ends the search for a real one.
    return all(truth[cells] and got is None for cells, got in wrong.items()) or any(
        all(cells in wrong for cells in truth if _is_blank(cells, lane) and not truth[cells])
        for lane in LANES
    )


def _overlooks_a_lane(truth: dict[str, str | None], wrong: dict[str, str | None]) -> bool:
    won = {cells: make_rules().full_lanes(cells) for cells in truth if truth[cells] in ("X", "O")}
    overlooked = [cells for cells in won if cells in wrong and wrong[cells] in (None, "draw")]
    missed = {(truth[cells], lane) for cells in overlooked for lane in won[cells]}
    if not missed or any(all((mark, lane) in missed for lane in LANES) for mark in "XO"):
        return False  # knowing no win at all for a player is another fault
    # A mistyped lane, such as 2-4-7, also finds false wins, and some true ones by luck.
    due = [cells for cells, lanes in won.items() if all((truth[cells], n) in missed for n in lanes)]
    others = [got for cells, got in wrong.items() if cells not in overlooked]
    return set(others) <= {"X", "O"} and len(overlooked) >= (0.4 if others else 1) * len(due)
