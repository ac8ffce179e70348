"""Keeping the tuning under a name, choosing a preset, and flipping between two tunings."""

from collections.abc import Callable, Hashable

from sandbox.app.state.model_changes import without_refused
from sandbox.app.state.notices import Notices, first_few
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.selection import Selection
from sandbox.files.errors import BadInput, within
from sandbox.scene import edits, presets
from sandbox.scene.actors import ActorSettings
from sandbox.scene.model import CAMERA
from sandbox.scene.overrides import Data, with_value
from sandbox.scripts.script import catalogue_of
from sandbox.world.declarations import Input


class PresetSwitch:
    def __init__(self, scene: OpenScene, selection: Selection, notices: Notices) -> None:
        self._scene = scene
        self._selection = selection
        self._notices = notices
        self.on = ""
        """The name of the tuning that plays. If it has none, this is the name that a flip would keep it under."""
        self.other: str | None = None
        """The preset that a flip goes to, if there is one."""
        self._bundled_tuning: presets.Tunings | None = None
        """The tuning that the last choice of a bundled preset left. It holds none of the user's work."""
        self._follow(Change.OPENED)
        scene.listeners.append(self._follow)

    @property
    def names(self) -> list[str]:
        return list(self._scene.source.scene.preset)

    @property
    def in_use(self) -> str | None:
        """The preset that the selected lane runs, or else the one that is on."""
        lane = self._selection.lane
        if lane is None:
            return self.on
        return self._scene.source.scene.lane[lane].preset

    def other_tuning(self, actor: str, setting: str) -> ActorSettings | None:
        """Return the tuning from which a flip would take an actor's setting, or None if it would leave that alone."""
        if self.other is None:
            return None
        scene = self._scene.source.scene
        path = edits.actor_path(scene.table_of(actor), actor)
        if not presets.preset_holds(self._scene.data, {"preset": self.other}, path, setting):
            return None
        preset = scene.preset[self.other]
        if scene.table_of(actor) == CAMERA:
            return preset.camera
        return preset.walker.get(actor) or preset.pet.get(actor)

    def keep(self, name: str) -> None:
        """Keep the tuning that the panel shows."""
        data = self._scene.data
        shown = data
        lane = self._selection.lane
        if lane is not None:
            shown = presets.in_lane(data, data["lane"][lane])
        self._scene.edit(presets.kept(data, name, shown))
        self._notices.tell(f"Kept '{name}'. Tune on, and press B to flip between the two.")

    def choose(self, name: str) -> None:
        """Put a preset on. With a lane selected, that lane runs it, or stops if it does already."""
        data = self._scene.data
        lane = self._selection.lane
        if lane is None:
            self._put_on(name, presets.chosen(data, name))
        elif name == self.in_use:
            self._scene.set(("lane", lane, "preset"), None)
        else:
            with within(f"preset.{name}"):
                self._scene.edit(self._suited_to_lanes(with_value(data, ("lane", lane, "preset"), name)))

    def choose_bundled(self, apply: Callable[[Hashable], None]) -> None:
        """Run `apply`, which edits the scene in the gesture that it is given, and let a flip go back from there."""
        self._scene.keep_takes()
        before = self._scene.data
        gesture = object()
        apply(gesture)
        if presets.tunings_of(before) == presets.tunings_of(self._scene.data):
            return
        if presets.tunings_of(before) != self._bundled_tuning:
            self._scene.edit(presets.with_way_back(before, self._scene.data), gesture)
        self._bundled_tuning = presets.tunings_of(self._scene.data)

    def flip(self) -> None:
        if self.other is None:
            raise BadInput("There is no other tuning yet. Keep this one under Presets, and then change it.")
        self._notices.latest = None  # it would cover the line that says which is on
        self._put_on(self.other, presets.switched_to(self._scene.data, self.other))
        if self._scene.launch.teaching:  # a presentation has no line of hints to say so
            self._notices.tell(f"On: {self.on}")

    def rename(self, old: str, new: str) -> None:
        self._scene.edit(presets.preset_renamed(self._scene.data, old, new))

    def delete(self, name: str) -> None:
        self._scene.edit(presets.deleted(self._scene.data, name))
        self._notices.tell(f"Deleted '{name}'. Undo brings it back.")

    def _put_on(self, name: str, data: Data) -> None:
        self._refuse_change_of_control(name, data)
        with within(f"preset.{name}"):
            self._scene.edit(self._suited_to_lanes(data))
        lanes = self._scene.source.scene.lane
        staying = [str(number) for number, lane in enumerate(lanes, 1) if lane.preset]
        if staying:
            self._notices.tell(f"A lane with a preset of its own keeps it: lane {', '.join(staying)}.")
        unused = _params_dropped(data, self._scene.data)
        if unused:
            self._notices.tell(f"Nothing here takes {first_few(unused, 4)}, of '{name}'.", bad=True)

    def _refuse_change_of_control(self, name: str, data: Data) -> None:
        """A preset leaves a walker as he is, steered or not. Only here is that known of a script's model."""
        catalogue = catalogue_of(self._scene.script)
        tunings = presets.tunings_of(data)
        for walker, settings in self._scene.source.scene.walker.items():
            model = tunings["walker", walker]["model"]
            is_player = catalogue.model("walker", settings.model).input is Input.STICK
            would_be_player = catalogue.model("walker", model).input is Input.STICK
            if would_be_player and not is_player:
                raise BadInput(f"'{name}' makes {walker} a player, with {model}. Take control of him first.")
            if is_player and not would_be_player:
                raise BadInput(f"'{name}' puts {walker} on his route, with {model}. Let go of him first.")

    def _suited_to_lanes(self, data: Data) -> Data:
        """Switch off, in a lane with a follower's model of its own, the new settings which that model refuses."""
        scene = self._scene.source.scene
        for name in scene.followers:
            kind = scene.table_of(name)
            if any(edits.own_value(data, kind, name, "model", lane) for lane in range(len(scene.lane))):
                data = without_refused(data, kind, name, self._scene.script)
        return data

    def _follow(self, _: Change) -> None:
        data = self._scene.data
        self.other = presets.other_name(data)
        self.on = presets.name_on(data) or presets.free_name(data)


def _params_dropped(asked: Data, applied: Data) -> list[str]:
    """Return the keys of `params` that an edit has dropped, because no model or behaviour takes them."""
    tables = presets.actor_tables(applied)
    dropped = []
    for path, table in presets.actor_tables(asked).items():
        for key in table.get("params", {}):
            if key not in tables[path].get("params", {}):
                dropped.append(".".join((*path, "params", key)))
    return dropped
