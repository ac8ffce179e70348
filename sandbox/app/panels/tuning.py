"""The tuning panel: the settings of the walker in focus and of his follower, as far as their models use them."""

from functools import partial

from sandbox.app.panels.readouts import draw_jump_readouts, draw_run_readouts, draw_spring_card
from sandbox.app.panels.section import Section, leader_choice
from sandbox.app.panels.setting_rows import draw_settings
from sandbox.app.session import Session
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.widgets.popups import radio_items
from sandbox.app.widgets.rows import Rows, declared
from sandbox.app.widgets.ui import Strip
from sandbox.extras_table import extras
from sandbox.files.errors import BadInput
from sandbox.motion.geometry import as_pair
from sandbox.motion.runs import ramp
from sandbox.scene.actors import TWO_FORMS, ActorSettings, CameraSettings, PetSettings, WalkerSettings
from sandbox.scene.model import CAMERA
from sandbox.scene.rates import PRESET_RATES, Rate
from sandbox.tuning.followers import AimTuning, DampedTuning, FollowerTuning, SpringTuning
from sandbox.tuning.settings import settings_of
from sandbox.tuning.sliders import Slider
from sandbox.tuning.walkers import JumpTuning
from sandbox.world.declarations import Input

_TRAIL = Slider("Trail at top speed", "m", 0.1, 5)
_TRAIL_TIP = (
    "How far behind its target it is at top speed: another way to set its time. "
    "A look-ahead or a dead zone moves that target."
)


def draw_tuning(rows: Rows, session: Session) -> None:
    selection = session.selection
    if len(session.scene.specs) > 1:
        _draw_scope(rows, session)
    walker, pet = selection.actors
    if not pet:
        _draw_walker(Section(rows, session, walker), session)
    elif selection.focus == pet:
        _draw_follower(Section(rows, session, pet), session)
        rows.rule()
        _draw_walker(Section(rows, session, walker), session)
    else:
        _draw_walker(Section(rows, session, walker), session)
        rows.rule()
        _draw_follower(Section(rows, session, pet), session)


def _draw_scope(rows: Rows, session: Session) -> None:
    """Draw the choice of which lanes a change applies to, and the chosen lane's own rows."""
    selection = session.selection
    scopes: dict[int | None, str] = {None: "All lanes"}
    for lane in range(len(session.scene.specs)):
        scopes[lane] = f"Lane {lane + 1} only"
    items = radio_items(scopes, selection.lane, selection.select_lane)
    rows.choice("scope", "Change", items, "Which lanes a change applies to")
    if selection.lane is not None:
        _draw_lane(rows, session.scene, selection.lane)


def _draw_lane(rows: Rows, scene: OpenScene, lane: int) -> None:
    def start_at(chosen: Rate) -> None:
        scene.set(("lane", lane, "fps"), chosen.value)
        scene.playback.set_played([cue for cue in scene.playback.played if cue.lane != lane + 1])

    def name(text: str) -> None:
        scene.set(("lane", lane, "label"), text.strip() or None)

    spec = scene.specs[lane]
    tip = "Shown beside its rate. Left empty, it is what differs in the lane."
    rows.typed("lane name", rows.labelled("Name", tip).rest, spec.label, name)
    rates = radio_items({each: each.label for each in PRESET_RATES}, spec.rate, start_at)
    tip = "The lane's frame rate, as the scene saves it"
    rows.choice("lane rate", "Starts at", rates, tip, otherwise=spec.rate.label)


def _draw_walker(section: Section, session: Session) -> None:
    rows = section.rows
    scene = section.scene
    walker = section.as_used("top_speed")
    assert isinstance(walker, WalkerSettings)
    inputs = {model.input for model in section.models.values()}
    steered = Input.STICK in inputs
    implied = _implied_values(section, walker)
    jump = []
    if scene.view == "side":
        jump = [name for name in settings_of(JumpTuning) if name in section.used]

    section.heading()
    for name in settings_of(WalkerSettings):
        if name not in section.used:
            continue
        if name in TWO_FORMS:
            _draw_two_forms(section, walker, name)
        elif name not in jump and name != "size":
            draw_settings(section, [name], implied)

    # The jump's rows leave little room, so they fold away the run's figures and his size.
    roomy = section.unfolded or not jump
    if roomy:
        draw_run_readouts(rows, scene, walker, section.used_exactly)
    # A camera in focus needs the room too, so it folds away the jump's rows.
    if jump and (section.unfolded or session.selection.focus != CAMERA):
        rows.rule()
        draw_settings(section, jump, implied)
        draw_jump_readouts(rows, scene, walker)
    if steered and roomy:
        draw_settings(section, ["size"], implied)
    draw_settings(section, settings_of(ActorSettings), implied)
    if Input.ROUTE in inputs and section.unfolded:
        rows.switch("loop route", "Loop", walker.loop, partial(section.set, "loop"), section.tip("loop"))

    strip = section.last_rows()
    if steered:
        label = "Let go"
        tip = "Give him back to his route (C)"
    else:
        label = "Take control"
        tip = "Steer him yourself (C)"
    rows.ui.button("control", strip.right(104), session.take_control, label, tip=tip)
    _offer_fit(section, session, strip, Input.STICK)


def _implied_values(section: Section, walker: WalkerSettings) -> dict[str, object]:
    """Return what each of a walker's optional settings comes to while it is off."""
    box = section.scene.box_of(section.name)
    return {
        "emergency_brake": walker.handling.emergency_brake,
        "turn_accel": walker.accel,
        "brake_time": walker.accel_time,
        "min_jump_height": walker.jump_height,
        "size": (box.right - box.left, box.bottom - box.top),
    }


def _draw_two_forms(section: Section, walker: WalkerSettings, rate_name: str) -> None:
    """Draw a rate that can also be given as a distance. The form that the scene doesn't use is folded and dim."""
    distance_name = TWO_FORMS[rate_name]
    rate = getattr(walker, rate_name)
    distance = ramp(0, walker.handling.top_speed, rate)
    form_in_use = rate_name if getattr(walker, distance_name) is None else distance_name
    for form, value in ((rate_name, rate), (distance_name, distance)):
        dim = form != form_in_use
        if dim and not section.unfolded:
            continue
        declaration = declared(WalkerSettings, form, section.scene, section.name)
        change = partial(section.set, form)
        reset = None if dim else section.reset(form)
        section.rows.number(form, declaration, value, change, reset, dim, other=section.other(form))


def _draw_follower(section: Section, session: Session) -> None:
    scene = section.scene
    used = section.used
    pet = scene.followers[section.name]
    top_speed = scene.walker[scene.walker_ahead_of(section.name)].top_speed

    section.heading()
    draw_settings(section, [name for name in settings_of(SpringTuning) if name in used], {})
    # A per-frame model's trail depends on the frame rate, so it has no slider.
    if section.unfolded and "time" in used and section.per_frame_lane(Input.TARGET) is None:
        _draw_trail(section, top_speed)
    draw_settings(section, [name for name in settings_of(DampedTuning) if name in used], {})
    if "damping" in used:
        _draw_damped_spring(section, pet, top_speed)

    usual = []
    if isinstance(pet, CameraSettings):
        usual = ["look_ahead", "dead_zone"]
        if scene.walls:
            usual.append("limits")
    draw_settings(section, settings_of(AimTuning), {"start": section.start}, usual)
    others = [name for name in settings_of(type(pet)) if name not in settings_of(FollowerTuning)]
    draw_settings(section, others, {})

    follows_the_only_walker = len(scene.walker) == 1 and scene.leader_of(pet) in scene.walker
    if section.unfolded or not follows_the_only_walker:
        leader_choice(section.rows, scene, section.name, partial(section.set, "follows"))
    _offer_fit(section, session, section.last_rows(), Input.TARGET)


def _draw_damped_spring(section: Section, pet: PetSettings, top_speed: float) -> None:
    damped = section.as_used("damping")
    if not isinstance(damped, PetSettings):
        return
    spring = damped.damped_spring
    # The trail is worked out for horizontal motion.
    look_ahead, _ = as_pair(pet.look_ahead)
    slack = pet.dead_zone[0] / 2 if pet.dead_zone else 0.0
    trail = top_speed * (spring.lag - look_ahead) + slack
    draw_spring_card(section.rows, section.scene, spring, trail, in_full=section.unfolded)


def _draw_trail(section: Section, top_speed: float) -> None:
    pet = section.as_used("time")
    assert isinstance(pet, PetSettings)
    trail = top_speed / pet.spring.rate

    def set_trail(length: float) -> None:
        if not (length > 0 and trail > 0):
            raise BadInput("The trail must be above 0.")
        time = pet.spring.time * length / trail
        section.set("time", float(f"{time:.5g}"))

    if not (pet.max_speed or pet.stop_distance or isinstance(pet.time, tuple)):
        slider = _TRAIL.in_pixels(section.scene.pixels_per_metre)
        section.rows.number("trail", (slider, _TRAIL_TIP), trail, set_trail, dim=True)


def _offer_fit(section: Section, session: Session, strip: Strip, input: Input) -> None:
    lane = section.per_frame_lane(input)
    if lane is not None and "Make it exact" in extras("button"):
        session.extra_button("Make it exact").draw(strip, section.name, lane, input)
