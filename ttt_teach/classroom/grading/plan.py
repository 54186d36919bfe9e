"""Which of a notebook's statements to run, so that its functions are what the student wrote.

Each statement runs by itself: a test that raises, or an `input()`, then costs nothing below it.
"""

import re
from dataclasses import dataclass
from functools import cache

import ttt_teach
from ttt_teach.classroom.course import Lesson
from ttt_teach.classroom.grading.submissions import Submission
from ttt_teach.classroom.statements import Statement, statements_of

# A bare check, game or picture defines nothing. Shell commands and installs are left out too.
_NOT_RUN = re.compile(
    rf"(course\.)?({'|'.join(ttt_teach.__all__)})\("
    r"|(\w+ = )?get_ipython\(\)\.(system|getoutput|run_line_magic\('(pip|conda|mamba|uv|reset)')"
)


@dataclass(frozen=True)
class Plan:
    statements: tuple[Statement, ...]
    broken: dict[str, str]  # a name that is defined only in a cell with a syntax error: the error
    untouched: set[str]  # the exercises that are as they were handed out


def make_plan(submission: Submission) -> Plan:
    found: list[Statement] = []
    broken: dict[str, str] = {}
    for cell in submission.code:
        try:
            found += [s for s in statements_of(cell) if not _NOT_RUN.match(s.form)]
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            broken |= dict.fromkeys(re.findall(r"\b(?:def|class) +(\w+)", cell), _in_words(error))

    handed_out, exercises = _handed_out(submission.lesson), set(submission.lesson.exercises)
    own = [s for s in found if s.form not in handed_out]
    written = {name for s in own if not s.is_import for name in s.binds}
    # An answer may be in a copy of its cell, above the untouched original.
    superseded = exercises & (written | broken.keys())
    spare = [s for s in found if s.form in handed_out and not s.binds & superseded]
    kept = {*own, *(s for s in spare if s.is_import)}
    # The lesson's own code is slow, so it is run only where the student's code needs it.
    while needed := [s for s in spare if s not in kept and s.binds & _used(kept, exercises)]:
        kept.update(needed)
    # Imports go first, so that a late `from ttt_teach import *` replaces no answer.
    ordered = sorted((s for s in found if s in kept), key=lambda s: not s.is_import)
    # With no `minimax` at all, a sound `best_move(position, search=minimax)` could not be defined.
    missing = sorted(exercises.difference(*(s.binds for s in kept)))
    blanks = statements_of("\n".join(f"def {name}(*_, **__): ..." for name in missing))
    untouched = exercises & {name for s in spare if not s.is_import for name in s.binds}
    return Plan((*blanks, *ordered), {n: broken[n] for n in broken.keys() - written}, untouched)


def _used(statements: set[Statement], exercises: set[str]) -> set[str]:
    return exercises.union(*(statement.uses for statement in statements))


@cache
def _handed_out(lesson: Lesson) -> set[str]:
    return {statement.form for cell in lesson.code for statement in statements_of(cell)}


def _in_words(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        return f"{error.msg}, at line {error.lineno}: {(error.text or '').strip()}"
    return "it is nested too deeply, or is not text"
