"""Simulates a player's jump from a given spot with his real model, so that its arc can be drawn during tuning."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from sandbox.lanes.lane import Lane
from sandbox.lanes.preview import Preview
from sandbox.lanes.sampling import sample_run
from sandbox.motion.barriers import Barriers, Wall
from sandbox.motion.geometry import Point, as_point
from sandbox.scene.rates import Rate
from sandbox.scene.walls import WallSettings
from sandbox.world.pad import Author
from sandbox.world.walker import WalkerActor

_LONGEST_RUN_UP = 4.0
_LONGEST_FLIGHT = 4.0
"""The run-up and the jump are each cut after this many seconds, since a user's model may never end them."""
_STEP = 0.1
"""How many seconds pass between two looks at the player."""
_SPEED_GAIN = 1.0001
"""He is at full speed once a step multiplies his speed by less than this. Some models only ever approach it."""
_TAKE_OFF_TIME = 0.15
"""For this many seconds after the press, being on the floor doesn't count as a landing."""
_LEAST_HEIGHT = 0.01
"""A rise of fewer metres than this is no jump."""
_HALF_FLOOR = 1e4
"""The floor of the run-up reaches this many metres each way."""


class Arc(NamedTuple):
    points: list[Point]
    """The player's path from take-off to landing, or to where he falls below the height of his take-off."""

    @property
    def top(self) -> Point:
        return min(self.points, key=lambda point: point[1])

    @property
    def height(self) -> float:
        return self.points[0][1] - self.top[1]

    @property
    def reach(self) -> float:
        return abs(self.points[-1][0] - self.points[0][0])


def last_footing(walker: WalkerActor, time: float) -> tuple[Point, int] | None:
    """Return where a player was last on a floor, and the way that he faced there: 1 for right or -1 for left."""
    for move in walker.moves_back_from(time):
        if not move.state.in_air:
            place = as_point(move.position(move.end))
            faces_right = math.cos(math.radians(move.turn.toward)) >= 0
            if faces_right:
                return place, 1
            return place, -1
    return None


@lru_cache(maxsize=8)
def jump_arc(preview: Preview, name: str, start: Point, way: int, held: bool) -> Arc | None:
    """Return a player's jump at full speed from `start`, held or only tapped, or None if he doesn't rise.

    He runs up on an endless floor, and the scene's walls take its place at the instant of the press.
    """
    scene = preview.scene
    lane = _on_endless_floor(preview, name)
    _, floor_y = scene.walker[name].route[0].at
    walker = lane.world.walkers[name]
    controller = lane.world.controllers.get(name)
    if not controller:  # the preview may be older than a change of his model
        return None

    controller.push(Author.TAKE, stick=complex(way))
    for time in _steps(lane, _LONGEST_RUN_UP):
        speed = walker.speed_at(time - 1e-6)
        speed_before = walker.speed_at(max(time - _STEP, 0))
        if speed and speed <= _SPEED_GAIN * speed_before:
            break

    # The walls are shifted, so that `start` is where the run-up has brought him.
    pressed = lane.time
    walls = scene.barriers_for(name)
    dx, dy = as_point(complex(*start) - walker.track.last.position(pressed))

    def near(*points: Point) -> Iterator[Wall]:
        for wall in walls.near(*((x + dx, y + dy) for x, y in points)):
            assert isinstance(wall, Wall)
            yield Wall(wall.left - dx, wall.top - dy, wall.right - dx, wall.bottom - dy, wall.one_way)

    controller.walls = Barriers(near, walls.look_ahead)
    controller.push(Author.TAKE, jump=True)
    lane.world.clock.run_until(pressed)
    controller.push(Author.TAKE, jump=held)
    for time in _steps(lane, _LONGEST_FLIGHT):
        if time <= pressed + _TAKE_OFF_TIME:
            continue
        has_landed = not walker.track.last.state.in_air
        if has_landed or walker.pose_now()[0][1] > floor_y:
            break

    flight = [point + complex(dx, dy) for point in _flight(walker, pressed, lane.time, floor_y)]
    arc = Arc([start, *map(as_point, flight)])
    if arc.height > _LEAST_HEIGHT * scene.metre:
        return arc
    return None


def _on_endless_floor(preview: Preview, name: str) -> Lane:
    """Return a lane at time 0 that has only that player, with no behaviour, on a level floor."""
    scene = preview.scene
    runner = scene.walker[name].model_copy(update={"behaviour": None})
    x, y = runner.route[0].at
    reach = _HALF_FLOOR * scene.metre
    floor = WallSettings.model_construct(box=[x - reach, y, 2 * reach, scene.metre])
    trial = type(scene).model_construct(
        view="side", pixels_per_metre=scene.pixels_per_metre, walker={name: runner}, wall=[floor]
    )
    spec = replace(preview.spec, scene=trial, played=(), against=None)
    return sample_run(spec, look_rate=Rate(10))


def _steps(lane: Lane, seconds: float) -> Iterator[float]:
    """Run the lane on for that long, and yield its time after each `_STEP`, or each frame if those are longer."""
    end = lane.time + seconds
    while lane.time < end:
        lane.advance_to(max(lane.time + _STEP, lane.upcoming))
        yield lane.time


def _flight(walker: WalkerActor, start: float, end: float, floor: float) -> Iterator[complex]:
    """Yield points of a player's first flight between two times, until he lands or falls past `floor`."""
    last = None
    for move in walker.track.between(start, end):
        if last is None and not move.state.in_air:
            continue
        ended = walker.track.ended(move.start + 1e-8, min(move.end, end))
        for point in move.path(move.start, ended):
            if last is not None and point.imag > floor + 1e-6:
                # End where the line from the last point crosses the floor's height.
                yield last + (point - last) * (floor - last.imag) / (point.imag - last.imag)
                return
            if move.state.in_air or not walker.model.exact:  # a frame that ends on the floor is part of it
                last = point
                yield point
        if not move.state.in_air:
            return
