import math
from decimal import Decimal, localcontext

import numpy as np
import pygame
import pytest
from pytest import approx

from sandbox import EndlessSpring
from sandbox.motion.springs import smooth_time_for


@pytest.mark.parametrize("fps", [1, 5, 60, 1000])
def test_a_still_target_is_covered_to_the_threshold_at_any_rate(fps):
    spring, x = EndlessSpring(), 0
    for _ in range(fps):
        x += (10 - x) * spring.lerp_k(1 / fps)
    assert 10 - x == approx(0.2, abs=1e-12)


@pytest.mark.parametrize("fps", [1, 10, 240])
def test_follow_is_exact_for_a_steady_target(fps):
    spring, x = EndlessSpring(), 0.0
    for frame in range(20 * fps):
        x = spring.follow(x, 4 * frame / fps, 4 * (frame + 1) / fps, 1 / fps)
    assert 80 - x == approx(1.022488875, abs=1e-9)


@pytest.mark.parametrize("kind", [np.array, pygame.Vector2])
def test_follow_serves_arrays_and_vectors(kind):
    spring, start = EndlessSpring(), kind([0.0, 1.0])
    moved = spring.follow(start, kind([2.0, 3.0]), kind([4.0, 3.0]), 0.1)
    assert list(moved) == approx([spring.follow(0, 2, 4, 0.1), spring.follow(1, 3, 3, 0.1)])
    assert list(start) == [0, 1]


def test_no_time_changes_nothing():
    assert EndlessSpring().follow(1.0, 2.0, 3.0, 0) == 1
    assert EndlessSpring().lerp_k(0) == 0


@pytest.mark.parametrize("dt", [-0.1, math.nan, math.inf])
def test_a_bad_dt_is_refused(dt):
    with pytest.raises(ValueError, match="dt"):
        EndlessSpring().lerp_k(dt)
    with pytest.raises(ValueError, match="dt"):
        EndlessSpring().follow(0, 1, 1, dt)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"time": 0}, "time"), ({"threshold": 1}, "threshold"), ({"threshold": 98}, r"threshold.*write 0\.98")],
)
def test_bad_settings_are_refused_by_name(settings, message):
    with pytest.raises(ValueError, match=message):
        EndlessSpring(**settings)


def test_a_very_quick_spring_does_not_overflow():
    spring = EndlessSpring(time=0.001)
    assert spring.lerp_k(1) == 1
    assert spring.follow(0, 0, 4, 1) == approx(4 - 4 / spring.rate, abs=1e-15)


@pytest.mark.parametrize("rate", [1e-9, 0.0039, 0.099, 0.101, 10.1, 3912])
def test_following_keeps_its_precision(rate):
    spring = EndlessSpring(time=1 / rate, threshold=1 - math.exp(-1))
    with localcontext(prec=90):
        x = Decimal(spring.rate) * Decimal.from_float(0.001)
        exact = float(1 - (1 - (-x).exp()) / x)
    assert spring.follow(0, 0, 1, 0.001) == approx(exact, rel=1e-8, abs=0)


def test_an_array_of_bytes_does_not_wrap_round():
    grey, black = np.array([200], np.uint8), np.array([0], np.uint8)
    assert EndlessSpring().follow(grey, black, black, 0.1)[0] == approx(135.2, abs=0.05)


def test_tuples_are_followed_axis_by_axis():
    assert EndlessSpring().follow((0, 100), (10, 0), [10, 0], 1) == approx((9.8, 2))
    with pytest.raises(ValueError, match="argument 2"):
        EndlessSpring().follow((0, 0, 0), (1, 1), (1, 1), 1)


@pytest.mark.parametrize("fps", [1, 1000])
def test_a_colour_fades_alike_at_any_rate(fps):
    colour, black = pygame.Color(200, 100, 0), pygame.Color("black")
    for _ in range(fps):
        colour = EndlessSpring().follow(colour, black, black, 1 / fps)
    assert (isinstance(colour, pygame.Color), tuple(colour)) == (True, (4, 2, 0, 255))
    colour.r = 100
    assert EndlessSpring().follow(colour, black, black, 1).r == 2


@pytest.mark.parametrize("speed", [300, -300, 100, 800])
def test_an_angle_that_is_lapped_slips_alike_at_any_rate(speed):
    def after_20_s(fps):
        angle = 0
        for frame in range(20 * fps):
            before, now = (speed * n / fps % 360 for n in (frame, frame + 1))
            angle = EndlessSpring(time=2.5).follow_angle(angle, before, now, 1 / fps)
        return angle

    assert [after_20_s(5), after_20_s(60)] == approx([after_20_s(1000)] * 2, abs=1e-6)


def test_an_angle_goes_the_short_way():
    assert EndlessSpring().follow_angle(350, 10, 10, 1) == approx(369.6)
    assert EndlessSpring().follow_angle(10, 350, 350, 1) == approx(-9.6)


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.98, 0.9999])
def test_smooth_damp_is_timed_to_the_same_arrival(threshold):
    x = 2 * 2 / smooth_time_for(2, threshold)
    assert 1 - (1 + x) * math.exp(-x) == approx(threshold, abs=1e-12)
