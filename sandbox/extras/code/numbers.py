"""Lists a scene's tunings as numbers: each model's own, and the nearest for each engine's built-in follower."""

import math
from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias

from sandbox.extras.code.engines import nearest
from sandbox.extras.code.follower_traces import FollowerTrace, follower_traces, trails
from sandbox.extras.code.literals import escaped
from sandbox.extras.code.omissions import preset_note
from sandbox.extras.code.ports import Port, port_of
from sandbox.files.errors import BadInput
from sandbox.lanes.specs import LaneSpec
from sandbox.lanes.trials import settings_used
from sandbox.lanes.units import length_text, unit_text
from sandbox.lessons.quantities import spring_trail
from sandbox.models import engines
from sandbox.motion.geometry import Axes
from sandbox.motion.runs import ramp
from sandbox.motion.springs import smooth_time_for
from sandbox.motion.velocities import Intent
from sandbox.scene.actors import CameraSettings, PetSettings, WalkerSettings
from sandbox.scripts.script import catalogue_of
from sandbox.tuning.terms import other_terms
from sandbox.world.declarations import Input, Model

Rows: TypeAlias = Iterator[tuple[str, str]]

MOST_MEASURED = 8
BUILT_IN = {
    "Unity SmoothDamp": ("smoothTime", engines.unity_smooth_damp),
    "Unity Cinemachine": ("Damping", engines.cinemachine),
    "Godot Camera2D": ("position_smoothing_speed", engines.godot_camera),
    "Unreal VInterpTo": ("InterpSpeed", engines.unreal_interp),
    "Phaser before 4.3": ("lerp", engines.phaser_lerp),
}
"""The engines' built-in followers, each with the engine's name for its one setting."""


class Measures(NamedTuple):
    pursuits: dict[str, FollowerTrace]
    trails: dict[str, float]
    why_not: str = f"only {MOST_MEASURED} followers are, from the one in focus"
    """The reason that is given for a follower that was not measured."""


def measure(spec: LaneSpec, focus: str | None) -> Generator[None, None, Measures]:
    """Run the scene and measure its followers. This yields often, so that the window can run it in slices."""
    followers = spec.scene.followers
    in_focus = spec.scene.in_focus(focus)
    names = sorted(followers, key=lambda name: name not in in_focus)[:MOST_MEASURED]
    stepped = [name for name in names if not _model_of(spec, name).exact]
    try:
        watched = (yield from follower_traces(spec, names)) if names else {}
        return Measures(watched, (yield from trails(spec, stepped)))
    except BadInput as error:
        return Measures({}, {}, " ".join(str(error).split()))


def as_numbers(spec: LaneSpec, measures: Measures, holds: str) -> str:
    """Fit the engines' followers to the measures, and list the numbers. `holds` names their preset, if any.

    This runs no user code, so any thread will do.
    """
    scene = spec.scene
    sections = [f"{line}\n" for line in preset_note(holds)]
    m = unit_text("m", scene.pixels_per_metre)
    for name, actor in scene.actors.items():
        model = _model_of(spec, name)
        rows = [*_params(actor, model)]
        used = settings_used(model.kind, actor.model, spec.script)
        if isinstance(actor, WalkerSettings):
            rows += _walker(actor, model, used, m)
            rows += _jump(actor, m) if scene.view == "side" and "jump_height" in used else []
        else:
            rows += [("follows", leader)] if (leader := scene.leader_of(actor)) in scene.followers else []
            rows += [*_each_axis(actor, model, used), *_trail(spec, name, measures, m), *_aim(actor, m)]
        if actor.tick:
            rows += [("fixed step", f"{actor.tick:g} Hz{', interpolated' if actor.interpolate else ''}")]
        sections.append(_section(f"{name}: {actor.model}", rows))
        if isinstance(actor, PetSettings):
            sections.append(_in_engines(spec, name, measures))
    return "\n".join(sections)


def _model_of(spec: LaneSpec, actor: str) -> Model:
    return catalogue_of(spec.script).model_of(spec.scene, actor)


def _section(title: str, rows: list[tuple[str, str]]) -> str:
    width = max([25, *(len(name) for name, _ in rows)])
    return "".join(
        f"{escaped(line)}\n" for line in (title, *(f"  {name:<{width}} {text}" for name, text in rows))
    )


def _params(actor: WalkerSettings | PetSettings, model: Model) -> Rows:
    for name, param in model.params.items():
        unit = param.slider.unit if param.slider else ""
        yield name, f"{actor.params.get(name, param.default)} {unit}".strip()


def _walker(walker: WalkerSettings, model: Model, used: frozenset[str], m: str) -> Rows:
    """Yield a walker's rows. Here and below, `m` is the scene's unit of length."""
    handling = walker.handling
    turn_accel = walker.acceleration_for(Intent.REVERSE)
    top = handling.top_speed

    def rate(value: float, outcome: str) -> str:
        return f"{value:.6g} {m}/s²: {outcome} in {ramp(0, top, value):.6g} {m}, {top / value:.6g} s"

    if "top_speed" in used:
        yield "top speed", f"{top:.6g} {m}/s"
    if "accel" in used:
        yield "acceleration", rate(handling.accel, "top speed")
    if "brake" in used:
        yield "braking", rate(handling.brake, "at rest")
    for name, stick in (("speeding up", 1), ("stopping", 0)) if "accel_time" in used else ():
        spring = walker.spring_for(stick)
        yield name, f"98% of a change of velocity in {spring.time:.6g} s"
        yield "  decay rate", f"{spring.rate:.6g} /s: lerp the velocity by 1 - exp(-rate * dt)"
        if not stick:
            yield "  slide from top speed", f"{top / spring.rate:.6g} {m}"
    if "turn_accel" in used:
        yield (
            "reversing",
            f"{turn_accel:.6g} {m}/s²: top speed the other way in {2 * top / turn_accel:.6g} s",
        )
    if "accept_radius" in used:
        yield "accept radius", f"{walker.accept_radius:.6g} {m}"
    if model.input is not Input.ROUTE:
        return
    if model.plans:
        yield "emergency braking", rate(handling.emergency_brake, "at rest")
    reaches = {each.corner_distance for each in walker.waypoints(model.plans)}
    bends = sorted(reaches - {0})
    if bends:
        reach = f"{bends[0]:.6g}" + (f" to {bends[-1]:.6g}" if bends[1:] else "")
        yield "bends", f"{reach} {m} before and after a corner, with a grip of {handling.grip:.6g} {m}/s²"
    if "full_speed_angle" in used and 0 in reaches:
        yield (
            "sharp corners",
            f"top speed up to {handling.full_speed_angle:.6g}°, falling to 0 at {handling.stop_angle:.6g}°",
        )
    yield (
        "turn on the spot",
        f"{handling.turn_rate:.6g} °/s, for a turn of {handling.stop_angle:.6g}° or more",
    )
    yield "gap to a door", f"{handling.door_gap:.6g} {m}"


def _jump(player: WalkerSettings, m: str) -> Rows:
    gravity = player.gravity
    full = player.jump_speed(True)
    cut = player.jump_speed(False)
    yield "jump speed", f"{full:.6g} {m}/s: {player.jump_height:.6g} {m} high in {player.jump_time:.6g} s"
    if cut < full:
        yield "  once let go", f"at most {cut:.6g} {m}/s upward"
    yield "gravity", f"{gravity.rising:.6g} {m}/s² rising, {gravity.falling:.6g} {m}/s² falling"
    if player.max_fall_speed:
        yield "max fall speed", f"{player.max_fall_speed:.6g} {m}/s"
    yield "air control", f"{player.air_control:.6g} × his rates on the ground"
    yield "coyote time, jump buffer", f"{player.coyote_time:.6g} s, {player.jump_buffer:.6g} s"


def _each_axis(pet: PetSettings, model: Model, used: frozenset[str]) -> Rows:
    """Yield a follower's rows, once for x and once for y if its model is tuned with a pair."""
    pairs = {
        name: value
        for name in ("time", "frequency", "damping", "response")
        if name in used and isinstance(value := getattr(pet, name), tuple)
    }
    for axis, prefix in enumerate(("x: ", "y: ") if pairs else ("",)):
        alone = pet.model_copy(update={name: pair[axis] for name, pair in pairs.items()})
        yield from ((prefix + name, text) for name, text in _follower(alone, model, used))


def _follower(pet: PetSettings, model: Model, used: frozenset[str]) -> Rows:
    rate = pet.spring.rate
    smooth_time = smooth_time_for(pet.spring.time, pet.threshold)
    if port_of(model) is Port.SPRING:
        yield "catch-up", f"{100 * pet.threshold:.6g}% of any distance in {pet.time:.6g} s"
        yield "decay rate", f"{rate:.6g} /s: lerp by 1 - exp(-rate * dt)"
        yield "half-life", f"{math.log(2) / rate:.6g} s: lerp by 1 - 2^(-dt / half_life)"
        yield "SmoothDamp, same arrival", f"{smooth_time:.6g} s smooth time"
        # A critically damped spring trails a steady target by speed × smooth time.
        yield "SmoothDamp, same trail", f"{1 / rate:.6g} s smooth time"
    elif port_of(model) is Port.DAMPED:
        yield "frequency", f"{pet.frequency:.6g} Hz"
        yield "damping", f"{pet.damping:.6g}: it overshoots a jump by {pet.damped_spring.overshoot:.1%}"
        yield "response", f"{pet.response:.6g}"
        yield from ((name.lower(), text) for name, text in other_terms(pet.damped_spring))
    else:
        if model.summary:
            yield "it is", model.summary
        if "time" in used:
            yield "rate", f"{rate:.6g} /s"
            yield "smooth time", f"{smooth_time:.6g} s"


def _trail(spec: LaneSpec, name: str, measures: Measures, m: str) -> Rows:
    pet = spec.scene.followers[name]
    port = port_of(_model_of(spec, name))
    top_speed = spec.scene.walker[spec.scene.walker_ahead_of(name)].top_speed
    if port:
        trail = spring_trail(pet, top_speed) if port is Port.SPRING else top_speed * pet.damped_spring.lag
        endless = "it falls ever further behind, since its max speed is lower"
        yield "trail at top speed", f"{trail:.6g} {m} behind its target" if trail < math.inf else endless
    elif name in measures.trails:
        yield "trail at top speed", f"{measures.trails[name]:.4g} {m} behind its target, at {spec.rate.label}"


def _aim(pet: PetSettings, m: str) -> Rows:
    if any(pet.offset):
        yield "offset", f"{pet.offset[0]:.6g} {m} right, {pet.offset[1]:.6g} {m} down"
    if pet.look_ahead:
        yield "look-ahead", f"{_per_axis(pet.look_ahead, 's')} of its leader's velocity"
    if isinstance(pet, CameraSettings):
        yield "width in view", f"{pet.width:.6g} {m}"
    if pet.dead_zone:
        yield "dead zone", f"{pet.dead_zone[0]:.6g} by {pet.dead_zone[1]:.6g} {m}"
    if pet.stop_distance:
        yield "stop distance", f"{_per_axis(pet.stop_distance, m)}: only the gap beyond it pulls"
    if pet.max_speed:
        yield "max speed", _per_axis(pet.max_speed, f"{m}/s")
    if pet.limits and (sides := ", ".join(f"{side} {at:.6g} {m}" for side, at in pet.limits.sides.items())):
        yield "limits", sides + ("; it eases up to them" if pet.ease_at_limits else "")


def _per_axis(value: Axes, unit: str) -> str:
    if isinstance(value, tuple):
        return f"{value[0]:.6g} {unit} on x and {value[1]:.6g} {unit} on y"
    return f"{value:.6g} {unit}"


def _in_engines(spec: LaneSpec, name: str, measures: Measures) -> str:
    pursuit = measures.pursuits.get(name)
    if not pursuit:
        return _section(f"{name} is not measured against the engines' own: {measures.why_not}", [])
    run = (
        f"{pursuit.times[-1]:.3g} s of {'this scene' if pursuit.on_stage else 'a plain run with two corners'}"
    )
    fps = (len(pursuit.times) - 1) / pursuit.times[-1]
    rows = []
    for engine, (setting, model) in BUILT_IN.items():
        value, worst = nearest(model, pursuit)
        off = f"up to {length_text(worst, spec.scene.pixels_per_metre)} off"
        rows.append((engine, f"{setting} = {value:g}: {off}"))
        if model is engines.godot_camera:  # two lerps by this speed make one by `value`
            halved = fps * (1 - math.sqrt(max(1 - value / fps, 0)))
            rows.append(
                ("  physics interpolation", f"{setting} = {halved:.3g}: it then smooths twice a tick")
            )
        if model is engines.phaser_lerp:  # it now lerps by 1 − (1 − lerp)^(60 dt)
            rows.append(("Phaser 4.3 and later", f"{setting} = {1 - (1 - value) ** (fps / 60):.3g}: {off}"))
    return _section(
        f"Nearest to {name} in each engine, given the same target, over {run} at {spec.rate.label}", rows
    )
