"""A walker whom a scheduler moves, so that a coroutine can wait for his walks.

No task runs in each frame. He keeps his state at his last order, and reading him steps a copy of that state up to
the present. Each order starts from the kept state, so the frames that looked at him leave no trace in his motion.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from sandbox.coroutines import SAME_INSTANT, Behaviour, Signal, Task, wait
from sandbox.coroutines.scheduler import Scheduler
from sandbox.library.maths import short_way
from sandbox.library.verbs import WalkingVerbs
from sandbox.library.walker import ROUNDING, SAME_POINT, Leg, straights
from sandbox.library.walker import Walker as SteppedWalker

# A waypoint within this many degrees of his heading is straight ahead.
STRAIGHT_AHEAD = 0.1


class WalkerState(SteppedWalker):
    """The stepped walker, with what the verbs need besides: a speed for one walk, a turn, and a look ahead."""

    def copied(self) -> Self:
        """Return a walker who can be stepped without moving this one. Stepping never changes a leg."""
        # `copy.copy` would give him a dict of attributes, which Python reads more slowly in every frame.
        other = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(other, name, value)
        other._legs = deque(self._legs)
        return other

    def set_top_speed(self, speed: float) -> None:
        """Use this top speed for the routes that he is given from now on."""
        self._tuning = self._tuning | {"top_speed": speed}

    def set_route(self, route: Iterable[Any], loop: bool = False) -> None:
        # An order that comes just as he stops or sets out finds a trace of speed, by rounding. It counts as rest.
        if self.speed <= ROUNDING:
            self.speed = 0.0
        super().set_route(route, loop)

    def turn_on_the_spot(self, heading: float) -> None:
        """Brake to rest, and then turn to a heading in degrees."""
        self.set_route([])
        halted = self.copied()
        halted.finish()
        halt = self._legs[0]
        halt.next_heading = heading
        halt.turn_time = abs(short_way(halted.heading, heading)) / self._tuning["turn_rate"]
        self._legs.append(Leg(halt.end, 0.0, heading))

    def finish(self) -> float:
        """Step him to the end of his route, and return the time that took. It is infinite if he never gets there."""
        is_on_a_loop = self._legs[-1].repeats
        if is_on_a_loop:
            return math.inf
        seconds = 0.0
        while self._left > 0 or self._pace > 0 or len(self._legs) > 1:
            if self._left > 0:
                seconds += self._run(math.inf)
            else:
                seconds += self._stay(math.inf)
            if not math.isfinite(seconds):  # he waits at a closed door
                return math.inf

        last_wait = self._legs[0].wait
        still_to_wait = max(last_wait - self._stayed, 0.0)
        self.step(still_to_wait)
        self._stayed = last_wait  # so that he has `arrived`, however the sum has rounded
        return seconds + still_to_wait

    def _stay(self, dt: float) -> float:
        leg = self._legs[0]
        # An about-turn is as short either way, and rounding must not choose. He takes the same way as on the stage.
        is_about_turn = abs(short_way(self.heading, leg.next_heading)) > 180 - ROUNDING
        if leg.turn_time > 0 and is_about_turn:
            way_round = 1.0  # clockwise on the screen, unless he sets out to the right or upward
            sets_out = len(self._legs) > 2 or self._legs[-1].length > 0
            if sets_out:
                way_round = short_way(ROUNDING, leg.next_heading)
            self.heading = leg.next_heading - math.copysign(180 - ROUNDING, way_round)
        return super()._stay(dt)

    def _halt_before(self, points: list[Leg], loop: bool) -> list[Leg]:
        legs = super()._halt_before(points, loop)
        # A waypoint this near counts as reached, and he doesn't hop onto it.
        if points and abs(legs[1].end - legs[0].end) <= SAME_POINT:
            legs[1].end = legs[0].end
        return legs

    def _swerve(self, points: list[Leg], loop: bool) -> list[Leg] | None:
        return self._slowing_straight_on(points, loop) or super()._swerve(points, loop)

    def _slowing_straight_on(self, points: list[Leg], loop: bool) -> list[Leg] | None:
        """Return the legs on which a runner slows to a stroll, if the new route goes straight on for long enough."""
        top_speed = self._tuning["top_speed"]
        if self.speed <= top_speed + ROUNDING:
            return None
        heading = self._legs[0].heading_at(self._left)
        for _ in range(len(points)):
            legs = self._joined(straights(self._at, self.heading, points, loop))
            if abs(short_way(heading, legs[0].heading)) > STRAIGHT_AHEAD:
                return None
            if self._brakes_in_time(legs[0]):
                return legs
            must_slow_for_waypoint = legs[0].end_speed < top_speed - ROUNDING
            if must_slow_for_waypoint:
                return None
            # He passes this waypoint while he is still slowing down, so he aims at the next.
            passed, *points = points
            if loop:
                points.append(passed)
        return None


class ScheduledWalker(WalkingVerbs):
    """Walks a route. With a scheduler, that moves him and he has the verbs. Without one, call `step` in each frame."""

    def __init__(self, tuning: dict[str, Any], scheduler: Scheduler | None = None) -> None:
        super().__init__()
        self._tuning = tuning
        self._scheduler = scheduler
        self._shown = WalkerState(tuning)  # his state when he was last read
        self._shown_time = 0.0
        self._arrival = Signal("arrived")
        self._arriving: Task | None = None  # the task that sleeps until he arrives
        self._is_on_his_way = False
        if scheduler is not None:
            self._set_out(self._shown)

    # Reading him

    @property
    def position(self) -> tuple[float, float]:
        return self._present().position

    @property
    def x(self) -> float:
        return self._present().x

    @property
    def y(self) -> float:
        return self._present().y

    @property
    def vx(self) -> float:
        return self._present().vx

    @property
    def vy(self) -> float:
        return self._present().vy

    @property
    def speed(self) -> float:
        return self._present().speed

    @property
    def heading(self) -> float:
        """The way that he faces, in degrees."""
        return self._present().heading

    facing = heading  # its name on a script's `me`

    @property
    def arrived(self) -> bool:
        return self._present().arrived

    @property
    def now(self) -> float:
        """The scheduler's time."""
        return self._own_scheduler().now

    @property
    def route(self) -> list[tuple[float, float]]:
        """The points of the route in his tuning."""
        points = []
        for waypoint in self._tuning["route"]:
            if isinstance(waypoint, Mapping):
                waypoint = waypoint["at"]
            points.append(self._read_place(waypoint))
        return points

    def _present(self) -> WalkerState:
        """Return his state at this instant."""
        if self._scheduler is not None:
            now = self._scheduler.now
            if now > self._shown_time:
                self._shown.step(now - self._shown_time)
                self._shown_time = now
        return self._shown

    # Orders from the game

    def step(self, dt: float) -> None:
        """Move a walker who has no scheduler on by `dt` seconds."""
        if self._scheduler is not None:
            raise RuntimeError(
                "This walker has a scheduler, which moves him, so step() would move him twice. "
                "Call `scheduler.advance(dt)` once a frame, and then read his position."
            )
        self._shown.step(dt)

    def set_route(self, route: Iterable[Any], loop: bool = False) -> None:
        """Head for a new route with no jump in speed, and lift the stop ahead. An empty route halts him."""
        self._head_for(route, loop, self._tuning["top_speed"])

    def stop_ahead(self, distance: float) -> None:
        """Report that a door has closed `distance` further along his route. He waits there until `lift_stop`."""
        self._change(lambda state: state.stop_ahead(distance))

    def lift_stop(self) -> None:
        """Report that the door ahead has opened."""
        self._change(lambda state: state.lift_stop())

    def nudge(self, dx: float, dy: float) -> None:
        """Shift him by `dx` and `dy`, and keep his speed."""
        self._change(lambda state: state.nudge(dx, dy))

    def teleport(self, x: float, y: float) -> None:
        """Put him at rest at `x`, `y`, with no route."""
        self._change(lambda state: state.teleport(x, y))

    # Orders from the verbs

    def _walk(self, give_order: Callable[[], None]) -> Behaviour:
        self._own_scheduler()  # its lack is reported now, at the line that calls the verb
        return super()._walk(give_order)

    def _order_route(
        self, points: Iterable[tuple[float, float]] | None, loop: bool, speed: float | None
    ) -> None:
        self._head_for(points or self._tuning["route"], loop, speed or self._tuning["top_speed"])

    def _order_turn(self, heading: float) -> None:
        self._change(lambda state: state.turn_on_the_spot(heading))

    def _order_stop(self) -> None:
        if self._is_on_his_way:
            self._change(lambda state: state.set_route([]))

    def _coming_arrival(self) -> Signal | None:
        if self._is_on_his_way:
            return self._arrival
        return None

    # Carrying an order out

    def _head_for(self, route: Iterable[Any], loop: bool, top_speed: float) -> None:
        def head_for(state: WalkerState) -> None:
            state.set_top_speed(top_speed)
            state.set_route(route, loop)

        self._change(head_for)

    def _change(self, order: Callable[[WalkerState], None]) -> None:
        """Apply an order to his state at this instant."""
        if self._scheduler is None:
            order(self._shown)
            return
        state = self._kept.copied()
        state.step(self.now - self._kept_time)
        order(state)
        self._set_out(state)

    def _set_out(self, state: WalkerState) -> None:
        """Let him go on from this state, and sleep until he arrives."""
        if self._arriving is not None:
            self._arriving.cancel()
        self._keep(state)
        self._is_on_his_way = True
        task = self._own_scheduler().start(self._arrive())
        # If he arrived at once, a behaviour that waited for that may have started a newer task already.
        if not task.done:
            self._arriving = task

    def _arrive(self) -> Behaviour:
        at_rest = self._kept.copied()
        seconds = at_rest.finish()
        if seconds > SAME_INSTANT:
            yield wait(seconds)
        # Stepping could leave him a trace of speed, which would make his next order start with a halt.
        self._keep(at_rest)
        self._is_on_his_way = False
        self._arrival.fire()

    def _keep(self, state: WalkerState) -> None:
        """Make this his state at this instant, from which the next order is worked out."""
        self._kept = state
        self._kept_time = self.now
        self._shown = state.copied()
        self._shown_time = self.now

    def _own_scheduler(self) -> Scheduler:
        if self._scheduler is None:
            raise RuntimeError(
                "This walker has no scheduler, so he has no clock and no walk to wait for. "
                "Make him with `Walker(tuning, scheduler)`, or use `set_route` and `step`."
            )
        return self._scheduler
