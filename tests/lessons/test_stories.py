"""The lessons that compare coroutines with other ways to write a story: are they fair, and do they show it?"""

import math
import random

import pygame
import pytest
from pytest import approx

from sandbox.app import layout
from sandbox.lanes.inspection import calls_of
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import lane_specs
from sandbox.record.shots import lesson_shots
from sandbox.scene.load import load_scene
from sandbox.scripts.slides import CHANGE, listing_named, source_of
from sandbox.view.listings.listing import Listing
from sandbox.view.style import WHITE, Style
from tests.driver import Driver
from tests.helpers import write

NOISE = 5.28
SPOT = (4.5, 7)


def window_at(lesson, number, time=None, **options):
    driver = Driver(lesson, teaching=True, step=number - 1, **options)
    driver.playback.seek(driver.session.lesson.span[1] if time is None else time)
    driver.settle()
    return driver


def listings(driver):
    return driver.session.viewport.picture.panels(brief=True)


def lit(listing):
    lines = [line for line in listing.lines if line.place in listing.lit]
    return ["".join(gap + piece.text for gap, piece in line.spaced).strip() for line in lines]


def text_of(name):
    return "\n".join(line.text for each in listing_named(name, None) for line in source_of(each))


@pytest.mark.parametrize(
    ("seconds", "machine", "callbacks", "coroutine"),
    [
        (0.5, "if self.timer <= 0:", "self.legs.pause(0.8, then=self.walk)", "yield wait(0.8)"),
        (2, "if self.legs.idle:", "self.legs.walk_to(self.spot, then=self.look)", "yield me.walk_to(spot)"),
        (5, "if self.legs.idle:", "self.legs.look_round(then=self.give_up)", "yield look_round(me)"),
        (7, 'elif self.state == "look":', "self.legs.patrol()", "yield patrol(me)"),
    ],
)
def test_each_guard_has_his_running_lines_lit(seconds, machine, callbacks, coroutine):
    shown = [listings(window_at("guard", number, NOISE + seconds))[0] for number in (2, 3, 7)]
    assert [lit(each)[-1] for each in shown] == [machine, callbacks, coroutine]
    assert [dict(each.fields)["spot"] for each in shown] == ["(4.5, 7)"] * 3


def test_the_machine_lights_the_tests_that_lead_to_his_state_and_for_a_moment_what_ran_once():
    [walking] = listings(window_at("guard", 2, NOISE + 2))
    assert lit(walking) == ['if self.state == "alert":', 'elif self.state == "walk":', "if self.legs.idle:"]
    assert dict(walking.fields) == {"state": "'walk'", "timer": "0", "spot": "(4.5, 7)"}
    [hearing] = listings(window_at("guard", 2, NOISE + 0.05))
    assert "self.legs.stop()" in lit(hearing)


@pytest.mark.parametrize("name", ["guard_machine", "guard_callbacks"])
def test_every_method_that_a_guard_calls_is_on_his_slide(name):
    assert "self.give_up" in text_of(name)
    assert "def give_up(self):" in text_of(name)


@pytest.mark.parametrize("lesson", ["guard", "dash", "timers"])
def test_no_listing_has_to_scroll(lesson, monkeypatch):
    lacks = []
    draw = Listing.draw

    def measured(listing, surface, style, rect):
        dense = listing._replace(lines=[line for line in listing.lines if line.pieces], for_a_hall=False)
        lacks.append(dense.size(style, rect)[1] - rect.height)
        draw(listing, surface, style, rect)

    monkeypatch.setattr(Listing, "draw", measured)
    driver = Driver(lesson, teaching=True)
    for index, step in enumerate(driver.session.lesson.steps):
        driver.session.lesson.play_step(index)
        if step.until is not None:
            driver.playback.seek(driver.session.lesson.span[1])
        driver.settle()
    assert max(lacks) <= 0


def test_no_step_shows_the_loop_that_the_homework_asks_for():
    for source in load_scene("guard").steps:
        assert "coroutines" not in source.scene.show
        for name in source.scene.show:
            text = text_of(name.split(CHANGE)[-1])
            assert not ("while" in text and "race" in text)


def test_the_noise_stays_on_its_spot_while_the_thief_runs_off():
    def white_near_the_spot(time):
        driver = window_at("guard", 6, time)
        x, y = driver.ground(*SPOT)
        pixels = pygame.surfarray.array3d(driver.picture())
        return (pixels[x : x + 170, y - 20 : y + 20] == WHITE).all(axis=2).sum()

    assert [white_near_the_spot(NOISE + each) > 1000 for each in (-0.2, 0.2, 2.4)] == [False, True, True]


def test_the_spot_has_a_ring_wherever_the_audience_sends_the_thief():
    driver = window_at("guard", 10, 3.2)
    driver.click(driver.ground(2, 6.5))
    driver.play(4.5, dt=0.5)
    thieves = [lane.world.walkers["thief"] for lane in driver.playback.lanes]
    assert [each.speech_places.last for each in thieves] == [approx((2, 6.5), abs=0.05)] * 3
    x, y = driver.ground(2, 6.5)
    left_of_it = pygame.surfarray.array3d(driver.picture())[x - 30 : x - 18, y - 2 : y + 2]
    assert left_of_it.min(axis=2).max() > 200
    assert driver.session.notices.latest is None


@pytest.mark.parametrize("behaviour", ["guard", "impatient_guard", "guard_machine", "guard_callbacks"])
def test_every_task_has_a_name(behaviour):
    [spec] = lane_specs(load_scene("guard").changed({"walker.guard.behaviour": behaviour, "fps": 2}))
    lane = Lane(spec, measured=False)
    names = {call.name for _ in lane.run(13) for call in calls_of(lane.world.walkers["guard"])}
    assert "listen" in names
    assert all(name[:1].isalpha() for name in names)


def random_take(chance, on_a_grid):
    """On a grid of times, presses fall on the very instants at which a dash or its cooldown ends."""
    time = 0
    pushes = []
    for _ in range(40):
        if on_a_grid:
            time += chance.choice([0.05, 0.05, 0.1, 0.15, 0.15, 0.3, 0.6, 0.75])
        else:
            time += chance.uniform(0.01, 0.3)
        pushes.append(f"{time:.3f} {chance.choice([-1, 0, 1, 1])} 0 {chance.choice([0, 0, 1, 1, 2, 3])}")
    return "; ".join(pushes)


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 6, 27, 33, 41, 47])
def test_flags_and_coroutines_move_alike_under_any_hands(seed):
    take = random_take(random.Random(seed), on_a_grid=seed % 2)
    source = load_scene("dash").changed({"cue": [{"at": 0, "steer": "hero", "take": take}], "fps": 7 + seed})
    lanes = [Lane(spec, measured=False, memory=math.inf) for spec in lane_specs(source)]
    for lane in lanes:
        lane.advance_to(12)
    flags, coroutines = (lane.world.walkers["hero"] for lane in lanes)
    assert [each.settings.behaviour for each in (flags, coroutines)] == ["air_moves_with_flags", "air_moves"]
    assert (flags.failure, len(flags.dashes.history()) > 4) == (None, True)
    assert max(math.dist(flags.position_at(t), coroutines.position_at(t)) for t in lanes[0].frames) < 1e-9


def test_a_buffered_jump_gives_both_their_second_jump_back():
    # The third press comes just before he lands, so that no frame shows him on the floor.
    take = "0.1 0 0 1; 0.4 0 0; 0.5 0 0 1; 0.6 0 0; 1.38 0 0 1; 1.8 0 0; 1.85 0 0 1"
    source = load_scene("dash").changed({"cue": [{"at": 0, "steer": "hero", "take": take}], "fps": 10})
    for spec in lane_specs(source):
        lane = Lane(spec, measured=False, memory=math.inf)
        lane.advance_to(2.3)
        assert lane.world.walkers["hero"].position_at(2.2)[1] < -2


def test_both_dashes_have_their_running_lines_lit():
    flags, coroutine = listings(window_at("dash", 4))
    assert (lit(flags)[-1], lit(coroutine)) == ("elif self.timer == 0:", ["yield wait(cooldown)"])
    assert (dict(flags.fields), coroutine.fields) == ({"dashing": "False", "timer": "0.05"}, [])
    flags, coroutine = listings(window_at("dash", 2))
    assert (flags.fields, lit(coroutine)) == ([("can_jump", "False")], ["yield me.landed()"])


def test_the_audience_steers_both_lanes_and_leaves_the_next_steps_their_takes():
    driver = window_at("dash", 2, 0)
    driver.key("x", scancode=pygame.KSCAN_X)
    driver.play(2)
    assert [driver.hero(lane).position_at(2) for lane in (0, 1)] == [approx((1.8, 0))] * 2
    assert driver.session.notices.latest is None
    driver.key("page down")
    driver.key("page down")
    driver.play(2)
    untouched = Lane(lesson_shots(load_scene("dash"), lane_specs)[3].specs[0])
    untouched.advance_to(1.5)
    assert driver.hero().position_at(1.5) == approx(untouched.world.walkers["hero"].position_at(1.5))


def test_a_timers_update_lights_its_reset_only_in_the_frame_that_rings():
    ringing, counting = (lit(listings(window_at("timers", 4, time))[-1]) for time in (1.8, 2))
    assert (len(ringing), counting) == (4, ["self.timer += dt", "if self.timer >= TICK:"])


NOTICES = ["Saved.", "Two lines of words. " * 15, "Very many words. " * 60]


@pytest.mark.parametrize("notice", NOTICES, ids=["short", "two lines", "long"])
@pytest.mark.parametrize(
    ("step", "options"),
    [
        ("until = 0", {}),
        ("until = 0\ntitle = 'Why?'\ncontrols = ['fps']", {}),
        ("until = 0\ntitle = 'Why?'\ncontrols = ['fps']", {"size": (640, 360), "text_size": 2}),
        ("card = true", {"size": (640, 360), "text_size": 2}),
    ],
    ids=["plain", "controls", "cramped", "card"],
)
def test_a_notice_never_covers_a_caption(notice, step, options, monkeypatch):
    words, covers = [], []
    text, draw_messages = Style.text, layout.draw_messages

    def noted_text(style, surface, line, *arguments, **named):
        rect = text(style, surface, line, *arguments, **named)
        if line.startswith(("Caption", "Why?")):
            words.append(rect)
        return rect

    def noted_messages(ui, messages):
        covers.extend(message.rect for message in messages)
        draw_messages(ui, messages)

    scene = f"[walker.hero]\nroute = [[0, 0]]\n[[step]]\ncaption = '{'Caption ' * 25}'\n{step}"
    driver = Driver(write("lesson.toml", scene), teaching=True, **options)
    monkeypatch.setattr(Style, "text", noted_text)
    monkeypatch.setattr(layout, "draw_messages", noted_messages)
    driver.session.notices.tell(notice)
    driver.draw_afresh()
    [cover] = covers
    assert words and cover.collidelist(words) < 0
    assert driver.picture().get_rect().contains(cover)


def test_a_short_notice_leaves_a_lessons_stage_and_controls_where_they_are():
    driver = window_at("timers", 8, 1)
    stage, button = (driver.window.ui.rect_of(name) for name in ("stage 1", "fps = 5"))
    before = pygame.surfarray.array3d(driver.picture())
    driver.session.notices.tell("Saved.")
    driver.settle()
    [changed] = (pygame.surfarray.array3d(driver.picture()) != before).any(axis=(0, 2)).nonzero()
    assert stage.bottom < changed.min() < changed.max() < button.top
    driver.session.notices.latest = None
    driver.settle()
    assert (pygame.surfarray.array3d(driver.picture()) == before).all()


@pytest.mark.parametrize(("number", "behaviour"), [(1, "guard"), (2, "guard_machine")])
def test_steering_the_guard_sets_his_behaviour_aside(number, behaviour):
    driver = Driver("guard", step=number - 1)
    driver.key("c")
    driver.play(0.5)
    assert (driver.session.controls.player, driver.session.transport.errors) == ("guard", [])
    driver.key("c")
    assert driver.lane().world.walkers["guard"].settings.behaviour == behaviour


def test_a_guard_with_one_waypoint_stands_at_his_post():
    scene = load_scene(write("post.toml", '[walker.hero]\nroute = [[0, 0]]\nbehaviour = "guard"\n'))
    lane = Lane(lane_specs(scene)[0])
    lane.advance_to(3)
    assert (lane.world.failures, lane.world.walkers["hero"].position_at(3)) == ([], (0, 0))
