"""Five ways to trail a walker. To add one, write it here and name it in `PET_MODELS`."""

from sandbox.coroutines import Behaviour
from sandbox.motion.springs import damp, smooth_time_for
from sandbox.world.pet import Pet


def spring(pet: Pet) -> Behaviour:
    """Solve the spring for the walker's present stretch, and sleep until he starts another."""
    if pet.walker.per_frame:
        yield from spring_behind_frames(pet)
    while True:
        pet.chase(pet.walker.track.last)
        yield pet.walker.moved


def spring_behind_frames(pet: Pet) -> Behaviour:
    """A walker who is stepped once a frame counts as moving steadily between frames."""
    while True:
        before = pet.target
        dt = yield
        position = pet.spring.follow(complex(*pet.position), complex(*before), complex(*pet.target), dt)
        pet.hop_to((position.real, position.imag), dt)


def spring_per_frame(pet: Pet) -> Behaviour:
    """The classic endless spring. It is exact while the target stands still."""
    while True:
        dt = yield
        k = pet.spring.lerp_k(dt)  # 1 - exp(-rate × dt)
        pet.lerp_to_target(k, dt)


def smooth_damp(pet: Pet) -> Behaviour:
    """A critically damped spring. It starts gently, and for that it has to keep a velocity."""
    time, share = pet.spring.time, pet.spring.threshold
    smooth = smooth_time_for(time, share)
    vx = vy = 0.0
    while True:
        dt = yield
        (x, y), (to_x, to_y) = pet.position, pet.target
        x, vx = damp(x, vx, to_x, smooth, dt)
        y, vy = damp(y, vy, to_y, smooth, dt)
        pet.hop_to((x, y), dt)


def lerp_dt(pet: Pet) -> Behaviour:
    """Speed times distance times dt: nearly right in short frames, and too eager in long ones."""
    while True:
        dt = yield
        k = min(1.0, pet.spring.rate * dt)
        pet.lerp_to_target(k, dt)


def lerp_fixed(pet: Pet) -> Behaviour:
    """A share that was tuned at 60 FPS, and is used at every rate."""
    k = pet.spring.lerp_k(1 / 60)
    while True:
        dt = yield
        pet.lerp_to_target(k, dt)
