"""Drift is measured from a run at the scene's reference rate, which is 60 FPS by default."""

import math

import pytest
from pytest import approx

from sandbox.lanes.drift import measure
from sandbox.lanes.lane import Lane
from sandbox.lanes.length import natural_length, natural_lengths
from sandbox.lanes.playback import Playback
from sandbox.lanes.specs import LaneSpec, lane_specs
from sandbox.scene.load import Source, load_scene
from tests.helpers import lane_of, scene_data

ROUTE = [(0, 0), (8, 0), (8, 6), (0, 6)]
DOORS = {"gate": {"from": [6, -1], "to": [6, 1]}}
RATES = [7, 60, 144, 240, "jitter", "hitch"]
LERP = {"model": "lerp_fixed"}


def worst(lane, name, seconds):
    return max(lane.drift(name, time) for time in lane.run(seconds))


@pytest.mark.parametrize("seconds", [3, 2.309])
def test_code_tuned_at_60_fps_drifts_only_at_other_rates(seconds):
    data = scene_data(ROUTE, LERP)
    at_60, at_144 = lane_of(data, 60), lane_of(data, 144)
    assert worst(at_60, "dragon", seconds) == 0
    assert worst(at_144, "dragon", seconds) > 0.3


def test_a_reference_of_1000_gives_the_measure_of_the_first_release():
    data = load_scene("chase").changed({"pet.dragon.model": "lerp_fixed", "reference": 1000}).data
    assert [worst(lane_of(data, fps), "dragon", 4) for fps in (60, 144)] == approx(
        [6.0866650803, 4.857697834], abs=1e-9
    )


@pytest.mark.parametrize("fps", RATES)
@pytest.mark.parametrize(
    "walker",
    [{}, {"model": "planned_per_frame"}, {"tick": 50}, {"model": "arrive", "tick": 20, "interpolate": True}],
)
@pytest.mark.parametrize("beside", [None, LERP], ids=["alone", "with a reference that runs ahead"])
def test_motion_that_ignores_the_frame_rate_has_no_drift(fps, walker, beside):
    cues = [
        {"at": 0.41, "fps": 31},
        {"at": 0.6, "fps": fps},
        {"at": 0.905, "close": "gate"},
        {"at": 1.512, "open": "gate"},
        {"at": 2.012, "teleport": "hero", "to": [9, 3]},
        {"at": 2.512, "send": "hero", "to": [0, 0]},
    ]
    data = scene_data(ROUTE, {}, DOORS, cues, **walker)
    data["pet"] |= {"other": beside} if beside else {}
    lane = lane_of(data, fps)
    exact = ["hero"] if walker == {"model": "planned_per_frame"} else ["hero", "dragon"]
    assert max(lane.drift(name, time) for time in lane.run(3.5) for name in exact) < 1e-9


@pytest.mark.parametrize("fps", [144, 240])
def test_a_teleport_within_a_reference_frame_is_not_drift(fps):
    cues = [{"at": 1.012, "teleport": "hero", "to": [8, -50]}]
    assert worst(lane_of(scene_data(ROUTE, cues=cues, model="naive"), fps), "hero", 1.5) < 0.07


@pytest.mark.parametrize("pet", [{}, LERP])
@pytest.mark.parametrize("model", ["planned", "player"])
def test_live_input_causes_no_drift(model, pet):
    playback = Playback(lane_specs(Source(scene_data(ROUTE, pet, model=model)), [{"fps": 144}, {"fps": 30}]))
    for frame in range(200):
        playback.tick(1 / 144)
        if frame % 17 == 3 and model == "player":
            playback.steer("hero", 1j**frame)
        elif frame % 17 == 3:
            playback.play_cue(send="hero", to=(frame % 5, frame % 7))
    for lane in playback.lanes:
        assert lane.world.walkers["hero"].position_at(lane.time) != (0, 0)
        assert max(lane.drift("hero", time) for time in lane.frames) < 1e-9


def test_the_reference_does_not_delay_input_to_exact_models():
    playback = Playback(lane_specs(Source(scene_data(ROUTE, {}, model="player")), [{"fps": 144}]))
    playback.tick(1 / 144)
    playback.steer("hero", 1)
    assert playback.takes["hero"][0].time == approx(0.007)


@pytest.mark.parametrize(
    ("pet", "fps", "cues", "expected"),
    [
        (LERP, 60, [], True),
        (LERP, 144, [], False),
        ({}, 60, [], False),
        (LERP | {"tick": 50}, 60, [], False),
        (LERP, 10, [{"at": 0.9, "fps": 60}], False),
    ],
)
def test_only_a_per_frame_model_that_repeats_the_reference_run_is_the_reference(pet, fps, cues, expected):
    lane = lane_of(scene_data(ROUTE, pet, cues=cues), fps)
    lane.advance_to(1)
    assert (lane.is_reference("dragon", 1), lane.is_reference("hero", 1)) == (expected, False)


def test_a_push_during_a_tick_that_ran_out_of_time_gives_no_false_drift():
    data = scene_data([(0, 0)], {"model": "lerp_fixed"}, model="player")
    playback = Playback(lane_specs(Source(data), [{"fps": 1000}]))
    for frame in range(200):
        playback.tick(1 / 144, budget=0 if frame % 17 == 3 else math.inf)
        if frame % 17 == 3:
            playback.steer("hero", 1j**frame)
    [lane] = playback.lanes
    assert max(lane.drift("hero", time) for time in lane.frames) < 1e-9


@pytest.mark.parametrize(("reference", "references"), [(60, 2), (1000, 4)])
def test_lanes_of_one_scene_share_a_reference_and_drift_as_they_do_alone(reference, references):
    lanes = [{"fps": 7}, {"fps": 144}, {"fps": "jitter"}, {"fps": 7, "set": {"pet.dragon.time": 2}}]
    playback = Playback(lane_specs(Source(scene_data(ROUTE, LERP) | {"reference": reference}), lanes))
    playback.tick(0.7)
    playback.play_cue(send="hero", to=(0, 5))
    playback.tick(0)
    playback.tick(0.7)
    assert len({lane.world for lane in playback.lanes}) == 4
    assert len({lane.reference for lane in playback.lanes}) == references
    for lane, spec in zip(playback.lanes, playback.runs, strict=True):
        alone = Lane(spec)
        alone.advance_to(playback.playhead.time)
        assert [lane.drift("dragon", t) for t in lane.frames] == [
            alone.drift("dragon", t) for t in alone.frames
        ]
        assert len(lane.reference.world.happenings) == 1


def lanes_at(rates, pet, cues=()):
    return lane_specs(Source(scene_data(ROUTE, pet, cues=cues)), [{"fps": rate} for rate in rates])


@pytest.mark.parametrize("pet", [{}, LERP])
@pytest.mark.parametrize("cues", [[], [{"at": 1.01, "fps": 60, "lane": 1}]])
def test_lanes_that_are_measured_together_give_what_each_gives_alone(pet, cues):
    specs = lanes_at(RATES, pet, cues)
    lengths = [2.309, 2.309, 3, 1.5, 2.309, 2.5]
    alone = [row for spec, length in zip(specs, lengths, strict=True) for row in measure([spec], [length])]
    assert list(measure(specs, lengths)) == alone
    assert natural_lengths(specs) == [natural_length(spec) for spec in specs]


def test_exact_lanes_need_one_run_for_their_length_and_one_reference_run(monkeypatch):
    worlds = []
    make = LaneSpec.world
    monkeypatch.setattr(LaneSpec, "world", lambda *given, **more: worlds.append(1) or make(*given, **more))
    specs = lanes_at(RATES, {})
    list(measure(specs, natural_lengths(specs)))
    assert len(worlds) == len(RATES) + 2
