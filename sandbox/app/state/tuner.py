"""Changing an actor's settings in one lane or in all, without erasing what makes the lanes differ."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from sandbox.app.state.model_changes import without_refused
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.widgets.popups import Question
from sandbox.app.widgets.ui import Action, Ui, nothing
from sandbox.scene import edits
from sandbox.scene.overrides import Data


def _hiding_preset(data: Data, kind: str, actor: str, setting: str, value: Any, lane: int) -> str | None:
    """Return the name of a lane's preset, if that would keep the scene's new value from reaching the lane."""
    if setting == "model":  # no preset keeps a walker from being taken over or let go
        changed = edits.set_setting(data, kind, actor, setting, value)
        if not edits.from_preset(changed, kind, actor, setting, lane):
            return None
    return edits.from_preset(data, kind, actor, setting, lane)


def _own(data: Data, kind: str, actor: str, setting: str, value: Any, lane: int) -> Data | str | None:
    """Return what gives a lane its own value of a setting: its overrides, or else the name of its preset."""
    overrides = edits.own_value(data, kind, actor, setting, lane)
    return overrides or _hiding_preset(data, kind, actor, setting, value, lane)


class Tuner:
    def __init__(self, ui: Ui, scene: OpenScene, notices: Notices) -> None:
        self._ui = ui
        self._scene = scene
        self._notices = notices

    def set(
        self,
        lane: int | None,
        actor: str,
        settings: dict[str, Any],
        gesture: Hashable = None,
        used_in: Sequence[int] = (),
    ) -> None:
        """Change settings in one lane (from 0), or in all. `used_in` lists the lanes whose models read them.

        When all lanes are changed, one that overrides a setting differently from the others keeps its value. If
        that would leave nothing to change, the user is asked.
        """
        if lane is not None:
            return self._edit(lane, actor, settings, gesture, {})
        lanes = used_in or range(len(self._scene.specs))
        data = self._scene.data
        kind = self._kind(actor)
        own = {key: [_own(data, kind, actor, key, settings[key], n) for n in lanes] for key in settings}
        differing = [key for key, values in own.items() if any(each != values[0] for each in values)]
        names = ", ".join(key.removeprefix("params.") for key in differing)
        if all(key in differing and all(own[key]) for key in settings):
            return self._ask(
                names, partial(self._edit, None, actor, settings, gesture, dict.fromkeys(own, lanes))
            )
        self._edit(None, actor, settings, gesture, {key: lanes for key in own if key not in differing})
        kept = [str(n + 1) for index, n in enumerate(lanes) if any(own[key][index] for key in differing)]
        if kept:
            who = f"Lanes {', '.join(kept)} keep their" if kept[1:] else f"Lane {kept[0]} keeps its"
            self._notices.tell(f"{who} own {names}. Click a lane's title to change that lane.")
        return None

    def _kind(self, actor: str) -> str:
        return self._scene.source.scene.table_of(actor)

    def _edit(
        self,
        lane: int | None,
        actor: str,
        settings: dict[str, Any],
        gesture: Hashable,
        cleared: dict[str, Sequence[int]],
    ) -> None:
        """Apply the settings as one edit. `cleared` gives, for each setting, the lanes whose override is removed."""
        data = self._scene.data
        kind = self._kind(actor)
        for key, value in settings.items():
            for index in cleared.get(key, ()):
                if _hiding_preset(data, kind, actor, key, value, index):
                    data = edits.set_setting(data, kind, actor, key, value, index)
                else:
                    data = edits.set_setting(data, kind, actor, key, None, index)
            data = edits.set_setting(data, kind, actor, key, value, lane)
        self._scene.edit(without_refused(data, kind, actor, self._scene.script), gesture)

    def _ask(self, names: str, make_the_same: Action) -> None:
        text = f"Each lane has its own {names}. To change one lane, click its title first."
        answers = {"Make them the same": make_the_same, "Keep the differences": nothing}
        self._ui.let_go()  # a slider that is being dragged would ask again on every move
        self._ui.open(Question("Change every lane?", text, answers))
