"""The live diagrams: their numbers, and what they draw."""

import math
from itertools import combinations, pairwise

import numpy as np
import pygame
import pytest
from pytest import approx

from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import lane_specs
from sandbox.scene.load import load_scene
from sandbox.scripts.slides import PANELS
from sandbox.view.cast import Cast
from sandbox.view.diagrams.graph import Area, Callout, Dot, Polyline
from sandbox.view.diagrams.panel import GraphPainter
from sandbox.view.options import ViewOptions
from sandbox.view.panels import GRAPHS_OF, panels_of
from sandbox.view.style import Style, mix, theme_named
from tests.helpers import write

SPRING = "walker.hero.route = [[12, 0]]\npet.dragon = { start = [0, 0], threshold = 0.5, time = 1 }\n"
RUN = "walker.hero = { route = [[0, 0], [12, 0]], top_speed = 4, brake = 5 }\n"
JUMP = """
view = "side"
wall = [{ box = [-1, 0, 9, 1] }]
walker.hero = { model = "jump_per_frame", route = [[0, 0]], jump_height = 1.5, jump_time = 0.4 }
cue = [{ at = 0, steer = "hero", take = "0.5 0 0 1" }]
"""
SCENES = {
    "equal-shares": (SPRING, [{}], 3),
    "two-frames": (SPRING, [{"fps": 1}, {"fps": 2}], 1),
    "spring-rate": (SPRING, [{"set": {"pet.dragon.threshold": 0.98}}], 0.3),
    "frame-error": (JUMP, [{"fps": 10}, {"fps": 30}, {"fps": 144}], 2),
    "braking-area": (RUN, [{}], 5),
    "triangle": (RUN, [{}], 1),
    "quadratic": (RUN, [{}], 1),
}


def panels(name, scene, lanes=({},), time=0, **changes):
    source = load_scene(write("scene.toml", scene)).changed(changes)
    casts = [Cast(Lane(spec), n, ViewOptions()) for n, spec in enumerate(lane_specs(source, list(lanes)))]
    for cast in casts:
        cast.lane.advance_to(time)
    return list(panels_of([name], casts, casts[0], brief=False))


def graph_of(*given, **changes):
    [graph] = panels(*given, **changes)[0].graphs
    return graph


def parts(graph, kind, colour=None):
    return [part for part in graph.parts if isinstance(part, kind) and colour in (None, part.colour)]


def texts(items):
    return [each.text for each in items]


def area_of(graph, colour):
    def shoelace(corners):
        return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]))) / 2

    return sum(shoelace(area.corners) for area in parts(graph, Area, colour))


def painted(diagram, theme):
    """Return the first graph's painter, and the pixels that it has painted."""
    surface = pygame.Surface((600, 400))
    surface.fill(theme.panel)
    painter = GraphPainter(
        surface, Style(theme, 1.8), surface.get_rect(), diagram.graphs[0], diagram.colour_named
    )
    painter.paint()
    return painter, pygame.surfarray.array3d(surface)


def test_every_diagram_can_be_named_and_is_tested():
    assert set(GRAPHS_OF) == set(PANELS) - {"coroutines", "code"} == set(SCENES)


@pytest.mark.parametrize("seconds", [1, 0.25])
def test_a_bar_appears_for_each_halving_as_the_follower_gets_there(seconds):
    early, late = (
        graph_of("equal-shares", SPRING, time=n * seconds, **{"pet.dragon.time": seconds}) for n in (1.5, 3)
    )
    assert texts(parts(early, Callout)) == ["0.5", "× 0.5"]
    assert texts(parts(late, Callout)) == ["0.5", "× 0.5", "0.25", "× 0.5", "0.125", "× 0.5"]
    assert [bar.corners[1][1] for bar in parts(late, Area)] == approx([1, 0.5, 0.25, 0.125])
    assert [tick.value for tick in late.x.ticks] == approx([0, seconds, 2 * seconds, 3 * seconds])


def test_the_shares_are_measured_and_so_are_unequal_for_a_follower_that_starts_gently():
    graph = graph_of("equal-shares", SPRING, time=3, **{"pet.dragon.model": "smooth_damp"})
    assert len(set(texts(parts(graph, Callout, "text")))) == 3


def test_the_shares_count_from_a_teleport_and_are_left_out_once_the_lane_has_forgotten_it():
    cue = [{"at": 2, "teleport": "hero", "to": [-9, 0]}]
    assert texts(parts(graph_of("equal-shares", SPRING, time=3, cue=cue), Callout)) == ["0.5", "× 0.5"]
    assert parts(graph_of("equal-shares", SPRING, time=20, cue=cue), Callout) == []


@pytest.mark.parametrize(
    ("model", "long", "short"),
    [
        ("spring_per_frame", 0.5, math.sqrt(0.5)),
        ("lerp_dt", 1 - math.log(2), 1 - math.log(2) / 2),
        ("lerp_fixed", 0.5 ** (1 / 60), 0.5 ** (1 / 60)),
    ],
)
def test_two_short_frames_are_set_against_a_long_one(model, long, short):
    graph = graph_of("two-frames", SPRING, [{"fps": 1}, {"fps": 2}], 2.5, **{"pet.dragon.model": model})
    assert [dot.at for dot in parts(graph, Dot, "lane1")] == [(0, 1), approx((1, long))]
    assert [dot.at for dot in parts(graph, Dot, "lane2")] == [
        (0, 1),
        approx((0.5, short)),
        approx((1, short**2)),
    ]
    assert texts(graph.notes) == [
        f"1 frame: {long:.2f}",
        f"2 frames: {short:.3f} × {short:.3f} = {short**2:.2f}",
    ]


def test_frames_that_are_still_to_come_are_not_drawn_and_many_are_not_spelt_out():
    lanes = [{"fps": 1}, {"fps": 60}]
    waiting, done = (graph_of("two-frames", SPRING, lanes, time) for time in (0, 1))
    assert (waiting.notes, waiting.x) == ([], done.x)
    assert texts(done.notes) == ["1 frame: 0.50", "60 frames: 0.50"]


@pytest.mark.parametrize(("share", "x"), [(0.5, "0.69"), (0.98, "3.91"), (0.9999, "9.21")])
def test_the_curve_is_read_backwards_to_where_the_follower_is_at_its_catch_up_time(share, x):
    graph = graph_of("spring-rate", SPRING, time=2, **{"pet.dragon.threshold": share, "pet.dragon.time": 2})
    [arrow] = [line for line in parts(graph, Polyline) if line.arrow]
    [follower] = parts(graph, Dot, "text")
    assert arrow.points == [approx((-math.log(1 - share), share)), approx((-math.log(1 - share), 0))]
    assert (follower.at, graph.x.ticks[0].text) == (approx(arrow.points[0]), x)
    assert graph.x.end > follower.at[0]


@pytest.mark.parametrize("fps", [5, 10, 30, 60])
def test_the_slivers_add_up_to_the_height_that_the_usual_jump_loses(fps):
    graph = graph_of("frame-error", JUMP, [{"fps": fps}], 2)
    lost = 7.5 / fps / 2
    assert len(parts(graph, Area, "cruising")) == 0.4 * fps
    assert [area_of(graph, colour) for colour in ("cruising", "bad", "good")] == approx([1.5 - lost, lost, 0])
    shown = [float(note.text.split()[1]) for note in graph.notes]
    assert shown == approx([1.5, 1.5 - lost, lost], abs=0.00051)


@pytest.mark.parametrize("model", ["jump_half_step", "player"])
def test_the_slivers_of_a_right_jump_cancel(model):
    graph = graph_of("frame-error", JUMP, [{"fps": 10}], 2, **{"walker.hero.model": model})
    assert area_of(graph, "bad") == approx(area_of(graph, "good")) == approx(7.5 / 10 / 8)
    assert texts(graph.notes) == ["true: 1.500 m", "frames: 1.500 m", "lost: 0.000 m"]


def test_the_rectangles_follow_a_rate_that_changes_in_mid_jump():
    scene = JUMP.replace('1" }]', '1" }, { at = 0.7, fps = 20 }]')
    graph = graph_of("frame-error", scene, [{"fps": 10}], 2)
    widths = [area.corners[2][0] - area.corners[0][0] for area in parts(graph, Area, "cruising")]
    assert (widths[0], widths[-1], sum(widths)) == approx((0.1, 0.05, 0.4))


@pytest.mark.parametrize(("speed", "brake"), [(4, 5), (2, 5), (6, 4)])
def test_the_braking_triangle_has_the_area_of_the_formula(speed, brake):
    graph = graph_of(
        "braking-area", RUN, time=9, **{"walker.hero.top_speed": speed, "walker.hero.brake": brake}
    )
    distance = speed**2 / (2 * brake)
    assert (area_of(graph, "braking"), texts(graph.notes)) == (approx(distance), [f"area: {distance:.2f} m"])
    assert (graph.x.ticks[0].value, graph.y.ticks[0].value) == approx((speed / brake, speed))


def test_the_braking_triangle_fills_as_he_brakes():
    before, halfway = (graph_of("braking-area", RUN, time=time) for time in (2.8, 3.25))
    assert (before.parts, area_of(halfway, "braking")) == ([], approx(0.75 * 1.6))


@pytest.mark.parametrize(
    ("changes", "distance", "is_triangle"),
    [
        ({"walker.hero.model": "planned_per_frame", "fps": 10}, 1.6, True),
        ({"walker.hero.model": "arrive"}, 1.5, False),
        (
            {
                "walker.hero.door_gap": 1,
                "cue": [{"at": 2.25, "close": "gate"}],
            },
            1,
            True,
        ),
    ],
)
def test_the_area_is_that_of_the_braking_that_he_really_does(changes, distance, is_triangle):
    graph = graph_of("braking-area", RUN + "door.gate = { from = [10, -1], to = [10, 1] }", time=6, **changes)
    assert area_of(graph, "braking") == approx(distance, abs=0.07)
    assert texts(parts(graph, Callout)) == ["height: v", "base: v / b"] * is_triangle


@pytest.mark.parametrize(("slow", "cuts"), [(2, 2), (1, 8), (3, 0)])
def test_a_triangle_is_cut_into_copies_of_a_smaller_one_only_if_they_fill_it(slow, cuts):
    graph = graph_of("braking-area", RUN, [{"set": {"walker.hero.top_speed": slow}}, {}], 13)
    assert len(parts(graph, Polyline, "lane2")) == 1 + cuts


def test_the_areas_of_a_short_hop_are_labelled_with_their_distances():
    graph = graph_of("triangle", "walker.hero.route = [[0, 0], [1.5, 0]]", time=0.1)
    assert [area_of(graph, colour) for colour in ("accelerating", "braking")] == approx([0.5, 1])
    assert texts(parts(graph, Callout)) == ["a", "0.50 m", "b", "1.00 m"]


def test_a_scene_in_pixels_gets_its_numbers_in_pixels():
    scene = "pixels_per_metre = 16\nwalker.hero = { route = [[0, 0], [200, 0]], top_speed = 64, brake = 80 }"
    graph = graph_of("braking-area", scene, time=5)
    assert (graph.title[-4:], texts(graph.notes)) == ("px/s", ["area: 25.6 px"])


def test_the_worked_quadratic_has_no_terms_that_are_zero():
    _, from_rest = panels("quadratic", "walker.hero.route = [[0, 0], [1.5, 0]]", time=0.1)
    assert from_rest.lines[2:] == [
        r"12 t^2 = 1.5 \quad t = 0.354 \text{ s}",
        r"\text{peak} = at = 2.83 \text{ m/s}",
    ]
    assert "v_" not in "".join(from_rest.lines)
    route = "[[0, 0], { at = [1, 0], speed = 2 }, { at = [2.5, 0], speed = 1 }, [4, 0]]"
    _, moving = panels("quadratic", f"walker.hero.route = {route}", time=0.8)
    assert moving.lines[2:4] == ["12 t^2 + 6 t -1.125 = 0", r"t = \frac{\sqrt{90} - 6}{24} = 0.145 \text{ s}"]


@pytest.mark.parametrize("theme", [theme_named("dark"), theme_named("light")], ids=["dark", "light"])
@pytest.mark.parametrize(
    ("name", "ink", "strength", "share"),
    [("frame-error", "bad", 0.9, 0.375 / (0.4 * 8)), ("braking-area", "braking", 0.3, 0.5)],
)
def test_an_area_covers_its_share_of_the_pixels(theme, name, ink, strength, share):
    painter, pixels = painted(panels(name, *SCENES[name])[0], theme)
    filled = (pixels == mix(theme.panel, getattr(theme, ink), strength)).all(axis=2)
    assert filled.sum() / (painter.area.width * painter.area.height) == approx(share, rel=0.08)


@pytest.mark.parametrize("name", ["equal-shares", "two-frames", "spring-rate"])
def test_the_springs_lines_and_dots_are_drawn_where_their_numbers_say(name):
    theme = theme_named("dark")
    [diagram] = panels(name, *SCENES[name])
    painter, pixels = painted(diagram, theme)
    inked = (pixels != theme.panel).any(axis=2)
    [graph] = diagram.graphs
    solid = [line for line in parts(graph, Polyline) if not line.dashed]
    middles = [np.mean(pair, axis=0) for line in solid for pair in pairwise(line.points)]
    for point in middles:
        x, y = map(round, painter.pixel_of(point))
        assert inked[x - 1 : x + 2, y - 1 : y + 2].any()
    last = parts(graph, Dot)[-1]
    x, y = map(round, painter.pixel_of(last.at))
    assert tuple(pixels[x, y]) in (theme.text, theme.of_lane(1))
    assert (len(middles) > 40, inked.mean() < 0.15) == (True, True)


@pytest.mark.parametrize("room", [(1240, 400), (600, 300), (768, 384)])
@pytest.mark.parametrize("name", SCENES)
def test_at_its_least_size_no_text_is_cut_off_or_overlaps_another(name, room, monkeypatch):
    written = []
    write_text = Style.text

    def spy(style, surface, text, at, *more, **named):
        written.append((text, write_text(style, surface, text, at, *more, **named)))
        whole = write_text(style, pygame.Surface((1, 1)), text, at, *more[:3], **{**named, "room": None})
        assert written[-1][1].width == whole.width, text
        return written[-1][1]

    monkeypatch.setattr(Style, "text", spy)
    diagram = panels(name, *SCENES[name])[0]
    style = Style(theme_named("dark"), 1.82)
    rect = pygame.Rect((20, 20), diagram.size(style, pygame.Rect((0, 0), room)))
    diagram.draw(pygame.Surface((1300, 1000)), style, rect)
    letters = [(text, place.inflate(0, -place.height // 3)) for text, place in written]
    assert len(letters) > 4
    assert [text for text, place in letters if not rect.contains(place)] == []
    assert [(a, b) for (a, one), (b, other) in combinations(letters, 2) if one.colliderect(other)] == []


@pytest.mark.parametrize("size", [(640, 360), (1280, 720)])
@pytest.mark.parametrize(
    ("lesson", "step"), [("rubber-band", 3), ("rubber-band", 6), ("jump", 5), ("braking", 6)]
)
def test_in_a_recorded_lesson_the_notes_cover_no_line_or_area(run, monkeypatch, lesson, step, size):
    covered = []
    write_notes = GraphPainter._write_notes

    def spy(painter):
        before = pygame.surfarray.array3d(painter._surface)
        write_notes(painter)
        letters = (pygame.surfarray.array3d(painter._surface) != before).any(axis=2)
        covered.append((letters.any(), (before[letters] != theme_named("dark").panel).any()))

    monkeypatch.setattr(GraphPainter, "_write_notes", spy)
    assert run(f"record {lesson} --step {step} --size {size[0]}x{size[1]} -o step.png").status == 0
    assert set(covered) == {(True, False)}


@pytest.mark.parametrize("threshold", [0.3, 0.5, 0.6])
def test_at_its_least_size_two_frames_labels_each_line_and_keeps_its_notes_clear(monkeypatch, threshold):
    [diagram] = panels("two-frames", *SCENES["two-frames"], **{"pet.dragon.threshold": threshold})
    [graph] = diagram.graphs
    style = Style(theme_named("light"), 2.25)
    surface = pygame.Surface(diagram.size(style, pygame.Rect(0, 0, 768, 384)))
    places = {}
    write_text = Style.text

    def spy(style, surface, text, *given, **named):
        places[text] = write_text(style, surface, text, *given, **named)
        return places[text]

    monkeypatch.setattr(Style, "text", spy)
    painter = GraphPainter(surface, style, surface.get_rect(), graph, diagram.colour_named)
    painter.paint()
    heights = [places[tick.text].centery for tick in sorted(graph.y.ticks[:3])]
    assert heights == sorted(heights, reverse=True)
    assert [places[note.text].colliderect(painter.area) for note in graph.notes] == [False, False]


@pytest.mark.parametrize("value", [0.01, 1e6])
@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("equal-shares", "pet.dragon.time"),
        ("two-frames", "pet.dragon.time"),
        ("spring-rate", "pet.dragon.time"),
        ("frame-error", "walker.hero.jump_height"),
        ("braking-area", "walker.hero.brake"),
        ("braking-area", "walker.hero.top_speed"),
    ],
)
def test_extreme_settings_can_be_drawn(name, key, value):
    theme = theme_named("dark")
    _, pixels = painted(panels(name, *SCENES[name], **{key: value})[0], theme)
    assert (pixels == theme.text).all(axis=2).any()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("two-frames", "add a pet or a camera"),
        ("frame-error", 'it needs view = "side"'),
        ("braking_area", "did you mean 'braking-area'"),
    ],
)
def test_a_diagram_with_nothing_to_describe_is_refused(run, name, message):
    assert message in run("check", write("scene.toml", f'show = ["{name}"]\n{RUN}')).err


def test_a_small_recording_shows_the_diagram(run):
    assert run("record jump --step 4 --size 640x360 --theme light -o step.png").status == 0
    theme = theme_named("light")
    pixels = pygame.surfarray.array3d(pygame.image.load("step.png"))
    assert (pixels == mix(theme.panel, theme.bad, 0.9)).all(axis=2).sum() > 1500
