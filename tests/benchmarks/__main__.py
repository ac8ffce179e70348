"""Every figure beside its baseline from the same run: python -m tests.benchmarks [NAME...]"""

import os
import platform
import sys

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from tests.benchmarks import recording, simulation, window

GROUPS = {"recording": recording.figures, "window": window.figures, "simulation": simulation.figures}

print(
    f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n"
)
print("| Figure | Measured | Baseline | Ratio | Target | Holds |\n| --- | --- | --- | --- | --- | --- |")
for name in sys.argv[1:] or GROUPS:
    for figure in GROUPS[name]():
        print(figure, flush=True)
