"""A walker's body. It knows nothing of what moves it."""

from sandbox.coroutines import Clock, Signal
from sandbox.motion.forecasts import Forecast
from sandbox.motion.gait import LEFT, RIGHT, FootPose, Step, planted_under
from sandbox.motion.geometry import Point, as_point
from sandbox.motion.moves import Move
from sandbox.motion.runs import State
from sandbox.motion.tracks import Track
from sandbox.scene.actors import WalkerSettings
from sandbox.world.actor import Actor
from sandbox.world.declarations import Model
from sandbox.world.failures import Failure
from sandbox.world.feeds import Feed


class Walker(Actor[Move]):
    def __init__(
        self,
        name: str,
        settings: WalkerSettings,
        model: Model,
        first: Move,
        clock: Clock,
        failures: list[Failure],
    ) -> None:
        super().__init__(name, model, settings.ticks, first, clock, failures)
        self.settings, self.limits = settings, settings.limits
        self.forecasts: Track[Forecast | None] = Track(None)
        self.teleports = Track(0)
        self.feet: dict[int, Track[Step | FootPose]] = {
            side: Track(self._planted(side)) for side in (LEFT, RIGHT)
        }
        self.clip_speed: Track[float | None] = Track(None)
        """The speed at which his walk clip plays, if he has one."""
        self.histories += [self.forecasts, self.teleports, self.clip_speed, *self.feet.values()]
        self.feed = Feed(first)
        self.laid, self.replanned, self.teleported = Signal("laid"), Signal("replanned"), Signal("teleported")

    @property
    def smooth(self) -> bool:
        """Whether he is seen just as his pieces are laid."""
        return self.model.exact and not self.ticks

    def facing_at(self, time: float) -> float:
        time = self.moment(time)
        return self.track.at(time).facing(time)

    def state_at(self, time: float) -> State:
        time = self.moment(time)
        return self.track.at(time).state_at(time)

    def anim_speed_at(self, time: float) -> float:
        speed = self.clip_speed.at(self.moment(time))
        return self.speed_at(time) if speed is None else speed

    def foot_at(self, side: int, time: float) -> FootPose:
        foot = self.feet[side].at(moment := self.moment(time))
        if (
            isinstance(foot, FootPose) and self.ticks and self.ticks.interpolate
        ):  # a clip is posed only at ticks
            at = self.ticks.seen(lambda tick: complex(*self.feet[side].at(tick).pose(tick).at), time)
            return foot._replace(at=as_point(at))
        return foot.pose(moment)

    def pose_now(self) -> tuple[Point, float]:
        if self.track.last.end < self.clock.now and not self.ticks and (forecast := self.forecasts.last):
            foreseen = forecast.at(self.clock.now)
            return foreseen.position, foreseen.facing
        return super().pose_now()

    def lay(self, piece: Move) -> None:
        super().lay(piece)
        self.laid.fire()
        if self.smooth:
            self.feed.publish(piece)

    def foresee(self, forecast: Forecast | None) -> None:
        self.forecasts.add(self.clock.now, forecast)
        self.replanned.fire()

    def has_teleported(self) -> None:
        self.teleports.add(self.clock.now, self.teleports.last + 1)
        for side, foot in self.feet.items():
            foot.add(self.clock.now, self._planted(side))
        self.teleported.fire()

    def forget_before(self, time: float) -> None:
        super().forget_before(time)
        if self.forecasts.last:
            self.forecasts.last.forget_before(time)

    def _planted(self, side: int) -> Step:
        move, now = self.track.last, self.clock.now
        return planted_under(as_point(move.position(now)), side, move.facing(now), now)
