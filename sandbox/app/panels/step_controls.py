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
    ui, lesson, usual = session.ui, session.lesson, session.ui.style
    if not lesson.controls:
        return area
    style = session.viewport.picture.style_in(area, usual)
    labels = max(style.width(each.label, 13, "bold") for each in lesson.controls) / style.scale + 6
    bar = area.move_to(height=controls_height(session, area, margin), bottom=area.bottom)
    ui.surface.fill(style.theme.window, bar)
    ui.style = style
    for row, control in enumerate(lesson.controls):
        strip = Strip(style, bar.move_to(y=bar.y + row * style.px(ROW), height=style.px(ROW)), ROW - 6)
        label = strip.left(min(labels, strip.rest.width / style.scale / 3))
        size = style.size_to_fit(control.label, label.width, 13, "bold")
        style.text(ui.surface, control.label, label.midleft, size=size, face="bold", room=label.width)
        widths = [style.width(text, 13, "bold") / style.scale + 22 for text in control.texts]
        squeeze = min((strip.rest.width / style.scale - 4 * len(widths)) / sum(widths), 1)
        for value, text, width in zip(control.values, control.texts, widths, strict=True):
            choose, on = partial(lesson.choose, control.key, value), lesson.is_chosen(control.key, value)
            ui.button(f"{control.key} = {text}", strip.left(width * squeeze), choose, text, on=on)
    ui.style = usual
    return area.move_to(height=area.height - bar.height)


def draw_step_dashes(ui: Ui, step: int, count: int, pointing: bool) -> None:
    """Draw a dash for each step of the lesson along the bottom edge. The dashes are taller while `pointing`."""
    theme, px, (width, height) = ui.style.theme, ui.style.px, ui.surface.size
    for n in range(count):
        tall = px(7 if pointing else 3)
        dash = Rect(width * n / count, height - tall, width / count - px(3), tall)
        ui.surface.fill(theme.accent if n <= step else theme.control, dash)
