"""Where and when a walker's feet go down. Steps are planned by the distance walked, so that the feet never slide.

Each footprint has a mark: the reading of the walker's odometer when his body is level with it. A swing is
a foot's time in the air. Lengths are in metres, and times in seconds.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from sandbox.motion.forecasts import Forecast, Sample
from sandbox.motion.geometry import Point, lerp, lerp_point, offset_from, smoothstep

LEFT = -1
RIGHT = 1
HALF_STANCE = 0.11
"""The distance from a walker's centre line to each foot."""
IN_PLACE = 0.02
"""A standing walker's foot that is this near to where it belongs isn't moved."""
FURTHEST_LANDING = 0.55
"""A foot lands at most this far ahead of the body, even if that makes its swing slow."""
FURTHEST_REACH = 0.7
"""A planted foot that is further than this from the body would overstretch the leg."""

QUICKEST_SWING = 0.16
"""A quicker swing than this would look like a jump from one print to the next."""
STANDING_SWING = 0.2
"""The swing of a foot that shuffles into place under a standing walker."""
SLOWEST_SWING = 0.6
"""A slower swing than this would look like balancing on one leg."""
UNSETTLED = 1.0
"""For this many seconds after the plan changes, a foot may be where the new plan would never have put it."""

_CLOSING_LIFT = 0.06
"""How high a foot rises as it joins the other at a stop. Such small steps stay low, whatever the gait."""
_SHUFFLING_LIFT = 0.07
"""How high a foot rises as it moves under a walker who stands or turns."""
_CATCHING_LIFT = 0.08
"""How high a foot rises as it hurries to catch up with the body."""
_REDIRECTED_LIFT = 0.02
"""How much a foot rises when it gets a new landing spot. It is in the air already, so it needs little."""
_NUDGE_SPEED = 3.0
"""A swing can be bent toward a new spot at up to this speed. A bigger change starts a new swing."""
_STEPS_AHEAD = 3
"""A walker starts to fit his steps to a stop when it is this many steps away."""
_LAST_STEP = 0.42
"""The usual length of the step that lands where he stops. One as long as a running step would be a lunge."""
_STRETCH = 0.25
"""The last step may be longer than usual by this share, and those before it by half of it, to save a tiny step."""
_REACH_CHECK = 0.02
"""The time between two checks that a planted foot is still within reach."""
_ON_THE_GROUND = 1e-3
"""A foot lower than this counts as down."""
_ROUNDING = 1e-9
"""A difference this small, in a time or a count of steps, is rounding error."""

_shared_by_lanes = lru_cache(maxsize=32)
"""Lanes with equal forecasts ask for the same steps at about the same time, so each is worked out once."""


class Gait(NamedTuple):
    """The shape of a walker's steps at one speed."""

    step: float
    """The length of a step: the distance from one foot's print to the other's."""
    reach: float
    """How far ahead of the body a foot lands, and how far behind it lifts.

    Under half a step, both feet leave the ground.
    """
    lift: float
    """How high a foot rises in its swing."""
    glide: float = 0.0
    """How much of a swing is at an even speed, from 0 to 1. The rest eases out of one print and into the next.

    A runner's body would leave an easing foot far behind, and then be left behind by it: he would do the splits.
    """


_SPEEDS = (0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 10.0)
"""The speed of each of `_GAITS`, in metres a second."""
_GAITS = (
    Gait(0.25, 0.15, 0.04),
    Gait(0.45, 0.29, 0.06),
    Gait(0.60, 0.36, 0.08),  # a stroll: 100 steps a minute
    Gait(0.86, 0.44, 0.12),  # a brisk walk: 140
    Gait(0.96, 0.33, 0.26, 0.2),  # a run: 188
    Gait(1.14, 0.32, 0.33, 0.33),
    Gait(1.50, 0.33, 0.42, 0.45),  # a sprint: 240
    Gait(2.20, 0.35, 0.48, 0.62),  # 273, and beyond it the steps grow longer but no quicker
)


def gait_at(speed: float) -> Gait:
    """Return the gait for a speed, blended between a stroll, a brisk walk and a run."""
    if speed >= _SPEEDS[-1]:
        sprint = _GAITS[-1]
        longer = speed / _SPEEDS[-1]
        return sprint._replace(step=sprint.step * longer, glide=1 - (1 - sprint.glide) / longer)
    index = bisect_right(_SPEEDS, speed)
    share = (speed - _SPEEDS[index - 1]) / (_SPEEDS[index] - _SPEEDS[index - 1])
    slow = _GAITS[index - 1]
    fast = _GAITS[index]
    return Gait(
        lerp(slow.step, fast.step, share),
        lerp(slow.reach, fast.reach, share),
        lerp(slow.lift, fast.lift, share),
        lerp(slow.glide, fast.glide, share),
    )


def _progress(share: float, glide: float) -> float:
    """Return how much of its way a swinging foot has covered after a share of its time."""
    return lerp(smoothstep(share), share, glide)


def _arc(share: float) -> float:
    """Return a swinging foot's height, from 0 to 1 and back. It rises early and comes down gently."""
    return math.sin(math.pi * share * (1.5 - 0.5 * share))


class FootPose(NamedTuple):
    """Where a foot is at one instant: over which point of the ground, and how high."""

    at: Point
    height: float
    down: bool
    depth: float = 0.0
    """In side view, how far the foot is from the body's centre line, toward the viewer."""

    def pose(self, time: float) -> FootPose:
        """Return this pose, so that a pose can stand wherever a `Step` can."""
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
    glide: float = 0.0

    def pose(self, time: float) -> FootPose:
        if time >= self.end - _ROUNDING:
            return FootPose(self.spot, 0.0, True)
        share = max(time - self.start, 0.0) / (self.end - self.start)
        eased = _progress(share, self.glide)
        height = self.lift * _arc(share) + self.source.height * (1 - eased)
        return FootPose(lerp_point(self.source.at, self.spot, eased), height, False)


def spot_under(position: Point, side: int, facing: float) -> Point:
    """Return where the foot on one side belongs, for a walker who stands at `position`."""
    return offset_from(position, facing, 0.0, side * HALF_STANCE)


def staggered(facing: float) -> float:
    """Return the way that a standing walker's feet face in side view, so that one doesn't hide the other."""
    return 45 + facing / 2  # halfway to 90, which faces the viewer


def planted_under(position: Point, side: int, facing: float, now: float) -> Step:
    """Return a step that is over already, with the foot under the walker."""
    spot = spot_under(position, side, facing)
    return Step(now, now, FootPose(spot, 0.0, True), spot, mark=0.0, facing=facing, lift=0.0)


@_shared_by_lanes
def next_step(plan: Forecast, now: float, side: int, foot: Step, other: Step) -> Step | float:
    """Return a moving walker's next step with the foot that is behind, or else the time at which to ask again."""
    ready = max(now, foot.end)
    here = plan.at(ready)

    # The gait is the one for his speed halfway through the step. Where that is depends on the gait, so it is
    # estimated from his speed at the step's start.
    over_other = plan.reaching(other.mark, ready) or here
    estimate = gait_at(over_other.speed).step
    halfway = plan.reaching(other.mark + estimate / 2, ready) or here
    gait = gait_at(halfway.speed)

    horizon = max(other.mark, here.odometer) + _STEPS_AHEAD * gait.step
    halt = plan.next_halt(ready, horizon)
    if halt and halt.time <= ready:
        return halt.time

    # The foot lifts when the body has left it a full reach behind. From a stand, it lifts as soon as it can.
    over_foot = plan.reaching(foot.mark, ready) or here
    stretched = plan.reaching(foot.mark + gait_at(over_foot.speed).reach, ready)
    lift_off = stretched.time if stretched else math.inf
    side_by_side = other.mark - foot.mark < IN_PLACE
    if side_by_side:
        lift_off = min(lift_off, max(ready, other.end))

    # It lands a step beyond the other foot, unless a stop is near.
    mark = other.mark + gait.step
    if halt:
        to_go = halt.odometer - other.mark
        if to_go < IN_PLACE:  # the other foot is where he stops
            if side_by_side:
                return halt.time
            lift_off = min(lift_off, max(halt.time - SLOWEST_SWING / 2, other.end, ready))
            return _closing_step(plan, side, foot, lift_off, halt)
        mark = other.mark + _step_toward_stop(to_go, gait.step)
        shortened = min((mark - other.mark) / gait.step, 1.0)
        gait = gait._replace(lift=gait.lift * shortened)

    if lift_off == math.inf:
        return halt.time if halt else math.inf
    landing = _landing_time(plan, here, lift_off, mark, gait.reach)
    mark = max(mark, plan.at(landing).odometer)  # it never lands behind the body
    return _step_to(plan, side, foot.pose(lift_off), lift_off, landing, mark, gait.lift)


def _step_toward_stop(to_go: float, usual: float) -> float:
    """Return the length of the next step. What is left is shared out, and a short last step lands where he stops."""
    last = min(_LAST_STEP, usual)
    if to_go <= last * (1 + _STRETCH) + _ROUNDING:
        return to_go
    before_last = max(to_go - last, to_go / 2)
    steps = math.ceil(before_last / (usual * (1 + _STRETCH / 2)) - _ROUNDING)
    return before_last / max(steps, 1)


def _closing_step(plan: Forecast, side: int, foot: Step, lift_off: float, halt: Sample) -> Step:
    """Return the step that brings a foot beside the other one as the walker stops."""
    landing = max(halt.time, lift_off + STANDING_SWING)
    return _step_to(plan, side, foot.pose(lift_off), lift_off, landing, halt.odometer, _CLOSING_LIFT)


def _landing_time(plan: Forecast, here: Sample, lift_off: float, mark: float, reach: float) -> float:
    """Return when a foot lands: as the body gets within `reach` of `mark`, if the swing can take that long."""
    within_reach = plan.reaching(mark - reach, lift_off) or here
    within_stretch = plan.reaching(mark - FURTHEST_LANDING, lift_off) or here
    latest = max(lift_off + SLOWEST_SWING, within_stretch.time)
    landing = min(within_reach.time, latest)
    return max(landing, lift_off + QUICKEST_SWING)


@_shared_by_lanes
def catching_step(plan: Forecast, now: float, until: float, side: int, foot: Step) -> Step | None:
    """Return a quick step to under the walker, if the foot would otherwise be left out of reach before `until`."""
    time = max(now, foot.end)
    while time < until:
        body = plan.position_at(time + _REACH_CHECK)
        if math.dist(body, foot.spot) > FURTHEST_REACH:
            at_landing = plan.at(time + QUICKEST_SWING)
            mark = at_landing.odometer + gait_at(at_landing.speed).reach / 2
            return _step_to(plan, side, foot.pose(time), time, at_landing.time, mark, _CATCHING_LIFT)
        time += _REACH_CHECK
    return None


def step_round(halt: Sample, now: float, side: int, foot: Step) -> Step | None:
    """Return the step that puts a foot under a walker who stands or turns, unless it is there already."""
    landing = now + STANDING_SWING
    turn = halt.move.turn
    facing = turn.toward
    if turn.duration:  # in a turn on the spot, the foot leads the body a little
        facing = turn.at(landing + STANDING_SWING / 2)
    spot = spot_under(halt.position, side, facing)

    in_place = math.dist(foot.spot, spot) <= IN_PLACE
    about_to_leave = halt.move.end < now + STANDING_SWING / 2
    if in_place or about_to_leave:
        return None
    return Step(now, landing, foot.pose(now), spot, halt.odometer, facing, _SHUFFLING_LIFT)


@_shared_by_lanes
def after_surprise(plan: Forecast, now: float, side: int, foot: Step, again: bool) -> Step:
    """Adapt a foot to a changed plan: one in the air gets a new landing spot, and a planted one stays where it is.

    With `again`, the plan keeps changing, as under a stick. A swing then keeps its timing, or it would never land.
    """
    pose = foot.pose(now)
    here = plan.at(now)
    if pose.down:
        # His new heading may leave the foot further behind him, and then it must lift sooner.
        x, y = here.position
        forward_x, forward_y = offset_from((0.0, 0.0), here.heading, 1.0)
        ahead = (foot.spot[0] - x) * forward_x + (foot.spot[1] - y) * forward_y
        return foot._replace(mark=min(foot.mark, here.odometer + ahead))

    landing = foot.end
    if not again:
        landing = max(landing, now + QUICKEST_SWING)
    at_landing = plan.at(landing)
    mark = at_landing.odometer + gait_at(at_landing.speed).reach
    halt = plan.next_halt(at_landing.time, mark)
    if halt:
        mark = halt.odometer
    step = _step_to(plan, side, pose, now, at_landing.time, mark, _REDIRECTED_LIFT)
    shift = math.dist(step.spot, foot.spot)

    if not again:
        if shift < 2 * IN_PLACE:  # the old spot will do
            return foot._replace(mark=mark)
        return step
    if shift > _NUDGE_SPEED * (foot.end - now):
        landing = max(foot.end, now + QUICKEST_SWING / 2)
        return _step_to(plan, side, pose, now, landing, mark, _REDIRECTED_LIFT)
    return _nudged(foot, step, pose, now)


def _nudged(swing: Step, wanted: Step, pose: FootPose, now: float) -> Step:
    """Return a swing that keeps its timing and its present `pose`, but lands where `wanted` does."""
    eased = _progress((now - swing.start) / (swing.end - swing.start), swing.glide)
    to_come = max(1 - eased, 1e-6)  # kept above 0, to divide by
    # The swing's start is moved back along the line from the new spot through the foot, so the foot doesn't jump.
    source = swing.source._replace(at=lerp_point(wanted.spot, pose.at, 1 / to_come))
    return swing._replace(source=source, spot=wanted.spot, mark=wanted.mark, facing=wanted.facing)


def _step_to(
    plan: Forecast, side: int, source: FootPose, start: float, end: float, mark: float, lift: float
) -> Step:
    """Return the step that lands beside the point at which the walker's odometer will read `mark`."""
    body = plan.reaching(mark, start) or plan.at(end)
    if body.time >= body.move.end:  # the next move may be a stop, and then the foot takes his stance there
        body = plan.at(body.time)
    spot = spot_under(body.position, side, body.facing)
    slowest = min(plan.at(start).speed, plan.at(end).speed)
    return Step(start, end, source, spot, body.odometer, body.facing, lift, gait_at(slowest).glide)


def cycle_pose(
    position: Point, facing: float, side: int, phase: float, speed: float, side_view: bool = False
) -> FootPose:
    """Return a foot's pose in a looping walk clip, played at `speed` and carried along by the body, as engines do it.

    `phase` counts cycles, each of two steps. While the clip's speed is the body's and he goes straight,
    a foot that is down stays put.
    """
    gait = gait_at(speed)
    weight = min(speed / _SPEEDS[1], 1.0)  # below the slowest walk, the clip blends into the idle pose
    if side == RIGHT:
        phase += 0.5
    phase %= 1.0

    # A foot is down while the body covers two reaches, out of the cycle's two steps.
    grounded = gait.reach / gait.step
    if phase < grounded:
        forward = lerp(gait.reach, -gait.reach, phase / grounded)
        height = 0.0
    else:
        share = (phase - grounded) / (1 - grounded)
        forward = lerp(-gait.reach, gait.reach, smoothstep(share))
        height = gait.lift * _arc(share) * weight

    stance = facing
    if side_view:
        stance = lerp(staggered(facing), facing, weight)
    on_centre_line = offset_from(position, facing, forward * weight)
    at = spot_under(on_centre_line, side, stance)
    return FootPose(at, height, down=height < _ON_THE_GROUND)
