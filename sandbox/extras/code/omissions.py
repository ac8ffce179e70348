"""Notes that tell the user which preset an export holds, and which parts of the scene it leaves out."""

from collections.abc import Iterator

import oslex

from sandbox.extras.code.exported_scene import ExportedScene
from sandbox.extras.code.literals import escaped
from sandbox.extras.code.ports import Port, port_of
from sandbox.scripts.script import catalogue_of
from sandbox.world.declarations import Input

FIT_ADVICE = "To find one that can and moves alike, run: "
_THIS_IS = "This tuning is"
NOTE = (
    r"[^\r\n]*(?: is left out: (?:the model|step it|your game)| has both a look-ahead and a )"
    rf"|(?:Doors|Cues|The lanes' own settings) are left out: |{FIT_ADVICE}|{_THIS_IS} the preset '"
)
"""A pattern for the start of every note below. Retuning uses it to tell old notes from the user's comments."""
_AIM = "offset", "look_ahead", "dead_zone", "limits", "start"


def preset_note(holds: str) -> list[str]:
    """Return the line that names the exported preset, if there is one."""
    if not holds:
        return []
    return [escaped(f"{_THIS_IS} {holds}.")]


def missing_actors(exported: ExportedScene) -> Iterator[str]:
    """Yield a note for each actor whose model can't be exported, with advice on finding one that can."""
    scene = exported.scene
    walks = next(
        name for name, model in catalogue_of(exported.spec.script).models["walker"].items() if port_of(model)
    )
    for name, actor in scene.actors.items():
        if name in exported.ports or name not in exported.models:
            continue
        if name in scene.walker:
            is_steered = exported.models[name].input is Input.STICK
            cure = f"Set his model to {'player' if is_steered else walks} for one that can."
        else:
            cure = FIT_ADVICE + _fit_command(exported, name)
        yield f"{name} is left out: the model {actor.model} can't be exported. {cure}"


def missing_details(exported: ExportedScene) -> Iterator[str]:
    scene = exported.scene
    for name, port in exported.ports.items():
        actor = scene.actor(name)
        if port is Port.FIXED_STEP:
            from_log = exported.models[name].input is Input.LOG
            code = "the code that made the log" if from_log else f"the model {_with_params(exported, name)}"
            yield f"{name}'s own code is left out: {code} goes where the example marks it."
            aim = [key for key in _AIM if getattr(actor, key, None) not in (None, 0, (0, 0))]
            if aim:
                yield f"{name}'s aim is left out: your game must apply its {', '.join(aim)}."
        elif actor.tick:
            yield f"{name}'s tick is left out: step it {actor.tick:g} times a second from your own fixed step."
        if actor.behaviour:
            yield f"{name}'s behaviour, {actor.behaviour}, is left out: your game gives the orders."
    if Port.WALKER in exported.ports.values():
        if scene.door:
            yield "Doors are left out: tell a walker of a stop ahead."
        if any(cue.kind not in ("fps", "steer") for cue in scene.cue):
            yield "Cues are left out: your game gives the orders."
    if exported.other_lanes:
        yield "The lanes' own settings are left out: select a lane, or give --lane N."


def _with_params(exported: ExportedScene, actor: str) -> str:
    settings = exported.scene.actor(actor)
    params = exported.models[actor].params.items()
    values = ", ".join(f"{name} = {settings.params.get(name, each.default)}" for name, each in params)
    return f"{settings.model} ({values})" if values else settings.model


def _fit_command(exported: ExportedScene, actor: str) -> str:
    script = exported.spec.script
    rate = exported.spec.rate
    words = ["sandbox", "fit", exported.source.name, "--actor", actor, "--fps", str(rate.value)]
    words += ["--script", str(script.path)] if script else []
    for name in exported.presets:
        words += ["--preset", name]
    return oslex.join(words + [word for each in exported.sets for word in ("--set", each)])
