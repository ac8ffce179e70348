"""Every setting of the walker in focus and of his pet."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from sandbox.app.popups import Item
from sandbox.app.rows import Rows, declared, parse_number, short
from sandbox.app.session import Session
from sandbox.motion.runs import ramp
from sandbox.scene import edits
from sandbox.scene.actors import PET_MODELS, TWO_FORMS, WALKER_MODELS, PetSettings, WalkerSettings
from sandbox.scene.errors import BadInput
from sandbox.scene.fields import Slider, flatten
from sandbox.scene.overrides import OTHER_FORM
from sandbox.scene.presets import PRESETS, Preset
from sandbox.view import shapes
from sandbox.view.cast import COLOURS, actor_colours
from sandbox.world.scripts import behaviour_names

_TRAIL = (
    Slider("Trail at top speed", "m", 0.1, 5),
    "How far behind him it flies at top speed: another way to set its time.",
)
_WALKER_SLIDERS = [
    name
    for name, field in WalkerSettings.model_fields.items()
    if any(isinstance(each, Slider) for each in field.metadata)
]
_UNUSED = {
    "arrive": ("accel", "accel_distance", "emergency_brake", "full_speed_angle"),
    "naive": ("accel", "accel_distance", "brake", "brake_distance", "emergency_brake", "full_speed_angle"),
}
"""The settings that make no difference to a model that doesn't plan."""


def apply_preset(session: Session, preset: Preset) -> None:
    (walker, pet), gesture = session.actors, object()
    session.set_setting("walker", walker, preset.walker_settings, gesture)
    if pet:
        session.set_setting("pet", pet, {"time": preset.pet_time}, gesture)


def preset_items(session: Session) -> list[Item]:
    return [
        Item(
            name,
            partial(apply_preset, session, preset),
            hint=f"{preset.top_speed:g} m/s, brakes in {ramp(0, preset.top_speed, preset.brake):.2g} m",
        )
        for name, preset in PRESETS.items()
    ]


class _Section:
    """The rows of one actor."""

    def __init__(self, rows: Rows, kind: str, name: str) -> None:
        self.rows, self.session, self.kind, self.name = rows, rows.session, kind, name
        self.settings = self.session.scene.actors[name]

    def set(self, setting: str, value: Any) -> None:
        self.session.set_setting(self.kind, self.name, {setting: value}, (self.rows.ui.gesture, setting))

    def is_set(self, setting: str) -> bool:
        """Whether a reset would change anything: to the scene's value in a lane, and else to the default."""
        forms, session = {setting, OTHER_FORM.get(setting, setting)}, self.session
        if session.lane is None:
            fields = type(self.settings).model_fields
            return any(getattr(self.settings, form) != fields[form].default for form in forms)
        in_lane = flatten(session.source.data["lane"][session.lane].get("set", {}))
        return any(f"{self.kind}.{self.name}.{form}" in in_lane for form in forms)

    def number(self, setting: str, value: float, dim: bool = False) -> None:
        reset = partial(self.set, setting, None) if self.is_set(setting) and not dim else None
        self.rows.number(
            setting, declared(type(self.settings), setting), value, partial(self.set, setting), reset, dim
        )

    def heading(self, models: Mapping[str, str]) -> None:
        rows, ui, session = self.rows, self.rows.ui, self.session
        strip, model = rows.next(32, 25), self.settings.model
        swatch = strip.left(22, 2)
        colours = [
            Item(label, partial(self.set, "colour", code), self.settings.colour == code)
            for label, code in COLOURS.items()
        ]
        rows.menu(
            f"{self.kind} colour",
            swatch,
            "",
            lambda: [Item("Default", partial(self.set, "colour", None)), *colours],
            "Colour",
        )
        shapes.box(ui.surface, actor_colours(session.scene)[self.name], swatch, ui.style.px(6))
        lanes_models = {
            spec.scene.actors[self.name].model
            for spec in session.playback.specs
            if self.name in spec.scene.actors
        }
        rows.menu(
            f"{self.kind} model",
            strip.right(152),
            "mixed" if session.lane is None and len(lanes_models) > 1 else model,
            lambda: [
                Item(name, partial(self.set, "model", name), name == model, tip=does)
                for name, does in models.items()
            ],
            f"The model: {models[model]}",
        )
        names = getattr(session.scene, self.kind)
        if len(names) > 1:
            items = [
                Item(name, partial(session.change_look, focus=name), name == self.name) for name in names
            ]
            rows.menu(
                f"choose {self.kind}",
                strip.rest,
                self.name,
                lambda: items,
                f"Choose a {self.kind}, or click one on the stage",
            )
        else:
            ui.style.text(
                ui.surface,
                self.name,
                strip.rest.move(ui.style.px(5), 0).midleft,
                size=14,
                face="bold",
                room=strip.rest.width,
            )

    def point(self, setting: str, label: str) -> None:
        strip, value = self.rows.next(), getattr(self.settings, setting)
        self.rows.label(strip, label, type(self.settings).model_fields[setting].description or "")

        def take(axis: int, text: str) -> None:
            point = list(value or (0, 0))
            point[axis] = parse_number(text, "m")
            self.set(setting, edits.as_list((point[0], point[1])))

        ui, reset = self.rows.ui, partial(self.set, setting, None) if self.is_set(setting) else None
        self.rows.unit_and_reset(setting, strip, "m", reset)
        for axis in (1, 0):
            self.rows.typed(
                f"{setting} {'xy'[axis]}",
                strip.right(46, 3),
                short(value[axis]) if value else "auto",
                partial(take, axis),
                not value,
            )
            ui.style.text(ui.surface, "xy"[axis], strip.right(9, 3).midleft, ui.style.theme.faint, 11)

    def behaviour(self) -> None:
        current, session = self.settings.behaviour, self.session
        self.rows.choice(
            f"{self.kind} behaviour",
            "Behaviour",
            current or "none",
            lambda: [
                Item(name or "none", partial(self.set, "behaviour", name), name == current)
                for name in (None, *behaviour_names(session.script, self.kind))
            ],
            type(self.settings).model_fields["behaviour"].description or "",
        )


def draw_walker(rows: Rows, name: str) -> None:
    section = _Section(rows, "walker", name)
    walker = rows.session.scene.walker[name]
    limits = walker.limits
    section.heading(WALKER_MODELS)
    for setting in (
        each for each in _WALKER_SLIDERS if each not in _UNUSED.get(walker.model, ("accept_radius",))
    ):
        rate = next((rate for rate, distance in TWO_FORMS.items() if setting in (rate, distance)), None)
        if rate:  # the form that the scene doesn't hold is shown dim
            by_distance = getattr(walker, TWO_FORMS[rate]) is not None
            value = (
                getattr(limits, rate) if setting == rate else ramp(0, limits.top_speed, getattr(limits, rate))
            )
            section.number(setting, value, dim=by_distance == (setting == rate))
        else:
            section.number(setting, getattr(limits, setting))
    rows.switch(
        "loop route",
        "Loop",
        walker.loop,
        partial(section.set, "loop"),
        WalkerSettings.model_fields["loop"].description or "",
    )
    if walker.behaviour or rows.session.script:
        section.behaviour()


def draw_pet(rows: Rows, name: str, walker: str) -> None:
    section, scene = _Section(rows, "pet", name), rows.session.scene
    pet: PetSettings = scene.pet[name]
    trail = scene.walker[walker].top_speed / pet.spring.rate

    def set_trail(metres: float) -> None:
        if not (metres > 0 and trail > 0):
            raise BadInput("The trail must be above 0.")
        section.set("time", float(f"{pet.time * metres / trail:.5g}"))

    section.heading(PET_MODELS)
    section.number("time", pet.time)
    if pet.model == "spring":  # the others trail by more or less, depending on the frame rate
        rows.number("trail", _TRAIL, trail, set_trail, dim=True)
    section.number("threshold", pet.threshold)
    section.point("offset", "Offset")
    section.point("start", "Start")
    if len(scene.walker) > 1:
        items = [Item(each, partial(section.set, "follows", each), each == walker) for each in scene.walker]
        rows.choice("follows", "Follows", walker, lambda: items, "The walker that it trails")
    if pet.behaviour or rows.session.script:
        section.behaviour()
