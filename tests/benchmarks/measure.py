import cProfile
import gc
import subprocess
import sys
from dataclasses import dataclass
from time import perf_counter

SCALES = {"ms": 1e3, "µs": 1e6, "s": 1, "MB": 1e-6, "thousand": 1e-3}
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass
class Figure:
    name: str
    value: float
    baseline: float
    against: str
    unit: str
    at_most: float | None = None

    def __str__(self):
        ratio = self.value / self.baseline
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


def python(*arguments):
    """The time and the peak memory of a new Python process."""
    # A child's peak memory starts from its parent's size, so a small process starts this one and measures it.
    done = subprocess.run([sys.executable, "-c", _MEASURE, *arguments], capture_output=True, check=True)
    seconds, peak = map(float, done.stdout.split()[-2:])
    return seconds, peak * (1 if sys.platform == "darwin" else 1024)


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
