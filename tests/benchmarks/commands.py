"""Every command as a whole process. Ten times the input may take at most twelve times the processor's time."""

import tempfile
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from typing import NamedTuple

from tests.benchmarks import inputs
from tests.benchmarks.measure import Figure, command, python


class Job(NamedTuple):
    line: str
    """The command line, with {} for what `make` returns."""
    make: Callable[[int], object]
    small: int
    what: str
    """The input in words, with {} for its size."""


JOBS = [
    Job("play {} --seconds 0", inputs.crowd, 30, "{} walkers with pets"),
    Job("play {} --seconds 0", inputs.route, 2000, "{} waypoints"),
    Job("teach {} --seconds 0", inputs.lesson, 30, "{} steps"),
    Job("trace {} -o out/a.csv", inputs.jumps, 30, "a take of {} s"),
    Job("trace {} --seconds 2 -o out/a.csv", inputs.crowd, 100, "{} walkers with pets"),
    Job("trace {} --seconds 10 -o out/a.csv", inputs.line, 10, "a line of {} followers"),
    Job("compare {}", inputs.jumps, 30, "a take of {} s"),
    Job("compare {} --seconds 1", inputs.crowd, 50, "{} walkers with pets"),
    Job("compare {} --seconds 5", inputs.line, 10, "a line of {} followers"),
    Job("record tour --seconds {} -o out/a.gif", int, 2, "{} s"),
    Job("record {} --seconds 1 -o out/a.mp4", inputs.crowd, 5, "{} walkers with pets"),
    Job("new out/a.toml --from {}", inputs.route, 2000, "{} waypoints"),
    Job("check {}", inputs.route, 2000, "{} waypoints"),
    Job("check {}", inputs.lesson, 30, "{} steps"),
    Job("fit {} --unit px", inputs.log, 30, "a log of {} s"),
    Job("code {} --for unity", inputs.crowd, 100, "{} walkers with pets"),
    Job("publish {} -o out/a.html", inputs.lesson, 2, "{} steps"),
    Job("grade follow {}", inputs.submissions, 1, "a class of {}"),
    Job("import {} -o out/a.toml", inputs.points, 5000, "{} points"),
]
WITHOUT_INPUT = ["scenes", "schema"]


def tenfold(job):
    sizes = (10 * job.small, job.small)
    lines = [job.line.format(job.make(size)) for size in sizes]
    large_cost, small_cost = (command(line).processor_seconds for line in lines)
    large, small = (job.what.format(f"{size:,}") for size in sizes)
    return Figure(f"`{job.line.split()[0]}`: {large}", large_cost, small_cost, small, "s", 12)


def figures():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        rows = []
        for job in JOBS:
            rows.append(tenfold(job))
            yield rows[-1]
        worst = max(rows, key=lambda row: row.ratio)
        yield replace(worst, name=f"The command that grows most with its input, {worst.name}", felt=True)

        imports = min(python("-c", "import pygame, numpy").seconds for _ in range(3))
        for name in WITHOUT_INPUT:
            seconds = min(command(name).seconds for _ in range(3))
            yield Figure(f"`{name}`, which has no input", seconds, imports, "`import pygame, numpy`", "s")
