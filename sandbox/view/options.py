"""The options for how a run is shown."""

from __future__ import annotations

import math
from dataclasses import dataclass

from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point
from sandbox.scene.lessons import LessonStep
from sandbox.scene.model import Scene
from sandbox.view.camera import Framing


@dataclass(frozen=True)
class ViewOptions:
    """Options for how a run is shown. None of them changes the motion."""

    overlay: bool = False
    plots: tuple[str, ...] = ("speed",)
    show: tuple[str, ...] = ()
    follow: bool = False
    focus: str | None = None
    lecture: bool = False
    lane: int | None = None
    """The index, from 0, of the lane that the side panels describe."""
    text_size: float = 1.0
    labels: tuple[str, ...] = ()
    """Labels that replace those of the first lanes."""
    lap: float = math.inf
    """The length of a looping recording, in seconds. All animation repeats after it."""
    hide: tuple[str, ...] = ()
    """Parts to leave out, besides those that the scene hides."""
    readout: str | None = None
    """If set, the picture has a recording's simple look: each lane shows only this readout, or none for ""."""
    step: LessonStep | None = None
    """The lesson's step, whose title goes with the caption, and which may be a card."""
    lag: Point = (0.0, 0.0)
    """A view that follows the walker has room for a pet that is this many metres from him, along x and y."""
    camera_band: Framing | None = None
    """A view through the scene's camera keeps that camera's whole width, but may crop its height to this band."""
    limits: Bounds | None = None
    """A view that follows the walker stays within these, so it pans only as far as it must."""

    @classmethod
    def of(cls, scene: Scene, drift: bool = False) -> ViewOptions:
        """Return the scene's own options. `drift` adds that to the usual plots, which only a lesson keeps."""
        usual = ["height" if scene.view == "side" else "speed", *["drift"] * drift]
        plots = usual if scene.plots is None else scene.plots
        follow = scene.camera != "fit" and not scene.zoom
        return cls(scene.overlay, tuple(plots), tuple(scene.show), follow, scene.focus, bool(scene.step))
