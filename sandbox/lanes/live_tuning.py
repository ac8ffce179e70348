"""Tuning while you play: a change reaches the running lanes, and a player and his followers stay where they are."""

from collections.abc import Sequence

from sandbox.coroutines import Behaviour, Task, wait_till
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.actors import PetSettings, WalkerSettings
from sandbox.scene.model import Scene
from sandbox.scripts.catalogue import BUNDLED
from sandbox.scripts.script import catalogue_of
from sandbox.world.declarations import Input
from sandbox.world.retuning import retune_follower, retune_player
from sandbox.world.world import World

_STAGE_KEYS = ("view", "pixels_per_metre", "level", "wall", "door", "cue", "reference")
"""The keys of a scene, beside its actors, on which the motion depends."""
_FIXED_KEYS = ("route", "size", "follows", "log", "tick", "interpolate")
"""The keys of an actor that a running world is built on."""


def only_tuning_differs(old: LaneSpec, new: LaneSpec) -> bool:
    """Whether a lane with a player differs only in the tuning of its players and their followers."""
    if (old.rate, old.script, old.seed) != (new.rate, new.script, new.seed):
        return False
    if list(old.scene.actors) != list(new.scene.actors):
        return False
    if any(getattr(old.scene, key) != getattr(new.scene, key) for key in _STAGE_KEYS):
        return False
    if not any(new.is_player(name) for name in new.scene.walker):
        return False
    return all(_can_go_on(old, new, name) for name in _changed_actors(old.scene, new.scene))


def retune_lanes(lanes: Sequence[Lane], specs: Sequence[LaneSpec], time: float) -> None:
    """Give running lanes their new specs. Every run changes at `time`, so that none drifts from another."""
    retuned: dict[World, Scene] = {}
    for lane, spec in zip(lanes, specs, strict=True):
        if lane.reference and retuned.get(lane.reference.world, spec.scene) is not spec.scene:
            lane.drop_reference()  # it was shared with a lane whose tuning now differs
        lane.spec = spec
        for world in lane.worlds:
            if world not in retuned:
                retuned[world] = spec.scene
                old = world.scene
                world.scene = spec.scene
                Task.start(world.clock, _retune_at(time, world, old, spec))


def _retune_at(time: float, world: World, old: Scene, spec: LaneSpec) -> Behaviour:
    yield wait_till(time)
    scene = spec.scene
    catalogue = spec.script.run(scene.pixels_per_metre) if spec.script else BUNDLED
    for name in _changed_actors(old, scene):
        actor = world.actors[name]
        settings = scene.actor(name)
        model = catalogue.model_of(scene, name)
        restarts_behaviour = (settings.behaviour, settings.params) != (
            actor.settings.behaviour,
            actor.settings.params,
        )
        if restarts_behaviour and actor.script:
            actor.script.cancel()
            actor.script = None
        if isinstance(settings, WalkerSettings):
            retune_player(world, name, settings, model)
        else:
            retune_follower(world.pets[name], settings, model)
        if restarts_behaviour and settings.behaviour:
            spec.start_behaviour(world, scene, name, catalogue)


def _changed_actors(old: Scene, new: Scene) -> list[str]:
    """Return the actors whose settings differ, each after its leader."""
    names = [*new.walker, *new.leaders_first()]
    return [name for name in names if _keys_of(old.actor(name)) != _keys_of(new.actor(name))]


def _keys_of(settings: WalkerSettings | PetSettings) -> dict[str, object]:
    return {key: getattr(settings, key) for key in type(settings).model_fields}


def _can_go_on(old: LaneSpec, new: LaneSpec, name: str) -> bool:
    """Whether a changed actor is a player or follows one, and is the same kind of thing as before."""
    before = old.scene.actor(name)
    after = new.scene.actor(name)
    if any(getattr(before, key, None) != getattr(after, key, None) for key in _FIXED_KEYS):
        return False
    if _input_of(old, name) is not _input_of(new, name) or _input_of(new, name) is Input.LOG:
        return False
    return new.is_player(new.scene.walker_ahead_of(name))


def _input_of(spec: LaneSpec, name: str) -> Input:
    return catalogue_of(spec.script).model_of(spec.scene, name).input
