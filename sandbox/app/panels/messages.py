"""The message line above the picture, which shows a hint, a notice or a job's progress, and the errors below it."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from sandbox.app.editor.tools import editing_hint
from sandbox.app.lecture_words import REPLAYING
from sandbox.app.panels import playbar
from sandbox.app.panels.step_controls import controls_height
from sandbox.app.session import Session
from sandbox.app.state.transport import PATIENCE
from sandbox.app.widgets.ui import Ui
from sandbox.view.arrangement import GAP
from sandbox.view.style import RGB, mix

_LINE, _PADDING, _MARGIN = 15, 8, 12
_USUAL_LINES, _MOST_LINES = 2, 6
"""The message line keeps room for two lines of text, so that only a longer notice moves the picture."""


class Message(NamedTuple):
    lines: tuple[str, ...]
    tint: RGB | None
    """The colour of a notice or an error. A hint has none."""
    rect: Rect


def place_messages(session: Session, area: Rect, presenting: bool) -> tuple[list[Message], Rect]:
    """Stack the messages from the top of the area. Return them, and the rest of the area for the picture.

    A presentation has no hints. A short notice lies over the foot of its picture, so that the stage stays still.
    """
    style, theme, px = session.ui.style, session.ui.style.theme, session.ui.style.px
    notice, told = session.notices.latest, _news(session, area.move_to(height=_height(session.ui, 0)))
    tint = None if not told else theme.bad if notice and notice.bad else theme.accent
    texts = [(told or [*filter(None, _hint(session))], tint)]
    texts += [
        (style.wrap(each, area.width - 2 * px(_MARGIN), 12), theme.bad) for each in session.transport.errors
    ]
    messages, rest = [], area
    for lines, tint in texts:
        lines = lines[: min(_MOST_LINES, max(rest.height // px(3 * _LINE), _USUAL_LINES))]
        messages.append(
            Message(tuple(lines), tint, row := rest.move_to(height=_height(session.ui, len(lines))))
        )
        rest = rest.move_to(height=rest.height - row.height, bottom=rest.bottom)
    if presenting and len(messages) == 1:
        if not told:
            return [], area
        foot = _foot_of_picture(session, area, messages[0].rect.height)
        if foot and len(told) <= _USUAL_LINES:
            return [messages[0]._replace(rect=foot)], area
    return messages, rest


def _foot_of_picture(session: Session, area: Rect, height: int) -> Rect | None:
    """Return the strip above the step's controls, or None if some of the step's words may be there."""
    picture = session.viewport.picture
    step = picture.options.step
    if step and step.card:
        return None
    style = picture.style_in(area, session.ui.style)
    free = picture.below_caption(area, style, session.lesson.caption)
    free.height -= controls_height(session, area, session.ui.style.px(playbar.HEIGHT))
    if free.height < height:
        return None
    return free.move_to(height=height, bottom=free.bottom)


def draw_messages(ui: Ui, messages: list[Message]) -> None:
    for number, message in enumerate(messages):
        # The picture may have covered an error's row since that was last shown.
        paint = partial(_paint, ui, message)
        ui.draw_cached(f"message {number}", message.rect, message, paint, drawn_over=number > 0)


def _height(ui: Ui, lines: int) -> int:
    return ui.style.px(_LINE * max(lines, _USUAL_LINES) + _PADDING) + ui.style.px(GAP)


def _paint(ui: Ui, message: Message) -> None:
    (lines, tint, rect), theme, px = message, ui.style.theme, ui.style.px
    rect = rect.move_to(height=rect.height - px(GAP))
    ui.surface.fill(mix(theme.panel, tint, 0.25) if tint else theme.panel, rect)
    for n, line in enumerate(lines):
        row = rect.inflate(-2 * px(_MARGIN), 0).move(0, px(_LINE * (n - (len(lines) - 1) / 2)))
        is_heading = not tint and not n and len(lines) > 1
        ui.write(
            line, row, theme.faint if n and not tint else theme.text, 12, "bold" if is_heading else "regular"
        )


def _news(session: Session, line: Rect) -> list[str]:
    """Return the lines of text for the work in progress and the latest notice."""
    style, notice = session.ui.style, session.notices.latest
    room = line.width - 2 * style.px(_MARGIN)
    told = style.wrap(notice.text, room, 12) if notice else []
    if notice and notice.folded and len(told) > _USUAL_LINES:
        if line.collidepoint(session.ui.pointer):
            session.notices.tell(notice.text, folded=True)  # it stays while it is read
        else:
            more = " … Point here for the rest."
            told = [told[0], style.wrap(told[1], room - style.width(more, 12), 12)[0] + more]
    replaying = ""
    if session.transport.catching_up > PATIENCE:
        replaying = style.words(REPLAYING)
    if doing := session.jobs.doing or replaying:
        return [f"{doing}…", *told][: max(len(told), _USUAL_LINES)]  # progress must not move the picture
    return told


def _hint(session: Session) -> tuple[str, str]:
    """Return a hint that says what the scene is for, and what to press next."""
    scene, script, usual = session.scene.source.scene, session.scene.script, session.usual_way.lane
    if session.editor.active:
        return "Editing the scene. Esc goes back to tuning.", editing_hint(session.editor)
    about, press = scene.description or "", "Click the ground to send him there, or drag a slider."
    if session.lesson.steps:
        return about, "Press Next or PageDown for the next step. R plays this one again."
    if session.controls.player:
        press = "Steer with WASD, the arrows, a gamepad or the held mouse."
        if session.controls.can_jump:
            press = "Run with A and D or the arrows, and jump with Space. Shift+Space pauses."
        if session.selection.scene.actor(session.controls.player).behaviour:
            press += " X is the action button."
        if session.transport.playback.takes or any(cue.steer for cue in scene.cue):
            press += " R plays the run again, to tune against."
    elif len(session.scene.specs) == 1:
        press = f"Press Compare with the usual way, and then a frame rate. {press}"
    if usual is not None:
        about = (
            f"Lane {usual + 1} runs the usual per-frame code. Press a frame rate, and see which lane changes."
        )
        press = press if session.controls.player else "To paste in your own code, open the File menu."
    elif script and any(f"def {name}(" in script.text for name in scene.show):
        about = f"Paste your code into {script.path.absolute()}, and save. It runs again at once."
    if session.presets.other is not None:
        about = f"On: {session.presets.on}. Press B to flip to {session.presets.other}."
    return about, press
