"""One run of a scene: it makes the actors, and starts each one's model as a coroutine on the clock.

A walker's model is fed by a route (walking.py), by a stick (controller.py) or by a log. A follower's model is fed
by its leader's motion (follow_bodies.py). Every model appends motion to its actor's track, and
`actor.position_at(time)` reads that track. The world has no update loop: it moves when its clock does.
"""

import math
from collections import deque
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sandbox.coroutines import Behaviour, Clock, Signal, Task, wait
from sandbox.coroutines.awaitables import starting_at
from sandbox.motion.geometry import Point, as_point, offset_from
from sandbox.motion.plans import instant
from sandbox.motion.route_moves import Place
from sandbox.motion.routes import Waypoint, link_route
from sandbox.scene.actors import PetSettings
from sandbox.scene.cues import Cue
from sandbox.scene.model import CAMERA, Scene
from sandbox.world import feet, flying, orders, walking
from sandbox.world.actor import AnyActor, FrameOrder, Surroundings
from sandbox.world.bodies import model_coroutine
from sandbox.world.controller import Controller
from sandbox.world.declarations import Input, Model
from sandbox.world.doors import Door, Doors
from sandbox.world.failures import Failure
from sandbox.world.follow_bodies import start_following
from sandbox.world.navigator import Navigator
from sandbox.world.pet import Pet
from sandbox.world.terrain import Terrain
from sandbox.world.walk_bodies import LoggedWalkBody
from sandbox.world.walker import WalkerActor

MEMORY = 12.0
"""How many seconds of the past are kept, which is enough for the plots and the trails."""
_FORGET_SHARE = 0.25
"""The past is trimmed each time that this share of the memory has gone by, so little more than that is ever held."""
_shared_route = lru_cache(maxsize=8)(link_route)
"""Caches a route's legs. They never change, so the runs of one scene share them and the plans made along them."""


class Happening(NamedTuple):
    """The record of a cue that has fired."""

    time: float
    cue: Cue


class World:
    """The actors and doors of a scene, on one clock."""

    def __init__(
        self,
        scene: Scene,
        models: Mapping[str, Model],
        clock: Clock,
        animated: bool,
        memory: float,
        posed_from: float,
    ) -> None:
        """`models` has each actor's model. Without `animated`, there are no footsteps and no wing beats.

        Footsteps and a pet's turns begin at the time `posed_from`. The last `memory` seconds of motion are kept.
        """
        self.scene = scene
        self.clock = clock
        self._posed_from = posed_from

        self.failures: list[Failure] = []
        self.happenings: deque[Happening] = deque()
        """The cues that have fired lately, for the marks on plots and on the timeline."""
        self.shown_since = -math.inf
        """Plots and trails leave out what came before this time, since the user saw another past."""
        self.pending_cues = 0
        """How many cues are waiting for their time."""
        self.on_rate_cue: list[Callable[[Cue], None]] = []
        """The functions to call when a cue switches the frame rate, which is the business of a lane."""
        self.signals: dict[str, Signal] = {}
        """The signals that the actors' behaviours share, by name."""
        self._surroundings = Surroundings(clock, self.failures, scene.metre, side_view=scene.view == "side")

        self._doors = Doors(scene.door)
        self.doors = self._doors.by_name

        self.walkers: dict[str, WalkerActor] = {}
        self.navigators: dict[str, Navigator] = {}
        """The navigator of each walker who follows a route, by name."""
        self.controllers: dict[str, Controller] = {}
        """The controller of each player, by name."""
        for name in scene.walker:
            self.walkers[name] = self._add_walker(name, models[name], animated)

        self.pets: dict[str, Pet] = {}
        """The followers, with the scene's camera if it has one."""
        followers = scene.followers
        for name in scene.leaders_first():  # a pet may follow another pet, which must exist by then
            has_wings = animated and name in scene.pet
            self.pets[name] = self.add_follower(name, followers[name], models[name], has_wings)
        self.pets = {name: self.pets[name] for name in followers}  # back in the scene's order

        self.camera: Pet | None = None
        if scene.has_camera:
            self.camera = self.pets[CAMERA]
        self.actors: dict[str, AnyActor] = {**self.walkers, **self.pets}

        if memory < math.inf:
            Task.start(clock, self._keep_forgetting(memory))

    def _add_walker(self, name: str, model: Model, animated: bool) -> WalkerActor:
        """Make a walker at the start of his route, and start his model with the input that it declares."""
        scene = self.scene
        settings = scene.walker[name]

        waypoints = settings.waypoints(model.plans)
        if model.input is not Input.ROUTE:
            waypoints = waypoints[:2]  # he needs only a point to stand on, and one to face
        if model.input is Input.STICK:
            waypoints = self._start_of_take(name) or waypoints
        route = _shared_route(tuple(waypoints), settings.handling_for(model.plans), settings.loop)
        first_move = instant(Place.starting(route))

        terrain = None
        if scene.view == "side":
            terrain = Terrain(scene.walls, scene.box_of(name))
        walker = WalkerActor(name, settings, model, first_move, self._surroundings, terrain)

        if model.input is Input.ROUTE:
            navigator = Navigator(walker, route, self._doors)
            self.navigators[name] = navigator
            if settings.behaviour:  # his behaviour will tell him where to go
                walker.mover = walker.start(orders.stand_still(navigator))
            else:
                walker.mover = walker.start(walking.walk_route(navigator))
            if model.plans and not model.exact:
                walker.start(walking.arrive_on_time(navigator))
        elif model.input is Input.STICK:
            walls = scene.barriers_for(name)
            self.controllers[name] = Controller(walker, self._doors, walls, scene.walls.bottom)
        else:
            walker.mover = walker.start(model_coroutine(walker, LoggedWalkBody(walker)))

        if animated:
            self.animate_feet(walker)
        return walker

    def _start_of_take(self, name: str) -> list[Waypoint]:
        """Return the point on which a player's take has him start and one that he faces, if it gives any."""
        for cue in self.scene.cue:
            if cue.steer == name and cue.start:
                start = as_point(self.scene.barriers_for(name).nearest_free(cue.start))
                ahead = offset_from(start, cue.facing or 0.0, self.scene.metre)
                return [Waypoint(start), Waypoint(ahead)]
        return []

    def animate_feet(self, walker: WalkerActor) -> None:
        if walker.model.plans:
            animation = starting_at(self._posed_from, feet.footsteps(walker))
        else:
            animation = feet.play_walk_clip(walker)
        walker.foot_mover = walker.start(animation, walker.frames(FrameOrder.WATCHING))

    def add_follower(self, name: str, settings: PetSettings, model: Model, animated: bool = False) -> Pet:
        """Make a pet or a camera behind a leader that exists already, and start its model."""
        leader_name = self.scene.leader_of(settings)
        leader = self.walkers.get(leader_name) or self.pets[leader_name]
        pet = Pet(name, settings, model, leader, self._surroundings)
        start_following(pet)
        if animated:
            pet.start(flying.flap(pet))
            pet.start(starting_at(self._posed_from, flying.face_target(pet)))
        return pet

    @property
    def ignores_frames(self) -> bool:
        """Whether the frame rate makes no difference to this world."""
        if self.clock.wants_frames():
            return False
        return all(actor.model.exact for actor in self.actors.values())

    def set_door(self, door: Door, closed: bool) -> None:
        """Open or close a door, and let every walker react at this instant."""
        if door.closed == closed:
            return
        # A per-frame walker first walks up to this instant with the door as it was.
        for navigator in self.navigators.values():
            navigator.catch_up()
        self._doors.set(door, closed, self.clock.now)
        for navigator in self.navigators.values():
            navigator.door_changed(door)
        for controller in self.controllers.values():
            controller.replan()

    def teleport(self, name: str, point: Point) -> None:
        """Teleport a walker, unless he replays a log."""
        if name in self.navigators:
            orders.teleport(self.navigators[name], point)
        elif name in self.controllers:
            self.controllers[name].teleport(point)

    def _keep_forgetting(self, memory: float) -> Behaviour:
        """Drop what is older than `memory` seconds, so that a run can go on for ever."""
        while True:
            yield wait(memory * _FORGET_SHARE)
            oldest = self.clock.now - memory
            actors = set(self.actors.values())
            if self.camera:  # a lane may add a camera that is no actor of the scene
                actors.add(self.camera)
            for actor in actors:
                actor.forget_before(oldest)
            for door in self.doors.values():
                door.history.forget_before(oldest)
            while self.happenings and self.happenings[0].time < oldest:
                self.happenings.popleft()
