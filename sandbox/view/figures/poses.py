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
_OVERLAPS_WITHIN, _CLEAR_BEYOND = 0.7, 1.6
"""A pet climbs as its distance from another figure shrinks from the second of these, in metres, to the first."""
_MOMENTS_AGO = (0.0, 0.07, 0.14, 0.21)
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
            period = self.lap / max(round(self.lap / period), 1)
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
    since, facing, metre = walker.teleports.began(time), walker.facing_at(time), walker.figure_metre
    size, (x, y), reactions = metre / walker.metre, walker.position_at(time), NO_REACTIONS

    leans_since = _leans_since(walker, time)
    moments = [max(time - ago, leans_since) for ago in _MOMENTS_AGO]
    velocities = [walker.track.at(moment).velocity(moment) for moment in map(walker.moment, moments)]
    pull = (velocities[0] + velocities[1] - velocities[2] - velocities[3]) / 0.28 / metre
    sideways = pull.imag * math.cos(math.radians(facing)) - pull.real * math.sin(math.radians(facing))
    stunt = stunt_pose(walker, time)
    if stunt:
        facing = stunt.facing
    if walker.terrain:
        reactions = reactions_of(walker, walker.terrain, time, facing)
        # He turns through facing the viewer, and never quite into profile.
        view, facing, sideways, gaze = "side", lerp(10, 170, abs(short_way(0, facing)) / 180), 0.0, 0.0
    else:
        gaze = sum(_gaze(walker, moment, facing) for moment in moments) / len(moments)
    recent = {move.state for move in walker.track.between(max(time - 0.5, since), time)}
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
        accel=complex(_surge(walker, time, leans_since), sideways),
        gaze=gaze,
        heft=_heft(walker),
        feet=tuple(drawn_foot(walker, side, time, doors, FOOT_ROOM * size) for side in (LEFT, RIGHT)),
        toes=toes,
        alarm=next((state for state in (State.EMERGENCY, State.BRAKING_HARD) if state in recent), None),
        reactions=reactions,
        stunt=stunt,
    )


def _leans_since(walker: WalkerActor, time: float) -> float:
    """Return how far back the motion counts toward his lean. A dash has its own poses for starting and stopping."""
    return max(walker.teleports.began(time), last_dash_jolt(walker, time, _RECOVERY))


def _surge(walker: WalkerActor, time: float, since: float) -> float:
    """Return the forward acceleration that a walker's lean shows. Braking lingers for a moment after it ends."""
    here = complex(*walker.position_at(time))
    moments, ahead = [max(time - ago, since) for ago in _MOMENTS_AGO], 0.0
    # Speeds have a sign, so that he leans into a reversal as soon as he has turned round.
    if walker.side_view:
        ahead = math.cos(math.radians(walker.facing_at(time)))
        speeds = [ahead * walker.track.at(each).velocity(each).real for each in map(walker.moment, moments)]
    else:
        speeds = [*map(walker.anim_speed_at, moments)]
    accel = (speeds[0] + speeds[1] - speeds[2] - speeds[3]) / 0.28 / walker.figure_metre
    lately, now = (
        (here - complex(*walker.position_at(max(time - span, since)))) / span for span in (_RECOVERY, 0.1)
    )
    lost = (lately - now).real * ahead if walker.side_view else abs(lately) - abs(now)
    recoil = lost / walker.figure_metre / (_RECOVERY / 2)
    recoil *= lerp(1, 1.7, smoothstep((recoil - 3) / 6))  # a sudden stop takes more getting over
    return accel - max(recoil - max(-accel, 0), 0)


def _heft(walker: WalkerActor) -> float:
    handling, settings = walker.handling, walker.settings
    accel, brake = handling.accel, handling.brake
    if "accel_time" in walker.model.settings:
        accel, brake = (tamed(handling.top_speed / settings.spring_for(stick).time) for stick in (1, 0))
    return clamp(math.log(32 * walker.metre**2 / (accel * brake)) / 2.4, -1, 1)


def _gaze(walker: WalkerActor, time: float, facing: float) -> float:
    """Return the angle that turns the walker's head toward his coming direction, at most as far as his shoulder."""
    forecast = walker.forecasts.at(time)
    turn = short_way(facing, forecast.facing_at(time + _GLANCE_AHEAD)) if forecast else 0.0
    return clamp(turn, -70, 70)


def pet_pose(pet: Pet, time: float, lap: float = math.inf) -> PetPose:
    at, facing = in_metres(pet.position_at(time), pet.metre), pet.facing_at(time)
    metre = pet.walker.figure_metre
    pets_ahead = [leader for leader in _leaders(pet) if isinstance(leader, Pet)]
    ahead: list[WalkerActor | Pet] = [pet.walker, *pets_ahead]
    gaps = {other: _gap(pet, other, time) for other in ahead}
    # Average the speed, so that a jump in it doesn't make the posture jump.
    speed = sum(min(pet.speed_at(max(time - ago, 0.0)) / metre, 8.0) for ago in (0.0, 0.04, 0.08, 0.12)) / 4
    moments = [
        max(time - joint * TAIL_JOINT_LENGTH / max(speed, 2.0), 0.0) for joint in range(TAIL_JOINTS + 1)
    ]
    return PetPose(
        rhythm=Rhythm(time, lap),
        view="side" if pet.side_view else "tilted",
        size=metre / pet.metre,
        at=at,
        facing=facing,
        speed=speed,
        pitch=tuple(_pitch(pet, moment) if pet.side_view else 0.0 for moment in moments),
        raised=max(-pet.settings.offset[1] / metre, 0.0) if pet.side_view else 0.0,
        turn_rate=short_way(pet.facing_at(max(time - 0.2, 0.0)), facing) / 0.2,
        wing_phase=pet.wing_phase_at(time) if lap == math.inf else Rhythm(time, lap).phase(0.35),
        tail=tuple(map(pet.facing_at, moments[1:])),
        gap=gaps[pet.leader],
        over_walker=_overlap(gaps[pet.walker]),
        over_pets=sum(_overlap(gaps[other]) for other in pets_ahead),
    )


def _gap(pet: Pet, other: WalkerActor | Pet, time: float) -> float:
    """Return a distance in metres. In side view height doesn't count, or the pet would dip whenever he jumped."""
    apart = complex(*other.position_at(time)) - complex(*pet.position_at(time))
    return abs(apart.real if pet.side_view else apart) / pet.walker.figure_metre


def _overlap(gap: float) -> float:
    return smoothstep((_CLEAR_BEYOND - gap) / (_CLEAR_BEYOND - _OVERLAPS_WITHIN))


def _pitch(pet: Pet, time: float) -> float:
    (x, y), (was_x, was_y) = pet.position_at(time), pet.position_at(max(time - 0.1, 0.0))
    return 55 * math.tanh((was_y - y) / (abs(x - was_x) + 0.2 * pet.walker.figure_metre) * 1.3)


def _leaders(pet: Pet) -> list[WalkerActor | Pet]:
    """Return the nearest few actors ahead of a pet in its line, from its own leader on."""
    leaders = [pet.leader]
    while isinstance(last := leaders[-1], Pet) and len(leaders) < 5:
        leaders.append(last.leader)
    return leaders
