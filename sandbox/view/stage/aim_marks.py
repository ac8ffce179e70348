"""Draws a follower's aim point and dead zone, and the outline of what a camera sees."""

from pygame import Surface

from sandbox.motion.geometry import Point, as_pair, as_point, per_axis
from sandbox.view import shapes
from sandbox.view.camera import DEPTH, Camera, frame_camera
from sandbox.view.stage.labels import Labels
from sandbox.view.style import RGB, Style
from sandbox.world.pet import Pet


def draw_aim(surface: Surface, style: Style, camera: Camera, pet: Pet, time: float, colour: RGB) -> None:
    settings, leader = pet.settings, pet.leader
    if settings.dead_zone:
        for a, b in _sides(camera, pet.target_at(time), *settings.dead_zone):
            shapes.dashes(surface, colour, a, b, style.px(1.5), style.px(5))
    if settings.dead_zone or settings.look_ahead:
        here, moment = leader.position_at(time), leader.moment(time)
        ahead = per_axis(leader.track.at(moment).velocity(moment), as_pair(settings.look_ahead)) + complex(
            *settings.offset
        )
        x, y = aim = camera.to_screen(as_point(complex(*here) + ahead))
        shapes.line(surface, colour, camera.to_screen(here), aim)
        for dx, dy in ((style.px(7), 0), (0, style.px(5))):
            shapes.line(surface, colour, (x - dx, y - dy), (x + dx, y + dy), style.px(2))


def draw_frame(
    surface: Surface, style: Style, camera: Camera, pet: Pet, time: float, colour: RGB, labels: Labels
) -> None:
    seen = frame_camera(pet, time).camera(camera.size)
    width, height = (side / seen.scale for side in seen.size)
    sides = _sides(camera, seen.centre, width, height / DEPTH)
    for a, b in sides:
        shapes.line(surface, colour, a, b, style.px(2))
    shapes.oval(
        surface, colour, camera.to_screen(pet.position_at(time)), style.px(5), DEPTH, ring=style.px(1.5)
    )
    (x, y), _ = sides[0]
    labels.note("camera", (x + style.px(30), y + style.px(11)), colour)


def _sides(camera: Camera, centre: Point, width: float, height: float) -> list[tuple[Point, Point]]:
    corners = [
        camera.to_screen((centre[0] + x * width / 2, centre[1] + y * height / 2))
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))
