"""The large controls of a lesson's step, in a bar under the picture, and the lesson's progress."""

from functools import partial

from pygame import Rect

from sandbox.app.session import Session
from sandbox.app.widgets.ui import Strip, Ui

ROW = 30


def controls_height(session: Session, area: Rect, margin: int) -> int:
    """Return how much of the area the controls take, with the margin below them."""
    rows = len(session.lesson.controls)
    if not rows:
        return 0
    style = session.viewport.picture.style_in(area, session.ui.style)
    return style.px(ROW) * rows + margin


def draw_step_controls(session: Session, area: Rect, margin: int) -> Rect:
    """Draw the controls along the bottom of the area, with a button for each value, and return the rest of it.

    `margin` is left free below them, for the bar that appears when the mouse comes near.
    """
    ui = session.ui
    lesson = session.lesson
    if not lesson.controls:
        return area
    usual_style = ui.style
    style = session.viewport.picture.style_in(area, usual_style)
    widest_label = max(style.width(control.label, 13, "bold") for control in lesson.controls)
    label_width = widest_label / style.scale + 6
    bar = area.move_to(height=controls_height(session, area, margin), bottom=area.bottom)
    ui.surface.fill(style.theme.window, bar)

    ui.style = style  # the buttons take the picture's size
    for row, control in enumerate(lesson.controls):
        rect = bar.move_to(y=bar.y + row * style.px(ROW), height=style.px(ROW))
        strip = Strip(style, rect, ROW - 6)
        third_of_row = strip.rest.width / style.scale / 3
        label = strip.left(min(label_width, third_of_row))
        size = style.size_to_fit(control.label, label.width, 13, "bold")
        style.text(ui.surface, control.label, label.midleft, size=size, face="bold", room=label.width)

        widths = [style.width(text, 13, "bold") / style.scale + 22 for text in control.texts]
        gaps = 4 * len(widths)
        room = strip.rest.width / style.scale - gaps
        squeeze = min(room / sum(widths), 1)
        for value, text, width in zip(control.values, control.texts, widths, strict=True):
            choose = partial(lesson.choose, control.key, value)
            on = lesson.is_chosen(control.key, value)
            ui.button(f"{control.key} = {text}", strip.left(width * squeeze), choose, text, on=on)
    ui.style = usual_style
    return area.move_to(height=area.height - bar.height)


def draw_step_dashes(ui: Ui, step: int, count: int, pointing: bool) -> None:
    """Draw a dash for each step of the lesson along the bottom edge. The dashes are taller while `pointing`."""
    theme = ui.style.theme
    px = ui.style.px
    width, height = ui.surface.size
    tall = px(7 if pointing else 3)
    for n in range(count):
        dash = Rect(width * n / count, height - tall, width / count - px(3), tall)
        ui.surface.fill(theme.accent if n <= step else theme.control, dash)
