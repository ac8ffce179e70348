"""No command replaces a file of the user's, and each replaces its own unedited output."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import oslex
import pytest

from sandbox.files.errors import BadInput
from sandbox.files.outputs import Output
from tests.helpers import write

COMMANDS = [
    ("code chase --for unity -o Motion.cs", "--set pet.dragon.time=2"),
    ("code chase --for python -o mine.py", "--pixels-per-metre 8"),
    ("code scene.toml --for numbers -o notes.txt", "--set pet.dragon.time=2"),
    ("trace scene.toml -o camera.csv", "--fps 5"),
    ("trace scene.toml -o level.tmx", "--fps 5"),
    ("trace scene.toml -o photo.png", "--fps 5"),
    ("publish scene.toml -o index.html", "--title Other"),
    ("fit chase --seconds 3 --to spring -o fitted.toml", "--set pet.dragon.time=2"),
    ("import points.csv -o level.toml", "--scale 2"),
]


@pytest.fixture(autouse=True)
def inputs(in_own_folder):
    write("scene.toml", "seconds = 0.1\n[walker.hero]\nroute = [[0, 0], [9, 0]]\n[pet.dragon]\n")
    write("points.csv", "0,0\n3,4\n")


@pytest.mark.parametrize(("command", "other_settings"), COMMANDS)
def test_only_our_unedited_output_is_replaced_without_force(run, command, other_settings):
    path = Path(command.split()[-1])
    path.write_bytes(b"t,actor,x,y\n0,camera,1,2\n")
    refused = run(command)
    assert (refused.status, "--force" in refused.err) == (2, True)
    assert path.read_bytes() == b"t,actor,x,y\n0,camera,1,2\n"

    assert run(f"{command} --force").status == 0
    first = path.read_bytes()
    assert run(f"{command} {other_settings}").status == 0
    assert path.read_bytes() != first

    path.write_bytes(edited := first.replace(b"0", b"1", 1))
    assert (run(command).status, path.read_bytes()) == (2, edited)
    assert {each.name for each in Path().iterdir()} == {"scene.toml", "points.csv", path.name}


def test_a_trace_file_is_what_is_printed(run):
    run("trace scene.toml -o out.csv")
    assert Path("out.csv").read_bytes() == run("trace scene.toml").out.encode()


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows, a symbolic link needs a privilege")
def test_a_picture_is_replaced_but_not_a_file_that_it_links_to(run):
    write("shot.png", "an old picture")
    Path("link.png").symlink_to("points.csv")
    assert [run(f"record scene.toml --size 160x90 -o {name}.png").status for name in ("shot", "link")] == [
        0,
        2,
    ]
    assert (Path("shot.png").read_bytes()[1:4], Path("points.csv").read_text()) == (b"PNG", "0,0\n3,4\n")


@pytest.mark.parametrize("command", ["trace scene.toml --fps points.csv", "import points.csv"])
def test_force_never_replaces_an_input(run, command):
    before = write("points.csv", "16\n17\n" if "fps" in command else "0,0\n3,4\n").read_bytes()
    assert "being read" in run(f"{command} -o points.csv --force").err
    assert Path("points.csv").read_bytes() == before


def test_a_file_that_the_user_saves_during_the_run_is_kept():
    with pytest.raises(BadInput, match="--force"), Output(Path("out.csv")).writing() as temporary:
        temporary.write_text("ours")
        write("out.csv", "theirs")
    assert Path("out.csv").read_text() == "theirs"


@pytest.mark.skipif(sys.platform != "linux", reason="it sets the cache folder as Linux does")
def test_our_output_is_known_if_either_home_or_the_temporary_folder_lasts(run, monkeypatch, tmp_path):
    monkeypatch.delenv("MOTION_SANDBOX_CACHE")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)

    def status(home, temporary, fps):
        monkeypatch.setenv("HOME", str(tmp_path / home))
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / temporary))
        return run(f"trace scene.toml --fps {fps} -o out.csv").status

    unwritable = "points.csv/folder"
    places = [(unwritable, "t1"), (unwritable, "t1"), ("h1", "t1"), ("h1", "t2"), ("h2", "t3")]
    assert [status(*each, 20 * n) for n, each in enumerate(places, 1)] == [0, 0, 0, 0, 2]


def test_runs_at_the_same_time_know_each_others_output():
    program = (
        "import os, pathlib; from sandbox.files.outputs import Output\n"
        "for n in range(40):\n"
        "    with Output(pathlib.Path('out.csv')).writing() as file: file.write_text(f'{os.getpid()} {n}')"
    )
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    runs = [subprocess.Popen([sys.executable, "-c", program], env=env) for _ in range(3)]
    assert [each.wait() for each in runs] == [0, 0, 0]


def test_a_file_that_another_program_holds_for_a_moment_is_replaced(run, monkeypatch):
    denials, replace = [PermissionError(13, "Access is denied")] * 3, Path.replace

    def replace_at_last(*paths):
        if denials:
            raise denials.pop()
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", replace_at_last)
    assert (run("trace scene.toml -o out.csv").status, Path("out.csv").exists()) == (0, True)


def test_access_denied_asks_whether_the_file_is_open_elsewhere(run, monkeypatch):
    def deny(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", deny)
    assert "Access is denied. Is it open in another program?" in run("trace scene.toml -o out.csv").err


@pytest.mark.parametrize(
    ("name", "shown"), [(r"work\ex.toml",) * 2, (r"work\my ex.toml", r'"work\my ex.toml"')]
)
@pytest.mark.parametrize(
    "command",
    ["new", "new --exercise follow", "import points.csv -o", "fit chase --seconds 3 --to spring -o", ""],
)
def test_printed_commands_are_quoted_for_windows(run, monkeypatch, command, name, shown):
    monkeypatch.setattr(oslex, "join", oslex.join_ms)
    monkeypatch.setattr(oslex, "quote", oslex.quote_ms)
    Path("work").mkdir()
    assert f"sandbox play {shown}" in run(command, name).err
