"""What the window says: hints, notices and errors above the picture, and progress over the stage."""

from collections.abc import Sized

from pygame import Rect

from sandbox.app.session import Session
from sandbox.app.state.transport import PATIENCE
from sandbox.app.widgets.ui import Ui
from sandbox.view.lanes_view import GAP
from sandbox.view.style import RGB, Face, mix

_LINE = 15


def _hint(session: Session) -> tuple[str, str]:
    """Return a hint that says what the scene is for, and what to press next."""
    scene, script, usual = session.scene.source.scene, session.scene.script, session.usual_way.lane
    about, press = scene.description or "", "Click the ground to send him there, or drag a slider."
    if session.controls.player:
        press = "Steer with WASD, the arrows, a gamepad or the held mouse."
        if session.controls.can_jump:
            press = "Run with A and D or the arrows, and jump with Space. Shift+Space pauses."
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
    return about, press


def draw_status(session: Session, rect: Rect) -> bool:
    """Draw the latest notice, or else a hint. Return whether a notice is too long, and needs a row of its own."""
    ui, notice = session.ui, session.notices.latest
    style, theme, px, inner = ui.style, ui.style.theme, ui.style.px, rect.inflate(-ui.style.px(24), 0)
    told = style.wrap(notice.text, inner.width, 12) if notice else []
    if notice and notice.folded and len(told) > 2:
        if rect.collidepoint(ui.pointer):
            session.notices.tell(notice.text, folded=True)  # it stays while it is read
        else:
            more = " … Point here for the rest."
            told = [told[0], style.wrap(told[1], inner.width - style.width(more, 12), 12)[0] + more]
    lines = [(text, theme.text) for text in told]
    if not 0 < len(told) <= 2:
        lines = [each for each in zip(_hint(session), (theme.text, theme.faint), strict=True) if each[0]]
    edge = None if not notice or len(told) > 2 else theme.bad if notice.bad else theme.accent

    def paint() -> None:
        ui.surface.fill(mix(theme.panel, edge, 0.25) if edge else theme.panel, rect)
        for n, (text, colour) in enumerate(lines):
            at = inner.x, rect.centery + px(_LINE * (n - (len(lines) - 1) / 2))
            face: Face = "bold" if len(lines) > 1 and not n and not edge else "regular"
            style.text(ui.surface, text, at, colour, 12, face, room=inner.width)

    ui.draw_cached("status", rect, (*lines, edge), paint)
    return len(told) > 2


def draw_errors(session: Session, area: Rect, with_notice: bool) -> Rect:
    """Draw each error, and perhaps the notice, in a row at the top of the area. Return the rest of the area."""
    ui, notice = session.ui, session.notices.latest
    style, theme, px = ui.style, ui.style.theme, ui.style.px
    messages = [(error, True) for error in session.transport.errors]
    messages += [(notice.text, notice.bad)] if notice and with_notice else []
    for text, bad in messages:
        lines = style.wrap(text, area.width - px(24), 12)[: min(6, area.height // px(3 * _LINE))]
        row = area.move_to(height=px(_LINE * len(lines) + 14))
        ui.surface.fill(theme.window, row.move(0, px(GAP)))
        ui.surface.fill(mix(theme.panel, theme.bad if bad else theme.accent, 0.25), row)
        for n, line in enumerate(lines):
            style.text(ui.surface, line, (row.x + px(12), row.y + px(7 + _LINE * (n + 0.5))), size=12)
        area = area.move_to(height=area.height - row.height - px(GAP), bottom=area.bottom)
    return area


def draw_messages(session: Session, stage: Rect, with_notice: bool) -> None:
    """Draw passing messages over the stage, so that they don't move the picture."""
    ui, transport, jobs, notice = session.ui, session.transport, session.jobs, session.notices.latest
    theme, top = ui.style.theme, stage.top + ui.style.px(8)
    if jobs.pending:
        _plate(ui, stage, f"{jobs.pending[0].label}…", theme.accent, top=top)
    elif transport.catching_up > PATIENCE:
        _plate(ui, stage, "Playing the scene up to here…", theme.accent, top=top)
    if notice and with_notice:
        _plate(ui, stage, notice.text, theme.bad if notice.bad else theme.accent)


def draw_progress(ui: Ui, step: int, steps: Sized, pointing: bool) -> None:
    """Draw a dash for each step of the lesson along the bottom edge. The dashes are taller while `pointing`."""
    theme, px, (width, height) = ui.style.theme, ui.style.px, ui.surface.size
    for n in range(len(steps)):
        tall = px(7 if pointing else 3)
        dash = Rect(width * n / len(steps), height - tall, width / len(steps) - px(3), tall)
        ui.surface.fill(theme.accent if n <= step else theme.control, dash)


def _plate(ui: Ui, stage: Rect, text: str, edge: RGB, top: int | None = None) -> Rect:
    style, px = ui.style, ui.style.px
    lines = style.wrap(text, max(stage.width - px(60), px(100)))[:6] or [""]
    plate = Rect(0, 0, max(map(style.width, lines)) + px(28), len(lines) * px(19) + px(14))
    plate.midtop = stage.centerx, stage.bottom - plate.height - px(8) if top is None else top
    ui.plate(plate, edge)
    for n, line in enumerate(lines):
        style.text(ui.surface, line, (plate.x + px(14), plate.y + px(16) + n * px(19)))
    return plate
