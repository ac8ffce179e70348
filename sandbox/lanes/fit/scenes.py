"""A fit as a scene, with the original beside it."""

from sandbox.lanes.fit.samples import Samples
from sandbox.lanes.fit.verdict import Fit
from sandbox.scene.model import VERSION
from sandbox.scene.overrides import Data
from sandbox.scene.rates import Rate

MOST_ROWS = 15_000
"""Of a log. More would not fit in a scene file."""


def fitted_lane(key: str, fit: Fit, rate: Rate, settings: Data | None = None) -> Data:
    changes = {f"{key}.{name}": value for name, value in {"model": fit.model, **fit.settings}.items()}
    return {"fps": rate.value, "label": f"{fit.model}, fitted", "set": (settings or {}) | changes}


def of_log(title: str, samples: Samples, fit: Fit) -> Data:
    times, target, follower = (
        each[:MOST_ROWS].tolist() for each in (samples.times, samples.target, samples.follower)
    )
    points = [[round(z.real, 4), round(z.imag, 4)] for z in (*target, *follower)]
    times = [round(time, 7) for time in times]
    return {
        "version": VERSION,
        "title": title,
        "seconds": min(times[-1], 3600),
        "plots": ["distance"],
        "walker": {
            "hero": {
                "model": "replay",
                "route": [{"at": at, "t": t} for at, t in zip(points, times, strict=False)],
            }
        },
        "pet": {
            "fitted": {"model": fit.model, **fit.settings, "start": points[len(times)]},
            "logged": {
                "model": "logged",
                "log": [[t, *at] for t, at in zip(times, points[len(times) :], strict=True)],
            },
        },
    }
