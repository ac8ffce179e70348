"""Running a player's model, whose input is a stick and two buttons."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from sandbox.coroutines import Behaviour, Signal, Task
from sandbox.files.errors import BadInput
from sandbox.motion.barriers import Barrier, Barriers, DoorBarrier
from sandbox.motion.geometry import Point, dot, tamed
from sandbox.motion.moves import Move, Turn
from sandbox.motion.runs import State
from sandbox.motion.steering import Kinetics
from sandbox.motion.velocities import Command, clamp_stick
from sandbox.scene.actors import WalkerSettings
from sandbox.world.bodies import model_coroutine
from sandbox.world.declarations import Model
from sandbox.world.doors import Doors
from sandbox.world.jumping import JumpControl, coyote, jump
from sandbox.world.pad import Author, Pad
from sandbox.world.player_bodies import ExactPlayerBody, PlayerBody
from sandbox.world.walker import WalkerActor

FAR_BELOW = 10.0
"""A player who falls this many metres below every wall starts again."""
_ROUNDING = 1e-6
"""A fall that is planned to end at the respawn height may end this far above it."""
_SPEED_ROUNDING = 1e-9
"""A player who moves off a surface at under this share of his speed is sliding along it."""


class Dash(NamedTuple):
    velocity: complex
    cut_short: Signal


class Controller:
    """Passes a player's input, doors and teleports, and the velocities that his behaviour sets, on to his model.

    An exact model plans all his motion under one input, so it is started again whenever something changes.
    Each change takes effect before its call returns, so none is lost when several fall on one instant.
    """

    def __init__(self, walker: WalkerActor, doors: Doors, walls: Barriers, bottom: float) -> None:
        """`bottom` is the greatest y of any wall. y runs down."""
        self.walker = walker
        self.walls = walls
        self.pad = Pad()
        self._doors = doors
        self._command = Command()
        self._spawn_point = walker.settings.route[0].at
        self._respawn_y = max(bottom, self._spawn_point[1]) + FAR_BELOW * walker.metre
        self.fell_out_at = math.inf
        """When he first fell out of the level."""
        self._jumper: JumpControl | None = None
        self.dash: Dash | None = None
        self._launched = False
        """Whether a behaviour gave him his upward speed, so that the jump's settings don't cap it."""
        self._jump_offered_at = -math.inf
        walker.histories += self.pad.histories
        self._jump_tasks: list[Task] = []
        self._start_moving()
        if walker.side_view:
            walker.start(self.respawn_after_falls())

    def _start_moving(self) -> None:
        """Start the model, and the jump's coroutines if it needs them and they are not running."""
        walker = self.walker
        walker.settings_read.add("size")
        if not walker.model.exact:
            self._stand(self.kinetics().position, until=walker.clock.now)
        self._start_model()
        needs_jump = walker.side_view and walker.model.exact  # a per-frame model does its own jumping
        if needs_jump and not self._jumper:
            self._jumper = JumpControl(walker, self.pad.jump, self._leap)
            self._jump_tasks = [walker.start(jump(self._jumper)), walker.start(coyote(self._jumper))]
        elif not needs_jump:
            self._jumper = None
            for task in self._jump_tasks:
                task.cancel()

    def retune(self, settings: WalkerSettings, model: Model) -> None:
        """Go on from this instant with new settings, or with another player's model."""
        walker = self.walker
        self._end_turn_if_over()
        walker.retune(settings, model)
        if not model.exact:
            self._cut_dash_short()
            walker.set_forecast(None)
        self._move_stick(self.pad.sticks.last)  # it asks for another velocity, if the top speed has changed
        self._start_moving()

    @property
    def on_floor(self) -> bool:
        return self.walker.side_view and any(normal.imag < 0 for normal in self._contact_normals())

    @property
    def on_wall(self) -> bool:
        """Whether the player is against a wall. Seen from above, every barrier is a wall."""
        return any(normal.real or not self.walker.side_view for normal in self._contact_normals())

    def push(
        self,
        author: Author,
        stick: complex | None = None,
        jump: bool | None = None,
        action: bool | None = None,
    ) -> None:
        """Move the stick or the buttons. None leaves one as it is."""
        pad = self.pad
        if author < pad.author:
            return
        pad.author = author
        now = self.walker.clock.now
        self._end_turn_if_over()
        if stick is not None:
            self._move_stick(stick)
        jump_pressed = pad.jump.move(now, jump)
        action_pressed = pad.action.move(now, action)
        if jump_pressed and self._jumper:
            self._jumper.press()
        self._restart_exact_model()

        # This comes after the restart, which finds out whether he has landed at this very instant.
        if jump_pressed and not (self._jumper and self._jumper.has_footing):
            self._jump_offered_at = now
            pad.jump.offered.fire()
        if action_pressed:
            pad.action.offered.fire()

    def launch(self, velocity: complex) -> None:
        """Give an exact player a velocity, from which his model goes on."""
        self._cut_dash_short()
        self._take_velocity(velocity)
        self._restart_exact_model(velocity)

    def start_dash(self, velocity: complex) -> Dash:
        """Make an exact player hold a velocity, in place of his model, until `end_dash`."""
        self._cut_dash_short()
        self._take_velocity(velocity)
        self.dash = Dash(velocity, Signal("cut short"))
        self.walker.dashes.add(self.walker.clock.now, velocity)
        self._restart_exact_model()
        return self.dash

    def end_dash(self) -> None:
        """Let the model go on from the velocity that the dash has left him with."""
        self._forget_dash()
        self._command = Command().changed_to(self._command.wanted, self._steerable(self.kinetics().velocity))
        self._restart_exact_model()

    def teleport(self, point: Point, facing: float | None = None) -> None:
        """Put the player at rest at a point, or beside any wall that is there. A per-frame model starts again."""
        self._stop_model()
        self._cut_dash_short()
        self._launched = False
        self._stand(self.walls.nearest_free(point), until=self.walker.clock.now, facing=facing)
        self.walker.has_teleported()
        self._command = self._command.settled()
        self._start_model()

    def replan(self, velocity: complex | None = None) -> None:
        """Start an exact model again from this instant, with the same input."""
        self._end_turn_if_over()
        self._restart_exact_model(velocity)

    def barriers(self) -> Barriers:
        """Return the walls, and the doors that are closed now."""
        closed = frozenset(self._doors.closed)  # a copy, since a forecast asks `near` long after this call
        if not closed:
            return self.walls

        def near(*points: Point) -> Iterator[Barrier]:
            for door in self._doors.ways.near(*points):
                if door in closed:
                    yield DoorBarrier(door)
            yield from self.walls.near(*points)

        return self.walls._replace(near=near)

    def respawn_after_falls(self) -> Behaviour:
        """Put the player back at his start whenever he falls out of the level."""
        walker = self.walker
        while True:
            yield walker.moved
            move = walker.track.last
            if move.state is State.FALLING:
                y = move.position(walker.clock.now).imag
                if y >= self._respawn_y - _ROUNDING:
                    self.fell_out_at = min(self.fell_out_at, walker.clock.now)
                    self.teleport(self._spawn_point)

    def _move_stick(self, stick: complex) -> None:
        now = self.kinetics()
        stick = clamp_stick(self._steerable(stick))
        self.pad.sticks.add(now.time, stick)
        wanted_velocity = stick * tamed(self.walker.settings.top_speed)
        self._command = self._command.changed_to(wanted_velocity, self._steerable(now.velocity))

    def _take_velocity(self, velocity: complex) -> None:
        """Bring what depends on his velocity into line with one that his behaviour is setting."""
        if self._jump_offered_at == self.walker.clock.now:
            self.pad.jump.used_up = True
        before = self.kinetics().velocity
        self._end_turn_if_over()
        if self._steerable(velocity) != self._steerable(before):
            # Whether the stick now means speeding up, braking or turning is decided afresh.
            self._command = Command().changed_to(self._command.wanted, self._steerable(velocity))
        if velocity.imag != before.imag:
            self._launched = True
        if self._jumper and velocity.imag < 0:
            self._jumper.allow_jump_in_air(False)

    def _cut_dash_short(self) -> None:
        dash = self.dash
        if dash:
            self._forget_dash()
            dash.cut_short.fire()

    def _forget_dash(self) -> None:
        self.dash = None
        self.walker.dashes.add(self.walker.clock.now, None)

    def _leap(self) -> None:
        self._launched = False
        run = self.kinetics().velocity.real
        self.replan(complex(run, -math.inf))  # as fast as the button allows

    def _end_turn_if_over(self) -> None:
        """Forget a turn or a braking that is over, so that restarting the model doesn't bring it back."""
        if self.walker.track.last.settled:
            self._command = self._command.settled()

    def _restart_exact_model(self, velocity: complex | None = None) -> None:
        """A per-frame model needs no restart, since it reads its input in every frame."""
        if self.walker.model.exact:
            self._stop_model()
            self._start_model(velocity)

    def _stop_model(self) -> None:
        if self.walker.mover:
            self.walker.mover.cancel()

    def _start_model(self, velocity: complex | None = None) -> None:
        walker = self.walker
        if self.dash:
            walker.mover = walker.start(dashing(self._exact_body(None), self.dash.velocity))
        elif walker.model.exact:
            walker.mover = walker.start(model_coroutine(walker, self._exact_body(velocity)))
        else:
            body = PlayerBody(walker, self.pad, self.barriers)
            walker.mover = walker.start(model_coroutine(walker, body), then=self._give_up)

    def _exact_body(self, velocity: complex | None) -> ExactPlayerBody:
        """Return a body that goes on from the player's present motion, or from a new velocity."""
        walker = self.walker
        start = self.kinetics()
        if velocity is None:
            velocity = start.velocity
        gravity = None
        if walker.side_view:
            gravity = walker.settings.gravity._replace(lowest=self._respawn_y)
        if walker.side_view and not self._launched:
            # The limit is lower while the button is up, so letting go cuts a jump short.
            speed_limit = walker.settings.jump_speed(self.pad.jump.down.last)
            velocity = complex(velocity.real, max(velocity.imag, -speed_limit))
        return ExactPlayerBody(
            walker, start._replace(velocity=velocity), self._command, self.barriers(), gravity
        )

    def _contact_normals(self) -> list[complex]:
        """Return the normal of each surface that the player touches at this instant, and is not leaving."""
        _, position, velocity, _ = self.kinetics()
        normals = self.barriers().touching(position).values()
        return [normal for normal in normals if dot(velocity, normal) <= _SPEED_ROUNDING * abs(velocity)]

    def _give_up(self, mover: Task) -> None:
        """Leave the player where he is, since his per-frame model has failed or returned."""
        if not mover.error:
            message = "the model has ended, so he can't be steered. Is its `while True:` missing?"
            self.walker.fail(BadInput(message))
        self._stand(self.kinetics().position, until=math.inf)

    def _steerable(self, vector: complex) -> complex:
        """Return the part of a vector that the stick acts on. In side view, that is x alone."""
        if self.walker.side_view:
            return complex(vector.real)
        return vector

    def kinetics(self) -> Kinetics:
        """Return the player's position, velocity and facing at this instant."""
        move = self.walker.track.last
        now = self.walker.clock.now
        return Kinetics(now, move.position(now), move.velocity(now), move.facing(now))

    def _stand(self, position: complex, until: float, facing: float | None = None) -> None:
        now = self.walker.clock.now
        if facing is None:
            facing = self.walker.track.last.facing(now)
        no_turn = Turn(now, facing, facing)
        self.walker.append(Move((now, until), (position,), position, State.RESTING, no_turn))


def dashing(body: ExactPlayerBody, velocity: complex) -> Behaviour:
    """Stand in for a player's model while his behaviour holds his velocity."""
    for move in body.coast(velocity):
        yield body.move(move)
