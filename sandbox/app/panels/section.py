"""One actor's section of the tuning panel: which settings it shows, how they change, and its heading and last rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from sandbox.app.session import Session
from sandbox.app.widgets.popups import Item, menu_button, radio_items
from sandbox.app.widgets.rows import ChoiceRows, OtherValue, Rows
from sandbox.app.widgets.ui import Strip
from sandbox.files.numbers import tidy
from sandbox.lanes.trials import settings_used
from sandbox.motion.geometry import Point, as_point
from sandbox.motion.runs import ramp
from sandbox.scene import edits
from sandbox.scene.actors import TWO_FORMS, ActorSettings, PetSettings, WalkerSettings
from sandbox.scene.model import Scene
from sandbox.scene.overrides import OFF, OPTIONAL, OTHER_FORM, parse_value
from sandbox.scripts.script import catalogue_of
from sandbox.tuning.settings import settings_of
from sandbox.view import shapes
from sandbox.view.cast import COLOURS, actor_colours
from sandbox.world.declarations import Input
from sandbox.world.params import Param


class Section:
    def __init__(self, rows: Rows, session: Session, name: str) -> None:
        self.rows = rows
        self.name = name
        self._open = session.scene
        self._selection = session.selection
        self._viewport = session.viewport
        self._tuner = session.tuner
        self._presets = session.presets
        self._catalogue = catalogue_of(self._open.script)
        self.scene = self._selection.scene
        self._kind = self.scene.kind_of(name)
        self.settings = self.scene.actor(name)

        self._first_lane = self._selection.lane or 0
        """The first of the lanes that a change applies to. The lists below begin with that lane."""
        scenes = [self.scene]
        if self._selection.lane is None:
            scenes = [spec.scene for spec in self._open.specs]
        self._lane_scenes = [each if name in each.actors else self.scene for each in scenes]
        self._in_lanes = [each.actor(name) for each in self._lane_scenes]
        self.models = {each.model: self._catalogue.model(self._kind, each.model) for each in self._in_lanes}
        """The actor's models by name, in the lanes that a change applies to."""

        script = self._open.script
        self._used_by = {model: set(settings_used(self._kind, model, script)) for model in self.models}
        for lane in session.transport.playback.lanes:
            actor = lane.world.actors.get(name)
            if actor and actor.settings.model in self._used_by:
                self._used_by[actor.settings.model] |= actor.settings_read
        self.used = set[str]().union(*self._used_by.values())
        """The scene's settings that those models use."""
        self.used_exactly = {setting for model in self.models.values() for setting in model.settings}

    def other(self, setting: str, axis: int | None = None, default: Any = None) -> OtherValue | None:
        """Return the value that a flip would give a setting, or one axis of it, if that differs from the present one.

        `default` is the value of a key of `params` that isn't given.
        """
        tuning = self._presets.other_tuning(self.name, setting)
        if tuning is None:
            return None
        if setting in self.used and setting not in settings_used(self._kind, tuning.model, self._open.script):
            return None  # its model has no such setting
        lanes = range(self._first_lane, self._first_lane + len(self._in_lanes))
        if all(self._stays_in(setting, lane) for lane in lanes):
            return None
        present = _value_of(self._open.source.scene.actor(self.name), setting, axis, default)
        value = _value_of(tuning, setting, axis, default)
        if value == present or value == (present, present):
            return None
        return OtherValue(self._presets.other or "", value)

    def _stays_in(self, setting: str, lane: int) -> bool:
        """Return whether a lane has a setting from its own `set` or its own preset, and not from the scene."""
        table = self.scene.table_of(self.name)
        from_preset = edits.from_preset(self._open.data, table, self.name, setting, lane)
        return bool(from_preset) or self._has_own(setting, lane)

    def as_used(self, setting: str) -> WalkerSettings | PetSettings:
        """Return the actor's settings in the first lane that reads `setting`, preferring one with no override."""
        lanes = self._lanes_reading(setting)
        if not lanes:
            return self.settings
        for lane in lanes:
            if not self._stays_in(setting, self._first_lane + lane):
                return self._in_lanes[lane]
        return self._in_lanes[lanes[0]]

    def per_frame_lane(self, input: Input) -> int | None:
        """Return the first lane (from 0) in which the actor has a per-frame model with that input, if any."""
        for lane, settings in enumerate(self._in_lanes, self._first_lane):
            model = self.models[settings.model]
            if model.input is input and not model.exact:
                return lane
        return None

    def can_split(self, setting: str) -> bool:
        """Return whether to offer a pair for x and y. A per-frame model has one rate for both axes."""
        return self.unfolded and (setting in self.used_exactly or setting not in self.used)

    def row_name(self, setting: str) -> str:
        """Return a name for a setting's control that the other actor's section doesn't have."""
        if setting in settings_of(ActorSettings):
            return f"{self._kind} {setting}"
        return setting

    @property
    def start(self) -> Point:
        """The position at which a follower starts by default."""
        pet = self.scene.followers[self.name]
        walker = self.scene.walker[self.scene.walker_ahead_of(self.name)]
        return as_point(complex(*walker.route[0].at) + complex(*pet.offset))

    def set(self, setting: str, value: Any) -> None:
        gesture = self.rows.ui.gesture, setting
        readers = self._lanes_reading(setting)
        self._tuner.set(self._selection.lane, self.name, {setting: value}, gesture, readers)

    def _lanes_reading(self, setting: str) -> list[int]:
        """Return the lanes whose model reads a parameter or a setting. The list is empty if no model does."""
        lanes = []
        for lane, settings in enumerate(self._in_lanes):
            params = [f"params.{key}" for key in self._params_in(lane)]
            if setting in params or setting in self._used_by[settings.model]:
                lanes.append(lane)
        return lanes

    def _params_in(self, lane: int) -> dict[str, Param]:
        """Return the keyword arguments of the actor's model and of its behaviour, in one lane."""
        of_behaviour = self._catalogue.behaviour_params(self._lane_scenes[lane], self.name)
        return self.models[self._in_lanes[lane].model].params | of_behaviour

    def _has_own(self, setting: str, lane: int) -> bool:
        table = self.scene.table_of(self.name)
        return bool(edits.own_value(self._open.data, table, self.name, setting, lane))

    def tip(self, setting: str) -> str:
        return type(self.settings).model_fields[setting].description or ""

    @property
    def unfolded(self) -> bool:
        return self._kind in self._viewport.unfolded

    def shows(self, setting: str) -> bool:
        """Return whether to show a rarely used setting, which stays folded away until it is set."""
        if self.other(setting):
            return True
        return self.unfolded or self._is_given(setting) or self.reset(setting) is not None

    def last_rows(self) -> Strip:
        """Draw the behaviour with its settings, the colour and the More button. Return the rest of the last row."""
        self._behaviour_rows()
        if self.unfolded:
            colours = {code: name for name, code in COLOURS.items()}
            self._choice("colour", {None: "Default"} | colours)
        strip = self.rows.next(26, 22)
        label = "Fewer" if self.unfolded else "More…"
        unfold = partial(self._viewport.unfold, self._kind)
        tip = "Settings that are rarely needed"
        self.rows.ui.button(f"more {self._kind}", strip.left(56), unfold, label, flat=True, tip=tip)
        return strip

    def _behaviour_rows(self) -> None:
        behaviours = self._catalogue.behaviours_for(self._catalogue.model_of(self.scene, self.name))
        top = self.rows.y
        if self.settings.behaviour or (self.unfolded and behaviours):
            self._choice("behaviour", {None: "none"} | {name: name for name in behaviours})
        params: dict[str, Param] = {}
        for scene in self._lane_scenes:
            params |= self._catalogue.behaviour_params(scene, self.name)
        for key, param in params.items():
            has_a_row = any(key in model.params for model in self.models.values())
            if not has_a_row:
                self._param(key, param, "A setting of the behaviour")
        self.rows.groups[self.name] = ChoiceRows(self.settings.behaviour, top, self.rows.y)

    def _choice(self, setting: str, labels: dict[str | None, str]) -> None:
        current = getattr(self.settings, setting)
        items = radio_items(labels, current, partial(self.set, setting))
        self.rows.choice(f"{self._kind} {setting}", setting.title(), items, self.tip(setting), current)

    def heading(self) -> None:
        """Draw the actor's colour, name and model, and then the model's own parameters."""
        ui = self.rows.ui
        strip = self.rows.next(30, 25)
        swatch = strip.left(14, 2).inflate(0, -ui.style.px(11))
        shapes.box(ui.surface, actor_colours(self.scene)[self.name], swatch, ui.style.px(7))
        self._model_menu(strip.right(152))
        self._name_or_menu(strip.rest)
        self._other_row(self.other("model"))

        params = {}  # models that share a parameter share its row
        for name, model in self.models.items():
            for key, param in model.params.items():
                params[key] = param, name
        for key, (param, name) in params.items():
            self._param(key, param, f"A setting of {name}")

    def _model_menu(self, rect: Rect) -> None:
        items = []
        for name, model in self._catalogue.models[self._kind].items():
            in_use = name in self.models
            if in_use or model.input is not Input.LOG:
                items.append(Item(name, partial(self.set, "model", name), in_use, tip=model.summary))
        first, *others = self.models
        label = "mixed" if others else first
        tip = f"The model. {self.models[first].summary}"
        menu_button(self.rows.ui, f"{self._kind} model", rect, label, items, tip)

    def _name_or_menu(self, rect: Rect) -> None:
        """Draw the actor's name, as a menu if there are others of its kind to choose."""
        ui = self.rows.ui
        names = self.scene.walker if self._kind == "walker" else self.scene.followers
        if len(names) > 1:
            items = radio_items({name: name for name in names}, self.name, self._selection.focus_on)
            tip = f"Choose a {self._kind}, or click one on the stage"
            menu_button(ui, f"choose {self._kind}", rect, self.name, items, tip)
        else:
            ui.write(self.name, rect.move(ui.style.px(5), 0), size=14, face="bold")

    def _other_row(self, other: OtherValue | None) -> None:
        """Draw the value that a flip would give, if any, under a row that has no room for it."""
        if other:
            self.rows.ui.write(other.text, self.rows.next(16).rest, size=11, anchor="midright")

    def _param(self, key: str, param: Param, tip: str) -> None:
        setting = f"params.{key}"
        value = self.settings.params.get(key, param.default)
        change = partial(self.set, setting)
        other = self.other(setting, default=param.default)

        def slide(to: float) -> None:
            change(round(to) if param.whole else to)

        if param.slider and isinstance(value, int | float):
            slider = replace(param.slider, whole=param.whole)
            self.rows.number(setting, (slider, tip), value, slide, self.reset(setting), other=other)
        elif isinstance(value, bool):
            self.rows.switch(setting, key, value, change, tip, other)
        else:
            strip = self.rows.labelled(key, tip)
            self.rows.reset_button(setting, strip, self.reset(setting))
            shown = str(list(value) if isinstance(value, tuple) else value)
            parse = str if isinstance(value, str) else parse_value
            self.rows.typed(setting, strip.rest, shown, lambda text: change(parse(text)))
            self._other_row(other)

    def reset(self, setting: str) -> partial[None] | None:
        """Return the action that resets a setting, or None if it isn't set.

        A lane's value goes back to the scene's, and the scene's to the default. An optional setting that a lane
        only inherits is switched off in that lane.
        """
        lane = self._selection.lane
        if lane is None:
            is_set = self._is_given(setting)
        else:
            is_set = self._has_own(setting, lane)
        if is_set:
            return partial(self.set, setting, None)
        if setting in OPTIONAL and self._is_given(setting):
            return partial(self.set, setting, OFF)
        return None

    def _is_given(self, setting: str) -> bool:
        """Return whether the scene gives the setting, and a value other than its default."""
        if setting.startswith("params."):
            return setting.removeprefix("params.") in self.settings.params
        settings = self.as_used(setting)
        declarations = settings_of(type(self.settings))
        forms = {setting, OTHER_FORM.get(setting, setting)}
        for form in forms & settings.model_fields_set:
            default = type(settings).model_fields[form].default
            if declarations[form].slider.is_length and isinstance(default, int | float):
                default *= self.scene.metre
            if getattr(settings, form) != default:
                return True
        return False


def _value_of(settings: ActorSettings, setting: str, axis: int | None, default: Any) -> Any:
    """Return a setting's value as its row shows it."""
    if setting.startswith("params."):
        return settings.params.get(setting.removeprefix("params."), default)
    if setting in TWO_FORMS.values() and isinstance(settings, WalkerSettings):
        rate = getattr(settings, OTHER_FORM[setting])
        return tidy(ramp(0, settings.handling.top_speed, rate))
    value = getattr(settings, setting)
    if axis is not None and isinstance(value, tuple):
        return value[axis]
    return value


def leader_choice(rows: Rows, scene: Scene, follower: str, choose: Callable[[str], object]) -> None:
    """Draw the row that chooses a follower's leader, from the actors that are not behind it."""
    behind = {follower}
    for name in scene.leaders_first():
        if scene.leader_of(scene.followers[name]) in behind:
            behind.add(name)
    leader = scene.leader_of(scene.followers[follower])
    items = radio_items({each: each for each in scene.actors if each not in behind}, leader, choose)
    rows.choice("follows", "Follows", items, "The actor that it trails")
