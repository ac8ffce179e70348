"""A walker's body: where he is, and the motion that his behaviours lay down."""

from __future__ import annotations

import math
from collections.abc import Iterable

from sandbox.coroutines import Scheduler, Signal, Task
from sandbox.motion.forecasts import Forecast, foresee
from sandbox.motion.gait import LEFT, RIGHT, FootPose, Step, planted_under
from sandbox.motion.geometry import Point
from sandbox.motion.plans import Goal, Place, Stretch, next_goal, plan_leg, stand, stretches_of
from sandbox.motion.routes import Leg, lay_route, lead_in
from sandbox.motion.runs import Run, State
from sandbox.motion.tracks import Track
from sandbox.scene.actors import WalkerSettings
from sandbox.world.actor import Actor
from sandbox.world.door import Door, Lookout


class Walker(Actor):
    def __init__(
        self,
        name: str,
        settings: WalkerSettings,
        doors: Iterable[Door],
        scheduler: Scheduler,
        failures: list[str],
    ) -> None:
        super().__init__(name, scheduler, failures)
        self.settings = settings
        self.limits = settings.limits
        self.plans = settings.model.startswith("planned")
        """Whether he brakes ahead, so that his forecast holds."""
        self.per_frame = settings.model != "planned"

        self.moved = Signal("moved")
        self.replanned = Signal("replanned")
        self.teleported = Signal("teleported")
        self.arrived = Signal("arrived")

        self.route = lay_route(settings.waypoints, self.limits, settings.loop)
        start = Place.starting(self.route)
        self.track = Track(_instant(start))
        self.lookout = Lookout(doors)
        self.lookout.course_changed(start, self.horizon)
        self.forecasts = Track(self._foresee())
        self.walk: Task | None = None
        self.destination: Track[Leg | None] = Track(None)
        """Where an order takes him next, while he first brakes to rest."""
        self.laps = Track(0)
        self.teleports = Track(0)
        self.feet: dict[int, Track[Step | FootPose]] = {
            side: Track(planted_under(start, side)) for side in (LEFT, RIGHT)
        }
        self.clip_speed = Track(0.0)
        """The speed at which a walker who doesn't plan plays his walk clip."""
        self.histories += [self.track, self.forecasts, self.destination, self.laps, self.teleports]
        self.histories += [self.clip_speed, *self.feet.values()]

    # Looking at him, at any recent time.

    def position_at(self, time: float) -> Point:
        track = self.track  # every frame asks this, nearly always of the last piece
        return (track.last if time >= track.last_began else track.at(time)).position(time)

    def speed_at(self, time: float) -> float:
        return self.track.at(time).progress(time)[1]

    def facing_at(self, time: float) -> float:
        return self.track.at(time).facing(time)

    def state_at(self, time: float) -> State:
        return self.track.at(time).state_at(time)

    def anim_speed_at(self, time: float) -> float:
        return self.speed_at(time) if self.plans else self.clip_speed.at(time)

    def foot_at(self, side: int, time: float) -> FootPose:
        foot = self.feet[side].at(time)
        return foot.pose(time) if isinstance(foot, Step) else foot

    # What his behaviours know.

    @property
    def place(self) -> Place:
        """As far as his motion has been worked out: now, or for a per-frame model its last frame."""
        return self.track.last.place_at(self.scheduler.now)

    @property
    def expected_place(self) -> Place:
        """Where he is now, also between the frames of a per-frame planner."""
        return (
            self.forecasts.last.place_at(self.scheduler.now) if self.plans and self.per_frame else self.place
        )

    @property
    def leftover(self) -> float:
        """The part of this frame that reaching the last waypoint did not use up."""
        return max(self.scheduler.now - self.place.time, 0.0)

    @property
    def horizon(self) -> float:
        """How far along his route he looks for doors. One who doesn't plan looks again at each waypoint."""
        return math.inf if self.plans else self.place.left + self.limits.door_gap + self.limits.accept_radius

    def goal(self) -> Goal:
        return next_goal(self.place, self.lookout.door_at, self.limits)

    def plan_leg(self) -> list[Stretch]:
        return plan_leg(self.place, self.lookout.door_at, self.limits)

    # What they do with him.

    def lay(self, stretch: Stretch) -> None:
        if stretch.start < self.scheduler.now:
            self.track.add_elapsed(stretch.start, stretch)
        else:
            self.track.add(stretch.start, stretch)
        self.moved.fire()

    def run_for(self, dt: float, run: Run, goal: Goal) -> None:
        """Carry out the first `dt` seconds of a run."""
        place = self.place
        for stretch in stretches_of(run, place, goal.urgency):
            if stretch.start <= place.time + dt:
                self.lay(stretch.cut_at(place.time + dt))

    def step(self, distance: float, dt: float, state: State) -> None:
        """Move steadily along the leg for one frame."""
        speed = distance / dt if dt else 0.0
        place = self.place._replace(speed=speed)
        self.lay(Stretch(place, state if distance else State.BLOCKED, dt, place.left - distance, speed))

    def accept_waypoint(self) -> None:
        """Count the waypoint as reached from here, and head for the next one from here too."""
        place = self.place
        reached = Leg(place.position, place.leg.end._replace(at=place.position), place.leg.heading)
        reached.turn_time = place.leg.turn_time
        if following := place.leg.next:
            reached.next = lead_in(place.position, following.end, following.next, self.limits)
        self.go_on(reached)

    def go_on(self, leg: Leg) -> None:
        """Start on the next leg."""
        self.lay(_instant(self.place.onto(leg), self.track.last.state))
        if not self.plans:
            self.lookout.course_changed(self.place, self.horizon)
            self.replanned.fire()

    def set_course(self, leg: Leg) -> None:
        """Start on a leg that was no part of his plan."""
        self._change_course(self.place.onto(leg))

    def put_on(self, leg: Leg) -> None:
        """Appear at the start of a leg, at rest and facing along it."""
        now = self.scheduler.now
        self.teleports.add(now, self.teleports.last + 1)
        self._change_course(self.place.onto(leg)._replace(time=now, speed=0.0, facing=leg.heading), True)
        for side, foot in self.feet.items():
            foot.add(now, planted_under(self.place, side))
        self.teleported.fire()

    def rest(self) -> None:
        self.lay(stand(self.place, State.RESTING))
        self.arrived.fire()

    def catch_up(self) -> None:
        """Bring a per-frame model up to this instant, so that news reaches him where he really is."""
        if self.per_frame and self.walk:
            self.scheduler.split_frame(self.walk)

    def notice(self, door: Door) -> None:
        before = self.lookout.door_at
        self.lookout.door_changed(door, self.place, self.horizon)
        if self.lookout.door_at != before:
            self._replan()

    def forget_before(self, time: float) -> None:
        super().forget_before(time)
        self.forecasts.last.forget_before(time)

    def _change_course(self, place: Place, teleported: bool = False) -> None:
        self.lay(_instant(place))
        self.lookout.course_changed(place, self.horizon, teleported)
        self._replan()

    def _replan(self) -> None:
        self.forecasts.add(self.scheduler.now, self._foresee())
        self.replanned.fire()

    def _foresee(self) -> Forecast:
        return Forecast(foresee(self.track.last, self.scheduler.now, self.lookout.door_at, self.limits))


def _instant(place: Place, state: State = State.ACCELERATING) -> Stretch:
    """A stretch that only says where he is, until a behaviour lays the next."""
    passing = state if state not in (State.WAITING, State.RESTING) else State.ACCELERATING
    return Stretch(place, passing, 0.0, place.left, place.speed)
