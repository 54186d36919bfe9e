import doctest
import re
from pathlib import Path

import pytest

import ttt_teach
from ttt_teach.coach.mistakes import NUDGES

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["README.md", "docs/debugging.md"])
def test_the_examples_run_as_shown(page):
    result = doctest.testfile(
        str(ROOT / page), False, optionflags=doctest.NORMALIZE_WHITESPACE, encoding="utf-8"
    )
    assert result.attempted and not result.failed


def test_the_reference_covers_every_name_and_mistake():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert [
        n for n in [*ttt_teach.__all__, *NUDGES] if not re.search(rf"`{n}[`(]", reference)
    ] == []
    assert all(hasattr(ttt_teach, name) for name in ttt_teach.__all__)
