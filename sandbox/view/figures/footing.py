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

BODY_ROOM = 0.42
"""The least distance, in metres, from a closed door at which the walker's body is drawn."""
FOOT_ROOM = 0.27
"""The least distance, in metres, from a closed door at which his heels are drawn."""
MOST_TWIST = 80.0
"""A planted boot pivots on its heel once the body has turned this many degrees away from it."""
_HELD_BACK = 1.0
"""A foot that a door has kept back stays there for up to this many seconds after the door opens."""
_PAST_THE_ENDS = 0.3
"""A door's push fades out over this many metres past each of its ends, so that a figure slides round it."""
_DOOR_REACH = 1
"""A door pushes nothing while the walker is more than this many metres from its line."""
_ON_THE_DOOR = 1e-8
"""Within this many metres of a door's line, only rounding says which side he is on."""


def drawn_foot(walker: WalkerActor, side: int, time: float, doors: Sequence[Door], room: float) -> FootPose:
    """Return a foot's pose in metres. A door that opens doesn't drag a planted foot: its next step catches up."""
    foot = walker.foot_at(side, time)
    at = in_metres(foot.at, walker.metre)
    if not doors:
        return FootPose(at, foot.height, foot.down, foot.depth)

    def push(point: Point, when: float) -> complex:
        return complex(*clear_of(doors, walker, when, point, room)) - complex(*point)

    shift = push(at, time)
    footprint = _last_footprint(walker, side, time)
    if footprint:
        step, swung = footprint
        spot = in_metres(walker.foot_at(side, step.end).at, walker.metre)
        held_since = max(step.end, time - _HELD_BACK)
        held = push(spot, held_since) * (1 - swung)
        shift = max(shift, held, key=abs)
    return foot._replace(at=as_point(complex(*at) + shift))


def toe_angle(walker: WalkerActor, side: int, time: float, facing: float) -> float:
    """Return how many degrees a boot points away from the body. A planted boot doesn't turn with him."""
    footprint = _last_footprint(walker, side, time)
    step = walker.feet[side].at(walker.moment(time))
    if not (footprint and isinstance(step, Step)):
        return 0.0
    before, swung = footprint
    pointing = before.facing + short_way(before.facing, step.facing) * swung
    twist = short_way(facing, pointing)
    # The twist is let go as he turns right round, where it would flip from one side to the other.
    short_of_half_turn = 180 - abs(twist)
    shown = min(abs(twist), MOST_TWIST, 2 * short_of_half_turn)
    return math.copysign(shown, twist)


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
    progress = (moment - step.start) / (step.end - step.start)
    return before, smoothstep(progress)


def clear_of(doors: Iterable[Door], walker: WalkerActor, time: float, point: Point, room: float) -> Point:
    """Move a drawn point, in metres, at least `room` from any closed door, to the walker's side of it.

    The simulated walker is a point and may stop right on a door, which his figure must not overlap.
    """
    metre = walker.metre
    for door in doors:
        changed = door.history.began(time)
        age = time - changed
        if door.history.at(time):
            held = smoothstep(1.5 * age / CLOSING_TIME)
            when = time
        else:  # he is let through once it has swung open, from the side that he was on when it opened
            held = 1 - smoothstep((age - 0.6 * OPENING_TIME) / 0.22)
            when = changed
        if not held or walker.teleports.began(time) > when:
            continue

        way = door.way
        width = way.width / metre
        x, y = point
        across, lengthwise = in_metres(way.local((x * metre, y * metre)), metre)
        walker_across = way.local(walker.position_at(when))[0] / metre
        is_alongside = -_PAST_THE_ENDS < lengthwise < width + _PAST_THE_ENDS
        if not is_alongside or abs(walker_across) > _DOOR_REACH:
            continue

        if abs(walker_across) > _ON_THE_DOOR:
            side = math.copysign(1, walker_across)
        else:
            side = math.copysign(1, _side_before(walker, door, when))
        inside_ends = min(lengthwise, width - lengthwise)
        share = held * smoothstep(1 + inside_ends / _PAST_THE_ENDS)
        overlap = max(room - side * across, 0.0)
        push = side * overlap * share
        dx, dy = way.direction
        point = x + dy * push, y - dx * push
    return point


def _side_before(walker: WalkerActor, door: Door, time: float) -> float:
    """Return which side of a door the walker came from, judged by his facing, for when he stands exactly on it."""
    heading = math.radians(walker.track.at(time).turn.toward)
    dx, dy = door.way.direction
    return math.sin(heading) * dx - math.cos(heading) * dy
