"""The page's videos, and the processes that film them."""

import multiprocessing
import os
from unittest.mock import patch

import imageio_ffmpeg
import numpy as np
import pygame
import pytest

from sandbox.extras.page import clips, plans, video, workers
from sandbox.files.errors import BadInput
from sandbox.lanes.specs import lane_specs
from sandbox.record.shooting import RunningShot
from sandbox.scene.load import load_scene
from sandbox.scripts.script import load_script
from tests.helpers import write

SIZE = (64, 34)
SCRIPT = """
from sandbox import follow_model

@follow_model
def mine(body, limit=99):
    for _ in range(int(limit)):
        yield
        body.position += (body.target - body.position) * 0.2
    raise ValueError("worn out")
"""


def test_a_video_has_each_frames_colours_at_its_time_and_stores_no_frame_twice(tmp_path):
    surface = pygame.Surface(SIZE, depth=32)
    drawn = []

    def frames():
        for colour in ("black", "red", "red", "red", "#20c040", "blue", "white", "white", "white"):
            surface.fill(colour, (24, 10, 40, 24))
            drawn.append(pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int))
            yield surface

    path = tmp_path / "a.mp4"
    path.write_bytes(video.video_of(frames(), SIZE, 30, loss=10))
    _, *decoded = imageio_ffmpeg.read_frames(path, output_params=["-vf", "fps=30"])
    assert len(decoded) == len(drawn)
    for pixels, expected in zip(decoded, drawn, strict=True):
        errors = abs(np.frombuffer(pixels, np.uint8).reshape(expected.shape) - expected)
        assert max(errors[16:, 30:].max(), errors[:4].max()) <= 4
    assert imageio_ffmpeg.count_frames_and_secs(path)[0] == 6


def test_a_frame_in_which_no_lane_has_moved_is_not_painted_and_the_film_is_the_same(monkeypatch):
    top = 'lane = [{ fps = 5 }, { fps = 10 }]\nplots = ["speed"]\nwalker.hero.route = [[0, 0], [6, 0]]\n'
    lesson = write("a.toml", top + '[[step]]\ncaption = "{2:hero.x}"\nuntil = 0.5')
    (plan,) = plans.plans_of(load_scene(lesson), lane_specs)
    with patch.object(RunningShot, "draw", autospec=True, side_effect=RunningShot.draw) as draw:
        sparing = clips.Filming(plan, "light", lambda: None).run(27)
    monkeypatch.setattr(RunningShot, "moment", property(lambda _: object()))
    assert (draw.call_count, sparing) == (6, clips.Filming(plan, "light", lambda: None).run(27))


@pytest.fixture
def steps_with(monkeypatch):
    """Return a function that plans a lesson of a user's model, which is short but is filmed by two workers."""
    monkeypatch.setattr(workers, "FRAMES_TO_REPAY_A_WORKER", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)

    def planned(limit):
        script = load_script(write("mine.py", SCRIPT))
        top = f'walker.hero.route = [[0, 0], [6, 0]]\npet.dragon = {{ model = "mine", params.limit = {limit} }}\n'
        steps = "".join(f'[[step]]\ncaption = "{{dragon.x}}"\nuntil = {end}\n' for end in (0.1, 0.4, 0.6))
        return plans.plans_of(
            load_scene(write("a.toml", top + steps)), lambda each: lane_specs(each, script=script)
        )

    return planned


def test_workers_film_the_same_steps_as_one_process_does(steps_with, monkeypatch):
    steps = steps_with(limit=99)
    counts = []
    shared = workers.film_steps(steps, "light", 27, counts.append)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    alone = workers.film_steps(steps, "light", 27, lambda done: None)
    assert [(each.clips, each.video) for each in shared] == [(each.clips, each.video) for each in alone]
    assert counts[-1] == sum(step.frame_count for step in steps)


def test_a_scripts_error_in_a_worker_is_reported_and_ends_them_all(steps_with):
    with pytest.raises(BadInput, match="worn out"):
        workers.film_steps(steps_with(limit=30), "light", 27, lambda done: None)
    assert multiprocessing.active_children() == []
