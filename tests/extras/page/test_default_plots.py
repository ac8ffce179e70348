"""The page's plots for a lesson that names none."""

from sandbox.extras.page.plans import plans_of
from sandbox.lanes.specs import lane_specs
from sandbox.record.shooting import RecordingOptions, ShotSetup
from sandbox.scene.load import load_scene
from tests.helpers import write
from tests.lessons.question_lesson import LESSON, NAIVE


def test_each_choice_of_a_control_has_the_same_plots():
    path = write("lesson.toml", LESSON + f'set = {{ {NAIVE} }}\ncontrols = ["fps"]')
    shots = plans_of(load_scene(path), lane_specs)[-1].shots
    assert len(shots) > 1
    plots = {ShotSetup(shot, RecordingOptions((1280, 720))).view.plots for shot in shots}
    assert plots == {("speed", "drift")}
