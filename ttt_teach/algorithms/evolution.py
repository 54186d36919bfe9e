"""Evolution: change a table of moves at random, and keep what wins more."""

from random import Random
from typing import TypeVar

from ttt_teach.games.board import Board

Policy = dict[Board, int]
Thing = TypeVar("Thing")


def mutate(policy: Policy, rate: float, dice: Random) -> Policy:
    """Return a copy in which each entry, with probability `rate`, gets a random legal move."""
    child = dict(policy)
    for board in policy:
        if dice.random() < rate:
            child[board] = dice.choice(board.moves())
    return child


def select(population: list[Thing], scores: list[float], keep: int) -> list[Thing]:
    """Return a list of the `keep` members with the highest scores."""
    places = sorted(range(len(population)), key=lambda place: scores[place], reverse=True)
    return [population[place] for place in places[:keep]]


def crossover(mother: Policy, father: Policy, dice: Random) -> Policy:
    """Return a policy that takes each entry from one parent or the other."""
    return {board: mother[board] if dice.random() < 0.5 else father[board] for board in mother}
