"""A walker's body. It knows nothing of what moves it."""

from sandbox.coroutines import Behaviour, Clock, Signal
from sandbox.motion.forecasts import Forecast
from sandbox.motion.gait import LEFT, RIGHT, FootPose, Step, planted_under
from sandbox.motion.geometry import Point, as_point
from sandbox.motion.moves import Move
from sandbox.motion.pieces import Piece
from sandbox.motion.runs import State
from sandbox.motion.tracks import Track
from sandbox.scene.actors import WalkerSettings
from sandbox.world.actor import Actor
from sandbox.world.declarations import Model
from sandbox.world.failures import Failure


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
        super().__init__(name, model, first, clock, failures)
        self.settings, self.limits = settings, settings.limits
        self.forecasts: Track[Forecast | None] = Track(None)
        self.teleports = Track(0)
        self.feet: dict[int, Track[Step | FootPose]] = {
            side: Track(self._planted(side)) for side in (LEFT, RIGHT)
        }
        self.clip_speed: Track[float | None] = Track(None)
        """The speed at which his walk clip plays, if he has one."""
        self.histories += [self.forecasts, self.teleports, self.clip_speed, *self.feet.values()]
        self.followed: Piece = first
        """The latest piece of his motion, as followers see it."""
        self.moved, self.replanned, self.teleported = (
            Signal("moved"),
            Signal("replanned"),
            Signal("teleported"),
        )

    def facing_at(self, time: float) -> float:
        return self.track.at(time).facing(time)

    def state_at(self, time: float) -> State:
        return self.track.at(time).state_at(time)

    def anim_speed_at(self, time: float) -> float:
        speed = self.clip_speed.at(time)
        return self.speed_at(time) if speed is None else speed

    def foot_at(self, side: int, time: float) -> FootPose:
        foot = self.feet[side].at(time)
        return foot.pose(time) if isinstance(foot, Step) else foot

    def pose_now(self) -> tuple[Point, float]:
        if self.track.last.end < self.clock.now and (forecast := self.forecasts.last):
            foreseen = forecast.at(self.clock.now)
            return foreseen.position, foreseen.facing
        return super().pose_now()

    def lay(self, piece: Move) -> None:
        super().lay(piece)
        if self.model.exact:
            self.followed = piece
            self.moved.fire()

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


def join_frames(walker: Walker) -> Behaviour:
    """To his followers, a walker who is stepped once a frame moves steadily between frames."""
    while True:
        before = walker.clock.now, complex(*walker.position_at(walker.clock.now))
        yield
        now = walker.clock.now
        walker.followed = Piece.steady(*before, now, complex(*walker.position_at(now)))
        walker.moved.fire()
