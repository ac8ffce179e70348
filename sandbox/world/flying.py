"""A pet's wing beats and its facing. They run on scene time, and have no effect on its position."""

import math

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import bearing
from sandbox.motion.moves import Turn
from sandbox.motion.springs import EndlessSpring
from sandbox.world.pet import Pet, WingBeat

HOVERING_BEATS, MOST_BEATS, BEATS_PER_METRE = 1.9, 5.0, 0.35
GLANCE_EVERY = 0.1
CAUGHT_UP = 0.12
TURNING_SPRING = EndlessSpring(time=0.45)


def flap(pet: Pet) -> Behaviour:
    """Beat a pet's wings. Each beat's length depends on the pet's speed when it begins."""
    while True:
        now = pet.clock.now
        beat = WingBeat(
            now, 1 / min(HOVERING_BEATS + BEATS_PER_METRE * pet.speed_at(now) / pet.metre, MOST_BEATS)
        )
        pet.beats.add(now, beat)
        yield wait(beat.duration)


def face_target(pet: Pet) -> Behaviour:
    """Turn a pet toward its target at intervals, and at once when the target teleports."""
    while True:
        yield race(keep_glancing(pet), pet.walker.teleported)


def _in_profile(pet: Pet, to_go: float) -> float:
    """Return a facing for side view: left or right, and a little toward the viewer, so that it turns that way."""
    if abs(to_go) < CAUGHT_UP * pet.metre:
        to_go = math.cos(math.radians(pet.leader.facing_at(pet.clock.now)))
    return 90 - math.copysign(76, to_go)


def keep_glancing(pet: Pet) -> Behaviour:
    """Keep turning a pet toward its target, or once it is there, the way that its leader faces."""
    while True:
        now = pet.clock.now
        here, target = pet.position_at(now), pet.target_at(now)
        toward = (
            pet.leader.facing_at(now)
            if math.dist(here, target) < CAUGHT_UP * pet.metre
            else bearing(here, target)
        )
        if pet.side_view:
            toward = _in_profile(pet, target[0] - here[0])
        pet.turns.add(now, Turn(now, pet.facing_at(now), toward, TURNING_SPRING))
        yield wait(GLANCE_EVERY)
