"""Draws a player's jump while it is tuned: its arc from where he stands, its height and reach, and the short hop."""

from itertools import pairwise

from sandbox.lanes.arcs import Arc, jump_arc, last_footing
from sandbox.lanes.preview import Preview
from sandbox.lanes.units import amount_text
from sandbox.view import shapes
from sandbox.view.stage.canvas import Canvas
from sandbox.view.style import RGB
from sandbox.world.walker import WalkerActor


def draw_jump(canvas: Canvas, preview: Preview, walker: WalkerActor) -> None:
    if not (footing := last_footing(walker, canvas.time)):
        return
    full, hop = (jump_arc(preview, walker.name, *footing, held) for held in (True, False))
    if not full:
        return
    camera, labels, theme, px = canvas.camera, canvas.labels, canvas.theme, canvas.style.px

    def draw(arc: Arc, colour: RGB, width: int) -> None:
        for a, b in pairwise(arc.points):
            canvas.line(colour, a, b, width)
        canvas.dot(colour, arc.points[-1], width * 1.8)

    def length(value: float) -> str:
        return amount_text(value, ".2f", "m", preview.scene.pixels_per_metre)

    (left, floor), (x, top), (right, _) = map(camera.to_screen, (full.points[0], full.top, full.points[-1]))
    shapes.dashes(canvas.surface, theme.faint, (x, floor), (x, top), px(1), px(3))
    shapes.dashes(canvas.surface, theme.faint, (left, floor), (right, floor), px(1), px(3))
    draw(full, theme.text, px(2))
    labels.tag(f"{length(full.height)} high", (x, top - px(15)), theme.text)
    labels.tag(f"{length(full.reach)} far", (right, floor + px(17)), theme.text)
    if hop and hop.height < 0.98 * full.height:
        draw(hop, theme.accent, px(2))
        x, y = camera.to_screen(hop.points[-1])
        labels.tag(f"short hop {length(hop.height)}", (x, y + px(17)), theme.accent, size=11)
