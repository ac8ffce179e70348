"""What there is to export."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sandbox.export.code.ports import Port, port_of
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.load import Source
from sandbox.scene.model import Scene
from sandbox.scripts.script import catalogue_of
from sandbox.world.declarations import Model


@dataclass(frozen=True)
class Stage:
    spec: LaneSpec
    source: Source
    sets: Sequence[str] = ()
    """What turns the source's file into this scene, as for --set."""
    other_lanes: bool = False
    """There are lanes whose own settings this scene lacks."""

    @property
    def scene(self) -> Scene:
        return self.spec.scene

    @property
    def name(self) -> str:
        return self.source.path.stem

    @cached_property
    def models(self) -> dict[str, Model]:
        catalogue, scene = catalogue_of(self.spec.script), self.scene
        return {name: catalogue.model_of(scene, name) for name in scene.actors}

    @cached_property
    def ports(self) -> dict[str, Port]:
        """For the actors that can be exported."""
        return {name: port for name, model in self.models.items() if (port := port_of(model))}
