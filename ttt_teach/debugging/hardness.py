"""The words in which a program names its levels."""

import re

from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.program import Program

EASY = r"(?i)easy|medium|normal|beginner|intermediate|f[aá]cile?|m[eé]dio|moyen"
HARD = r"(?i)hard|impossible|unbeatable|expert|master|insane|dif+[ií]cile?"
_HARDEST = r"(?i)impossible|unbeatable|insane"
_LEVELS = rf"{EASY}|{HARD.removeprefix('(?i)')}|level|difficult|random|dumb"


def speaks_of_levels(program: Program) -> bool:
    return bool(re.search(_LEVELS, " ".join(program.texts)))


def claimed_level(moment: Moment) -> int:
    """Return how hard a player of rules says that it is. Its best may suit only its own games."""
    typed = moment.run.visitor.answers_before(moment.choices).values()
    given = [each for each in moment.roots["arguments"].values() if isinstance(each, str)]
    texts = [] if moment.run.program.graph.searches else [moment.function.__name__, *typed, *given]
    return hardness_of(" ".join(texts))


def hardness_of(said: str) -> int:
    """Return 2 for words such as "impossible", 1 for "hard", and 0 for any others."""
    return sum(bool(re.search(words, said)) for words in (HARD, _HARDEST))
