import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings

from sandbox.checks import check_scene
from sandbox.files.errors import BadInput
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import lane_specs
from sandbox.scene.load import bundled_scenes, load_scene, parse_toml
from sandbox.scene.migrations import SHOWN_NAMES
from tests.helpers import damaged, seeds, write

HERO = "[walker.hero]\nroute = [[0, 0], [5, 0]]\n"
GATE = "[door.gate]\nfrom = [2, -1]\nto = [2, 1]\n"
RELEASED = sorted((Path(__file__).parent / "released").glob("*.toml"))
EVERYTHING = RELEASED[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("path", [*RELEASED, *bundled_scenes().values()], ids=lambda path: path.name)
def test_released_and_bundled_scenes_open_whole(path):
    source = load_scene(path)
    check_scene(source, None)
    assert source.data == tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "walker is missing"),
        ("[walker]\nroute = [[0, 0]]", r"needs a name, as in \[walker.NAME\]"),
        ("[walker.hero]\nloop = true", "walker.hero: route is missing"),
        ("[walker.hero]\nroute = []", "walker.hero.route: must be a list of at least one"),
        ("[walker.hero]\nroute = [[0, 0], [1]]", r"route.2.*a point is two numbers"),
        ("[walker.hero]\nroute = [[0, nan]]", "must be a finite number"),
        ("[walker.hero]\nroute = [[0, 100001]]", "±100 km"),
        (HERO + "top_sped = 3", "walker.hero: unknown key 'top_sped'; did you mean 'top_speed'"),
        (HERO + "top_speed = 0", "top_speed: must be above 0, not 0"),
        (HERO + "top_speed = inf", "top_speed: must be a finite number"),
        (HERO + "top_speed = true", "top_speed: must be a number"),
        (HERO + 'top_speed = "4"', "top_speed: must be a number"),
        (HERO + "top_speed = 4,5", "line 3"),
        (HERO + "accel = 1\naccel_distance = 1", "accel or accel_distance, not both"),
        (HERO + "stop_angle = 20", "must exceed full_speed_angle"),
        (HERO + 'model = "planed"', "did you mean 'planned'"),
        (HERO + "[pet.a]\ntime = 0", "pet.a.time: must be above 0"),
        (HERO + "[pet.a]\nthreshold = 1", "pet.a.threshold"),
        (HERO + "[pet.a]\nthreshold = 98", r"write 0\.98"),
        (HERO + '[pet.a]\nfollows = "Hero"', "did you mean 'hero'"),
        (HERO + "[pet.hero]", "a walker has this name too"),
        (HERO + HERO.replace("hero", "twin") + "[pet.a]", "pet.a.follows: name the walker"),
        (HERO + "[door.a]\nfrom = [1, 1]\nto = [1, 1]", "needs a width"),
        (HERO + "[cue]\nat = 1", r"\[\[cue\]\]"),
        (HERO + "[[cue]]\nat = 1", "cue.1: a cue needs one action"),
        (HERO + "[[cue]]\nat = 1\nafter = 1\nfps = 5", "this has at and after"),
        (HERO + "[[cue]]\nafter = 1\nfps = 5", "this is the first"),
        (HERO + '[[cue]]\nat = 1\nsend = "hero"', r"send needs to = \[x, y\]"),
        (HERO + GATE + '[[cue]]\nat = 1\nclose = "gat"', "did you mean 'gate'"),
        (HERO + '[[lane]]\nset = { "walker.hero.brak" = 1 }', "lane.1.set.*did you mean 'brake'"),
        (HERO + '[[step]]\ncaption = ""\nset = { "walker.hero.brake" = -1 }', "step.1.set.*above 0"),
        ("version = 2\n" + HERO, "update Motion Sandbox"),
        ("fps = 1001\n" + HERO, "1 to 1,000 FPS"),
        ('fps = "jiter"\n' + HERO, "did you mean 'jitter'"),
        ("seconds = 3601\n" + HERO, "at most 3,600"),
        (HERO + "[[lane]]\n" * 10, "10 lanes are over the limit of 9"),
        (HERO + "".join(f"[pet.p{n}]\n" for n in range(2000)), "2,001 actors are over the limit of 2,000"),
        ("[walker.a]\nroute = [" + "[0,0]," * 50_001 + "]", "over the limit of 50,000"),
        (HERO + "#" * 2**21, "over the limit of 2 MB"),
        ("title = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        (HERO + "[[lane]]\nset." + "a." * 5000 + "b = 1", "nested too deeply"),
        ("a." * 500_000 + "b = 1", "nested too deeply"),
        ("seconds =\N{NO-BREAK SPACE}1", "no-break space"),
        ('title = "Дверь"'.encode("cp1251"), "line 1: this is not UTF-8"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(BadInput, match=f"^scene.toml: .*{message}"):
        check_scene(load_scene(write("scene.toml", text)), None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_unicode_encoding_and_line_ending_gives_the_same_scene(encoding, newline):
    path = write("сцена.toml", EVERYTHING.replace("\n", newline).encode(encoding))
    assert load_scene(path).data == load_scene(RELEASED[0]).data


def test_setting_one_form_replaces_the_other():
    source = load_scene(write("scene.toml", HERO + "brake_distance = 8"))
    assert source.scene.walker["hero"].handling.brake == 1
    assert source.changed({"walker.hero.brake": 3}).scene.walker["hero"].handling.emergency_brake == 12


def test_a_key_may_pass_through_dotted_names_and_lists():
    source = load_scene(write("scene.toml", HERO.replace("hero", '"Mr. Big"')))
    assert source.changed({"walker.Mr. Big.route.2.wait": 3}).scene.walker["Mr. Big"].route[1].wait == 3


def test_an_unquoted_key_in_a_lane_means_the_same():
    source = load_scene(write("scene.toml", HERO + "[[lane]]\nset.walker.hero.brake = 1"))
    assert lane_specs(source)[0].scene.walker["hero"].brake == 1


@settings(max_examples=max(400, settings().max_examples))
@given(seeds)
def test_a_damaged_scene_is_refused_or_runs(seed):
    with suppress(BadInput):
        source = load_scene(write("scene.toml", damaged(EVERYTHING, seed)))
        check_scene(source, None)
        for spec in lane_specs(source):
            assert list(Lane(spec).run(0.2))[-1] == pytest.approx(0.2)


@pytest.mark.parametrize("name", SHOWN_NAMES)
def test_a_version_1_scene_may_show_a_coroutine_that_has_another_name_now(run, name):
    write("scene.toml", f"show = ['{name}']\n{HERO}")
    assert run("record scene.toml --size 320x180 -o scene.png").status == 0


@pytest.mark.parametrize(
    "line", ["fps = N", "reference = -N", "seconds = N", "[[step]]\nuntil = N", "[[lane]]\nfps = N"]
)
def test_a_number_too_large_for_a_float_is_refused(line):
    text = f"{line.replace('N', '9' * 400)}\n[walker.hero]\nroute = [[0, 0]]\n"
    with pytest.raises(BadInput):
        check_scene(load_scene(write("scene.toml", text)), None)


@pytest.mark.parametrize("name", ["Läufer", "герой", "big dog", "नायक"])
@pytest.mark.parametrize(
    "line", ["[walker.NAME]", "  walker.NAME.brake = 2", "NAME = 1", "set = { NAME = 1 }"]
)
def test_a_name_that_needs_quotes_is_shown_with_them(line, name):
    with pytest.raises(BadInput, match=f'needs quotes: write "{name}"'):
        parse_toml(line.replace("NAME", name))


@pytest.mark.parametrize("line", ["[walker.hero", "top speed 4", "route = [1 2]", 'title = "Läufer'])
def test_other_mistakes_are_not_blamed_on_a_name(line):
    with pytest.raises(BadInput) as error:
        parse_toml(line)
    assert "a name" not in str(error.value)
