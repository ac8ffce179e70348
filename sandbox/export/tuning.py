"""A tuning as text to take to a game: its numbers in other engines' terms, Python, or C#."""

import math

from sandbox.bundled import ASSETS
from sandbox.motion.routes import Limits
from sandbox.motion.runs import ramp
from sandbox.motion.springs import EndlessSpring, smooth_time_for


def as_numbers(limits: Limits, spring: EndlessSpring | None) -> str:
    top = limits.top_speed
    rows = [
        ("Walker", ""),
        ("top speed", f"{top:.6g} m/s"),
        (
            "acceleration",
            f"{limits.accel:.6g} m/s²: top speed in {ramp(0, top, limits.accel):.6g} m, {top / limits.accel:.6g} s",
        ),
        (
            "braking",
            f"{limits.brake:.6g} m/s²: at rest in {ramp(0, top, limits.brake):.6g} m, {top / limits.brake:.6g} s",
        ),
        (
            "emergency braking",
            f"{limits.emergency_brake:.6g} m/s²: at rest in {ramp(0, top, limits.emergency_brake):.6g} m",
        ),
        (
            "corners",
            f"top speed up to {limits.full_speed_angle:.6g}°, falling to a stop at {limits.stop_angle:.6g}°",
        ),
        ("turn on the spot", f"{limits.turn_rate:.6g} °/s"),
        ("gap to a door", f"{limits.door_gap:.6g} m"),
    ]
    if spring:
        rows += [
            ("Pet", ""),
            ("catch-up", f"{100 * spring.threshold:.6g}% of any distance in {spring.time:.6g} s"),
            ("decay rate", f"{spring.rate:.6g} /s: lerp by 1 - exp(-rate * dt)"),
            ("half-life", f"{math.log(2) / spring.rate:.6g} s: lerp by 1 - 2^(-dt / half_life)"),
            ("trail at top speed", f"{top / spring.rate:.6g} m"),
            (
                "SmoothDamp, same arrival",
                f"{smooth_time_for(spring.time, spring.threshold):.6g} s smooth time",
            ),
            # A critically damped spring trails a steady target by speed × smooth time.
            ("SmoothDamp, same trail", f"{1 / spring.rate:.6g} s smooth time"),
        ]
    return "".join(f"  {name:<26}{value}\n" if value else f"{name}\n" for name, value in rows)


def as_python(limits: Limits, spring: EndlessSpring | None) -> str:
    spring = spring or EndlessSpring()
    return f'''from sandbox import EndlessSpring, plan_run

LIMITS = dict(top_speed={limits.top_speed:.12g}, accel={limits.accel:.12g}, brake={limits.brake:.12g})
TURN_RATE, EMERGENCY_BRAKE = {limits.turn_rate:.12g}, {limits.emergency_brake:.12g}
SPRING = EndlessSpring(time={spring.time:.12g}, threshold={spring.threshold:.12g})


def corner_speed(turn):
    """The end_speed for a leg that ends in a turn of so many degrees."""
    share = ({limits.stop_angle:.12g} - turn) / {limits.stop_angle - limits.full_speed_angle:.12g}
    return LIMITS["top_speed"] * min(max(share, 0), 1)


def walk(distance_left, speed, dt, end_speed=0):
    """One frame of the walker: the distance covered, and his new speed."""
    return plan_run(distance_left, speed, end_speed, **LIMITS).at(dt)


def follow(pet, walker_before, walker_now, dt):
    """One frame of the pet: its new position. Use Vector2s, arrays, or one float for each axis."""
    return SPRING.follow(pet, walker_before, walker_now, dt)
'''


def as_csharp(limits: Limits, spring: EndlessSpring | None) -> str:
    spring = spring or EndlessSpring()
    return f"""{(ASSETS / "Motion.cs").read_text(encoding="utf-8")}
public static class Tuning
{{
    public static readonly EndlessSpring Pet = new EndlessSpring({spring.time:.12g}, {spring.threshold:.12g});

    public const double TurnRate = {limits.turn_rate:.12g}, EmergencyBrake = {limits.emergency_brake:.12g};

    // The endSpeed for a leg that ends in a turn of so many degrees.
    public static double CornerSpeed(double turn)
    {{
        double share = ({limits.stop_angle:.12g} - turn) / {limits.stop_angle - limits.full_speed_angle:.12g};
        return {limits.top_speed:.12g} * Math.Min(Math.Max(share, 0), 1);
    }}

    public static Run Plan(double distance, double speed, double endSpeed = 0) =>
        new Run(distance, speed, endSpeed, {limits.top_speed:.12g}, {limits.accel:.12g}, {limits.brake:.12g});
}}
"""


FORMS = {"Numbers for any engine": as_numbers, "Python": as_python, "C#": as_csharp}
