"""A door's picture in each view."""

import numpy as np
import pygame
import pytest

from sandbox.view.camera import Camera
from sandbox.view.figures.door import SINKING_TIME, STRIPES, door_pieces, draw_sill
from sandbox.view.style import mix, theme_named
from tests.helpers import played, scene_data

THEME = theme_named("dark")


@pytest.mark.parametrize("view", ["tilted", "top", "side"])
def test_a_door_shows_its_barrier_until_it_has_opened(view):
    gate = {"from": [0, -1], "to": [0, 1], "closed": True}
    door = played(scene_data([(5, 0)], doors={"gate": gate}, cues=[{"at": 1, "open": "gate"}]), 2).doors[
        "gate"
    ]

    def shows(time, *colours):
        surface, camera = pygame.Surface((200, 300)), Camera((0, 0), 60, (200, 300), view=view)
        draw_sill(surface, THEME, camera, door)
        for _, draw in sorted(door_pieces(surface, THEME, camera, door, time), key=lambda piece: piece[0]):
            draw()
        picture = pygame.surfarray.array3d(surface)
        return [np.all(picture == colour, axis=2).sum() > 40 for colour in colours]

    sunken = mix(THEME.ground, STRIPES[1], 0.55)
    assert shows(0.5, STRIPES[1], THEME.bad, THEME.good) == [True, True, False]
    assert shows(1.001 + SINKING_TIME, STRIPES[1], THEME.bad, THEME.good) == [False, False, True]
    assert shows(2, sunken) == [view != "side"]
