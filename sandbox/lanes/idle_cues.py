"""Warnings about cues that can have no effect."""

from collections.abc import Iterator, Sequence

from sandbox.scene.cues import Cue
from sandbox.scene.model import Scene
from sandbox.scripts.catalogue import Catalogue
from sandbox.world.declarations import Input


def idle_cues(scenes: Sequence[Scene], catalogue: Catalogue, lane_count: int | None) -> Iterator[str]:
    """Yield a warning for each cue that does nothing in any of `scenes`, which are the lanes that will run.

    `lane_count` is None for a command that ignores lanes.
    """
    reasons: dict[tuple[int, str], list[str]] = {}
    for scene in scenes:
        for number, cue in enumerate(scene.cue, 1):
            reasons.setdefault((number, cue.label), []).append(_why_idle(cue, scene, catalogue, lane_count))
    for (number, label), found in reasons.items():
        if all(found):
            yield f"cue.{number} ({label}) has no effect: {found[0]}"


def _why_idle(cue: Cue, scene: Scene, catalogue: Catalogue, lane_count: int | None) -> str:
    """Return why the cue does nothing in this scene, or "" if it may do something."""
    if cue.lane and lane_count and cue.lane > lane_count:
        return f"it is for lane {cue.lane}, and the last lane is {lane_count}."
    if cue.action not in ("steer", "send", "teleport"):
        return ""
    name = getattr(cue, cue.action)
    model, described = catalogue.model_of(scene, name), f"{name}'s model, {scene.walker[name].model},"
    if cue.action == "steer" and model.input is not Input.STICK:
        return f'{described} reads no stick. Give him model = "player".'
    if cue.jump and scene.view != "side" and model.exact:
        return 'he can jump only with view = "side".'
    if cue.action == "send" and model.input is Input.STICK:
        return f"{described} follows no route. Use a steer cue to move a player."
    if model.input is Input.LOG:
        return f"{described} replays a log and takes no orders."
    return ""
