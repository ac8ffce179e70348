import cProfile
import gc
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
SCALES = {"ms": 1e3, "µs": 1e6, "s": 1, "MB": 1e-6, "thousand": 1e-3}
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, usage.ru_maxrss, usage.ru_utime + usage.ru_stime)
"""


@dataclass
class Figure:
    name: str
    value: float
    baseline: float
    against: str
    unit: str
    at_most: float | None = None
    felt: bool = False
    """Whether a user would feel it. Such a figure's name must make sense alone."""

    @property
    def ratio(self):
        return self.value / self.baseline

    def __str__(self):
        ratio = self.ratio
        value, baseline = (
            f"{float(f'{each * SCALES[self.unit]:.3g}'):g} {self.unit}"
            for each in (self.value, self.baseline)
        )
        target, holds = (
            ("", "")
            if self.at_most is None
            else (f"≤ {self.at_most:.3g}", "yes" if ratio <= self.at_most else "NO")
        )
        return f"| {self.name} | {value} | {baseline}: {self.against} | {ratio:.2f} | {target} | {holds} |"


def timed(work):
    started = perf_counter()
    work()
    return perf_counter() - started


class Cost(NamedTuple):
    seconds: float
    peak_memory: float
    processor_seconds: float
    """The time on every core, with that of the processes that it started."""


def python(*arguments, **environment):
    """The cost of a new Python process."""
    # A child's peak memory starts from its parent's size, so a small process starts this one and measures it.
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, *arguments], env=os.environ | environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    seconds, peak, processor_seconds = map(float, done.stdout.split())
    return Cost(seconds, peak * (1 if sys.platform == "darwin" else 1024), processor_seconds)


def command(line, tree=ROOT):
    """The cost of a `sandbox` command from that copy of the source. Its cache and the folder out/ start empty."""
    with tempfile.TemporaryDirectory() as folder:
        words = [word.replace("out/", f"{folder}/") for word in line.split()]
        environment = {"PYTHONPATH": str(tree), "MOTION_SANDBOX_CACHE": folder, "PYTHONUNBUFFERED": ""}
        return python("-m", "sandbox", *words, **environment)


def best_of(rounds, *works):
    """The quickest time of each, taking turns, so that a busy moment falls on all alike."""
    times = []
    for _ in range(rounds):
        times.append([(gc.collect(), timed(work))[1] for work in works])
    return [min(column) for column in zip(*times, strict=True)]


def function_calls(work):
    """A measure of work that no cache or busy neighbour affects."""
    with cProfile.Profile() as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())
