"""Mistakes in the short exercises on learning, by comparing answers with each slip's formula."""

from collections.abc import Callable
from math import log, log10, sqrt
from typing import Any

from ttt_teach.coach.diagnosis.evidence import Evidence, the_only
from ttt_teach.coach.exercises import Function
from ttt_teach.coach.trial import attempt
from ttt_teach.games.board import Board


def _backup(own: Callable[..., float], other: Callable[..., float], draw: float = 0) -> Function:
    def backup(board: Board, player: str, chances: Any, habits: Any) -> float:
        after = {move: chances[board.play(move)] for move in board.moves()}
        if not after:
            return float(board.winner == player) if board.winner else draw
        return (own if board.turn == player else other)(after, habits)

    return backup


def _highest(after: dict[int, float], _: object) -> float:
    return max(after.values())


def _mean(after: dict[int, float], _: object) -> float:
    return sum(after.values()) / len(after)


def _weighted(after: dict[int, float], habits: dict[int, float]) -> float:
    return sum(habits[move] * after[move] for move in after)


def _ucb(formula: Callable[[float, int, int], float]) -> Function:
    return lambda points, visits, total: formula(points, visits, total) if visits else float("inf")


SLIPS: dict[str, list[tuple[str, Function]]] = {
    "expected_backup": [
        ("assumes-perfect-opponent", _backup(_highest, lambda after, _: min(after.values()))),
        ("ignores-habits", _backup(_highest, _mean)),
        ("averages-own-moves", _backup(_weighted, _weighted)),
        ("averages-own-moves", _backup(_mean, _weighted)),
        ("draw-counts-as-win", _backup(_highest, _weighted, 1)),
        ("draw-counts-as-win", _backup(_highest, _weighted, 0.5)),
    ],
    "select": [
        (
            "keeps-the-worst",
            lambda members, scores, keep: [members[scores.index(min(scores))]],
        ),
        ("returns-score", lambda members, scores, keep: sorted(scores, reverse=True)[:keep]),
    ],
    "ucb": [
        ("no-exploration", _ucb(lambda p, v, t: p / v)),
        ("total-not-average", _ucb(lambda p, v, t: p + sqrt(2 * log(t) / v))),
        ("visits-swapped", _ucb(lambda p, v, t: p / v + sqrt(2 * log(v) / t))),
        ("wrong-logarithm", _ucb(lambda p, v, t: p / v + sqrt(2 * log10(t) / v))),
    ],
    "encode": [
        (
            "swapped-halves",
            lambda b: [int(m == p) for p in "OX" for m in b.cells] + [b.turn == "X"],
        ),
    ],
}


def name_mistake(evidence: Evidence) -> str | None:
    exercise, cases = evidence.exercise, evidence.exercise.cases()
    if exercise.name == "ucb" and isinstance(evidence.answer, ZeroDivisionError):
        return "unvisited-move" if evidence.case.arguments[1] == 0 else None
    if exercise.name == "select":  # with one to keep, there are no ties to break
        cases = [case for case in cases if case.arguments[2] == 1]
    sample = [evidence.case, *cases[:: max(1, len(cases) // 300)]]
    answers = [attempt(evidence.function, *case.fresh()) for case in sample]
    return the_only(
        name
        for name, slip in SLIPS[exercise.name]
        if all(
            exercise.accepts(got, slip(*case.arguments))
            for case, got in zip(sample, answers, strict=True)
        )
    )
