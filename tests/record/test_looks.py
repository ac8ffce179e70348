"""A recording makes one point, with no options given."""

from unittest.mock import patch

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from sandbox.lanes.readings import Column
from sandbox.lanes.specs import lane_specs
from sandbox.record.shooting import RecordingOptions, RunningShot, ShotSetup
from sandbox.record.shots import Shot
from sandbox.scene.load import load_scene
from sandbox.view import shapes
from sandbox.view.arrangement import HeaderRoom, arrange
from sandbox.view.camera import Framing
from sandbox.view.charts.chart import Chart
from sandbox.view.listings.lines import essential_lines
from sandbox.view.stage import aim_marks
from sandbox.view.style import Style
from tests.helpers import write

LERP = {"pet.dragon.model": "lerp_fixed"}
MINE = '''
from sandbox import follow_model

@follow_model
def rubber(body, k=0.1):
    """My follower.

    It is tuned by eye."""
    import math
    while True:
        dt = yield
        if dt:
            body.position += (body.target - body.position) * k  # lerp

'''


def at_rates(*rates):
    return [{"fps": rate} for rate in rates]


def with_models(key, *models):
    return [{"set": {key: model}} for model in models]


class Frame:
    def __init__(self, scene, lanes, settings=None, time=1.5, size=(640, 360), speed=1, **view):
        source = load_scene(scene).changed({"step": []} | (settings or {}))
        self.surface = pygame.Surface(size)
        shot = Shot(source, lane_specs(source, lanes), 0, 3)
        self.running = RunningShot(ShotSetup(shot, RecordingOptions(size, speed, view=view), simple=True), {})
        self.running.go_to(time)
        with patch.object(Style, "text", autospec=True, side_effect=Style.text) as text:
            self.running.draw(self.surface)
        self.texts = [call.args[2] for call in text.call_args_list]
        self.view = self.running.picture.view
        self.pixels = pygame.surfarray.array3d(self.surface)
        self.headers = [
            [
                call.args[2]
                for call in sorted(text.call_args_list, key=lambda call: tuple(call.args[3]))
                if call.args[1] is self.surface and call.args[2] and rect.collidepoint(call.args[3])
            ]
            for rect in self.view.headers
        ]


@pytest.mark.parametrize("count", range(2, 10))
@pytest.mark.parametrize("area", [(640, 360), (480, 480), (1280, 500), (400, 900)])
@pytest.mark.parametrize("shape", [(14, 3), (8, 8), (3, 6)])
def test_lanes_are_in_equal_cells_and_never_two_above_one(count, area, shape):
    header = HeaderRoom((200, 22), (110, 40))
    cells = [
        each.pane for each in arrange(pygame.Rect((0, 0), area), count, Framing((0, 0), *shape), header, 5)
    ]
    columns, rows = ({cell.topleft[axis] for cell in cells} for axis in (0, 1))
    assert len({cell.size for cell in cells}) == 1
    assert len(columns) * len(rows) - count <= (count in (5, 7))


def test_a_line_of_code_that_the_lanes_share_leaves_them_the_whole_width():
    cells = Frame("chase", at_rates(10, 25, 50), LERP, show=("code",)).view.cells
    assert {cell.stage_rect.right for cell in cells} == {640}


def test_four_runs_share_a_full_grid_where_strips_would_be_thin():
    cells = Frame("chase", at_rates(5, 10, 25, 50), LERP).view.cells
    assert len({cell.camera for cell in cells}) == 1
    assert len({cell.stage_rect.x for cell in cells}) == len({cell.stage_rect.y for cell in cells}) == 2


@pytest.mark.parametrize("count", [2, 3])
def test_a_straight_run_is_in_strips_that_line_up_under_a_still_camera(count):
    frame = Frame("chase", at_rates(5, 10, 25, 50)[:count], LERP)
    cells = frame.view.cells
    assert len({(cell.stage_rect.x, cell.stage_rect.right, cell.camera) for cell in cells}) == 1
    assert (cells[0].stage_rect.right, frame.running.picture.options.follow) == (640, False)
    assert 1.62 * cells[0].camera.scale / cells[0].stage_rect.height > 0.5
    assert "stop" not in frame.texts


@pytest.mark.parametrize(
    ("scene", "lanes", "settings", "headers", "plot"),
    [
        ("chase", at_rates(10, 50), {}, [["10 FPS"], ["50 FPS"]], "speed"),
        (
            "chase",
            at_rates(10, 50),
            LERP,
            [["10 FPS", "3.30 m behind"], ["50 FPS", "1.16 m behind"]],
            "distance",
        ),
        ("jump", at_rates(30, 144), {}, [["30 FPS", "jump 1.37 m"], ["144 FPS", "jump 1.47 m"]], "height"),
        (
            "chase",
            with_models("walker.hero.model", "naive", "planned"),
            {},
            [["naive", "foot slide 105 cm"], ["planned", "foot slide 0 cm"]],
            "speed",
        ),
        ("chase", None, {}, [[]], "speed"),
    ],
)
def test_a_lane_has_one_label_and_only_a_number_that_differs(scene, lanes, settings, headers, plot):
    frame = Frame(scene, lanes, settings)
    assert (frame.headers, frame.running.picture.options.plots) == (headers, (plot,))


def test_a_shared_frame_rate_is_named_if_it_looks_choppy():
    lanes = [each | {"fps": 10} for each in with_models("pet.dragon.model", "lerp_fixed", "lerp_dt")]
    assert [header[0] for header in Frame("chase", lanes).headers] == ["10 FPS", "10 FPS"]


def test_a_view_that_follows_keeps_a_lagging_pet_in_the_picture():
    run = {"walker.hero.route": [[0, 0], [0, 40]]}
    for cell in Frame("chase", at_rates(10, 50), LERP | run, time=2.9, follow=True).view.cells:
        for actor in cell.casts[0].walker, cell.casts[0].readings.pet:
            for height in 0, 1.9:
                assert cell.stage_rect.collidepoint(cell.to_screen(actor.position_at(2.9), height))


def test_a_view_that_follows_pans_only_along_an_axis_that_does_not_fit():
    slope = {"walker.hero.route": [[0, 0], [3, 12]]}
    early, late = (Frame("chase", at_rates(10, 25, 50), slope, time, follow=True).view for time in (1, 2))
    (x, y), (later_x, later_y) = early.cells[0].camera.centre, late.cells[0].camera.centre
    assert (later_x, later_y > y + 2) == (x, True)


def test_walkers_who_differ_on_a_bent_route_share_a_still_view():
    scene = write("bent.toml", "[walker.hero]\nroute = [[0, 0], [7, 0], [7, 3], [12, 3]]")
    frame = Frame(scene, with_models("walker.hero.model", "planned", "arrive", "naive"))
    assert len({cell.camera for cell in frame.view.cells}) == 1


def test_two_jumps_fill_their_cells_but_two_cameras_keep_their_shape():
    def shape(key, *values):
        rect = Frame("platforms", with_models(key, *values), follow=True).view.cells[0].stage_rect
        return rect.w / rect.h

    assert shape("walker.hero.jump_height", 1, 2) < 1.5
    assert shape("camera.look_ahead", 0, 0.5) == pytest.approx(16 / 9, abs=0.02)


def test_a_readout_can_be_hidden():
    assert Frame("chase", at_rates(10, 50), LERP, hide=("gap", "drift")).headers == [["10 FPS"], ["50 FPS"]]


def test_the_plots_axes_stay_and_its_curve_grows():
    early, late = (
        pygame.surfarray.array3d(Frame("chase", at_rates(10, 50), LERP, time).surface)[:, 272:]
        for time in (1, 2)
    )
    changed = np.flatnonzero((early != late).any(axis=(1, 2)))
    assert (changed.min(), changed.max()) == pytest.approx((38 + 588 / 3, 38 + 588 * 2 / 3), abs=4)


def test_code_is_trimmed_to_the_lines_that_matter(run):
    write("mine.py", MINE)
    shown = []
    with patch(
        "sandbox.view.panels.essential_lines", lambda *args: shown.append(essential_lines(*args)) or shown[-1]
    ):
        command = "record chase --script mine.py --vs pet.dragon.model=rubber,spring --code --at 1 -o a.png"
        assert run(command).status == 0
    assert [
        ["".join(gap + span.text for gap, span in line.spaced) for line in each] for each in shown[-2:]
    ] == [
        ["if dt:", "    body.position += (body.target - body.position) * k  # lerp"],
        ["# The endless spring: in equal times it covers equal shares of the way."],
    ]


def rows_of_ink(pixels):
    """Return how many separate rows of bright text there are."""
    inked = (pixels[12:].max(axis=2) > 150).any(axis=0).astype(int)
    return (np.diff(inked, prepend=0) == 1).sum()


def test_code_stands_above_its_lane_at_full_width():
    frame = Frame("chase", with_models("pet.dragon.model", "lerp_fixed", "lerp_dt"), show=("code",))
    first, second = (cell.stage_rect for cell in frame.view.cells)
    assert (first.size, first.x) == (second.size, second.x)
    assert rows_of_ink(frame.pixels[:, : first.top]) == 1
    assert rows_of_ink(frame.pixels[:, first.bottom : second.top]) >= 1
    assert first.top < 30


def test_code_that_the_lanes_share_stands_once_above_them_all():
    frame = Frame("chase", at_rates(10, 50), LERP, show=("code",))
    first, second = (cell.stage_rect for cell in frame.view.cells)
    assert rows_of_ink(frame.pixels[:, : first.top]) == 1
    assert second.top - first.bottom == 5


def test_jumps_stand_in_columns():
    cells = Frame("jump", at_rates(30, 60, 144)).view.cells
    assert len({(cell.stage_rect.y, cell.camera) for cell in cells}) == 1


@pytest.mark.parametrize("size", [(640, 360), (640, 480), (480, 480), (320, 180), (960, 540)])
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_plot_is_tall_enough_or_left_out_and_the_lanes_keep_most_of_the_area(size, count):
    with patch.object(Chart, "__init__", autospec=True, side_effect=Chart.__init__) as made:
        Frame("chase", at_rates(5, 10, 25, 50)[:count], LERP, size=size)
    charts = [call.args[0] for call in made.call_args_list]
    assert all(chart.area.height >= 70 and chart.rect.height < 0.36 * size[1] for chart in charts)
    assert charts or size[1] < 480


def test_a_plot_gives_way_where_it_would_leave_the_figures_small():
    plots = [
        Frame("chase", at_rates(10, 25, 50), LERP, size=size, show=("code",)).running.picture.options.plots
        for size in ((640, 300), (640, 480))
    ]
    assert plots == [(), ("distance",)]


def test_the_first_frame_already_shows_the_whole_plot_faintly():
    first, last = (Frame("chase", at_rates(10, 50), LERP, time).pixels[300:600, 275:340] for time in (0, 3))
    panel = first[-1, -1].astype(int)
    faint, full = (np.abs(each - panel).sum(axis=2).max(axis=1) for each in (first, last))
    assert (faint > 60).all()
    assert (full > 2 * faint).all()


def test_a_camera_that_swaps_sides_is_plotted_along_the_screen():
    assert (
        "Camera's distance right of hero, m"
        in Frame(
            "camera",
            with_models("camera.damping", 0.5, 1),
            {"cue.1.take": "0 1 0; 1 -1 0; 2 0 1", "camera.dead_zone": [3, 3]},
        ).texts
    )


def test_a_recording_about_a_camera_shows_its_dead_zone_and_centre():
    with (
        patch("sandbox.view.stage.aim_marks.draw_centre", side_effect=aim_marks.draw_centre) as centre,
        patch("sandbox.view.shapes.dashes", side_effect=shapes.dashes) as dashes,
    ):
        Frame("camera", with_models("camera.dead_zone", [0.5, 0.5], [2, 1]))
    assert (centre.call_count, dashes.call_count) == (2, 8)


def test_overlaid_lanes_that_agree_prove_it_with_equal_numbers():
    headers = Frame("chase", at_rates(10, 25, 50), overlay=True).headers
    assert [label for label, _ in headers] == ["10 FPS", "25 FPS", "50 FPS"]
    assert len({number for _, number in headers}) == 1


@pytest.mark.parametrize(("span", "holds"), [("", True), ("--seconds 2", False)])
def test_a_gif_fades_into_its_start(run, span, holds):
    write("run.toml", "[walker.hero]\nroute = [[0, 0], [3, 0]]\n")
    run(f"record run.toml {span} --size 240x135 --no-plots --pictures 25 -o a.gif")
    with Image.open("a.gif") as gif:
        frames = [np.asarray(each.convert("RGB"), int) for each in ImageSequence.Iterator(gif)]
    away = [np.abs(frame - frames[0]).sum() for frame in frames]
    assert away[-1] < away[-3] < away[-5]
    assert away[-1] < away[-8] / 5
    assert (len(frames) > 50, (frames[-8] == frames[-20]).all()) == (holds, holds)


def test_jumps_that_fit_one_view_share_it_although_the_scene_has_a_camera():
    short = {"cue.1.take": "0.1 1 0; 0.3 1 0 1; 1 0 0"}
    with patch("sandbox.view.stage.aim_marks.draw_frame") as outline:
        cells = Frame("platforms", with_models("walker.hero.top_speed", 3, 5), short).view.cells
    assert (cells[0].camera == cells[1].camera, cells[0].camera.scale > 30, outline.called) == (
        True,
        True,
        False,
    )


def test_a_camera_that_rests_at_its_offset_is_not_behind():
    frame = Frame("camera", with_models("camera.look_ahead", 0, 0.5), {"camera.offset": [0, -1]}, time=0.2)
    assert frame.headers == [["look-ahead 0 s"], ["look-ahead 0.5 s"]]


def test_a_trailing_camera_and_a_leading_one_are_plotted_on_opposite_sides():
    there_and_back = {"cue.1.take": "0 1 0; 1.5 -1 0", "camera.dead_zone": "none"}
    with patch("sandbox.view.charts.fixed_plots.paint_series") as paint:
        Frame("camera", with_models("camera.look_ahead", 0, 1), there_and_back)
    trailing, leading = (
        np.interp(1.4, *each.curve[:, [Column.TIME, Column.GAP]].T) for each in paint.call_args.args[1]
    )
    assert trailing < -1 < 1 < leading


def test_cameras_that_differ_across_the_screen_keep_their_width_and_give_up_idle_height():
    level_run = {"view": "top", "camera.width": 20, "camera.height": 11.25, "cue.1.take": "0 1 0"}
    cell = Frame("camera", with_models("camera.look_ahead", 0, 0.7), level_run).view.cells[0]
    seen = cell.camera.bounds()
    assert seen.right - seen.left == pytest.approx(20, abs=0.1)
    assert cell.camera.scale > 18
    for height in 0, 1.8:
        assert cell.stage_rect.collidepoint(cell.to_screen(cell.casts[0].walker.position_at(1.5), height))


def test_a_strip_through_a_camera_spends_its_height_above_the_floor():
    level_run = {"cue.1.take": "0 1 0", "camera.offset": [0, 0], "camera.limits": "none"}
    cell = Frame("platforms", with_models("camera.look_ahead", 0, 0.6), level_run, time=0.5).view.cells[0]
    _, feet = cell.to_screen(cell.casts[0].walker.position_at(0.5))
    assert 0.65 < (feet - cell.stage_rect.top) / cell.stage_rect.height < 0.9


def test_a_cameras_distance_says_whose_it_is():
    frame = Frame("camera", with_models("camera.look_ahead", 0, 1), {"cue.1.take": "0 1 0"})
    assert [number.split()[::3] for _, number in frame.headers] == [["camera", "behind"], ["camera", "ahead"]]


def test_a_pet_that_keeps_up_shows_its_distance_of_zero():
    lanes = with_models("pet.dragon.response", 0, 2)
    frame = Frame(
        "run", lanes, {"pet.dragon.model": "damped", "pet.dragon.damping": 1, "pet.dragon.frequency": 3}
    )
    assert frame.headers[1][1].startswith("0.00 m")


@pytest.mark.parametrize(
    ("lanes", "is_noted"),
    [("--vs camera.time=0.3,1.5", True), ("--vs camera.frequency=0.3,1.5", False), ("--fps 10,50", False)],
)
def test_a_setting_that_changes_no_motion_is_pointed_out(run, lanes, is_noted):
    outcome = run(f"record camera {lanes} --seconds 1.5 --size 160x90 -o a.gif")
    assert (outcome.status, "the lanes all move alike" in outcome.err) == (0, is_noted)


@pytest.mark.parametrize(("speed", "hide", "tags"), [(0.25, (), 2), (0.25, ("slow",), 0), (1, (), 0)])
def test_slow_motion_is_tagged_on_each_stage(speed, hide, tags):
    frame = Frame("run", at_rates(10, 50), speed=speed, hide=hide)
    assert frame.texts.count(f"{speed}× speed") == tags


LEDGE = """
view = "side"
wall = [{ box = [-2, 0, 3, 1] }, { box = [3, 0, 9, 1] }]
cue = [{ at = 0, steer = "hero", take = "0 1 0; 0.68 1 0 1; 1.5 0 0" }]
walker.hero = { model = "player", route = [[0, 0]] }
"""


def test_a_late_press_is_marked_and_he_who_fell_is_named():
    lanes = with_models("walker.hero.coyote_time", 0, 0.2)
    frame = Frame(str(write("ledge.toml", LEDGE)), lanes, time=2.9)
    assert "press jump" in frame.texts
    assert ["he fell" in header for header in frame.headers] == [True, False]


def test_many_presses_are_not_marked():
    take = "; ".join(f"{n * 0.5} 0 0 1; {n * 0.5 + 0.1} 0 0" for n in range(4))
    lanes = with_models("walker.hero.jump_time", 0.3, 0.4)
    assert "press jump" not in Frame(str(write("ledge.toml", LEDGE)), lanes, {"cue.1.take": take}).texts
