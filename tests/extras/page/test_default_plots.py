"""The page's plots for a lesson that names none."""

from sandbox.extras.page.plans import plans_of
from sandbox.lanes.specs import lane_specs
from sandbox.record.shooting import RecordingOptions, ShotSetup
from sandbox.scene.load import load_scene
from tests.helpers import write

LESSON = """
walker.hero.route = [[0, 0], [8, 0]]
lane = [{}, { set = { "walker.hero.brake" = 2 } }]

[[step]]
caption = "He drifts at a low frame rate."
until = 1
set = { "walker.hero.model" = "naive" }
controls = ["fps"]
"""


def test_each_choice_of_a_control_has_the_same_plots():
    shots = plans_of(load_scene(write("lesson.toml", LESSON)), lane_specs)[-1].shots
    assert len(shots) > 1
    plots = {ShotSetup(shot, RecordingOptions((1280, 720))).view.plots for shot in shots}
    assert plots == {("speed", "drift")}
