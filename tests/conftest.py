import os
import shlex
import sys
import time
from collections import namedtuple
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

pytest.register_assert_rewrite("tests.cli.guards")

Outcome = namedtuple("Outcome", "status out err")

# EXAMPLES=2000 pytest searches harder, and with new seeds.
deeper = int(os.environ.get("EXAMPLES", 0))
settings.register_profile(
    "seeded",
    derandomize=not deeper,
    max_examples=deeper or 40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MOTION_SANDBOX_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(autouse=True)
def with_counted_time(monkeypatch):
    """Let each slice of the window's work take the same time, so that a busy machine runs the same frames."""
    readings = count(0, 0.0002)
    monkeypatch.setattr("sandbox.lanes.slices.perf_counter", readings.__next__)


@pytest.fixture(autouse=True)
def with_quick_jobs(monkeypatch):
    """Count each job on the window's thread as quick, however long the machine takes over it."""
    monkeypatch.setattr("sandbox.app.state.jobs._QUICK", None)


@pytest.fixture(autouse=True)
def with_patient_watchdog(monkeypatch):
    """Count only a script's own work, so that waiting for a busy processor isn't taken for a loop with no yield."""
    monkeypatch.setattr("sandbox.scripts.watchdog.CLOCK", time.thread_time)


@pytest.fixture(autouse=True)
def closing_windows():
    yield
    opened = sys.modules["tests.driver"].Driver.opened if "tests.driver" in sys.modules else []
    while opened:
        opened.pop().close()


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command line in this process, and give its exit status and what it printed."""
    from sandbox.cli import main

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["sandbox", *shlex.split(line), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run
