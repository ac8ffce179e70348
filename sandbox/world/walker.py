"""A walker: his track of moves, his forecast and his feet. He knows nothing of what moves him."""

from collections.abc import Iterator

from sandbox.coroutines import Signal
from sandbox.motion.forecasts import Forecast
from sandbox.motion.gait import LEFT, RIGHT, FootPose, Step, planted_under
from sandbox.motion.geometry import Point, as_point
from sandbox.motion.moves import Move
from sandbox.motion.runs import State
from sandbox.motion.tracks import Track
from sandbox.scene.actors import WalkerSettings
from sandbox.world.actor import Actor, Surroundings
from sandbox.world.declarations import Model


class Walker(Actor[Move]):
    settings: WalkerSettings

    def __init__(
        self, name: str, settings: WalkerSettings, model: Model, first: Move, surroundings: Surroundings
    ) -> None:
        super().__init__(name, settings, model, first, surroundings)
        self.handling = settings.handling
        self.forecasts: Track[Forecast | None] = Track(None)
        self.teleports = Track(0)
        self.feet: dict[int, Track[Step | FootPose]] = {
            side: Track(self._planted(side)) for side in (LEFT, RIGHT)
        }
        """The track of each foot. It is on the ground and in metres, whatever the scene's view and unit."""
        self.clip_speed: Track[float | None] = Track(None)
        """The speed at which his walk clip plays, if he has one."""
        self.histories += [self.forecasts, self.teleports, self.clip_speed, *self.feet.values()]
        self.moved, self.replanned, self.teleported = (
            Signal("moved"),
            Signal("replanned"),
            Signal("teleported"),
        )

    def facing_at(self, time: float) -> float:
        time = self.moment(time)
        return self.track.at(time).facing(time)

    def state_at(self, time: float) -> State:
        time = self.moment(time)
        return self.track.at(time).state_at(time)

    def anim_speed_at(self, time: float) -> float:
        speed = self.clip_speed.at(moment := self.moment(time))
        if speed is None and self.side_view:
            return abs(self.track.at(moment).velocity(moment).real)
        return self.speed_at(time) if speed is None else speed

    def foot_at(self, side: int, time: float) -> FootPose:
        """Return the pose of a foot. Its position is in the scene's unit, and its height in metres."""
        feet, moment = self.feet[side], self.moment(time)
        pose = (foot := feet.at(moment)).pose(moment)
        at = complex(*pose.at)
        if (
            isinstance(foot, FootPose) and self.ticks and self.ticks.interpolate
        ):  # a clip is posed only at ticks
            at = self.ticks.seen(lambda tick: complex(*feet.at(tick).pose(tick).at), time)
        if not self.side_view:
            return FootPose(as_point(at * self.metre), pose.height, pose.down)
        down = pose.down and not self.state_at(time).in_air
        return FootPose((at.real * self.metre, self.position_at(time)[1]), pose.height, down, at.imag)

    def on_the_ground(self, move: Move) -> Move:
        """Return a move as his feet see it: in metres, and in side view without its height."""
        return (
            move if self.metre == 1 and not self.side_view else move.on_the_ground(self.metre, self.side_view)
        )

    def pose_now(self) -> tuple[Point, float]:
        if self.track.last.end < self.clock.now and not self.ticks and (forecast := self.forecasts.last):
            foreseen = forecast.at(self.clock.now)
            return foreseen.position, foreseen.facing
        return super().pose_now()

    def append(self, motion: Move) -> None:
        super().append(motion)
        self.moved.fire()

    def foresee(self, moves: Iterator[Move]) -> Forecast:
        """Publish these moves as his forecast, and return it for the driver to play."""
        self.set_forecast(forecast := Forecast(moves))
        return forecast

    def set_forecast(self, forecast: Forecast | None) -> None:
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
        move, now = self.on_the_ground(self.track.last), self.clock.now
        return planted_under(as_point(move.position(now)), side, move.facing(now), now)
