"""A look inside an actor's running coroutines."""

from __future__ import annotations

import inspect
import reprlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from sandbox.coroutines import Task, groups
from sandbox.motion.plans import Stretch
from sandbox.motion.routes import Leg
from sandbox.scene.errors import unknown
from sandbox.world import behaviours, feet, flying, guard_machine, pet_models, walker_models, walking
from sandbox.world.actor import Actor
from sandbox.world.scripts import Script, perform
from sandbox.world.verbs import Me

PANELS = ("coroutines", "quadratic")
_PLUMBING = str(Path(groups.__file__).parent)
_MOST_ROWS = 60


class Call(NamedTuple):
    """One suspended generator."""

    depth: int
    name: str
    frame: FrameType | None
    """None for a bare word in a race."""
    waits_for: str
    """Empty if it is waiting for the call below it."""


def calls_of(actor: Actor) -> list[Call]:
    """Its tasks as a tree, a walker's walk first."""
    if frame := actor.failed_in:
        return [Call(0, frame.f_code.co_name, frame, "failed")]
    tasks = sorted(actor.own_tasks, key=lambda task: task is not getattr(actor, "walk", None))
    return [call for task in tasks if not task.done for call in _calls(task, 0)][:_MOST_ROWS]


def _calls(task: Task, depth: int) -> Iterator[Call]:
    shown: list[tuple[str, FrameType | None]] = [
        (generator.__name__, frame)
        for generator in task.generators()
        if (frame := generator.gi_frame)
        and not frame.f_code.co_filename.startswith(_PLUMBING)
        and frame.f_code is not perform.__code__
    ] or [("", None)]
    waits_for = "next frame" if task.waiting_for is None else repr(task.waiting_for)
    for level, (name, frame) in enumerate(shown):
        yield Call(depth + level, name, frame, waits_for if level == len(shown) - 1 else "")
    for child in task.children:
        if not child.done:
            yield from _calls(child, depth + len(shown))


def main_line(calls: list[Call]) -> list[Call]:
    """From the first task down through its first children."""
    line: list[Call] = []
    for call in calls:
        if line and call.depth <= line[-1].depth:
            break
        line.append(call)
    return [call for call in line if call.frame]


def variables(frame: FrameType) -> list[tuple[str, str]]:
    return [
        (name, _shown(value))
        for name, value in frame.f_locals.items()
        if name != "_" and not inspect.isfunction(value)
    ]


def _shown(value: object) -> str:
    match value:
        case float():
            return f"{value:.4g}"
        case Actor() | Me():
            return value.name
        case Stretch():
            return f"{value.state}, {value.place.speed:.2f} to {value.end_speed:.2f} m/s in {value.duration:.2f} s"
        case Leg():
            return f"{value.length:.2f} m to {_shown(value.end.at)}, due at {value.due:.2f} m/s"
        case list() if value and isinstance(value[0], Stretch):
            return ", ".join(stretch.state for stretch in value)
        case tuple() if len(value) <= 4 and all(isinstance(each, float) for each in value):
            return f"({', '.join(map(_shown, value))})"
    text = reprlib.repr(value)
    return type(value).__name__ if text.startswith("<") else text


@lru_cache(maxsize=16)
def listing_named(name: str, script: Script | None) -> list[CodeType | type]:
    """What `show = ["name"]` puts beside the stage."""
    found: dict[str, list[CodeType | type]] = {
        function.__name__: [function.__code__]
        for module in (walker_models, pet_models, walking, feet, flying, behaviours)
        for function in vars(module).values()
        if inspect.isgeneratorfunction(function)
    }
    found["guard"].append(behaviours.check.__code__)
    found["planned"].append(walker_models.carry_out.__code__)
    found["guard_machine"] = [guard_machine.GuardMachine]
    if script:
        found |= {code.co_name: [code] for code in script.code.co_consts if isinstance(code, CodeType)}
    if name not in found:
        raise unknown("panel, model or behaviour", name, [*PANELS, *found])
    return found[name]
