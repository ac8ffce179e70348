import math
import random

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from mpmath import mp
from pytest import approx
from scipy.integrate import solve_ivp

from sandbox import DampedSpring
from sandbox.motion.damped import swing
from sandbox.motion.pieces import Piece
from tests.helpers import played, random_scene, scene_data, seeds, with_random_follower

LONG_RUN = [(0, 0), (100, 0)]


@pytest.mark.parametrize("fps", [1, 60, "jitter"])
@pytest.mark.parametrize(
    ("tuning", "at_one", "behind"),
    [
        ({}, 2.075428853, 0.891267681),
        ({"damping": 1}, 1.777029231, 1.273239545),
        ({"damping": 0.5, "response": 2}, 3.030574183, 0),
    ],
)
def test_behind_the_long_run(fps, tuning, at_one, behind):
    dragon = played(scene_data(LONG_RUN, pet={"model": "damped", **tuning}), 20, fps).pets["dragon"]
    assert (dragon.position_at(1)[0], 79 - dragon.position_at(20)[0]) == approx((at_one, behind), abs=1e-9)


def test_a_teleport_moves_neither_its_position_nor_its_velocity():
    cues = [{"at": 2, "teleport": "hero", "to": [50, 9]}]
    dragon = played(scene_data(LONG_RUN, pet={"model": "damped", "response": 2}, cues=cues), 3).pets["dragon"]
    assert dragon.position_at(2 + 1e-7) == approx(dragon.position_at(2 - 1e-7), abs=1e-5)
    assert dragon.speed_at(2 + 1e-7) == approx(dragon.speed_at(2 - 1e-7), abs=1e-3)


@settings(max_examples=max(settings().max_examples // 2, 10))
@given(seeds)
def test_it_agrees_with_an_integrator_on_random_routes_and_frames(seed):
    data = with_random_follower(random_scene(seed, cues=True, bends=seed % 2), seed)
    data["pet"]["dragon"] = {
        key: each for key, each in data["pet"]["dragon"].items() if key not in ("look_ahead", "dead_zone")
    }
    data["pet"]["dragon"]["model"] = "damped"
    world = played(data, 5, random.Random(seed).choice([3, 60, "jitter"]))
    dragon, pet = world.pets["dragon"], world.scene.pet["dragon"]
    w, z, r = math.tau * pet.frequency, pet.damping, pet.response
    moves = [move for _, move in world.walkers["hero"].track.history() if move.start < 5]
    state = np.array([complex(*dragon.position_at(0)), 0])
    for move, end in zip(moves, [*(each.start for each in moves[1:]), 5], strict=True):

        def slope(t, y, move=move):
            target = move.position(t) + complex(*pet.offset)
            return [y[1], w * w * (target - y[0]) - 2 * z * w * y[1] + r * z * w * move.velocity(t)]

        if end > move.start:
            state = solve_ivp(slope, (move.start, end), state, "DOP853", rtol=3e-14, atol=1e-13).y[:, -1]
    assert abs(complex(*dragon.position_at(5)) - state[0]) < 1e-9
    assert dragon.speed_at(5) == approx(abs(state[1]), abs=1e-7)


@pytest.mark.parametrize("frequency", [1e-9, 1e-3, 0.02, 0.0797, 1, 1e3, 1e9])
@pytest.mark.parametrize("damping", [0, 1e-9, 0.5, 1 - 1e-15, 1, 1 + 1e-15, 1 + 1e-7, 1.5, 1.51, 40, 1e9])
def test_it_keeps_its_precision_everywhere(frequency, damping):
    target, spring = (
        Piece(0, 2, (3 + 0j, 4 + 0j, -2 + 0j, 0.5 + 0j, -0.25 + 0j)),
        DampedSpring(frequency, damping, 1.5),
    )
    with mp.workdps(90):
        w, z = mp.mpf(math.tau * frequency), mp.mpf(damping)
        system = mp.zeros(7)  # y, y', and then the target and its derivatives
        system[0, 1], system[1, 0], system[1, 1], system[1, 2], system[1, 3] = (
            1,
            -w * w,
            -2 * z * w,
            w * w,
            1.5 * z * w,
        )
        for n in range(2, 6):
            system[n, n + 1] = 1
        start = mp.matrix([3, 1, *(term.real * math.factorial(n) for n, term in enumerate(target.terms))])
        exact = float((mp.expm(system * 1.75) * start)[0])
    assert swing(3 + 0j, 1 + 0j, target, spring).position(1.75).real == approx(exact, abs=1e-10, rel=0)


@pytest.mark.parametrize(
    "kind", [float, lambda x: np.array([x, 0.0]), lambda x: pygame.Vector2(x, 0), lambda x: (x, 0)]
)
@pytest.mark.parametrize("fps", [1, 144])
def test_the_per_frame_form_is_exact_behind_a_steady_target(kind, fps):
    spring, value, velocity = DampedSpring(0.8, 0.4, 1), kind(-1), kind(0)
    for frame in range(2 * fps):
        value, velocity = spring.follow(
            value, velocity, kind(3 * frame / fps), kind(3 * (frame + 1) / fps), 1 / fps
        )
    whole = swing(-1 + 0j, 0j, Piece(0, 2, (0j, 3 + 0j)), spring)
    assert (np.ravel(value)[0], np.ravel(velocity)[0]) == approx(
        (whole.destination, whole.velocity(2)), abs=1e-11
    )
    assert np.ravel(spring.follow(value, velocity, kind(0), kind(9), 0)[0])[0] == np.ravel(value)[0]


@pytest.mark.parametrize("bad", [{"frequency": 0}, {"damping": -1}, {"response": math.nan}])
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        DampedSpring(**bad)


@pytest.mark.parametrize("damping", [0.05, 0.3, 0.7, 0.9, 1, 3])
def test_the_readouts_are_those_of_the_motion(damping):
    spring = DampedSpring(2, damping, 0.5)
    jump = swing(0j, 0j, Piece(0, math.inf, (1 + 0j,)), spring)
    path = [jump.position(ms / 1000).real for ms in range(10_000)]
    assert spring.overshoot == approx(max(max(path) - 1, 0), abs=1e-4)
    assert spring.settling_time == approx(
        max(ms for ms, x in enumerate(path) if abs(x - 1) > 0.02) / 1000, abs=0.001
    )
    assert spring.lag == approx(90 - swing(0j, 0j, Piece(0, 90, (0j, 1 + 0j)), spring).destination.real)


def test_a_velocity_of_plain_zero_starts_a_vector():
    start, target = pygame.Vector2(0, 0), pygame.Vector2(1, 2)
    assert DampedSpring().follow(start, 0, target, target, 0.1) == DampedSpring().follow(
        start, start, target, target, 0.1
    )
