"""The tuning panel: the settings of the walker in focus and of his pet, as far as their models use them."""

from functools import partial

from sandbox.app.panels.section import Section
from sandbox.app.panels.spring_card import draw_spring_card
from sandbox.app.session import Session
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.state.transport import Transport
from sandbox.app.state.tuner import Tuner
from sandbox.app.widgets.popups import Item, menu_button
from sandbox.app.widgets.rows import Rows
from sandbox.app.widgets.ui import Action
from sandbox.files.errors import BadInput
from sandbox.motion.geometry import as_pair
from sandbox.motion.runs import ramp
from sandbox.motion.velocities import Intent
from sandbox.scene.actors import TWO_FORMS, CameraSettings, WalkerSettings
from sandbox.scene.model import CAMERA
from sandbox.scene.overrides import with_value
from sandbox.scene.presets import PLAYER_PRESETS, PRESETS, SPRING_PRESETS, Preset
from sandbox.scene.rates import PRESET_RATES, Rate
from sandbox.scripts.script import catalogue_of
from sandbox.tuning.settings import settings_of
from sandbox.tuning.sliders import Slider
from sandbox.world.declarations import Input

_TRAIL = (
    Slider("Trail at top speed", "m", 0.1, 5),
    "How far behind its target it is at top speed: another way to set its time. "
    "A look-ahead or a dead zone moves that target.",
)
_ZONE = [
    (Slider(f"Dead zone {side}", "m", 0, 6), "The aim moves this far without moving the target.")
    for side in ("width", "height")
]


def draw_tuning(rows: Rows, session: Session) -> None:
    ui, scene, selection, strip = rows.ui, session.scene, session.selection, rows.next(32, 25)
    walker, pet = (Section(rows, session, name) if name else None for name in selection.actors)
    assert walker
    copies = session.clipboard.menu()
    menu_button(ui, "Copy", strip.right(70), "Copy", copies, "Copy this tuning for your own game")
    menu_button(
        ui,
        "Presets",
        strip.right(86),
        "Presets",
        _presets(session.tuner, selection, walker, pet),
        "A tuning to start from",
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
        _draw_lane(rows, scene, session.transport, selection.lane)
    _draw_walker(walker, session.take_control)
    if pet:
        stepped = [
            index
            for index, spec in enumerate(scene.specs)
            if selection.lane in (None, index)
            and pet.name in spec.scene.followers
            and not catalogue_of(scene.script).model("pet", spec.scene.followers[pet.name].model).exact
        ]
        _draw_pet(pet, walker.name, partial(session.fitter.start, pet.name, stepped[0]) if stepped else None)


def _presets(tuner: Tuner, selection: Selection, walker: Section, pet: Section | None) -> list[Item]:
    def apply(preset: Preset) -> None:
        gesture = object()
        tuner.set(selection.lane, walker.name, preset.walker_settings, gesture)
        if pet and "time" in pet.used:
            tuner.set(selection.lane, pet.name, {"time": preset.pet_time}, gesture)

    items = [
        Item(
            name,
            partial(apply, each),
            hint=f"{each.top_speed:g} m/s, brakes in {ramp(0, each.top_speed, each.brake):.2g} m",
        )
        for name, each in PRESETS.items()
    ]
    if any(model.input is Input.STICK for model in walker.models.values()):
        items = [
            Item(name, partial(tuner.set, selection.lane, walker.name, each))
            for name, each in PLAYER_PRESETS.items()
        ]
    if pet and "damping" in pet.used:
        items.append(Item(pet.name.upper()))
        items += [
            Item(name, partial(tuner.set, selection.lane, pet.name, each))
            for name, each in SPRING_PRESETS.items()
        ]
    return items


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


def _draw_walker(section: Section, take_control: Action) -> None:
    rows, walker, models = section.rows, section.scene.walker[section.name], section.models.values()
    on_route, steered = (any(model.input is each for model in models) for each in (Input.ROUTE, Input.STICK))
    handling, used = walker.handling, section.used
    if not (walker.corner_distance or any(each.corner_distance for each in walker.route[:200])):
        used = used - {"grip"}
    defaults = {
        "emergency_brake": handling.emergency_brake,
        "turn_accel": walker.acceleration_for(Intent.REVERSE),
        "brake_time": walker.accel_time,
    }
    section.heading()
    for name, setting in settings_of(WalkerSettings).items():
        if name not in used or (setting.rare and not section.shows(name)):
            continue
        value = getattr(walker, name)
        if name not in TWO_FORMS:
            section.number(name, defaults.get(name) if value is None else value)
            continue
        # A rate can also be given as a distance. The form that the scene doesn't use is dim, or hidden for a player.
        by_distance = getattr(walker, TWO_FORMS[name]) is not None
        for form, shown in ((name, value), (TWO_FORMS[name], ramp(0, handling.top_speed, value))):
            if not (dim := by_distance == (form == name)) or not steered or section.unfolded:
                section.number(form, shown, dim)
    if "turn_accel" in used:
        top = handling.top_speed
        rows.readout("To top speed", f"{top / handling.accel:.3g} s")
        rows.readout("To stop", f"{ramp(0, top, handling.brake):.3g} m, {top / handling.brake:.3g} s")
        rows.readout("To reverse", f"{2 * top / defaults['turn_accel']:.3g} s")
    if on_route:
        rows.switch("loop route", "Loop", walker.loop, partial(section.set, "loop"), section.tip("loop"))
    section.ticks()
    section.behaviour()
    label, tip = (
        ("Let go", "Give him back to his route (C)")
        if steered
        else ("Take control", "Steer him yourself (C)")
    )
    rows.ui.button("control", section.fold().right(104), take_control, label, tip=tip)


def _draw_pet(section: Section, walker: str, make_exact: Action | None) -> None:
    rows, scene, pet = section.rows, section.scene, section.scene.followers[section.name]
    top_speed, used = scene.walker[walker].top_speed, section.used
    endless, damped = (section.as_used(each) if each in used else pet for each in ("time", "damping"))
    trail, zone, is_camera = (
        top_speed / endless.spring.rate,
        pet.dead_zone or (0, 0),
        isinstance(pet, CameraSettings),
    )

    def set_trail(metres: float) -> None:
        if not (metres > 0 and trail > 0):
            raise BadInput("The trail must be above 0.")
        section.set("time", float(f"{endless.spring.time * metres / trail:.5g}"))

    def set_zone(axis: int, metres: float) -> None:
        size = [metres if n == axis else zone[n] for n in (0, 1)]
        section.set("dead_zone", size if any(size) else None)

    section.heading()
    if "time" in used:
        section.number("time", endless.time)
        if not make_exact:  # a per-frame model's trail depends on the frame rate, so it has no slider
            rows.number("trail", _TRAIL, trail, set_trail, dim=True)
        section.number("threshold", section.as_used("threshold").threshold)
    if "damping" in used:
        for setting in ("frequency", "damping", "response"):
            section.number(setting, getattr(section.as_used(setting), setting))
        slack = pet.dead_zone[0] / 2 if pet.dead_zone else 0.0  # assumes horizontal motion
        behind = top_speed * (damped.damped_spring.lag - as_pair(pet.look_ahead)[0]) + slack
        draw_spring_card(rows, damped.damped_spring, behind, in_full=section.unfolded)
    if is_camera or section.shows("look_ahead"):
        section.number("look_ahead", pet.look_ahead)
    for axis in (0, 1) if is_camera or section.shows("dead_zone") else ():
        rows.number(f"dead_zone {'xy'[axis]}", _ZONE[axis], zone[axis], partial(set_zone, axis))
    if isinstance(pet, CameraSettings) and section.unfolded:
        section.number("width", pet.width)
    for setting in filter(section.shows, ("offset", "start")):
        section.point(setting, setting.title())
    section.ticks()
    if len(leaders := [each for each in scene.actors if each not in (section.name, CAMERA)]) > 1:
        leader = scene.leader_of(pet)
        items = [Item(each, partial(section.set, "follows", each), each == leader) for each in leaders]
        rows.choice("follows", "Follows", leader, items, "The actor that it trails")
    section.behaviour()
    strip = section.fold()
    if make_exact:
        tip = "Find the exact follower that moves as this does at this frame rate, and show it in a new lane"
        rows.ui.button("Make it exact", strip.right(104), make_exact, tip=tip)
