import gc
import math
import tracemalloc

import simpy

from sandbox import EndlessSpring, Scheduler, Walker, wait
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec, lane_specs
from sandbox.scene.load import Source, load_scene
from tests.benchmarks.inputs import walkers_with_pets
from tests.benchmarks.measure import Figure, best_of, function_calls, timed


def crowd(walkers, waypoints=8):
    return Source(walkers_with_pets(walkers, waypoints)).scene


def world_of(scene):
    return LaneSpec(scene, scene.fps).world(animated=False)


def step_and_sample(scene, fps, seconds, copies=1):
    worlds = [world_of(scene) for _ in range(copies)]
    samplers = [actor.position_at for world in worlds for actor in world.actors.values()]
    for frame in range(1, round(seconds * fps) + 1):
        time = frame / fps
        for world in worlds:
            world.clock.frame(time)
        positions = [position_at(time) for position_at in samplers]
    return positions


def fixed_step(legs, fps, seconds):
    """The usual way to steadiness, as lean as plain Python gets: local floats, with look-ahead done beforehand."""
    h, top, accel, brake, k = 0.001, 4.0, 8.0, 4.0, EndlessSpring().lerp_k(0.001)
    index = 0
    (end_x, end_y), (dx, dy), left, due, stay = legs[0]
    x = pet_x = old_x = old_pet_x = end_x - dx * left
    y = pet_y = old_y = old_pet_y = end_y - dy * left
    speed = waiting = owed = 0.0
    for _ in range(round(seconds * fps)):
        owed += 1 / fps
        while owed >= h:
            owed -= h
            old_x, old_y, old_pet_x, old_pet_y = x, y, pet_x, pet_y
            if waiting > 0:
                waiting -= h
            else:
                speed = min(speed + accel * h, top, math.sqrt(due * due + 2 * brake * left))
                left -= speed * h
                if left <= 0:
                    index, waiting, over = (index + 1) % len(legs), stay, left
                    (end_x, end_y), (dx, dy), left, due, stay = legs[index]
                    left += over
                x, y = end_x - dx * left, end_y - dy * left
            pet_x += (x - pet_x) * k
            pet_y += (y - pet_y) * k
        share = owed / h
        positions = [
            (old_x + (x - old_x) * share, old_y + (y - old_y) * share),
            (old_pet_x + (pet_x - old_pet_x) * share, old_pet_y + (pet_y - old_pet_y) * share),
        ]
    return positions


def against_fixed_step():
    scene = crowd(1)
    route = world_of(scene).navigators["w0"].route.next
    legs = [
        (leg.end.at, leg.direction, leg.length, leg.end_speed, leg.stay) for leg in list(route.onward())[:-1]
    ]

    def ours():
        world = world_of(scene)
        advance_to = world.clock.frame
        walker_at, pet_at = (actor.position_at for actor in world.actors.values())
        for frame in range(1, 60 * 144 + 1):
            time = frame / 144
            advance_to(time)
            positions = [walker_at(time), pet_at(time)]
        return positions

    assert math.dist(ours()[0], fixed_step(legs, 144, 60)[0]) < 0.5, "the two sides must walk the same walk"
    exact, usual = best_of(25, ours, lambda: fixed_step(legs, 144, 60))
    return Figure(
        "A walker and pet, one frame at 144 FPS",
        exact / 8640,
        usual / 8640,
        "1,000 Hz fixed step",
        "µs",
    )


def against_simpy(tasks=100, ticks=1000):
    def timer(pause, period):
        for _ in range(ticks):
            yield pause(period)

    def ours():
        scheduler = Scheduler()
        for n in range(tasks):
            scheduler.start(timer(wait, 0.1 + n / 1000))
        scheduler.advance(1e6)

    def theirs():
        env = simpy.Environment()
        for n in range(tasks):
            env.process(timer(env.timeout, 0.1 + n / 1000))
        env.run()

    mine, simpys = (each / tasks / ticks for each in best_of(15, ours, theirs))
    return Figure("A coroutine's resume", mine, simpys, "SimPy", "µs")


def scheduled_walkers(frames=600):
    """Both sides stop at each point of the same routes, and are read in every frame."""
    routes = [[point.at for point in walker.route] for walker in crowd(100).walker.values()]

    def patrol(me):
        while True:
            for point in me.route:
                yield me.walk_to(point)

    def scheduled():
        scheduler = Scheduler()
        walkers = [Walker({"route": route}, scheduler) for route in routes]
        for walker in walkers:
            scheduler.start(patrol(walker))
        for _ in range(frames):
            scheduler.advance(1 / 60)
            positions = [walker.position for walker in walkers]
        return positions

    def by_hand():
        stops = [[{"at": point, "speed": 0} for point in route] for route in routes]
        walkers = [Walker({"route": route, "loop": True}) for route in stops]
        for _ in range(frames):
            for walker in walkers:
                walker.step(1 / 60)
            positions = [walker.position for walker in walkers]
        return positions

    assert max(map(math.dist, scheduled(), by_hand())) < 0.5, "the two sides must walk the same walks"
    ours, stepped = best_of(5, scheduled, by_hand)
    name = "100 walkers on a scheduler, one frame"
    return Figure(name, ours / frames, stepped / frames, "stepped by hand", "µs", 1.5)


def an_hour():
    def lane():
        return Lane(lane_specs(load_scene("tour"))[0])

    def minute_cost(each):
        return timed(lambda: each.advance_to(each.time + 60)) / 3600

    young, old = lane(), lane()
    old.advance_to(3600)
    early, late = map(min, zip(*((minute_cost(young), minute_cost(old)) for _ in range(7)), strict=True))
    yield Figure(
        "Stepping a frame of the tour, after an hour", late, early, "in the first minutes", "µs", 1.2
    )

    tracemalloc.start()
    traced, held = lane(), []
    for minute in (10, 60):
        for second in range(12):  # the most over a cycle of forgetting
            traced.advance_to(60 * minute - 12 + second)
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    yield Figure(
        "Memory of that lane, after an hour", max(held[12:]), max(held[:12]), "after 10 minutes", "MB", 1.2
    )


def capped_followers():
    """Ten followers of one walker. The cap is under his top speed, so it is nearly always at work."""

    def scene(loop, **settings):
        hero = {"route": [point.at for point in crowd(1).walker["w0"].route], "loop": loop}
        return Source({"walker": {"hero": hero}, "pet": {f"p{n}": settings for n in range(10)}}).scene

    def follow(scene):
        return lambda: step_and_sample(scene, 60, 60)

    capped, plain = best_of(5, follow(scene(True, max_speed=3)), follow(scene(True)))
    yield Figure("Ten followers with `max_speed`, for 60 s at 60 FPS", capped, plain, "plain ones", "ms", 5)

    def at_rest(scene):
        world = world_of(scene)
        world.clock.frame(120)
        return function_calls(lambda: [world.clock.frame(120 + n / 60) for n in range(1, 3600)])

    calls = at_rest(scene(False, max_speed=3, stop_distance=1)), at_rest(scene(False))
    yield Figure("… function calls in 60 s at rest", *calls, "plain ones, which sleep", "thousand", 1.01)


def figures():
    yield against_fixed_step()
    yield against_simpy()
    yield scheduled_walkers()
    yield from capped_followers()
    hundred, thousand = crowd(100), crowd(1000)
    few, many, split = best_of(
        3,
        lambda: step_and_sample(hundred, 60, 5),
        lambda: step_and_sample(thousand, 60, 5),
        lambda: step_and_sample(hundred, 60, 5, copies=10),
    )
    yield Figure("1,000 walkers with pets at 60 FPS, positions", many, 5, "real time", "s", 0.5, felt=True)
    yield Figure("… against a tenth as many", many, few, "100 walkers", "s", 12)
    # Ten small worlds share nothing, so what they lose against one of them is lost in the processor's caches.
    yield Figure("… against ten worlds of 100, stepped in turn", many, split, "the same memory", "s", 1.2)
    short, long = crowd(1, 2000), crowd(1, 20_000)

    def walk_it(scene):
        world = world_of(scene)
        while not world.navigators["w0"].laps.last:
            world.clock.frame(world.clock.now + 10)

    less, more = best_of(2, lambda: walk_it(short), lambda: walk_it(long))
    yield Figure("Planning and walking 20,000 waypoints", more, less, "2,000 waypoints", "s", 12)
    yield from an_hour()
