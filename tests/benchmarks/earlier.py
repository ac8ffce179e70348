"""The slowest commands, beside the same commands of an earlier commit."""

import compileall
import io
import subprocess
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

from tests.benchmarks import inputs
from tests.benchmarks.measure import ROOT, Figure, command


def unpack(commit, folder):
    archive = subprocess.run(
        ["git", "archive", "--format=zip", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True
    )
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    compileall.compile_dir(folder / "sandbox", quiet=1)


def jobs():
    """Yield each job's name, its command line, and how often to run it."""
    for name in ("compare", "trace"):
        yield f"`{name}` on a take of 300 s, seen from above", f"{name} {inputs.take(300)}", 3
        yield f"`{name}` on a take of 300 s, with jumps", f"{name} {inputs.jumps(300)}", 3
    yield "`publish`, the whole course", "publish -o out/a.html", 1


def figures(commit):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        earlier = Path(folder, "earlier")
        unpack(commit, earlier)
        for name, line, count in jobs():
            rounds = [[command(line, tree).seconds for tree in (ROOT, earlier)] for _ in range(count)]
            now, before = map(min, zip(*rounds, strict=True))
            yield Figure(name, now, before, f"commit {commit}", "s", 0.5, felt=True)
