import os

from hypothesis import settings

os.environ["TTT_TEACH_PROGRESS"] = "off"  # whether a bar appears depends on the machine's speed
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its threads spin while the other test worker runs
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


def pytest_collectstart(collector):
    # nbval compares the reprs, which state each picture's content. The drawings
    # themselves are compared by the test that rebuilds the notebooks.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
