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

_LINE = 15
_PADDING = 8
_MARGIN = 12
_USUAL_LINES = 2
"""The message line keeps room for two lines of text, so that only a longer notice moves the picture."""
_MOST_LINES = 6
"""A longer message is cut to this many lines, to leave room for the picture."""


class Message(NamedTuple):
    lines: tuple[str, ...]
    tint: RGB | None
    """The colour of a notice or an error. A hint has none."""
    rect: Rect


def place_messages(session: Session, area: Rect, presenting: bool) -> tuple[list[Message], Rect]:
    """Stack the messages from the top of the area. Return them, and the rest of the area for the picture.

    A presentation has no hints. A short notice lies over the foot of its picture, so that the stage stays still.
    """
    ui = session.ui
    theme = ui.style.theme
    notice = session.notices.latest
    news = _news(session, area.move_to(height=_height(ui, _USUAL_LINES)))
    texts: list[tuple[list[str], RGB | None]] = []
    if not news:
        hint = [line for line in _hint(session) if line]
        texts.append((hint, None))
    elif notice and notice.bad:
        texts.append((news, theme.bad))
    else:
        texts.append((news, theme.accent))
    for error in session.transport.errors:
        lines = ui.style.wrap(error, area.width - 2 * ui.style.px(_MARGIN), 12)
        texts.append((lines, theme.bad))

    messages, rest = _stack(ui, texts, area)
    if presenting and len(messages) == 1:
        if not news:
            return [], area
        foot = _foot_of_picture(session, area, messages[0].rect.height)
        if foot and len(news) <= _USUAL_LINES:
            return [messages[0]._replace(rect=foot)], area
    return messages, rest


def _stack(ui: Ui, texts: list[tuple[list[str], RGB | None]], area: Rect) -> tuple[list[Message], Rect]:
    """Give each text a row, and return the rest of the area. A long text takes about a third of what is left."""
    messages = []
    rest = area
    for lines, tint in texts:
        lines_in_a_third = rest.height // ui.style.px(3 * _LINE)
        most = min(_MOST_LINES, max(lines_in_a_third, _USUAL_LINES))
        shown = tuple(lines[:most])
        row = rest.move_to(height=_height(ui, len(shown)))
        messages.append(Message(shown, tint, row))
        rest = rest.move_to(height=rest.height - row.height, bottom=rest.bottom)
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
    theme = ui.style.theme
    px = ui.style.px
    lines, tint, rect = message
    rect = rect.move_to(height=rect.height - px(GAP))
    ground = theme.panel
    if tint:
        ground = mix(theme.panel, tint, 0.25)
    ui.surface.fill(ground, rect)

    inner = rect.inflate(-2 * px(_MARGIN), 0)
    middle = (len(lines) - 1) / 2
    has_heading = not tint and len(lines) > 1  # only a hint has one
    for n, line in enumerate(lines):
        row = inner.move(0, px(_LINE * (n - middle)))
        if not has_heading:
            ui.write(line, row, theme.text, 12)
        elif n == 0:
            ui.write(line, row, theme.text, 12, "bold")
        else:
            ui.write(line, row, theme.faint, 12)


def _news(session: Session, line: Rect) -> list[str]:
    """Return the lines of text for the work in progress and the latest notice."""
    lines = _notice_lines(session, line)
    replaying = ""
    if session.transport.catching_up > PATIENCE:
        replaying = session.ui.style.words(REPLAYING)
    doing = session.jobs.doing or replaying
    if not doing:
        return lines
    most = max(len(lines), _USUAL_LINES)  # progress must not move the picture
    return [f"{doing}…", *lines][:most]


def _notice_lines(session: Session, line: Rect) -> list[str]:
    """Return the latest notice, wrapped. A folded one is cut short unless the pointer is on the message line."""
    notice = session.notices.latest
    if not notice:
        return []
    style = session.ui.style
    room = line.width - 2 * style.px(_MARGIN)
    lines = style.wrap(notice.text, room, 12)
    if not notice.folded or len(lines) <= _USUAL_LINES:
        return lines
    if line.collidepoint(session.ui.pointer):
        session.notices.tell(notice.text, folded=True)  # it stays while it is read
        return lines
    more = " … Point here for the rest."
    shortened = style.wrap(lines[1], room - style.width(more, 12), 12)[0]
    return [lines[0], shortened + more]


def _hint(session: Session) -> tuple[str, str]:
    """Return a hint that says what the scene is for, and what to press next."""
    if session.editor.active:
        return "Editing the scene. Esc goes back to tuning.", editing_hint(session.editor)
    if session.lesson.steps:
        about = session.scene.source.scene.description or ""
        return about, "Press Next or PageDown for the next step. R plays this one again."
    return _about(session), _what_to_press(session)


def _about(session: Session) -> str:
    if session.presets.other is not None:
        return f"On: {session.presets.on}. Press B to flip to {session.presets.other}."
    usual = session.usual_way.lane
    if usual is not None:
        return (
            f"Lane {usual + 1} runs the usual per-frame code. Press a frame rate, and see which lane changes."
        )
    scene = session.scene.source.scene
    script = session.scene.script
    if script and any(f"def {name}(" in script.text for name in scene.show):
        return f"Paste your code into {script.path.absolute()}, and save. It runs again at once."
    return scene.description or ""


def _what_to_press(session: Session) -> str:
    player = session.controls.player
    if player:
        return _how_to_steer(session, player)
    if session.usual_way.lane is not None:
        return "To paste in your own code, open the File menu."
    click = "Click the ground to send him there, or drag a slider."
    if len(session.scene.specs) == 1:
        return f"Press Compare with the usual way, and then a frame rate. {click}"
    return click


def _how_to_steer(session: Session, player: str) -> str:
    if session.controls.can_jump:
        text = "Run with A and D or the arrows, and jump with Space. Shift+Space pauses."
    else:
        text = "Steer with WASD, the arrows, a gamepad or the held mouse."
    if session.selection.scene.actor(player).behaviour:
        text += " X is the action button."
    cues = session.scene.source.scene.cue
    if session.transport.playback.takes or any(cue.steer for cue in cues):
        text += " R plays the run again, to tune against."
    return text
