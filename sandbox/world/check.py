"""What only a running world can tell about a scene: that its behaviours, panels and captions exist."""

from sandbox.scene.errors import within
from sandbox.scene.load import Source
from sandbox.world import captions
from sandbox.world.inspection import PANELS, listing_named
from sandbox.world.lane import Lane
from sandbox.world.lineup import lane_specs
from sandbox.world.scripts import Script


def check_runs(source: Source, script: Script | None) -> None:
    for index in range(-1, len(source.scene.step)):
        stepped = source.at_step(index)
        with within(f"{source.name}: step.{index + 1}" if index >= 0 else source.name):
            for name in stepped.scene.show:
                if name not in PANELS:
                    with within("show"):
                        listing_named(name, script)
            specs = lane_specs(stepped, script=script)
            if index >= 0 or any(actor.behaviour for spec in specs for actor in spec.scene.actors.values()):
                lanes = [Lane(spec, animated=False) for spec in specs]
                if index >= 0:
                    captions.fill(source.scene.step[index].caption, lanes, strict=True)
