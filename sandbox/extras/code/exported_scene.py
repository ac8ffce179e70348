"""A scene as it is exported: one lane's settings, and the actors that have a port."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sandbox.extras.code.ports import Port, port_of
from sandbox.files.errors import unknown
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.load import Source
from sandbox.scene.model import Scene
from sandbox.scripts.script import catalogue_of
from sandbox.world.declarations import Model


@dataclass(frozen=True)
class ExportedScene:
    spec: LaneSpec
    source: Source
    sets: Sequence[str] = ()
    """These --set assignments turn the source's file into this scene."""
    other_lanes: bool = False
    """Whether the file has lanes whose own settings are not exported."""
    actor: str | None = None
    """The one actor to export. By default, all are."""
    plane: str | None = None
    """For Unity: "xy" or "xz". By default, xz for a tilted scene and xy for any other."""
    coroutines: bool = False
    """For Python: whether to add the scheduler, the awaitables and a walker's verbs."""
    presets: Sequence[str] = ()
    """The value of --preset, which applies before `sets`."""
    holds: str = ""
    """The words that name the preset whose tuning is exported, if there is one."""

    def __post_init__(self) -> None:
        if self.actor is not None and self.actor not in self.scene.actors:
            raise unknown("actor", self.actor, self.scene.actors)

    @property
    def scene(self) -> Scene:
        return self.spec.scene

    @property
    def name(self) -> str:
        return self.source.path.stem

    @cached_property
    def models(self) -> dict[str, Model]:
        catalogue = catalogue_of(self.spec.script)
        scene = self.scene
        return {name: catalogue.model_of(scene, name) for name in scene.actors if self.actor in (None, name)}

    @cached_property
    def ports(self) -> dict[str, Port]:
        """The port of each actor that can be exported, by the actor's name."""
        ports = {}
        for name, model in self.models.items():
            port = port_of(model) or (Port.FIXED_STEP if self.scene.actor(name).tick else None)
            if port:
                ports[name] = port
        return ports
