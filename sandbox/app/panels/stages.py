"""Pointer input on the stages, which goes to a tool or to the camera, and on the lanes' headers."""

from functools import partial

from pygame import Rect

from sandbox.app.editor.editor import Tool
from sandbox.app.state.lanes import Lanes
from sandbox.app.state.selection import Selection
from sandbox.app.state.viewport import Viewport
from sandbox.app.widgets.ui import AtPoint, Region, Ui
from sandbox.motion.geometry import Point
from sandbox.view.lanes_view import Cell


def draw_stages(ui: Ui, viewport: Viewport, tool: Tool) -> None:
    def drag(cell: Cell, origin: Point) -> AtPoint:
        last = origin

        def pan(pixel: Point) -> None:
            nonlocal last
            (x0, y0), (x1, y1) = cell.to_ground(last), cell.to_ground(pixel)
            viewport.rig.pan_by(x0 - x1, y0 - y1)
            last = pixel

        return tool.drag(cell, origin, ui.gesture) or pan

    def zoom(cell: Cell, pixel: Point, notches: float) -> None:
        viewport.rig.zoom_by(1.18**notches, None if viewport.options.follow else cell.to_ground(pixel))

    for number, cell in enumerate(viewport.picture.view.cells, 1):
        handlers = (
            partial(tool.click, cell),
            partial(drag, cell),
            partial(tool.right_click, cell),
            partial(zoom, cell),
        )
        region = Region(f"stage {number}", cell.stage_rect, *handlers)
        region.clicks_at = partial(tool.clicks_at, cell)
        ui.surface.set_clip(cell.stage_rect)
        tool.draw(ui, cell, ui.add(region))
        ui.surface.set_clip(None)


def draw_lane_header(ui: Ui, selection: Selection, lanes: Lanes | None, index: int, header: Rect) -> None:
    theme, px, chosen = ui.style.theme, ui.style.px, selection.lane == index
    tip = (
        "Selected: rate keys and sliders change this lane only. Click to change all again."
        if chosen
        else "Click to change this lane only."
    )
    ui.add(
        Region(
            f"lane {index + 1}", header, lambda _: selection.select_lane(None if chosen else index), tip=tip
        )
    )
    if chosen:
        ui.surface.fill(theme.of_lane(index), (header.x, header.bottom - px(2), header.width, px(2)))
    if not lanes:
        return
    close, remove = (
        Rect(header.right - px(22), header.y + px(2), px(20), header.height - px(5)),
        partial(lanes.remove, index),
    )
    ui.button(
        f"remove lane {index + 1}",
        close,
        remove,
        icon="close",
        flat=True,
        tip="Remove this lane",
        tint=theme.faint,
    )
