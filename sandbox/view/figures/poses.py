"""What an actor looks like at one instant, as plain numbers."""

import math
from typing import NamedTuple

from sandbox.motion.gait import LEFT, RIGHT, FootPose
from sandbox.motion.geometry import Point, short_way
from sandbox.motion.runs import State
from sandbox.world.pet import Pet
from sandbox.world.walker import Walker

TAIL_JOINTS = 9
TAIL_JOINT_LENGTH = 0.1


class WalkerPose(NamedTuple):
    time: float
    at: Point
    facing: float
    speed: float
    """The animation parameter."""
    accel: float
    """Averaged over the last moments, since a body can't lean in an instant."""
    feet: dict[int, FootPose]
    alarm: State | None
    """Set while a door makes him brake harder than usual, and for a moment after."""


class PetPose(NamedTuple):
    time: float
    at: Point
    facing: float
    speed: float
    turn_rate: float
    wing_phase: float
    tail: list[float]
    """The way it was facing as it passed each joint of its tail."""
    gap: float
    """From its walker."""
    walker_facing: float


def walker_pose(walker: Walker, time: float) -> WalkerPose:
    since = walker.teleports.began(time)

    def speed(ago: float) -> float:
        return walker.anim_speed_at(max(time - ago, since))

    recent = {move.state for move in walker.track.between(max(time - 0.5, since), time)}
    return WalkerPose(
        time=time,
        at=walker.position_at(time),
        facing=walker.facing_at(time),
        speed=speed(0),
        accel=(speed(0) + speed(0.07) - speed(0.14) - speed(0.21)) / 0.28,
        feet={side: walker.foot_at(side, time) for side in (LEFT, RIGHT)},
        alarm=next((state for state in (State.EMERGENCY, State.BRAKING_HARD) if state in recent), None),
    )


def pet_pose(pet: Pet, time: float) -> PetPose:
    at, facing = pet.position_at(time), pet.facing_at(time)
    # Its speed can jump, and its posture should not.
    speed = sum(min(pet.speed_at(max(time - ago, 0.0)), 8.0) for ago in (0.0, 0.04, 0.08, 0.12)) / 4
    joint_time = TAIL_JOINT_LENGTH / max(speed, 2.0)
    return PetPose(
        time=time,
        at=at,
        facing=facing,
        speed=speed,
        turn_rate=short_way(pet.facing_at(max(time - 0.2, 0.0)), facing) / 0.2,
        wing_phase=pet.wing_phase_at(time),
        tail=[pet.facing_at(max(time - joint * joint_time, 0.0)) for joint in range(1, TAIL_JOINTS + 1)],
        gap=math.dist(at, pet.walker.position_at(time)),
        walker_facing=pet.walker.facing_at(time),
    )
