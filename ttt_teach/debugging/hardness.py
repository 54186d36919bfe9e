"""The words in which a program names its levels."""

import re

EASY = r"(?i:easy|medium|normal|beginner|intermediate|f[aá]cile?|m[eé]dio|moyen)"
HARD = r"(?i:hard|impossible|unbeatable|expert|master|insane|dif+[ií]cile?)"
LEVEL = r"(?i:dif+icul|dificil|^dif+$|level|nivel|niveau)"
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


def without_easy_levels(menu: str) -> list[str]:
    """Return the keys in a menu, less those of any level but its hardest. Other text has none.

    >>> without_easy_levels("1. Easy  2. Hard  3. Deadly  4. Quit")
    ['3', '4']
    >>> without_easy_levels("Type E for Easy and H for Hard"), without_easy_levels("1. X  2. O")
    (['H'], [])
    """
    parts = [re.split(_ENTRY, line)[1:] for line in menu.splitlines()]
    entries = [entry for each in parts for entry in zip(each[::2], each[1::2], strict=True)]
    ranks = {key: hardness_of(words) for key, words in entries}
    weak = {key for key, words in entries if re.search(_WEAK, words)}
    hardest = max((rank for key, rank in ranks.items() if key not in weak), default=0)
    easier = weak | {key for key, rank in ranks.items() if 0 < rank < hardest}
    return [key for key in ranks if key not in easier] if hardest and easier else []
