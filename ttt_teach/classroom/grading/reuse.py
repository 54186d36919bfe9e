"""Where a notebook reuses a name further down, and so may spoil an answer that was right."""

import builtins
from collections.abc import Iterator
from dataclasses import replace

from ttt_teach.classroom.grading.plan import bound, forms_handed_out, read_cells
from ttt_teach.classroom.grading.submissions import Submission
from ttt_teach.classroom.statements import Statement


def reuses(submission: Submission, exercise: str) -> Iterator[tuple[Statement, Submission]]:
    """A statement that rebinds a name, with the notebook as it stood above that cell.

    First what the answer needs, such as a helper or a constant, and then the answer itself.
    """
    given = forms_handed_out(submission)
    cells = [read_cells([cell])[0] for cell in submission.code]
    answers = [
        (index, statement)
        for index, cell in enumerate(cells)
        for statement in cell
        if exercise in statement.binds and statement.form not in given
    ]
    if not answers:
        return
    last, definition = answers[-1]
    for index in range(last + 1, len(cells)):
        above = [statement for cell in cells[:index] for statement in cell]
        needed = _needs(definition, above) & (bound(above) | vars(builtins).keys()) - {exercise}
        if culprits := [s for s in cells[index] if s.binds & needed and not s.is_import]:
            yield culprits[0], replace(submission, code=submission.code[:index])
            break
    if answers[0][0] < last:
        yield definition, replace(submission, code=submission.code[:last])


def _needs(definition: Statement, others: list[Statement]) -> set[str]:
    names = set(definition.uses)
    while more := {name for s in others if s.binds & names for name in s.uses} - names:
        names |= more
    return names
