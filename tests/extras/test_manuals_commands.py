"""Each command that the manual prints runs. Many of them need an extra."""

import re
from pathlib import Path

import pytest

from docs import pictures
from docs.examples import DOCS, commands, save_files, text_of
from tests.helpers import write

PAGES = sorted(page.name for page in DOCS.glob("*.md"))
LEVEL = """<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
<objectgroup name="Walls"><object id="1" x="0" y="144" width="320" height="16"/></objectgroup>
<objectgroup name="Patrols"><object id="2" x="16" y="16"><polyline points="0,0 64,0"/></object></objectgroup>
</map>"""


def shortened(command):
    """Return the command in a form that ends by itself, and soon."""
    if command.startswith(("play", "teach")):
        return f"{command} --seconds 0"
    if command.startswith("publish"):
        return f"{command} --set 'step=[{{caption=\"Look.\", until=0.1}}]'"
    return command.replace(".gif", ".png")


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page) and page != "fit.md"])
def test_a_pages_commands_run(page, run):
    """The commands of fit.md are slow, and have tests of their own."""
    save_files(page)
    write("level.tmx", LEVEL)
    write("points.csv", "east,north\n0,0\n500,100\n")
    write("log.csv", "t,x,y\n0,0,0\n1,2,0\n")
    write("capture.csv", "FrameTime\n16\n17\n33\n")
    Path("submissions").mkdir()
    write("submissions/ann.py", "")
    for command in commands(page):
        outcome = run(shortened(command))
        unfinished_homework = command.startswith("grade")
        assert outcome.status == int(unfinished_homework), (command, outcome.err)
        if command.startswith("new mine.toml"):
            pictures.two_tunings().ctrl("s")


def test_every_option_that_the_manual_names_exists(run):
    names = re.findall(r"^  (\w+)  ", run("--help").out.partition("Examples")[0], re.MULTILINE)
    known = {each for name in names for each in re.findall(r"--[a-z-]+", run(f"{name} --help").out)}
    manual = " ".join(text_of(page) for page in PAGES if page != "architecture.md")
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", manual)) - known == set()
