"""Draws a player's jump while it is tuned: its arc from where he stands, its height and reach, and the short hop."""

from itertools import pairwise

from pygame import Surface

from sandbox.lanes.arcs import Arc, jump_arc, last_footing
from sandbox.lanes.preview import Preview
from sandbox.lanes.readings import amount_text
from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.stage.labels import Labels
from sandbox.view.style import RGB, Style
from sandbox.world.walker import WalkerActor


def draw_jump(
    surface: Surface,
    style: Style,
    camera: Camera,
    preview: Preview,
    walker: WalkerActor,
    time: float,
    labels: Labels,
) -> None:
    if not (footing := last_footing(walker, time)):
        return
    full, hop = (jump_arc(preview, walker.name, *footing, held) for held in (True, False))
    if not full:
        return
    theme, px = style.theme, style.px

    def draw(arc: Arc, colour: RGB, width: int) -> None:
        for a, b in pairwise(map(camera.to_screen, arc.points)):
            shapes.line(surface, colour, a, b, width)
        shapes.oval(surface, colour, camera.to_screen(arc.points[-1]), width * 1.8)

    def length(value: float) -> str:
        return amount_text(value, ".2f", "m", preview.scene.pixels_per_metre)

    (left, floor), (x, top), (right, _) = map(camera.to_screen, (full.points[0], full.top, full.points[-1]))
    shapes.dashes(surface, theme.faint, (x, floor), (x, top), px(1), px(3))
    shapes.dashes(surface, theme.faint, (left, floor), (right, floor), px(1), px(3))
    draw(full, theme.text, px(2))
    labels.tag(f"{length(full.height)} high", (x, top - px(15)), theme.text)
    labels.tag(f"{length(full.reach)} far", (right, floor + px(17)), theme.text)
    if hop and hop.height < 0.98 * full.height:
        draw(hop, theme.accent, px(2))
        x, y = camera.to_screen(hop.points[-1])
        labels.tag(f"short hop {length(hop.height)}", (x, y + px(17)), theme.accent, size=11)
