"""The lessons that came with this install."""

import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ttt_teach.classroom.files import prepare, write_whole

_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package. In a checkout they lie beside it.
FOLDER = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "notebooks"
GLOSSARY = FOLDER / "glossary.md"


@dataclass(frozen=True)
class Lesson:
    path: Path
    heading: str  # such as "03 · Minimax"
    summary: str
    exercises: tuple[str, ...]
    code: tuple[str, ...]  # cell by cell

    @property
    def number(self) -> str:
        return self.heading[:2]

    @property
    def title(self) -> str:
        return self.heading.partition(" · ")[2]


@cache
def lessons() -> list[Lesson]:
    return [_read(path) for path in sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))]


def copy_lessons(folder: Path) -> int:
    """Copy what the folder lacks, and return how many lessons that was."""
    wanted = [*(lesson.path for lesson in lessons()), GLOSSARY]
    missing = [path for path in wanted if not os.path.lexists(folder / path.name)]
    if missing:
        prepare(folder)
    for path in missing:
        # Half a notebook would count as the learner's own, and never be mended.
        write_whole(folder / path.name, path.read_bytes())
    return sum(path != GLOSSARY for path in missing)


def text_of(cell: dict[str, Any]) -> str:
    source = cell.get("source") or ""
    return "".join(map(str, source)) if isinstance(source, list) else str(source)


def exercise_of(cell: dict[str, Any]) -> str | None:
    """The exercise that a cell was handed out for. Copies of the cell keep the label."""
    match cell:
        case {"metadata": {"ttt_teach": {"exercise": str(name)}}}:
            return name
    return None


def _read(path: Path) -> Lesson:
    notebook = json.loads(path.read_bytes())
    cells = notebook["cells"]
    return Lesson(
        path,
        text_of(cells[0]).splitlines()[0].removeprefix("# "),
        notebook["metadata"]["ttt_teach"]["summary"],
        tuple(filter(None, map(exercise_of, cells))),
        tuple(text_of(cell) for cell in cells if cell["cell_type"] == "code"),
    )
