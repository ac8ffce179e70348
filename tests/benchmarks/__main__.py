"""Every figure beside its baseline from the same run: python -m tests.benchmarks [NAME...]"""

import compileall
import os
import platform
import sys

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import sandbox
from sandbox.cli.collector import collect_less_often
from tests.benchmarks import levels, reading, recording, scaling, simulation, window

GROUPS = {
    each.__name__.rpartition(".")[2]: each.figures
    for each in (recording, window, simulation, scaling, reading, levels)
}

compileall.compile_dir(sandbox.__path__[0], quiet=1)  # as installing does
collect_less_often()  # as every command does; it holds for the baselines too
print(
    f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n"
)
print("| Figure | Measured | Baseline | Ratio | Target | Holds |\n| --- | --- | --- | --- | --- | --- |")
for name in sys.argv[1:] or GROUPS:
    for figure in GROUPS[name]():
        print(figure, flush=True)
