"""Adding and removing lanes while the scene runs."""

from sandbox.app.state.lane_changes import LaneChange
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.state.transport import Transport
from sandbox.scene import edits
from sandbox.scene.overrides import Data, with_value
from sandbox.scene.rates import Rate


class Lanes:
    def __init__(
        self, scene: OpenScene, selection: Selection, transport: Transport, notices: Notices
    ) -> None:
        self._scene = scene
        self._selection = selection
        self._transport = transport
        self._notices = notices
        self._changes: list[LaneChange] = []
        self._data = scene.document.source.data
        scene.listeners.append(self._follow)

    def add(self) -> None:
        """Add a copy of the selected lane, or of the first, at the same frame rate, and select it."""
        self._scene.keep_takes()
        count = len(self._scene.specs)
        like = self._selection.lane or 0
        rate = self._transport.playback.rate_of(like)
        data = edits.add_lane(self._scene.data, rate, like)
        if (
            rate == self._scene.specs[like].scene.fps
        ):  # it then follows the scene's rate, as its original does
            data = with_value(data, ("lane", count, "fps"), None)
        self._edit(data, count + 1)
        self._selection.select_lane(count)
        self._notices.tell(
            f"Lane {count + 1} is a copy of lane {like + 1}. Sliders and rates now change it alone; Esc selects all."
        )

    def add_table(self, table: Data, first_label: str | None = None) -> None:
        """Add a lane. If the scene had no lanes, the one that it ran until now gets `first_label`."""
        self._scene.keep_takes()
        data = edits.add_lane(self._scene.data, Rate(60), 0)
        count = len(self._scene.specs)
        data = data if self._scene.data.get("lane") else with_value(data, ("lane", 0, "label"), first_label)
        self._edit(with_value(data, ("lane", count), table), count + 1)
        self._transport.previewer.forget_previous_run()  # a preview would hide the lanes that are to be compared

    def remove(self, index: int) -> None:
        if len(self._scene.specs) > max(index, 1):
            self._scene.keep_takes()
            self._selection.select_lane(None)
            self._edit(edits.remove_lane(self._scene.data, index), index + 1)
            self._transport.previewer.forget_previous_run()

    def _edit(self, data: Data, number: int) -> None:
        """Apply `data`, which adds or removes the lane with that number."""
        before = self._data
        count = len(self._scene.specs)
        self._data = {}  # so that `_follow` doesn't mistake this edit for an undo
        self._scene.edit(data)
        ends = (before, self._data) if len(self._scene.specs) > count else (self._data, before)
        self._changes.append(LaneChange(*ends, number, max(count, len(self._scene.specs))))
        self._carry_played(before)

    def _follow(self, change: Change) -> None:
        before = self._data
        self._data = self._scene.document.source.data
        if change is Change.OPENED:
            self._changes.clear()
        self._carry_played(before)

    def _carry_played(self, before: Data) -> None:
        playback = self._transport.playback
        for change in reversed(self._changes):
            played = change.carry(playback.played, before, self._data)
            if played is not None:
                return playback.set_played(played)
        return None
