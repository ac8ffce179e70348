"""Starter scripts: a commented model to paste one's own code into, and a scene that runs it at two frame rates."""

import itertools
import os
import re
from functools import partial
from pathlib import Path

import oslex

from sandbox.app.files.reloading import Reloader
from sandbox.app.files.saving import Saver
from sandbox.app.state.model_changes import without_refused
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.widgets.popups import Question
from sandbox.app.widgets.ui import Action, Ui, nothing
from sandbox.bundled import ASSETS
from sandbox.files.errors import BadInput
from sandbox.files.writing import writing
from sandbox.scene import edits
from sandbox.scene.load import Source, load_scene
from sandbox.scene.model import CAMERA, Scene
from sandbox.scene.overrides import Data, with_value
from sandbox.scene.paths import moved_to
from sandbox.scripts.script import load_script

ROLES = ("camera", "companion", "player")
_LEFT_OUT = (
    "step",
    "lane",
    "preset",
    "flip",
    "fps",
    "reference",
    "description",
    "formula",
    "marks",
    "hide",
    "plots",
    "slow_motion",
)
_RUN = "0.5 1 0; 1.5 0 0; 2.5 -1 0; 3.5 0 0"
_RUN_AND_JUMP = "0.5 1 0; 0.8 1 0 1; 1.5 0 0; 2.5 -1 0; 2.8 -1 0 1; 3.5 0 0"
_HEADER = """\
# Your own {role} code. Paste it in below, and save: the window runs it again at once.
# Each argument after `body` becomes a slider. Set up your own variables above the loop.
# Lengths are in {unit}, and y runs down.
# If it moves differently in the two lanes, press "Make it exact" in the window.
# To come back to it: {command}
"""


class Starters:
    def __init__(
        self,
        ui: Ui,
        scene: OpenScene,
        selection: Selection,
        saver: Saver,
        reloader: Reloader,
        notices: Notices,
    ) -> None:
        self._scene = scene
        self._selection = selection
        self._saver = saver
        self._reloader = reloader
        self._ui = ui
        self._notices = notices

    def start(self, role: str) -> None:
        self._saver.unless_unsaved(partial(self._ask_unit, role))

    def _ask_unit(self, role: str) -> None:
        """Ask which unit the user's code is in, since pasted constants only work in a scene that has that unit."""
        source = self._scene.source
        here = partial(self._create, role, source, self._selection.actors[0])
        if source.scene.pixels_per_metre:
            here()
            return
        room = load_scene(ASSETS / "starters" / ("side.toml" if source.scene.view == "side" else "top.toml"))
        answers: dict[str, Action] = {
            "Pixels": partial(self._create, role, room, "hero"),
            "Metres": here,
            "Cancel": nothing,
        }
        text = (
            "Code in pixels gets a new scene. Code in metres, or in Unity's units, gets a copy of this one."
        )
        self._ui.open(Question("Is your game in pixels or metres?", text, answers), alone=True)

    def _create(self, role: str, like: Source, walker: str) -> None:
        """Write a new script and a copy of that scene that uses it, and open both."""
        scene = self._scene
        old = self._scene.script
        if old and not old.path.stem.isidentifier():
            raise BadInput(
                f"A starter script can't import {old.path.name}. Give that a name without - or spaces."
            )
        folder = old.path.parent if old else Path() if scene.source.bundled else scene.source.path.parent
        stems = (f"my_{role}{f'_{n}' * (n > 1)}" for n in itertools.count(1))
        name = next(
            each
            for each in stems
            if not any(os.path.lexists(folder / (each + end)) for end in (".py", ".toml"))
        )
        script = folder / f"{name}.py"
        copy = folder / f"{name}.toml"
        command = oslex.join(["sandbox", "play", copy.name, "--script", script.name])
        imports = f"from {old.path.stem} import *  # the script that was open\n" if old else ""
        unit = "pixels" if like.scene.pixels_per_metre else "metres"
        text = (
            _HEADER.format(role=role, command=command, unit=unit)
            + imports
            + _model_text(like.scene, role, name)
        )
        from sandbox.scene.save import to_toml  # tomlkit is slow to import

        data = _scene_data(like, walker, role, name, folder)
        for path, content in ((script, text), (copy, f"# Open it with: {command}\n{to_toml(data)}")):
            with writing(path, overwrite=False) as temporary:
                temporary.write_text(content, encoding="utf-8")
        loaded = load_script(script)
        source = scene.fitted(load_scene(copy), loaded)
        scene.script = loaded
        scene.open(source)
        self._reloader.watch_script()
        self._notices.tell(f"Paste your code into {script.absolute()}, and save. Its scene is {copy.name}.")


def _model_text(scene: Scene, role: str, name: str) -> str:
    """Return the starter's code, with its lengths in the scene's unit."""
    file = "jumper" if role == "player" and scene.view == "side" else role
    text = (
        (ASSETS / "starters" / f"{file}.py").read_text(encoding="utf-8").replace("def mine(", f"def {name}(")
    )

    def in_pixels(found: re.Match[str]) -> str:
        numbers = (float(f"{float(each) * scene.metre:.2g}") for each in found[1].split(","))
        return f'slider({", ".join(f"{each:g}" for each in numbers)}, "px")'

    return re.sub(r'slider\(([\d., ]+), "m"\)', in_pixels, text) if scene.pixels_per_metre else text


def _scene_data(source: Source, walker: str, role: str, model: str, folder: Path) -> Data:
    """Return a copy of a scene in which the actor of that role runs the new model, at 60 and 144 FPS."""
    scene = source.scene
    data = {key: each for key, each in source.data.items() if key not in _LEFT_OUT}
    data = moved_to(folder, data, source.path.parent)
    for index in reversed([n for n, cue in enumerate(scene.cue) if cue.fps]):
        data = edits.delete_cue(data, index)
    kind = "walker"
    actor = walker
    if role == "camera":
        kind = actor = CAMERA
        data = data if scene.has_camera else data | {CAMERA: {"follows": walker}}
    elif role == "companion":
        kind = "pet"
        data, actor = (data, next(iter(scene.pet))) if scene.pet else edits.add_pet(data, walker)
    elif not any(cue.steer == walker for cue in scene.cue):
        take = _RUN_AND_JUMP if scene.view == "side" else _RUN
        data = with_value(data, ("cue",), [*data.get("cue", []), {"at": 0, "steer": walker, "take": take}])
    for setting in ("params", "tick", "behaviour"):
        data = edits.set_setting(data, kind, actor, setting, None)
    data = without_refused(edits.set_setting(data, kind, actor, "model", "lerp_fixed"), kind, actor, None)
    lanes = [{"fps": 60}, {"fps": 144}]
    shown = {"title": f"My {role}", "focus": actor, "show": [model], "plots": [], "lane": lanes}
    return edits.set_setting(data, kind, actor, "model", model) | shown
