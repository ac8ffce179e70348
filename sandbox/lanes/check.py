"""What a scene alone can't tell: that its models, behaviours, panels and captions exist."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from sandbox.lanes import captions
from sandbox.models.bundled import MODELS
from sandbox.motion.doors import Course, Doorway, Doorways
from sandbox.motion.plans import Place
from sandbox.motion.routes import lay_route
from sandbox.scene.errors import unknown, within
from sandbox.scene.load import Source
from sandbox.scene.model import Scene
from sandbox.scripts.catalogue import Catalogue
from sandbox.scripts.script import Script, catalogue_of
from sandbox.scripts.slides import PANELS, listing_named
from sandbox.world.declarations import Kind


def scenes_of(source: Source) -> list[Scene]:
    """As it is written, and as each lane of each step runs it."""
    return [
        scene for each in (source, *source.steps) for scene in (each.scene, *(lane for _, lane in each.lanes))
    ]


def check_names(scenes: Sequence[Scene], script: Script | None) -> None:
    catalogue = catalogue_of(script)
    for scene in {id(each): each for each in scenes}.values():
        with within("show"):
            for name in set(scene.show) - set(PANELS):
                listing_named(name, script)
        for name, actor in scene.actors.items():
            kind = scene.kind_of(name)
            with within(f"{kind}.{name}.model"):
                declared = catalogue.model(kind, actor.model).params
            for key in declared.keys() & actor.params.keys():
                with within(f"{kind}.{name}.params.{key}"):
                    declared[key].value(actor.params[key])
            if actor.behaviour is not None:
                with within(f"{kind}.{name}.behaviour"):
                    catalogue.behaviour(actor.behaviour)
    for kind, name, key, known in stray_params(scenes, catalogue):
        with within(f"{kind}.{name}.params"):
            raise unknown("setting", key, known)


def stray_params(scenes: Sequence[Scene], catalogue: Catalogue) -> Iterator[tuple[Kind, str, str, list[str]]]:
    """Those that none of an actor's models has, in any lane: its kind, its name, the key, and what they do have."""
    given = {
        (scene.kind_of(name), name, key)
        for scene in scenes
        for name, actor in scene.actors.items()
        for key in actor.params
    }
    for kind, name, key in sorted(given):
        models = (
            catalogue.models[kind].get(each.model)
            for scene in scenes
            if (each := getattr(scene, kind).get(name))
        )
        known = [param for model in models if model for param in model.params]
        if key not in known:
            yield kind, name, key, known


def check_runs(source: Source, script: Script | None, more_lanes: Sequence[Scene] = ()) -> None:
    """Its names, and that the numbers in its captions exist."""
    with within(source.name):
        check_names([*scenes_of(source), *more_lanes], script)
        for number, (step, stepped) in enumerate(zip(source.scene.step, source.steps, strict=True), 1):
            with within(f"step.{number}"):
                captions.check(step.caption, [scene for _, scene in stepped.lanes])


def unused_models(scenes: Sequence[Scene], script: Script | None) -> str:
    """A note, if the script has models and the scene runs none of them."""
    theirs = [
        (kind, name)
        for kind, models in catalogue_of(script).models.items()
        for name, model in models.items()
        if model is not MODELS.get(name)
    ]
    used = {actor.model for scene in scenes for actor in scene.actors.values()}
    if not theirs or any(name in used for _, name in theirs):
        return ""
    kind, name = theirs[-1]
    actor = next(iter(getattr(scenes[0], kind)), "NAME")
    return f"No model of the script is in use. Choose one, as with --set {kind}.{actor}.model={name}"


def doors_crossed(scene: Scene, walker: str) -> set[str]:
    """By his route as it is written."""
    settings, names = (
        scene.walker[walker],
        {Doorway(door.from_, door.to): name for name, door in scene.door.items()},
    )
    start = Place.starting(lay_route(settings.waypoints, settings.limits, settings.loop))
    return {names[crossing.door] for crossing in Course(start, Doorways(list(names))).after(0.0)}


def cues_off_the_route(scene: Scene) -> Iterator[int]:
    """The numbers of the `when` cues whose walker's written route never crosses their door."""
    crossed = cache(partial(doors_crossed, scene))
    for number, cue in enumerate(scene.cue, 1):
        if cue.when:
            walker = scene.walker_named(cue.when.walker)
            if not scene.walker[walker].behaviour and cue.when.before not in crossed(walker):
                yield number
