"""The library's scheduler refuses a forgotten `yield`, as the stage does."""

import runpy
import textwrap

import pytest

from tests.helpers import write

GAME = """
import contextlib
import sandbox
from sandbox import Scheduler, Signal, Walker, race, until, wait as pause

class Dog:
    def walk_to(self, place):
        self.place = place

    def nap(self, owner):
        {in_a_method}
        yield pause(1)

    @property
    def tail(self):
        raise SystemExit

def rest(walker):
    {in_a_child}
    yield pause(1)

def act(me, dog):
    {line}
    yield rest(me)
    yield from dog.nap(me)

scheduler = Scheduler()
walker = Walker({{"route": [(0, 0)]}}, scheduler)
task = scheduler.start(act(walker, Dog()))
scheduler.advance(9)
"""


def play(line="pass", in_a_child="pass", in_a_method="pass"):
    line = textwrap.indent(line, "    ").strip()
    path = write("game.py", GAME.format(line=line, in_a_child=in_a_child, in_a_method=in_a_method))
    return runpy.run_path(str(path.absolute()))["task"]


@pytest.mark.parametrize(
    ("where", "line", "message"),
    [
        ("line", "pause(1)", r"game.py, line 23: pause\(...\) does nothing by itself. Write `yield pause"),
        ("line", "sandbox.wait(1)", "line 23: sandbox.wait"),
        ("line", "race(pause(1), Signal())", "line 23: race"),
        ("line", "me.walk_to((1, 0))", "line 23: me.walk_to"),
        ("line", "walker.follow_route()", "line 23: walker.follow_route"),
        ("line", "rest(me)", "line 23: rest"),
        ("line", "dog.nap(me)", "line 23: dog.nap"),
        ("line", "if until(lambda: 1): pass", "is no test"),
        ("line", "yield pause(1) or pause(2)", "don't wait"),
        ("in_a_child", "walker.turn_to(90)", "line 19: walker.turn_to"),
        ("in_a_method", "owner.turn_to(90)", "line 11: owner.turn_to"),
    ],
)
def test_a_forgotten_yield_is_refused_with_its_line(where, line, message):
    with pytest.raises(RuntimeError, match=message):
        play(**{where: line})


@pytest.mark.parametrize(
    "line",
    [
        "later = pause(1)\nyield later",
        "dog.walk_to((1, 0))",
        "rest = print\nrest(me)\nreturn",
        "me = dog\nme.walk_to((1, 0))",
        "def inner(race):\n    race(1)\ninner(str)",
        "if not dog: dog.tail.wag()",
        "scheduler.start(rest(me))",
    ],
)
def test_a_line_that_only_looks_like_one_runs(line):
    assert play(line).done


def test_a_behaviour_with_no_source_runs():
    names = {}
    exec(GAME.format(line="pass", in_a_child="pass", in_a_method="pass"), names)
    assert names["task"].done
