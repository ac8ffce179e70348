"""A walker's track of moves, forecast and feet. This module knows nothing of what moves him."""

import math
from collections.abc import Iterator

from sandbox.coroutines import Signal, Task
from sandbox.motion.forecasts import Forecast
from sandbox.motion.gait import LEFT, RIGHT, FootPose, Step, planted_under, staggered
from sandbox.motion.geometry import Point, as_point, clamp, lerp
from sandbox.motion.leaps import Flight
from sandbox.motion.moves import Move
from sandbox.motion.runs import State
from sandbox.motion.stunts import LONGEST_BLEND, Stunt
from sandbox.motion.tracks import Track
from sandbox.scene.actors import WalkerSettings
from sandbox.world.actor import Actor, Surroundings
from sandbox.world.declarations import Model
from sandbox.world.terrain import Terrain

_TOE = 0.19
"""The least distance in metres from an ankle to a wall, so that the boot stays out of it."""
_INSETS = {LEFT: (0.18, 0.09), RIGHT: (0.09, 0.18)}
"""Each ankle's least distances in metres from a floor's left and right edges. They differ, to keep the feet apart."""
_BOOT_HEIGHT = 0.2
"""A foot meets a wall this many metres above its sole."""
_NO_OFFSET = 1e-12
"""A foot that a landing shifts by fewer metres than this counts as planted."""
_VELOCITY_WINDOW = 0.08
"""In the air, the feet are posed by the walker's mean velocity over this many seconds."""
_SHORTEST_WINDOW = 1e-6
"""A mean velocity over fewer seconds than this would be mostly rounding error."""
_OUT_OF_REACH = 1.75
"""A very wide box can rest on an edge this many metres from the figure. His feet then hang beside it."""


class WalkerActor(Actor[Move]):
    """A character with feet: a walker on a route, a player, or the replay of a log."""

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
        self.handling = settings.handling_for(model.plans)
        self.terrain = terrain
        self.figure_metre = self.metre
        """The length in the scene's unit of one metre of the walker's figure. In side view it is scaled to his box."""
        if terrain:
            self.figure_metre = terrain.metre

        self.forecasts: Track[Forecast | None] = Track(None)
        """The moves that he was going to make, as of each time. A model that doesn't plan has None."""
        self.teleports = Track(0)
        """How many times he has teleported."""
        self.landings = 0
        """How many times an exact player has come down on a floor."""
        self.dashes: Track[complex | None] = Track(None)
        """The velocity that his behaviour is holding, if any."""
        self.flights = Track(Flight())
        """His jumps and falls."""
        self.stunts = Track(Stunt())
        """The dashes, wall slides, wall kicks and jumps in the air that his figure shows."""
        self.feet: dict[int, Track[Step | FootPose]] = {
            side: Track(self._planted(side)) for side in (LEFT, RIGHT)
        }
        """The track of each foot, in ground coordinates and in metres of the figure, whatever the view and the unit."""
        self.foot_mover: Task | None = None
        """The task that moves his feet, if they are animated."""
        self.clip_speed: Track[float | None] = Track(None)
        """The speed at which the walker's looping walk clip plays, if he has one."""
        self.histories += [self.forecasts, self.teleports, self.dashes, self.clip_speed, self.flights]
        self.histories += [self.stunts, *self.feet.values()]

        self.moved = Signal("moved")
        self.replanned = Signal("replanned")
        self.teleported = Signal("teleported")

    def facing_at(self, time: float) -> float:
        time = self.moment(time)
        return self.track.at(time).facing(time)

    def moves_back_from(self, time: float) -> Iterator[Move]:
        """Yield the moves that he has made by `time`, the latest first. Each is cut where the next took over.

        A move on his track keeps the end that was planned for it, which a push or a door may have kept him from.
        """
        for move in reversed(self.track.between(0.0, time)):
            yield move.until(time)
            time = move.start

    def state_at(self, time: float) -> State:
        time = self.moment(time)
        return self.track.at(time).state_at(time)

    def pose_now(self) -> tuple[Point, float]:
        """Between the frames of a per-frame planner, his pose comes from his forecast."""
        between_frames = self.track.last.end < self.clock.now and not self.ticks
        forecast = self.forecasts.last
        if between_frames and forecast:
            foreseen = forecast.at(self.clock.now)
            return foreseen.position, foreseen.facing
        return super().pose_now()

    def append(self, motion: Move) -> None:
        super().append(motion)
        self.moved.fire()

    def foresee(self, moves: Iterator[Move], origin: tuple[object, ...] = ()) -> Forecast:
        """Publish these moves as the walker's forecast, and return the forecast for his model to play."""
        forecast = Forecast(moves, origin)
        self.set_forecast(forecast)
        return forecast

    def set_forecast(self, forecast: Forecast | None) -> None:
        self.forecasts.add(self.clock.now, forecast)
        self.replanned.fire()

    def has_teleported(self) -> None:
        """Record that the walker's latest move is a teleport."""
        self.teleports.add(self.clock.now, self.teleports.last + 1)
        self.reset_pose()
        self.teleported.fire()

    def reset_pose(self) -> None:
        """End any jump or stunt that the figure shows, and plant his feet."""
        self.flights.add(self.clock.now, Flight())
        self.stunts.add(self.clock.now, Stunt())
        self.plant_feet()

    def plant_feet(self) -> None:
        """Put both feet down under the walker as he is now."""
        for side, foot in self.feet.items():
            foot.add(self.clock.now, self._planted(side))

    def forget_before(self, time: float) -> None:
        super().forget_before(time)
        if self.forecasts.last:
            self.forecasts.last.forget_before(time)

    def anim_speed_at(self, time: float) -> float:
        """Return the speed that the walker's animation shows, which a walk clip may let lag behind his own."""
        moment = self.moment(time)
        clip_speed = self.clip_speed.at(moment)
        if clip_speed is not None:
            return clip_speed
        if self.side_view:
            return abs(self.track.at(moment).velocity(moment).real)
        return self.speed_at(time)

    def foot_at(self, side: int, time: float) -> FootPose:
        """Return the pose of a foot. Its position is in the scene's unit, and its height in metres of the figure."""
        track = self.feet[side]
        moment = self.moment(time)
        foot = track.at(moment)
        pose = foot.pose(moment)
        at = complex(*pose.at)
        # A clip is posed only at ticks.
        if isinstance(foot, FootPose) and self.ticks and self.ticks.interpolate:
            at = self.ticks.seen(lambda tick: complex(*track.at(tick).pose(tick).at), time)
        stunt = self.stunts.at(moment)
        in_stunt = moment < stunt.end + LONGEST_BLEND and stunt.left_at(moment) > 0
        if not self.terrain:
            if in_stunt:
                under_body = as_point(complex(*self.position_at(time)) / self.metre)
                pose = stunt.foot(side, moment, under_body, pose._replace(at=as_point(at)))
                at = complex(*pose.at)
            return FootPose(as_point(at * self.metre), pose.height, pose.down)

        # In side view, the pose is fitted to his jump, and to the floors and walls round him.
        metre = self.figure_metre
        x, y = self.position_at(time)
        body = complex(x, y) / metre
        flight = self.flights.at(moment)
        if flight.in_air:
            pose = self.foot_in_air(flight, side, moment)
            tick_shift = x / metre - self._position(moment).real / metre
            foot_x = pose.at[0] + tick_shift
            height = pose.height
            down = pose.down
            boot_top = _BOOT_HEIGHT + max(height, 0.0)
        else:
            foot_x = at.real
            height = pose.height
            down = pose.down
            # Just after a landing, some of the pose in the air is left.
            air_share = flight.unsettled(moment)
            if air_share:
                offset = self._offset_at_landing(flight, side) * air_share
                foot_x += offset.real
                height += offset.imag
                down = down and abs(offset) < _NO_OFFSET
            on_floor_x = self.terrain.foothold(body, foot_x, height, _INSETS[side])
            if air_share and on_floor_x != foot_x:
                down = False
            foot_x = lerp(on_floor_x, foot_x, air_share)
            boot_top = _BOOT_HEIGHT

        depth = at.imag
        # A take-off after the stunt starts from the stunt's pose, so it needs no blend.
        if in_stunt and flight.start < stunt.end:
            pose = stunt.foot(side, moment, (body.real, 0.0), FootPose((foot_x, depth), height, down))
            foot_x, depth = pose.at
            height = pose.height
            down = False
            boot_top = _BOOT_HEIGHT + max(height, 0.0)

        room_left, room_right = self.terrain.room_beside(body, boot_top)
        foot_x = clamp(foot_x, body.real - room_left + _TOE, body.real + room_right - _TOE)
        in_reach = abs(foot_x - body.real) < _OUT_OF_REACH
        return FootPose((foot_x * metre, y), height, down and in_reach, depth)

    def foot_in_air(self, flight: Flight, side: int, moment: float) -> FootPose:
        """Return the pose that a flight gives a foot, in the unit of the feet's tracks."""
        move = self.track.at(moment)
        position = move.position(moment)
        # His mean velocity doesn't jump when he lets go of the button or hits a wall.
        since = max(moment - _VELOCITY_WINDOW, flight.start)
        if moment > since + _SHORTEST_WINDOW:
            velocity = (position - self._position(since)) / (moment - since)
        else:
            velocity = move.velocity(moment)
        metre = self.figure_metre
        return flight.foot(side, moment, position / metre, velocity / metre, move.facing(moment))

    def take_off(self, time: float, launch: float) -> None:
        """Record that the walker left the floor at `time`, or jumped again in the air, with that upward speed."""
        metre = self.figure_metre
        move = self.track.at(time)
        shown_time = time
        if self.ticks:
            shown_time = self.ticks.shown_by(time)
        feet = {}
        for side in self.feet:
            pose = self.foot_at(side, shown_time)
            feet[side] = complex(pose.at[0] / metre, pose.height)

        # The foot that bears his weight pushes off, and the higher one leads. If they are level to the
        # millimetre, the way that he faces decides.
        lead = max(feet, key=lambda side: (round(feet[side].imag, 3), side * move.turn.toward))
        origin = move.position(time) / metre
        flight = Flight(time, launch, origin, (feet[lead], feet[-lead]), lead, landed=math.inf)
        self.flights.add_since(time, flight, self.clock.now)

    def on_the_ground(self, move: Move) -> Move:
        """Return a move as the feet need it: in metres of the figure, and in side view without its height."""
        if self.metre == 1 and not self.side_view:
            return move
        return move.on_the_ground(self.figure_metre, self.side_view)

    def _offset_at_landing(self, flight: Flight, side: int) -> complex:
        """Return how far a foot's last pose in the air was from its first on the floor, as x + i × height."""
        in_air = self.foot_in_air(flight, side, flight.landed)
        on_floor = self.feet[side].at(flight.landed).pose(flight.landed)
        return complex(in_air.at[0] - on_floor.at[0], in_air.height - on_floor.height)

    def _planted(self, side: int) -> Step:
        """Return a foot that stands under the walker as he is now."""
        move = self.on_the_ground(self.track.last)
        now = self.clock.now
        facing = move.facing(now)
        if self.side_view:
            facing = staggered(facing)
        return planted_under(as_point(move.position(now)), side, facing, now)
