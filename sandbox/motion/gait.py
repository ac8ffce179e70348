"""Where and when a walker's feet go down. Steps are planned by the distance walked, so that the feet never slide."""

from __future__ import annotations

import math
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from sandbox.motion.forecasts import Forecast, Sample
from sandbox.motion.geometry import Point, lerp, lerp_point, offset_from, smoothstep

LEFT, RIGHT = -1, 1
HALF_STANCE = 0.11
"""The distance from a walker's centre line to each foot. Like all lengths here, it is in metres."""
IN_PLACE = 0.02
"""A standing walker's foot that is this near to where it belongs isn't moved."""
QUICKEST_SWING, STANDING_SWING, SLOWEST_SWING = 0.16, 0.2, 0.6
FURTHEST_LANDING = 0.55
FURTHEST_REACH = 0.7
_NUDGE_SPEED = 3.0
UNSETTLED = 1.0
"""For this many seconds after the plan changes, a foot may be where the new plan would never have put it."""
_shared_by_lanes = lru_cache(maxsize=32)


class Gait(NamedTuple):
    step: float
    """The length of a step: the distance from one foot's print to the other's."""
    reach: float
    """How far ahead of the body a foot lands, and how far behind it lifts.

    Under half a step, both feet leave the ground.
    """
    lift: float


_SPEEDS = (0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0)
_GAITS = (
    Gait(0.25, 0.15, 0.04),
    Gait(0.45, 0.29, 0.06),
    Gait(0.60, 0.36, 0.08),  # a stroll: 100 steps a minute
    Gait(0.86, 0.44, 0.12),  # a brisk walk: 140
    Gait(1.12, 0.40, 0.26),  # a run: 161
    Gait(1.38, 0.40, 0.34),
    Gait(1.80, 0.42, 0.42),  # a sprint: 200, and beyond it only the step grows
)


def gait_at(speed: float) -> Gait:
    """Return the gait for a speed, blended between a stroll, a brisk walk and a run."""
    if speed >= _SPEEDS[-1]:
        return _GAITS[-1]._replace(step=_GAITS[-1].step * speed / _SPEEDS[-1])
    index = bisect_right(_SPEEDS, speed)
    share = (speed - _SPEEDS[index - 1]) / (_SPEEDS[index] - _SPEEDS[index - 1])
    slow, fast = _GAITS[index - 1], _GAITS[index]
    return Gait(
        lerp(slow.step, fast.step, share),
        lerp(slow.reach, fast.reach, share),
        lerp(slow.lift, fast.lift, share),
    )


def _arc(share: float) -> float:
    """Return a swinging foot's height, from 0 to 1 and back. It rises early and comes down gently."""
    return math.sin(math.pi * share * (1.5 - 0.5 * share))


class FootPose(NamedTuple):
    at: Point
    height: float
    down: bool
    depth: float = 0.0
    """In side view, how far the foot is from the body's centre line, toward the viewer."""

    def pose(self, time: float) -> FootPose:
        return self


class Step(NamedTuple):
    """One swing of one foot, which then stays planted."""

    start: float
    end: float
    source: FootPose
    spot: Point
    mark: float
    """The distance that the walker has covered when his body is level with `spot`."""
    facing: float
    lift: float

    def pose(self, time: float) -> FootPose:
        if time >= self.end - 1e-9:
            return FootPose(self.spot, 0.0, True)
        share = max(time - self.start, 0.0) / (self.end - self.start)
        eased = smoothstep(share)
        height = self.lift * _arc(share) + self.source.height * (1 - eased)
        return FootPose(lerp_point(self.source.at, self.spot, eased), height, False)


def spot_under(position: Point, side: int, facing: float) -> Point:
    return offset_from(position, facing, 0.0, side * HALF_STANCE)


def staggered(facing: float) -> float:
    """Return the way that a standing walker's feet face in side view, so that one doesn't hide the other."""
    return 45 + facing / 2


def planted_under(position: Point, side: int, facing: float, now: float) -> Step:
    spot = spot_under(position, side, facing)
    return Step(now, now, FootPose(spot, 0.0, True), spot, 0.0, facing, 0.0)


@_shared_by_lanes
def next_step(plan: Forecast, now: float, side: int, foot: Step, other: Step) -> Step | float:
    """Return a moving walker's next step with the foot that is behind, or else the time at which to ask again."""
    ready = max(now, foot.end)
    here = plan.at(ready)
    leader = plan.reaching(other.mark, ready) or here
    guess = gait_at(leader.speed).step
    gait = gait_at((plan.reaching(other.mark + guess / 2, ready) or here).speed)
    halt = plan.next_halt(ready, max(other.mark, here.odometer) + 3 * gait.step)
    if halt and halt.time <= ready:
        return halt.time

    over = plan.reaching(foot.mark, ready) or here
    stretched = plan.reaching(foot.mark + gait_at(over.speed).reach, ready)
    lift_off = stretched.time if stretched else math.inf
    level = other.mark - foot.mark < IN_PLACE
    mark = other.mark + gait.step
    if halt:
        to_go = halt.odometer - other.mark
        if to_go < IN_PLACE:  # the other foot is where he stops: close up as he does
            if level:
                return halt.time
            lift_off = min(lift_off, max(halt.time - SLOWEST_SWING / 2, other.end, ready))
            landing = max(halt.time, lift_off + STANDING_SWING)
            return _step_to(plan, side, foot.pose(lift_off), lift_off, landing, halt.odometer, 0.06)
        # Share out what is left, so that the last step lands where he stops.
        mark = other.mark + to_go / max(round(to_go / gait.step - 1e-9), 1)
    if level:
        lift_off = min(lift_off, max(ready, other.end))
    if lift_off == math.inf:
        return halt.time if halt else math.inf

    within_reach = plan.reaching(mark - gait.reach, lift_off) or here
    earliest = plan.reaching(mark - FURTHEST_LANDING, lift_off) or here
    landing = min(within_reach.time, max(lift_off + SLOWEST_SWING, earliest.time))
    landing = max(landing, lift_off + QUICKEST_SWING)
    mark = max(mark, plan.at(landing).odometer)
    return _step_to(plan, side, foot.pose(lift_off), lift_off, landing, mark, gait.lift)


@_shared_by_lanes
def catching_step(plan: Forecast, now: float, until: float, side: int, foot: Step) -> Step | None:
    """Return a quick step to under the walker, if the foot would otherwise be left out of reach before `until`."""
    time = max(now, foot.end)
    while time < until:
        if math.dist(plan.at(time + 0.02).position, foot.spot) > FURTHEST_REACH:
            there = plan.at(time + QUICKEST_SWING)
            mark = there.odometer + gait_at(there.speed).reach / 2
            return _step_to(plan, side, foot.pose(time), time, there.time, mark, 0.08)
        time += 0.02
    return None


def step_round(halt: Sample, now: float, side: int, foot: Step) -> Step | None:
    """Return the step that puts a foot under a walker who stands or turns, unless it is there already."""
    landing = now + STANDING_SWING
    turn = halt.move.turn
    facing = turn.at(landing + STANDING_SWING / 2) if turn.duration else turn.toward
    spot = spot_under(halt.position, side, facing)
    if math.dist(foot.spot, spot) <= IN_PLACE or halt.move.end < now + STANDING_SWING / 2:
        return None
    return Step(now, landing, foot.pose(now), spot, halt.odometer, facing, 0.07)


@_shared_by_lanes
def after_surprise(plan: Forecast, now: float, side: int, foot: Step, again: bool) -> Step:
    """Adapt a foot to a changed plan: one in the air gets a new landing spot, and a planted one stays where it is.

    With `again`, the plan keeps changing, as under a stick. A swing then keeps its timing, or it would never land.
    """
    pose, here = foot.pose(now), plan.at(now)
    if pose.down:
        (x, y), (dx, dy) = here.position, offset_from((0.0, 0.0), here.heading, 1.0)
        ahead = (foot.spot[0] - x) * dx + (foot.spot[1] - y) * dy
        return foot._replace(mark=min(foot.mark, here.odometer + ahead))
    there = plan.at(foot.end if again else max(foot.end, now + QUICKEST_SWING))
    mark = there.odometer + gait_at(there.speed).reach
    if halt := plan.next_halt(there.time, mark):
        mark = halt.odometer
    step = _step_to(plan, side, pose, now, there.time, mark, 0.02)
    if not again:
        return foot._replace(mark=mark) if math.dist(step.spot, foot.spot) < 2 * IN_PLACE else step
    eased = smoothstep((now - foot.start) / (foot.end - foot.start))
    if math.dist(step.spot, foot.spot) > _NUDGE_SPEED * (foot.end - now):
        return _step_to(plan, side, pose, now, max(foot.end, now + QUICKEST_SWING / 2), mark, 0.02)
    source = lerp_point(step.spot, pose.at, 1 / max(1 - eased, 1e-6))  # so that it passes through where it is
    return foot._replace(
        source=foot.source._replace(at=source), spot=step.spot, mark=step.mark, facing=step.facing
    )


def _step_to(
    plan: Forecast, side: int, source: FootPose, start: float, end: float, mark: float, lift: float
) -> Step:
    level = plan.reaching(mark, start) or plan.at(end)
    level = plan.at(level.time) if level.time >= level.move.end else level  # at a stop, take his stance there
    spot = spot_under(level.position, side, level.facing)
    return Step(start, end, source, spot, level.odometer, level.facing, lift)


def cycle_pose(
    position: Point, facing: float, side: int, phase: float, speed: float, side_view: bool = False
) -> FootPose:
    """Return a foot's pose in a looping walk clip, played at `speed` and carried along by the body, as engines do it.

    While the clip's speed is the body's and he goes straight, a foot that is down stays put.
    """
    gait = gait_at(speed)
    weight = min(speed / _SPEEDS[1], 1.0)  # blends into the idle pose
    phase = (phase + (0.5 if side == RIGHT else 0.0)) % 1.0
    grounded = gait.reach / gait.step
    if phase < grounded:
        forward, height = lerp(gait.reach, -gait.reach, phase / grounded), 0.0
    else:
        share = (phase - grounded) / (1 - grounded)
        forward = lerp(-gait.reach, gait.reach, smoothstep(share))
        height = gait.lift * _arc(share) * weight
    stance = lerp(staggered(facing), facing, weight) if side_view else facing
    at = spot_under(offset_from(position, facing, forward * weight), side, stance)
    return FootPose(at, height, height < 1e-3)
