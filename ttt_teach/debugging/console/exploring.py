"""Every game at a program's own prompts, each from its first line, until one is a defeat."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, count

from ttt_teach.debugging.console.game import ConsoleGame, worth_trying
from ttt_teach.debugging.console.setup import Setup, Step
from ttt_teach.running.guard import clock

SAMPLES = 4  # of a move with too many ways to draw its dice
USUAL_GAMES = {True: 90, False: 660}  # against a perfect player, by whether it opens
PATIENT_SECONDS = 15
FEWEST_GAMES = 7  # the person has at least eight first moves


@dataclass
class Played:
    """How a program fared in one seat."""

    setup: Setup
    games: int = 0
    defeat: ConsoleGame | None = None
    unread: list[ConsoleGame] = field(default_factory=list)  # which we could not follow to the end
    finished: bool = False
    sampled: bool = False

    @property
    def mark(self) -> str:
        return self.setup.mark

    @property
    def first(self) -> bool:
        return self.setup.first

    @property
    def game(self) -> list[int] | None:
        return self.defeat.moves if self.defeat else None

    @property
    def crashes(self) -> list[ConsoleGame]:
        return [game for game in self.unread if game.error]

    @property
    def beatable(self) -> bool | None:
        is_proved = self.finished and not (self.sampled or self.unread)
        return True if self.defeat else False if is_proved else None


def games_of(setup: Setup, until: float) -> Iterator[ConsoleGame]:
    """Try each move of the person's, and each fall of its dice, for as long as the clock allows."""
    waiting = deque([[setup.opening]])
    tries: Counter[object] = Counter()
    for seed in count():
        game = ConsoleGame(setup, waiting.popleft(), seed).play(until - clock())
        if clock() > until:
            return
        yield game
        waiting += _other_plans(game, tries)
        if not waiting:
            return


def fill_in(played: Played, until: float, show: Callable[[float], object]) -> None:
    """Play until it is beaten, or there is no game left."""
    began, usual = clock(), USUAL_GAMES[played.first]
    replies: dict[object, int | None] = {}
    for game in games_of(played.setup, until):
        played.games += 1
        show(min(played.games / usual, 0.95))
        if game.winning_move is not None:
            played.defeat = game
            return
        played.unread += [] if game.is_over or _is_another_seat(game) else [game]
        played.sampled |= any(turn.is_sampled for turn in game.turns[not played.first :])
        played.sampled |= _differs(game, replies)
        spent = clock() - began
        if spent > PATIENT_SECONDS and spent * usual > (until - began) * played.games:
            return  # it is too slow for all its games to be played
    played.finished = clock() < until and played.games > FEWEST_GAMES


def _differs(game: ConsoleGame, replies: dict[object, int | None]) -> bool:
    """Say whether the same steps got another move before. Then it has dice that we cannot see."""
    steps = accumulate((turn.step,) for turn in game.turns)
    pairs = zip(steps, (turn.move for turn in game.turns), strict=True)
    return any(replies.setdefault(route, move) != move for route, move in pairs)


def _is_another_seat(game: ConsoleGame) -> bool:
    """Say whether the toss of a coin let the person open."""
    return len(game.turns) == 1 and game.turns[0].move is None and bool(game.turns[0].step.draws)


def _other_plans(game: ConsoleGame, tries: Counter[object]) -> list[list[Step]]:
    """Return the plans that branch off from the new part of a game. `tries` counts each route."""
    plans: list[list[Step]] = []
    for place in range(len(game.plan) - 1, len(game.turns)):
        turn, before = game.turns[place], [each.step for each in game.turns[:place]]
        route = tuple((each.step.cell, each.move) for each in game.turns[: place + 1])
        is_its_turn = turn.board.turn == game.setup.mark
        tries.update([route, (route[:-1], turn.step.cell)])
        if is_its_turn and turn.is_sampled:
            is_enough = tries[route[:-1], turn.step.cell] >= SAMPLES
            plans += [] if is_enough else [[*before, Step(turn.step.cell, None)]]
        elif is_its_turn and turn.other_draws is not None:
            plans.append([*before, Step(turn.step.cell, tuple(turn.other_draws))])
        if tries[route] > 1 or (is_its_turn and turn.move is None):
            break
        board = turn.board if turn.move is None else turn.board.play(turn.move)
        plans += [[*before, turn.step, Step(cell)] for cell in worth_trying(board)[1:]]
    return plans
