import math
import os
import random
import re
import shutil
import subprocess
from itertools import product

import pytest
from pytest import approx

from sandbox import EndlessSpring, plan_run
from sandbox.export.tuning import as_csharp, as_numbers, as_python
from sandbox.scene.actors import WalkerSettings
from tests.helpers import write

LIMITS = WalkerSettings.model_validate(
    {"route": [[0, 0]], "top_speed": 5, "accel": 7, "brake_distance": 2.5}
).limits
SPRING = EndlessSpring(1.5, 0.9)
HARNESS = """
public static class Harness
{
    public static void Main()
    {
        System.Threading.Thread.CurrentThread.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
        for (string line; (line = Console.ReadLine()) != null;)
        {
            double[] n = Array.ConvertAll(line.Split(' '), double.Parse);
            Run run = Tuning.Plan(n[0], n[1], n[2]);
            run.At(n[3], out double covered, out double speed);
            double followed = Tuning.Pet.Follow(n[0], n[1], n[2], n[3]);
            Console.Write($"{run.Duration:R} {run.PeakSpeed:R} {covered:R} {speed:R} ");
            Console.WriteLine($"{Tuning.Pet.LerpK(n[3]):R} {followed:R} {Tuning.CornerSpeed(25 * n[0]):R}");
        }
    }
}
"""


def damp(value, velocity, target, smooth_time, dt):
    w, gap = 2 / smooth_time, value - target
    push, decay = (velocity + w * gap) * dt, math.exp(-w * dt)
    return target + (gap + push) * decay, (velocity - w * push) * decay


def test_the_equivalents_are_equivalent():
    def number(name):
        return float(re.search(rf"{name} +([\d.]+)", as_numbers(LIMITS, SPRING))[1])

    assert 2 ** (-1.5 / number("half-life")) == approx(0.1, rel=1e-4)
    assert number("braking") == 5
    assert damp(0, 0, 1, number("same arrival"), 1.5)[0] == approx(0.9, rel=1e-4)
    x = velocity = 0
    for step in range(20_000):
        x, velocity = damp(x, velocity, 5 * (step + 0.5) / 2000, number("same trail"), 5e-4)
    assert 50 - x == approx(number("trail at top speed"), rel=1e-4)


def test_the_python_runs_with_the_tuning():
    names = {}
    exec(as_python(LIMITS, SPRING), names)
    assert names["walk"](10, 1, 0.9) == plan_run(10, 1, 0, 5, 7, 5).at(0.9)
    assert [names["corner_speed"](turn) for turn in (0, 70, 150)] == [5, 2.5, 0]
    assert names["follow"](0, 1, 1, 1.5) == approx(0.9)


@pytest.mark.skipif(not shutil.which("mcs") and not os.environ.get("CI"), reason="needs Mono's C# compiler")
def test_the_csharp_compiles_and_gives_our_numbers():
    chance = random.Random(1)
    cases = [
        [chance.uniform(0, 8), chance.uniform(0, 6), chance.uniform(0, 6), chance.uniform(0, 2)]
        for _ in range(300)
    ]
    cases += product([0, 2.5, 10], [0, 5], [0, 5], [0, 1e-6, 0.5])
    subprocess.run(
        ["mcs", "-warnaserror", str(write("Motion.cs", as_csharp(LIMITS, SPRING) + HARNESS))], check=True
    )
    lines = "".join(" ".join(map(repr, case)) + "\n" for case in cases)
    answers = subprocess.run(
        ["mono", "Motion.exe"], input=lines, capture_output=True, text=True, check=True
    ).stdout
    for (distance, speed, end_speed, t), answer in zip(cases, answers.splitlines(), strict=True):
        run = plan_run(distance, speed, end_speed, 5, 7, 5)
        ours = (
            run.duration,
            run.peak_speed,
            *run.at(t),
            SPRING.lerp_k(t),
            SPRING.follow(distance, speed, end_speed, t),
            LIMITS.corner_speed(25 * distance),
        )
        assert list(map(float, answer.split())) == approx(ours, abs=1e-9)
