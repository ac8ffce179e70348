"""The live numbers that a caption or a formula can show, such as an actor's speed."""

import math
from collections.abc import Callable, Collection
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from sandbox.lanes.lane import Lane
from sandbox.lanes.units import amount_text, length_text
from sandbox.motion.geometry import Axes, as_pair
from sandbox.motion.moves import Move
from sandbox.motion.route_moves import Place
from sandbox.motion.routes import RouteLeg, Waypoint
from sandbox.motion.runs import State, ramp
from sandbox.scene.actors import PetSettings, WalkerSettings
from sandbox.scene.model import Scene
from sandbox.scene.rates import Rate

_DRIFT_SAMPLES = 150
"""The worst drift is looked for in at most this many frames, so that a long run doesn't slow its caption."""


class Moment(NamedTuple):
    lane: Lane
    actor: Any
    time: float


class Quantity(NamedTuple):
    value: Callable[[Moment], Any]
    text: Callable[[Any, Scene], str]
    """A function that formats the value, given the value and the scene, which has the unit and the words."""
    number: Callable[[Any], float] = float


class PresentRun(NamedTuple):
    """The leg that a walker is on, or is about to start."""

    distance: float
    speed: float
    end_speed: float
    elapsed: float


def present_run(at: Moment) -> PresentRun:
    navigator = at.lane.world.navigators.get(at.actor.name)
    leg = _place(at).leg
    set_out = None  # the place from which he first moved on this leg
    if navigator:
        for move in reversed(navigator.moves.between(-math.inf, at.time)):
            if move.place.leg is not leg:
                break
            if not move.standing:
                set_out = move.place
    if set_out is not None:
        return PresentRun(set_out.left, set_out.speed, leg.end_speed, at.time - set_out.time)
    if not leg.length and leg.next:
        leg = leg.next
    return PresentRun(leg.length, 0.0, leg.end_speed, 0.0)


def _place(at: Moment) -> Place:
    navigator = at.lane.world.navigators.get(at.actor.name)
    if navigator:
        return navigator.moves.at(at.time).place_at(at.time)
    return Place.starting(RouteLeg((0, 0), Waypoint((0, 0))))


def _worst_drift(at: Moment) -> float:
    frames = at.lane.frames
    stride = len(frames) // _DRIFT_SAMPLES + 1
    return max(at.lane.drift(at.actor.name, time) for time in frames[::stride])


def _slide(at: Moment) -> float:
    from sandbox.lanes.readings import Readings  # NumPy is slow to import, and a check needs none

    return Readings.shared(at.lane, at.actor.name).slide(at.time)


def _hardest_braking(at: Moment) -> float:
    from sandbox.lanes.readings import Column, Readings  # NumPy is slow to import, and a check needs none

    readings = Readings.shared(at.lane, at.actor.name)
    accelerations = readings.curve(-math.inf, at.time)[:, Column.ACCEL]
    return max(0.0, -float(accelerations.min(initial=0)))


def _peak_speed(at: Moment) -> float:
    moves = at.actor.moves_back_from(at.time)
    return float(max(abs(move.velocity(time)) for move in moves for time in (move.start, move.end)))


def latest_spell(at: Moment, states: Collection[State]) -> list[Move]:
    """Return the moves of a walker's present or latest spell in those states, from the first on."""
    latest_first = at.actor.moves_back_from(at.time)
    from_its_end = dropwhile(lambda move: move.state not in states, latest_first)
    spell = list(takewhile(lambda move: move.state in states, from_its_end))
    return spell[::-1]


def latest_flight(at: Moment) -> list[Move]:
    """Return a player's moves since he last left a floor. A buffered jump leaves it in the instant that he lands."""
    walker = at.actor
    flight = latest_spell(at, (State.RISING, State.FALLING))
    for number in reversed(range(1, len(flight))):
        before = flight[number - 1]
        bounces = before.state is State.FALLING and flight[number].state is State.RISING
        if bounces and walker.terrain and walker.terrain.on_floor(before.destination / walker.figure_metre):
            return flight[number:]
    return flight


def jump_peak(at: Moment) -> float:
    """Return how high a player has risen in his latest jump."""
    flight = latest_flight(at)
    if not flight:
        return 0.0
    heights = [-move.position(time).imag for move in flight for time in (move.start, move.end)]
    return float(max(heights) - heights[0])


def _gap(at: Moment) -> float:
    return math.dist(at.actor.position_at(at.time), at.actor.target_at(at.time))


def share_left(at: Moment) -> float:
    """Return what is left of the gap that a pet had at the start, or at its walker's last teleport."""
    began = at.actor.walker.teleports.began(at.time)
    first = _gap(at._replace(time=began))
    if not first:
        return 0.0
    return _gap(at) / first


def _tick_time(at: Moment) -> float:
    return 1 / float(at.actor.settings.tick or math.inf)


def _frames_a_second(rate: Rate) -> float:
    return math.nan if isinstance(rate.value, str) else rate.value


def braking_distance(settings: WalkerSettings, used: Collection[str]) -> float:
    """Return how far a walker goes from top speed to rest, if his model uses the settings that `used` names."""
    top_speed = settings.handling.top_speed
    if "accel_time" in used:
        return top_speed / settings.spring_for(0).rate
    return ramp(0, top_speed, settings.handling.brake)


def spring_trail(pet: PetSettings, speed: float) -> float:
    """Return how far a `spring` settles behind a target that runs along x. It is infinite if it can't keep up."""
    max_speed, _ = as_pair(pet.max_speed or math.inf)
    if max_speed < speed:
        return math.inf
    stop_distance, _ = as_pair(pet.stop_distance or 0)
    return stop_distance + speed / pet.spring.rate


def _in(form: str, unit: str, value: Callable[[Moment], Axes | None]) -> Quantity:
    """Return a quantity that may be a pair or unset. As a bare number, a pair gives its x."""

    def text(amount: Axes | None, scene: Scene) -> str:
        if amount is None:
            return scene.words("none")
        return amount_text(amount, form, unit, scene.pixels_per_metre, scene.words)

    def number(amount: Axes | None) -> float:
        if amount is None:
            return math.nan
        return as_pair(amount)[0]

    return Quantity(value, text, number)


def _length(value: Callable[[Moment], float]) -> Quantity:
    return Quantity(value, lambda length, scene: length_text(length, scene.pixels_per_metre, scene.words))


def _as(form: str, value: Callable[[Moment], float], factor: float = 1) -> Quantity:
    return Quantity(value, lambda number, _: form.format(number * factor))


OF_LANE = {
    "time": _in(".2f", "s", lambda at: at.time),
    "fps": Quantity(
        lambda at: at.lane.rates.at(at.lane.time),
        lambda rate, scene: rate.label_in(scene.words),
        _frames_a_second,
    ),
}
_OF_ACTOR = {
    "x": _in(".2f", "m", lambda at: at.actor.position_at(at.time)[0]),
    "speed": _in(".2f", "m/s", lambda at: at.actor.speed_at(at.time)),
    "drift": _length(lambda at: at.lane.drift(at.actor.name, at.time)),
    "worst_drift": _length(_worst_drift),
    "says": Quantity(lambda at: at.actor.speech.at(at.time) or "…", lambda words, _: str(words)),
}
OF_WALKER = _OF_ACTOR | {
    "top_speed": _in(".3g", "m/s", lambda at: at.actor.handling.top_speed),
    "accel": _in(".3g", "m/s²", lambda at: at.actor.handling.accel),
    "brake": _in(".3g", "m/s²", lambda at: at.actor.handling.brake),
    "brake_distance": _in(
        ".3g", "m", lambda at: braking_distance(at.actor.settings, at.actor.model.settings)
    ),
    "room_to_stop": _in(".2f", "m", lambda at: ramp(0, at.actor.speed_at(at.time), at.actor.handling.brake)),
    "grip": _in(".3g", "m/s²", lambda at: at.actor.handling.grip),
    "accel_time": _in(".3g", "s", lambda at: at.actor.settings.accel_time),
    "brake_time": _in(".3g", "s", lambda at: at.actor.settings.spring_for(0).time),
    "jump_height": _in(".2f", "m", lambda at: at.actor.settings.jump_height),
    "jump_speed": _in(".3g", "m/s", lambda at: at.actor.settings.jump_speed(button_down=True)),
    "jump_peak": _in(".2f", "m", jump_peak),
    "peak_speed": _in(".2f", "m/s", _peak_speed),
    "hardest_braking": _in(".3g", "m/s²", _hardest_braking),
    "corner_speed": _in(".2f", "m/s", lambda at: _place(at).leg.end_speed),
    "to_go": _in(".2f", "m", lambda at: _place(at).left),
    "tick_time": _in(".3g", "ms", _tick_time),
    "tick_run": _in(".3g", "cm", lambda at: at.actor.handling.top_speed * _tick_time(at)),
    "slide": _in(".0f", "cm", _slide),
}
OF_PET = _OF_ACTOR | {
    "gap": _in(".2f", "m", _gap),
    "covered": _as("{:.1%}", lambda at: 1 - share_left(at)),
    "left": _as("{:.1%}", share_left),
    "look_ahead": _in(".3g", "s", lambda at: at.actor.settings.look_ahead),
    "time": _in(".3g", "s", lambda at: at.actor.settings.time),
    "threshold": _as("{:.4g}%", lambda at: at.actor.settings.spring.threshold, 100),
    "rate": Quantity(
        lambda at: at.actor.settings.spring.rate, lambda rate, scene: f"{rate:.2f}/{scene.words('s')}"
    ),
    "half_life": _in(".3g", "s", lambda at: math.log(2) / at.actor.settings.spring.rate),
    "k": _in(".3f", "", lambda at: at.actor.settings.spring.lerp_k(at.lane.upcoming - at.lane.time)),
    "trail": _in(".2f", "m", lambda at: spring_trail(at.actor.settings, at.actor.walker.handling.top_speed)),
    "max_speed": _in(".3g", "m/s", lambda at: at.actor.settings.max_speed),
    "stop_distance": _in(".3g", "m", lambda at: at.actor.settings.stop_distance),
    "frequency": _in(".3g", "Hz", lambda at: at.actor.settings.frequency),
    "damping": _in(".3g", "", lambda at: at.actor.settings.damping),
    "response": _in(".3g", "", lambda at: at.actor.settings.response),
}
