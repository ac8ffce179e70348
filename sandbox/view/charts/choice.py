"""Chooses the plots of a scene that names none: those that show how the lanes differ, and none that is flat."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.actors import ActorSettings
from sandbox.scripts.script import catalogue_of
from sandbox.tuning.settings import settings_of
from sandbox.tuning.walkers import JumpTuning
from sandbox.world.declarations import Input

_ONLY_LOOKS = {"colour", "look"}
"""An actor's settings that change no motion."""
_WHOLE_MODEL = {"model", "params", "behaviour", *settings_of(ActorSettings)}
"""A walker's settings that may change any of his motion."""


class Outlook(NamedTuple):
    """What the plots would show. A recording measures this in a dry run, and the window foresees it."""

    moving: Collection[str]
    """The kinds of plot that would not be flat."""
    differing: Collection[str]
    """The kinds that show a difference between the lanes, and not just its effect on a follower."""


def choose_plots(outlook: Outlook, side_view: bool, follower_in_focus: bool, most: int) -> tuple[str, ...]:
    """Return at most `most` plots, the most telling first.

    They are the plots that differ between the lanes, or else one of the actor in focus. Drift comes second.
    """
    kinds = ["speed", "distance"]
    if side_view:
        kinds.insert(0, "height")
    kinds = [kind for kind in kinds if kind in outlook.moving]

    chosen = [kind for kind in kinds if kind in outlook.differing]
    if not chosen and follower_in_focus and "distance" in kinds:
        chosen = ["distance"]
    chosen = chosen or kinds[:1]
    if "drift" in outlook.moving:
        chosen.insert(1, "drift")
    return tuple(chosen[:most])


def foresee(runs: Sequence[LaneSpec], lanes: Sequence[Lane], focus: str | None) -> Outlook:
    """Work out from the lanes' settings what their plots will show, since a player's moves are not known yet."""
    first = runs[0].scene
    walker, follower = first.in_focus(focus)
    side_view = first.view == "side"

    moving = {"speed"}
    if any(_leaves_the_ground(run, walker) for run in runs):
        moving.add("height")
    if follower:
        moving.add("distance")
    if len(runs) > 1 and any(map(may_drift, runs, lanes)):
        moving.add("drift")

    differing = set()
    for setting in _differing_settings(runs, walker):
        if side_view and (setting in settings_of(JumpTuning) or setting in _WHOLE_MODEL):
            differing.add("height")
        else:
            differing.add("speed")
    if side_view and len(runs) == 1 and first.walker[walker].behaviour:
        differing |= {"height", "speed"}  # a dash shows only in his speed
    if follower and _differing_settings(runs, follower):
        differing.add("distance")
    return Outlook(moving, differing)


def _leaves_the_ground(run: LaneSpec, walker: str) -> bool:
    if walker not in run.scene.walker:
        return False
    is_player = catalogue_of(run.script).model_of(run.scene, walker).input is Input.STICK
    heights = {point.at[1] for point in run.scene.walker[walker].route}
    return is_player or len(heights) > 1


def may_drift(run: LaneSpec, lane: Lane) -> bool:
    """Return whether a lane runs per-frame code, and ever at another rate than that of the reference run."""
    switches = [cue for cue in (*run.scene.cue, *run.played) if cue.fps and cue.lane in (None, run.number)]
    rates = [run.rate, *(cue.fps for cue in switches)]
    return not lane.world.ignores_frames and any(rate != run.scene.reference for rate in rates)


def _differing_settings(runs: Sequence[LaneSpec], actor: str) -> set[str]:
    first, *others = [run.scene.actor(actor) for run in runs if actor in run.scene.actors]
    differing = set()
    for other in others:
        differing |= {name for name, value in first if value != getattr(other, name, None)}
    return differing - _ONLY_LOOKS
