"""What a scene alone can't tell: that its behaviours, panels and captions exist."""

from collections.abc import Iterator

from sandbox.motion.doors import Doorway
from sandbox.motion.plans import Place
from sandbox.motion.routes import lay_route
from sandbox.scene.actors import DoorSettings, WalkerSettings
from sandbox.scene.errors import BadInput, unknown, within
from sandbox.scene.load import Source
from sandbox.scene.model import Scene
from sandbox.world import captions
from sandbox.world.inspection import PANELS, listing_named
from sandbox.world.lineup import lane_specs
from sandbox.world.scripts import Script, behaviour_names


def check_names(source: Source, script: Script | None) -> None:
    """That the behaviours and the panels which it names exist."""
    for name in source.scene.show:
        if name not in PANELS:
            with within("show"):
                listing_named(name, script)
    for spec in lane_specs(source):
        for name, actor in spec.scene.actors.items():
            if actor.behaviour is not None and actor.behaviour not in (known := behaviour_names(script)):
                hint = "" if script else " (your own come from --script FILE.py)"
                kind = "walker" if name in spec.scene.walker else "pet"
                raise BadInput(
                    f"{kind}.{name}.behaviour: {unknown('behaviour', actor.behaviour, known)}{hint}"
                )


def check_runs(source: Source, script: Script | None) -> None:
    """The same for each step of a lesson, and that the numbers in its caption exist."""
    with within(source.name):
        check_names(source, script)
        for index, step in enumerate(source.scene.step):
            with within(f"step.{index + 1}"):
                check_names(stepped := source.at_step(index), script)
                captions.check(step.caption, [spec.scene for spec in lane_specs(stepped)])


def route_crosses(walker: WalkerSettings, door: DoorSettings) -> bool:
    route = lay_route(walker.waypoints, walker.limits, walker.loop)
    return any(Doorway(door.from_, door.to).crossings(Place.starting(route)))


def cues_off_the_route(scene: Scene) -> Iterator[int]:
    """The numbers of the `when` cues whose walker's written route never crosses their door."""
    for number, cue in enumerate(scene.cue, 1):
        if cue.when:
            walker = scene.walker[scene.walker_named(cue.when.walker)]
            if not walker.behaviour and not route_crosses(walker, scene.door[cue.when.before]):
                yield number
