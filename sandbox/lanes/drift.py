"""Measures and grades drift: how far each actor strays from where it is in the reference run."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NotRequired, TypedDict

from sandbox.lanes.lane import Lane
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import Point
from sandbox.scene.model import CAMERA, Scene
from sandbox.scene.rates import Rate
from sandbox.scripts.script import Script, catalogue_of
from sandbox.world.declarations import Input

DEFAULT_RATES = "5,30,60,144,jitter"
_LEAST_MOVE = 0.001
"""An actor that stays within this many metres of its start has not moved."""


Drift = TypedDict(
    "Drift",
    {
        "lane": str,
        "fps": float | str,
        "actor": str,
        "model": str,
        "drift": float | None,
        "reference": float | str,
        "is_reference": NotRequired[bool],
        "blew_up": NotRequired[str],
        "note": NotRequired[str],
        "pass": NotRequired[bool],
    },
)
"""One actor's result in one lane. It is declared by a call because `pass` is a Python keyword."""


class _Watch:
    """Follows one lane for `seconds`, and keeps what its frames have shown so far."""

    def __init__(self, lane: Lane, seconds: float) -> None:
        self.lane = lane
        self.seconds = seconds
        actors = lane.world.actors
        self.greatest = dict.fromkeys(actors, 0.0)
        """Each actor's greatest drift."""
        self.still = {name: actor.position_at(0) for name, actor in actors.items() if not actor.model.exact}
        """The starting point of each per-frame actor that has not left it."""
        self.repeats_reference = set(actors)
        """The actors for which the lane has only repeated the reference run."""

    def frames(self) -> Iterator[float]:
        """Run the lane. After each frame, yield the time of the next."""
        lane = self.lane
        greatest = self.greatest
        in_reference = lane.worlds[-1].actors
        samplers = [
            (name, actor.position_at, in_reference[name].position_at)
            for name, actor in lane.world.actors.items()
        ]
        for time in lane.run(self.seconds, survives_blow_ups=True):
            if self.still:
                self.still = _still_there(self.still, lane, time)
            if self.repeats_reference:
                self.repeats_reference = {
                    name for name in self.repeats_reference if lane.is_reference(name, time)
                }
            for name, is_at, should_be_at in samplers:
                drift = math.dist(is_at(time), should_be_at(time))
                if drift > greatest[name]:
                    greatest[name] = drift
            yield min(lane.upcoming, self.seconds)


def measure(
    specs: Sequence[LaneSpec], lengths: Sequence[float], tolerance: float | None = None
) -> Iterator[Drift]:
    """Run each lane for its length, and yield each actor's greatest drift. It is None after a blow-up in either run."""
    watches: list[_Watch] = []
    sharing: list[Lane] = []
    for spec, seconds in zip(specs, lengths, strict=True):
        if _may_cut_reference_short(spec):
            lane = sample_run(spec, drift=True)
        else:
            lane = sample_run(spec, drift=True, beside=sharing)
            sharing.append(lane)
        watches.append(_Watch(lane, seconds))

    # Frames are run in order of time, so that a shared reference run is never ahead of the lane that reads it.
    for _ in heapq.merge(*(watch.frames() for watch in watches)):
        pass
    for watch in watches:
        yield from _results(watch, tolerance)


def _may_cut_reference_short(spec: LaneSpec) -> bool:
    """Whether the lane's short last frame may change its reference run, which no other lane can then share."""
    switches = [cue.fps for cue in (*spec.scene.cue, *spec.played)]
    if spec.scene.reference not in [spec.rate, *switches]:
        return False
    scene = spec.against or spec.scene
    catalogue = catalogue_of(spec.script)
    return any(
        actor.behaviour or not catalogue.model_of(scene, name).exact for name, actor in scene.actors.items()
    )


def _results(watch: _Watch, tolerance: float | None) -> Iterator[Drift]:
    lane = watch.lane
    spec = lane.spec
    seconds = watch.seconds
    greatest = watch.greatest
    still = watch.still

    # Walkers and followers are tried apart, since a follower is right to stay by a walker who is stuck.
    stuck = _moved_by_bundled_models(spec, seconds, still.keys() & spec.scene.walker.keys())
    stuck |= _moved_by_bundled_models(spec, seconds, still.keys() & spec.scene.followers.keys())
    # The list is reversed so that each actor keeps its first failure.
    blow_ups = {failure.actor: text for failure, text in reversed(lane.failures())}

    for name, settings in spec.scene.actors.items():
        pet = lane.world.pets.get(name)
        row = Drift(
            lane=spec.label or spec.rate.label,
            fps=_rate_value(spec.rate),
            actor=name,
            model=settings.model,
            drift=None if name in blow_ups else greatest[name],
            reference=_rate_value(spec.scene.reference),
        )
        has_no_drift = name not in blow_ups and greatest[name] < _LEAST_MOVE * spec.scene.metre
        if name in watch.repeats_reference and has_no_drift:
            row["is_reference"] = True
        if name in blow_ups:
            row["blew_up"] = blow_ups[name]
        elif pet and pet.mover and pet.mover.done:
            row["note"] = (
                f"{name}'s model, {settings.model}, ended at {pet.mover.ran_at:.3f} s. Is its `while True:` missing?"
            )
        elif name in stuck:
            row["note"] = f"{name} never moved with {settings.model}, though it had somewhere to go."
        elif name in still:
            row["note"] = f"{name} had nowhere to go, so this run doesn't test {settings.model}."
            if name in lane.world.controllers:
                row["note"] += " Steer him in the window, and save the take."
        if tolerance is not None:
            row["pass"] = name not in blow_ups and name not in stuck and greatest[name] <= tolerance
        yield row


def _rate_value(rate: Rate) -> float | str:
    """Return a rate as a report shows it. A capture is shown without its folder."""
    if rate.lengths:
        return rate.name
    return rate.value


def _still_there(starts: dict[str, Point], lane: Lane, time: float) -> dict[str, Point]:
    """Return the entries of `starts` whose actors are still at their starting points."""
    actors = lane.world.actors
    least = _LEAST_MOVE * lane.world.scene.metre
    return {name: at for name, at in starts.items() if math.dist(actors[name].position_at(time), at) < least}


def _moved_by_bundled_models(spec: LaneSpec, seconds: float, names: set[str]) -> set[str]:
    """Return those of the named actors that would move if they had the bundled exact model of their kind.

    This tells a model that does nothing from an actor that is right to wait, as at a door or in a dead zone.
    The reference run can't tell, because it may use a motionless model too.
    """
    if not names:
        return names
    scene = _with_bundled_models(spec, names)
    script = spec.script and Script(spec.script.path, spec.script.text, replaces_bundled=False)
    lane = sample_run(replace(spec, scene=scene, script=script))
    still = {name: lane.world.actors[name].position_at(0) for name in names}
    for time in lane.run(seconds, survives_blow_ups=True):
        still = _still_there(still, lane, time)
        if not still:
            break
    return names - still.keys()


def _with_bundled_models(spec: LaneSpec, names: set[str]) -> Scene:
    """Return the lane's scene, with each named actor given the bundled exact model of its kind."""
    scene = spec.scene
    catalogue = catalogue_of(spec.script)
    actors = scene.actors
    for name in names:
        if name not in scene.walker:
            model = "spring"
        elif catalogue.model_of(scene, name).input is Input.STICK:
            model = "player"
        else:
            model = "planned"
        actors[name] = actors[name].model_copy(update={"model": model, "params": {}})

    tables: dict[str, object] = {
        "walker": {name: actors[name] for name in scene.walker},
        "pet": {name: actors[name] for name in scene.pet},
    }
    if scene.has_camera:
        tables[CAMERA] = actors[CAMERA]
    return scene.model_copy(update=tables)
