"""Notes that tell the user which parts of a scene the exported code leaves out."""

from collections.abc import Iterator

import oslex

from sandbox.export.code.exported_scene import ExportedScene
from sandbox.export.code.ports import Port, port_of
from sandbox.scripts.script import catalogue_of
from sandbox.world.declarations import Input

NOTE = (
    r"[^\r\n]*(?: is left out: (?:the model|step it|your game)| has both a look-ahead and a )"
    r"|(?:Doors|Cues|The lanes' own settings) are left out: "
)
"""A pattern for the start of every note below. Retuning uses it to tell old notes from the user's comments."""


def missing_actors(exported: ExportedScene) -> Iterator[str]:
    """Yield a note for each actor whose model can't be exported, with advice on finding one that can."""
    scene = exported.scene
    walks = next(
        name for name, model in catalogue_of(exported.spec.script).models["walker"].items() if port_of(model)
    )
    for name, actor in scene.actors.items():
        if name in exported.ports or name not in exported.models:
            continue
        if unported := exported.unported_settings(name):
            yield f"{name} is left out: the model {actor.model} can't be exported with {unported}."
            continue
        if name in scene.walker:
            is_steered = exported.models[name].input is Input.STICK
            cure = f"Set his model to {'player' if is_steered else walks} for one that can."
        else:
            cure = f"To find one that can and moves alike, run: {_fit_command(exported, name)}"
        yield f"{name} is left out: the model {actor.model} can't be exported. {cure}"


def missing_details(exported: ExportedScene) -> Iterator[str]:
    scene, followers = exported.scene, exported.scene.followers
    for name, actor in scene.actors.items():
        if name not in exported.ports:
            continue
        if actor.tick:
            yield f"{name}'s tick is left out: step it {actor.tick:g} times a second from your own fixed step."
        if actor.behaviour:
            yield f"{name}'s behaviour, {actor.behaviour}, is left out: your game gives the orders."
        if name in followers and _responds_to_corners(exported, name):
            yield (
                f"{name} has both a look-ahead and a response, so the code kicks it at a sharp corner, "
                "where the stage does not. Round the corners with corner_distance."
            )
        if name in followers and followers[name].look_ahead and followers[name].dead_zone:
            yield f"{name} has both a look-ahead and a dead zone, so it may be off the stage's by a frame's run."
    if scene.door:
        yield "Doors are left out: tell a walker of a stop ahead, and give a player your own collisions."
    if any(cue.action != "fps" for cue in scene.cue):
        yield "Cues are left out: your game gives the orders and the stick."
    if exported.other_lanes:
        yield "The lanes' own settings are left out: select a lane, or give --lane N."


def _fit_command(exported: ExportedScene, actor: str) -> str:
    script, rate = exported.spec.script, exported.spec.rate
    words = ["sandbox", "fit", exported.source.name, "--actor", actor, "--fps", str(rate.value)]
    words += ["--script", str(script.path)] if script else []
    return oslex.join(words + [word for each in exported.sets for word in ("--set", each)])


def _responds_to_corners(exported: ExportedScene, name: str) -> bool:
    """Return whether the exported follower would be kicked at a sharp corner.

    It sees its target only once a frame, so a jump in velocity looks like a hard acceleration.
    """
    pet = exported.scene.followers[name]
    if not (exported.ports[name] is Port.DAMPED and pet.look_ahead and pet.response):
        return False
    followed = exported.scene.walker_ahead_of(name)
    walker = exported.scene.walker[followed]
    corners = walker.waypoints() if walker.loop else walker.waypoints()[1:-1]
    return len(walker.route) > 1 and not all(each.corner_distance for each in corners)
