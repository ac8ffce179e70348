import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from ruckig import InputParameter, Ruckig, Trajectory

from sandbox import plan_run


def test_a_long_run_cruises():
    run = plan_run(100)
    assert (run.duration, run.peak_speed) == (approx(25.75, abs=1e-12), 4)


def test_a_short_hop_peaks_at_the_root_of_the_quadratic():
    run = plan_run(1)
    assert run.peak_speed == approx(2.309401077, abs=1e-9)
    assert run.at(0.288675135)[1] == approx(2.309401077, abs=1e-8)
    assert run.duration == approx(0.866025404, abs=1e-9)


def test_a_run_between_two_speeds():
    assert plan_run(10, 1, 0.5, top_speed=4, accel=2, brake=5).duration == approx(3.36875, abs=1e-12)


def test_too_fast_brakes_exactly_enough():
    run = plan_run(1, speed=4)
    assert run.duration == 0.5
    assert run.at(0.25) == approx((0.75, 2))


def test_too_short_speeds_up_all_the_way():
    assert plan_run(0.25, end_speed=4).at(9) == approx((0.25, 2))


def test_above_top_speed_brakes_down_to_it():
    run = plan_run(100, speed=6)
    assert run.at(0.5) == approx((2.5, 4))
    assert run.at(run.duration) == approx((100, 0))


def test_no_distance_takes_no_time():
    assert plan_run(0).duration == 0
    assert plan_run(-1e-15, speed=1e-9).at(1) == (0, 0)


@pytest.mark.parametrize("fps", [5, 60, 144, 1000])
def test_exactly_the_braking_distance_planned_anew_is_one_even_stop(fps):
    position, speed = 98.0, 4.0
    for frame in range(1, fps + 1):
        run = plan_run(100 - position, speed)
        assert [phase.state for phase in run.phases] == ["braking"]
        covered, speed = run.at(1 / fps)
        position += covered
        assert speed == approx(4 - 4 * frame / fps, abs=1e-6)
    assert position == approx(100, abs=1e-9)


@pytest.mark.parametrize("limit", [1e-12, 1e12, 1e300])
@pytest.mark.parametrize("name", ["top_speed", "accel", "brake"])
def test_extreme_limits_still_cover_the_distance(name, limit):
    run = plan_run(10, **{name: limit})
    assert sum(phase.distance for phase in run.phases) == approx(10)
    assert 0 < run.duration < math.inf


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf])
@pytest.mark.parametrize("name", ["distance", "speed", "end_speed", "top_speed", "accel", "brake"])
def test_bad_arguments_are_refused_by_name(name, bad):
    with pytest.raises(ValueError, match=f"^{name} "):
        plan_run(**{"distance": 1, name: bad})


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf])
def test_a_bad_time_is_refused(bad):
    with pytest.raises(ValueError, match="seconds"):
        plan_run(1).at(bad)


runs = st.tuples(
    st.floats(0.01, 50),
    st.floats(0, 1),
    st.floats(0, 1),
    st.floats(0.5, 10),
    st.floats(0.5, 20),
    st.floats(0.5, 20),
).map(lambda r: (r[0], round(r[1] * r[3] * 0.99, 3), round(r[2] * r[3] * 0.99, 3), *r[3:]))


@given(runs)
def test_the_planner_agrees_with_ruckig(arguments):
    distance, speed, end_speed, top_speed, accel, brake = arguments
    assume(distance > 1e-3 + abs(speed**2 - end_speed**2) / 2 / (brake if speed > end_speed else accel))
    problem, theirs = InputParameter(1), Trajectory(1)
    problem.current_position, problem.current_velocity = [0], [speed]
    problem.target_position, problem.target_velocity = [distance], [end_speed]
    problem.max_velocity, problem.max_acceleration, problem.min_acceleration = [top_speed], [accel], [-brake]
    Ruckig(1).calculate(problem, theirs)
    ours = plan_run(*arguments)
    assert ours.duration == approx(theirs.duration, abs=1e-9)
    for tenth in range(10):
        (position,), (velocity,), _ = theirs.at_time(ours.duration * tenth / 10)
        assert ours.at(ours.duration * tenth / 10) == approx((position, velocity), abs=1e-8)


@given(runs, st.sampled_from([5, 60, 144]))
def test_planning_anew_each_frame_gives_the_same_motion(arguments, fps):
    distance, speed, *rest = arguments
    once, position = plan_run(*arguments), 0
    for frame in range(1, min(int(once.duration * fps) + 2, 2000)):
        covered, speed = plan_run(distance - position, speed, *rest).at(1 / fps)
        position += covered
        assert position == approx(once.at(frame / fps)[0], abs=1e-6)
