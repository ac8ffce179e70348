"""A route walker for a game's own loop. He plans his run anew in each frame."""

import cmath
import math
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sandbox.library.maths import FACING_RATE, bearing, clamp, dot, short_way

ROUNDING = 1e-9  # lengths, speeds and times that differ by less than this are equal
SAME_POINT = 1e-5  # points this close together are one, since the way between them has no reliable heading
JUST_PASSED = 0.1  # seconds: a new route may begin this far behind him, as a path that was slow to find does
ALL_BUT_REACHED = 1e-4  # seconds: a new route's first point is too near to aim at if he gets there this soon


@dataclass
class Leg:
    """A straight line to a waypoint, or a bend round one."""

    end: complex
    length: float = 0.0
    heading: float = 0.0
    limit: float = math.inf  # the waypoint's own speed limit
    wait: float = 0.0
    corner_distance: float = 0.0  #: corner_distance
    # A bend is a quadratic Bézier, as long in the plan as the straights that it replaces.
    is_bend: bool = False  #: corner_distance
    repeats: bool = False  # it is on a loop
    top_speed: float = math.inf
    end_speed: float = 0.0
    turn_time: float = 0.0

    def __post_init__(self) -> None:
        self.next_heading = self.heading
        self.room_to_bend = self.length / 2  #: corner_distance

    def tangent_at(self, left: float) -> complex:
        """Return the way that the leg runs, `left` before its end."""
        if self.is_bend:  #: corner_distance
            share = left / self.length
            return toward(self.heading, share) + toward(self.next_heading, 1 - share)
        return toward(self.heading)

    def heading_at(self, left: float) -> float:
        if self.is_bend:  #: corner_distance
            return bearing(self.tangent_at(left))
        return self.heading


class Walker:
    """Walks a route as fast as the tuning allows. Read x, y, vx, vy, speed, heading and arrived."""

    _left: float  # to the end of the leg that he is on
    _pace: float  # along the unrounded route, which in a bend is more than his speed
    _shift: complex  # how far nudges have put him off his route
    _stayed: float  # the seconds that he has stood at the end of the leg
    _to_door: float  # along the route to a closed door, or infinity if there is none

    def __init__(self, tuning: dict[str, Any]) -> None:
        self._tuning = tuning
        self.speed = 0.0
        self.heading = 0.0
        points = self._waypoints(tuning["route"], tuning["loop"])
        way = straights(points[0].end, 0, points, tuning["loop"])
        self._take(self._joined(way))
        self.heading = self._legs[0].heading

    @property
    def arrived(self) -> bool:
        if len(self._legs) > 1:
            return False
        return self._left == 0 and self._pace == 0 and self._stayed >= self._legs[0].wait

    def step(self, dt: float) -> None:
        while 0 < dt < math.inf:
            if self._left > 0:
                dt -= self._run(dt)
            else:
                dt -= self._stay(dt)
        leg = self._legs[0]
        self._at = leg.end - leg.tangent_at(self._left / 2) * self._left + self._shift
        velocity = leg.tangent_at(self._left) * self._pace
        self.position = self.x, self.y = self._at.real, self._at.imag
        self.vx, self.vy = velocity.real, velocity.imag
        self.speed = abs(velocity)

    def set_route(self, route: Iterable[Any], loop: bool = False) -> None:
        """Head for a new route, with no jump in speed. An empty one means halt. It cancels `stop_ahead`."""
        points = self._waypoints(route, loop)
        for _ in range(len(points) - 1):  # a navmesh's path starts where he is, or where he just was
            if not self._is_on(points[0]):
                break
            passed = points.pop(0)
            if loop:
                points.append(passed)
        swerve = None
        if self.speed and points:
            swerve = self._swerve(points, loop)
        self._take(swerve or self._halt_before(points, loop))

    def stop_ahead(self, distance: float) -> None:
        """Stop for a door that has closed this far along the route. One already passed is ignored."""
        if distance > -SAME_POINT:
            self._to_door = max(distance, 0.0)

    def lift_stop(self) -> None:
        self._to_door = math.inf

    def nudge(self, dx: float, dy: float) -> None:
        """Push the walker aside. He keeps his speed, and is back on his route by the next waypoint."""
        push = complex(dx, dy)
        way = self._legs[0].tangent_at(self._left)
        along = 0.0  # the part of the push that counts as progress on the leg
        if self._left > 0:
            along = min(dot(push, way), self._left / 2)
        if self._legs[0].is_bend:  #: corner_distance
            along = 0.0
        self._left -= along
        self._to_door -= along
        self._shift += push - way * along
        self.step(0.0)

    def teleport(self, x: float, y: float) -> None:
        """Put the walker at rest at x, y, with no route."""
        self.speed = 0.0
        self._take([Leg(complex(x, y), 0.0, self.heading)])

    def _take(self, legs: list[Leg]) -> None:
        """Start on these legs, at his present speed."""
        self._legs = deque(legs)
        self._left = legs[0].length
        self._pace = self.speed
        self._stayed = 0.0
        self._to_door = math.inf
        self._shift = 0j
        self.step(0.0)

    def _is_on(self, point: Leg) -> bool:
        """Return whether he is at a waypoint or just past it, and need not wait there."""
        if point.wait:
            return False
        way = point.end - self._at
        is_behind = dot(way, complex(self.vx, self.vy)) < 0
        if is_behind:
            return abs(way) < JUST_PASSED * self.speed
        return abs(way) < ALL_BUT_REACHED * self.speed

    def _run(self, dt: float) -> float:
        """Plan the rest of the leg and go along it, and return the time used. Planning anew changes nothing."""
        leg = self._legs[0]
        stop, brake = self._planned_stop()
        beyond = stop - self._left  # how far past the leg's end he must stop for a door
        stops_on_leg = beyond < -ROUNDING
        lag = short_way(self.heading, leg.heading_at(self._left))
        time = dt
        if stops_on_leg and stop <= ROUNDING:  # he waits at the door
            self._pace = 0.0
        else:
            length = stop if stops_on_leg else self._left
            end_speed = 0.0
            if beyond > ROUNDING:
                end_speed = min(leg.end_speed, reachable(0, brake, beyond))
            run = FastestRun(length, self._pace, end_speed, leg.top_speed, self._tuning["accel"], brake)
            if run.duration < dt + ROUNDING:
                time = run.duration
            remaining = run.remaining_at(time)
            covered = length - remaining
            self._pace = run.speed_at(time)
            self._shift *= 1 - covered / max(self._left, abs(self._shift))
            self._left = self._left - length + remaining
            self._to_door -= covered
        lag *= math.exp(-FACING_RATE * time)
        self.heading = short_way(0, leg.heading_at(self._left) - lag)
        return time

    def _planned_stop(self) -> tuple[float, float]:
        """Return where to stop, and how hard to brake. A door that slams makes the walker brake harder."""
        brake = self._tuning["brake"]
        to_line = self._to_door - self._tuning["door_gap"]
        if ramp(0, self._pace, brake) <= to_line + ROUNDING:
            return to_line, brake
        emergency_distance = ramp(0, self._pace, self._tuning["emergency_brake"])
        stop = clamp(emergency_distance, to_line, self._to_door)
        if stop > ROUNDING:
            brake = self._pace**2 / (2 * stop)
        return stop, brake

    def _stay(self, dt: float) -> float:
        """Wait and turn at the end of a leg, both at once, and then start the next. Return the time used."""
        leg = self._legs[0]
        if len(self._legs) == 1 and self._pace > 0:  # he brakes past the end  #: stop_at_end | coroutines
            length = ramp(0, self._pace, self._tuning["brake"])
            end = leg.end + toward(leg.next_heading, length)
            self._legs.append(Leg(end, length, leg.next_heading))
        to_go = math.inf
        if len(self._legs) > 1:
            to_go = max(leg.wait, leg.turn_time) - self._stayed
        time = min(dt, to_go)

        if leg.turn_time > 0:
            share = time / max(leg.turn_time - self._stayed, time)
        else:
            share = 1 - math.exp(-FACING_RATE * time)
        turn = short_way(self.heading, leg.next_heading)
        self.heading = short_way(0, self.heading + turn * share)
        self._stayed += time

        if to_go < dt + ROUNDING:
            self._legs.popleft()
            if leg.repeats:
                self._legs.append(leg)
            self._left = self._legs[0].length
            self._stayed = 0.0
        return time

    def _swerve(self, points: list[Leg], loop: bool) -> list[Leg] | None:
        """Return the legs onto a new route without stopping, if the walker can take them."""
        leg = self._legs[0]
        if self._tuning.get("corner_distance"):  #: corner_distance
            return self._curve(points, loop, self._tuning["corner_distance"])
        if leg.is_bend:  #: corner_distance
            return self._curve(points, loop, leg.length / 2)
        legs = self._joined(straights(self._at, self.heading, points, loop))
        turn = abs(short_way(leg.heading_at(self._left), legs[0].heading))
        limit = self._corner_speed(turn)
        # A runner who is told to stroll may turn as sharply as one at his top speed.
        limit *= max(self.speed / self._tuning["top_speed"], 1)  #: coroutines
        if self.speed <= limit + ROUNDING and self._brakes_in_time(legs[0]):
            return legs
        return None

    def _curve(self, points: list[Leg], loop: bool, reach: float) -> list[Leg] | None:  #: corner_distance
        """Return the legs round a new corner on his line, after as little braking as will do."""
        reach = min(reach, abs(points[0].end - self._at) / 3)
        if reach <= SAME_POINT:
            return None
        heading = self._legs[0].heading_at(self._left)
        braking_distance = ramp(0, self.speed, self._tuning["brake"])
        for eighths in range(9):
            length = reach + braking_distance * eighths / 8
            lead = Leg(self._at + toward(heading, length), length, heading, corner_distance=reach)
            lead.room_to_bend = length
            legs = self._joined([lead, *straights(lead.end, heading, points, loop)])
            if legs[1].is_bend and self._brakes_in_time(lead):
                return legs
        return None

    def _brakes_in_time(self, first: Leg) -> bool:
        braking_distance = ramp(first.end_speed, self.speed, self._tuning["brake"])
        return braking_distance <= first.length + ROUNDING

    def _halt_before(self, points: list[Leg], loop: bool) -> list[Leg]:
        """Return legs on which the walker brakes to rest, and then turns onto the new route."""
        heading = self.heading
        if self.speed:
            heading = self._legs[0].heading_at(self._left)
        stop, _ = self._planned_stop()
        braking_distance = ramp(0, self.speed, self._tuning["brake"])
        length = clamp(stop, 0, braking_distance)
        halt = Leg(self._at + toward(heading, length), length, heading, limit=0.0)
        legs = self._joined([halt, *straights(halt.end, heading, points, loop)])
        if self.speed:
            turn = abs(short_way(heading, halt.next_heading))
            halt.turn_time = turn / self._tuning["turn_rate"]
        return legs

    def _waypoints(self, route: Iterable[Any], loop: bool) -> list[Leg]:
        """A waypoint is (x, y), or dict(at=(x, y), speed=..., wait=...). Neighbours on one spot count as one."""
        points: list[Leg] = []
        for given in route:
            keys = given if isinstance(given, Mapping) else {"at": given}
            point = Leg(complex(*keys["at"]), limit=keys.get("speed", math.inf), wait=keys.get("wait", 0.0))
            usual = self._tuning.get("corner_distance", 0)  #: corner_distance
            point.corner_distance = keys.get("corner_distance", usual)  #: corner_distance
            if not points or not absorbs(points[-1], point):
                points.append(point)
        if loop and len(points) > 1 and absorbs(points[0], points[-1]):
            points.pop()
        return points

    def _joined(self, way: list[Leg]) -> list[Leg]:
        """Give each corner its speed limit or its turn on the spot."""
        tuning = self._tuning
        legs = []
        for leg, following in zip(way, onward(way), strict=True):
            legs.append(leg)
            leg.top_speed = tuning["top_speed"]
            if not following:
                if not tuning.get("stop_at_end", True) and not leg.wait:  #: stop_at_end
                    leg.end_speed = min(leg.limit, leg.top_speed) if leg.length else 0.0
                break
            leg.next_heading = following.heading
            turn = abs(short_way(leg.heading, following.heading))
            corner_speed = self._corner_speed(turn)
            leg.turn_time = 0.0 if corner_speed else turn / tuning["turn_rate"]
            leg.end_speed = 0.0 if leg.wait else min(corner_speed, leg.limit)
            reach = min(leg.corner_distance, leg.room_to_bend, following.room_to_bend)  #: corner_distance
            if leg.end_speed and reach:  #: corner_distance
                legs.append(self._cut_corner(leg, turn, reach))
                if leg is not way[-1]:  # on a loop, the first lap has trimmed the next leg already
                    following.length -= reach
        self._leave_room_to_brake(legs)
        return legs

    def _cut_corner(self, leg: Leg, turn: float, reach: float) -> Leg:  #: corner_distance
        """End a leg `reach` before its corner, and return the bend from there onto the next leg."""
        sharpness = math.sin(math.radians(turn) / 2) or 1e-30  # a straight line must not divide by 0
        grip_speed = math.sqrt(self._tuning["grip"] * reach / sharpness)
        speed = min(grip_speed, leg.limit, leg.top_speed)

        bend = Leg(leg.end + toward(leg.next_heading, reach), 2 * reach, leg.heading, is_bend=True)
        bend.top_speed = speed
        bend.end_speed = speed
        bend.next_heading = leg.next_heading
        bend.repeats = leg.repeats

        leg.end -= toward(leg.heading, reach)
        leg.length = max(leg.length - reach, 0.0)
        leg.end_speed = speed
        return bend

    def _leave_room_to_brake(self, legs: list[Leg]) -> None:
        """Lower each leg's end speed to one from which he can brake to the next leg's."""
        brake = self._tuning["brake"]
        pairs = list(zip(legs, onward(legs), strict=True))
        for _ in range(2):  # the second pass crosses a loop's seam
            for leg, after in reversed(pairs):
                if after:
                    leg.end_speed = min(leg.end_speed, reachable(after.end_speed, brake, after.length))

    def _corner_speed(self, turn: float) -> float:
        """Return the speed at which he can take a turn of that many degrees."""
        stop_angle = self._tuning["stop_angle"]
        if turn < stop_angle - ROUNDING:
            share = (stop_angle - turn) / (stop_angle - self._tuning["full_speed_angle"])
            return float(self._tuning["top_speed"] * min(share, 1))
        return 0.0


class FastestRun:
    """The fastest way over a length: speed up, cruise and brake. From too high a speed, it brakes harder."""

    def __init__(self, length: float, speed: float, end: float, top: float, accel: float, brake: float):
        end = min(end, reachable(speed, accel, length))
        brake = max(brake, (speed**2 - end**2) / (2 * length))
        spare = max(length - ramp(speed, end, accel), 0)  # for going faster than at the end, and back
        # Speeding up and braking again takes as much room as one ramp at this rate.
        joint_rate = accel * brake / (accel + brake)
        peak = min(reachable(end, joint_rate, spare), top)
        peak = max(peak, speed, end)
        if speed > top:  # a runner who is told to stroll starts by braking  #: coroutines
            peak = max(top, end)
            accel = -brake
        cruise = max(length - ramp(speed, peak, accel) - ramp(end, peak, brake), 0)

        self._length = length
        self._speed = speed
        self._end = end
        self._peak = peak
        self._accel = accel
        self._brake = brake
        self._speeding_up = (peak - speed) / accel  # seconds
        self._braking = (peak - end) / brake  # seconds
        self.duration = self._speeding_up + cruise / peak + self._braking

    def speed_at(self, t: float) -> float:
        if t < self._speeding_up:
            return self._speed + self._accel * t
        return min(self._end + self._brake * (self.duration - t), self._peak)

    def remaining_at(self, t: float) -> float:
        if t < self._speeding_up:
            covered = (self._speed + self.speed_at(t)) / 2 * t
            return max(self._length - covered, 0.0)
        time_left = self.duration - t
        braking = min(time_left, self._braking)
        cruising = time_left - braking
        mean_braking_speed = (self.speed_at(t) + self._end) / 2
        return self._peak * cruising + mean_braking_speed * braking


def straights(start: complex, facing: float, points: list[Leg], loop: bool) -> list[Leg]:
    """Return the legs from a start through the points. A loop's first two differ from later laps'."""
    has_laps = loop and len(points) > 1
    if has_laps:
        points = points + points[:2]
    legs = []
    for i, point in enumerate(points):
        way = point.end - start
        length = abs(way) if abs(way) > SAME_POINT else 0.0
        legs.append(replace(point, length=length, heading=bearing(way), repeats=has_laps and i >= 2))
        start = point.end
    if legs and not legs[0].length:  # a leg with no length has no heading of its own
        heading = legs[1].heading if len(legs) > 1 else facing
        legs[0].heading = heading
        legs[0].next_heading = heading
    return legs


def onward(legs: list[Leg]) -> list[Leg | None]:
    """Return the leg that follows each one."""
    start_of_lap = next((leg for leg in legs if leg.repeats), None)
    return [*legs[1:], start_of_lap]


def absorbs(kept: Leg, other: Leg) -> bool:
    """Merge `other` into `kept` if the two waypoints are on one spot, and return whether they are."""
    if abs(other.end - kept.end) > SAME_POINT:
        return False
    kept.limit = min(kept.limit, other.limit)
    kept.wait = max(kept.wait, other.wait)
    kept.corner_distance = min(kept.corner_distance, other.corner_distance)  #: corner_distance
    return True


def ramp(slow: float, fast: float, rate: float) -> float:
    """Return the distance needed to change between two speeds at a constant acceleration."""
    return (fast * fast - slow * slow) / (2 * rate)


def reachable(speed: float, rate: float, length: float) -> float:
    """Return the speed reached after a constant acceleration over a length."""
    return math.sqrt(speed * speed + 2 * rate * length)


def toward(heading: float, length: float = 1) -> complex:
    return cmath.rect(length, math.radians(heading))
