"""Live numbers in a lesson's captions: `{hero.speed}`, or `{2:dragon.drift}` for lane 2."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sandbox.lanes.lane import Lane
from sandbox.lanes.readings import Column, Readings, length_text
from sandbox.motion.plans import Place
from sandbox.motion.routes import Leg, Waypoint
from sandbox.motion.runs import ramp
from sandbox.scene.errors import BadInput, unknown, within
from sandbox.scene.model import Scene
from sandbox.world.pet import Pet
from sandbox.world.walker import Walker

_FIELD = re.compile(r"\{(?:(\d):)?(?:([^{}]+)\.)?(\w+)\}")


def _worst_drift(lane: Lane, name: str) -> float:
    return max(lane.drift(name, time) for time in lane.frames[:: len(lane.frames) // 150 + 1])


def _recent(lane: Lane, walker: Walker, column: Column) -> Any:
    return Readings.shared(lane, walker.name).curve(-math.inf, lane.time)[:, column]


def _peak_speed(lane: Lane, walker: Walker) -> float:
    return max(
        walker.speed_at(lane.time),
        *(abs(each.velocity(each.start)) for each in walker.track.between(0, lane.time)),
    )


def _place(lane: Lane, walker: Walker) -> Place:
    if walker.name not in lane.world.navigators:
        return Place.starting(Leg((0, 0), Waypoint((0, 0))))
    return lane.world.navigators[walker.name].stretches.at(lane.time).place_at(lane.time)


def _covered(lane: Lane, pet: Pet) -> float:
    """The share of the gap that it has closed since the start, or since its walker's last teleport."""
    first, now = (
        math.dist(pet.position_at(t), pet.target_at(t))
        for t in (pet.walker.teleports.began(lane.time), lane.time)
    )
    return 1 - now / first if first else 1.0


OF_LANE: dict[str, Callable[[Lane], str]] = {
    "time": lambda lane: f"{lane.time:.2f} s",
    "fps": lambda lane: lane.rates.at(lane.time).label,
}
OF_ACTOR: dict[str, Callable[[Lane, Any], str]] = {
    "x": lambda lane, actor: f"{actor.position_at(lane.time)[0]:.2f} m",
    "speed": lambda lane, actor: f"{actor.speed_at(lane.time):.2f} m/s",
    "drift": lambda lane, actor: length_text(lane.drift(actor.name, lane.time)),
    "worst_drift": lambda lane, actor: length_text(_worst_drift(lane, actor.name)),
    "says": lambda lane, actor: actor.speech.at(lane.time) or "nothing",
}
OF_WALKER: dict[str, Callable[[Lane, Walker], str]] = OF_ACTOR | {
    "top_speed": lambda lane, walker: f"{walker.limits.top_speed:.3g} m/s",
    "brake": lambda lane, walker: f"{walker.limits.brake:.3g} m/s²",
    "brake_distance": lambda lane, walker: f"{ramp(0, walker.limits.top_speed, walker.limits.brake):.3g} m",
    "peak_speed": lambda lane, walker: f"{_peak_speed(lane, walker):.2f} m/s",
    "hardest_braking": lambda lane, walker: (
        f"{max(0.0, -_recent(lane, walker, Column.ACCEL).min(initial=0)):.3g} m/s²"
    ),
    "corner_speed": lambda lane, walker: f"{_place(lane, walker).leg.end_speed:.2f} m/s",
    "to_go": lambda lane, walker: f"{_place(lane, walker).left:.2f} m",
    "tick_time": lambda lane, walker: f"{1000 / (walker.settings.tick or math.inf):.3g} ms",
    "tick_run": lambda lane, walker: (
        f"{100 * walker.limits.top_speed / (walker.settings.tick or math.inf):.3g} cm"
    ),
    "slide": lambda lane, walker: f"{100 * Readings.shared(lane, walker.name).slide(lane.time):.0f} cm",
}
OF_PET: dict[str, Callable[[Lane, Pet], str]] = OF_ACTOR | {
    "gap": lambda lane, pet: f"{math.dist(pet.position_at(lane.time), pet.target_at(lane.time)):.2f} m",
    "look_ahead": lambda lane, pet: f"{pet.settings.look_ahead:.3g} s",
    "covered": lambda lane, pet: f"{_covered(lane, pet):.1%}",
    "time": lambda lane, pet: f"{pet.spring.time:.3g} s",
    "threshold": lambda lane, pet: f"{100 * pet.spring.threshold:.4g}%",
    "rate": lambda lane, pet: f"{pet.spring.rate:.2f}/s",
    "half_life": lambda lane, pet: f"{math.log(2) / pet.spring.rate:.3g} s",
    "k": lambda lane, pet: f"{pet.spring.lerp_k(lane.upcoming - lane.time):.3f}",
    "trail": lambda lane, pet: f"{pet.walker.limits.top_speed / pet.spring.rate:.2f} m",
}


def check(caption: str, scenes: Sequence[Scene]) -> None:
    for field in _FIELD.finditer(caption):
        with within(field[0]):
            _look_up(field, scenes)


def fill(caption: str, lanes: Sequence[Lane]) -> str:
    """A field that names nothing, as after an edit, stays as it is written."""

    def value(field: re.Match[str]) -> str:
        try:
            index, number = _look_up(field, [lane.spec.scene for lane in lanes])
        except BadInput:
            return field[0]
        actor = [lanes[index].world.actors[field[2]]] if field[2] else []
        return number(lanes[index], *actor).replace(" ", "\N{NO-BREAK SPACE}")

    return _FIELD.sub(value, caption)


def _look_up(field: re.Match[str], scenes: Sequence[Scene]) -> tuple[int, Callable[..., str]]:
    index, name, quantity = int(field[1] or 1) - 1, field[2], field[3]
    if not 0 <= index < len(scenes):
        raise BadInput(f"there is no lane {index + 1}")
    if name and name not in scenes[index].actors:
        raise unknown("actor", name, scenes[index].actors)
    table: Mapping[str, Callable[..., str]] = (
        OF_LANE if not name else OF_WALKER if name in scenes[index].walker else OF_PET
    )
    if quantity not in table:
        raise unknown("number", quantity, table)
    return index, table[quantity]
