"""Running a program beside a port, in the port's own runtime."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DRIVERS = Path(__file__).parent / "drivers"
PROGRAMS = {"unity": ["mcs", "mono"], "godot": ["godot3-server"], "js": ["node"], "python": []}


def _where_installed(target):
    absent = [name for name in PROGRAMS[target] if not shutil.which(name)]
    skip = pytest.mark.skipif(
        bool(absent) and not os.environ.get("CI"), reason=f"needs {' and '.join(absent)}"
    )
    return pytest.param(target, marks=skip)


TARGETS = [_where_installed(target) for target in PROGRAMS]


def run_in(target, program, fps=None):
    """The lines that it prints after "= ". The port is in the same folder. With `fps`, Godot plays on until it ends."""
    folder = program.parent
    if target == "unity":
        sources = [*folder.glob("*.cs"), DRIVERS / "UnityEngine.cs"]
        _run(["mcs", "-warnaserror", "-langversion:7", "-codepage:utf8", "-out:drive.exe", *sources], folder)
    command = {
        "unity": ["mono", "drive.exe"],
        "godot": ["godot3-server", "-s", program.name, *(["--fixed-fps", str(fps)] if fps else ["--quit"])],
        "js": ["node", program.name],
        "python": [sys.executable, "-S", program.name],  # with no package installed
    }
    return [line[2:] for line in _run(command[target], folder).splitlines() if line.startswith("= ")]


def _run(command, folder):
    """Godot goes on after a script's error, so it is told to quit after one frame, and its words are read."""
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "SCRIPT ERROR" not in done.stderr, done.stderr[:3000] + done.stdout[:1000]
    return done.stdout
