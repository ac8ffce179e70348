"""Wires the parts of the window's state together. Each part is given the others that it needs."""

from typing import Any

from sandbox.app.controls import Controls
from sandbox.app.display import Display
from sandbox.app.editor.editor import Editor
from sandbox.app.files.opening import Opener
from sandbox.app.files.recorder import Recorder
from sandbox.app.files.reloading import Reloader
from sandbox.app.files.saving import Saver
from sandbox.app.files.starters import Starters
from sandbox.app.state.handover import Handover
from sandbox.app.state.jobs import Jobs
from sandbox.app.state.lanes import Lanes
from sandbox.app.state.lesson import Lesson
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Launch, OpenScene
from sandbox.app.state.other_run import OtherRun
from sandbox.app.state.preset_switch import PresetSwitch
from sandbox.app.state.selection import Selection
from sandbox.app.state.transport import Transport
from sandbox.app.state.tuner import Tuner
from sandbox.app.state.usual_way import UsualWay
from sandbox.app.state.viewport import Viewport
from sandbox.app.widgets.ui import Ui
from sandbox.bundled import ASSETS
from sandbox.extras_table import load_extra
from sandbox.scene.load import load_scene


class Session:
    def __init__(self, launch: Launch, display: Display, ui: Ui) -> None:
        self.display = display
        self.ui = ui
        self.running = True
        self.notices = notices = Notices()
        self.jobs = jobs = Jobs()
        self.scene = scene = OpenScene(launch, notices)
        self.selection = selection = Selection(scene)
        self.tuner = Tuner(ui, scene, notices)
        self.transport = transport = Transport(scene, selection, notices)
        self.presets = PresetSwitch(scene, selection, notices)
        self.other_run = OtherRun(scene, selection, transport, self.presets)
        self.lanes = Lanes(scene, selection, transport, notices)
        self.usual_way = UsualWay(scene, selection, self.lanes)
        self.viewport = Viewport(scene, selection, transport)
        self.lesson = Lesson(scene, transport, notices)
        self.editor = Editor(scene, selection, transport, self.viewport, notices)
        self.controls = Controls(scene, selection, transport)
        self.handover = Handover(scene, selection, self.tuner, notices)
        self.reloader = Reloader(ui, scene, notices, jobs)
        self.saver = Saver(ui, scene, notices, self.reloader, jobs)
        self.opener = Opener(ui, scene, transport, notices, self.saver, self.lesson, jobs)
        self.starters = Starters(ui, scene, selection, self.saver, self.reloader, notices)
        self.recorder = Recorder(scene, transport, self.viewport, self.lesson, self.presets, notices)
        self._buttons: dict[str, Any] = {}

    def extra_button(self, name: str) -> Any:
        """Return the object behind an extra's button. It is made when it is first needed."""
        if name not in self._buttons:
            self._buttons[name] = load_extra("button", name)(self)
        return self._buttons[name]

    def tick(self, dt: float, overrun: float = 0.0) -> None:
        """Advance everything by one frame of the window: first the input, then the lanes, then the view.

        `overrun` is the part of a slow frame that is left out of `dt`.
        """
        self.notices.tick(dt)

        if not self.ui.dragging:
            self.controls.mouse = None
        may_steer = not (self.editor.active or self.ui.popup)
        scene_dt = self.controls.tick(dt, overrun, free=may_steer)
        self.jobs.tick()

        if self.editor.active and self.ui.dragging and self.viewport.options.follow:
            # Time stands still, or the camera would move the ground under the pointer.
            self.transport.playback.playhead.held = True
        drags_to_edit = self.ui.dragging and not self.controls.mouse  # a drag may also steer the player
        self.transport.tick(scene_dt, drags_to_edit)

        self.other_run.tick()

        self.lesson.tick()
        self.viewport.tick(dt, steady=self.ui.dragging or self.editor.active)

    def take_control(self) -> None:
        """Start or stop steering a walker. The view follows him while he is steered."""
        self.handover.toggle()
        self.transport.previewer.forget_previous_run()
        scene_follows = self.scene.source.scene.camera != "fit"
        self.viewport.change(follow=bool(self.controls.player) or scene_follows)

    def new_scene(self) -> None:
        self.opener.open_source(load_scene(ASSETS / "starter.toml"))

    def ask_to_quit(self) -> None:
        self.saver.unless_unsaved(lambda: setattr(self, "running", False))
