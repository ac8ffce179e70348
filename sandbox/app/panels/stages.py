"""Pointer input on the stages, which goes to a tool or to the camera, and on the lanes' headers."""

from functools import partial

from pygame import Rect

from sandbox.app.editor.editor import Tool
from sandbox.app.session import Session
from sandbox.app.state.viewport import Viewport
from sandbox.app.widgets.ui import AtPoint, Region, Ui
from sandbox.motion.geometry import Point
from sandbox.view.lanes_view import Cell

_ZOOM_PER_NOTCH = 1.18
"""About four notches of the wheel double the zoom."""


def draw_stages(ui: Ui, viewport: Viewport, tool: Tool) -> None:
    def drag(cell: Cell, origin: Point) -> AtPoint:
        last = origin

        def pan(pixel: Point) -> None:
            nonlocal last
            x0, y0 = cell.to_ground(last)
            x1, y1 = cell.to_ground(pixel)
            viewport.rig.pan_by(x0 - x1, y0 - y1)
            last = pixel

        return tool.drag(cell, origin, ui.gesture) or pan

    def zoom(cell: Cell, pixel: Point, notches: float) -> None:
        pivot = None if viewport.options.follow else cell.to_ground(pixel)
        viewport.rig.zoom_by(_ZOOM_PER_NOTCH**notches, pivot)

    for number, cell in enumerate(viewport.picture.view.cells, 1):
        region = Region(
            f"stage {number}",
            cell.stage_rect,
            click=partial(tool.click, cell),
            drag=partial(drag, cell),
            right_click=partial(tool.right_click, cell),
            wheel=partial(zoom, cell),
            clicks_at=partial(tool.clicks_at, cell),
        )
        ui.surface.set_clip(cell.stage_rect)
        hovered = ui.add(region)
        tool.draw(ui, cell, hovered)
        ui.surface.set_clip(None)


def draw_lane_header(session: Session, index: int, header: Rect, removable: bool) -> None:
    ui = session.ui
    px = ui.style.px
    selection = session.selection
    chosen = selection.lane == index

    def toggle(_: Point) -> None:
        selection.select_lane(None if chosen else index)

    tip = "Click to change this lane only."
    if chosen:
        tip = "Selected: rate keys and sliders change this lane only. Click to change all again."
        underline = header.move_to(height=px(2), bottom=header.bottom)
        ui.surface.fill(ui.style.theme.of_lane(index), underline)
    ui.add(Region(f"lane {index + 1}", header, click=toggle, tip=tip))
    if removable:
        close = Rect(header.right - px(22), header.y + px(2), px(20), header.height - px(5))
        remove = partial(session.lanes.remove, index)
        ui.small_button(f"remove lane {index + 1}", close, remove, "close", "Remove this lane")
