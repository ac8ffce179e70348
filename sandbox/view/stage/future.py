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
from sandbox.view.stage.route_marks import BRAKING, MOST_MOVES, Marks, draw_marks, marks_of, write_notes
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
        return {key for key, value in now or () if value != getattr(before, key, None)}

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
    surface, style, theme, camera = canvas.surface, canvas.style, canvas.theme, canvas.camera
    preview = future.preview.part_near(canvas.time)
    previous_run = future.previous_run and future.previous_run.part_near(canvas.time)
    if previous_run:
        grey = mix(theme.ground, theme.faint, 0.8)
        if pet:
            _draw_pet_path(canvas, grey, previous_run, 1)
        draw_marks(canvas, _outline(camera.at_origin, grey, previous_run))
        for before, move in pairwise(previous_run.moves[: 10 * MOST_MOVES]):
            if move.state in BRAKING and before.state not in BRAKING:
                at = camera.to_screen(as_point(move.terms[0]))
                shapes.oval(surface, theme.faint, at, style.px(5), ring=style.px(1.4))
    if pet:
        _draw_pet_path(canvas, pet, preview, style.px(2))
    marks = _marks(style, camera.at_origin, preview)
    draw_marks(canvas, marks)
    write_notes(canvas, marks)


@lru_cache(maxsize=1)
def _marks(style: Style, camera: Camera, preview: Preview) -> Marks:
    shown = preview.moves[:: len(preview.moves) // 3000 + 1]
    unit = unit_text("m/s", preview.scene.pixels_per_metre, style.words)
    return marks_of(style, camera, unit, shown, under_way=False)


@lru_cache(maxsize=1)
def _outline(camera: Camera, colour: RGB, previous_run: Preview) -> Marks:
    paths = (map(as_point, move.path(move.start, move.end)) for move in previous_run.moves[: 10 * MOST_MOVES])
    chords = (chord for path in paths for chord in pairwise(map(camera.to_screen, path)))
    return Marks([(colour, a, b, 1) for a, b in chords], [], None)


def _draw_pet_path(canvas: Canvas, colour: RGB, preview: Preview, width: int) -> None:
    points = project(canvas.camera, preview.pet_path).clip(-2000, max(canvas.camera.size) + 2000)
    shapes.curve(canvas.surface, colour, points[turning_points(points)].tolist(), width)
