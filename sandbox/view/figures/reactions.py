"""How a walker's body reacts to the floor, the air and the walls in side view.

Each number is a continuous function of his tracks and the time, so he looks the same at any frame rate.
"""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

from sandbox.motion.geometry import clamp, smoothstep
from sandbox.motion.leaps import Flight
from sandbox.motion.moves import Move
from sandbox.motion.runs import State
from sandbox.world.terrain import Terrain
from sandbox.world.walker import WalkerActor

_CHEST = 1.1
"""The height at which a walker leans on a wall."""
_ARM_ROOM = 0.25
"""How far a walker is from the wall that he leans on, when his box has the default width."""
_PULSE_SECONDS = 0.6
"""The jolt of a take-off, a landing or a bump has died away after this long."""
_DEEPEST_CROUCH = 0.48
"""The hips sink by at most this much, even when a take-off adds to a landing."""


class Reactions(NamedTuple):
    """How much a walker is reacting to each thing. Lengths are in metres of the figure, and the rest go from 0 to 1."""

    air: float = 0.0
    rise: float = 0.0
    """How fast the walker is rising, from 1 at take-off to -1 in a full fall."""
    crouch: float = 0.0
    """How far the hips sink at a take-off or a landing."""
    bump: float = 0.0
    """How far a ceiling has knocked the walker's head down."""
    push: float = 0.0
    """How hard the walker leans on a wall."""
    teeter: float = 0.0
    """How hard the walker works to keep his balance on an edge."""
    shift: float = 0.0
    """How far right of its true position the body is drawn, so that it is over the floor or reaches the wall."""
    room: float = math.inf
    """The distance from the drawn body to the wall that the walker faces."""


NO_REACTIONS = Reactions()


def reactions_of(walker: WalkerActor, terrain: Terrain, time: float, facing: float) -> Reactions:
    moment = walker.moment(time)
    since = max(walker.teleports.began(moment), 0.0)
    ahead = math.cos(math.radians(facing))

    def position(at: float) -> complex:
        at = max(at, since)
        return walker.track.at(at).position(at) / walker.figure_metre

    def share_of_last(seconds: float, holds: Callable[[Move], bool]) -> float:
        start = max(moment - seconds, since)
        moves = walker.track.between(start, moment)
        ends = [move.start for move in moves[1:]]
        ends.append(moment)
        spells = []
        for move, end in zip(moves, ends, strict=True):
            if holds(move):
                spells.append(end - max(move.start, start))
        return smoothstep(sum(spells) / seconds)

    here = position(moment)
    velocity = (here - position(moment - 0.1)) / 0.1
    speed = abs(velocity.real)
    air = share_of_last(0.14, lambda move: move.state.in_air)
    flight = walker.flights.at(moment)
    # A flight is noted again at each bump and at its landing, and only its latest note counts.
    notes = walker.flights.between(max(moment - _PULSE_SECONDS, since), moment)
    recent_flights = {each.start: each for each in notes}.values()

    room_left, room_right = terrain.room_beside(here, _CHEST)
    room = room_right if ahead > 0 else room_left
    near_wall = smoothstep(1 - (room - terrain.half_width) / 0.3)
    facing_wall = smoothstep(abs(ahead) * 3 - 2)
    push = near_wall * (1 - air) * facing_wall
    if push:
        push *= share_of_last(0.25, lambda move: move.state is State.BLOCKED)

    stood = position(flight.start) if flight.in_air else here
    overhang = _overhang(terrain, stood) * (1 - air)
    overhang *= 1 - smoothstep(speed / 3)
    to_wall = push * ahead * (terrain.half_width - _ARM_ROOM)
    shift = to_wall - overhang + clamp(overhang, -0.1, 0.1)
    return Reactions(
        air=air,
        rise=flight.rise(-velocity.imag),
        crouch=_crouch(recent_flights, moment, speed),
        bump=max(_pulse(moment - each.bumped, 0.05) for each in recent_flights),
        push=push,
        teeter=smoothstep(abs(overhang) / 0.2),
        shift=shift,
        room=room - shift * ahead,
    )


def _overhang(terrain: Terrain, stood: complex) -> float:
    """Return how far right of his floor a walker stands. It is negative past the left edge, and 0 over the floor."""
    floors = terrain.floors_at(stood)
    left_edge = floors[0][0] + 0.05
    right_edge = floors[-1][1] - 0.05
    return stood.real - clamp(stood.real, left_edge, right_edge)


def _crouch(flights: Collection[Flight], moment: float, speed: float) -> float:
    """Return how far the hips sink from take-offs and landings. A runner sinks less as he lands."""
    take_offs = []
    landings = []
    for flight in flights:
        take_off_depth = 0.3 * min(flight.launch / 7, 1)
        take_offs.append(take_off_depth * _pulse(moment - flight.start, 0.022))
        landing_depth = 0.46 * math.tanh(flight.impact**1.5 / 26)
        landings.append(landing_depth * _pulse(moment - flight.landed, 0.06))
    landing_share = 1 - 0.4 * smoothstep(speed / 4)
    return min(sum(take_offs) + sum(landings) * landing_share, _DEEPEST_CROUCH)


def _pulse(age: float, peak: float) -> float:
    """Return a critically damped spring's response to an impulse. It is 1 at the age `peak`, and then dies away."""
    if 0 < age < 10 * peak:
        return age / peak * math.exp(1 - age / peak)
    return 0.0
