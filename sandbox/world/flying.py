"""A pet's wings and its facing. They keep scene time, and have no effect on its position."""

import math

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import bearing
from sandbox.world.pet import Pet, Turn, WingBeat

HOVERING_BEATS, MOST_BEATS, BEATS_PER_METRE = 1.9, 5.0, 0.35
GLANCE_EVERY = 0.1
CAUGHT_UP = 0.12


def flap(pet: Pet) -> Behaviour:
    """Each wing beat is as quick as the pet's speed calls for when it begins."""
    while True:
        now = pet.scheduler.now
        beat = WingBeat(now, 1 / min(HOVERING_BEATS + BEATS_PER_METRE * pet.speed_at(now), MOST_BEATS))
        pet.beats.add(now, beat)
        yield wait(beat.duration)


def look_ahead(pet: Pet) -> Behaviour:
    """Glance at the target every so often, and at once when it teleports."""
    while True:
        yield race(keep_glancing(pet), pet.walker.teleported)


def keep_glancing(pet: Pet) -> Behaviour:
    """Turn toward the target, or once there the way that the walker faces."""
    while True:
        now, here, target = pet.scheduler.now, pet.position, pet.target
        toward = pet.walker.facing_at(now) if math.dist(here, target) < CAUGHT_UP else bearing(here, target)
        pet.turns.add(now, Turn(now, pet.facing_at(now), toward))
        yield wait(GLANCE_EVERY)
