"""Writes every actor's state at every frame as CSV."""

import csv
import io
import math
import re
from collections.abc import Sequence
from typing import TextIO

from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.gait import LEFT, RIGHT, FootPose
from sandbox.world.actor import AnyActor
from sandbox.world.pet import Pet
from sandbox.world.walker import WalkerActor

ACTOR_COLUMNS = ("t", "actor", "x", "y", "speed", "heading", "state")
WALKER_COLUMNS = ("anim_speed", "left_x", "left_y", "left_down", "right_x", "right_y", "right_down")
_NO_WALKER_CELLS = "," * len(WALKER_COLUMNS)


def write_trace(spec: LaneSpec, seconds: float, output: TextIO) -> None:
    """Only a name can need quoting, so the other cells are joined directly, in half the time that `csv` takes."""
    lane = sample_run(spec, poses=True)
    world = lane.world
    names = {name: _as_csv([as_text(name)]) for name in world.actors}
    for time in lane.run(seconds):
        if time == 0:  # the header waits for this, so that a script that fails at once prints nothing
            output.write(_as_csv(ACTOR_COLUMNS + WALKER_COLUMNS) + "\n")
        time_cell = str(time)
        rows = []
        for name, walker in world.walkers.items():
            rows.append(f"{time_cell},{names[name]},{_walker_cells(walker, time)}\n")
        for name, pet in world.pets.items():
            rows.append(f"{time_cell},{names[name]},{_pet_cells(pet, time)}\n")
        output.write("".join(rows))


def _walker_cells(walker: WalkerActor, time: float) -> str:
    motion = _motion_cells(walker, time, walker.speed_at(time))
    left = _foot_cells(walker.foot_at(LEFT, time))
    right = _foot_cells(walker.foot_at(RIGHT, time))
    return f"{motion},{walker.state_at(time)!s},{walker.anim_speed_at(time)!s},{left},{right}"


def _pet_cells(pet: Pet, time: float) -> str:
    speed = pet.speed_at(time)
    return f"{_motion_cells(pet, time, speed)},{pet.state_at_speed(speed)}{_NO_WALKER_CELLS}"


def _motion_cells(actor: AnyActor, time: float, speed: float) -> str:
    x, y = actor.position_at(time)
    heading = math.remainder(actor.facing_at(time), 360)  # from -180 to 180
    return f"{x!s},{y!s},{speed!s},{heading!s}"


def _foot_cells(foot: FootPose) -> str:
    x, y = foot.at
    return f"{x!s},{y!s},{int(foot.down)}"


def _as_csv(cells: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue()


def as_text(cell: str) -> str:
    """Escape a user's text so that a spreadsheet won't run it as a formula, even one that splits at semicolons."""
    cell = "".join(letter if letter.isprintable() else " " for letter in cell)
    # An apostrophe goes before =, +, @ or -, at the start of the cell or after a semicolon.
    return re.sub(r'(?:^|(?<=;))(?=[ "]*[=+@-])', "'", cell)
