"""A follower for a game's own loop, where it sees its target only once a frame."""

import math
from typing import Any


class Follower:
    """Trails a target on a spring, the same at any frame rate. Read x and y, or position."""

    def __init__(self, tuning: dict[str, Any], target_x: float, target_y: float) -> None:
        self._tuning = tuning
        self._target = at = complex(target_x, target_y)
        self._look_ahead = tuning.get("look_ahead", 0)  #: look_ahead | missed_corner
        self._velocity = self._change = self._measured = self._jolt = self._smoothed = 0j  #: look_ahead
        self._recent, self._fastest, self._jumpy = 0.0, 0.0, False  #: look_ahead
        self._centre, self._slack = at, complex(*tuning.get("dead_zone", (0, 0))) / 2  #: dead_zone
        self._history = [0j] * 3  # the target's last three velocities  #: missed_corner
        self._last_dt = 0.0  #: missed_corner
        self._sure = at  # the dead zone's centre, without the last frame's guess  #: sure_box
        sides = tuning.get("limits", {})  #: limits
        self._low = complex(sides.get("left", -math.inf), sides.get("top", -math.inf))  #: limits
        self._high = complex(sides.get("right", math.inf), sides.get("bottom", math.inf))  #: limits
        self._speed = [0.0, 0.0]  # its own, on each axis  #: damped
        self._aimed = self._aim(at)  # the aim at the end of the last step  #: response
        self._held = 0j  # a jump of the aim, whose response waits for the next frame  #: response
        at = self._aim(at)  #: offset | ease_at_limits
        at = complex(*tuning["start"]) if "start" in tuning else at  #: start
        at = boxed(at, self._low, self._high)  #: limits
        self.position = self.x, self.y = at.real, at.imag

    def step(
        self, target_x: float, target_y: float, dt: float, vx: float | None = None, vy: float | None = None
    ) -> None:
        """Call this after the target has moved. `vx` and `vy` are its velocity."""  #: look_ahead
        if not 0 < dt < math.inf:
            return
        start, end = self._target, complex(target_x, target_y)
        self._target = end
        measured = (end - start) / dt  #: look_ahead | missed_corner
        if not self._look_ahead:  #: missed_corner
            self._drag_to_missed_corner(start, measured, dt)
        if self._look_ahead:  #: look_ahead
            if vx is None or vy is None:
                before = after = self._estimate(measured, dt)
            else:
                before, after = self._velocity, complex(vx, vy)
            start, end = start + self._lead(before), end + self._lead(after)
            change = after - before
            # The last frame's jump was a corner, unless the velocity has gone on changing as fast.
            if self._held:  #: response
                if abs(self._change) < 2 * abs(change):
                    self._respond(self._held)
                else:
                    self._respond(self._lead(change) / 2)
                self._held = 0j
            self._settle_box(start, before * dt, 2 * (measured - before), change)  #: dead_zone
            corner = abs(change) > 4 * self._recent  # the velocity changed far more than it has lately
            self._recent = max(abs(change), self._recent) * math.exp(-dt / 0.03)
            if corner:  # the aim jumps inside the frame, and the distance moved tells when
                early = 1 - min(max(((measured - before) / change).real, 0), 1)
                self._follow(start, start + (before * dt + self._lead(self._change)) * early, dt * early)
                start, dt = end - after * dt * (1 - early), dt * (1 - early)
                aim = self._aim(start)  #: response
                self._held = aim - self._aimed  #: response
                self._aimed = aim  #: response
            self._velocity, self._change = after, change
        self._follow(start, end, dt)

    def target_teleported(self, target_x: float, target_y: float) -> None:
        """Call this after a teleport, so that the jump isn't read as velocity."""
        self._target = complex(target_x, target_y)
        self._velocity = self._measured = self._jolt = self._smoothed = 0j  #: look_ahead
        self._history = [0j] * 3  #: missed_corner
        self._aim(self._target)  #: dead_zone
        self._sure = self._centre  #: sure_box
        self._aimed = self._aim(self._target)  #: response

    def _estimate(self, measured: complex, dt: float) -> complex:  #: look_ahead
        """Return the target's velocity: as measured, or smoothed if it moves in ticks or whole pixels."""
        jolt, fastest = measured - self._measured, self._fastest
        undone = (jolt * self._jolt.conjugate()).real < 0  # a hard jolt that is undone at once shows that
        self._jumpy |= undone and min(abs(jolt), abs(self._jolt)) > 6 * fastest * dt
        self._smoothed += (measured - self._smoothed) * (1 - math.exp(-dt / 0.05))
        self._measured, self._jolt, self._fastest = measured, jolt, max(fastest, abs(measured))
        if self._slack and abs(measured) > 1.1 * fastest:  #: dead_zone
            measured -= jolt  # it may be one tick's spike, which would fling the box, so it waits a frame
        return self._smoothed if self._jumpy else measured

    def _lead(self, v: complex) -> complex:  #: look_ahead
        return complex(v.real * per_axis(self._look_ahead, 0), v.imag * per_axis(self._look_ahead, 1))

    def _settle_box(self, aim: complex, run: complex, gain: complex, change: complex) -> None:  #: sure_box
        """Keep the dead zone's last move only at a corner. Else it goes to where the acceleration changed."""
        if abs(self._change) <= 2 * abs(change):
            self._centre = self._sure
        kink = self._change - change
        share = min(max(((gain - change) / kink).real, 0), 1) if kink else 0.5
        aim += (run + self._lead(self._change)) * share
        self._sure = boxed(self._centre, aim - self._slack, aim + self._slack)

    def _drag_to_missed_corner(self, target: complex, after: complex, dt: float) -> None:  #: missed_corner
        """Move the dead zone for a corner inside the last frame, which the frame's ends don't show."""
        earlier, before, during = self._history
        if abs(after - before) > 4 * abs(before - earlier):
            share = min(max(((during - before) / (after - before)).real, 0), 1)
            self._aim(target - after * share * self._last_dt)
        self._history = [before, during, after]
        self._last_dt = dt

    def _aim(self, at: complex) -> complex:  #: aim
        """Return the point that the spring pulls toward."""
        at = self._centre = boxed(self._centre, at - self._slack, at + self._slack)  #: dead_zone
        at += complex(*self._tuning.get("offset", (0, 0)))  #: offset
        if self._tuning.get("ease_at_limits"):  #: ease_at_limits
            at = boxed(at, self._low, self._high)
        return at

    def _follow(self, start: complex, end: complex, dt: float) -> None:
        # A limit or a cap can set in at any instant, so the steps are kept short.
        if dt > 0.005 and self._tuning.keys() & {"limits", "max_speed", "stop_distance"}:  #: short_steps
            self._follow(start, (start + end) / 2, min(dt, 60) / 2)
            return self._follow((start + end) / 2, end, min(dt, 60) / 2)
        if self._slack:  #: dead_zone_edge
            share = self._until_edge(start, end)
            if share < 1:
                edge = start + (end - start) * share
                self._follow(start, edge, dt * share)
                return self._follow(edge, end, dt * (1 - share))
        start, end = self._aim(start), self._aim(end)  #: aim
        self._respond(start - self._aimed)  #: response
        self._aimed = end  #: response
        here = complex(self.x, self.y)  #: max_speed | stop_distance
        stop_distance = self._tuning.get("stop_distance")  #: stop_distance
        if stop_distance:  #: stop_distance
            start -= capped(start - here, stop_distance)
            end -= capped(end - here, stop_distance)
        x = self._spring(0, self.x, start.real, end.real, dt)
        y = self._spring(1, self.y, start.imag, end.imag, dt)
        max_speed = self._tuning.get("max_speed")  #: max_speed
        if max_speed:  #: max_speed
            at = here + capped(complex(x, y) - here, max_speed, dt)
            x, y = at.real, at.imag
        if "limits" in self._tuning:  #: limits
            at = boxed(complex(x, y), self._low, self._high)
            self._speed = [self._speed[0] * (at.real == x), self._speed[1] * (at.imag == y)]  #: damped
            x, y = at.real, at.imag
        self.position = self.x, self.y = x, y

    def _until_edge(self, start: complex, end: complex) -> float:  #: dead_zone_edge
        """Return the share of a step that passes before the target starts to push the dead zone."""
        self._aim(start)
        slack = self._slack
        way = end - start
        gap = self._centre - start
        for half, run, ahead in ((slack.real, way.real, gap.real), (slack.imag, way.imag, gap.imag)):
            to_edge = half + ahead * math.copysign(1, run)
            if 1e-9 < to_edge < abs(run) - 1e-9:
                return to_edge / abs(run)
        return 1.0

    def _respond(self, jump: complex) -> None:  #: response
        """Apply `response` to an instant jump of the aim."""
        if "response" not in self._tuning:
            return
        for i, gain in enumerate((jump.real, jump.imag)):
            w = math.tau * per_axis(self._tuning["frequency"], i)
            z = per_axis(self._tuning["damping"], i)
            self._speed[i] += per_axis(self._tuning["response"], i) * z * w * gain

    def _spring(self, i: int, at: float, start: float, end: float, dt: float) -> float:
        """Return the follower's position on one axis, after the aim moves steadily from `start` to `end`."""
        if dt < 1e-12:  #: dead_zone | look_ahead | damped
            return at
        if self._tuning.get("model") == "damped":  #: damped ~ spring
            # y'' = w² (aim − y) − 2 z w y' + r z w aim'. It swings about a point that trails the aim.
            w, z = math.tau * per_axis(self._tuning["frequency"], i), per_axis(self._tuning["damping"], i)
            beat = w * math.sqrt(abs(1 - z * z)) or 1e-9  # critical damping must not divide by 0
            slope = (end - start) / dt
            trail = slope * z * (2 - per_axis(self._tuning["response"], i)) / w
            gap, drift = at - start + trail, self._speed[i] - slope
            if z < 1:  # underdamped: it swings
                fade = math.exp(-z * w * dt)
                odd = fade * math.sin(beat * dt) / beat
                even = fade * math.cos(beat * dt)
            else:  # overdamped: the same with sinh and cosh, in a form that can't overflow
                fade = math.exp((beat - z * w) * dt)
                odd = fade * (-math.expm1(-2 * beat * dt) / 2) / beat
                even = fade - beat * odd
            self._speed[i] = slope + drift * even - (w * gap + z * drift) * w * odd
            return end - trail + gap * even + (drift + z * w * gap) * odd
        else:  #: spring ~ damped
            rate: float = -math.log(1 - self._tuning["threshold"]) / per_axis(self._tuning["time"], i)
            k = -math.expm1(-rate * dt)  # 1 − exp(−rate × dt), the share to lerp by
            return at + (start - at) * k + (end - start) * (1 - k / (rate * dt))


def boxed(v: complex, low: complex, high: complex) -> complex:  #: dead_zone | limits
    return complex(min(max(v.real, low.real), high.real), min(max(v.imag, low.imag), high.imag))


def per_axis(setting: Any, i: int) -> float:  #: pairs
    return float(setting[i] if isinstance(setting, tuple) else setting)


def capped(v: complex, size: Any, times: float = 1) -> complex:  #: max_speed | stop_distance
    """Shorten a vector to `size` × `times`."""
    if isinstance(size, tuple):  # a pair caps each axis alone  #: pairs
        x = capped(v.real, size[0], times).real
        y = capped(v.imag, size[1], times).real
        return complex(x, y)
    longest: float = size * times
    if abs(v) > longest:
        return v * (longest / abs(v))
    return v
