"""Rules of the source that no linter holds."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import sandbox
from sandbox.cli.commands import COMMANDS
from sandbox.extras_table import extras
from tests.benchmarks import commands
from tests.benchmarks.window import FIRST_PICTURE

ROOT = Path(sandbox.__file__).parent.parent
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "sandbox").rglob("*.py")
}


def imports_of(path):
    """Also those in functions and for type annotations."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in FILES else node.module for name in names)


def test_no_files_import_each_other_in_a_circle():
    graph = {name: set(imports_of(path)) & FILES.keys() for name, path in FILES.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(FILES)


def test_the_library_loads_only_the_standard_library():
    program = "import sys; before = set(sys.modules); import sandbox; print(*set(sys.modules) - before)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert {name.partition(".")[0] for name in loaded.stdout.split()} - sys.stdlib_module_names == {"sandbox"}


def test_no_two_classes_share_a_name():
    """The library's `checked` wraps each of its classes in one of the same name."""
    names = Counter(
        node.name
        for module, path in FILES.items()
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and module != "sandbox.library.checked"
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_the_first_picture_loads_only_what_it_needs():
    program = FIRST_PICTURE.replace("os._exit(0)", "print(*sys.modules, flush=True); os._exit(0)")
    loaded = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout.split()
    libraries = "PIL jinja2 latex2mathml platformdirs pygame_gui rich scipy tomlkit typer ziamath zstandard"
    ours = "cli.commands record.record scene.save"
    extras = "code.tunings fit.search grading maps.importing maps.levels tables.captures tables.logs"
    unneeded = {
        *libraries.split(),
        *(f"sandbox.{name}" for name in ours.split()),
        *(f"sandbox.extras.{name}" for name in extras.split()),
    }
    assert "sandbox.view.picture" in loaded
    assert not unneeded & set(loaded)


def test_only_pictures_make_their_own_lanes():
    """Everything else goes through `sample_run`."""
    makers = [
        name
        for name, path in FILES.items()
        if re.search(r"= Lane\(|\(Lane\(", path.read_text(encoding="utf-8"))
    ]
    assert sorted(makers) == ["sandbox.lanes.drafts", "sandbox.lanes.lane", "sandbox.lanes.sampling"]


def test_every_command_is_in_the_benchmark():
    measured = {job.line.split()[0] for job in commands.JOBS} | set(commands.WITHOUT_INPUT)
    assert measured >= {*COMMANDS, *extras("command")}


@pytest.mark.parametrize("line", ["check tour", "trace tour --seconds 1", "compare tour --seconds 1"])
def test_a_command_that_draws_nothing_loads_no_numpy(line):
    command = [sys.executable, "-X", "importtime", "-m", "sandbox", *line.split()]
    imported = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stderr
    assert b"sandbox.world" in imported
    assert b"numpy" not in imported
