"""An export says which preset it holds."""

import re
from pathlib import Path

import pytest

from tests.driver import Driver
from tests.extras.code.test_saving_from_the_window import export
from tests.helpers import write

SCENE = """\
[walker.hero]
route = [[0, 0], [4, 0]]
[preset.brisk.walker.hero]
accel = 16
[preset.twin.walker.hero]
accel = 16
[preset."two\\nlines".walker.hero]
accel = 3
[[lane]]
[[lane]]
preset = "twin"
"""


def named(text):
    return re.findall(r"This tuning is the preset (.*)\.$", text, re.MULTILINE)


@pytest.mark.parametrize("target", ["unity", "godot", "js", "python", "numbers"])
def test_each_kind_of_export_names_it(run, target):
    assert named(run(f"code --for {target} --preset brisk", write("s.toml", SCENE)).out) == ["'brisk'"]


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("", []),
        ("--preset twin", ["'twin'"]),
        ("--lane 2", ["'twin'"]),
        ("--preset brisk --lane 2", ["'twin'"]),
        ("--set walker.hero.accel=16", ["'brisk'"]),
        ("--preset brisk --set walker.hero.accel=5", ["'brisk', with changes"]),
        ("--preset 'two\nlines'", [r"'two\u000alines'"]),
    ],
)
def test_the_name_is_that_of_the_tuning_that_is_exported(run, options, names):
    assert named(run(f"code --for python {options}", write("s.toml", SCENE)).out) == names


def test_retuning_a_file_replaces_the_name_or_removes_it(run):
    command = f"code {write('s.toml', SCENE)} --for python -o motion.py"
    run(f"{command} --preset brisk")
    for options, names in (("--preset twin", ["'twin'"]), ("", [])):
        assert run(f"{command} --tunings-only {options}").status == 0
        assert named(Path("motion.py").read_text(encoding="utf-8")) == names


@pytest.mark.parametrize("what", ["Python", "Numbers for any engine"])
def test_the_window_names_it_in_the_file_and_in_its_notice(what):
    driver = Driver(write("s.toml", SCENE))
    driver.click("Presets", "menu brisk", "Export", "menu Save to a file")
    driver.key("escape")
    export(driver, what, "out.txt")
    assert named(Path("out.txt").read_text(encoding="utf-8")) == ["'brisk'"]
    assert "the preset 'brisk'" in driver.session.notices.latest.text
