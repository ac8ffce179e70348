"""Writes a fit as a scene, with the original beside it."""

from sandbox.extras.fit.players import pushes_of
from sandbox.extras.fit.samples import SampledStretch
from sandbox.extras.fit.verdict import Verdict
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.model import VERSION
from sandbox.scene.overrides import Data
from sandbox.scene.takes import Push, Take

MOST_ROWS = 15_000
"""The most rows of a log that fit in a scene file."""
FITTED = "fitted"
LOGGED = "logged"


def fitted_lane(spec: LaneSpec, actor: str, verdict: Verdict, settings: Data | None = None) -> Data:
    """Return a [[lane]] table with the best fit, or with the actor's own model on a fixed step if none is good."""
    best = verdict.fits[0]
    own = spec.scene.actor(actor)
    changes = {"model": best.model, **best.settings} if verdict.good else verdict.fixed_step
    pet = spec.scene.followers.get(actor)
    if pet and pet.limits and pet.limited_by_level and changes.get("limits") == pet.limits.sides:
        del changes["limits"]  # they go on following the level
    return {
        "fps": spec.rate.value,
        "label": f"{best.model}, fitted" if verdict.good else f"{own.model}, on a fixed step",
        "set": (settings or {})
        | {f"{spec.scene.key_of(actor)}.{key}": value for key, value in changes.items()},
    }


def of_log(title: str, stretches: list[SampledStretch], steered: bool, verdict: Verdict) -> Data:
    """Return a scene that replays the log's longest stretch, beside the best fit if that is near to it.

    Unless that fit is good, the logged actor is on a fixed step.
    """
    run = max(stretches, key=lambda each: len(each.times)).rows(0, MOST_ROWS)
    times = (run.times - run.times[0]).round(7).tolist()
    inputs, positions = (
        [[z.real, z.imag] for z in each.round(4).tolist()] for each in (run.inputs, run.positions)
    )
    best = verdict.fits[0]
    step = {} if verdict.good else verdict.fixed_step
    fitted = {"model": best.model, **best.settings}

    def replay(points: list[list[float]]) -> Data:
        return {"model": "replay", "route": [{"at": at, "t": t} for at, t in zip(points, times, strict=True)]}

    scene: Data = {"version": VERSION, "title": title, "seconds": min(times[-1], 3600)}
    if verdict.unit.pixels_per_metre:
        scene |= {"pixels_per_metre": verdict.unit.pixels_per_metre, "view": "top"}
    if not steered:
        logged = {
            "model": "logged",
            **step,
            "log": [[t, *at] for t, at in zip(times, positions, strict=True)],
        }
        pets = {FITTED: fitted | {"start": positions[0]}} if best.near else {}
        return scene | {
            "plots": ["distance"],
            "walker": {"hero": replay(inputs)},
            "pet": pets | {LOGGED: logged},
        }
    if not best.near:
        return scene | {"walker": {LOGGED: step | replay(positions)}}
    take = Take(tuple(Push(times[row], complex(run.inputs[row + 1])) for row in pushes_of(run.inputs)))
    return scene | {
        "walker": {FITTED: fitted | {"route": [positions[0]]}, LOGGED: step | replay(positions)},
        "cue": [{"at": 0, "steer": FITTED, "take": take.text}],
    }
