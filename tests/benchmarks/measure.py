import cProfile
import gc
from dataclasses import dataclass
from time import perf_counter

SCALES = {"ms": 1e3, "µs": 1e6, "s": 1, "MB": 1e-6, "million": 1e-6}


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
