"""Puts a walker and his followers back where they were, when the user took him over or let him go."""

from sandbox.motion.geometry import Point
from sandbox.motion.pieces import Piece
from sandbox.scene.cues import Detour
from sandbox.world import orders
from sandbox.world.declarations import Input
from sandbox.world.follow_bodies import start_following
from sandbox.world.pad import Author
from sandbox.world.pet import Pet
from sandbox.world.world import World


def take_detour(world: World, detour: Detour) -> None:
    name = detour.teleport
    place = detour.to
    assert name and place
    world.shown_since = world.clock.now

    if name in world.controllers:
        controller = world.controllers[name]
        controller.push(Author.TAKE, 0j, jump=False, action=False)  # this outranks the rest of his old take
        controller.teleport(place, detour.heading)
    elif name in world.navigators and not world.walkers[name].settings.behaviour:
        orders.rejoin_route(world.navigators[name], place)
    else:
        world.teleport(name, place)

    followers = {*world.pets.values()}
    if world.camera:  # a lane may add a camera that is no actor of the scene
        followers.add(world.camera)
    for pet in sorted(followers, key=lambda each: (each.depth, each.name)):
        if pet.walker.name == name and pet.model.input is not Input.LOG:
            _put(pet, detour.followers.get(pet.name, place))


def _put(pet: Pet, place: Point) -> None:
    """Put a follower at a place, and start its model again from there."""
    now = pet.clock.now
    pet.retune(pet.settings, pet.model)
    pet.append(Piece(now, now, (complex(*place),)))
    start_following(pet)
