"""Lesson 13's first exercise: finishing a game at random."""

from collections import Counter
from random import Random
from typing import Any

from ttt_teach.algorithms.mcts import playout
from ttt_teach.analysis.values import boards
from ttt_teach.checking.cases import Case, Match, same
from ttt_teach.checking.evidence import Candidate, Evidence
from ttt_teach.checking.judging import FunctionExercise
from ttt_teach.checking.mistake import Mistake, Review, mistake
from ttt_teach.checking.trial import attempt
from ttt_teach.exercises.evolution import is_near, unseeded
from ttt_teach.games.board import CONNECT_FOUR, Board
from ttt_teach.games.position import Position


def _follows(later: object, board: Board) -> bool:
    """Say whether a board has all the marks of an earlier one."""
    return (
        isinstance(later, Board)
        and later.shape == board.shape
        and all(old in (".", new) for old, new in zip(board.cells, later.cells, strict=True))
    )


def _ends(end: Any, board: Board) -> bool:
    return _follows(end, board) and not end.moves()


def _chances(position: Position) -> Counter[Position]:
    """Return the chance of each final position, when both sides move at random."""
    found: Any = Counter()
    for move in (moves := position.moves()):
        for end, chance in _chances(position.play(move)).items():
            found[end] += chance / len(moves)
    return found or Counter([position])


not_random = Mistake(
    "not-random", "It plays the same game every time. Where should each move come from?"
)


def _review_playout(candidate: Candidate) -> Review:
    function, trials = candidate.function, 3_000
    for board in map(Board.parse, ("..OOXXO.X", "XO..X.O..")):
        dice = Random(1)
        seen = Counter(function(board, dice) for _ in range(trials))
        if len(seen) == 1:
            objection = f"From this board, {trials:,} playouts all ended alike."
            return Review(objection, position=board, mistake=not_random)
        for end, chance in _chances(board).items():
            if not is_near(seen[end], trials, chance, chance):
                objection = (
                    f"From this board, {seen[end]:,} of {trials:,} playouts ended in "
                    f"`{end!r}`. With every legal move as likely as any other, for both "
                    f"players, about {chance * trials:,.0f} would."
                )
                return Review(objection, position=board)
    twice = [[function(Board(), Random(seed)) for seed in range(20)] for _ in range(2)]
    remarks = unseeded(twice[0] == twice[1])
    ends = [attempt(function, CONNECT_FOUR, Random(seed)) for seed in range(5)]
    if not all(_ends(end, CONNECT_FOUR) for end in ends) or len(set(ends)) == 1:
        remark = (
            "It suits tic-tac-toe alone. With only `moves()` and `play`, it would suit any game."
        )
        return Review(remarks=(*remarks, remark), general=False)
    return Review(remarks=remarks)


def _unfinished(evidence: Evidence) -> list[tuple[Board, Any]]:
    return [(board, got) for board, got in evidence.on_boards.items() if board.moves()]


@mistake("one-move-only", "It makes one move, and stops. What would make it go on to the end?")
def one_move_only(evidence: Evidence) -> bool:
    return all(got in map(board.play, board.moves()) for board, got in _unfinished(evidence))


@mistake(
    "score-for-position",
    "It returns how the game ended. The search wants the final position itself, so that it can ask "
    "for either player's score.",
)
def score_for_position(evidence: Evidence) -> bool:
    ended = [(board, got) for board, got in evidence.on_boards.items() if not board.moves()]
    return any(board.winner for board, _ in ended) and (
        all(same(got, board.score()) for board, got in ended)
        or all(same(got, board.winner) for board, got in ended if board.winner)
    )


@mistake(
    "stale-moves",
    "It chooses from a list of moves that is out of date. After a move is made, which moves are "
    "left?",
)
def stale_moves(evidence: Evidence) -> bool:
    """Given dice that note what they are offered, it offers the first list a second time."""
    board, offered = Board.parse("XO..X.O.."), []

    class Noting(Random):
        def choice(self, options: Any) -> Any:
            offered.append(list(options))
            return options[0]

    answer = evidence.candidate.ask(Case((board, Noting()), None))
    return isinstance(answer, ValueError) and offered == [board.moves()] * 2


@mistake(
    "plays-on-after-a-draw",
    "It stops at a win, but not at a draw. What tells you that a game is over, however it ended?",
)
def plays_on_after_a_draw(evidence: Evidence) -> bool:
    ended = {board: got for board, got in evidence.on_boards.items() if not board.moves()}
    return {board.winner for board in ended} == {"X", "O", None} and all(
        got == board if board.winner else isinstance(got, Exception) for board, got in ended.items()
    )


def _playouts() -> list[Case]:
    dice = [Random(seed) for seed in range(7)]
    return [Case((board, dice[i % 7]), board, board) for i, board in enumerate(boards())]


def _ending_words(board: Board) -> str:
    if board.moves():
        return "a finished board that can follow from this one"
    return "this same board, since the game is over"


PLAYOUT = FunctionExercise(
    reference=playout,
    cases=_playouts,
    match=Match(_ends, _ending_words),
    mistakes=(one_move_only, score_for_position, stale_moves, plays_on_after_a_draw, not_random),
    review=_review_playout,
    hints=(
        "You do not know how many moves are left. Which kind of loop suits that, and when should "
        "it stop?",
        "`while position.moves():` goes round until the game is over. `play` returns a new "
        "position, so store it.",
        "While there are moves, pick one with `dice.choice(position.moves())` and replace "
        "`position` with the position after it. Then return `position`.",
    ),
)
