"""The planner: a walk along a route, as stretches of even acceleration. It feeds the walk and the forecast."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from sandbox.motion.geometry import Point, dot, short_way
from sandbox.motion.moves import Move, Passing, Turn
from sandbox.motion.polynomials import Terms
from sandbox.motion.routes import DETOUR, Bend, Handling, RouteLeg, curving_into, lead_in, turning_into
from sandbox.motion.runs import NO_DISTANCE, Run, RunPhase, State, ramp, reachable, solve_run, time_to_cover

_REMEMBERED = 256
"""How many plans are cached. Each lane, forecast and cue asks for the same plans, which never change."""


class Place(NamedTuple):
    """How far along his route a walker is at one instant."""

    time: float
    leg: RouteLeg
    left: float
    """The distance to the end of the leg. Counting down keeps full precision where the walker stops."""
    speed: float
    facing: float
    leg_end: float
    """The distance that the walker will have covered at the end of the leg."""

    @classmethod
    def starting(cls, route: RouteLeg) -> Place:
        return cls(0.0, route, route.length, 0.0, route.heading, route.length)

    @property
    def position(self) -> Point:
        return self.leg.point(self.left)

    @property
    def heading(self) -> float:
        return self.leg.heading_at(self.left)

    @property
    def ground_speed(self) -> float:
        """The walker's speed over the ground. A bend cuts its corner, so there this is less than the planned speed."""
        return self.speed * abs(self.leg.curve(self.left)[1]) if isinstance(self.leg, Bend) else self.speed

    @property
    def odometer(self) -> float:
        return self.leg_end - self.left

    @property
    def arrived(self) -> bool:
        return self.left == 0 or (self.leg.halting and self.speed == 0)

    @property
    def upcoming_leg(self) -> RouteLeg | None:
        """The leg to the walker's next waypoint."""
        past = (
            self.left < self.leg.length / 2
            if isinstance(self.leg, Bend)
            else self.arrived and self.leg.passes_waypoint
        )
        return self.leg.following if past or self.leg.end.number == DETOUR else self.leg

    def onto(self, leg: RouteLeg) -> Place:
        """Return the place at the start of another leg, at the same instant and speed."""
        return Place(self.time, leg, leg.length, self.speed, self.facing, self.odometer + leg.length)


class Stretch:
    """A part of a walk: along one leg at a constant acceleration, or standing. Times outside it clamp to its ends."""

    def __init__(
        self, place: Place, state: State, duration: float, end_left: float, end_speed: float
    ) -> None:
        self.place, self.state, self.duration = place, state, duration
        self.start, self.end = place.time, place.time + duration
        self.end_left, self.end_speed = end_left, end_speed
        self.accel = (end_speed - place.speed) / duration if duration else 0.0
        self.turn = Turn(place.time, place.facing, place.heading)

    @property
    def standing(self) -> bool:
        return self.place.speed == 0 and self.end_speed == 0 and self.end_left == self.place.left

    @cached_property
    def move(self) -> Move:
        """The same motion as a polynomial in the plane."""
        place, leg, span = self.place, self.place.leg, (self.start, self.end)
        source, way, *bending = leg.curve(place.left)
        if self.standing:
            return Move(span, (source,), source, self.state, self.turn)
        v, half_a, destination = place.speed, self.accel / 2, complex(*leg.point(self.end_left))
        terms: Terms = source, way * v, way * half_a
        if not bending:
            passes = (
                Passing(leg.end, self.end)
                if self.end_left == 0 < place.left and leg.passes_waypoint
                else None
            )
            return Move(span, terms if half_a else terms[:2], destination, self.state, self.turn, passes)
        # Put the distance walked, s = v t + a t² / 2, into the bend's curve.
        [bend], middle = bending, leg.length / 2
        terms = source, way * v, way * half_a + bend * v * v, 2 * bend * v * half_a, bend * half_a * half_a
        passes = (
            Passing(leg.end, self.time_at(place.leg_end - middle))
            if self.end_left <= middle < place.left
            else None
        )
        tangent = way, 2 * bend * v, 2 * bend * half_a
        return Move(
            span, terms if half_a else terms[:3], destination, self.state, self.turn, passes, True, tangent
        )

    def progress(self, time: float) -> tuple[float, float]:
        """Return the distance left on the leg, and the speed."""
        if time >= self.end:
            return self.end_left, self.end_speed
        if time <= self.start or self.end == math.inf:
            return self.place.left, self.place.speed
        remaining = self.duration - (time - self.start)
        speed = self.end_speed - self.accel * remaining
        return self.end_left + (speed + self.end_speed) / 2 * remaining, max(speed, 0.0)

    def place_at(self, time: float) -> Place:
        return self._end_place if time >= self.end else self._place_at(max(time, self.start))

    @cached_property
    def _end_place(self) -> Place:
        return self._place_at(self.end)

    def _place_at(self, time: float) -> Place:
        leg, (left, speed) = self.place.leg, self.progress(time)
        facing = self.turn.at(time) + (leg.heading_at(left) - self.place.heading)
        return Place(time, leg, left, speed, facing, self.place.leg_end)

    def time_at(self, odometer: float) -> float:
        """Return when the odometer reads that much, or the nearer end of this stretch if it never does."""
        to_go = self.place.left - (self.place.leg_end - odometer)
        if to_go <= 0:
            return self.start
        if to_go >= self.place.left - self.end_left:
            return self.end
        return self.start + time_to_cover(to_go, self.place.speed, self.accel)

    def until(self, time: float) -> Stretch:
        if time >= self.end:
            return self
        return Stretch(self.place, self.state, time - self.start, *self.progress(time))


@lru_cache(_REMEMBERED)
def instant(place: Place, state: State = State.ACCELERATING) -> Stretch:
    """Return a stretch of no duration, which records the walker's place until the next one is appended."""
    return Stretch(place, state, 0.0, place.left, place.speed)


def stand(place: Place, state: State, duration: float = math.inf) -> Stretch:
    return Stretch(place._replace(speed=0.0), state, duration, place.left, 0.0)


class Goal(NamedTuple):
    """Where the next run ends: at the end of the leg, or at a stop before it."""

    distance: float
    speed: float
    brake: float
    urgency: State | None
    """How hard a door makes the walker brake, if that is harder than usual."""


def stop_for_door(speed: float, to_door: float, handling: Handling) -> tuple[float, State | None]:
    """Return how far ahead a walker stops for a closed door, and how urgently he must brake."""
    to_line = to_door - handling.door_gap
    if ramp(0.0, speed, handling.brake) <= to_line + NO_DISTANCE:
        return (to_line if speed or to_line > NO_DISTANCE else 0.0), None
    distance = min(max(ramp(0.0, speed, handling.emergency_brake), to_line), to_door)
    return distance, State.EMERGENCY if distance > to_line + NO_DISTANCE else State.BRAKING_HARD


def next_goal(place: Place, door_at: float, handling: Handling) -> Goal:
    """Return the goal of the next run. `door_at` is the odometer's reading at the next closed door.

    Asking again on the way gives the same goal, so a model may replan in every frame.
    """
    stop, urgency, brake = math.inf, None, handling.brake
    if door_at < math.inf:
        stop, urgency = stop_for_door(place.speed, max(door_at - place.odometer, 0.0), handling)
        if urgency and stop > NO_DISTANCE:
            brake = place.speed * place.speed / stop / 2 or brake
    if place.leg.halting:
        stop = min(stop, ramp(0.0, place.speed, handling.brake))
    if stop < place.left - NO_DISTANCE:
        return Goal(max(stop, 0.0), 0.0, brake, urgency)
    beyond = stop - place.left
    end_speed = min(place.leg.end_speed, reachable(0.0, brake, beyond)) if beyond > NO_DISTANCE else 0.0
    return Goal(place.left, end_speed, brake, urgency)


def join_from_rest(
    position: Point, facing: float, route: RouteLeg, handling: Handling, on_the_spot: bool = False
) -> RouteLeg:
    """Return the leg that takes a standing walker onto a new route."""
    onward = lead_in(position, route.end, route.following, handling, facing)
    return turning_into(onward, facing, handling, on_the_spot)


def past_leading_points(place: Place, route: RouteLeg) -> RouteLeg:
    """Skip a new route's first points if the walker is on them or has just passed them, as on a navmesh's path."""
    speed, tangent = place.ground_speed, place.leg.curve(place.left)[1]
    for _ in route.onward():
        way = complex(*route.end.at) - complex(*place.position)
        is_on = abs(way) < speed * (0.1 if dot(way, tangent) < 0 else 1e-4)
        if route.end.wait or not is_on or not route.following:
            break
        route = route.following
    return route


def join_at_once(
    place: Place, route: RouteLeg, handling: Handling, corner_distance: float
) -> RouteLeg | None:
    """Return the leg that takes a walker onto a new route with no jump in speed, or None if he must stop first."""
    if not place.speed:
        return join_from_rest(place.position, place.facing, route, handling)
    if reach := corner_distance or (place.leg.length / 2 if isinstance(place.leg, Bend) else 0.0):
        return curving_into(place.position, place.heading, place.ground_speed, route, handling, reach)
    leg = lead_in(place.position, route.end, route.following, handling, place.facing)
    makes_the_turn = (
        place.speed <= handling.corner_speed(abs(short_way(place.leg.heading, leg.heading))) + 1e-9
    )
    makes_the_stop = ramp(leg.end_speed, place.speed, handling.brake) <= leg.length + NO_DISTANCE
    return leg if makes_the_turn and makes_the_stop else None


def stretches_of(run: Run, place: Place, urgency: State | None = None) -> Sequence[Stretch]:
    """Return a run's phases as stretches along the present leg."""
    return _stretches(tuple(run.phases), place, place.left - run.distance, urgency)


@lru_cache(_REMEMBERED)
def _stretches(
    phases: tuple[RunPhase, ...], place: Place, end_left: float, urgency: State | None
) -> Sequence[Stretch]:
    stretches = []
    for phase in phases:
        left = end_left if phase is phases[-1] else max(place.left - phase.distance, end_left)
        stretch = Stretch(place, urgency or phase.state, phase.duration, left, phase.end_speed)
        stretches.append(stretch)
        place = stretch.place_at(stretch.end)
    return stretches


@lru_cache(_REMEMBERED)
def leave_waypoint(place: Place, state: State) -> Sequence[Stretch]:
    """Return what follows an arrival at a waypoint: the wait and the turn, which overlap, then the next leg or rest."""
    leg, stretches = place.leg, []
    if leg.stay and state not in (State.WAITING, State.RESTING):
        stretches.append(stay := stand(place, State.WAITING, leg.stay))
        stay.turn = stay.turn._replace(
            toward=leg.next.heading if leg.next else place.heading, duration=leg.turn_time
        )
        place, state = stay.place_at(stay.end), State.WAITING
    if not leg.next:
        return [*stretches, stand(place, State.RESTING)]
    return [
        *stretches,
        instant(place.onto(leg.next), State.ACCELERATING if state is State.WAITING else state),
    ]


@lru_cache(_REMEMBERED)
def plan_leg(place: Place, door_at: float, handling: Handling) -> Sequence[Stretch]:
    goal = next_goal(place, door_at, handling)
    top_speed = min(handling.top_speed, place.leg.top_speed)
    run = solve_run(goal.distance, place.speed, goal.speed, top_speed, handling.accel, goal.brake)
    stretches = stretches_of(run, place, goal.urgency)
    reached = stretches[-1].place_at(math.inf)
    return stretches if reached.arrived else [*stretches, stand(reached, State.BLOCKED)]


def plan_route(current: Stretch, now: float, door_at: float, handling: Handling) -> Iterator[Stretch]:
    """Yield every stretch from `now` on. The last, if there is one, lasts for ever."""
    place = current.place_at(now)
    if current.state is State.WAITING:
        yield current
        place = current.place_at(current.end)
    for count in itertools.count(1):
        if count > 200_000 and place.time - now < count * 1e-8:  # a loop so quick that time stands still
            yield stand(place, State.RESTING)
            return
        *_, current = stretches = (
            leave_waypoint(place, current.state) if place.arrived else plan_leg(place, door_at, handling)
        )
        yield from (stretch for stretch in stretches if stretch.duration)
        if current.end == math.inf:
            return
        place = current.place_at(math.inf)
