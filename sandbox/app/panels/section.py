"""The rows of one actor in the tuning panel."""

from functools import partial
from typing import Any

from sandbox.app.session import Session
from sandbox.app.widgets.popups import Item, menu_button
from sandbox.app.widgets.rows import Rows, declared, parse_number, short
from sandbox.app.widgets.ui import Strip
from sandbox.files.numbers import as_list
from sandbox.lanes.trials import settings_used
from sandbox.motion.geometry import Axes
from sandbox.scene import edits
from sandbox.scene.actors import PetSettings
from sandbox.scene.overrides import OTHER_FORM, parse_value
from sandbox.scripts.script import catalogue_of
from sandbox.tuning.settings import settings_of
from sandbox.view import shapes
from sandbox.view.cast import COLOURS, actor_colours
from sandbox.world.declarations import Input
from sandbox.world.params import Param


class Section:
    def __init__(self, rows: Rows, session: Session, name: str) -> None:
        scene, selection = session.scene, session.selection
        self._viewport, self._tuner = session.viewport, session.tuner
        self.rows, self.scene, self.name = rows, selection.scene, name
        self._open, self._selection, self._catalogue = scene, selection, catalogue_of(scene.script)
        self._kind, self._settings = self.scene.kind_of(name), self.scene.actors[name]
        lanes = [spec.scene for spec in scene.specs] if selection.lane is None else [self.scene]
        self._in_lanes = [each.actors.get(name, self._settings) for each in lanes]
        self.models = {each.model: self._catalogue.model(self._kind, each.model) for each in self._in_lanes}
        """The actor's models by name, in the lanes that a change applies to."""
        self._used_by = {each: set(settings_used(self._kind, each, scene.script)) for each in self.models}
        for lane in session.transport.playback.lanes:
            if (actor := lane.world.actors.get(name)) and actor.settings.model in self._used_by:
                self._used_by[actor.settings.model] |= actor.settings_read
        self.used = set[str]().union(*self._used_by.values())
        """The scene's settings that those models use."""

    def as_used(self, setting: str) -> PetSettings:
        """Return a follower's settings in the first lane that reads `setting`, preferring one with no own value."""
        lanes = self._lanes_reading(setting) or [0]
        settings = self._in_lanes[min(lanes, key=lambda lane: self._has_own(setting, lane))]
        assert isinstance(settings, PetSettings)
        return settings

    def set(self, setting: str, value: Any) -> None:
        gesture = self.rows.ui.gesture, setting
        self._tuner.set(
            self._selection.lane, self.name, {setting: value}, gesture, self._lanes_reading(setting)
        )

    def _lanes_reading(self, setting: str) -> list[int]:
        """Return the lanes whose model reads a parameter or a follower's setting, and none for other settings."""
        return [
            lane
            for lane, each in enumerate(self._in_lanes)
            if setting in (f"params.{key}" for key in self.models[each.model].params)
            or (self._kind == "pet" and setting in self._used_by[each.model])
        ]

    def _has_own(self, setting: str, lane: int) -> bool:
        return bool(
            edits.own_value(self._open.data, self.scene.table_of(self.name), self.name, setting, lane)
        )

    def tip(self, setting: str) -> str:
        table = type(self._settings)
        return table.model_fields[setting].description or settings_of(table)[setting].help

    @property
    def unfolded(self) -> bool:
        return self._kind in self._viewport.unfolded

    def shows(self, setting: str) -> bool:
        """Return whether to show a rarely used setting, which stays folded away until it is set."""
        return self.unfolded or self._reset(setting) is not None

    def fold(self) -> Strip:
        """Draw the More/Fewer button on a last row, and return the rest of that row."""
        strip, ui = self.rows.next(28, 22), self.rows.ui
        label, unfold = "Fewer" if self.unfolded else "More…", partial(self._viewport.unfold, self._kind)
        ui.button(
            f"more {self._kind}",
            strip.left(56),
            unfold,
            label,
            flat=True,
            tip="Settings that are rarely needed",
        )
        return strip

    def ticks(self) -> None:
        if self.shows("tick"):
            declaration = declared(type(self._settings), "tick")
            self.rows.number(
                f"{self._kind} tick",
                declaration,
                self._settings.tick,
                partial(self.set, "tick"),
                self._reset("tick"),
            )
        if self._settings.tick:
            self.rows.switch(
                f"{self._kind} interpolate",
                "Interpolate",
                self._settings.interpolate,
                partial(self.set, "interpolate"),
                self.tip("interpolate"),
            )

    def heading(self) -> None:
        """Draw the actor's colour, name and model, and then the model's own parameters."""
        ui, kind = self.rows.ui, self._kind
        self.rows.rule()
        strip = self.rows.next(32, 25)
        swatch, colour = strip.left(22, 2), self._settings.colour
        colours = [
            Item(label, partial(self.set, "colour", code), colour == code)
            for label, code in {"Default": None, **COLOURS}.items()
        ]
        menu_button(ui, f"{kind} colour", swatch, "", colours, "Colour")
        shapes.box(ui.surface, actor_colours(self.scene)[self.name], swatch, ui.style.px(6))
        (name, model), *others = self.models.items()
        models = [
            Item(label, partial(self.set, "model", label), label in self.models, tip=each.summary)
            for label, each in self._catalogue.models[kind].items()
            if each.input is not Input.LOG or label in self.models
        ]
        menu_button(
            ui,
            f"{kind} model",
            strip.right(152),
            "mixed" if others else name,
            models,
            f"The model. {model.summary}",
        )
        if len(names := self.scene.walker if kind == "walker" else self.scene.followers) > 1:
            items = [Item(each, partial(self._selection.focus_on, each), each == self.name) for each in names]
            menu_button(
                ui,
                f"choose {kind}",
                strip.rest,
                self.name,
                items,
                f"Choose a {kind}, or click one on the stage",
            )
        else:
            at = strip.rest.move(ui.style.px(5), 0).midleft
            ui.style.text(ui.surface, self.name, at, size=14, face="bold", room=strip.rest.width)
        params = {
            key: (param, name) for name, model in self.models.items() for key, param in model.params.items()
        }
        for key, (param, name) in params.items():
            self._param(key, param, f"A setting of {name}")

    def number(self, setting: str, value: Axes | None, dim: bool = False) -> None:
        value = value[0] if isinstance(value, tuple) else value
        declaration = declared(type(self._settings), setting)
        self.rows.number(
            setting,
            declaration,
            value,
            partial(self.set, setting),
            None if dim else self._reset(setting),
            dim,
        )

    def point(self, setting: str, label: str) -> None:
        ui, strip, value = self.rows.ui, self.rows.next(), getattr(self._settings, setting)
        self.rows.label(strip, label, self.tip(setting))

        def take(axis: int, text: str) -> None:
            point = list(value or (0, 0))
            point[axis] = parse_number(text, "m")
            self.set(setting, as_list((point[0], point[1])))

        self.rows.unit_and_reset(setting, strip, "m", self._reset(setting))
        for axis in (1, 0):
            shown = short(value[axis]) if value else "auto"
            self.rows.typed(
                f"{setting} {'xy'[axis]}", strip.right(46, 3), shown, partial(take, axis), not value
            )
            ui.style.text(ui.surface, "xy"[axis], strip.right(9, 3).midleft, ui.style.theme.faint, 11)

    def behaviour(self) -> None:
        current = self._settings.behaviour
        if current or self._catalogue.behaviours_for("pet"):
            names = (None, *self._catalogue.behaviours_for(self._kind))
            items = [
                Item(name or "none", partial(self.set, "behaviour", name), name == current) for name in names
            ]
            self.rows.choice(
                f"{self._kind} behaviour", "Behaviour", current or "none", items, self.tip("behaviour")
            )

    def _param(self, key: str, param: Param, tip: str) -> None:
        setting, value = f"params.{key}", self._settings.params.get(key, param.default)
        change = partial(self.set, setting)
        if param.slider and isinstance(value, int | float):
            slide = (lambda to: change(round(to))) if param.whole else change
            self.rows.number(setting, (param.slider, tip), value, slide, self._reset(setting))
        elif isinstance(value, bool):
            self.rows.switch(setting, key, value, change, tip)
        else:
            self.rows.label(strip := self.rows.next(), key, tip)
            self.rows.unit_and_reset(setting, strip, "", self._reset(setting))
            shown = str(list(value) if isinstance(value, tuple) else value)
            self.rows.typed(
                setting,
                strip.rest,
                shown,
                lambda text: change(text if isinstance(value, str) else parse_value(text)),
            )

    def _reset(self, setting: str) -> partial[None] | None:
        """Return the action that resets a setting, or None if it isn't set.

        A lane's value goes back to the scene's, and the scene's to the default.
        """
        forms, lane = {setting, OTHER_FORM.get(setting, setting)}, self._selection.lane
        if lane is not None:
            is_set = self._has_own(setting, lane)
        elif setting.startswith("params."):
            is_set = setting.removeprefix("params.") in self._settings.params
        else:
            fields = type(self._settings).model_fields
            given = forms & self._settings.model_fields_set
            is_set = any(getattr(self._settings, form) != fields[form].default for form in given)
        return partial(self.set, setting, None) if is_set else None
