"""A walker's track of moves, forecast and feet. This module knows nothing of what moves him."""

import math
from collections.abc import Iterator

from sandbox.coroutines import Signal
from sandbox.motion.forecasts import Forecast
from sandbox.motion.gait import LEFT, RIGHT, FootPose, Step, planted_under, staggered
from sandbox.motion.geometry import Point, as_point, clamp, lerp
from sandbox.motion.leaps import Flight
from sandbox.motion.moves import Move
from sandbox.motion.runs import State
from sandbox.motion.tracks import Track
from sandbox.scene.actors import WalkerSettings
from sandbox.world.actor import Actor, Surroundings
from sandbox.world.declarations import Model
from sandbox.world.terrain import Terrain

_TOE, _INSETS = 0.19, {LEFT: (0.18, 0.09), RIGHT: (0.09, 0.18)}
"""The least distances in metres from an ankle to a wall, and to a floor's left and right edges."""
_OUT_OF_REACH = 1.75
"""A very wide box can rest on an edge this many metres from the figure. His feet then hang beside it."""


class WalkerActor(Actor[Move]):
    settings: WalkerSettings

    def __init__(
        self,
        name: str,
        settings: WalkerSettings,
        model: Model,
        first: Move,
        surroundings: Surroundings,
        terrain: Terrain | None = None,
    ) -> None:
        """`terrain` is given in side view."""
        super().__init__(name, settings, model, first, surroundings)
        self.terrain = terrain
        self.figure_metre = terrain.metre if terrain else self.metre
        """The length in the scene's unit of one metre of the walker's figure. In side view it is scaled to his box."""
        self.flights = Track(Flight())
        self.handling = settings.handling_for(model.plans)
        self.forecasts: Track[Forecast | None] = Track(None)
        self.teleports = Track(0)
        self.feet: dict[int, Track[Step | FootPose]] = {
            side: Track(self._planted(side)) for side in (LEFT, RIGHT)
        }
        """The track of each foot, in ground coordinates and in metres of the figure, whatever the view and the unit."""
        self.clip_speed: Track[float | None] = Track(None)
        """The speed at which the walker's looping walk clip plays, if he has one."""
        self.histories += [self.forecasts, self.teleports, self.clip_speed, self.flights, *self.feet.values()]
        self.moved, self.replanned, self.teleported = map(Signal, ("moved", "replanned", "teleported"))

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
        """Return the pose of a foot. Its position is in the scene's unit, and its height in metres of the figure."""
        feet, moment = self.feet[side], self.moment(time)
        pose = (foot := feet.at(moment)).pose(moment)
        at = complex(*pose.at)
        # A clip is posed only at ticks.
        if isinstance(foot, FootPose) and self.ticks and self.ticks.interpolate:
            at = self.ticks.seen(lambda tick: complex(*feet.at(tick).pose(tick).at), time)
        if not self.terrain:
            return FootPose(as_point(at * self.metre), pose.height, pose.down)
        flight, (x, y), metre = self.flights.at(moment), self.position_at(time), self.figure_metre
        along, height, down, share = at.real, pose.height, pose.down, flight.unsettled(moment)
        if flight.in_air:
            (along, _), height, down, _ = self.foot_in_air(flight, side, moment)
            along += x / metre - self._position(moment).real / metre
        elif share:
            air, ground = (
                self.foot_in_air(flight, side, flight.landed),
                feet.at(flight.landed).pose(flight.landed),
            )
            off = complex(air.at[0] - ground.at[0], air.height - ground.height) * share
            along, height, down = along + off.real, height + off.imag, down and abs(off) < 1e-12
        body = complex(x, y) / metre
        if not flight.in_air:
            held = self.terrain.foothold(body, along, height, _INSETS[side])
            along, down = lerp(held, along, share), down and (not share or held == along)
        left, right = self.terrain.room_beside(body, 0.2 + max(height, 0.0) * flight.in_air)
        along = clamp(along, body.real - left + _TOE, body.real + right - _TOE)
        return FootPose((along * metre, y), height, down and abs(along - body.real) < _OUT_OF_REACH, at.imag)

    def foot_in_air(self, flight: Flight, side: int, moment: float) -> FootPose:
        """Return the pose that a flight gives a foot, in the unit of the feet's tracks."""
        # His mean velocity over a moment doesn't jump when he lets go of the button or hits a wall.
        since, move = max(moment - 0.08, flight.start), self.track.at(moment)
        position = move.position(moment)
        velocity = (
            (position - self._position(since)) / (moment - since)
            if moment > since + 1e-6
            else move.velocity(moment)
        )
        return flight.foot(
            side, moment, position / self.figure_metre, velocity / self.figure_metre, move.facing(moment)
        )

    def take_off(self, time: float, launch: float) -> None:
        """Record that the walker left the floor at `time`, or jumped again in the air, with that upward speed."""
        metre, move = self.figure_metre, self.track.at(time)
        poses = {
            side: self.foot_at(side, self.ticks.shown_by(time) if self.ticks else time) for side in self.feet
        }
        feet = {side: complex(each.at[0] / metre, each.height) for side, each in poses.items()}
        # The foot that bears his weight pushes off, and the other leads.
        lead = max(feet, key=lambda side: (round(feet[side].imag, 3), side * move.turn.toward))
        flight = Flight(
            time, launch, move.position(time) / metre, (feet[lead], feet[-lead]), lead, landed=math.inf
        )
        self.flights.add_since(time, flight, self.clock.now)

    def on_the_ground(self, move: Move) -> Move:
        """Return a move as the feet need it: in metres of the figure, and in side view without its height."""
        return (
            move
            if self.metre == 1 and not self.side_view
            else move.on_the_ground(self.figure_metre, self.side_view)
        )

    def pose_now(self) -> tuple[Point, float]:
        if self.track.last.end < self.clock.now and not self.ticks and (forecast := self.forecasts.last):
            foreseen = forecast.at(self.clock.now)
            return foreseen.position, foreseen.facing
        return super().pose_now()

    def append(self, motion: Move) -> None:
        super().append(motion)
        self.moved.fire()

    def foresee(self, moves: Iterator[Move], origin: tuple[object, ...] = ()) -> Forecast:
        """Publish these moves as the walker's forecast, and return the forecast for the driver to play."""
        self.set_forecast(forecast := Forecast(moves, origin))
        return forecast

    def set_forecast(self, forecast: Forecast | None) -> None:
        self.forecasts.add(self.clock.now, forecast)
        self.replanned.fire()

    def has_teleported(self) -> None:
        self.teleports.add(self.clock.now, self.teleports.last + 1)
        self.flights.add(self.clock.now, Flight())
        for side, foot in self.feet.items():
            foot.add(self.clock.now, self._planted(side))
        self.teleported.fire()

    def forget_before(self, time: float) -> None:
        super().forget_before(time)
        if self.forecasts.last:
            self.forecasts.last.forget_before(time)

    def _planted(self, side: int) -> Step:
        move, now = self.on_the_ground(self.track.last), self.clock.now
        facing = staggered(move.facing(now)) if self.side_view else move.facing(now)
        return planted_under(as_point(move.position(now)), side, facing, now)
