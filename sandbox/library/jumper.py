"""A player in side view, for a game's own loop and the game's own collisions."""

import math
from typing import Any

from sandbox.library.maths import clamp


class Jumper:
    """A side-view player, the same at any frame rate. Each frame, call step, move him, then call touched."""

    def __init__(self, tuning: dict[str, Any]) -> None:
        self._tuning, self.vx, self.vy, self.on_floor = tuning, 0.0, 0.0, False
        self.can_jump = False  # whether a press in this frame is for his own jump, before or after step
        self._gravity = 2 * tuning["jump_height"] / tuning["jump_time"] ** 2
        self._buffer = self._coyote = -math.inf  # the seconds left of a press, and of the floor
        self._wanted, self._rate, self._held, self._dt = 0.0, 0.0, False, 0.0
        self._reversing = False  #: player_jump
        self._start = (0.0, 0.0)  # his velocity as the frame began
        self._dx = self._dy = 0.0  # the frame's move
        self._pressed = False  # the frame began with a press
        self._answered = False  # a launch has used up the press that the next step may see
        self._launched = False  # he rises from a launch, so the button doesn't cap his speed
        self._late = 0.0  # the seconds by which a launch came after its press
        self._owed = 0.0  # the part of this frame's move that makes up for them
        # On a floor he presses a pixel into it, since whole-pixel collisions miss less. Under 8, the unit is larger.
        self._pixel = 1.0 if tuning["jump_height"] >= 8 else tuning["jump_height"] / 32

    def step(self, stick_x: float, jump_held: bool, dt: float) -> tuple[float, float]:
        """Return the move that the player wants to make in this frame."""
        self._dt = dt if 0 < dt < math.inf else 0.0
        if not self._dt:
            return 0.0, 0.0
        tuning = self._tuning
        wanted = clamp(stick_x, -1, 1) * tuning["top_speed"]
        if tuning.get("model") == "friction":  #: friction_jump ~ player_jump
            self._rate = -math.log(0.02) / tuning["accel_time" if wanted else "brake_time"]
        else:  #: player_jump ~ friction_jump
            slower = abs(wanted) < abs(self.vx) or not wanted
            unfinished = abs(self.vx) < min(abs(wanted), abs(self._wanted) - 1e-9)
            goes_on = self._reversing and wanted * self._wanted > 0 and unfinished
            self._reversing = wanted * self.vx < 0 or goes_on
            straight_on = "brake" if slower else "accel"
            self._rate = tuning["turn_accel" if self._reversing else straight_on]
        self._owed = 0.0
        if self._late:  # play the last frame's rise or fall again, from the launch
            way, self.vy = self._fall(self.vy, self._late)
            self._owed = way - self._dy
            self._late = 0.0
        self._pressed = jump_held and not self._held and not self._answered
        if jump_held and not self._held:
            self._buffer = -math.inf if self._answered else tuning["jump_buffer"]
        self._wanted, self._held = wanted, jump_held
        if min(self._buffer, self._coyote) > -1e-9:
            self._jump()
        if not self._launched:
            self.vy = max(self.vy, -self._jump_speed())
        self._buffer, self._coyote, self._start = self._buffer - dt, self._coyote - dt, (self.vx, self.vy)
        self._dx, self.vx = self._run(self.vx, dt)
        self._dy, self.vy = self._fall(self.vy, dt)
        return self._dx, self._dy + self._owed + (self._pixel if self.on_floor else 0.0)

    def touched(self, dy: float, floor: bool, ceiling: bool, wall: bool) -> tuple[float, float]:
        """Report how far down the player moved, and what stopped him. Then make the move returned."""
        if not self._dt:
            return 0.0, 0.0
        self._answered = False
        self._dy = dy - self._owed
        if self._late:  # the next step plays this frame again
            return 0.0, 0.0
        vx, vy = self._start
        landed = floor and self.vy >= 0
        rest_x, rest_y = 0.0, 0.0
        if (landed and not self.on_floor) or (ceiling and vy < 0):
            early, hit = 0.0, self._dt
            for _ in range(40):  # find the instant of the hit, and play the rest of the frame from there
                t = (early + hit) / 2
                y, v = self._fall(vy, t)
                is_past = (v >= 0 and y >= self._dy) if landed else (v >= 0 or y <= self._dy)
                early, hit = (early, t) if is_past else (t, hit)
            rest = self._dt - hit
            (run, vx), whole = self._run(vx, hit), self._run(vx, self._dt)[0]  #: air_control
            self.on_floor, self.vy = landed, 0.0
            if landed and self._buffer + rest > -1e-9:
                self._jump()
            if not wall:  #: air_control
                more, self.vx = self._run(vx, rest)
                rest_x = run + more - whole
            rest_y, self.vy = (0.0, 0.0) if self.on_floor else self._fall(self.vy, rest)
        else:
            rest_y = -self._pixel if self.on_floor and not landed else 0.0  # undo a press that no floor took
            self.on_floor = landed
        if self.on_floor:
            self.vy, self._coyote = 0.0, self._tuning["coyote_time"]
        if wall and self.vx * self._dx >= 0:  # unless he has already turned away from it
            self._reversing &= self.vx * self._wanted <= 0  # a wall ahead ends a turn  #: player_jump
            self.vx = 0.0
        if not self._pressed:
            self.can_jump = self._coyote > -1e-9
        self._dy += rest_y
        return rest_x, rest_y

    def launch(self, vx: float, vy: float) -> None:
        """Set his velocity, as for a double jump or a springboard. The jump's settings don't cap it."""
        self._answered = not self.can_jump
        if self._pressed and not self.can_jump:  # it answers a press that step has already seen
            self._buffer = -math.inf
            if vy != self.vy:
                self._late = self._dt
        if vx != self.vx:
            self._reversing = False  #: player_jump
            self._start = (vx, self._start[1])
        if vy != self.vy:
            self._launched = True
            self._start = (self._start[0], vy)
        if vy < 0 or self._late:
            self.on_floor = False
            self._coyote = -math.inf
            self.can_jump = self.can_jump and self._pressed
        self.vx = vx
        self.vy = vy

    def _jump(self) -> None:
        self._launched = self.on_floor = False
        self.vy = -self._jump_speed()
        self._buffer = self._coyote = -math.inf

    def _jump_speed(self) -> float:
        height = self._tuning["jump_height" if self._held else "min_jump_height"]
        return math.sqrt(2 * self._gravity * height)

    def _run(self, vx: float, dt: float) -> tuple[float, float]:
        rate = self._rate
        rate *= 1 if self.on_floor else self._tuning.get("air_control", 1)  #: air_control
        if not rate:  #: air_control
            return vx * dt, vx
        if self._tuning.get("model") == "friction":  #: friction_jump ~ player_jump
            gain = (self._wanted - vx) * (1 - math.exp(-rate * dt))
            return self._wanted * dt - gain / rate, vx + gain
        else:  #: player_jump ~ friction_jump
            return approach(vx, self._wanted, rate, dt)

    def _fall(self, vy: float, dt: float) -> tuple[float, float]:
        rising, fastest = clamp(-vy / self._gravity, 0, dt), self._tuning.get("max_fall_speed", math.inf)
        up, vy = approach(min(vy, fastest), 0, self._gravity, rising)
        down, vy = approach(vy, fastest, self._gravity * self._tuning["fall_gravity"], dt - rising)
        return up + down, vy


def approach(speed: float, goal: float, accel: float, dt: float) -> tuple[float, float]:
    """Return the distance covered and the speed reached, as a speed moves evenly toward a goal."""
    gain = clamp(goal - speed, -accel * dt, accel * dt)
    return (speed + gain) * dt - gain * abs(gain) / (2 * accel), speed + gain
