"""The one place where the core names the side features in `sandbox/extras`.

The core imports none of them. It looks a part up here when that is first used, so the window opens no later for them.
If a row is deleted, its command, button or kind of file is no longer offered.
"""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from sandbox.files.errors import BadInput

Role = Literal["command", "button", "opener", "reader", "maker", "words"]

MAP_SUFFIXES = (".tmx", ".tmj", ".ldtk", ".ldtkl", ".json", ".xml")
LEVEL_SUFFIXES = (*MAP_SUFFIXES, ".png")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".log", ".dat")
CAPTURE_SUFFIXES = (*TABLE_SUFFIXES, ".json", ".hml")


class Extra(NamedTuple):
    """One part of a side feature."""

    role: Role
    name: str
    where: str
    """Its module within `sandbox.extras`, and its name in that module."""
    suffixes: tuple[str, ...] = ()
    """The kinds of file that an opener takes."""

    def load(self) -> Any:
        return resolve_name(f"sandbox.extras.{self.where}")

    def takes(self, path: Path) -> bool:
        return path.suffix.lower() in self.suffixes


EXTRAS: list[Extra] = [
    # A command is a function for Typer.
    Extra("command", "fit", "fit.command:fit"),
    Extra("command", "code", "code.command:code"),
    Extra("command", "publish", "page.command:publish"),
    Extra("command", "grade", "grading.command:grade"),
    Extra("command", "import", "maps.command:import_file"),
    # A button is a class that is made from the window's `Session`, and draws itself in the tuning panel.
    Extra("button", "Make it exact", "fit.button:Fitter"),
    Extra("button", "Export", "code.clipboard:Clipboard"),
    Extra("button", "Level", "maps.panel:LevelPanel"),
    # The openers are offered a file in this order. Each is given the `Opener`, and returns whether it took the file.
    Extra("opener", "logs", "fit.opening:open_log", TABLE_SUFFIXES),
    Extra("opener", "maps and tables", "maps.opening:open_file", (*LEVEL_SUFFIXES, *CAPTURE_SUFFIXES)),
    # A reader returns plain data for a file that a scene refers to.
    Extra("reader", "levels", "maps.levels:load_level"),
    Extra("reader", "frame times", "tables.captures:load_capture"),
    # A maker starts a scene, for `sandbox new` or for a map that is given in place of a scene.
    Extra("maker", "scenes from maps", "maps.level_scenes:scene_for_level"),
    Extra("maker", "starts from maps", "maps.level_scenes:with_start_moved"),
    Extra("maker", "players from maps", "maps.refitting:refitted"),
    Extra("maker", "exercises", "grading.starting:start_exercise"),
    # This tells a lesson's table of words which phrases an extra shows, for `sandbox check`.
    Extra("words", "the page", "page.phrases:expect"),
]


def extras(role: Role) -> dict[str, Extra]:
    """Return the table's rows of one role, by name."""
    return {each.name: each for each in EXTRAS if each.role == role}


def load_extra(role: Role, name: str) -> Any:
    """Import a part that the user's request can't do without, or say that it is missing."""
    row = extras(role).get(name)
    if row is None:
        raise BadInput(f"this copy of Motion Sandbox lacks the extra for {name}")
    return row.load()
