"""Taking control of a walker, and giving him back to his route. Either way, he goes on from where he stands."""

import math
from collections.abc import Hashable

from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.state.tuner import Tuner
from sandbox.files.errors import BadInput
from sandbox.lanes.lap_place import nearest_pass
from sandbox.lanes.slices import finish
from sandbox.motion.geometry import Point
from sandbox.scene.cues import Cue
from sandbox.scene.overrides import Data
from sandbox.scene.played_cues import with_new_take, without_empty_take
from sandbox.scripts.behaviours import WALKS
from sandbox.scripts.script import catalogue_of

_SAME_PLACE = 0.1
"""A walker who is within this many metres of a place counts as being there."""


class Handover:
    def __init__(self, scene: OpenScene, selection: Selection, tuner: Tuner, notices: Notices) -> None:
        self._scene = scene
        self._selection = selection
        self._tuner = tuner
        self._notices = notices
        self._set_aside: dict[tuple[str, bool], Data] = {}
        """The settings that a handover took from each walker, by his name and whether he was a player."""
        scene.listeners.append(self._follow)

    def toggle(self) -> None:
        """Make the walker in focus a player, or let go of him."""
        name = self._selection.actors[0]
        was_player = self._scene.is_player(name)
        if not was_player:
            self._refuse_walks_of_lanes(name)
        place, facing = self._pose_of(name)
        gesture = object()
        self._swap_model(name, was_player, gesture)
        if self._scene.is_player(name) == was_player:  # his lanes have models of their own
            return

        playback = self._scene.playback
        playback.playhead.playing = True
        if was_player:
            self._scene.edit(without_empty_take(self._scene.data, name), gesture)
            self._notices.waiting = ""  # it would warn that his take has no effect, which is what was asked
            playback.restart()
            self._rejoin_route(name, place)
        else:
            self._begin_take(name, place, facing, gesture)
            playback.restart()

    def _refuse_walks_of_lanes(self, name: str) -> None:
        """A lane's own behaviour would go on giving him orders to walk, which a player can't take."""
        shared = self._scene.data["walker"][name].get("behaviour")
        for spec in self._scene.specs:
            own = spec.scene.walker.get(name)
            if own and own.behaviour in WALKS and own.behaviour != shared:
                raise BadInput(
                    f"In lane {spec.number}, {own.behaviour} walks him. Set its Behaviour to none first."
                )

    def _pose_of(self, name: str) -> tuple[Point, float]:
        """Return where he is on the stage, and which way he faces."""
        lane = self._scene.playback.lane_on_show(self._selection.lane or 0)
        walker = lane.world.walkers.get(name)
        if walker is None:  # he is new, and the replay that will show him has not ended
            return self._selection.scene.walker[name].route[0].at, 0.0
        return walker.position_at(lane.time), walker.facing_at(lane.time)

    def _swap_model(self, name: str, was_player: bool, gesture: Hashable) -> None:
        """Give him what he last had as a player or on his route, and remember what he has now."""
        before = self._scene.data["walker"][name]
        usual: Data = {"model": "player"}
        if was_player:
            usual = {"model": None}
        wanted = self._set_aside.get((name, not was_player), usual)
        if wanted["model"] not in (None, *catalogue_of(self._scene.script).models["walker"]):
            wanted = usual  # the script no longer has it
        if not was_player and before.get("behaviour") in WALKS:  # he is steered in its place
            wanted = {"behaviour": None} | wanted
        self._tuner.set(None, name, wanted, gesture)

        after = self._scene.data["walker"][name]
        if before.get("model") == after.get("model"):
            return
        left = {"model": before.get("model")}
        if "behaviour" in wanted:
            left["behaviour"] = before.get("behaviour")
        for key, value in before.get("params", {}).items():
            if key not in after.get("params", {}):  # nothing takes it now
                left[f"params.{key}"] = value
        self._set_aside[name, was_player] = left

    def _begin_take(self, name: str, place: Point, facing: float, gesture: Hashable) -> None:
        """Begin a take where he stands. At the start of his route he needs none, and any old one plays again."""
        scene = self._selection.scene
        if math.dist(place, scene.walker[name].route[0].at) < _SAME_PLACE * scene.metre:
            return
        had_a_take = any(cue.steer == name for cue in scene.cue)
        self._scene.edit(with_new_take(self._scene.data, name, place, facing), gesture)
        if had_a_take:
            self._notices.tell("A new take begins here. Undo brings the old one back.")

    def _rejoin_route(self, name: str, place: Point) -> None:
        """Go on from the moment at which his route passes nearest, with him setting out from where he stands."""
        playback = self._scene.playback
        spec = playback.runs[self._selection.lane or 0]
        settings = spec.scene.walker[name]
        if len(settings.route) < 2 and not settings.behaviour:  # he has nowhere to go
            return
        time, distance = finish(nearest_pass(spec, name, place))
        playback.seek(time)
        if distance > _SAME_PLACE * spec.scene.metre:
            playback.detour = Cue(at=time, teleport=name, to=place)

    def _follow(self, change: Change) -> None:
        if change is Change.OPENED:
            self._set_aside = {}
