"""Trials: runs of one actor on chosen input, in the user's scene or on test ground."""

import math
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from sandbox.extras.fit.samples import Numbers, Points, tick_for, usual_frame
from sandbox.lanes.frames import frame_times
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.barriers import SKIN
from sandbox.motion.geometry import as_point
from sandbox.scene.load import Source
from sandbox.scene.model import CAMERA
from sandbox.scene.rates import Rate
from sandbox.scene.takes import Push, Take
from sandbox.scene.walls import WallSettings
from sandbox.world.world import World

Result = TypeVar("Result")
Sliced: TypeAlias = Generator[None, None, Result]
"""A job that yields often, so that the window can run a little of it in each frame."""
Moves: TypeAlias = Sequence[tuple[float, complex]]
"""Pushes of the stick, each with the seconds for which it is held."""

Box: TypeAlias = tuple[float, float, float, float]
"""A wall's left, top, width and height, measured from where the player starts."""

FAR = 2000
"""The test ground reaches this many metres each way."""
LONG_RUN = 8.0
"""The seconds of a player's long run, in which stamina runs out and a small error of speed shows."""
DIAGONAL = (1 + 1j) / math.sqrt(2)
KEY_DIRECTIONS = (1, -1, 1j, -1j, DIAGONAL, -DIAGONAL, DIAGONAL * 1j, -DIAGONAL * 1j)
LIVELY: Moves = (
    *((0.2, 0), (0.4, 1), (0.7, -1), (0.3, 1), (0.3, 1j), (0.6, -1j), (0.3, 1j), (0.6, 0)),
    *((2, 1), (2.5, 0), (1.5, 1j), (1, -1j), (1.2, -1), (0.8, 1), (0.7, 0)),
    *((0.1, -1), (0.3, 0), (0.1, -1j), (0.3, 0), (0.2, -1), (0.4, 0)),
    *((2.5, -DIAGONAL), (0.8, DIAGONAL * 1j), (1, DIAGONAL), (2.5, 0), (1.2, 0.4), (0.8, 0.4j), (1, 0)),
)
"""Stick input for a test run. It has both axes, diagonals, reversals, short taps, a half push and long stops."""
_SAMPLED_FRAMES = 2000
_MOMENT = 1e-5
ACTOR = "actor"
_LEADER = "leader"
_FLOOR = "floor"


class Observed(NamedTuple):
    """What was observed of an actor in each frame of a run."""

    times: Numbers
    inputs: Points
    positions: Points


class Trial(NamedTuple):
    """A run in which an actor is watched, first with the user's model and then with each fitted model."""

    spec: LaneSpec
    actor: str
    seconds: float

    def changed(self, **settings: Any) -> "Trial":
        """Return the trial with other settings for its actor. The settings must have been checked already."""
        scene = self.spec.scene
        table = scene.table_of(self.actor)
        actor = scene.actor(self.actor).model_copy(update=settings)
        update = actor if table == CAMERA else getattr(scene, table) | {self.actor: actor}
        return self._replace(spec=replace(self.spec, scene=scene.model_copy(update={table: update})))

    def at_each_step(self) -> "Trial":
        """Return the trial with one frame for each step of its actor's model, which may be on a fixed step."""
        tick = self.spec.scene.actor(self.actor).tick
        return self._replace(spec=replace(self.spec, rate=Rate(tick))).changed(tick=None) if tick else self

    def frames(self) -> Iterator[tuple[World, float]]:
        """Run the trial, and yield its world and the time at each frame.

        Only whole frames run, as a short one misjudges a model that ignores dt.
        """
        lane = sample_run(self.spec)
        lane.fix_rate(self.spec.rate)
        for time in lane.run(math.inf):
            yield lane.world, time
            if lane.upcoming > self.seconds + 1e-9:
                return

    def watched(self) -> Sliced[Observed]:
        """Run the trial and record the actor."""
        rows: list[tuple[float, complex, complex]] = []
        for world, time in self.frames():
            if self.actor in world.pets:
                given = complex(*world.pets[self.actor].leader.position_at(time))
            elif rows:
                given = world.controllers[self.actor].pad.sticks.at(rows[-1][0])
            else:
                given = 0j
            rows.append((time, given, complex(*world.actors[self.actor].position_at(time))))
            yield
        return Observed(*map(np.array, zip(*rows, strict=True)))


def pushes_for(moves: Moves) -> list[Push]:
    starts = np.cumsum([0, *(seconds for seconds, _ in moves)]).tolist()
    return [
        Push(at, complex(stick)) for at, stick in zip(starts, [*(each for _, each in moves), 0], strict=True)
    ]


def behind_a_leader(
    trial: Trial, home: complex, speed: float, moves: Moves, teleports: Mapping[float, complex] | None = None
) -> Trial:
    """Return a trial in which the follower's leader makes those moves, at that top speed.

    `teleports` has the place to which he goes at each of some times.
    """
    leader = {"model": "player", "route": [[*as_point(home)]], "top_speed": speed}
    data = {
        "walker": {_LEADER: leader | {"accel": 12 * speed, "brake": 12 * speed}},
        "pet": {ACTOR: {}},
        "cue": _teleport_cues(trial, _LEADER, teleports or {}),
    }
    return _on_test_ground(trial, data, _LEADER, pushes_for(moves)).changed(follows=_LEADER, start=None)


def landed(trial: Trial) -> Sliced[Trial]:
    """Return the trial with its player starting where he settles, since his code may have a floor of its own."""
    scene = trial.spec.scene
    alone = Trial(replace(trial.spec, scene=scene.model_copy(update={"cue": []}), played=()), trial.actor, 3)
    *_, before, last = (yield from alone.changed(behaviour=None).at_each_step().watched()).positions.tolist()
    start = scene.walker[trial.actor].route[0].model_copy(update={"at": as_point(last)})
    return trial.changed(route=[start]) if before == last else trial


def on_open_ground(
    trial: Trial,
    pushes: Sequence[Push],
    floor_goes: float | None = None,
    walls: Sequence[Box] = (),
    teleports: Mapping[float, complex] | None = None,
) -> Trial:
    """Return a trial in which the player is given those pushes, with only those walls round him.

    In side view he stands on a long floor, which goes at `floor_goes`. `teleports` are measured from his start.
    """
    scene = trial.spec.scene
    x, y = scene.walker[trial.actor].route[0].at
    places = {time: complex(x, y) + away for time, away in (teleports or {}).items()}
    data: dict[str, Any] = {
        "walker": {ACTOR: {"model": "player", "route": [[x, y]]}},
        "wall": [{"box": [x + left, y + top, width, height]} for left, top, width, height in walls],
        "cue": _teleport_cues(trial, ACTOR, places),
    }
    if scene.view == "side":
        data["view"] = "side"
        far = FAR * scene.metre
        data["wall"].append({"box": [x, y + far, 1, 1]})  # he would start again far below every wall
        if floor_goes is None:
            data["wall"].append({"box": _floor(trial)})
        else:
            trapdoor = {"from": [x - far, y + SKIN], "to": [x + far, y + SKIN], "closed": True}
            data["door"] = {_FLOOR: trapdoor}
            data["cue"].append({"at": floor_goes, "open": _FLOOR})
    return _on_test_ground(trial, data, ACTOR, pushes)


def with_a_floor(trial: Trial) -> Trial:
    """Return the trial with an endless floor added under the player's start."""
    scene = trial.spec.scene
    floor = WallSettings.model_validate({"box": _floor(trial)}, context={"metre": scene.metre})
    scene = scene.model_copy(update={"wall": [*scene.wall, floor]})
    vars(scene).pop("walls", None)  # the copy has the walls that the original had worked out
    return trial._replace(spec=replace(trial.spec, scene=scene))


def _floor(trial: Trial) -> list[float]:
    scene = trial.spec.scene
    x, y = scene.walker[trial.actor].route[0].at
    far = FAR * scene.metre
    return [x - far, y, 2 * far, scene.metre]


def _teleport_cues(trial: Trial, walker: str, places: Mapping[float, complex]) -> list[dict[str, Any]]:
    """Return cues that each fire just after a frame, since a per-frame model acts on one for all of the next frame."""
    frames = on_frames(trial, [Push(time, 0j) for time in places])
    return [
        {"at": frame.time + _MOMENT, "teleport": walker, "to": [*as_point(place)]}
        for frame, place in zip(frames, places.values(), strict=True)
    ]


def _on_test_ground(trial: Trial, data: dict[str, Any], steered: str, pushes: Sequence[Push]) -> Trial:
    scene = trial.spec.scene
    kind = trial.spec.scene.kind_of(trial.actor)
    take = {"at": 0, "steer": steered, "take": Take(tuple(on_frames(trial, pushes)))}
    unit = {"pixels_per_metre": scene.pixels_per_metre} if scene.pixels_per_metre else {}
    ground = Source(data | unit | {"cue": [take, *data.get("cue", ())]}).scene
    ground = ground.model_copy(update={kind: {ACTOR: scene.actor(trial.actor)}})
    spec = replace(trial.spec, scene=ground, played=(), against=None)
    return Trial(spec, ACTOR, pushes[-1].time).changed(behaviour=None)


def on_frames(trial: Trial, pushes: Iterable[Push]) -> Iterable[Push]:
    """Delay each push to the next frame or tick, which is when a per-frame model first sees it."""
    frames = frame_times(trial.at_each_step().spec.rate, 0.0, 0.0, trial.spec.seed)
    frame = 0.0
    for push in pushes:
        while frame < push.time - 1e-6:
            frame = next(frames)
        yield push._replace(time=frame)


def tick_at(spec: LaneSpec) -> float:
    """Return the rate of the fixed step that stands in for a lane's frames, which may be uneven."""
    if not isinstance(spec.rate.value, str):
        return spec.rate.value
    times = islice(frame_times(spec.rate, 0.0, 0.0, spec.seed), _SAMPLED_FRAMES)
    return tick_for(usual_frame(np.fromiter(times, float)))
