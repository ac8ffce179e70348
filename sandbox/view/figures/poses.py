"""Poses: the numbers that describe how an actor looks at one instant."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sandbox.motion.gait import LEFT, RIGHT, FootPose
from sandbox.motion.geometry import Point, clamp, lerp, short_way, smoothstep, tamed
from sandbox.motion.runs import State
from sandbox.view.camera import in_metres
from sandbox.view.figures.footing import BODY_ROOM, FOOT_ROOM, clear_of, drawn_foot, toe_angle
from sandbox.view.figures.reactions import NO_REACTIONS, Reactions, reactions_of
from sandbox.view.figures.stunts import StuntPose, last_dash_jolt, stunt_pose
from sandbox.world.doors import Door
from sandbox.world.pet import Pet
from sandbox.world.walker import WalkerActor

TAIL_JOINTS = 9
TAIL_JOINT_LENGTH = 0.1
_GLANCE_AHEAD = 0.5
"""A walker looks the way that he will face in this many seconds."""
_MOST_GAZE = 70
"""His head turns by at most this many degrees, which is as far as his shoulder."""
_ALARM_SECONDS = 0.5
"""He looks alarmed for this long after hard braking, which may itself be too brief to see."""
_CLEAR_BEYOND = 1.6
"""A pet starts to climb when it is this many metres from another figure."""
_OVERLAPS_WITHIN = 0.7
"""Within this many metres of another figure, a pet has climbed all the way over it."""
_MOST_LEADERS = 5
"""A pet climbs over at most this many of those ahead in its line, so that a long line makes no tower."""
_MOMENTS_AGO = (0.0, 0.07, 0.14, 0.21)
"""A walker's acceleration and gaze are averaged over the moments that were this many seconds ago."""
_ACCEL_SPAN = 0.28
"""The first two of those moments are each 0.14 s after one of the last two. This is the sum of both gaps."""
_RECOVERY = 0.8
"""How many seconds a walker takes to straighten up after a sudden stop."""


class Rhythm(NamedTuple):
    """The clock for breathing, blinking and flutter.

    In a looping recording, each cycle fits the lap a whole number of times.
    """

    time: float
    lap: float

    def phase(self, period: float) -> float:
        if self.lap < math.inf:
            cycles = max(round(self.lap / period), 1)
            period = self.lap / cycles
        return self.time / period % 1

    def wave(self, period: float, delay: float = 0.0) -> float:
        return math.sin(math.tau * self.phase(period) - delay)


class WalkerPose(NamedTuple):
    """How a walker looks. Like a pet's pose, it is in metres, whatever the scene's unit."""

    rhythm: Rhythm
    view: str
    look: str
    size: float
    """The figure's size relative to normal. The pose's speeds and heights are those of a figure of normal size."""
    at: Point
    facing: float
    speed: float
    """The speed that drives the gait animation, which may differ from the ground speed."""
    accel: complex
    """The forward (real) and rightward (imaginary) acceleration, averaged because a body can't lean instantly."""
    gaze: float
    """The angle of the walker's head relative to his body, in degrees."""
    heft: float
    """How heavy the walker looks, from -1 for a nimble tuning to 1 for a sluggish one."""
    feet: tuple[FootPose, ...]
    """The poses of the left foot and the right foot."""
    toes: tuple[float, float]
    """How many degrees each boot points away from the body's facing."""
    alarm: State | None
    """The braking state while a door makes the walker brake harder than usual, and for a moment after."""
    reactions: Reactions
    stunt: StuntPose | None


class PetPose(NamedTuple):
    rhythm: Rhythm
    view: str
    size: float
    at: Point
    facing: float
    speed: float
    pitch: tuple[float, ...]
    """In side view, the pet's angle of climb in degrees, followed by that angle at each joint of its tail."""
    raised: float
    """In side view, how far the pet's offset holds it above its leader's feet."""
    turn_rate: float
    wing_phase: float
    tail: tuple[float, ...]
    """For each joint of the tail, the direction that the pet was facing when it passed that point."""
    gap: float
    """The pet's distance from its leader."""
    over_walker: float
    """How much the pet must climb to clear its walker, from 0 to 1."""
    over_pets: float
    """How many of the pets ahead in its line it must climb over."""


def walker_pose(
    walker: WalkerActor, time: float, doors: Sequence[Door] = (), lap: float = math.inf, view: str = "tilted"
) -> WalkerPose:
    metre = walker.figure_metre
    size = metre / walker.metre
    facing = walker.facing_at(time)
    leans_since = _leans_since(walker, time)
    moments = [max(time - ago, leans_since) for ago in _MOMENTS_AGO]
    surge = _surge(walker, time, leans_since, moments)
    sideways = _sideways_accel(walker, moments, facing)

    stunt = stunt_pose(walker, time)
    if stunt:
        facing = stunt.facing
    if walker.terrain:
        view = "side"
        reactions = reactions_of(walker, walker.terrain, time, facing)
        # He turns through facing the viewer, and never quite into profile.
        turned_left = abs(short_way(0, facing)) / 180
        facing = lerp(10, 170, turned_left)
        sideways = 0.0
        gaze = 0.0
    else:
        reactions = NO_REACTIONS
        gaze = sum(_gaze(walker, moment, facing) for moment in moments) / len(moments)

    x, y = walker.position_at(time)
    body = in_metres((x + reactions.shift * metre, y), walker.metre)
    toes = (0.0, 0.0)
    if not (walker.terrain or stunt):
        toes = toe_angle(walker, LEFT, time, facing), toe_angle(walker, RIGHT, time, facing)
    return WalkerPose(
        rhythm=Rhythm(time, lap),
        view=view,
        look=walker.settings.look,
        size=size,
        at=clear_of(doors, walker, time, body, BODY_ROOM * size),
        facing=facing,
        speed=walker.anim_speed_at(time) / metre,
        accel=complex(surge, sideways),
        gaze=gaze,
        heft=_heft(walker),
        feet=tuple(drawn_foot(walker, side, time, doors, FOOT_ROOM * size) for side in (LEFT, RIGHT)),
        toes=toes,
        alarm=_alarm(walker, time),
        reactions=reactions,
        stunt=stunt,
    )


def _alarm(walker: WalkerActor, time: float) -> State | None:
    """Return the most urgent state of hard braking that the walker has lately been in, if any."""
    since = max(time - _ALARM_SECONDS, walker.teleports.began(time))
    recent = {move.state for move in walker.track.between(since, time)}
    if State.EMERGENCY in recent:
        return State.EMERGENCY
    if State.BRAKING_HARD in recent:
        return State.BRAKING_HARD
    return None


def _leans_since(walker: WalkerActor, time: float) -> float:
    """Return how far back the motion counts toward his lean. A dash has its own poses for starting and stopping."""
    return max(walker.teleports.began(time), last_dash_jolt(walker, time, _RECOVERY))


def _velocity_at(walker: WalkerActor, time: float) -> complex:
    moment = walker.moment(time)
    return walker.track.at(moment).velocity(moment)


def _sideways_accel(walker: WalkerActor, moments: list[float], facing: float) -> float:
    """Return the walker's mean acceleration toward his right."""
    velocities = [_velocity_at(walker, moment) for moment in moments]
    change = velocities[0] + velocities[1] - velocities[2] - velocities[3]
    accel = change / _ACCEL_SPAN / walker.figure_metre
    angle = math.radians(facing)
    return accel.imag * math.cos(angle) - accel.real * math.sin(angle)


def _surge(walker: WalkerActor, time: float, since: float, moments: list[float]) -> float:
    """Return the forward acceleration that a walker's lean shows. Braking lingers for a moment after it ends."""
    here = complex(*walker.position_at(time))

    def mean_velocity(seconds: float) -> complex:
        earlier = walker.position_at(max(time - seconds, since))
        return (here - complex(*earlier)) / seconds

    lately = mean_velocity(_RECOVERY)
    now = mean_velocity(0.1)
    if walker.side_view:
        # Speeds have a sign, so that he leans into a reversal as soon as he has turned round.
        ahead = math.cos(math.radians(walker.facing_at(time)))
        speeds = [ahead * _velocity_at(walker, moment).real for moment in moments]
        speed_lost = (lately - now).real * ahead
    else:
        speeds = [walker.anim_speed_at(moment) for moment in moments]
        speed_lost = abs(lately) - abs(now)

    change = speeds[0] + speeds[1] - speeds[2] - speeds[3]
    accel = change / _ACCEL_SPAN / walker.figure_metre
    recoil = speed_lost / walker.figure_metre / (_RECOVERY / 2)
    recoil *= lerp(1, 1.7, smoothstep((recoil - 3) / 6))  # a sudden stop takes more getting over
    braking = max(-accel, 0)
    lingering = max(recoil - braking, 0)
    return accel - lingering


def _heft(walker: WalkerActor) -> float:
    handling = walker.handling
    accel = handling.accel
    brake = handling.brake
    if "accel_time" in walker.model.settings:
        accel = tamed(handling.top_speed / walker.settings.spring_for(1).time)
        brake = tamed(handling.top_speed / walker.settings.spring_for(0).time)
    sluggishness = 32 * walker.metre**2 / (accel * brake)
    return clamp(math.log(sluggishness) / 2.4, -1, 1)


def _gaze(walker: WalkerActor, time: float, facing: float) -> float:
    """Return the angle that turns the walker's head toward his coming direction, at most as far as his shoulder."""
    forecast = walker.forecasts.at(time)
    if not forecast:
        return 0.0
    turn = short_way(facing, forecast.facing_at(time + _GLANCE_AHEAD))
    return clamp(turn, -_MOST_GAZE, _MOST_GAZE)


def pet_pose(pet: Pet, time: float, lap: float = math.inf) -> PetPose:
    metre = pet.walker.figure_metre
    rhythm = Rhythm(time, lap)
    facing = pet.facing_at(time)
    earlier_facing = pet.facing_at(max(time - 0.2, 0.0))
    turn_rate = short_way(earlier_facing, facing) / 0.2

    pets_ahead = [leader for leader in _leaders(pet) if isinstance(leader, Pet)]
    ahead: list[WalkerActor | Pet] = [pet.walker, *pets_ahead]
    gaps = {other: _gap(pet, other, time) for other in ahead}

    speed = _mean_speed(pet, time)
    # The tail follows the body's path, so each joint is posed as the body was when it passed that point.
    tail_speed = max(speed, 2.0)
    moments = [max(time - joint * TAIL_JOINT_LENGTH / tail_speed, 0.0) for joint in range(TAIL_JOINTS + 1)]

    if pet.side_view:
        view = "side"
        pitch = tuple(_pitch(pet, moment) for moment in moments)
        raised = max(-pet.settings.offset[1] / metre, 0.0)
    else:
        view = "tilted"
        pitch = (0.0,) * len(moments)
        raised = 0.0
    if lap == math.inf:
        wing_phase = pet.wing_phase_at(time)
    else:
        wing_phase = rhythm.phase(0.35)
    return PetPose(
        rhythm=rhythm,
        view=view,
        size=metre / pet.metre,
        at=in_metres(pet.position_at(time), pet.metre),
        facing=facing,
        speed=speed,
        pitch=pitch,
        raised=raised,
        turn_rate=turn_rate,
        wing_phase=wing_phase,
        tail=tuple(map(pet.facing_at, moments[1:])),
        gap=gaps[pet.leader],
        over_walker=_overlap(gaps[pet.walker]),
        over_pets=sum(_overlap(gaps[other]) for other in pets_ahead),
    )


def _mean_speed(pet: Pet, time: float) -> float:
    """Return a pet's recent speed. It is averaged, so that a jump in it doesn't make the posture jump."""
    speeds = []
    for ago in (0.0, 0.04, 0.08, 0.12):
        speed = pet.speed_at(max(time - ago, 0.0)) / pet.walker.figure_metre
        speeds.append(min(speed, 8.0))
    return sum(speeds) / len(speeds)


def _gap(pet: Pet, other: WalkerActor | Pet, time: float) -> float:
    """Return a distance in metres. In side view height doesn't count, or the pet would dip whenever he jumped."""
    apart = complex(*other.position_at(time)) - complex(*pet.position_at(time))
    distance = abs(apart.real) if pet.side_view else abs(apart)
    return distance / pet.walker.figure_metre


def _overlap(gap: float) -> float:
    return smoothstep((_CLEAR_BEYOND - gap) / (_CLEAR_BEYOND - _OVERLAPS_WITHIN))


def _pitch(pet: Pet, time: float) -> float:
    x, y = pet.position_at(time)
    was_x, was_y = pet.position_at(max(time - 0.1, 0.0))
    rise = was_y - y
    run = abs(x - was_x) + 0.2 * pet.walker.figure_metre
    return 55 * math.tanh(rise / run * 1.3)


def _leaders(pet: Pet) -> list[WalkerActor | Pet]:
    """Return the nearest few actors ahead of a pet in its line, from its own leader on."""
    leader = pet.leader
    leaders = [leader]
    while isinstance(leader, Pet) and len(leaders) < _MOST_LEADERS:
        leader = leader.leader
        leaders.append(leader)
    return leaders
