"""Where a walker's body and feet are drawn: clear of closed doors, and with each planted foot held still."""

import math
from collections.abc import Iterable, Sequence

from sandbox.motion.gait import FootPose, Step
from sandbox.motion.geometry import Point, as_point, short_way, smoothstep
from sandbox.motion.tracks import JUST_BEFORE
from sandbox.view.camera import in_metres
from sandbox.view.figures.door import CLOSING_TIME, OPENING_TIME
from sandbox.world.doors import Door
from sandbox.world.walker import WalkerActor

BODY_ROOM, FOOT_ROOM = 0.42, 0.27
"""The least distances, in metres, from a closed door at which the walker's body and heels are drawn."""
MOST_TWIST = 80.0
"""A planted boot pivots on its heel once the body has turned this many degrees away from it."""
_HELD_BACK = 1.0
"""A foot that a door has kept back stays there for up to this many seconds after the door opens."""


def drawn_foot(walker: WalkerActor, side: int, time: float, doors: Sequence[Door], room: float) -> FootPose:
    """Return a foot's pose in metres. A door that opens doesn't drag a planted foot: its next step catches up."""
    foot = walker.foot_at(side, time)
    at = in_metres(foot.at, walker.metre)
    if not doors:
        return FootPose(at, foot.height, foot.down, foot.depth)

    def push(point: Point, when: float) -> complex:
        return complex(*clear_of(doors, walker, when, point, room)) - complex(*point)

    shift = push(at, time)
    if footprint := _last_footprint(walker, side, time):
        step, left = footprint
        spot = in_metres(walker.foot_at(side, step.end).at, walker.metre)
        held = push(spot, max(step.end, time - _HELD_BACK)) * (1 - left)
        shift = max(shift, held, key=abs)
    return foot._replace(at=as_point(complex(*at) + shift))


def toe_angle(walker: WalkerActor, side: int, time: float, facing: float) -> float:
    """Return how many degrees a boot points away from the body. A planted boot doesn't turn with him."""
    footprint = _last_footprint(walker, side, time)
    step = walker.feet[side].at(walker.moment(time))
    if not (footprint and isinstance(step, Step)):
        return 0.0
    before, left = footprint
    pointing = before.facing + short_way(before.facing, step.facing) * left
    twist = short_way(facing, pointing)
    # The twist is let go as he turns right round, where it would flip from one side to the other.
    return math.copysign(min(abs(twist), MOST_TWIST, 2 * (180 - abs(twist))), twist)


def _last_footprint(walker: WalkerActor, side: int, time: float) -> tuple[Step, float] | None:
    """Return the step that last put a foot down, and how far it has since swung, from 0 to 1. A clip has none."""
    moment = walker.moment(time)
    track = walker.feet[side]
    step = track.at(moment)
    if not isinstance(step, Step):
        return None
    if moment >= step.end:
        return step, 0.0
    before = track.at(step.start - JUST_BEFORE)
    if not isinstance(before, Step):
        return None
    return before, smoothstep((moment - step.start) / (step.end - step.start))


def clear_of(doors: Iterable[Door], walker: WalkerActor, time: float, point: Point, room: float) -> Point:
    """Move a drawn point, in metres, at least `room` from any closed door, to the walker's side of it.

    The simulated walker is a point and may stop right on a door, which his figure must not overlap.
    """
    metre = walker.metre
    for door in doors:
        way, width, changed = door.way, door.way.width / metre, door.history.began(time)
        if door.history.at(time):
            held, when = smoothstep(1.5 * (time - changed) / CLOSING_TIME), time
        else:  # he is let through once it has swung open, from the side that he was on when it opened
            held, when = 1 - smoothstep((time - changed - 0.6 * OPENING_TIME) / 0.22), changed
        if not held or walker.teleports.began(time) > when:
            continue
        across, lengthwise = in_metres(way.local((point[0] * metre, point[1] * metre)), metre)
        his = way.local(walker.position_at(when))[0] / metre
        if not -0.3 < lengthwise < width + 0.3 or abs(his) > 1:
            continue
        side = math.copysign(1, his if abs(his) > 1e-8 else _side_before(walker, door, when))
        share = held * smoothstep(1 + min(lengthwise, width - lengthwise) / 0.3)
        push = side * max(room - side * across, 0.0) * share
        point = point[0] + way.direction[1] * push, point[1] - way.direction[0] * push
    return point


def _side_before(walker: WalkerActor, door: Door, time: float) -> float:
    """Return which side of a door the walker came from, judged by his facing, for when he stands exactly on it."""
    heading = math.radians(walker.track.at(time).turn.toward)
    return math.sin(heading) * door.way.direction[0] - math.cos(heading) * door.way.direction[1]
