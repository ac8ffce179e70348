"""The tuning panel: the settings of the walker in focus and of his pet, as far as their models use them."""

from functools import partial

from sandbox.app.files.clipboard import copy_tuning
from sandbox.app.panels.section import Section
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.state.transport import Transport
from sandbox.app.widgets.popups import Item, menu_button
from sandbox.app.widgets.rows import Rows
from sandbox.export.tuning import FORMS
from sandbox.motion.runs import ramp
from sandbox.scene.actors import TWO_FORMS, WalkerSettings
from sandbox.scene.errors import BadInput
from sandbox.scene.overrides import with_value
from sandbox.scene.presets import PRESETS, Preset
from sandbox.scene.rates import PRESET_RATES, Rate
from sandbox.scene.sliders import Slider
from sandbox.world.following import FollowBody
from sandbox.world.walk_bodies import WalkBody

_TRAIL = (
    Slider("Trail at top speed", "m", 0.1, 5),
    "How far behind him it flies at top speed: another way to set its time.",
)
_OF_EVERY_ROUTE = {"stop_angle", "turn_rate", "door_gap"}


def draw_tuning(
    rows: Rows, scene: OpenScene, selection: Selection, transport: Transport, notices: Notices
) -> None:
    ui, strip, (walker, pet) = rows.ui, rows.next(32, 25), selection.actors
    copies = [Item(form, partial(copy_tuning, selection, notices, form)) for form in FORMS]
    menu_button(ui, "Copy", strip.right(70), "Copy", copies, "Copy this tuning for your own game")
    menu_button(
        ui, "Presets", strip.right(86), "Presets", _presets(scene, selection), "A tuning to start from"
    )
    if len(scene.specs) > 1:
        scopes = {None: "All lanes"} | {index: f"Lane {index + 1} only" for index in range(len(scene.specs))}
        items = [
            Item(label, partial(selection.select_lane, lane), lane == selection.lane)
            for lane, label in scopes.items()
        ]
        menu_button(ui, "scope", strip.rest, scopes[selection.lane], items, "Which lanes a change applies to")
    else:
        ui.style.text(ui.surface, "Tuning", strip.rest.midleft, ui.style.theme.faint, 13, "bold")
    if selection.lane is not None:
        _draw_lane(rows, scene, transport, selection.lane)
    _draw_walker(Section(rows, scene, selection, walker))
    if pet:
        _draw_pet(Section(rows, scene, selection, pet), walker)


def _presets(scene: OpenScene, selection: Selection) -> list[Item]:
    def apply(preset: Preset) -> None:
        (walker, pet), gesture = selection.actors, object()
        scene.set_settings(selection.lane, walker, preset.walker_settings, gesture)
        if pet:
            scene.set_settings(selection.lane, pet, {"time": preset.pet_time}, gesture)

    return [
        Item(
            name,
            partial(apply, each),
            hint=f"{each.top_speed:g} m/s, brakes in {ramp(0, each.top_speed, each.brake):.2g} m",
        )
        for name, each in PRESETS.items()
    ]


def _draw_lane(rows: Rows, scene: OpenScene, transport: Transport, lane: int) -> None:
    def start_at(chosen: Rate) -> None:
        scene.edit(with_value(scene.data, ("lane", lane, "fps"), chosen.value))
        transport.playback.set_played([cue for cue in transport.playback.played if cue.lane != lane + 1])

    def name(text: str) -> None:
        scene.edit(with_value(scene.data, ("lane", lane, "label"), text.strip() or None))

    rows.label(
        strip := rows.next(inner=22),
        "Name",
        "Shown beside its rate. Left empty, it is what differs in the lane.",
    )
    rows.typed("lane name", strip.rest, scene.specs[lane].label, name)
    rate = scene.specs[lane].rate
    items = [Item(each.label, partial(start_at, each), each == rate) for each in PRESET_RATES]
    rows.choice("lane rate", "Starts at", rate.label, items, "The lane's frame rate, as the scene saves it")


def _draw_walker(section: Section) -> None:
    walker = section.scene.walker[section.name]
    limits, used = walker.limits, section.settings_read(WalkBody) | _OF_EVERY_ROUTE
    section.heading()
    for setting in (each for each in WalkerSettings.model_fields if each in used):
        rate = next((rate for rate, distance in TWO_FORMS.items() if setting in (rate, distance)), None)
        if rate:  # the form that the scene doesn't hold is shown dim
            by_distance, value = getattr(walker, TWO_FORMS[rate]) is not None, getattr(limits, rate)
            value = value if setting == rate else ramp(0, limits.top_speed, value)
            section.number(setting, value, dim=by_distance == (setting == rate))
        else:
            section.number(setting, getattr(limits if hasattr(limits, setting) else walker, setting))
    section.rows.switch("loop route", "Loop", walker.loop, partial(section.set, "loop"), section.tip("loop"))
    section.behaviour()


def _draw_pet(section: Section, walker: str) -> None:
    scene, pet = section.scene, section.scene.pet[section.name]
    trail = scene.walker[walker].top_speed / pet.spring.rate

    def set_trail(metres: float) -> None:
        if not (metres > 0 and trail > 0):
            raise BadInput("The trail must be above 0.")
        section.set("time", float(f"{pet.time * metres / trail:.5g}"))

    section.heading()
    if "time" in section.settings_read(FollowBody):
        section.number("time", pet.time)
        if all(model.exact for model in section.models.values()):  # or its trail depends on the frame rate
            section.rows.number("trail", _TRAIL, trail, set_trail, dim=True)
        section.number("threshold", pet.threshold)
    section.point("offset", "Offset")
    section.point("start", "Start")
    if len(scene.walker) > 1:
        items = [Item(each, partial(section.set, "follows", each), each == walker) for each in scene.walker]
        section.rows.choice("follows", "Follows", walker, items, "The walker that it trails")
    section.behaviour()
