"""The `body` that a walk model is given: one for a model that plans, and one for a model that steps."""

import math
from typing import ClassVar

from sandbox.coroutines import SAME_INSTANT, Behaviour, wait_till
from sandbox.motion.plans import Stretch, next_goal, stretches_of
from sandbox.motion.runs import Run, State
from sandbox.world.bodies import Body
from sandbox.world.failures import BlewUp
from sandbox.world.navigator import Navigator

_ACCEL, _BRAKE = ("accel", "accel_distance"), ("brake", "brake_distance")


class WalkBody(Body):
    _SETTINGS: ClassVar = {
        "top_speed": ("top_speed",),
        "accel": _ACCEL,
        "brake": _BRAKE,
        "end_speed": ("top_speed", *_BRAKE, "full_speed_angle"),
        "carry_out": ("emergency_brake", "corner_distance", "grip"),
        "near_enough": ("accept_radius",),
    }

    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._limits = navigator, navigator.limits

    @property
    def top_speed(self) -> float:
        return self._limits.top_speed

    @property
    def accel(self) -> float:
        return self._limits.accel

    def _end_frame(self) -> float | None:
        return None


class PlannerBody(WalkBody):
    """A closed door is his next goal, and one that slams raises `brake`."""

    _TO_MOVE = "Move him with `body.carry_out(run, dt)`"

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._fresh = True
        self._place = navigator.place
        self._goal = next_goal(self._place, navigator.doors.next_closed, self._limits)

    @property
    def left(self) -> float:
        return self._goal.distance

    @property
    def speed(self) -> float:
        return self._place.speed

    @property
    def end_speed(self) -> float:
        return self._goal.speed

    @property
    def brake(self) -> float:
        return self._goal.brake

    @property
    def top_speed(self) -> float:
        return min(self._limits.top_speed, self._place.leg.top_speed)

    def carry_out(self, run: Run, dt: float) -> None:
        """The first `dt` seconds of a run. What it doesn't need of them goes to the next leg."""
        until = self._place.time + dt
        for stretch in self._stretches(run):
            if stretch.start <= until + SAME_INSTANT:
                self._navigator.lay(stretch if stretch.end <= until + SAME_INSTANT else stretch.until(until))
        self._place = self._navigator.stretches.last.place_at(math.inf)
        self._goal = next_goal(self._place, self._navigator.doors.next_closed, self._limits)

    def _stretches(self, run: Run) -> list[Stretch]:
        if not isinstance(run, Run) or run.distance != self.left:
            raise ValueError("a model that plans must carry out `plan_run(body.left, ...)`")
        return stretches_of(run, self._place, self._goal.urgency)

    def _end_frame(self) -> float | None:
        """His first `dt` on a leg is what the last leg left of its frame."""
        fresh, self._fresh = self._fresh, False
        return max(self._navigator.clock.now - self._place.time, 0.0) if fresh else None


class ExactBody(PlannerBody):
    def phases_of(self, run: Run) -> list[Stretch]:
        return self._stretches(run)

    def carry_out(self, phase: Stretch) -> Behaviour:  # type: ignore[override]
        """Lay it down, and sleep until it ends."""
        self._navigator.lay(phase)
        yield wait_till(phase.end)


class StepperBody(WalkBody):
    _ASSIGNABLE = ("speed",)
    _TO_MOVE = "Move him with `body.advance(distance)`"

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._from = self._place = navigator.place
        self._frame, self._asked = navigator.clock.now, 0.0
        self.speed = self._pace = navigator.pace if self._place.speed else 0.0

    @property
    def left(self) -> float:
        return min(self._place.left, self._navigator.to_stop_line(self._place))

    @property
    def end_speed(self) -> float:
        return self._place.leg.end_speed if self.left == self._place.left else 0.0

    @property
    def brake(self) -> float:
        return self._limits.brake

    @property
    def to_stop(self) -> float:
        """Metres to where he must stand: this waypoint, or a door's stop line on this leg or the next."""
        to_line = self._navigator.to_stop_line(self._place)
        to_waypoint = math.inf if self._place.leg.end_speed else self._place.left
        return min(to_line if to_line > self._limits.accept_radius else 0.0, to_waypoint)

    @property
    def near_enough(self) -> bool:
        return self._place.left <= self._limits.accept_radius

    @property
    def accept_radius(self) -> float:
        return self._limits.accept_radius

    def advance(self, distance: float) -> None:
        """Move along the leg, steadily over this frame, and never past `left`."""
        if not isinstance(distance, int | float):
            raise TypeError(f"body.advance takes a number of metres, not {distance!r:.40}")
        if not math.isfinite(distance):
            raise BlewUp(f"it advances by {distance}")
        if distance < 0:
            raise ValueError(
                f"body.advance takes 0 metres or more, not {distance:g}. Keep his speed at 0 or above."
            )
        navigator = self._navigator
        if navigator.clock.now > self._frame:
            self._from, self._frame, self._asked, self._pace = (
                self._place,
                navigator.clock.now,
                0.0,
                navigator.pace,
            )
        self._asked += distance
        start, dt = self._from, max(self._frame - self._from.time, 0.0)
        moved = min(self._asked, start.left, navigator.to_stop_line(start))
        speed = moved / dt if dt else 0.0
        if dt:
            self.speed = navigator.pace = self._asked / dt if moved else 0.0
        step = Stretch(start._replace(speed=speed), self._state(moved), dt, start.left - moved, speed)
        navigator.lay(step)
        self._place = step.place_at(math.inf)

    def _state(self, moved: float) -> State:
        if not moved:
            return State.WAITING if self.to_stop else State.BLOCKED
        if math.isclose(self.speed, self._pace) or math.isclose(self.speed, self.top_speed):
            return State.CRUISING
        return State.ACCELERATING if self.speed > self._pace else State.BRAKING

    def _end_frame(self) -> None:
        if self._navigator.clock.now > self._frame:
            self.advance(0.0)
        if not self._place.left:  # a model that would run on has finished its leg all the same
            self._navigator.interrupted.fire()
