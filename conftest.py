import os

import pytest
from hypothesis import settings

from tools import hub, lab

os.environ["TTT_TEACH_PROGRESS"] = "off"  # whether a bar appears depends on the machine's speed
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its threads spin while the other test worker runs
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


def require(program, advice):
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


@pytest.fixture(scope="session")
def chromium():
    require(lab.chromium(), "There is no Chromium on PATH.")


@pytest.fixture(scope="session")
def proxy():
    require(hub.proxy(), "There is no configurable-http-proxy: run npm install.")
