"""How the scene is shown: its options, its colours and the camera."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

from pygame import Rect

from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.state.transport import Transport
from sandbox.app.state.usual_way import usual_lane
from sandbox.lanes.specs import lane_specs
from sandbox.motion.geometry import clamp
from sandbox.view.arrangement import GAP, HeaderRoom, arrange
from sandbox.view.camera import Rig, frame_camera, frame_scenes
from sandbox.view.charts.choice import choose_plots, foresee, may_drift
from sandbox.view.charts.kinds import PLOTS
from sandbox.view.charts.lesson_plots import plots_drift
from sandbox.view.options import ViewOptions
from sandbox.view.picture import Picture
from sandbox.view.style import TEXT_SIZES

_HALF_A_STAGE = (920, 200)
_LEAST_SCALE = 32
"""A scene is large if, to fit in `_HALF_A_STAGE` pixels, it must be drawn at under `_LEAST_SCALE` pixels a metre."""
_A_STAGE = Rect(0, 0, 960, 420)
_LEAST_SCALE_OF_MANY = 18
"""Three or more lanes follow the walker if, sharing `_A_STAGE`, they would have fewer pixels a metre than this."""
_USUAL_LAG = 6.0, 4.0
_MOST_PLOTS = 2
"""More plots than this would be too narrow to read beside the panel."""


class Viewport:
    options: ViewOptions
    defaults: ViewOptions
    """The options as they would be if the user had chosen none."""
    rig: Rig
    _picture: Picture
    _is_large: bool

    def __init__(self, scene: OpenScene, selection: Selection, transport: Transport) -> None:
        self._scene = scene
        self._selection = selection
        self._transport = transport
        self.theme = scene.launch.theme
        self._text_size = scene.launch.text_size
        self.panel: Literal["tune", "coroutines"] | None = None if scene.launch.teaching else "tune"
        self.unfolded: set[str] = set()
        """The sections of the panel that show their rarer settings."""
        self._reset()
        scene.listeners.append(self._follow)

    @property
    def picture(self) -> Picture:
        show = self.options.show
        lanes = self._transport.playback.lanes
        if self.panel == "coroutines" and "coroutines" not in show:
            show = (*show[:1], "coroutines")
        options = replace(
            self.options,
            show=show,
            lane=self._selection.lane,
            focus=self._selection.focus,
            text_size=self._text_size,
            step=next(iter(self._scene.source.scene.step[self._scene.step :]), None),
        )
        if self._picture.lanes is not lanes or self._picture.options != options:
            self._picture = Picture(lanes, options, self._picture)
        return self._picture

    def tick(self, dt: float, steady: bool) -> None:
        """Advance the view by `dt`. `steady` holds it still, so that the ground doesn't move during a drag."""
        playback = self._transport.playback
        if self._plots_chosen_for != (playback.lanes, playback.played, self._selection.focus):
            self._apply_defaults()
        playback.watch(self._watched)
        if not steady:
            self.rig.subject = self.picture.subject(self._whole)
        self.rig.advance(dt)

    @property
    def _watched(self) -> str | None:
        plain_camera = self.options.follow and not self._scene.source.scene.has_camera
        return self._selection.actors[0] if plain_camera else None

    def unfold(self, kind: str) -> None:
        self.unfolded ^= {kind}

    def change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)

    def fit_camera(self) -> None:
        self.rig.subject = self.picture.subject(self._whole)
        self.rig.reset()

    def toggle_overlay(self) -> None:
        self.change(overlay=not self.options.overlay)

    def toggle_follow(self) -> None:
        self.change(follow=not self.options.follow)
        self.fit_camera()

    def hold_still(self, hold: bool) -> None:
        """With `hold`, stop following the camera but keep its view, so that the ground stays put for editing."""
        cast = self.picture.cast
        camera = cast.lane.world.camera
        if hold and self.options.follow and camera:
            # If the view follows only to enlarge compared lanes, the editor shows the whole route instead.
            if not self._is_large or self._scene.source.scene.has_camera:
                self.rig = Rig(self.rig.by_hand(frame_camera(camera, cast.lane.time, cast.view)))
            self.change(follow=False)
            self._stepped_out = True
        elif self._stepped_out:
            self.change(follow=True)
            self.fit_camera()
            self._stepped_out = False

    def resize_text(self, steps: int) -> None:
        self._text_size = clamp(round(self._text_size + steps / 10, 2), *TEXT_SIZES)

    def toggle_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"

    def toggle_panel(self, panel: Literal["tune", "coroutines"]) -> None:
        if self.panel != panel:
            self.panel = panel
        else:  # closing the inspector brings back the sliders, except in a presentation
            self.panel = None if panel == "tune" or self._scene.launch.teaching else "tune"

    def _reset(self) -> None:
        scene = self._scene
        self._stepped_out = False
        self._is_large = False
        self._comparison = 0, False
        self._whole = frame_scenes(spec.scene for spec in scene.specs)
        self.options = self.defaults = self._default_options()
        self._picture = Picture(self._transport.playback.lanes, self.options)
        self._transport.playback.watch(self._watched)
        self.rig = Rig(self.picture.subject(self._whole))

    def _default_options(self) -> ViewOptions:
        """Return the scene's own options. Compared lanes follow the walker round a scene that is too large."""
        scene = self._scene.source.scene
        options = ViewOptions.of(scene, self._step_plots_drift())
        playback = self._transport.playback
        focus = self._selection.focus
        self._plots_chosen_for = (playback.lanes, playback.played, focus)
        if scene.plots is None and not scene.step:
            outlook = foresee(playback.runs, playback.lanes, focus)
            plots = choose_plots(outlook, scene.view == "side", focus in scene.followers, _MOST_PLOTS)
            options = replace(options, plots=tuple(kind for kind in PLOTS if kind in plots))
        is_pair = len(scene.walker) == 1 and len(scene.pet) <= 1
        is_free = is_pair and not ({"camera", "zoom", "step"} & scene.model_fields_set)
        comparison = len(self._scene.specs), usual_lane(self._scene) is not None
        if comparison != self._comparison:  # editing the route must not switch the view
            self._comparison = comparison
            self._is_large = self._is_too_large_for(*comparison)
        if is_free and self._is_large:
            return replace(options, follow=True, lag=_USUAL_LAG if scene.pet else options.lag)
        return options

    def _step_plots_drift(self) -> bool:
        """Whether a lesson's step has drift among its default plots. A rate that the user picks counts too."""
        scene = self._scene
        playback = self._transport.playback
        if not scene.source.scene.step or len(scene.specs) < 2:
            return False
        if any(map(may_drift, playback.runs, playback.lanes)):
            return True
        lanes_of = partial(lane_specs, seed=scene.launch.seed, script=scene.script)
        return plots_drift(scene.document.source, scene.step, lanes_of)

    def _is_too_large_for(self, lanes: int, beside_the_usual_way: bool) -> bool:
        """Whether the figures would be too small to compare if each lane showed the whole scene."""
        if beside_the_usual_way:
            return self._whole.camera(_HALF_A_STAGE).scale < _LEAST_SCALE
        cell, *_ = arrange(_A_STAGE, lanes, self._whole, HeaderRoom((1, 0)), GAP)
        return lanes > 2 and self._whole.camera(cell.pane.size).scale < _LEAST_SCALE_OF_MANY

    def _follow(self, change: Change) -> None:
        if change is Change.OPENED:
            self._reset()
            return
        self._whole = frame_scenes(spec.scene for spec in self._scene.specs)
        self._apply_defaults()

    def _apply_defaults(self) -> None:
        """Apply the default options that have changed, and keep the user's other choices."""
        scene = self._scene.source.scene
        old = self.defaults
        new = self.defaults = self._default_options()
        changed = {key: value for key, value in vars(new).items() if value != getattr(old, key)}
        if "plots" in changed and scene.plots is None:  # new default plots must not drop the user's choice
            chosen = set(self.options.plots)
            before = set(old.plots)
            after = set(new.plots)
            kept = (chosen - (before - after)) | (after - before)
            changed["plots"] = tuple(kind for kind in PLOTS if kind in kept)
        self.change(**changed)
