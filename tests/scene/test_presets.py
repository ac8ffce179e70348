"""A scene's own presets: the file format, what applying one means, and the command line."""

import json
import tomllib
from pathlib import Path

import pytest

from sandbox.files.errors import BadInput
from sandbox.lanes.specs import lane_specs
from sandbox.scene import edits, presets
from sandbox.scene.load import Source, load_scene
from sandbox.scene.merging import merge
from sandbox.scene.preset_tables import PLAYER_MODELS, UNSTEERED_MODELS
from sandbox.scene.renaming import renamed
from sandbox.scene.save import to_toml, updated_toml
from sandbox.scripts.catalogue import BUNDLED
from sandbox.world.declarations import Input

SCENE = """\
view = "side"
wall = [{ box = [-30, 0, 60, 1] }]

[walker.hero]  # the one we steer
model = "player"
route = [[0, 0]]
size = [0.4, 1]
top_speed = 6

[pet.dragon]
time = 2

[camera]
width = 16
limits = "level"
look_ahead = 0.3

[[cue]]
at = 0
steer = "hero"
stick = [1, 0]
"""
PRESETS = """
[preset.floaty.walker.hero]
jump_time = 0.6

[preset.floaty.camera]
time = 1.5

[preset."fast, v1.2".walker.hero]
top_speed = 9
"""
ODD_NAMES = [
    "a b",
    "v1.2",
    "a, b",
    "плавный",
    "軽い",
    'say "hi"',
    "back\\slash",
    "walker",
    "set",
    "params",
    "{x}",
    "1",
]


def write(text=SCENE + PRESETS):
    Path("s.toml").write_text(text, encoding="utf-8")
    return "s.toml"


def data_of(text=SCENE + PRESETS):
    return load_scene(write(text)).data


def test_a_preset_is_a_whole_tuning_for_the_actors_that_it_names():
    scene = load_scene(write()).with_preset("floaty").scene
    hero = scene.walker["hero"]
    assert (hero.jump_time, hero.top_speed, hero.model, hero.size) == (0.6, 4, "player", (0.4, 1))
    assert (scene.camera.time, scene.camera.look_ahead, scene.camera.width) == (1.5, 0, 16)
    assert scene.camera.limited_by_level
    assert scene.pet["dragon"].time == 2


def test_a_lane_runs_its_preset_under_its_own_settings_and_is_named_after_it():
    lanes = '[[lane]]\n[[lane]]\npreset = "floaty"\nset = { "walker.hero.accel" = 3 }'
    own, floaty = lane_specs(load_scene(write(SCENE + PRESETS + lanes)))
    assert own.scene.walker["hero"].top_speed == 6
    assert (floaty.scene.walker["hero"].top_speed, floaty.scene.walker["hero"].accel) == (4, 3)
    assert (floaty.label, floaty.short_label) == ("floaty, accel 3", "floaty, acceleration 3 m/s²")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[preset.p.walker.heor]", "preset.p: unknown walker 'heor'; did you mean 'hero'?"),
        ("[preset.p.pet.hero]", "preset.p: unknown pet 'hero'"),
        ("[preset.p.walker.hero]\njump_tim = 1", "preset.p.walker.hero: unknown key 'jump_tim'"),
        ("[preset.p.walker.hero]\njump_time = -1", "preset.p.walker.hero.jump_time: must be"),
        ("[preset.p.walker.hero]\nroute = [[1, 1]]", "preset.p.walker.hero: route stays the scene's"),
        ("[preset.p.walker.hero]\nsize = [1, 1]", "preset.p.walker.hero: size stays the scene's"),
        ("[preset.p.pet.dragon]\nfollows = 'hero'", "preset.p.pet.dragon: follows stays the scene's"),
        ("[preset.p.camera]\nlimits = 'level'", "preset.p.camera: limits stays the scene's"),
        ("[preset.p.pet.dragon]\nmodel = 'sprng'", "preset.p.pet.dragon: model: unknown model 'sprng'"),
        ("[preset.p.pet.dragon]\nmodel = 'damped'\nmax_speed = 2", "preset.p.pet.dragon: "),
        ("[preset.p.pet.dragon]\nparams = { zzz = 1 }", "preset.p.pet.dragon: params: unknown setting 'zzz'"),
        ("[preset.p]\njump_time = 1", "preset.p: unknown key 'jump_time'"),
        ("[preset.p.walker]\njump_time = 1", "written as [preset.NAME.walker.ACTOR]"),
        (
            PRESETS + "[[lane]]\npreset = 'x'",
            "lane.1.preset: unknown preset 'x'; choose from 'floaty', 'fast",
        ),
    ],
)
def test_a_fault_in_a_preset_is_named(run, text, message):
    outcome = run("trace --seconds 0", write(SCENE + text))
    assert outcome.status == 2
    assert message in " ".join(outcome.err.split())


@pytest.mark.parametrize("name", ODD_NAMES)
def test_any_name_is_saved_in_place_and_survives_renaming_an_actor(run, name):
    data = presets.kept(data_of(SCENE), name)
    text = updated_toml(SCENE, data)
    assert tomllib.loads(text) == tomllib.loads(to_toml(data)) == data
    assert "[walker.hero]  # the one we steer\n" in text
    assert text.count("\n[preset.") == 3
    assert run("trace --seconds 0", write(text), "--preset", name).status == 0

    data = renamed(data, "walker", "hero", "jo")
    assert list(data["preset"][name]["walker"]) == ["jo"]
    data = presets.preset_renamed(data, name, "other")
    assert tomllib.loads(updated_toml(text, data)) == data
    assert "[walker.jo]  # the one we steer\n" in updated_toml(text, data)


def test_deleting_an_actor_takes_him_out_of_the_presets():
    data = edits.delete_named(presets.kept(data_of(), "all"), "camera", "camera")
    assert list(Source(data).checked().data["preset"]["all"]) == ["walker", "pet"]


def test_a_preset_whose_only_actor_is_deleted_stays_in_the_file():
    text = SCENE + "[preset.p.pet.dragon]\ntime = 3\n"
    data = edits.delete_named(data_of(text), "pet", "dragon")
    assert tomllib.loads(updated_toml(text, data))["preset"] == {"p": {}}
    assert "[walker.hero]  # the one we steer\n" in updated_toml(text, data)


def test_a_flip_keeps_an_unnamed_tuning_and_a_second_flip_leaves_the_scene_as_it_was():
    data = edits.set_setting(presets.kept(data_of(SCENE), "a"), "pet", "dragon", "time", 3)
    flipped = presets.switched_to(data, presets.other_name(data))
    assert (presets.name_on(flipped), presets.other_name(flipped)) == ("a", "unnamed")
    assert flipped["preset"]["unnamed"]["pet"]["dragon"] == {"model": "spring", "time": 3}
    assert presets.switched_to(flipped, "unnamed") == data


def test_two_unnamed_tunings_each_keep_their_name_through_a_flip():
    before = data_of(SCENE)
    data = presets.with_way_back(before, edits.set_setting(before, "pet", "dragon", "time", 3))
    assert (presets.free_name(data), presets.other_name(data)) == ("unnamed 2", "unnamed")
    flipped = presets.switched_to(data, "unnamed")
    assert (presets.free_name(flipped), presets.other_name(flipped)) == ("unnamed", "unnamed 2")
    assert presets.switched_to(flipped, "unnamed 2") == data


def test_a_preset_with_no_model_does_not_stand_in_for_a_tuning_that_it_could_not_bring_back():
    data = presets.chosen(data_of(SCENE + PRESETS + "[preset.ice.walker.hero]\nmodel = 'friction'"), "floaty")
    away = presets.switched_to(data, "ice")
    assert presets.tunings_of(presets.switched_to(away, presets.other_name(away))) == presets.tunings_of(data)


def test_a_preset_that_a_lane_runs_is_renamed_there_and_cannot_be_deleted():
    data = data_of(SCENE + PRESETS + "[[lane]]\n[[lane]]\npreset = 'floaty'")
    assert presets.preset_renamed(data, "floaty", "soft")["lane"][1] == {"preset": "soft"}
    with pytest.raises(BadInput, match="Lane 2 runs 'floaty'"):
        presets.deleted(data, "floaty")
    alone = edits.remove_lane(data, 0)
    assert presets.name_on(alone) == "floaty"
    assert alone["preset"]["unnamed"]["walker"]["hero"]["top_speed"] == 6


def test_presets_kept_in_the_window_and_in_the_file_are_merged():
    base = data_of(SCENE)
    merged = merge(base, presets.kept(base, "mine"), presets.kept(base, "theirs"), lambda _: True)
    assert (set(merged.data["preset"]), merged.data["flip"], merged.clashes) == (
        {"mine", "theirs"},
        ["mine"],
        [],
    )


def last_x(run, *words):
    rows = [line.split(",") for line in run("trace s.toml --seconds 3", *words).out.splitlines()]
    return [row[rows[0].index("x")] for row in rows if "hero" in row][-1]


def test_one_preset_is_applied_and_set_applies_on_top(run):
    write()
    assert last_x(run, "--preset", "floaty") == last_x(run, "--set", "walker.hero.top_speed=4") != last_x(run)
    assert last_x(run, "--preset", "floaty", "--set", "walker.hero.top_speed=6") == last_x(run)


def test_an_unnamed_tuning_can_be_asked_for_too(run):
    write(to_toml(presets.chosen(data_of(), "floaty")))
    assert (
        last_x(run, "--preset", "unnamed") == last_x(run, "--set", "walker.hero.top_speed=6") != last_x(run)
    )


def test_several_presets_get_a_labelled_lane_each(run):
    write()
    rows = json.loads(run("compare s.toml --json --seconds 1 --fps 30 --preset 'floaty,fast, v1.2'").out)
    assert list(dict.fromkeys(row["lane"] for row in rows)) == ["floaty", "fast, v1.2"]
    assert "takes one name" in run("trace s.toml --preset 'floaty,fast, v1.2'").err
    assert "choose from 'floaty', 'fast, v1.2'" in run("compare s.toml --preset floaty,x").err


def test_set_applies_on_top_of_each_lanes_preset():
    from sandbox.cli.request import Request

    request = Request(["walker.hero.top_speed=2"], presets=["floaty", "fast, v1.2"])
    specs = lane_specs(request.with_lanes(request.open(write())))
    assert [spec.scene.walker["hero"].top_speed for spec in specs] == [2, 2]
    assert [spec.short_label for spec in specs] == ["floaty", "fast, v1.2"]


def test_the_bundled_models_are_listed_by_whether_they_are_steered():
    models = BUNDLED.models["walker"]
    players = {name for name, model in models.items() if model.input is Input.STICK}
    assert (players, models.keys() - players) == (PLAYER_MODELS, UNSTEERED_MODELS)


@pytest.mark.parametrize(
    ("own", "kept", "running"),
    [
        ("planned", "naive", "naive"),
        ("planned", "friction_per_frame", "planned"),
        ("player", "friction", "friction"),
        ("friction", "naive", "friction"),
    ],
)
def test_a_presets_model_never_decides_whether_he_is_steered(own, kept, running):
    walker = f'[walker.hero]\nmodel = "{own}"\nroute = [[0, 0]]\n'
    preset = f'[preset.p.walker.hero]\nmodel = "{kept}"\ntop_speed = 9\n'
    [lane] = lane_specs(load_scene(write(walker + preset + '[[lane]]\npreset = "p"')))
    assert (lane.scene.walker["hero"].model, lane.scene.walker["hero"].top_speed) == (running, 9)
