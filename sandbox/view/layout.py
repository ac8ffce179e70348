"""Divides a picture's area among the stage, the plots and the panels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from pygame import Rect

from sandbox.view.arrangement import GAP
from sandbox.view.panels import Panel
from sandbox.view.style import Style

Size: TypeAlias = tuple[int, int]

PLOT_SIZE = 190, 128
LEAST_PLOT = 170, 75
RECORDED_PLOT = 112
"""The least height of a recording's plot. It leaves 70 pixels for the curves."""
PADDING = 20, 14
_MOST_BESIDE = 0.64
_MOST_BELOW = 0.62
"""The most that panels take of the width beside the stage, and of the height below it."""
_PLOT_SHARES = 0.34, 0.32, 0.3
"""The shares of the height that a recording's plot tries, to use what the stage can spare. The last is its least."""
_NEAR_TIE = 0.9


class PictureLayout(NamedTuple):
    stage: Rect
    plots: Rect
    panels: list[Rect]


class Contents(NamedTuple):
    """What a picture holds below its caption."""

    style: Style
    panels: Sequence[Panel]
    plots: int
    stage_scale: Callable[[Rect], float] | None
    """Returns how large the figures are on a stage of that size. It is None if the stage is hidden."""
    recorded: bool


def lay_out(area: Rect, contents: Contents) -> PictureLayout:
    """Put the panels beside the stage or below it, whichever shows the stage larger."""
    stage_scale = contents.stage_scale
    if not contents.panels:
        return _with_plots_below(area, contents, [])
    if not (stage_scale or contents.plots):
        columns = _columns(_panel_sizes(area, contents, 1), area.height)
        return PictureLayout(Rect(), Rect(), _in_columns(area, columns, contents.style.px(GAP)))

    beside = _panels_beside(area, contents)
    below = _panels_below(area, contents)
    if not (stage_scale and below):
        return beside
    # A near tie always goes to `beside`, so that the parts don't swap places between a lesson's steps.
    merit_below = bool(below.plots), stage_scale(below.stage) * _NEAR_TIE
    merit_beside = bool(beside.plots), stage_scale(beside.stage)
    if merit_below > merit_beside:
        return below
    return beside


def _panel_sizes(area: Rect, contents: Contents, share_of_width: float) -> list[Size]:
    across, down = map(contents.style.px, PADDING)
    room = Rect(0, 0, area.width * share_of_width - across, area.height - down)
    sizes = (panel.size(contents.style, room) for panel in contents.panels)
    return [(width + across, height + down) for width, height in sizes]


def _panels_beside(area: Rect, contents: Contents) -> PictureLayout:
    gap = contents.style.px(GAP)
    columns = _columns(_panel_sizes(area, contents, _MOST_BESIDE), area.height)
    wanted = sum(max(column)[0] + gap for column in columns)
    width = min(wanted, round(area.width * _MOST_BESIDE))
    rects = _in_columns(area.move_to(width=width, right=area.right), columns, gap)
    return _with_plots_below(area.move_to(width=area.width - width - gap), contents, rects)


def _panels_below(area: Rect, contents: Contents) -> PictureLayout | None:
    """Put the panels in a row under the stage, with the plots if there is room. Return None if they don't fit."""
    px = contents.style.px
    gap = px(GAP)
    sizes = _panel_sizes(area, contents, 1)
    width = sum(each for each, _ in sizes)
    height = max(each for _, each in sizes)
    if width > area.width or height > area.height * _MOST_BELOW:
        return None

    plots_join = contents.plots and area.width - width >= contents.plots * px(PLOT_SIZE[0])
    if plots_join:
        height = max(height, px(PLOT_SIZE[1]))
    rest, row = _split(area, height, gap)
    columns = [[size] for size in sizes]
    if not plots_join:
        return _with_plots_below(rest, contents, _in_columns(row, columns, gap))
    plots = row.move_to(width=area.width - width - gap, right=area.right)
    return PictureLayout(rest, plots, _in_columns(row.move_to(width=width), columns, gap))


def _with_plots_below(area: Rect, contents: Contents, panels: list[Rect]) -> PictureLayout:
    """Divide an area between the stage and the plots. Plots that would be too low to read are left out."""
    if not contents.stage_scale:
        return PictureLayout(Rect(), area, panels)
    if not contents.plots:
        return PictureLayout(area, Rect(), panels)
    style = contents.style
    if contents.recorded:
        height = _recorded_plot_height(area, style, contents.stage_scale)
    else:
        height = _plot_height(area, style)
    if not height:
        return PictureLayout(area, Rect(), panels)
    return PictureLayout(*_split(area, height, style.px(GAP)), panels)


def _plot_height(area: Rect, style: Style) -> int:
    """Return three tenths of the height, or up to two fifths if that is needed to read the plots, or else 0."""
    readable = min(style.px(95), area.height * 2 // 5)
    height = min(style.px(PLOT_SIZE[1]), max(area.height * 3 // 10, readable))
    if height < style.px(LEAST_PLOT[1]):
        return 0
    return height


def _recorded_plot_height(area: Rect, style: Style, stage_scale: Callable[[Rect], float]) -> int:
    """Return the least height and whatever the stage can spare, or 0 if the plot would take over half of the area."""
    least = max(style.px(RECORDED_PLOT), int(area.height * _PLOT_SHARES[-1]))
    if least > area.height / 2:
        return 0

    def scale_above(height: int) -> float:
        stage, _ = _split(area, height, style.px(GAP))
        return stage_scale(stage)

    for share in _PLOT_SHARES:
        height = int(area.height * share)
        if height > least and scale_above(height) >= scale_above(least):
            return height
    return least


def _split(area: Rect, height: int, gap: int) -> tuple[Rect, Rect]:
    """Return what is above a row of that height at the foot of the area, and the row."""
    return area.move_to(height=area.height - height - gap), area.move_to(height=height, bottom=area.bottom)


def _columns(sizes: list[tuple[int, int]], height: int) -> list[list[tuple[int, int]]]:
    columns: list[list[tuple[int, int]]] = []
    for size in sizes:
        if not columns or sum(each for _, each in columns[-1]) + size[1] > height:
            columns.append([])
        columns[-1].append(size)
    return columns


def _in_columns(area: Rect, columns: list[list[tuple[int, int]]], gap: int) -> list[Rect]:
    """Return the panels' rectangles, stretched to fill the area. A small lack of width comes off the widest column."""
    rects = []
    x = float(area.x)
    widths = [max(column)[0] + gap for column in columns]
    widths[widths.index(max(widths))] -= min(max(sum(widths) - area.width - gap, 0), max(widths) // 4)
    for column, share in zip(columns, widths, strict=True):
        width = (area.width + gap) * share / sum(widths)
        y = float(area.y)
        for _, wanted in column:
            height = (area.height + gap) * wanted / sum(each for _, each in column)
            rects.append(Rect(round(x), round(y), round(width) - gap, round(height) - gap))
            y += height
        x += width
    return rects
