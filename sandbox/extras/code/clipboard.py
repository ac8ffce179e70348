"""The Export menu: the tuning as code or as numbers, on the clipboard or in a file."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sandbox.app.files.copying import copy_text
from sandbox.app.session import Session
from sandbox.app.state.jobs import SlicedJob
from sandbox.app.widgets.popups import Item, Menu, ask_for_text, radio_items, submenu
from sandbox.app.widgets.rows import parse_number
from sandbox.app.widgets.ui import Strip
from sandbox.extras.code.scale import Scale
from sandbox.files.errors import within
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.fields import flatten
from sandbox.scene.model import Scene
from sandbox.scene.presets import describe_preset
from sandbox.scripts.script import catalogue_of

if TYPE_CHECKING:  # the exporters are imported when they are first used, so that the window opens sooner
    from sandbox.extras.code.languages import Language

NUMBERS = "Numbers for any engine"
_NUMBERS_FILE = "tuning.txt"
_MOST_NOTES = 3
"""A notice has room for this many notes on what the code leaves out."""
_ASKED = {
    "metre": "How many of your game's units make a metre. Leave it at 1 for a game in metres.",
    "unit": "In Unity, your sprites' Pixels Per Unit. Leave it at 1 for a game in pixels.",
}


class Clipboard:
    def __init__(self, session: Session) -> None:
        self._ui = session.ui
        self._scene = session.scene
        self._selection = session.selection
        self._notices = session.notices
        self._jobs = session.jobs
        self._scale = Scale()
        self._actor: str | None = None
        """The one actor whose code is exported, or None for all."""
        self._to_file = False
        self._saved: dict[tuple[Path, str], Path] = {}
        """Where each scene's export was last saved, by its usual file name."""

    def draw(self, strip: Strip) -> None:
        place = strip.right(100)
        tip = "Copy or save this tuning as code or numbers for your own game"
        self._ui.button("Export", place, partial(self.open_menu, place), tip=tip, menu=True)

    def open_menu(self, anchor: pygame.Rect) -> None:
        from sandbox.extras.code.languages import LANGUAGES

        def choose(actor: str | None) -> None:
            self._actor = actor
            self.open_menu(anchor)

        def send_to(to_file: bool) -> None:
            self._to_file = to_file
            self.open_menu(anchor)

        names = (None, *self._selection.scene.actors)
        if self._actor not in names:
            self._actor = None
        actors = radio_items({each: each or "All actors" for each in names}, self._actor, choose)
        numbers = Item(NUMBERS, self.copy_numbers, hint="Ctrl+C")
        export_code: Callable[[Language, bool], None] = self._export_code
        if self._to_file:
            numbers = Item(NUMBERS, self._save_numbers)
            export_code = self._save_code
        unit, now = self._unit()
        languages = LANGUAGES.values()
        items = [
            *radio_items({False: "Copy to the clipboard", True: "Save to a file"}, self._to_file, send_to),
            Item("THE TUNING"),
            numbers,
            Item("THE MOTION AND THE TUNINGS"),
            submenu(self._ui, anchor, "Code for", actors),
            *(Item(each.label, partial(export_code, each, False)) for each in languages),
            Item("FOR A PROJECT THAT HAS THE MOTION"),
            *(Item(f"{each.label}: tunings only", partial(export_code, each, True)) for each in languages),
            Item("THE CODE'S UNITS"),
            Item(f"Pixels per {unit}…", self._ask_scale, hint=now),
        ]
        self._ui.open(Menu(anchor, items))

    def copy_numbers(self) -> None:
        self._export_numbers(None)

    def _save_numbers(self) -> None:
        self._ask_for_file(_NUMBERS_FILE, None, self._export_numbers)

    def _save_code(self, language: Language, tunings_only: bool) -> None:
        tunings_for = None
        if tunings_only:
            tunings_for = language
        self._ask_for_file(language.file, tunings_for, partial(self._export_code, language, tunings_only))

    def _ask_for_file(
        self, usual_name: str, tunings_for: Language | None, export: Callable[[Path], object]
    ) -> None:
        from sandbox.extras.code.file_dialog import ask_for_file

        def remember_and_export(path: Path) -> None:
            self._saved[key] = path
            export(path)

        key = self._scene.document.source.path, usual_name
        suggested = self._saved.get(key, Path(usual_name))
        ask_for_file(self._ui, self._scene, suggested, tunings_for, remember_and_export)

    def _export_numbers(self, path: Path | None) -> None:
        label = "Measuring the tuning against each engine's own follower"
        self._jobs.sliced[self, path] = SlicedJob(label, self._measure(self._spec(), self._holds(), path))

    def _export_code(self, language: Language, tunings_only: bool, path: Path | None = None) -> None:
        """Write the code to the file at `path`, or else copy it."""
        from sandbox.extras.code.assembly import Code, code_for
        from sandbox.extras.code.destination import save, scale_for
        from sandbox.extras.code.exported_scene import ExportedScene
        from sandbox.extras.code.file_dialog import open_file
        from sandbox.files.outputs import Output

        exact = self._exact_lane()
        spec = self._spec()
        if exact is not None:
            spec = self._scene.playback.runs[exact]
        lanes_differ = any(each.scene != spec.scene for each in self._scene.specs)
        other_lanes = self._selection.lane is None and exact is None and lanes_differ
        sets = _follower_settings(spec.scene)
        holds = self._holds(exact)
        exported = ExportedScene(spec, self._scene.source, sets, other_lanes, self._actor, holds=holds)
        scale = self._scale

        def describe(code: Code) -> str:
            parts = [language.label]
            if holds:
                parts.append(holds)
            if exported.actor:
                parts.append(f"{exported.actor} alone")
            if exact is not None:
                parts.append(f"from lane {exact + 1}")
            if tunings_only:
                parts.append("tunings only")
            return ", ".join([*parts, f"in {code.scale}"])

        def copy(code: Code) -> None:
            done = copy_text(code.text, Path(language.file), describe(code))
            self._tell(done, code.notes, bad=not code.has_every_actor)

        if not path:
            self._jobs.sliced.pop(
                (self, None), None
            )  # or its numbers would replace the code on the clipboard
            self._jobs.run(
                "Writing the code", partial(code_for, exported, language, scale, tunings_only), copy
            )
            return

        existing = None
        if tunings_only:
            existing = open_file(self._scene, path, language)
        if existing and scale == Scale():  # a file keeps its units, unless the user has chosen some
            scale = scale_for(exported, existing, None, None)

        def write() -> Code:
            with within(path.name):
                code = code_for(exported, language, scale, tunings_only, existing)
            save(code.text, Output(path), existing)
            return code

        def report(code: Code) -> None:
            self._tell(f"Saved {path}: {describe(code)}.", code.notes, bad=not code.has_every_actor)

        self._jobs.run(f"Saving {path.name}", write, report)

    def _exact_lane(self) -> int | None:
        """Return the lane to export.

        With none selected, it is the last that makes a per-frame actor exact, as a fit does.
        """
        catalogue = catalogue_of(self._scene.script)
        lanes = [spec.scene for spec in self._scene.specs]
        shared, *counts = (
            sum(catalogue.model_of(scene, name).exact for name in scene.actors if self._actor in (None, name))
            for scene in (self._selection.scene, *lanes)
        )
        best = max(reversed(range(len(lanes))), key=counts.__getitem__)
        return best if self._selection.lane is None and counts[best] > shared else None

    def _holds(self, lane: int | None = None) -> str:
        """Return the words that name the preset of a lane, or else of the tuning that the sliders show."""
        data = self._scene.data
        tables = data.get("lane") or [{}]
        if lane is None:
            lane = self._selection.lane
        if lane is None and len(tables) > 1:
            return describe_preset(data, {})
        return describe_preset(data, tables[lane or 0])

    def _spec(self) -> LaneSpec:
        """Return the spec of the lane that the sliders show, at its present frame rate and with the played cues."""
        playback = self._scene.playback
        lane = self._selection.lane or 0
        return replace(playback.runs[lane], scene=self._selection.scene, rate=playback.rate_of(lane))

    def _measure(self, spec: LaneSpec, holds: str, path: Path | None) -> Iterator[None]:
        from sandbox.extras.code.destination import save
        from sandbox.extras.code.numbers import as_numbers, measure
        from sandbox.files.outputs import Output

        what = ", ".join(filter(None, (NUMBERS, holds)))

        def put(text: str) -> None:
            if path:
                save(text, Output(path))
                self._tell(f"Saved {path}: {what}.")
            else:
                self._tell(copy_text(text, Path(_NUMBERS_FILE), what))

        measures = yield from measure(spec, self._selection.focus)
        self._jobs.run(
            "Finding each engine's nearest setting", partial(as_numbers, spec, measures, holds), put
        )

    def _tell(self, done: str, notes: Sequence[str] = (), bad: bool = False) -> None:
        sentences = [done, *notes[:_MOST_NOTES]]
        if len(notes) > _MOST_NOTES:
            sentences.append(f"The code lists {len(notes) - _MOST_NOTES} more.")
        self._notices.tell(" ".join(sentences), bad)

    def _unit(self) -> tuple[str, str]:
        """Return the unit whose length in pixels the user can give for this scene, and its present length."""
        if self._selection.scene.pixels_per_metre:
            return "unit", f"{self._scale.pixels_per_unit:g}"
        return "metre", f"{self._scale.factor:g}"

    def _ask_scale(self) -> None:
        def take(typed: str) -> None:
            pixels = parse_number(typed)
            self._scale = Scale(pixels) if unit == "metre" else Scale(pixels_per_unit=pixels)
            self._notices.tell(f"Code is now exported in {self._scale.for_scene(self._selection.scene, 1)}.")

        unit, now = self._unit()
        ask_for_text(self._ui, f"Pixels per {unit}", _ASKED[unit], "Use it", take, now)


def _follower_settings(scene: Scene) -> list[str]:
    """Return the followers' settings as --set values, since the scene's file may lack the window's changes."""
    of_the_model = {"model", "params", "time", "threshold", "tick"}
    return [
        f"{scene.key_of(name)}.{key}={value if key == 'model' else json.dumps(value, default=str)}"
        for name, pet in scene.followers.items()
        for key, value in flatten(pet.model_dump(include=of_the_model, exclude_defaults=True)).items()
    ]
