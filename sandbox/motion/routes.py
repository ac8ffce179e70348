"""A route as linked legs, each of which knows the limit of speed at its end."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sandbox.motion.geometry import Point, bearing, clamp, offset_from, short_way
from sandbox.motion.runs import ramp, reachable

SAME_POINT = 1e-5
"""Waypoints this near count as one: the direction between them would be noise."""
SAME_ANGLE = 1e-9


@dataclass(frozen=True, slots=True)
class Limits:
    top_speed: float
    accel: float
    brake: float
    emergency_brake: float
    full_speed_angle: float
    stop_angle: float
    turn_rate: float
    door_gap: float
    accept_radius: float

    def corner_speed(self, turn: float) -> float:
        """It falls linearly from top speed at `full_speed_angle` to 0 at `stop_angle`."""
        if turn >= self.stop_angle - SAME_ANGLE:
            return 0.0
        share = (self.stop_angle - turn) / (self.stop_angle - self.full_speed_angle)
        return self.top_speed * clamp(share, 0.0, 1.0)


class Waypoint(NamedTuple):
    at: Point
    speed: float = math.inf
    wait: float = 0.0
    number: int = -1
    """Its place in the scene's route, from 0; -1 for a point that an order gave."""


class Leg:
    """A straight way to a waypoint. One of no length stands for being at a waypoint already."""

    __slots__ = (
        "direction",
        "end",
        "end_speed",
        "halting",
        "heading",
        "lap",
        "length",
        "next",
        "start",
        "turn_time",
    )

    def __init__(self, start: Point, end: Waypoint, heading: float | None = None) -> None:
        self.start, self.end = start, end
        self.length = length = math.dist(start, end.at)
        self.heading = bearing(start, end.at) if heading is None else heading
        if length:
            self.direction = (end.at[0] - start[0]) / length, (end.at[1] - start[1]) / length
        else:
            self.direction = offset_from((0.0, 0.0), self.heading, 1.0)
        self.next: Leg | None = None
        self.end_speed = 0.0
        """The most that his speed may be at the end, given this corner and all that follow."""
        self.turn_time = 0.0
        """How long he turns on the spot at the end."""
        self.lap = math.inf
        """The length of the loop that it is on."""
        self.halting = False
        """If set, he only brakes along it, and it ends where he comes to rest."""

    @property
    def stay(self) -> float:
        return max(self.turn_time, self.end.wait)

    def point(self, left: float) -> Point:
        """The point with `left` metres to go, measured from the nearer end so that both are exact."""
        (x, y), along = (self.end.at, -left) if 2 * left < self.length else (self.start, self.length - left)
        return x + self.direction[0] * along, y + self.direction[1] * along

    def join(self, following: Leg, limits: Limits) -> None:
        """Lead on to another leg, round the corner that the two make."""
        turn = abs(short_way(self.heading, following.heading))
        corner = limits.corner_speed(turn)
        self.next = following
        self.end_speed = 0.0 if self.end.wait > 0 else min(corner, self.end.speed)
        self.turn_time = 0.0 if corner else turn / limits.turn_rate

    def brake_for_next(self, limits: Limits) -> None:
        """Lower the limit here to a speed from which he can brake to the next waypoint's."""
        if self.next:
            self.end_speed = min(
                self.end_speed, reachable(self.next.end_speed, limits.brake, self.next.length)
            )

    def onward(self) -> Iterator[Leg]:
        """This leg and those after it; on a loop, for one lap and the leg that closes it."""
        seen: set[Leg] = set()
        leg: Leg | None = self
        while leg:
            yield leg
            if leg in seen:
                return
            seen.add(leg)
            leg = leg.next


def _as_one(kept: Waypoint, other: Waypoint) -> Waypoint:
    return kept._replace(speed=min(kept.speed, other.speed), wait=max(kept.wait, other.wait))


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


def lay_route(waypoints: Iterable[Waypoint], limits: Limits, loop: bool = False) -> Leg:
    """Link the waypoints. The leg returned has no length: it is standing on the first, facing the second."""
    points = merge_neighbours(waypoints, loop)
    loop = loop and len(points) > 1
    legs = [Leg(a.at, b) for a, b in pairwise([*points, points[0]] if loop else points)]
    for leg, following in pairwise([*legs, legs[0]] if loop else legs):
        leg.join(following, limits)
    # Limits pass backward. On a loop, a second pass carries them over the seam.
    for leg in reversed(legs * 2 if loop else legs):
        leg.brake_for_next(limits)
    lap = sum(leg.length for leg in legs) if loop else math.inf
    for leg in legs:
        leg.lap = lap
    return lead_in(points[0].at, points[0], legs[0] if legs else None, limits)


def lead_in(start: Point, end: Waypoint, following: Leg | None, limits: Limits, facing: float = 0.0) -> Leg:
    """A new way to one waypoint of a route, which goes on from there as before."""
    if math.dist(start, end.at) <= SAME_POINT:
        leg = Leg(start, end._replace(at=start), following.heading if following else facing)
    else:
        leg = Leg(start, end)
    if following:
        leg.join(following, limits)
        leg.brake_for_next(limits)
    return leg


def turning_into(following: Leg, facing: float, limits: Limits, on_the_spot: bool = False) -> Leg:
    """Standing at the start of `following`, and about to turn into it as into any corner, or on the spot."""
    leg = Leg(following.start, Waypoint(following.start), facing)
    leg.join(following, limits)
    if on_the_spot:
        leg.turn_time = abs(short_way(facing, following.heading)) / limits.turn_rate
    return leg


def halting_from(start: Point, heading: float, speed: float, limits: Limits) -> Leg:
    """His line, far enough to brake on, and to meet any door whose stop line lies within that."""
    length = min(ramp(0.0, speed, limits.brake) + limits.door_gap + 1.0, 1e9)
    leg = Leg(start, Waypoint(offset_from(start, heading, length)), heading)
    leg.halting = True
    return leg
