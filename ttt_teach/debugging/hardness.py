"""The words in which a program names its levels."""

import re
from collections.abc import Iterable

EASY = r"(?i:easy|medium|normal|beginner|intermediate|f[aá]cile?|m[eé]dio|moyen)"
HARD = r"(?i:hard|impossible|unbeatable|expert|master|insane|dif+[ií]cile?|difficult(?![yi]))"
LEVEL = r"(?i:dif+icul|dificil|level|nivel|niveau)"
# These name a level only in a menu or a function's name. Elsewhere they may be any prose.
_WEAK = rf"{EASY}|(?i:random|dumb|casual|novice|moderate)"
_HARDEST = r"(?i:impossible|unbeatable|insane|deadly|extreme|nightmare|(?:really|very) hard)"
_STRONG = rf"{HARD}|{_HARDEST}|(?i:smart|advanced|genius)"
_ENTRY = r"(?<![\w'])([\dA-Z]|[a-z](?=[)\]]))(?: ?[-.:=)\]]+>? *| (?:for|to) )(?=[^\W\d])"


def speaks_of_levels(texts: set[str]) -> bool:
    return bool(re.search(rf"{EASY}|{HARD}|(?i:level|difficult|random|dumb)", " ".join(texts)))


def hardness_of(said: str) -> int:
    """Return 2 for words such as "impossible", 1 for "hard", and 0 for any others."""
    return sum(bool(re.search(words, said)) for words in (_STRONG, _HARDEST))


def easier_levels(labels: Iterable[object]) -> set[str]:
    """Return the labels that name a level, if another of them names a harder one.

    >>> easier_levels(["Easy", "Hard", "Quit"]), easier_levels(["Easy", "Quit"])
    ({'Easy'}, set())
    """
    ranks = {label: hardness_of(label) for label in labels if isinstance(label, str)}
    weak = {label for label in ranks if re.search(_WEAK, label)}
    hardest = max((rank for label, rank in ranks.items() if label not in weak), default=0)
    return weak | {label for label in ranks if 0 < ranks[label] < hardest} if hardest else set()


def without_easy_levels(menu: str) -> list[str]:
    """Return the keys in a menu, less those of any level but its hardest. Other text has none.

    >>> without_easy_levels("1. Easy  2. Hard  3. Deadly  4. Quit")
    ['3', '4']
    >>> without_easy_levels("Type E for Easy and H for Hard"), without_easy_levels("1. X  2. O")
    (['H'], [])
    >>> without_easy_levels("Difficulty: 1) Easy  2) Medium  3) Difficult")
    ['3']
    """
    parts = [re.split(_ENTRY, line)[1:] for line in menu.splitlines()]
    entries = dict(entry for each in parts for entry in zip(each[::2], each[1::2], strict=True))
    easier = easier_levels(entries.values())
    return [key for key, label in entries.items() if label not in easier] if easier else []
