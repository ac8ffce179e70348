"""A walker's motion as closed-form stretches, and the rules that choose the next ones."""

from __future__ import annotations

import math
from typing import NamedTuple

from sandbox.motion.geometry import Point, clamp, short_way
from sandbox.motion.routes import Leg, Limits
from sandbox.motion.runs import NO_DISTANCE, Run, State, ramp, reachable, solve_run
from sandbox.motion.springs import EndlessSpring

FACING_SPRING = EndlessSpring(time=0.35)
_NEVER = math.inf


class Place(NamedTuple):
    """All that there is to know about a walker at one instant."""

    time: float
    leg: Leg
    left: float
    """Metres to the end of the leg. Counting down keeps full precision where he stops."""
    speed: float
    facing: float
    leg_end: float
    """What the odometer will read at the end of the leg."""

    @classmethod
    def starting(cls, route: Leg) -> Place:
        return cls(0.0, route, route.length, 0.0, route.heading, route.length)

    @property
    def position(self) -> Point:
        return self.leg.point(self.left)

    @property
    def odometer(self) -> float:
        return self.leg_end - self.left

    @property
    def arrived(self) -> bool:
        return self.left == 0 or (self.leg.halting and self.speed == 0)

    @property
    def upcoming_leg(self) -> Leg | None:
        """The leg to his next waypoint."""
        return self.leg.next if self.arrived else self.leg

    def onto(self, leg: Leg) -> Place:
        """The same instant, at the start of another leg."""
        return Place(self.time, leg, leg.length, self.speed, self.facing, self.odometer + leg.length)


class Stretch:
    """Motion along one leg at a constant acceleration, or standing. Outside its time, it holds its ends."""

    __slots__ = (
        *("place", "state", "start", "duration", "end", "end_left", "end_speed", "accel", "turn_time"),
        *("_end_x", "_end_y", "_dx", "_dy"),
    )

    def __init__(
        self, place: Place, state: State, duration: float, end_left: float, end_speed: float
    ) -> None:
        self.place, self.state, self.duration = place, state, duration
        self.start, self.end = place.time, place.time + duration
        self.end_left, self.end_speed = end_left, end_speed
        self.accel = (end_speed - place.speed) / duration if duration else 0.0
        self.turn_time = 0.0
        (self._end_x, self._end_y), (self._dx, self._dy) = place.leg.point(end_left), place.leg.direction

    @property
    def standing(self) -> bool:
        return self.place.speed == 0 and self.end_speed == 0 and self.end_left == self.place.left

    @property
    def heading(self) -> float:
        """The direction that his body turns toward."""
        leg = self.place.leg
        return leg.next.heading if self.state is State.WAITING and leg.next else leg.heading

    def progress(self, time: float) -> tuple[float, float]:
        """The metres left on the leg, and the speed."""
        if time >= self.end:
            return self.end_left, self.end_speed
        if time <= self.start or self.end == _NEVER:
            return self.place.left, self.place.speed
        remaining = self.duration - (time - self.start)
        speed = self.end_speed - self.accel * remaining
        return self.end_left + (speed + self.end_speed) / 2 * remaining, max(speed, 0.0)

    def position(self, time: float) -> Point:
        """It is `progress` on the map, written out since every frame asks for it."""
        if self.start < time < self.end < _NEVER:
            remaining = self.duration - (time - self.start)
            short = (self.end_speed - self.accel * remaining * 0.5) * remaining
            return self._end_x - self._dx * short, self._end_y - self._dy * short
        if time >= self.end or self.end == _NEVER:
            return self._end_x, self._end_y
        return self.place.position

    def facing(self, time: float) -> float:
        elapsed = clamp(time - self.start, 0.0, self.duration)
        share = (
            min(elapsed / self.turn_time, 1.0)
            if self.turn_time
            else -math.expm1(-FACING_SPRING.rate * elapsed)
        )
        return self.place.facing + short_way(self.place.facing, self.heading) * share

    def state_at(self, time: float) -> State:
        return State.TURNING if time - self.start < self.turn_time - 1e-9 else self.state

    def place_at(self, time: float) -> Place:
        time = clamp(time, self.start, self.end)
        return Place(time, self.place.leg, *self.progress(time), self.facing(time), self.place.leg_end)

    def time_at(self, odometer: float) -> float:
        """When the odometer reads that much; the nearer end if it never does here."""
        to_go = self.place.left - (self.place.leg_end - odometer)
        if to_go <= 0:
            return self.start
        if to_go >= self.place.left - self.end_left:
            return self.end
        speed = self.place.speed
        return self.start + 2 * to_go / (speed + math.sqrt(max(speed * speed + 2 * self.accel * to_go, 0.0)))

    def cut_at(self, time: float) -> Stretch:
        if time >= self.end:
            return self
        return Stretch(self.place, self.state, time - self.start, *self.progress(time))


def stand(place: Place, state: State, duration: float = math.inf) -> Stretch:
    return Stretch(place._replace(speed=0.0), state, duration, place.left, 0.0)


def stay_at_waypoint(place: Place) -> Stretch:
    """The wait and the turn on the spot, which overlap."""
    stretch = stand(place, State.WAITING, place.leg.stay)
    stretch.turn_time = place.leg.turn_time
    return stretch


class Goal(NamedTuple):
    """What the next run is for: the end of the leg, or a stop before it."""

    distance: float
    speed: float
    brake: float
    urgency: State | None
    """How hard a door makes him brake, if it is harder than usual."""


def stop_for_door(speed: float, to_door: float, limits: Limits) -> tuple[float, State | None]:
    """How far ahead he stops for a closed door, and how urgently."""
    to_line = to_door - limits.door_gap
    if ramp(0.0, speed, limits.brake) <= to_line + NO_DISTANCE:
        return (to_line if speed or to_line > NO_DISTANCE else 0.0), None
    distance = min(max(ramp(0.0, speed, limits.emergency_brake), to_line), to_door)
    return distance, State.EMERGENCY if distance > to_line + NO_DISTANCE else State.BRAKING_HARD


def next_goal(place: Place, door_at: float, limits: Limits) -> Goal:
    """`door_at` is the odometer's reading at the next closed door. Asking again on the way changes nothing."""
    stop, urgency, brake = math.inf, None, limits.brake
    if door_at < math.inf:
        stop, urgency = stop_for_door(place.speed, max(door_at - place.odometer, 0.0), limits)
        if urgency and stop > NO_DISTANCE:
            brake = place.speed * place.speed / stop / 2 or brake
    if place.leg.halting:
        stop = min(stop, ramp(0.0, place.speed, limits.brake))
    if stop < place.left - NO_DISTANCE:
        return Goal(max(stop, 0.0), 0.0, brake, urgency)
    beyond = stop - place.left
    due = min(place.leg.due, reachable(0.0, brake, beyond)) if beyond > NO_DISTANCE else 0.0
    return Goal(place.left, due, brake, urgency)


def stretches_of(run: Run, place: Place, urgency: State | None = None) -> list[Stretch]:
    """Lay a run along the leg. If it stops short at a door, standing there is its last stretch."""
    stretches = []
    end_left = place.left - run.distance
    for phase in run.phases:
        left = end_left if phase is run.phases[-1] else max(place.left - phase.distance, end_left)
        stretch = Stretch(place, urgency or phase.state, phase.duration, left, phase.end_speed)
        stretches.append(stretch)
        place = stretch.place_at(stretch.end)
    if not place.arrived:
        stretches.append(stand(place, State.BLOCKED))
    return stretches


def plan_leg(place: Place, door_at: float, limits: Limits) -> list[Stretch]:
    goal = next_goal(place, door_at, limits)
    run = solve_run(goal.distance, place.speed, goal.speed, limits.top_speed, limits.accel, goal.brake)
    return stretches_of(run, place, goal.urgency)
