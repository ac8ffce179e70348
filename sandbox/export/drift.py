"""Each actor's drift in each lane."""

from collections.abc import Iterator
from typing import TypedDict

from sandbox.world.lane import Lane, LaneSpec

DEFAULT_RATES = "5,30,60,144,jitter"


class Drift(TypedDict):
    lane: str
    fps: float | str
    actor: str
    model: str
    drift: float


def measure(spec: LaneSpec, seconds: float) -> Iterator[Drift]:
    lane = Lane(spec, animated=False)
    greatest = dict.fromkeys(lane.world.actors, 0.0)
    for time in lane.run(seconds):
        for name in greatest:
            greatest[name] = max(greatest[name], lane.drift(name, time))
    for name, settings in spec.scene.actors.items():
        yield Drift(
            lane=spec.label or spec.rate.label,
            fps=spec.rate.name if spec.rate.lengths else spec.rate.value,
            actor=name,
            model=settings.model,
            drift=greatest[name],
        )
