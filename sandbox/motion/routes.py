"""A route as linked legs, each of which knows the speed limit at its end."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sandbox.motion.geometry import Point, as_point, bearing, clamp, offset_from, short_way
from sandbox.motion.polynomials import Terms
from sandbox.motion.runs import NO_DISTANCE, ramp, reachable

SAME_POINT = 1e-5
"""Waypoints this near count as one: the direction between them would be noise."""
SAME_ANGLE = 1e-9
DETOUR = -2
"""The `number` of an extra waypoint that only curves a walker onto a new route."""


@dataclass(frozen=True, slots=True)
class Handling:
    """A walker's limits of speed, acceleration and turning, as the planner takes them."""

    top_speed: float
    accel: float
    brake: float
    emergency_brake: float
    full_speed_angle: float
    stop_angle: float
    turn_rate: float
    door_gap: float
    grip: float
    stop_at_end: bool = True

    def corner_speed(self, turn: float) -> float:
        """Return a turn's speed limit, which falls from top speed at `full_speed_angle` to 0 at `stop_angle`."""
        if turn >= self.stop_angle - SAME_ANGLE:
            return 0.0
        share = (self.stop_angle - turn) / (self.stop_angle - self.full_speed_angle)
        return self.top_speed * clamp(share, 0.0, 1.0)


class Waypoint(NamedTuple):
    at: Point
    speed: float = math.inf
    wait: float = 0.0
    number: int = -1
    """The waypoint's index in the scene's route, or -1 for a point that an order gave."""
    corner_distance: float = 0.0


class RouteLeg:
    """A straight line up to a waypoint, or up to its bend.

    A leg of no length means that the walker is there already.
    """

    __slots__ = (
        "direction",
        "end",
        "end_speed",
        "finish",
        "halting",
        "heading",
        "lap",
        "length",
        "next",
        "span",
        "start",
        "top_speed",
        "turn_time",
    )

    def __init__(self, start: Point, end: Waypoint, heading: float | None = None) -> None:
        self.start, self.end, self.finish = start, end, end.at
        self.span = self.length = length = math.dist(start, end.at)
        """The distance from waypoint to waypoint. `length` is shorter by what the bends take."""
        self.heading = bearing(start, end.at) if heading is None else heading
        if length:
            self.direction = (end.at[0] - start[0]) / length, (end.at[1] - start[1]) / length
        else:
            self.direction = offset_from((0.0, 0.0), self.heading, 1.0)
        self.next: RouteLeg | None = None
        self.top_speed = math.inf
        self.end_speed = 0.0
        """The highest speed allowed at the leg's end, given this corner and all that follow."""
        self.turn_time = 0.0
        """For how many seconds the walker turns on the spot at the leg's end."""
        self.lap = math.inf
        """The length of the loop that this leg is on, if it is on one."""
        self.halting = False
        """If set, the walker only brakes along this leg, which ends where he comes to rest."""

    @property
    def stay(self) -> float:
        return max(self.turn_time, self.end.wait)

    @property
    def passes_waypoint(self) -> bool:
        return not isinstance(self.next, Bend)

    @property
    def following(self) -> RouteLeg | None:
        """The straight leg to the next waypoint, skipping a bend."""
        if self.next and self.next.halting:
            return None
        return self.next.next if isinstance(self.next, Bend) else self.next

    def point(self, left: float) -> Point:
        """Return the point with `left` metres to go, measured from the nearer end so that both are exact."""
        (x, y), along = (self.finish, -left) if 2 * left < self.length else (self.start, self.length - left)
        return x + self.direction[0] * along, y + self.direction[1] * along

    def curve(self, left: float) -> Terms:
        """Return the path from the point with `left` to go, as a polynomial in the distance walked."""
        return complex(*self.point(left)), complex(*self.direction)

    def heading_at(self, left: float) -> float:
        return self.heading

    def join(self, following: RouteLeg, handling: Handling, reach: float | None = None) -> None:
        """Link this leg to the next, with a sharp corner or a bend. A bend takes `reach` of each leg."""
        turn = abs(short_way(self.heading, following.heading))
        corner = 0.0 if self.end.wait > 0 else min(handling.corner_speed(turn), self.end.speed)
        reach = min(self.end.corner_distance, self.span / 2, following.span / 2) if reach is None else reach
        self.next, self.end_speed = following, corner
        self.turn_time = 0.0 if handling.corner_speed(turn) else turn / handling.turn_rate
        if corner and reach > SAME_POINT / 10:
            self.next = bend = Bend(self, following, reach, handling)
            self.end_speed = bend.top_speed
            self.trim(self.start, bend.start)
            following.trim(bend.finish, following.finish)

    def run_on(self, handling: Handling) -> None:
        """Let the walker reach the end of this last leg at speed and brake beyond it, unless he must stop there."""
        if not handling.stop_at_end and self.span and not self.end.wait and self.end.speed:
            self.next = halting_from(self.end.at, self.heading, handling.top_speed, handling)
            self.end_speed = min(self.end.speed, handling.top_speed)

    def trim(self, start: Point, finish: Point) -> None:
        length = math.dist(start, finish)
        self.start, self.finish, self.length = start, finish, length if length > NO_DISTANCE else 0.0

    def brake_for_next(self, handling: Handling) -> None:
        """Lower this leg's end speed to one from which the walker can brake to the next leg's end speed."""
        if isinstance(self.next, Bend):
            self.next.brake_for_next(handling)
        if self.next:
            self.end_speed = min(
                self.end_speed, reachable(self.next.end_speed, handling.brake, self.next.length)
            )

    def onward(self) -> Iterator[RouteLeg]:
        """Yield this leg and those after it. On a loop, that is one lap and the leg that closes it."""
        seen: set[RouteLeg] = set()
        leg: RouteLeg | None = self
        while leg:
            yield leg
            if leg in seen:
                return
            seen.add(leg)
            leg = leg.next if leg.following else None


class Bend(RouteLeg):
    """The quadratic Bézier round a waypoint. It is planned with the length of the two straights that it replaces."""

    __slots__ = ("_swing",)

    def __init__(self, before: RouteLeg, after: RouteLeg, reach: float, handling: Handling) -> None:
        corner, way_in, way_out = (
            complex(*before.end.at),
            complex(*before.direction),
            complex(*after.direction),
        )
        super().__init__(as_point(corner - way_in * reach), before.end, before.heading)
        self.direction, self.finish, self.length = (
            before.direction,
            as_point(corner + way_out * reach),
            2 * reach,
        )
        self._swing = (way_out - way_in) / self.length
        # At a planned speed v, he is pulled round by v² × |swing|, which is v² sin(turn / 2) / reach.
        held = math.sqrt(handling.grip / abs(self._swing)) if self._swing else math.inf
        self.top_speed = self.end_speed = max(min(held, handling.top_speed, before.end.speed), 1e-30)
        self.next = after

    def point(self, left: float) -> Point:
        walked = self.length - left
        return (
            as_point(complex(*self.start) + (complex(*self.direction) + self._swing * walked / 2) * walked)
            if left
            else self.finish
        )

    def curve(self, left: float) -> Terms:
        return (
            complex(*self.point(left)),
            complex(*self.direction) + self._swing * (self.length - left),
            self._swing / 2,
        )

    def heading_at(self, left: float) -> float:
        return self.heading + math.degrees(cmath.phase(self.curve(left)[1] / complex(*self.direction)))


def _as_one(kept: Waypoint, other: Waypoint) -> Waypoint:
    return kept._replace(
        speed=min(kept.speed, other.speed),
        wait=max(kept.wait, other.wait),
        corner_distance=min(kept.corner_distance, other.corner_distance),
    )


def merge_neighbours(waypoints: Iterable[Waypoint], loop: bool) -> list[Waypoint]:
    merged: list[Waypoint] = []
    for waypoint in waypoints:
        if merged and math.dist(merged[-1].at, waypoint.at) <= SAME_POINT:
            merged[-1] = _as_one(merged[-1], waypoint)
        else:
            merged.append(waypoint)
    while loop and len(merged) > 1 and math.dist(merged[0].at, merged[-1].at) <= SAME_POINT:
        merged[0] = _as_one(merged[0], merged.pop())
    return merged


def link_route(waypoints: Iterable[Waypoint], handling: Handling, loop: bool = False) -> RouteLeg:
    """Link the waypoints into legs. The first leg has no length: it stands on the first point, facing the second."""
    points = merge_neighbours(waypoints, loop)
    loop = loop and len(points) > 1
    legs = [RouteLeg(a.at, b) for a, b in pairwise([*points, points[0]] if loop else points)]
    for leg, following in pairwise([*legs, legs[0]] if loop else legs):
        leg.join(following, handling)
    if legs and not loop:
        legs[-1].run_on(handling)
    # Speed limits pass backward. On a loop, a second pass carries them over the seam.
    for leg in reversed(legs * 2 if loop else legs):
        leg.brake_for_next(handling)
    lap = sum(leg.span for leg in legs) if loop else math.inf
    for leg in legs:
        leg.lap = lap
    return lead_in(points[0].at, points[0], legs[0] if legs else None, handling)


def lead_in(
    start: Point,
    end: Waypoint,
    following: RouteLeg | None,
    handling: Handling,
    facing: float = 0.0,
    reach: float | None = None,
) -> RouteLeg:
    """Return a new leg from `start` to a waypoint of a route, which goes on from there as before."""
    if math.dist(start, end.at) <= SAME_POINT:
        leg = RouteLeg(start, end._replace(at=start), following.heading if following else facing)
    else:
        leg = RouteLeg(start, end)
    if following:
        if end.corner_distance or reach:  # the corner is a new one, so the leg after it starts elsewhere
            following = copy(following)
            following.trim(end.at, following.finish)
        leg.join(following, handling, reach)
        leg.brake_for_next(handling)
    else:
        leg.run_on(handling)
    return leg


def turning_into(
    following: RouteLeg, facing: float, handling: Handling, on_the_spot: bool = False
) -> RouteLeg:
    """Return a leg of no length that turns a walker from `facing` into `following`, as at a corner or on the spot."""
    leg = RouteLeg(following.start, Waypoint(following.start), facing)
    leg.join(following, handling)
    if on_the_spot:
        leg.turn_time = abs(short_way(facing, following.heading)) / handling.turn_rate
    return leg


def curving_into(
    start: Point, heading: float, speed: float, route: RouteLeg, handling: Handling, reach: float
) -> RouteLeg | None:
    """Return a leg that bends from `heading` to the route's first waypoint with the least braking, or None."""
    reach = min(reach, math.dist(start, route.end.at) / 3)
    for eighths in range(9) if reach > SAME_POINT else ():
        corner = Waypoint(
            offset_from(start, heading, reach + ramp(0.0, speed, handling.brake) * eighths / 8), number=DETOUR
        )
        onward = lead_in(corner.at, route.end, route.following, handling)
        leg = lead_in(start, corner, onward, handling, reach=min(reach, onward.span / 2))
        if not leg.passes_waypoint and ramp(leg.end_speed, speed, handling.brake) <= leg.length + NO_DISTANCE:
            return leg
    return None


def halting_from(start: Point, heading: float, speed: float, handling: Handling) -> RouteLeg:
    """Return a leg straight ahead, long enough to brake on and to meet any door that would stop the walker sooner."""
    length = min(ramp(0.0, speed, handling.brake) + handling.door_gap + 1.0, 1e9)
    leg = RouteLeg(start, Waypoint(offset_from(start, heading, length)), heading)
    leg.halting = True
    return leg
