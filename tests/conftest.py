import gc
import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from tabletop_rules.hosting import _rooms

pytest.register_assert_rewrite("stored")
pytest_plugins = ["databases", "browsing", "serving"]

# Each of the many processes that tests start would otherwise compile the library again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("TABLETOP_EXAMPLES", "60")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# A tick on a test's clock must hear from its bot, however busy the machine is.
_rooms._LONG_MOMENT = 30


def pytest_collection_finish():
    """The cycle collector would keep going through all that the tests have imported."""
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_terminal_summary(terminalreporter):
    """Say what was skipped, once for each reason."""
    skipped = terminalreporter.stats.get("skipped", [])
    for reason, count in Counter(report.longrepr[2] for report in skipped).items():
        terminalreporter.write_line(f"{count} tests. {reason}")
