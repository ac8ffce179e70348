"""Every figure beside its baseline from the same run: python -m tests.benchmarks [PART...] [--against COMMIT]"""

import argparse
import compileall
import os
import platform
from importlib import import_module
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import sandbox
from sandbox.cli.collector import collect_less_often
from tests.benchmarks import earlier

PARTS = {
    name: f"tests.benchmarks.{name}" for name in ("recording", "window", "simulation", "scaling", "commands")
}
for path in sorted(Path(__file__).parent.parent.glob("extras/*/benchmarks.py")):
    PARTS[path.parent.name] = f"tests.extras.{path.parent.name}.benchmarks"

HEADER = "| Figure | Measured | Baseline | Ratio | Target | Holds |\n| --- | --- | --- | --- | --- | --- |"

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument(
    "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} or earlier. By default, all."
)
parser.add_argument(
    "--against", metavar="COMMIT", help="Add the part `earlier`, with this commit as baseline."
)
asked = parser.parse_args()
for name in asked.parts:
    if name == "earlier" and not asked.against:
        parser.error("the part `earlier` needs --against")
    if name not in (*PARTS, "earlier"):
        parser.error(f"there is no part {name!r}")


def figures():
    for name in asked.parts or PARTS:
        if name in PARTS:
            yield from import_module(PARTS[name]).figures()
    if asked.against:
        yield from earlier.figures(asked.against)


compileall.compile_dir(sandbox.__path__[0], quiet=1)  # as installing does
collect_less_often()  # as every command does; it holds for the baselines too
print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
print(f"\n{HEADER}")
felt = []
for figure in figures():
    print(figure, flush=True)
    if figure.felt:
        felt.append(figure)
if felt:
    print("\nOf those, what a user would feel:\n", HEADER, *felt, sep="\n")
