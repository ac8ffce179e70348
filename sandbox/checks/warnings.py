"""Warnings about a scene that runs, but probably not as it was meant to."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

import oslex

from sandbox.models.bundled import MODELS
from sandbox.motion.doors import Doorway, Doorways, RouteCrossings
from sandbox.motion.route_moves import Place
from sandbox.motion.routes import link_route
from sandbox.scene.cues import Cue
from sandbox.scene.model import Scene
from sandbox.scripts.catalogue import Catalogue
from sandbox.scripts.script import Script, catalogue_of
from sandbox.world.declarations import Input


def idle_cues(scenes: Sequence[Scene], catalogue: Catalogue, lane_count: int | None) -> Iterator[str]:
    """Yield a warning for each cue that does nothing in any of `scenes`, which are the lanes that will run.

    `lane_count` is None for a command that ignores lanes.
    """
    reasons: dict[tuple[int, str], list[str]] = {}
    for scene in scenes:
        for number, cue in enumerate(scene.cue, 1):
            reason = _why_idle(cue, scene, catalogue, lane_count)
            reasons.setdefault((number, cue.label), []).append(reason)
    for (number, label), found in reasons.items():
        if all(found):
            yield f"cue.{number} ({label}) has no effect: {found[0]}"


def _why_idle(cue: Cue, scene: Scene, catalogue: Catalogue, lane_count: int | None) -> str:
    """Return why the cue does nothing in this scene, or "" if it may do something."""
    if cue.lane and lane_count and cue.lane > lane_count:
        return f"it is for lane {cue.lane}, and the last lane is {lane_count}."
    if cue.kind not in ("steer", "send", "teleport"):
        return ""
    name = getattr(cue, cue.kind)
    model = catalogue.model_of(scene, name)
    described = f"{name}'s model, {scene.walker[name].model},"
    if cue.kind == "steer" and model.input is not Input.STICK:
        if scene.walker[name].when_steered:  # he has been let go, and it is kept for the next time
            return ""
        return f'{described} reads no stick. Give him model = "player".'
    ignores_buttons = model.exact and not scene.walker[name].behaviour
    if cue.jump and scene.view != "side" and ignores_buttons:
        return 'he can jump only with view = "side".'
    if cue.action and cue.stick is None and cue.jump is None and ignores_buttons:
        return f'{described} leaves the action button to a behaviour, such as behaviour = "dash".'
    if cue.kind == "send" and model.input is Input.STICK:
        return f"{described} follows no route. Use a steer cue to move a player."
    if model.input is Input.LOG:
        return f"{described} replays a log and takes no orders."
    return ""


def unused_models(scenes: Sequence[Scene], script: Script | None) -> str:
    """Return a note if the script has models and the scene runs none of them, or else an empty string."""
    script_models = []
    for kind, models in catalogue_of(script).models.items():
        for name, model in models.items():
            if model is not MODELS.get(name):
                script_models.append((kind, name))
    used: set[str] = set()
    for scene in scenes:
        used.update(actor.model for actor in scene.actors.values())
    if not script_models or any(name in used for _, name in script_models):
        return ""

    # The example gives the script's last model to the first actor of its kind.
    kind, name = script_models[-1]
    actor = next(iter(getattr(scenes[0], kind)), "NAME")
    setting = oslex.quote(f"{kind}.{actor}.model={name}")
    return f"No model of the script is in use. Choose one, as with --set {setting}"


def doors_crossed(scene: Scene, walker: str) -> set[str]:
    """Return the names of the doors that a walker's written route crosses."""
    settings = scene.walker[walker]
    names = {Doorway(door.from_, door.to): name for name, door in scene.door.items()}
    route = link_route(settings.waypoints(), settings.handling, settings.loop)
    crossings = RouteCrossings(Place.starting(route), Doorways(list(names)))
    return {names[crossing.door] for crossing in crossings.after(0.0)}


def cues_off_the_route(scene: Scene) -> Iterator[int]:
    """Yield the number of each `when` cue whose door is not on its walker's written route."""
    doors_crossed_by = cache(partial(doors_crossed, scene))
    for number, cue in enumerate(scene.cue, 1):
        if not cue.when:
            continue
        walker = scene.walker_named(cue.when.walker)
        if scene.walker[walker].behaviour:
            continue  # a behaviour may send him through any door
        if cue.when.before not in doors_crossed_by(walker):
            yield number
