"""Every port against `sandbox trace`. Each runtime is started once. With -s, the worst errors are printed."""

import json
import math
import shutil
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from sandbox.export.code.assembly import code_for
from sandbox.export.code.exported_scene import ExportedScene
from sandbox.export.code.languages import LANGUAGES
from sandbox.export.code.tunings import Scale
from sandbox.lanes.specs import lane_specs
from sandbox.motion.geometry import short_way
from sandbox.scene.load import Source
from tests.ports.cases import CASES
from tests.ports.orders import actors_of, orders_for, spec_of, trace_of
from tests.ports.runtimes import DRIVERS, TARGETS, run_in

RATES = (5, 60, "jitter")
BOUNDS = {
    "walker": 1e-6,
    "player": 1e-6,
    "speed": 1e-4,
    "heading": 1e-4,
    "arrival": 0,
    "follower": 0.005,
    "follower of a steady target": 1e-5,
    "follower with look-ahead": 0.005,
    "follower with look-ahead and dead zone": 0.04,
}


@cache
def runs():
    """The traces, and the orders for all of them."""
    traces, orders = {}, []
    for name, case in CASES.items():
        for fps in RATES:
            traces[name, fps] = trace = trace_of(spec := spec_of(case, fps), case.seconds)
            orders += orders_for(name, case, spec, [float(frame[0]["t"]) for frame in trace])
    return traces, "\n".join(map(json.dumps, orders))


def code_of(scene, target, scale, tunings_only):
    actors = [actors_of(name, case) for name, case in CASES.items() if case.scale == scale]
    walkers, pets = (
        {name: each for table in kind for name, each in table.items()} for kind in zip(*actors, strict=True)
    )
    source = Source({"walker": walkers, "pet": pets}, Path(f"{scene}.toml"))
    return code_for(
        ExportedScene(lane_specs(source)[0], source), LANGUAGES[target], Scale(scale), tunings_only
    ).text


def errors_in(case, frame, line):
    (hero, *followers), (x, y, speed, heading, arrived, *others) = frame, map(float, line.split())

    def off(row, x, y):
        return math.dist((float(row["x"]), float(row["y"])), (x / case.scale, y / case.scale))

    kind = "player" if case.data["walker"]["hero"].get("model") == "player" else "walker"
    yield kind, off(hero, x, y)
    yield "speed", abs(float(hero["speed"]) - speed / case.scale)
    yield "heading", 0 if case.about_turns else abs(short_way(float(hero["heading"]), heading))
    yield "arrival", kind == "walker" and arrived != (hero["state"] == "resting")
    for row, x, y in zip(followers, others[::2], others[1::2], strict=True):
        tuning, kind = case.followers[int(row["actor"])], "follower"
        if case.steady:
            kind += " of a steady target"
        elif "look_ahead" in tuning:
            kind += " with look-ahead and dead zone" if "dead_zone" in tuning else " with look-ahead"
        yield kind, off(row, x, y)


@pytest.mark.parametrize("target", TARGETS)
def test_it_moves_as_the_trace_does(target, tmp_path):
    """The cases in pixels are a second scene's tunings, in a file beside the first."""
    (traces, orders), file = runs(), Path(LANGUAGES[target].file)
    file.write_text(code_of("metres", target, 1, False), encoding="utf-8")
    file.with_stem("pixels").write_text(code_of("pixels", target, 32, True), encoding="utf-8")
    Path("orders.jsonl").write_text(orders)
    [driver] = DRIVERS.glob(f"[dD]rive{file.suffix}")
    lines = run_in(target, Path(shutil.copy(driver, tmp_path)))

    worst, beyond = defaultdict(float), {}
    frames = [(name, fps, frame) for (name, fps), trace in traces.items() for frame in trace]
    for (name, fps, frame), line in zip(frames, lines, strict=True):
        for kind, error in errors_in(CASES[name], frame, line):
            worst[kind] = max(worst[kind], error)
            if not error <= BOUNDS[kind]:
                beyond.setdefault(f"{name} at {fps} FPS: {kind}", f"{error:.3g} off at {frame[0]['t']} s")
    print(f"\n{target}:", ", ".join(f"{kind} {error:.2g}" for kind, error in worst.items()))
    assert beyond == {}
    assert worst.keys() == BOUNDS.keys()
