"""Settings for the whole suite."""

import gc
from collections import Counter
from itertools import chain

import pytest
from hypothesis import HealthCheck, settings

from blockdrop.text import catalog
from tools.paths import built_site

# Property tests are seeded, so a run is the same everywhere.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# By default Python looks for cycles after every 700 new objects, which takes a good part of a run.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def site():
    """The folder of the build under test: BLOCKDROP_DIST, or dist/."""
    if not (built_site() / "index.html").exists():
        pytest.fail(f"{built_site()} holds no page: run `python3 build.py` first", pytrace=False)
    return built_site()


def pytest_itemcollected(item):
    """The quick check builds nothing, so it leaves out the tests with this mark."""
    if "site" in item.fixturenames:
        item.add_marker("needs_build")


def pytest_collection_finish():
    """The tests and their modules last for the whole run, so the search for cycles can skip them."""
    gc.freeze()


@pytest.fixture
def back_to_english():
    yield
    catalog.use(catalog.ENGLISH)


def pytest_terminal_summary(terminalreporter, config):
    """Beside the slowest tests, `--durations` lists the slowest files, since many short tests add up."""
    seconds = Counter()
    for report in chain.from_iterable(terminalreporter.stats.values()):
        if isinstance(report, pytest.TestReport):
            seconds[report.fspath] += report.duration
    if config.option.durations:
        terminalreporter.section(f"slowest files, of {seconds.total():.0f}s in all")
        for file, spent in seconds.most_common(config.option.durations):
            terminalreporter.line(f"{spent:.2f}s {file}")
