"""A door's picture in each view, from every direction."""

import cmath
import math

import numpy as np
import pygame
import pytest
from pytest import approx

from sandbox.motion.geometry import as_point
from sandbox.view.camera import Camera
from sandbox.view.figures.door import BRASS, DARK_WOOD, OPENING_TIME, WOOD, door_pieces, door_pose, draw_sill
from sandbox.view.figures.poses import walker_pose
from sandbox.view.figures.walker import walker_puppet
from sandbox.view.style import theme_named
from tests.helpers import played, scene_data

THEME = theme_named("dark")
SCALE = 80
SIZE = (400, 500)
SHUT = 3.5
OPEN = 4.001 + OPENING_TIME
ANGLES = range(0, 180, 15)


def world_with_door(degrees, half_width=1):
    """He comes squarely up to the viewer's side of a door at the origin, and waits until it opens."""
    end = cmath.rect(half_width, math.radians(degrees))
    start = cmath.rect(3, math.radians(degrees + math.copysign(90, 90 - degrees)))
    gate = {"from": as_point(-end), "to": as_point(end), "closed": True}
    route = [as_point(start), as_point(-start)]
    return played(scene_data(route, doors={"gate": gate}, cues=[{"at": 4, "open": "gate"}], door_gap=0), 5)


def picture(world, time, view="tilted", with_door=True, with_walker=False):
    surface = pygame.Surface(SIZE)
    camera = Camera((0, 0), SCALE, SIZE, view=view)
    hero = world.walkers["hero"]
    pieces = []
    if with_door:
        door = door_pose(world.doors["gate"], time, hero)
        draw_sill(surface, THEME, camera, door)
        pieces += door_pieces(surface, THEME, camera, door, [hero.position_at(time)] * with_walker)
    if with_walker:
        pose = walker_pose(hero, time, [world.doors["gate"]], view=view)
        sprite = walker_puppet(pose, (0, 0, 255), SCALE).sprite(camera.to_screen(pose.at))
        pieces.append((pose.at[1], lambda: sprite.draw(surface)))
    for _, draw in sorted(pieces, key=lambda piece: piece[0]):
        draw()
    return pygame.surfarray.array3d(surface)


def places(image, *colours):
    """Positions are in metres across and down the screen, from the middle of the door."""
    found = np.any([(image == colour).all(axis=2) for colour in colours], axis=0)
    return (np.argwhere(found) - np.divide(SIZE, 2)) / SCALE


@pytest.mark.parametrize("view", ["tilted", "top", "side"])
@pytest.mark.parametrize("degrees", ANGLES)
def test_a_door_shows_its_leaves_its_knobs_and_its_lamps_both_shut_and_open(view, degrees):
    world = world_with_door(degrees)
    for time, lit, unlit in ((SHUT, THEME.bad, THEME.good), (OPEN, THEME.good, THEME.bad)):
        image = picture(world, time, view)
        assert len(places(image, WOOD, DARK_WOOD)) > 0.15 * SCALE**2
        assert len(places(image, BRASS)) > 20
        assert len(places(image, lit)) > 30
        assert len(places(image, unlit)) == 0


@pytest.mark.parametrize("view", ["tilted", "top"])
@pytest.mark.parametrize("degrees", [80, 85, 90, 95, 100])
def test_a_shut_door_is_never_edge_on_and_its_leaves_meet_on_its_line(view, degrees):
    image = picture(world_with_door(degrees), SHUT, view)
    assert np.ptp(places(image, WOOD)[:, 0]) > 0.35
    assert places(image, BRASS)[:, 0].mean() == approx(0, abs=0.05)


def test_a_door_square_to_the_route_stays_on_its_threshold_and_opens_away_from_him():
    world = world_with_door(90)
    assert abs(places(picture(world, SHUT), WOOD)[:, 0]).max() < 0.27
    away = -np.sign(world.walkers["hero"].position_at(0)[0])
    assert (away * places(picture(world, OPEN), WOOD)[:, 0]).min() > 0.15


def test_a_long_door_folds_as_it_opens():
    assert abs(places(picture(world_with_door(90, 3), OPEN), WOOD)[:, 0]).max() < 1.3


def test_the_threshold_marks_an_open_doors_line():
    assert picture(world_with_door(90), OPEN)[SIZE[0] // 2, SIZE[1] // 2].any()


@pytest.mark.parametrize("degrees", ANGLES)
def test_a_door_hides_nothing_of_a_walker_who_is_on_the_viewers_side_of_it(degrees):
    world = world_with_door(degrees)
    for time in (1.5, 1.8, SHUT):
        alone = picture(world, time, with_door=False, with_walker=True)
        both = picture(world, time, with_walker=True)
        solid = alone.max(axis=2) > 120
        covered = np.abs(both.astype(int) - alone).max(axis=2) > 110
        assert (solid & covered).sum() < 10


def test_a_door_is_drawn_however_far_in_the_view_is_zoomed():
    world = world_with_door(0)
    surface = pygame.Surface(SIZE)
    camera = Camera((-0.13, -0.5), 1500, SIZE)
    door = door_pose(world.doors["gate"], SHUT, world.walkers["hero"])
    for _, draw in door_pieces(surface, THEME, camera, door, [(0, 0)]):
        draw()
    assert len(places(pygame.surfarray.array3d(surface), WOOD)) > 20_000


def test_a_door_looks_the_same_whether_or_not_a_figure_is_near():
    world = world_with_door(60)
    camera = Camera((0, 0), SCALE, SIZE)
    door = door_pose(world.doors["gate"], SHUT, world.walkers["hero"])
    pictures = []
    for figures in ([], [(0, 0)]):
        surface = pygame.Surface(SIZE)
        surface.fill(THEME.ground)
        for _, draw in door_pieces(surface, THEME, camera, door, figures):
            draw()
        pictures.append(pygame.surfarray.array3d(surface).astype(int))
    assert np.abs(pictures[0] - pictures[1]).max() < 40  # soft edges blend a little differently
