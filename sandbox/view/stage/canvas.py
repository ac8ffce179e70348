"""What every part of a stage draws with: its surface, style, camera, time and labels."""

from pygame import Surface

from sandbox.motion.geometry import Point
from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.stage.labels import Labels
from sandbox.view.style import RGB, Style


class Canvas:
    """One stage at one instant. Its methods take points on the ground, and sizes in pixels."""

    def __init__(self, surface: Surface, style: Style, camera: Camera, time: float) -> None:
        self.surface = surface
        self.style = style
        self.theme = style.theme
        self.camera = camera
        self.time = time
        self.labels = Labels(surface, style)

    def line(self, colour: RGB, a: Point, b: Point, width: float = 1) -> None:
        shapes.line(self.surface, colour, self.camera.to_screen(a), self.camera.to_screen(b), width)

    def dot(self, colour: RGB, at: Point, radius: float) -> None:
        shapes.oval(self.surface, colour, self.camera.to_screen(at), radius)

    def ring(self, colour: RGB, at: Point, radius: float, width: float) -> None:
        """Draw a ring, foreshortened as the ground is."""
        shapes.oval(self.surface, colour, self.camera.to_screen(at), radius, self.camera.y_scale, ring=width)
