"""What a person might type at a prompt, going by its words and by the code around it."""

import re
from collections.abc import Sequence
from itertools import chain, product

from ttt_teach.debugging.hardness import hardness_of

DIGITS = list("12345678")
WORDS = [*"ynYN", "yes", "no", *"xoXO1230", "", "a1", "B2", "1a"]
_MENU = (
    r"(?i)\b(y/n|yes|first|start|choose [xo]|x\b.{1,6}\bo\b|o\b.{1,6}\bx\b|level|mode|difficult"
    r"|1\W{0,3}(for|to) [a-z])"
)
_NAME = r"(?i)\b(your|player\W*\w?\W*s?|dein\w*|ihren?|votre|ton|seu|tu) ?(namen?|nome?)\b"
_MARKS = r"\b(X\b.{1,6}\bO|O\b.{1,6}\bX)\b"
_DIGITS_FOR_MARKS = r"(?i)(?:symbol|mark|sign)\W+([01x])\W*(?:or|/)\W*([01x])\b"
_SQUARE = r"\b([a-cA-C],?[1-3]|[1-3],?[a-cA-C])\b"
_AN_EXAMPLE = r"(?i)\b(?:e\.?g|ex|example|such as|like)\W+[0-3]([ ,]*)[0-3]\b"
_FROM_1_TO_3 = "1 ?(-|to|and) ?3"
_ROW = rf"(?i)\b(row|col|0 ?(-|to|and) ?2|{_FROM_1_TO_3})|\b[xy]\b.*(coord|[:=])"
_SIZE = r"(?i)\b(size|dimensions?|taille|tama[ñn]h?o|grö[ßs]+e)\b(?!.*\b1\b)"
_WORD, _OR = r"\b[A-Za-z]{2,}\b", r",? (?:or|OR) | ?/ ?|, "
_A_PAUSE = r"(?i)(press|hit) \W?(enter|return|any)\W? (key )?(to|for) [^\d]*$"


def is_a_pause(prompt: str) -> bool:
    """Say whether a prompt only waits for Enter. Then what follows is not the person's doing."""
    return bool(re.search(_A_PAUSE, prompt))


def likely_answers(prompt: str, code: str, every_cell: bool) -> list[str]:
    """Return answers, the likelier more often. Only `every_cell` tries those at the edges."""
    literals, wants_a_number = _literals(code), re.search(r"\bint\(", code)
    if "command" in prompt.lower() or ("start" in literals and ".split(" in code):
        levels = ["hard"] * 4 + ["medium"]  # of Hyperskill's exercise
        return [f"start {a}" for n in levels for a in (f"user {n}", f"{n} user")] + literals
    if re.search(_NAME, prompt):  # a name from its code may be the computer's
        return ["Sam", "Kim", *(word for word in literals if word in prompt.split())]
    if re.search(_SIZE, prompt):
        return ["3"]
    if example := re.search(_SQUARE, prompt):
        return _squares(example[0])
    if example := re.search(_AN_EXAMPLE, prompt):
        return _pairs(every_cell, example[1])
    if re.search(_MARKS, prompt) and not re.search(r"\d|(?i:y/n|yes)", prompt):
        return [*"XOXOxo", *(word for word in literals if not re.fullmatch("[1-9]", word))]
    quoted = "".join(re.findall(r"""['"[](\d)['"\]]""", prompt))
    if re.fullmatch("0?12?3?4?", quoted) and len(quoted) > 1:  # a menu, in any language
        return [*quoted]
    if offer := re.search(_DIGITS_FOR_MARKS, prompt):
        return [*offer.groups()]
    if re.search(_MENU, prompt) or (re.fullmatch(r"[^89]*\?\s*", prompt) and not wants_a_number):
        offered = [*literals, *re.findall(r"\b[xoXOynYN1-4]\b", prompt)]
        offered += re.findall(r"(?<=['\"/(])[A-Za-z]{3,12}(?=['\"/)])", prompt)
        return offered * 4 + WORDS + re.findall(r"\(([a-zA-Z][\w ]{3,20})\)", prompt) * 8
    if letters := re.search(r"[(\[]([a-zA-Z])/([a-zA-Z])[)\]]", prompt):  # y/n, in any language
        return [*letters.groups(), *literals]
    if initials := re.findall(r"\(([A-Z])\)[a-z]", prompt):
        return initials
    if ".split(" in code:
        gap = re.search(r"""split\(['"]([^'"]{1,2})['"]""", code)
        return _pairs(every_cell, gap[1] if gap else " ")
    if re.search(_ROW, prompt) and not re.search("[89]", prompt):
        asks_for_both = re.search(r"(?i)row.*col|col.*row", prompt)
        rows = [*"123"] if re.search(_FROM_1_TO_3, prompt) else _rows(every_cell)  # or a menu
        return _pairs(every_cell, " ", ",", "") if asks_for_both else rows
    if wants_a_number or re.search(r"isdigit|[89]", code + prompt):
        return _cells(every_cell)
    if "coord" in prompt.lower():
        return _pairs(every_cell, " ", ",")
    return [*literals, *WORDS, *_cells(every_cell)]


def offered_answers(prompt: str, expected: Sequence[str]) -> list[str]:
    """Return the words in a list of choices, if it is waiting for two of them or more.

    >>> offered_answers("Who starts, human or AI?", ["AI", "HUMAN"])
    ['HUMAN', 'AI']
    >>> offered_answers("Hard, medium or easy?", ["easy", "medium"])
    ['Hard', 'medium', 'easy']
    """
    spelled = {word.lower(): word for word in expected}
    for choices in re.finditer(rf"{_WORD}(?:(?:{_OR}){_WORD})+", re.sub("['\"]", "", prompt)):
        words = re.split(_OR, choices[0])
        is_a_choice = words[0].lower() in spelled or hardness_of(words[0])
        if choices[0].startswith(f"{words[0]},") and not is_a_choice:
            del words[0]  # it ends the question
        if sum(word.lower() in spelled for word in words) >= 2:
            return [spelled.get(word.lower(), word) for word in words]
    return []


def any_answers(code: str, every_cell: bool) -> list[str]:
    return [*chain(WORDS, _cells(every_cell), _pairs(every_cell, " ", ",", ""), _literals(code))]


def answers_like(answer: str) -> list[str]:
    """Return each cell, written as this answer is, or none if it does not look like a cell."""
    if re.fullmatch(_SQUARE, answer):
        return _squares(answer)
    if pair := re.fullmatch(r"\d([ ,]*)\d", answer):
        return _pairs(True, pair[1])
    return _cells(True) if re.fullmatch(r"\d", answer) else []


def _squares(example: str) -> list[str]:
    """Return each cell, written as an example such as `B2` is."""
    options = [next((s for s in ("123", "abc", "ABC") if each in s), each) for each in example]
    return ["".join(cell) for cell in product(*options)]


def _literals(code: str) -> list[str]:
    return re.findall(r"""['"]([\w-]{1,12})['"]""", code)


def _cells(every_cell: bool) -> list[str]:
    return ["0", *DIGITS, "9"] if every_cell else DIGITS


def _rows(every_cell: bool) -> list[str]:
    return list("0123" if every_cell else "12")


def _pairs(every_cell: bool, *gaps: str) -> list[str]:
    rows = _rows(every_cell)
    return [row + gap + column for gap in gaps for row in rows for column in rows]
