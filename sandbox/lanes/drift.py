"""Each actor's drift in each lane."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec

DEFAULT_RATES = "5,30,60,144,jitter"


Drift = TypedDict(
    "Drift",
    {
        "lane": str,
        "fps": float | str,
        "actor": str,
        "model": str,
        "drift": float | None,
        "blew_up": NotRequired[str],
        "note": NotRequired[str],
        "pass": NotRequired[bool],
    },
)


def measure(spec: LaneSpec, seconds: float, tolerance: float | None = None) -> Iterator[Drift]:
    """An actor whose model blows up, here or in the reference run, has no drift."""
    lane = Lane(spec, animated=False)
    greatest = dict.fromkeys(lane.world.actors, 0.0)
    still = {name: actor.position_at(0) for name, actor in lane.world.actors.items() if not actor.model.exact}
    for time in lane.run(seconds, survives_blow_ups=True):
        still = {name: at for name, at in still.items() if lane.world.actors[name].position_at(time) == at}
        for name in greatest:
            greatest[name] = max(greatest[name], lane.drift(name, time))
    blow_ups = {failure.actor: text for failure, text in reversed(lane.failures())}
    for name, settings in spec.scene.actors.items():
        row = Drift(
            lane=spec.label or spec.rate.label,
            fps=spec.rate.name if spec.rate.lengths else spec.rate.value,
            actor=name,
            model=settings.model,
            drift=None if name in blow_ups else greatest[name],
        )
        if name in blow_ups:
            row["blew_up"] = blow_ups[name]
        elif (pet := lane.world.pets.get(name)) and pet.mover and pet.mover.done:
            row["note"] = (
                f"{name}'s model, {settings.model}, ended at {pet.mover.ran_at:.3f} s. Is its `while True:` missing?"
            )
        elif name in still and greatest[name] == 0:
            row["note"] = f"{name} never moved with {settings.model}, so it can't drift. See --against."
        if tolerance is not None:
            row["pass"] = name not in blow_ups and greatest[name] <= tolerance
        yield row
