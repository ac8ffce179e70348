"""The comment that opens an exported file: a small program that uses the scene's own actors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from jinja2 import Template

from sandbox.bundled import ASSETS
from sandbox.extras.code.exported_scene import ExportedScene
from sandbox.extras.code.languages import Language
from sandbox.extras.code.literals import number, quoted
from sandbox.extras.code.scale import Scale
from sandbox.extras.code.tunings import ActorTuning
from sandbox.world.declarations import Input

MOST_FOLLOWERS = 3


class _Hero(NamedTuple):
    key: str
    kind: str
    steered: bool
    x: str
    y: str
    jumps: bool
    top_speed: str
    """This and the next two are for the stand-in for the user's own code, in a fixed step."""
    jump_speed: str
    gravity: str


class _Trailer(NamedTuple):
    name: str
    """The actor's variable in the example. Its name in the scene may be any text, so that appears only in `key`."""
    key: str
    kind: str
    leader: str
    sees_velocity: bool


def example(
    exported: ExportedScene, language: Language, tunings: Sequence[ActorTuning], scale: Scale, xy: bool
) -> str:
    scene = exported.scene
    by_name = {each.actor: each for each in tunings}
    in_order = [name for name in scene.leaders_first() if name in by_name]
    walker = scene.walker_ahead_of(in_order[0] if in_order else tunings[0].actor)
    hero = None
    variables = {}
    followers = list[_Trailer]()
    if walker in by_name:
        hero = _hero(exported, walker, language.class_named(by_name[walker].kind), scale)
        variables[walker] = "hero"
    line = [name for name in in_order if scene.walker_ahead_of(name) == walker]
    for count, name in enumerate(line[:MOST_FOLLOWERS], 1):
        leader = variables.get(scene.leader_of(scene.followers[name]), "target")
        variables[name] = "cam" if name not in scene.pet else name if name == "dragon" else f"pet{count}"
        has_velocity = leader == "target" or (hero and leader == "hero" and hero.kind != "FixedStep")
        sees = bool(has_velocity) and "look_ahead" in by_name[name].values
        followers.append(_Trailer(variables[name], quoted(name), by_name[name].kind, leader, sees))

    own_target = any(each.leader == "target" for each in followers)
    zoom = 32 if scale.factor == 1 and not scale.is_scenes_own else scale.pixels_per_unit
    # The example's window is 640 by 360, and the hero starts in the middle of it.
    origin = [320 - float(hero.x) * zoom, 180 - float(hero.y) * zoom] if hero and not own_target else [0, 0]
    template = (ASSETS / "ports" / language.folder / "example.j2").read_text(encoding="utf-8")
    text = Template(template).render(
        classes=sorted({by_name[name].kind for name in variables}),
        hero=hero,
        followers=followers,
        drawn=list(variables.values()),
        fixed=[variable for name, variable in variables.items() if by_name[name].kind == "FixedStep"],
        own_target=own_target,
        origin=[round(each) for each in origin],
        scale=replace(scale, is_scenes_own=False),
        zoom=f" * {zoom:g}" * (zoom != 1),
        unzoom=f" / {zoom:g}" * (zoom != 1),
        holder=language.holder(exported.name),
        xy=xy,
        coroutines=exported.coroutines,
    )
    return "\n".join(
        language.comment + " " * (each[0] != "\t") + each for each in text.split("\n") if each.strip()
    )


def _hero(exported: ExportedScene, name: str, kind: str, scale: Scale) -> _Hero:
    walker = exported.scene.walker[name]
    # A logged walker is exported only as a fixed step, for the player whose code made the log.
    steered = exported.models[name].input in (Input.STICK, Input.LOG)
    jumps = steered and exported.scene.view == "side"
    x, y = (number(scale(each)) for each in walker.route[0].at)
    rates = walker.top_speed, walker.jump_speed(button_down=True), walker.gravity.rising
    rounded = (number(float(f"{scale(each):.4g}")) for each in rates)
    return _Hero(quoted(name), kind, steered, x, y, jumps, *rounded)
