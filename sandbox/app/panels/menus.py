"""The menu of scenes and lessons."""

from functools import partial
from pathlib import Path

from sandbox.app.session import Session
from sandbox.app.widgets.popups import Item, Menu, submenu
from sandbox.scene.load import bundled_scenes, load_scene

_MOST_OWN = 8
"""The menu lists this many files of the current folder. "Open a file…" reaches the others."""


def open_scene_menu(session: Session) -> None:
    opener = session.opener
    anchor = session.ui.rect_of("scene")
    current = session.scene.source.path.absolute()

    bundled = [load_scene(path) for path in bundled_scenes().values()]
    bundled.sort(key=lambda source: source.name != "tour")  # the tour comes first
    places = []
    lessons = []
    for source in bundled:
        item = Item(
            source.title,
            partial(opener.open_source, source),
            on=source.path == current,
            hint=source.name,
            note=source.scene.description or "",
        )
        if source.scene.step:
            lessons.append(item)
        else:
            places.append(item)

    browse = partial(opener.browse, anchor, Path.cwd())
    items = [
        Item("PLACES TO PLAY"),
        *places,
        submenu(session.ui, anchor, "Lessons", lessons),
        Item("YOUR OWN"),
        Item("Open a file…", browse, note="Or drop a scene or a map on the window."),
    ]
    files = [path for path in sorted(Path().glob("*.toml")) if path.name != "pyproject.toml"]
    for path in files[:_MOST_OWN]:
        items.append(Item(path.name, partial(opener.open_path, path), on=path.absolute() == current))
    session.ui.open(Menu(anchor, items))
