"""The recent motion of a walker and his pet, sampled into columns of numbers for plots and trails."""

from __future__ import annotations

import cmath
import math
from bisect import bisect_left, bisect_right
from enum import IntEnum
from operator import itemgetter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.lanes.lane import Lane
from sandbox.motion.gait import LEFT, RIGHT
from sandbox.motion.geometry import Point
from sandbox.motion.moves import Move
from sandbox.motion.runs import State
from sandbox.scene.actors import CameraSettings
from sandbox.scene.model import Scene
from sandbox.world.pet import Pet
from sandbox.world.walker import WalkerActor
from sandbox.world.world import MEMORY, World

Rows: TypeAlias = NDArray[np.float64]

SPAN = 8.0
"""How many seconds of readings are kept, for a lane with the usual memory."""
_LEAST_SPEED = 0.01
"""Below this many metres a second, plots count an actor as at rest."""
CURVE_RATE = 100
"""How many rows a second the curve has. It shows the motion between frames, whatever the frame rate."""
SLIDE_SPAN = 5.0
"""The readout of foot slide is a sum over this many seconds."""
_SPARE_ROWS = 256
"""A full table gains at least this many rows, so that it is seldom copied."""
_STILL_FOR = 1.25
_LOOK_EVERY = 0.25
"""A lane that isn't drawn is looked at this often, to see whether its actors have stood for `_STILL_FOR` seconds."""
_LOOKS_BACK = 0.1, 0.25, 0.5, 1.0, 2.0, 4.0
"""The direction that a leader came from is judged by its position this many seconds ago."""
STATES = list(State)
_STATE_NUMBERS = {state: number for number, state in enumerate(STATES)}


class Column(IntEnum):
    TIME = 0
    X = 1
    Y = 2
    SPEED = 3
    ACCEL = 4
    STATE = 5
    PET_X = 6
    PET_Y = 7
    GAP = 8
    """The distance from the pet to its leader. It is negative while the pet leads."""
    DRIFT = 9
    """Drift is filled in only in the rows of frames, not in those of the curve."""
    SIDEWAYS = 10
    ANIMATION = 11
    SLIDE = 12
    """How far planted feet slid since the previous row. It is filled in only in the rows of the curve."""
    HEIGHT = 13
    """How far the walker is above his start, for the side view."""


_PLACES = itemgetter(Column.X, Column.Y, Column.PET_X, Column.PET_Y)


def in_focus(world: World, name: str | None) -> tuple[WalkerActor, Pet | None]:
    """Return a walker and one of his followers, given the name of either."""
    walker, pet = world.scene.in_focus(name)
    if pet is None:
        return world.walkers[walker], None
    return world.walkers[walker], world.pets[pet]


def lowest_shown(scene: Scene) -> float:
    """Return the greatest y that plots and recordings follow a player to. Below it, he is falling out of the level."""
    if scene.view == "side" and scene.walls:
        return scene.walls.bottom
    return math.inf


def reading(
    walker: WalkerActor,
    pet: Pet | None,
    time: float,
    *,
    drift: float = 0.0,
    slide: float = 0.0,
) -> tuple[float, ...]:
    """Return one row of a table, in the order of `Column`."""
    at = walker.position_at(time)
    moment = walker.moment(time)
    state = _STATE_NUMBERS[shown_state(walker.track.at(moment), moment)]
    accel = acceleration_felt(walker, moment)
    start_y = walker.settings.route[0].at[1]
    height = start_y - at[1]  # y runs down
    pet_at = at
    gap = 0.0
    if pet:
        pet_at = pet.position_at(time)
        gap = distance_behind(pet, pet_at, time)
    return (
        time,
        *at,
        walker.speed_at(time),
        accel.real,
        state,
        *pet_at,
        gap,
        drift,
        accel.imag,
        walker.anim_speed_at(time),
        slide,
        height,
    )


def distance_behind(pet: Pet, at: Point, time: float) -> float:
    """Return the distance from a pet at the point `at` to its leader, which is negative if the pet is in front.

    A pet is in front if its leader faces it and has come from the other side, so a turn or a teleport doesn't
    count.
    """
    leader = pet.leader
    here = complex(*leader.position_at(time))
    to_pet = complex(*at) - here
    if isinstance(pet.settings, CameraSettings):  # a camera at its offset has him where it wants him
        to_pet -= complex(*pet.settings.offset)
    gap = abs(to_pet)
    facing = math.radians(leader.facing_at(time))
    ahead = (to_pet * cmath.rect(1, -facing)).real  # the part of `to_pet` along the way that he faces
    if ahead <= 0.05 * gap:  # a pet that is nearly abreast is not in front
        return gap

    earlier = (complex(*leader.position_at(max(time - ago, 0))) - here for ago in _LOOKS_BACK)
    came_from = next((each for each in earlier if abs(each) > gap / 2), 0j)
    dot_product = (came_from * to_pet.conjugate()).real
    if dot_product > -0.5 * gap * abs(came_from):  # he came from within 120° of the pet's direction
        return gap
    return -gap


def shown_state(move: Move, time: float) -> State:
    """Return the state whose colour a move has at that time.

    One move of a player may slow him, turn him and speed him up again, so his acceleration decides.
    """
    if move.tangent or not move.curved or move.state not in (State.ACCELERATING, State.BRAKING):
        return move.state
    felt = move.acceleration_felt(time)
    if abs(felt.imag) > 0.9 * abs(felt.real):
        return State.TURNING
    if felt.real < 0:
        return State.BRAKING
    return State.ACCELERATING


def acceleration_felt(walker: WalkerActor, time: float) -> complex:
    """Return the walker's acceleration: along his heading in the real part, and sideways in the imaginary part.

    A per-frame step has constant velocity, so the change of speed at its start is spread over the step.
    """
    move = walker.track.at(time - 1e-6)
    if len(move.terms) > 2 or move.end - move.start < 1e-6:
        return move.acceleration_felt(time)
    before = walker.track.at(move.start - 1e-6)
    speed_change = abs(move.velocity(time)) - abs(before.velocity(move.start))
    return speed_change / (move.end - move.start)


def foot_slide(walker: WalkerActor, before: float, now: float) -> float:
    """Return how far the feet that are on the ground at both times have moved. Every model is measured this way."""
    if walker.teleports.at(before) != walker.teleports.at(now):
        return 0.0
    pairs = ((walker.foot_at(side, before), walker.foot_at(side, now)) for side in (LEFT, RIGHT))
    return sum(math.dist(a.at, b.at) for a, b in pairs if a.down and b.down)


class _Table:
    """Rows in order of time. Those older than `span` seconds are dropped whenever the array is full."""

    def __init__(self, span: float, least_speed: float) -> None:
        self._rows: Rows = np.empty((_SPARE_ROWS, len(Column)))
        self._times: list[float] = []
        self._span = span
        self._least_speed = least_speed
        self._last: tuple[float, ...] = ()
        self.latest = self.moved = -math.inf
        """The time of the latest row, and of the latest in which an actor had moved."""
        self.resumed = self.unbroken_from = -math.inf
        """When the rows last began after a gap, and the same for the stretch of rows that holds `moved`."""

    def append(self, row: tuple[float, ...]) -> None:
        time = row[0]
        last = self._last
        if len(self._times) == len(self._rows):
            # The rows round the last motion are kept too, as a plot at rest goes on showing them.
            times = self._rows[:, Column.TIME]
            reach = self._span + 2
            kept = self._rows[(times > time - reach) | (abs(times - self.moved) < reach)]
            self._rows = np.concatenate([kept, np.empty((len(kept) + _SPARE_ROWS, len(Column)))])
            self._times = kept[:, Column.TIME].tolist()
        if not last or math.dist(_PLACES(row), _PLACES(last)) > self._least_speed * (time - last[0]):
            self.moved = time
            self.unbroken_from = self.resumed
        self._rows[len(self._times)] = self._last = row
        self._times.append(time)
        self.latest = time

    def between(self, start: float, end: float) -> Rows:
        first = bisect_left(self._times, start)
        last = bisect_right(self._times, end + 1e-9)
        return self._rows[first:last]


class Readings:
    """Tables of one walker's and one pet's recent motion in a lane. Each row is computed once, on first use."""

    def __init__(self, lane: Lane, walker: WalkerActor, pet: Pet | None) -> None:
        self.lane = lane
        self.walker = walker
        self.pet = pet
        line = (each for each in lane.world.pets.values() if each.walker is walker and each.depends_on_frames)
        self.measured = [*filter(None, dict.fromkeys((walker, pet, *line)))]
        """The actors whose drift counts: the walker, the pet, and any other follower in their line that can drift."""
        self._span = lane.memory - (MEMORY - SPAN)
        self._frames = _Table(self._span, _LEAST_SPEED * walker.metre)
        self._curve = _Table(self._span, _LEAST_SPEED * walker.metre)
        self._next_look = 0.0
        self._was_still = True

    @classmethod
    def shared(cls, lane: Lane, name: str | None) -> Readings:
        """Return the lane's cached readings for the named actor, paired with its pet or its walker."""
        if name not in lane.readings:
            walker, pet = in_focus(lane.world, name)
            known = (each for each in lane.readings.values() if (each.walker, each.pet) == (walker, pet))
            lane.readings[name] = next(known, None) or cls(lane, walker, pet)
        readings: Readings = lane.readings[name]
        return readings

    def drift(self, time: float) -> float:
        """Return the greatest drift of the walker and his followers at that time, or 0 if it is not measured."""
        if not self.lane.reference:
            return 0.0
        return max(self.lane.drift(actor.name, time) for actor in self.measured)

    def at(self, time: float) -> tuple[float, ...]:
        """Return one row, with the drift."""
        return reading(self.walker, self.pet, time, drift=self.drift(time))

    def last_moved(self) -> float:
        """Return the time of the latest frame in which the walker or the pet had moved."""
        self.frames(0, 0)  # this brings the table up to date
        return self._frames.moved

    def unbroken_from(self) -> float:
        """Return how far back the rows before `last_moved` reach. A replay reads none of the frames that it skips."""
        return self._frames.unbroken_from

    def keep_last_motion(self) -> None:
        """Read the rows if the actors have just come to rest, since the tracks will soon forget that motion.

        Call this while a lane runs without being drawn. A plot at rest goes on showing those rows.
        """
        time = self.lane.time
        if time < self._next_look:
            return
        then = max(time - _STILL_FOR, 0.0)
        least = _LEAST_SPEED * self.walker.metre / 4
        actors = (self.walker, self.pet or self.walker)
        still = all(math.dist(each.position_at(then), each.position_at(time)) < least for each in actors)
        if still and not self._was_still:
            self.frames(0, 0)
            self.curve(0, 0)
        self._next_look = time + _LOOK_EVERY
        self._was_still = still

    def frames(self, start: float, end: float) -> Rows:
        """Return one row for each of the lane's frames between two times."""
        frames = self.lane.frames
        oldest = self.lane.time - self._span
        if oldest > max(self._frames.latest, 0):
            self._frames.resumed = oldest
        for time in frames[bisect_right(frames, max(self._frames.latest, oldest)) :]:
            self._frames.append(self.at(time))
        return self._frames.between(max(start, self.lane.world.shown_since), end)

    def curve(self, start: float, end: float) -> Rows:
        """Return rows sampled at `CURVE_RATE` between two times, which show the motion between frames too."""
        # Half a row is added, so that rounding can't make the latest row be read twice.
        read_until = max(self._curve.latest + 0.5 / CURVE_RATE, self.lane.time - self._span, -1)
        first = max(math.floor(read_until * CURVE_RATE) + 1, 0)
        last = math.floor(self.lane.time * CURVE_RATE + 1e-7)
        for tick in range(first, last + 1):
            time = tick / CURVE_RATE
            slide = 0.0
            if self.lane.animated:
                slide = foot_slide(self.walker, max(tick - 1, 0) / CURVE_RATE, time)
            self._curve.append(reading(self.walker, self.pet, time, slide=slide))
        return self._curve.between(max(start, self.lane.world.shown_since), end)

    def slide(self, time: float) -> float:
        return float(self.curve(time - SLIDE_SPAN, time)[:, Column.SLIDE].sum())
