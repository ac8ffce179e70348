"""The jump button, in side view."""

import pygame
import pytest
from pytest import approx

from tests.driver import Driver
from tests.helpers import write

SIDE = 'view = "side"\n[walker.hero]\nmodel = "player"\nroute = [[0, 0]]\n[[wall]]\nbox = [-20, 0, 40, 1]\n'


def key(name, mod=0):
    fields = {"key": pygame.key.key_code(name), "scancode": getattr(pygame, f"KSCAN_{name.upper()}")}
    return [pygame.Event(kind, mod=mod, unicode="", **fields) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def button(*kinds):
    return [pygame.Event(kind, instance_id=0, button=0) for kind in kinds]


def post(driver, events):
    for event in events:
        pygame.event.post(event)
    driver.window.frame(1 / 60)


def place(driver):
    return driver.hero().position_at(driver.lane().time)


@pytest.mark.parametrize(
    "tap",
    [
        lambda: key("space"),
        lambda: key("w"),
        lambda: key("up"),
        lambda: button(pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP),
        lambda: button(pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP),
    ],
)
def test_a_tap_within_one_frame_jumps_and_stays_in_the_take(tap):
    driver = Driver(write("side.toml", SIDE))
    post(driver, tap())
    driver.play(0.4)
    assert place(driver) == approx((0, -1.5), abs=0.01)
    driver.key("r")
    driver.play(0.4)
    assert place(driver) == approx((0, -1.5), abs=0.03)


def test_holding_up_does_not_slow_the_run():
    driver = Driver(write("side.toml", SIDE))
    post(driver, [key("right")[0], key("up")[0]])
    assert driver.playback.takes["hero"][-1][1:] == (1, True)


def test_space_pauses_with_shift_and_plays_again_without():
    driver = Driver(write("side.toml", SIDE))
    post(driver, key("space", pygame.KMOD_LSHIFT))
    assert not driver.playback.playing
    post(driver, key("space"))
    assert (driver.playback.playing, driver.playback.takes) == (True, {})
