import pytest
from pytest import approx

from tests.helpers import WALKER_MODELS, arrival, braking, door_at, hero_of, phases, played, scene_data

LINE = [(0, 0), (20, 0)]
GATE = {"gate": door_at(10)}
planners = pytest.mark.parametrize("model", ["planned", "planned_per_frame"])


def slammed_at(time, *cues, doors=GATE, **settings):
    return hero_of(LINE, fps=7, doors=doors, cues=[{"at": time, "close": "gate"}, *cues], **settings)


@planners
@pytest.mark.parametrize(
    ("time", "brake", "stands", "state"),
    [
        (1, 4, 9.5, "braking"),
        (2.375, 8, 9.5, "braking_hard"),
        (2.55, 16, 9.7, "emergency"),
        (2.7, 40, 10, "emergency"),
    ],
)
def test_the_later_a_door_closes_the_harder_he_brakes(time, brake, stands, state, model):
    hero = slammed_at(time, model=model)
    assert braking(hero, 5) == {brake}
    assert [state for state, _ in phases(hero, 5)] == ["accelerating", "cruising", state, "blocked"]
    assert hero.position_at(40) == approx((stands, 0), abs=1e-9)
    assert hero.state_at(40) == "blocked"


@planners
@pytest.mark.parametrize("time", [2.75, 2.76])
def test_on_or_past_it_he_is_through(time, model):
    assert arrival(slammed_at(time, model=model)) == approx(5.75)


@planners
def test_he_goes_on_as_it_opens(model):
    assert arrival(slammed_at(1, {"at": 5, "open": "gate"}, model=model)) == approx(5 + 10.5 / 4 + 0.75)


def test_a_wait_still_holds_him_when_it_opens():
    route = [(0, 0), {"at": [9.5, 0], "wait": 5}, (20, 0)]
    hero = hero_of(route, doors={"gate": door_at(10, closed=True)}, cues=[{"at": 4, "open": "gate"}])
    assert arrival(hero) == approx(3.125 + 5 + 3.375)


@planners
def test_stopped_on_the_door_he_stays_on_the_near_side(model):
    doors = GATE | {"other": door_at(15)}
    orders = [{"at": 4, "close": "other"}, *({"at": t, "send": "hero", "to": [12, t - 5]} for t in (5, 5, 6))]
    hero = slammed_at(2.7, *orders, {"at": 8, "send": "hero", "to": [3, 0]}, doors=doors, model=model)
    assert hero.position_at(7.9) == approx((10, 0), abs=1e-9)
    assert hero.position_at(40) == (3, 0)


def test_he_keeps_his_side_after_walking_along_the_door():
    orders = {"at": 4, "send": "hero", "to": [10, 0.5]}, {"at": 7, "send": "hero", "to": [12, 0.5]}
    assert slammed_at(2.7, *orders).position_at(40) == approx((10, 0.5))


def test_at_rest_inside_the_gap_he_stays():
    assert hero_of([(9.8, 0), (20, 0)], doors={"gate": door_at(10, closed=True)}).position_at(40) == (9.8, 0)


@pytest.mark.parametrize(
    ("ends", "stands"), [(([10, 0], [10, 3]), 9.5), (([10, 0.01], [10, 3]), 20), (([8, 0], [12, 0]), 20)]
)
def test_touching_an_end_is_crossing_and_running_along_is_not(ends, stands):
    hero = hero_of(LINE, doors={"gate": {"from": ends[0], "to": ends[1], "closed": True}})
    assert hero.position_at(40) == approx((stands, 0))


def test_the_stop_line_may_lie_before_a_corner():
    door = {"from": [9, 0.2], "to": [11, 0.2], "closed": True}
    hero = hero_of([(0, 0), (10, 0), (10, 5)], doors={"gate": door})
    assert hero.position_at(40) == approx((9.7, 0))
    assert max(braking(hero, 6)) == 4


def test_emergency_braking_is_even_across_waypoints():
    route = [(0, 0), (9.3, 0), (9.5, 0), (20, 0)]
    hero = hero_of(route, doors=GATE, cues=[{"at": 2.55, "close": "gate"}])
    assert braking(hero, 5) == {16}


def test_a_route_that_crosses_twice_is_stopped_at_the_second_crossing():
    hero = hero_of([(0, 0), (20, 0), (0, 0)], doors=GATE, cues=[{"at": 3, "close": "gate"}])
    assert hero.position_at(40) == approx((10.5, 0))


def test_on_a_loop_a_door_behind_him_stops_him_on_the_next_lap():
    hero = hero_of([*LINE, (20, 5), (0, 5)], loop=True, doors=GATE, cues=[{"at": 3, "close": "gate"}])
    assert hero.position_at(9)[1] == 5
    assert hero.position_at(40) == approx((9.5, 0))


@pytest.mark.parametrize("model", WALKER_MODELS)
@pytest.mark.parametrize("time", [0, 2.45])
def test_no_model_passes_a_closed_door(model, time):
    hero = slammed_at(time, {"at": 20, "open": "gate"}, model=model)
    assert 9.3 < hero.position_at(19)[0] <= 10
    assert hero.position_at(40)[0] >= 19.9


def approaches(route, distance=1.5, seconds=30, **settings):
    cues = [{"when": {"before": "gate", "distance": distance}, "close": "gate"}, {"after": 1, "open": "gate"}]
    world = played(scene_data(route, doors=GATE, cues=cues, **settings), seconds, fps=7)
    return world.walkers["hero"], [each.time for each in world.happenings if each.cue.close]


@planners
@pytest.mark.parametrize("top_speed", [3, 4, 9])
def test_a_when_cue_fires_on_every_approach_however_he_is_tuned(top_speed, model):
    hero, times = approaches(LINE, loop=True, top_speed=top_speed, model=model)
    assert len(times) >= 4
    assert [hero.position_at(time)[0] for time in times[:4]] == approx([8.5, 11.5] * 2, abs=1e-6)


@pytest.mark.parametrize("model", ["arrive", "naive"])
def test_a_when_cue_sees_a_walker_who_does_not_plan_at_his_next_frame(model):
    hero, times = approaches(LINE, model=model)
    assert [hero.position_at(time)[0] for time in times] == [approx(8.5 + 2 / 7, abs=2 / 7)]


def test_an_approach_that_starts_near_the_door_fires_at_once():
    assert approaches([(9, 0), (20, 0)])[1] == [0]


def test_a_when_cue_at_no_distance_fires_once_as_he_is_through():
    hero, times = approaches(LINE, distance=0)
    assert (times, arrival(hero)) == (approx([2.75]), approx(5.75))


@pytest.mark.parametrize("model", ["planned", "naive"])
def test_each_of_many_doors_has_its_own_cue_on_every_lap(model):
    doors = {f"d{n}": door_at(2 * n + 3) for n in range(30)}
    cues = [{"when": {"before": name, "distance": 1 + n % 3}, "open": name} for n, name in enumerate(doors)]
    route = [(0, 0), (20, 0), (41, 0), (70, 0), (70, 5), (0, 5)]
    world = played(scene_data(route, doors=doors, cues=cues, loop=True, model=model), 110, fps=20)
    hero, fired = world.walkers["hero"], list(world.happenings)
    assert len(fired) == 90
    for time, cue in fired:
        line = doors[cue.open]["from"][0] - cue.when.distance
        assert hero.position_at(time)[0] == approx(line, abs=1e-6 if model == "planned" else 0.21)
