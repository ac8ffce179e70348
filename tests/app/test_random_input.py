"""Random keys, clicks, drags and sticks, through every control."""

import random

import numpy as np
import pygame
import pytest
from hypothesis import Phase, given, settings
from pygame import Event

from sandbox.app import keys
from sandbox.app.display import LEAST_SIZE
from sandbox.motion.geometry import clamp
from tests.driver import Driver, event
from tests.helpers import seeds

SCENES = [
    "tour",
    "party",
    "guard",
    "short-hop",
    "camera, unfolded",
    "playground",
    "make-it-exact",
    "fixed-step",
]
SCENES += ["platforms, unfolded", "platforms, editing"]
KEYS = [key for key in keys.ACTIONS if key not in ("G", "F11", "Ctrl+Q")] + ["Return"]
WORDS = ["0", "-1", "1e300", "1e-300", "2,5", "nan", "<b>я", "99999", "none"]
STEERING = [pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S, pygame.KSCAN_RIGHT, pygame.KSCAN_SPACE]


def key_events(name):
    *mods, key = (
        name.lower().replace("page", "page ").replace("esc", "escape").replace("shift+", "").split("ctrl+")
    )
    fields = {"key": pygame.key.key_code(key), "mod": pygame.KMOD_LCTRL if mods else 0, "unicode": ""}
    return [event(kind, **fields) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def random_place(driver, chance):
    regions = [region for region in driver.window.ui.regions if region.rect]
    in_reach = regions[max((n for n, region in enumerate(regions) if region.name == "outside"), default=0) :]
    rect = chance.choice([each.rect for each in in_reach] or [pygame.Rect(0, 0, 1, 1)])
    stage, selection = driver.window.ui.rect_of("stage 1"), driver.session.selection
    rect = stage if stage and chance.random() < 0.25 else rect
    if chance.random() < 0.15:
        waypoint = driver.ground(*chance.choice(selection.scene.walker[selection.actors[0]].route).at)
        # A tiny view puts the waypoint out of SDL's range.
        return tuple(clamp(each, -10_000, 10_000) for each in waypoint)
    return chance.randrange(rect.left, rect.right), chance.randrange(rect.top, rect.bottom)


def random_input(driver, chance):
    if driver.shows("typing"):
        return [Event(pygame.TEXTINPUT, text=chance.choice(WORDS)), *key_events("Return")]
    (x, y), button = random_place(driver, chance), chance.choice([1, 1, 1, 1, 2, 3])
    down, up = (
        Event(kind, pos=(x, y), button=button) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    )
    moved = Event(pygame.MOUSEMOTION, pos=(x + chance.randint(-90, 90), y + chance.randint(-50, 50)))
    steer = {"key": pygame.K_F13, "mod": 0, "unicode": "", "scancode": chance.choice(STEERING)}
    others = [
        [down, moved, up],
        [down, moved],
        [moved],
        [event(pygame.MOUSEWHEEL, y=chance.randint(-5, 5))],
        [Event(chance.choice([pygame.KEYDOWN, pygame.KEYUP]), steer)],
        [Event(chance.choice([pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP]), instance_id=0, button=0)],
        [Event(pygame.JOYAXISMOTION, instance_id=0, axis=chance.randrange(2), value=chance.uniform(-1, 1))],
    ]
    return chance.choice([[down, up]] * 6 + [key_events(chance.choice(KEYS))] * 3 + others)


@pytest.mark.parametrize("scene", SCENES)
@settings(max_examples=max(settings().max_examples // 40, 1), phases=[Phase.generate])
@given(seed=seeds)
def test_there_is_no_traceback_and_no_stale_pixel(scene, seed):
    chance = random.Random(f"{scene} {seed}")
    scene, _, mode = scene.partition(", ")
    driver = Driver(scene, size=(960, 600), teaching=not mode and chance.random() < 0.2)
    driver.click(*{"unfolded": ["more pet"], "editing": ["Edit", "add wall"]}.get(mode, []))
    driver.session.recorder.start = lambda *_: None  # it would start a process
    for _ in range(150):
        if chance.random() < 0.02:
            driver.window.display.window.size = chance.randint(1, 1300), chance.randint(1, 800)
        for each in random_input(driver, chance):
            pygame.event.post(each)
        driver.window.frame(chance.choice([0, 0.016, 0.1]))
        roomy = driver.picture().get_rect().contains((0, 0), LEAST_SIZE)  # or its parts overlap
        if chance.random() < 0.2 and roomy and not driver.shows("typing"):
            for _ in range(2):  # what the pointer is on is known from the picture before
                driver.window.layout.draw()
            shown = pygame.surfarray.array3d(driver.picture()).astype(int)
            driver.draw_afresh()
            # The ground's first picture is not from its tiles, and edges can differ a little.
            assert (np.abs(shown - pygame.surfarray.array3d(driver.picture())).max(axis=2) > 40).sum() < 100
    assert driver.session.scene.document.source.checked()
