"""Edit mode: whether it is on, its tool, and the changes that its tools and its panel share."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from sandbox.app.editor.starts import with_free_starts, with_start
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.state.selection import Part, Selection
from sandbox.app.state.transport import Transport
from sandbox.app.state.viewport import Viewport
from sandbox.app.widgets.rows import Rows
from sandbox.app.widgets.ui import AtPoint, Ui
from sandbox.extras_table import load_extra
from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_SECONDS
from sandbox.files.numbers import as_list, tidy
from sandbox.lanes.playback import Playback
from sandbox.motion.geometry import Point
from sandbox.scene import edits
from sandbox.scene.cues import Cue
from sandbox.scene.model import CAMERA, Scene
from sandbox.scene.overrides import Data, with_value
from sandbox.scene.played_cues import keep_cues
from sandbox.scene.renaming import REFERENCES, renamed
from sandbox.view.cast import COLOURS, actor_colours
from sandbox.view.lanes_view import Cell
from sandbox.view.style import hex_code

GRID = 0.5
"""The editor's grid size in metres. In a level, the grid is half a tile instead."""
_FINE_GRID = 0.01
"""With no snapping, a point is still rounded to this many metres, so that the scene's numbers stay short."""
_WHOLE_UNITS_FROM = 4
"""With at least this many of the scene's units to a metre, whole units are fine enough for the grid."""
_THINNEST_WALL = 1e-6
"""A side no longer than this is only a rounding error, and the wall would have no area."""
_LATEST_PLAYED_CUE = 100 * MAX_SECONDS
"""The window may play on past the longest scene, so a played cue may be far later than that."""


class Tool:
    """What the pointer does on the stage. Positions are in pixels."""

    hint = ""
    has_panel = False
    """Whether it fills the side panel itself, with `draw_panel`, in place of the editor's rows."""

    def draw_panel(self, rows: Rows) -> None:
        raise NotImplementedError

    def click(self, cell: Cell, pixel: Point) -> None:
        raise NotImplementedError

    def right_click(self, cell: Cell, pixel: Point) -> None:
        raise NotImplementedError

    def drag(self, cell: Cell, origin: Point, gesture: Hashable) -> AtPoint | None:
        """Begin a drag at `origin`. Return the function that handles its moves, or None if nothing is there."""
        raise NotImplementedError

    def clicks_at(self, cell: Cell, pixel: Point) -> bool:
        """Return whether a press at `pixel` may be a click. If not, it begins a drag at once."""
        return True

    def draw(self, ui: Ui, cell: Cell, hovered: bool) -> None:
        raise NotImplementedError


class Editor:
    def __init__(
        self,
        scene: OpenScene,
        selection: Selection,
        transport: Transport,
        viewport: Viewport,
        notices: Notices,
    ) -> None:
        self.open_scene = scene
        self.selection = selection
        self.transport = transport
        self._viewport = viewport
        self._notices = notices
        self.active = False
        self.snap = True
        self.tool: Tool | None = None
        """The tool that was picked for a single use, such as drawing a door."""
        self._renames: list[tuple[str, str, str]] = []
        scene.listeners.append(self._follow_renames)
        scene.listeners.append(self._drop_panel)

    @property
    def scene(self) -> Scene:
        """The scene that is being edited, without any lane's own settings."""
        return self.open_scene.source.scene

    @property
    def playback(self) -> Playback:
        return self.open_scene.playback

    @property
    def selected(self) -> Part | None:
        """The selected part, or None if there is none or an undo or a reload has removed it."""
        part = self.selection.part
        if part and self._exists(part):
            return part
        return None

    def _exists(self, part: Part) -> bool:
        scene = self.scene
        if part.kind == "waypoint":
            return part.name in scene.walker and part.number < len(scene.walker[part.name].route)
        if part.kind == "door":
            return part.name in scene.door
        if part.kind == "wall":
            return part.number < len(scene.wall)
        if part.kind == "cue":
            return part.number < len(scene.cue)
        return part.number < len(self.playback.played)

    def toggle(self) -> None:
        self.active = not self.active
        self.tool = None
        self.selection.part = None
        self._viewport.hold_still(self.active)
        if self.active:
            self.open_scene.keep_takes()  # the panel's list of cues must include the take
            self._viewport.panel = "tune"
            self.open_scene.only_tried = False
            self.transport.previewer.forget_previous_run()

    @property
    def step(self) -> float:
        """The size of the grid that a dragged point snaps to. In a scene in pixels, it is a whole number of them."""
        scene = self.scene
        snaps = self.snap and self.active
        if snaps and scene.level:
            tile = scene.level.loaded.tile_size
            if tile:
                return tile * scene.level_scale / 2
        metres = GRID if snaps else _FINE_GRID
        size = metres * scene.metre
        if scene.metre >= _WHOLE_UNITS_FROM:
            return max(round(size), 1)
        return size

    def steps(self, metres: float) -> float:
        """Return a length in the scene's unit, rounded to the grid."""
        count = round(metres * self.scene.metre / self.step)
        return tidy(max(count, 1) * self.step)

    def set_wall(self, index: int, corner: Point, opposite: Point, gesture: Hashable = None) -> None:
        """Add or change a wall, and select it. While it would have no area, it stays as it is."""
        width = abs(corner[0] - opposite[0])
        height = abs(corner[1] - opposite[1])
        if min(width, height) > _THINNEST_WALL:
            data = edits.set_wall(self.open_scene.data, index, corner, opposite)
            self.open_scene.edit(data, gesture)
            self.selection.select(Part("wall", "", index))

    def set_view(self, view: str) -> None:
        """Choose the scene's view. A side view with no walls gets a floor, so that nobody falls for ever."""
        scene = self.scene
        data = with_value(self.open_scene.data, ("view",), view)
        if view == "side" and not (scene.walls or scene.level):
            waypoints = [point.at for walker in scene.walker.values() for point in walker.route]
            xs, ys = zip(*waypoints, strict=True)
            margin = self.steps(8)
            depth = self.steps(1)
            top_left = (min(xs) - margin, max(ys))
            bottom_right = (max(xs) + margin, max(ys) + depth)
            data = edits.set_wall(data, 0, top_left, bottom_right)
        self.edit_surroundings(data)

    def edit_surroundings(self, data: Data) -> None:
        """Make an edit that changes the view or the level's walls, and fit the players to it."""
        if data == self.open_scene.data:
            return
        walker = self.selection.actors[0]
        if self.scene.level and walker in self._players:
            refitted = load_extra("maker", "players from maps")
            data = refitted(self.open_scene.source, data, walker)
        self.edit_starts(data)

    def edit_starts(self, data: Data) -> None:
        """Make an edit that may move a start or bury it in a wall. A level then plays from its start."""
        edited = replace(self.open_scene.source, data=data)
        self.open_scene.edit(with_free_starts(edited, self._players))
        if self.scene.level:
            self.playback.seek(0.0)

    @property
    def _players(self) -> set[str]:
        return self.playback.lanes[0].world.controllers.keys() & self.scene.walker.keys()

    def move(self, part: Part, to: Point, gesture: Hashable) -> None:
        """Move a waypoint, a cue's point or one end of a door."""
        data = self.open_scene.data
        if part.kind == "waypoint" and part.number == 0:
            self.open_scene.edit(with_start(data, part.name, to), gesture)
        elif part.kind == "waypoint":
            self.open_scene.edit(edits.move_waypoint(data, part.name, part.number, to), gesture)
        elif part.kind == "cue":
            self.open_scene.set(("cue", part.number, "to"), as_list(to), gesture)
        else:
            self._move_door_end(part, to, gesture)

    def _move_door_end(self, part: Part, to: Point, gesture: Hashable) -> None:
        data = self.open_scene.data
        moved_end = ("from", "to")[part.number]
        other_end = ("to", "from")[part.number]
        fixed = data["door"][part.name][other_end]
        point = as_list(to)
        if data.get("view") == "side":  # it has no slopes, so a door is upright or level
            x, y = fixed
            upright = abs(to[0] - x) < abs(to[1] - y)
            if upright:
                point = [x, point[1]]
            else:
                point = [point[0], y]
        if point != fixed:  # a door's two ends must differ
            self.open_scene.set(("door", part.name, moved_end), point, gesture)

    def retime(self, part: Part, value: float, gesture: Hashable) -> None:
        """Give a cue another time, delay or distance, whichever it has."""
        if part.kind == "played":
            if not 0 <= value <= _LATEST_PLAYED_CUE:
                raise BadInput("A cue's time must be 0 or more.")
            played = list(self.playback.played)
            played[part.number] = played[part.number].model_copy(update={"at": value})
            self.playback.set_played(played)
            return
        cue = self.scene.cue[part.number]
        if cue.when:
            keys = ["when", "distance"]
        elif cue.after is None:
            keys = ["at"]
        else:
            keys = ["after"]
        self.open_scene.set(("cue", part.number, *keys), value, gesture)

    def delete_selected(self) -> None:
        if self.active and self.selected:
            self.delete(self.selected)

    def delete(self, part: Part) -> None:
        data = self.open_scene.data
        playback = self.playback
        match part:
            case Part("played", _, number):
                playback.set_played([cue for index, cue in enumerate(playback.played) if index != number])
            case Part("waypoint", name, number):
                self.open_scene.edit(edits.delete_waypoint(data, name, number))
            case Part("wall", _, number):
                self.open_scene.edit(edits.delete_wall(data, number))
            case Part("cue", _, number):
                self.open_scene.edit(edits.delete_cue(data, number))
            case Part("door", name, _):
                self.open_scene.edit(edits.delete_named(data, "door", name))
        self.selection.part = None

    def add_pet(self) -> None:
        """Add a pet behind the pet that the user has put in focus, or else behind the walker."""
        focus = self.selection.focus
        if focus and focus in self.scene.pet:
            leader = focus
        else:
            leader = self.selection.actors[0]
        data, name = edits.add_pet(self.open_scene.data, leader)
        self.open_scene.edit(data)
        self.selection.focus_on(name)

    def set_leader(self, follower: str, leader: str) -> None:
        kind = self.scene.table_of(follower)
        self.open_scene.edit(edits.set_setting(self.open_scene.data, kind, follower, "follows", leader))
        self.selection.focus_on(follower)

    def add_camera(self) -> None:
        camera: Data = {}
        if len(self.scene.walker) > 1:
            camera["follows"] = self.selection.actors[0]
        camera["time"] = 1.1
        self.open_scene.set((CAMERA,), camera)
        self.selection.focus_on(CAMERA)

    def delete_actor(self, name: str) -> None:
        before = self.scene
        data = edits.delete_named(self.open_scene.data, before.table_of(name), name)
        # Default colours go by order, so pin those that the deletion would shift.
        if len(before.actors) <= len(COLOURS):
            after = replace(self.open_scene.source, data=data).scene
            old_colours = actor_colours(before)
            for other, colour in actor_colours(after).items():
                if colour != old_colours[other] and other != CAMERA:
                    path = (after.kind_of(other), other, "colour")
                    data = with_value(data, path, hex_code(old_colours[other]))
        self.open_scene.edit(data)

    def rename(self, kind: str, old: str, new: str) -> None:
        """Rename an actor or a door, in the scene and in every step of a lesson."""
        new = new.strip()
        self._renames += [(kind, old, new), (kind, new, old)]
        self.open_scene.change(lambda document: document.edit(renamed(document.source.data, kind, old, new)))
        if self.selection.part and self.selection.part.name == old:
            self.selection.part = self.selection.part._replace(name=new)
        if self.selection.focus == old:
            self.selection.focus_on(new)
        if self.open_scene.script and old in self.open_scene.script.text:
            self._notices.tell(f"{self.open_scene.script.path.name} may still speak of {old}.")

    def add_cue(self, **action: Any) -> None:
        """Add a cue at the playhead, and select it."""
        cue = Cue(at=round(self.playback.playhead.time, 2), **action)
        self.open_scene.edit(keep_cues(self.open_scene.data, [cue]))
        self.selection.select(Part("cue", "", len(self.scene.cue) - 1))

    def keep_played(self) -> None:
        playback = self.playback
        played = [cue for cue in playback.runs[0].played if not cue.take]
        if not played:
            raise BadInput("Nothing has been played yet: clicks and switches of rate become cues.")
        self.open_scene.edit(keep_cues(self.open_scene.data, played))
        playback.set_played(())
        self._notices.tell("The played cues are part of the scene now. Save to keep them.")

    def _drop_panel(self, change: Change) -> None:
        """Put down a tool that has its own panel when its level is no longer the one in the window."""
        if not (self.tool and self.tool.has_panel):
            return
        if change is Change.OPENED or not self.scene.level:
            self.toggle()

    def _follow_renames(self, _: Change) -> None:
        """Apply a rename, or its undoing, to the played cues, which are not part of the scene."""
        playback = self.playback
        for kind, old, new in self._renames:
            names = getattr(self.scene, kind)
            if old in names or new not in names:
                continue
            if any(old in vars(cue).values() for cue in playback.played):
                playback.set_played([_renamed(cue, kind, old, new) for cue in playback.played])


def _renamed(cue: Cue, kind: str, old: str, new: str) -> Cue:
    changes = {key: new for key in REFERENCES[kind] if getattr(cue, key, None) == old}
    return cue.model_copy(update=changes)
