import csv
import io
import signal
import subprocess
import sys
import time
from itertools import islice, pairwise
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence
from pytest import approx

from sandbox.lanes.specs import lane_specs
from sandbox.record import gif
from sandbox.record.film import Film
from sandbox.record.looks import at_video_rate
from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.record.shots import Shot, choose_shots
from sandbox.scene.load import load_scene
from tests.helpers import played, write

SCENE = """
[walker.hero]
route = [[0, 0], [5, 0], [6, 2]]
colour = "#0000ff"
[pet.dragon]
colour = "#ff00ff"
offset = [0, 2]
"""
LOOP = "[walker.hero]\nloop = true\nroute = [[0, 0], [2, 0], [1, 1.3]]\n[pet.dragon]\n"
SMALL = "--size 320x180"


def gif_pictures(path):
    with Image.open(path) as image:
        return [
            (np.asarray(each.convert("RGB"), int), each.info["duration"])
            for each in ImageSequence.Iterator(image)
        ]


def mp4_pictures(path):
    reader = imageio_ffmpeg.read_frames(path)
    facts = next(reader)
    return [
        (np.frombuffer(raw, np.uint8).reshape(*facts["size"][::-1], 3).astype(int), 1000 / facts["fps"])
        for raw in reader
    ]


def film_of(source, tables=None):
    return Film(
        choose_shots(source, lambda each: lane_specs(each, tables), None, None),
        RecordingOptions(size=(320, 180)),
        50,
        loops=True,
    )


@pytest.mark.parametrize(
    ("name", "decode", "rate"), [("out.gif", gif_pictures, 50), ("out.mp4", mp4_pictures, 60)]
)
def test_the_length_is_right_and_the_actors_are_where_the_trace_says(run, name, decode, rate):
    path = write("scene.toml", SCENE)
    assert run(f"record scene.toml --fps 10 --seconds 2 --no-plots -o {name}").status == 0
    pictures = decode(name)
    assert len(pictures) == 2 * rate
    assert sum(delay for _, delay in pictures) == approx(2000)

    source = load_scene(path)
    shot = Shot(source, lane_specs(source, [{"fps": 10}]), 0, 2)
    header = round(22 * 1.25)
    camera = ShotSetup(shot, RecordingOptions(), simple=True).framing.camera((960, 540 - header))
    for row in list(csv.DictReader(io.StringIO(run("trace scene.toml --fps 10 --seconds 1.7").out)))[18::3]:
        # The last picture before the next frame still holds this one.
        red, green, blue = pictures[round((float(row["t"]) + 0.1) * rate) - 1][0].transpose(2, 0, 1)
        ys, xs = np.nonzero((blue > 170) & (green < 60) & ((red < 60) == (row["actor"] == "hero")))
        x, y = camera.to_screen((float(row["x"]), float(row["y"])), 1.0)
        assert (np.median(xs), np.median(ys) - header) == approx(
            (x, y), abs=(0.25 if row["actor"] == "hero" else 0.5) * camera.scale
        )


@pytest.mark.parametrize(
    ("options", "milliseconds"), [("--fps 60", 1000), ("--pictures 30", 1000), ("--speed 0.5", 2000)]
)
def test_a_gif_lasts_as_long_as_the_scene_in_a_browser_too(run, options, milliseconds):
    run(f"record tour --seconds 1 {SMALL} {options} -o out.gif")
    delays = [delay for _, delay in gif_pictures("out.gif")]
    assert (sum(delays), min(delays) >= 20) == (milliseconds, True)


def test_a_gif_keeps_its_pictures_colours(run):
    run("record tour --fps 50 --start 9 --seconds 1 -o out.gif")
    source = load_scene("tour").changed({"fps": 50})
    film = Film(choose_shots(source, lane_specs, 9, 1), RecordingOptions(), 50)
    frame = pygame.surfarray.array3d(next(islice(film.frames(), 40, None))).swapaxes(0, 1)
    error = np.abs(gif_pictures("out.gif")[40][0] - frame).max(axis=2)
    assert np.mean(error == 0) > 0.9
    assert np.mean(error > 24) < 0.005  # moving outlines
    assert np.mean(error > 100) < 0.0001


def test_what_stands_still_in_a_gif_is_exact_and_a_moving_outline_costs_less():
    film = Film(choose_shots(load_scene("chase"), lane_specs, 0, 0.8), RecordingOptions((320, 180)), 50)
    frames = [frame.copy() for frame in film.frames()]
    for rate in 50, 10:  # at 10 pictures a second, every one is exact
        with Path(f"{rate}.gif").open("wb") as output:
            gif.write_gif(output, [*frames, frames[-1]], (320, 180), rate, gif.Palette(frames[::8], []))
    quick, slow = ([picture for picture, _ in gif_pictures(f"{rate}.gif")] for rate in (50, 10))
    assert (quick[-1] == slow[-1]).all()
    assert 0 < max(np.abs(a - b).max() for a, b in zip(quick, slow, strict=True)) < 115
    assert Path("50.gif").stat().st_size < 0.9 * Path("10.gif").stat().st_size


def test_a_figure_leaves_nothing_behind_on_an_edge_of_the_scenery():
    plank, hair = (200, 160, 100), (170, 130, 80)
    frames = []
    for number in range(20):
        frame = pygame.Surface((80, 9), depth=32)
        frame.fill(plank, (0, 4, 80, 1))
        frame.fill(hair, (4 * number, 2, 4, 5))
        frames.append(frame)
    with Path("a.gif").open("wb") as output:
        gif.write_gif(output, frames, (80, 9), 50, gif.Palette(frames, [plank, hair]))
    last, _ = gif_pictures("a.gif")[-1]
    assert (last[4, :76] == plank).all()


@pytest.mark.parametrize("suffix", [".gif", ".mp4", ".png"])
def test_the_same_command_gives_the_same_bytes(run, suffix):
    for name in "ab":
        assert run(f"record tour --fps jitter,25 --seconds 0.5 --size 321x181 -o {name}{suffix}").status == 0
    assert Path(f"a{suffix}").read_bytes() == Path(f"b{suffix}").read_bytes()


def test_rates_that_judder_are_named(run):
    assert (
        "15, 30, 60 FPS will judder"
        in run(f"record tour --fps 5,15,25,30,60,100 --seconds 0.1 {SMALL} -o out.gif").err
    )


def test_60_beside_144_fps_is_shown_evenly(run):
    outcome = run(f"record chase --fps 60,144 --seconds 1 {SMALL} -o out.gif")
    assert ("judder" in outcome.err, len(gif_pictures("out.gif"))) == (False, 30)


def test_a_loop_records_one_settled_lap_whose_ends_meet():
    source = load_scene(write("loop.toml", LOOP))
    film = film_of(source)
    [shot] = film.shot_list.shots
    world = played(source.data, shot.end + 1)
    assert film.shot_list.seamless
    assert shot.start > 0
    assert len(film) == round((shot.end - shot.start) * 50)
    for actor in world.actors.values():
        assert actor.position_at(shot.start) == approx(actor.position_at(shot.end), abs=0.01)


def test_lanes_that_cannot_meet_fade_without_freezing_in_mid_stride():
    film = film_of(load_scene(write("loop.toml", LOOP)), [{}, {"set": {"walker.hero.top_speed": 2}}])
    pictures = [pygame.surfarray.array3d(each).astype(int) for each in film.frames()]
    assert len(pictures) == len(film)
    assert (pictures[-20] != pictures[-40]).any()
    assert np.abs(pictures[-1] - pictures[0]).max() < 8 < np.abs(pictures[-20] - pictures[0]).max()


def test_a_recorded_lesson_holds_each_caption_and_leaves_out_what_is_to_try():
    shots = film_of(load_scene("door")).shot_list.shots
    *played, to_try, recap = load_scene("door").scene.step
    assert ([shot.step for shot in shots], to_try.is_open_ended) == ([*played, recap], True)
    assert [shot.specs[0].scene.cue[0].at for shot in shots[2:-1]] == [1, 2.25, 2.25, 2.5, 2.7]
    assert all(shot.hold >= 1.5 and len(shot.caption.split()) / shot.seconds < 3.5 for shot in shots)


def test_one_step_is_recorded_in_its_slow_motion_and_a_png_shows_its_pause(run):
    assert run(f"record fixed-step --step 2 {SMALL} --pictures 5 -o step.gif").status == 0
    run(f"record fixed-step --step 2 {SMALL} -o step.png")
    *pictures, faded = [picture for picture, _ in gif_pictures("step.gif")]
    assert (faded == pictures[0]).all()
    assert [(a != b).any() for a, b in pairwise(pictures)] == [True] * 25 + [False] * (len(pictures) - 26)
    assert np.abs(pictures[-1] - np.asarray(Image.open("step.png"), int))[:100].mean() < 1
    assert "from 1 to 7" in run("record fixed-step --step 8 -o step.png").err


def setup_of(name, tables, **settings):
    source = load_scene(name).changed(settings)
    return ShotSetup(
        Shot(source, lane_specs(source, tables), 0, 12), RecordingOptions(size=(640, 360)), simple=True
    )


def test_no_default_plot_is_flat_and_small_figures_are_followed():
    rates = [{"fps": 10}, {"fps": 50}]
    models = [{"fps": 10, "set": {"pet.dragon.model": model}} for model in ("spring", "lerp_dt")]
    assert (setup_of("tour", rates).view.plots, setup_of("tour", models).view.plots) == (
        ("speed",),
        ("distance",),
    )
    followed = [setup_of("tour", rates), setup_of("tour", rates, camera="fit"), setup_of("chase", rates)]
    assert [each.view.follow for each in followed] == [True, False, False]


def test_the_default_rate_is_smooth_and_gets_no_warning(run):
    assert (
        "judder"
        not in run(f"record tour --seconds 0.2 {SMALL} --set pet.dragon.model=lerp_dt -o out.gif").err
    )
    [spec] = lane_specs(load_scene("tour"))
    assert at_video_rate([spec], 50)[0].rate.value == 50


@pytest.mark.parametrize(
    ("options", "frames"),
    [("", 20), ("--set pet.dragon.model=lerp_dt", 12), ("--set pet.dragon.model=lerp_dt --speed 0.4", 48)],
)
def test_a_gif_shows_the_frames_of_a_default_lane_evenly(run, options, frames):
    run(f"record tour --start 1 --seconds 0.4 {SMALL} {options} -o out.gif")
    with Image.open("out.gif") as image:
        assert image.n_frames == frames


@pytest.mark.parametrize(
    ("settings", "labels"),
    [
        ([{}, {"walker.hero.brake": 9}], ["braking 4 m/s²", "braking 9 m/s²"]),
        ([{"pet.dragon.max_speed": each} for each in ("none", 4)], ["max speed none", "max speed 4 m/s"]),
        ([{"cue.1.when.distance": each} for each in (1, 2.5)], ["1 m away", "2.5 m away"]),
        (
            [{"pet.dragon.dead_zone": [each, 1]} for each in (1, 2)],
            ["dead zone 1 × 1 m", "dead zone 2 × 1 m"],
        ),
        (
            [{"pet.dragon.tick": 10, "pet.dragon.interpolate": each} for each in (True, False)],
            ["interpolate on", "interpolate off"],
        ),
        (
            [{"pet.dragon.time": 2, "pet.dragon.model": each} for each in ("spring", "lerp_dt")],
            ["spring", "lerp_dt"],
        ),
        (
            [{}, {"walker.hero.top_speed": 6, "walker.hero.accel": 12, "pet.dragon.time": 2}],
            ["before", "after"],
        ),
    ],
)
def test_a_default_label_is_short(settings, labels):
    assert [
        spec.short_label for spec in lane_specs(load_scene("tour"), [{"set": each} for each in settings])
    ] == labels


def test_the_picture_after_a_loops_last_is_its_first():
    [shot] = film_of(load_scene("tour"), [{"fps": 1000}]).shot_list.shots
    take, surface, ends = (
        RunningShot(ShotSetup(shot, RecordingOptions(), seamless=True, simple=True), {}),
        pygame.Surface((960, 540)),
        [],
    )
    for instant in (shot.start, shot.end):
        take.go_to(instant)
        take.draw(surface)
        ends.append(pygame.surfarray.array3d(surface).astype(int))
    assert np.mean(np.abs(ends[0] - ends[1]).max(axis=2) > 100) < 0.0005


def test_mp4_without_the_extra_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    status, _, err = run("record tour -o out.mp4")
    assert (status, 'pip install ".[video]"' in err) == (2, True)


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")


def start_recording(name, **options):
    command = [sys.executable, "-m", "sandbox", "record", "tour", "--seconds", "600", "-o", name]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


@posix_only
@pytest.mark.parametrize(
    ("name", "ending"), [("out.gif", "SIGINT"), ("out.mp4", "SIGTERM"), ("out.gif", "SIGHUP")]
)
def test_an_interruption_keeps_the_old_file_and_leaves_no_other(name, ending):
    path = write(name, "precious")
    # A child inherits an ignored signal, as when the tests run in the background or under nohup.
    process = start_recording(name, preexec_fn=lambda: signal.signal(signal.Signals[ending], signal.SIG_DFL))
    while process.poll() is None and not any(each.stat().st_size for each in Path().glob(".*.partial")):
        time.sleep(0.05)
    process.send_signal(signal.Signals[ending])
    assert process.communicate()[1].splitlines()[-1] == "sandbox: interrupted"
    assert (process.returncode, list(Path().iterdir()), path.read_text()) == (130, [path], "precious")


@posix_only
@pytest.mark.parametrize("name", ["out.gif", "out.mp4"])
def test_running_out_of_room_keeps_the_old_file_and_leaves_no_other(name):
    import resource

    path = write(name, "precious")
    process = start_recording(
        name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
    )
    assert f"sandbox: {name}: can't write it" in process.communicate()[1]
    assert (process.returncode, list(Path().iterdir()), path.read_text()) == (2, [path], "precious")


def test_the_feet_of_the_tour_meet_at_the_seam_too():
    source = load_scene("tour")
    [shot] = film_of(source).shot_list.shots
    hero = played(source.data, shot.end + 1).walkers["hero"]
    for side in (-1, 1):
        assert hero.foot_at(side, shot.start).at == approx(hero.foot_at(side, shot.end).at, abs=0.01)


def test_an_mp4_is_tagged_as_bt709_throughout(run):
    run(f"record chase --seconds 0.1 {SMALL} -o out.mp4")
    assert b"colrnclx\0\1\0\1\0\1" in Path("out.mp4").read_bytes()
