"""A scene that is being edited: its undo history, and its file."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sandbox.files.errors import BadInput, within
from sandbox.files.text import MEGABYTE, SCENE_LIMIT, Text
from sandbox.files.writing import writing
from sandbox.scene.load import Source, parse_toml
from sandbox.scene.merging import Merged, merge
from sandbox.scene.overrides import Data, with_value
from sandbox.scene.paths import moved_to


class Document:
    def __init__(
        self, source: Source, saved: bool = True, fit: Callable[[Source], Source] = Source.checked
    ) -> None:
        """Every change passes through the function `fit`, which may refuse it. A source with no text is unsaved."""
        self.source = source
        self._fit = fit
        self._saved: Data | None = source.data if saved else None
        self.disposable: list[Data] = []
        """Versions of the data that hold none of the user's work, so that they need no saving."""
        self._undo: list[Data] = []
        self._redo: list[Data] = []
        self._gesture: Hashable = None
        self._lent_lanes = source.data.get("lane")
        """The lanes as they were opened, which may have come from --fps or --vs and not from the file."""

    @property
    def unsaved(self) -> bool:
        return self.source.data not in (self._saved, *self.disposable)

    @property
    def has_own_file(self) -> bool:
        return self.source.text is not None and not self.source.bundled

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def edit(self, data: Data, gesture: Hashable = None) -> None:
        """Replace the data, or raise and change nothing. The edits of one gesture, such as a drag, undo together."""
        if data == self.source.data:
            return
        edited = self._fit(replace(self.source, data=data))
        if gesture is None or gesture != self._gesture:
            self._undo.append(self.source.data)
        self.source = edited
        self._redo = []
        self._gesture = gesture

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def reload(self, source: Source) -> None:
        """Replace the scene by the file's present contents, as an edit that can be undone."""
        self.edit(source.data)
        self.source = source
        self._saved = source.data
        self._lent_lanes = source.data.get("lane")

    def take_level(self, source: Source) -> None:
        """Replace the scene by a copy whose level has been read again. That is not an edit."""
        if not self.unsaved:
            self._saved = source.data
        self.source = source

    def merged_with(self, source: Source) -> Merged:
        """Return the file's changes merged with the unsaved edits."""
        return merge(self._saved or {}, self.source.data, source.data, self._is_right)

    def take_merged(self, source: Source, merged: Merged) -> None:
        """Apply a merge as an edit, and count the file's contents, `source`, as what is saved."""
        self.edit(merged.data)
        self._rehome(self.source.path, source.text)
        self._saved = source.data

    def contents(self, path: Path) -> Text:
        """Return the text that saving the scene to `path` would write."""
        from sandbox.scene.save import to_toml, updated_toml  # tomlkit is slow to import

        data = self._data_for(path)
        text = self.source.text
        if not text:
            return Text(to_toml(data))
        has_lent_lanes = self._lent_lanes and self.source.data.get("lane") == self._lent_lanes
        if has_lent_lanes and path == self.source.path:
            # Lanes that came from --fps or --vs, and were not touched, must not replace the file's own.
            in_file = self._data_for(path, parse_toml(text.content))
            with_own_lanes = with_value(data, ("lane",), in_file.get("lane"))
            if self._is_right(with_own_lanes):
                data = with_own_lanes
        return text._replace(content=updated_toml(text.content, data))

    def save(self, path: Path, overwrite: bool = True) -> None:
        self.saved_as(self.write(path, overwrite))

    def write(self, path: Path, overwrite: bool = True) -> Source:
        """Write the file. This changes nothing in the document, so a copy can run it on another thread."""
        text = self.contents(path)
        data = self._data_for(path)
        with within(path):
            if len(text.encode()) > SCENE_LIMIT:
                raise BadInput(f"the scene would be over the limit of {SCENE_LIMIT // MEGABYTE} MB")
            # A file that would not load again must never replace the old one.
            Source(parse_toml(text.content), path, levels=self.source.levels).checked()
        with writing(path, overwrite) as temporary:
            temporary.write_bytes(text.encode())
        return Source(data, path, text)

    def saved_as(self, written: Source) -> None:
        """Note that `write` has finished. Edits that were made in the meantime stay unsaved."""
        if self._lent_lanes:
            self._lent_lanes = self._data_for(written.path, {"lane": self._lent_lanes})["lane"]
        data = self._data_for(written.path)
        if data != self.source.data:  # its paths have changed, so those in its history must change too
            undo = [self._data_for(written.path, each) for each in self._undo]
            redo = [self._data_for(written.path, each) for each in self._redo]
            self._undo = undo
            self._redo = redo
            self.source = replace(self.source, data=data)
        if written.path != self.source.path or written.data.get("lane") != self._lent_lanes:
            self._lent_lanes = None
        self._rehome(written.path, written.text)
        self._saved = written.data
        self.disposable = []

    def _rehome(self, path: Path, text: Text | None) -> None:
        """Change the source's path and text without validating it again, which takes seconds for a long route."""
        cached = vars(self.source)
        self.source = replace(self.source, path=path, text=text)
        for name in ("scene", "lanes"):
            if name in cached:
                vars(self.source)[name] = cached[name]

    def _is_right(self, data: Data) -> bool:
        """Return whether `fit` accepts the data just as it is."""
        with suppress(BadInput):
            fitted = self._fit(replace(self.source, data=data))
            return fitted.data is data
        return False

    def _data_for(self, path: Path, data: Data | None = None) -> Data:
        """Return the data, by default the scene's, with its paths as a file at `path` must write them."""
        source = self.source
        written = ""
        if source.text:
            written = source.text.content
        return moved_to(path.parent, data or source.data, source.path.parent, written)

    def _travel(self, back: list[Data], forth: list[Data]) -> None:
        """Go to the latest version in `back`, if there is one, and keep the present version in `forth`."""
        with suppress(IndexError):
            source = self._fit(replace(self.source, data=back[-1]))
            back.pop()
            forth.append(self.source.data)
            self.source = source
            self._gesture = None
