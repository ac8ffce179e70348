import math

import pytest

from sandbox.extras.grading.allowance import supervise


@pytest.fixture(autouse=True)
def without_time_limit(monkeypatch):
    """Let a submission take as long as the machine needs."""
    monkeypatch.setattr(
        "sandbox.extras.grading.grader.supervise", lambda child, _: supervise(child, math.inf)
    )


@pytest.fixture
def with_time_limit(without_time_limit, monkeypatch):
    monkeypatch.setattr("sandbox.extras.grading.grader.supervise", supervise)
