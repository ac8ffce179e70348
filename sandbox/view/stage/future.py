"""Draws a preview of the whole run during tuning, with the previous tuning in grey."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from sandbox.lanes.preview import Preview
from sandbox.lanes.units import unit_text
from sandbox.motion.geometry import as_point
from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.charts.chart import turning_points
from sandbox.view.stage.canvas import Canvas
from sandbox.view.stage.route_marks import (
    BRAKING,
    MOST_MOVES,
    MarkLine,
    Marks,
    draw_marks,
    marks_of,
    write_notes,
)
from sandbox.view.stage.traces import project
from sandbox.view.style import RGB, Style, mix
from sandbox.world.walker import WalkerActor

_OUTCOMES = {
    "lap": "One lap takes",
    "arrives": "Arrives at",
    "blocked": "Stopped by a door at",
    "falls": "Falls, after leaving the floor at",
}
_SAME_TIME = 0.005
"""Times that are closer than this many seconds read alike with two decimals."""
_MOST_MARKED_MOVES = 3000
"""A longer run is thinned to about this many moves, so that drawing it doesn't slow the slider."""
_MOST_OUTLINED_MOVES = 10 * MOST_MOVES
"""Only this many moves of the previous tuning's run are drawn, so that it doesn't slow the slider."""
_OFF_SCREEN = 2000
"""A pet's path is kept within this many pixels of the view, as `shapes.curve` doesn't clip."""
_ARC_SETTINGS = {
    "model",
    "tick",
    "top_speed",
    "jump_height",
    "jump_time",
    "min_jump_height",
    "fall_gravity",
    "max_fall_speed",
}
"""The settings that shape a jump at full speed, with the stick held and no behaviour."""


@dataclass(frozen=True, eq=False)
class Future:
    """A preview of a lane's whole run, which replaces the drawn plan during tuning."""

    preview: Preview
    previous_run: Preview | None
    lane: int
    latest: Preview | None = None
    """The preview with the very latest tuning as its spec, for what needs no whole run, such as the arc of a jump."""
    is_ready: bool = True
    """Whether the runs may be drawn. Those of a long take come some frames after the edit."""

    def changes(self, name: str) -> set[str]:
        """Return the settings of a walker that differ from the previous tuning."""
        now = (self.latest or self.preview).scene.walker.get(name)
        before = (self.previous_run or self.preview).scene.walker.get(name)
        if not now:
            return set()
        return {key for key, value in now if value != getattr(before, key, None)}

    def changes_jump(self, player: WalkerActor) -> bool:
        """Return whether a player's arc differs from the previous tuning's. His behaviour has no part in it."""
        changes = self.changes(player.name)
        if "params" in changes and self.previous_run and player.name in self.previous_run.scene.walker:
            now = (self.latest or self.preview).scene.walker[player.name].params
            before = self.previous_run.scene.walker[player.name].params
            if any(now.get(key) != before.get(key) for key in player.model.params):
                return True
        return bool(changes & _ARC_SETTINGS)


def outcome_text(preview: Preview, previous_run: Preview | None = None) -> str:
    if not preview.outcome or preview.arrival is None:
        return ""
    text = f"{_OUTCOMES[preview.outcome]} {preview.arrival:.2f} s"
    if not previous_run or previous_run.outcome != preview.outcome or previous_run.arrival is None:
        return text
    if abs(previous_run.arrival - preview.arrival) < _SAME_TIME:
        return text
    return f"{text} (was {previous_run.arrival:.2f} s)"


def draw_future(canvas: Canvas, future: Future, pet: RGB | None) -> None:
    """Draw both runs. `pet` is the colour of the pet's path, or None to leave that path out."""
    preview = future.preview.part_near(canvas.time)
    if future.previous_run:
        previous_run = future.previous_run.part_near(canvas.time)
        _draw_previous_run(canvas, previous_run, with_pet=pet is not None)
    if pet:
        _draw_pet_path(canvas, pet, preview, canvas.style.px(2))
    marks = _marks(canvas.style, canvas.camera.at_origin, preview)
    draw_marks(canvas, marks)
    write_notes(canvas, marks)


def _draw_previous_run(canvas: Canvas, run: Preview, with_pet: bool) -> None:
    """Draw a run in grey, with a ring wherever the walker starts to brake."""
    theme = canvas.theme
    camera = canvas.camera
    px = canvas.style.px
    grey = mix(theme.ground, theme.faint, 0.8)
    if with_pet:
        _draw_pet_path(canvas, grey, run, 1)
    draw_marks(canvas, _outline(camera.at_origin, grey, run))
    for before, move in pairwise(run.moves[:_MOST_OUTLINED_MOVES]):
        if move.state in BRAKING and before.state not in BRAKING:
            at = camera.to_screen(as_point(move.terms[0]))
            shapes.oval(canvas.surface, theme.faint, at, px(5), ring=px(1.4))


@lru_cache(maxsize=1)
def _marks(style: Style, camera: Camera, preview: Preview) -> Marks:
    stride = len(preview.moves) // _MOST_MARKED_MOVES + 1
    shown = preview.moves[::stride]
    unit = unit_text("m/s", preview.scene.pixels_per_metre, style.words)
    return marks_of(style, camera, unit, shown, under_way=False)


@lru_cache(maxsize=1)
def _outline(camera: Camera, colour: RGB, previous_run: Preview) -> Marks:
    lines: list[MarkLine] = []
    for move in previous_run.moves[:_MOST_OUTLINED_MOVES]:
        path = [camera.to_screen(as_point(point)) for point in move.path(move.start, move.end)]
        for a, b in pairwise(path):
            lines.append((colour, a, b, 1))
    return Marks(lines, notes=[], stop=None)


def _draw_pet_path(canvas: Canvas, colour: RGB, preview: Preview, width: int) -> None:
    points = project(canvas.camera, preview.pet_path)
    points = points.clip(-_OFF_SCREEN, max(canvas.camera.size) + _OFF_SCREEN)
    corners = points[turning_points(points)]
    shapes.curve(canvas.surface, colour, corners.tolist(), width)
