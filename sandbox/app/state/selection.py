"""The user's selection of a lane, an actor and a part, which the next change applies to."""

from typing import Literal, NamedTuple

from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.scene.model import Scene


class Part(NamedTuple):
    """Something that the editor can select."""

    kind: Literal["waypoint", "door", "wall", "cue", "played"]
    name: str = ""
    number: int = 0
    corner: int | None = None
    """For a wall, the corner that is being pointed at."""


class Selection:
    def __init__(self, scene: OpenScene) -> None:
        self._scene = scene
        self.lane: int | None = None
        """The selected lane, from 0, or None for all lanes."""
        self.part: Part | None = None
        self.focus = self._scenes_focus = scene.source.scene.focus
        scene.listeners.append(self._follow)

    @property
    def scene(self) -> Scene:
        """The selected lane's scene, or else the scene that all lanes start from."""
        specs = self._scene.specs
        if self.lane is None and len(specs) > 1:
            return self._scene.source.scene
        return specs[self.lane or 0].scene

    @property
    def actors(self) -> tuple[str, str | None]:
        """The names of the walker in focus and of his pet."""
        return self.scene.in_focus(self.focus)

    def select_lane(self, lane: int | None) -> None:
        self.lane = lane if len(self._scene.specs) > max(lane or 0, 1) else None

    def focus_on(self, actor: str) -> None:
        self.focus = actor

    def select(self, part: Part) -> None:
        self.part = part._replace(corner=None)
        if part.kind == "waypoint" and part.name != self.actors[0]:
            self.focus = part.name

    def _follow(self, change: Change) -> None:
        if change is Change.OPENED:
            self.lane = self.part = None
        if change is Change.OPENED or self._scenes_focus != self._scene.source.scene.focus:
            self.focus = self._scenes_focus = self._scene.source.scene.focus
        self.select_lane(self.lane)
