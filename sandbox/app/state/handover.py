"""Taking control of a walker, and letting go of him. He goes on from where he stands, and the clock runs on."""

import math

from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.state.tuner import Tuner
from sandbox.files.errors import BadInput
from sandbox.lanes.arcs import last_footing
from sandbox.scene.cues import Detour
from sandbox.scene.edits import own_value, set_setting
from sandbox.scene.fields import flatten
from sandbox.scene.overrides import Data
from sandbox.scripts.script import catalogue_of

_SAME_PLACE = 0.1
"""A walker who is within this many metres of a place counts as being there."""


class Handover:
    def __init__(self, scene: OpenScene, selection: Selection, tuner: Tuner, notices: Notices) -> None:
        self._scene = scene
        self._selection = selection
        self._tuner = tuner
        self._notices = notices

    def toggle(self) -> None:
        """Make the walker in focus a player, or let go of him."""
        name = self._selection.actors[0]
        was_player = self._scene.is_player(name)
        self._refuse_behaviours_of_lanes(name)
        playback = self._scene.playback
        time = playback.playhead.time
        # Clicks that moved him would move him again in the replay, from another place.
        clicks = [cue for cue in playback.played if name not in (cue.send, cue.teleport)]
        detour = self._detour_for(name)

        if not self._swap(name, was_player):
            return
        why_restart = ""
        if not was_player:
            why_restart = self._why_restart(name, detour)

        playback.playhead.playing = True
        playback.detour = None
        playback.set_played(clicks)
        playback.seek(time)
        if why_restart:
            playback.restart()
            self._notices.tell(f"The scene starts again, {why_restart}.")
        else:
            playback.detour = detour

    def _refuse_behaviours_of_lanes(self, name: str) -> None:
        """Only the scene's behaviour is set aside. A lane's own would fail, and a lane's settings for it be lost."""
        data = self._scene.data
        shared = data["walker"][name].get("behaviour")
        for index, spec in enumerate(self._scene.specs):
            walker = spec.scene.walker.get(name)
            if not walker or not walker.behaviour:
                continue
            if walker.behaviour != shared:
                raise BadInput(
                    f"In lane {spec.number}, {walker.behaviour} moves him. Set its Behaviour to none first."
                )
            for key in catalogue_of(spec.script).behaviour_params(spec.scene, name):
                if own_value(data, "walker", name, f"params.{key}", index):
                    raise BadInput(
                        f"Lane {spec.number} has its own {key} for {shared}, which would be lost. Reset it first."
                    )

    def _detour_for(self, name: str) -> Detour:
        """Return the cue that will put him and his followers back where they are on the stage now."""
        playback = self._scene.playback
        lane = playback.lane_on_show(self._selection.lane or 0)
        time = max(min(lane.time - lane.origin, playback.playhead.time), 0.0)
        walker = lane.world.walkers.get(name)
        start = self._selection.scene.walker[name].route[0].at
        if walker is None:  # he is new, and the replay that will show him has not ended
            return Detour(at=time, teleport=name, to=start)

        place = walker.position_at(lane.time)
        if walker.state_at(lane.time).in_air:  # on a route, nothing would bring him down
            footing = last_footing(walker, lane.time)
            place = footing[0] if footing else start
        followers = {pet.name: pet.position_at(lane.time) for pet in lane.world.pets.values()}
        return Detour(
            at=time, teleport=name, to=place, heading=walker.facing_at(lane.time), followers=followers
        )

    def _swap(self, name: str, was_player: bool) -> bool:
        """Give him what he last had as a player or on his route, and set aside in the scene what he has now.

        Return False, with nothing changed, if his lanes have models of their own.
        """
        gesture = object()
        before = self._scene.data["walker"][name]
        coming = "when_steered"
        leaving = "when_let_go"
        wanted: Data = {"model": "player"}
        if was_player:
            coming = "when_let_go"
            leaving = "when_steered"
            wanted = {"model": None}
        if "behaviour" in before:
            wanted["behaviour"] = None
        wanted |= flatten(before.get(coming, {}))
        self._tuner.set(None, name, wanted, gesture)

        if self._scene.is_player(name) == was_player:
            if self._scene.data["walker"][name] != before:
                self._scene.undo()
            return False

        data = self._scene.data
        set_aside = _left_behind(before, data["walker"][name])
        has_take = any(cue.get("steer") == name for cue in data.get("cue", []))
        if set_aside == {"model": "player"} and not has_take:  # that is what he would get anyway
            set_aside = {}
        data = set_setting(data, "walker", name, coming, None)
        data = set_setting(data, "walker", name, leaving, set_aside or None)
        self._scene.edit(data, gesture)
        self._notices.waiting = ""  # it was about the scene halfway through this edit
        if wanted.get("behaviour"):
            self._notices.tell(f"His behaviour, {wanted['behaviour']}, runs again.")
        elif "behaviour" in set_aside:
            self._notices.tell(
                f"His behaviour, {set_aside['behaviour']}, is set aside until you press C again."
            )
        return True

    def _why_restart(self, name: str, detour: Detour) -> str:
        """Return why the scene has to start again now that he is a player, or "" if it can play on."""
        scene = self._selection.scene
        assert detour.to
        has_a_take = any(cue.steer == name for cue in scene.cue)
        is_at_start = math.dist(detour.to, scene.walker[name].route[0].at) < _SAME_PLACE * scene.metre
        if is_at_start and has_a_take:
            return "to play his take"
        if any(cue.teleport == name and (cue.at or 0) <= (detour.at or 0) for cue in scene.cue):
            return "since a cue would have teleported him from here by now"
        return ""


def _left_behind(before: Data, after: Data) -> Data:
    """Return a walker's model and behaviour from before a handover, with the `params` that nothing takes now."""
    left: Data = {key: before[key] for key in ("model", "behaviour") if key in before}
    kept = after.get("params", {})
    params = {key: value for key, value in before.get("params", {}).items() if key not in kept}
    if params:
        left["params"] = params
    return left
