"""The lane that runs the usual per-frame code beside the exact models."""

from typing import Any

from sandbox.app.state.lanes import Lanes
from sandbox.app.state.model_changes import without_refused
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.selection import Selection
from sandbox.scene import edits
from sandbox.scene.fields import flatten
from sandbox.scene.model import Scene
from sandbox.scene.overrides import with_value
from sandbox.scene.rates import Rate
from sandbox.scripts.catalogue import Catalogue
from sandbox.scripts.script import catalogue_of
from sandbox.world.declarations import Input

LABEL = "The usual way"
FAILING_RATE = Rate(15)


def usual_models(scene: Scene, catalogue: Catalogue) -> dict[str, Any]:
    """Return the settings that give each exact actor the usual per-frame model.

    A walker on a route keeps his model if he has a follower, and so does a player if the scene's focus is a follower.
    The leader is then in the same place in both lanes, so that the eye can compare the followers.
    """
    usual = {
        Input.TARGET: "lerp_fixed",
        Input.STICK: "jump_per_frame" if scene.view == "side" else "friction_per_frame",
        Input.ROUTE: None if scene.followers else "naive",
    }
    compared = list(scene.followers if scene.focus in scene.followers else scene.actors)
    # A player's behaviour needs his exact model.
    compared = [name for name in compared if not _has_moves(scene, catalogue, name)]
    models = {name: catalogue.model_of(scene, name) for name in compared}
    return {
        f"{scene.key_of(name)}.model": usual[model.input]
        for name, model in models.items()
        if model.exact and usual.get(model.input)
    }


def _has_moves(scene: Scene, catalogue: Catalogue, name: str) -> bool:
    return scene.actor(name).behaviour is not None and catalogue.model_of(scene, name).input is Input.STICK


def usual_lane(scene: OpenScene) -> int | None:
    return next((index for index, spec in enumerate(scene.specs) if index and spec.label == LABEL), None)


class UsualWay:
    def __init__(self, scene: OpenScene, selection: Selection, lanes: Lanes) -> None:
        self._scene = scene
        self._selection = selection
        self._lanes = lanes

    @property
    def lane(self) -> int | None:
        """The index of the lane that "Compare with the usual way" added, if the scene has one."""
        return usual_lane(self._scene)

    def toggle(self) -> None:
        """Add or remove the lane of usual per-frame code. On a bundled scene, that alone is not an unsaved edit."""
        only_looking = self._scene.source.bundled and not self._scene.unsaved
        if self.lane is None:
            self._add()
        else:
            self._lanes.remove(self.lane)
        if only_looking:
            self._scene.document.disposable.append(self._scene.document.source.data)

    def _add(self) -> None:
        scene = self._scene
        first = self._scene.specs[0].scene
        first_lane = (scene.data.get("lane") or [{}])[0]
        inherited = flatten(first_lane.get("set", {}))
        table: dict[str, Any] = {"fps": FAILING_RATE.value, "label": LABEL}
        if "preset" in first_lane:
            table["preset"] = first_lane["preset"]
        usual = usual_models(first, catalogue_of(scene.script))
        settings = inherited | usual
        if settings:
            table |= {"set": settings}
        data = with_value(edits.add_lane(scene.data, FAILING_RATE, 0), ("lane", len(scene.specs)), table)
        for name in first.followers:
            data = without_refused(data, first.table_of(name), name, scene.script)
        self._lanes.add_table(data["lane"][-1], "Exact" if usual else None)
        self._selection.select_lane(None)
