"""Draws a player's jump while it is tuned: its arc from where he stands, its height and reach, and the short hop."""

from itertools import pairwise

from sandbox.lanes.arcs import Arc, jump_arc, last_footing
from sandbox.lanes.preview import Preview
from sandbox.lanes.units import amount_text
from sandbox.view import shapes
from sandbox.view.stage.canvas import Canvas
from sandbox.view.style import RGB
from sandbox.world.walker import WalkerActor

_HIGHEST_HOP = 0.98
"""A short hop is drawn only below this share of the full jump's height, or the two arcs would look like one."""


def draw_jump(canvas: Canvas, preview: Preview, walker: WalkerActor) -> None:
    footing = last_footing(walker, canvas.time)
    if not footing:
        return
    full = jump_arc(preview, walker.name, *footing, held=True)
    hop = jump_arc(preview, walker.name, *footing, held=False)
    if not full:
        return
    camera = canvas.camera
    labels = canvas.labels
    theme = canvas.theme
    px = canvas.style.px

    def draw(arc: Arc, colour: RGB, width: int) -> None:
        for a, b in pairwise(arc.points):
            canvas.line(colour, a, b, width)
        canvas.dot(colour, arc.points[-1], width * 1.8)

    def length(value: float) -> str:
        return amount_text(value, ".2f", "m", preview.scene.pixels_per_metre)

    take_off_x, floor = camera.to_screen(full.points[0])
    apex_x, apex_y = camera.to_screen(full.top)
    landing_x, _ = camera.to_screen(full.points[-1])
    shapes.dashes(canvas.surface, theme.faint, (apex_x, floor), (apex_x, apex_y), px(1), px(3))
    shapes.dashes(canvas.surface, theme.faint, (take_off_x, floor), (landing_x, floor), px(1), px(3))
    draw(full, theme.text, px(2))
    labels.tag(f"{length(full.height)} high", (apex_x, apex_y - px(15)), theme.text)
    labels.tag(f"{length(full.reach)} far", (landing_x, floor + px(17)), theme.text)
    if hop and hop.height < _HIGHEST_HOP * full.height:
        draw(hop, theme.accent, px(2))
        x, y = camera.to_screen(hop.points[-1])
        labels.tag(f"short hop {length(hop.height)}", (x, y + px(17)), theme.accent, size=11)
