"""Right and wrong answers to the exercises. Each wrong one comes with words that its reason must hold.

`NO_CAUSE` stands in their place for an answer whose motion shows no cause.
"""

from textwrap import dedent, indent

from sandbox.extras.grading.starting import exercise_scene


def start_of(name):
    return exercise_scene(name).with_suffix(".py").read_text(encoding="utf-8")


def model(decorator, arguments, loop, frame, before="", top=""):
    return (
        f"import math\nfrom sandbox import {decorator}\n{top}\n@{decorator}\ndef mine({arguments}):\n"
        f"    {before}\n    while {loop}:\n        dt = yield\n{indent(dedent(frame), ' ' * 8)}\n"
    )


def follow(frame, before="", top=""):
    return model("follow_model", "body", "True", frame, before, top)


def lerp(k, before="", top=""):
    return follow(f"body.position += (body.target - body.position) * ({k})", before, top)


def braking(frame, before="", loop="body.left > 0"):
    return model("walk_model", "body", loop, frame, before)


def capped(limit, loop="body.left > 0"):
    return braking(
        f"body.advance(min(body.speed + body.accel * dt, body.top_speed, {limit}) * dt)", loop=loop
    )


def braking_within(distance, least=0.1):
    return braking(
        f"""
        if body.left <= {distance}:
            speed = max(body.speed - body.brake * dt, {least})
        else:
            speed = min(body.speed + body.accel * dt, body.top_speed)
        body.advance(speed * dt)"""
    )


def jump(frame, before="", g="body.gravity"):
    return model("player_model", "body", "True", frame, f"g, v = {g}, 0; {before}")


NO_CAUSE = None
K = "1 - math.exp(-body.rate * dt)"
ROOT = "math.sqrt(2 * body.brake * body.left)"
TAKE_OFF = "if body.on_floor:\n    v = -body.jump_speed if body.jump_pressed else 0\n"
NO_REST = "if body.on_floor and body.jump_pressed:\n    v = -body.jump_speed\n"
RACE = "_, place = yield race(inspect(me, place), noise)"
FLY = "body.position += (0, v * dt + g * dt * dt / 2)\nv += g * dt\n"
GUARD = """
from sandbox import race, wait

def inspect(me, place):
    me.say("Who's there?")
    yield wait(1)
    yield from me.walk_to(place)
    yield wait(2)

def mine(me):
    noise = me.signal("noise")
    while True:
        _, place = yield race(me.follow_route(loop=True), noise)
        while place:
            _, place = yield race(inspect(me, place), noise)
"""

RIGHT = {
    "follow": {
        "exp": lerp(K),
        "a power of the share at 60 FPS": lerp(
            "1 - (1 - k) ** (dt * 60)", "k = 1 - 2.71828 ** (-body.rate / 60)"
        ),
        "a half-life": follow(
            "body.position = body.target.lerp(body.position, 2 ** (-dt * body.rate / 0.69315))"
        ),
        "the target at the frame's start": follow(
            f"body.position += (old - body.position) * ({K})\nold = body.target", "old = body.target"
        ),
        "exact for a moving target": follow(
            """
            lag = (body.target - old) / dt / body.rate
            body.position = body.target - lag + (body.position - old + lag) * math.exp(-body.rate * dt)
            old = body.target""",
            "old = body.target",
        ),
        "expm1": lerp("-math.expm1(-body.rate * dt)"),
        "each axis alone": follow(
            f"body.position.x += (body.target.x - body.position.x) * ({K})\n"
            f"body.position.y += (body.target.y - body.position.y) * ({K})"
        ),
        "the gap that is left": follow(
            "body.position = body.target - (body.target - body.position) * math.e ** (-body.rate * dt)"
        ),
        "snaps within a millimetre": lerp(f"1 if body.position.distance_to(body.target) < 0.001 else {K}"),
        "k kept between 0 and 1": lerp(f"max(0, min({K}, 1))"),
        "annotated, with unused imports": lerp(
            K, top="import gc\nfrom sandbox import *\nfrom sandbox.world.follow_bodies import FollowBody"
        ).replace("(body)", "(body: FollowBody)"),
    },
    "braking": {
        "a speed limit": capped(ROOT),
        "ends within a centimetre": capped(ROOT, loop="body.left > 0.01"),
        "a slow creep at the end": capped(f"max({ROOT}, 0.05)"),
        "the limit after the step": capped(f"math.hypot(body.brake * dt, {ROOT}) - body.brake * dt + 1e-3"),
        "brakes once inside the distance": braking(
            """
            if body.left <= body.speed**2 / (2 * body.brake):
                speed = max(body.speed - body.brake * dt, 0)
            else:
                speed = min(body.speed + body.accel * dt, body.top_speed)
            body.advance(speed * dt)"""
        ),
        "a power of a half": capped("(2 * body.brake * body.left) ** 0.5"),
        "a loop with no end": capped(ROOT, loop="True"),
        "never steps past the spot": capped(f"{ROOT}, body.left / dt"),
        "its own speed, averaged": braking(
            f"old, v = v, min(v + body.accel * dt, body.top_speed, {ROOT})\nbody.advance((old + v) / 2 * dt)",
            "v = 0",
        ),
        "the rate that is needed": braking(
            """
            needed = v**2 / (2 * body.left)
            old, v = v, max(v - needed * dt, 0) if needed >= body.brake else min(v + body.accel * dt, body.top_speed)
            body.advance((old + v) / 2 * dt)""",
            "v = 0",
        ),
    },
    "jump": {
        "half g t squared": jump(TAKE_OFF + FLY),
        "two half steps": jump(TAKE_OFF + "v += g * dt / 2\nbody.position.y += v * dt\nv += g * dt / 2"),
        "moves first": jump(FLY + TAKE_OFF),
        "the average velocity": jump(
            TAKE_OFF + "old = v\nv += g * dt\nbody.position.y += (old + v) / 2 * dt"
        ),
        "gravity first, and then half of it back": jump(
            TAKE_OFF + "v += g * dt\nbody.position += (body.stick.x * dt, v * dt - g * dt * dt / 2)"
        ),
        "the start, mended": start_of("jump").replace(
            "velocity * dt)", "(velocity - body.gravity * dt / 2) * dt)"
        ),
        "no gravity on the floor": jump(TAKE_OFF + "if v or not body.on_floor:\n" + indent(FLY, "    ")),
        "zeroes after the move": jump(
            "if body.on_floor and body.jump_pressed:\n    v = -body.jump_speed\n"
            + FLY
            + "if body.on_floor:\n    v = 0"
        ),
        "a jump buffer": jump(
            "wish = 0.1 if body.jump_pressed else wish - dt\n"
            + TAKE_OFF.replace("body.jump_pressed", "wish > 0")
            + FLY,
            "wish = 0",
        ),
        "small steps": jump(TAKE_OFF + "dt /= 20\nfor _ in range(20):\n" + indent(FLY, "    ")),
        "a closed form": jump(
            """
            if body.on_floor and body.jump_pressed:
                age, floor = 0, body.position.y
            if age is not None:
                age += dt
                body.position = (0, floor - max(age * (body.jump_speed - g * age / 2), 0))""",
            "age = None",
        ),
        "a fixed step": jump(
            TAKE_OFF.replace("floor:", "floor and v >= 0:")
            + "owed += dt\ndt = 1 / 60\nwhile owed >= dt:\n    owed -= dt\n"
            + indent(FLY, "    "),
            "owed = 0",
        ),
    },
    "guard": {
        "nested races": GUARD,
        "one race, and a story that ends on patrol": """
from sandbox import race, wait

def story(me, place):
    if place is not None:
        yield wait(1)
        yield me.walk_to(place)
        yield wait(2)
    yield me.follow_route(loop=True)

def mine(me):
    place = None
    while True:
        _, place = yield race(story(me, place), me.signal("noise"))
""",
        "by the winner's index": GUARD.replace("_, place", "heard, place").replace(
            "while place:", "while heard:"
        ),
        "recursive": GUARD.replace(
            "        while place:\n            _, place = yield race(inspect(me, place), noise)",
            "        yield react(me, place)",
        )
        + "def react(me, place):\n    _, new = yield race(inspect(me, place), me.signal('noise'))\n"
        "    if new:\n        yield react(me, new)\n",
        "two waits of a second": GUARD.replace("yield wait(2)", "yield wait(1)\n    yield wait(1)"),
        "a race for each step": """
import sandbox

def mine(me):
    place = None
    while True:
        if place is None:
            steps = [me.follow_route(loop=True)]
        else:
            steps = [sandbox.wait(1), me.walk_to(place), sandbox.wait(2)]
        place = None
        for step in steps:
            index, value = yield sandbox.race(me.signal("noise"), step)
            if index == 0:
                place = value
                break
""",
    },
}

WRONG = {
    "follow": {
        "the start": (start_of("follow"), "k is the same in every frame"),
        "another constant": (lerp("0.1"), "k is the same in every frame"),
        "a hard-coded rate": (lerp("1 - (1 - 0.042535) ** (dt * 60)"), "Is the rate hard-coded?"),
        "a rounded rate": (lerp("1 - math.exp(-2.6 * dt)"), "Is the rate hard-coded?"),
        "no rate": (lerp("1 - math.exp(-dt)"), "not body.rate"),
        "no dt": (lerp("1 - math.exp(-body.rate)"), "but not dt"),
        "a sixtieth for dt": (lerp(K.replace("* dt", "/ 60")), "but not dt"),
        "no one minus": (lerp("math.exp(-body.rate * dt)"), "the share that is left"),
        "no minus sign": (lerp("1 - math.exp(body.rate * dt)"), "needs a minus sign"),
        "the gap backwards": (lerp(f"-({K})"), "swapped"),
        "divides by the rate": (lerp("1 - math.exp(-dt / body.rate)"), "divided by body.rate"),
        "a base of 2": (lerp("1 - 2 ** (-body.rate * dt)"), "base is 2"),
        "times dt again": (lerp(f"({K}) * dt"), "multiplied by dt again"),
        "rate times dt": (lerp("body.rate * dt"), "k is body.rate * dt"),
        "rate times dt, up to 1": (lerp("min(body.rate * dt, 1)"), "k is body.rate * dt"),
        "the old k times dt": (lerp("0.042535 * dt * 60"), "in proportion to dt"),
        "k from the first frame": (lerp(f"(k := k or {K})", "k = 0"), "suits the first frame"),
        "a clamped dt": (lerp(K.replace("dt", "min(dt, 0.1)")), "Is dt clamped?"),
        "a tightly clamped dt": (lerp(K.replace("dt", "min(dt, 1 / 30)")), "Is dt clamped?"),
        "a clamped k": (lerp(f"min({K}, 0.5)"), "Is k clamped?"),
        "a top speed": (
            lerp(f"min({K}, 40 * dt / (body.position.distance_to(body.target) + 1e-12))"),
            "Is the speed clamped?",
        ),
        "stops when near": (
            lerp(f"({K}) * (body.position.distance_to(body.target) > 0.1)"),
            "once it is near",
        ),
        "snaps when near": (
            lerp(f"max({K}, body.position.distance_to(body.target) < 0.1)"),
            "once it is near",
        ),
        "a hard-coded path": (
            follow("t += dt\nbody.position = (10 - 10 * math.exp(-body.rate * t), 0)", "t = 0"),
            "Use body.target.",
        ),
        "a start at the origin": (
            follow("t += dt\nbody.position = body.target * (1 - math.exp(-body.rate * t))", "t = 0"),
            "Use body.position.",
        ),
        "x only": (follow(f"body.position.x += (body.target.x - body.position.x) * ({K})"), "in x only"),
        "a target that is read once": (
            follow(f"body.position += (goal - body.position) * ({K})", "goal = body.target"),
            "Is body.target read in each frame?",
        ),
        "the result is dropped": (follow(f"body.position.lerp(body.target, {K})"), "never moves"),
        "its own reference": (lerp("0") + "spring = mine\n", "never moves"),
        "a rational guess": (lerp("body.rate * dt / (1 + body.rate * dt)"), NO_CAUSE),
        "two terms of the series": (lerp("min(body.rate * dt - (body.rate * dt) ** 2 / 2, 1)"), NO_CAUSE),
        "the whole time for dt": (lerp(K.replace("dt", "(t := t + dt)"), "t = 0"), NO_CAUSE),
        "a steady speed": (
            follow("body.position = body.position.move_towards(body.target, 5 * dt)"),
            NO_CAUSE,
        ),
        "blows up": (lerp("1e4"), "blew up"),
        "the bundled model": (
            "from sandbox.models.springs import spring as s\nmine = s",
            "line 2: the exercise doesn't allow sandbox.models.springs.spring",
        ),
        "the bundled model under its name": (
            "from sandbox.models.springs import spring as mine",
            "own models",
        ),
        "hands over": (
            follow("yield from spring_per_frame(body)", top="from sandbox.models.lerps import *"),
            "doesn't allow sandbox.models.lerps.*",
        ),
        "imports by a string": (lerp(K, "__import__('sand' + 'box')"), "doesn't allow __import__"),
        "changes the scene": (lerp(K, "body._actor.settings"), "doesn't allow body._actor"),
        "another name": (lerp(K).replace("mine", "dragon"), "no function named `mine`"),
        "no decorator": (lerp(K).replace("@follow_model", ""), "needs @follow_model"),
        "another exercise": (capped(ROOT), "needs @follow_model"),
    },
    "braking": {
        "the start": (start_of("braking"), "He never slows down"),
        "the square, with no root": (capped("2 * body.brake * body.left"), "in proportion to body.left"),
        "arrive": (capped("2 * body.left"), "in proportion to body.left"),
        "a dead stop from 1.5 m/s": (capped(f"max({ROOT}, 1.5)"), "only down to 1.50 m/s"),
        "a dead stop from 0.7 m/s": (capped(f"max({ROOT}, 0.7)"), "only down to 0.70 m/s"),
        "no 2": (capped("math.sqrt(body.brake * body.left)"), "He brakes at 2 m/s², and body.brake is 4"),
        "too hard": (capped("math.sqrt(2.4 * body.brake * body.left)"), "He brakes at 4.8 m/s²"),
        "brakes at accel": (capped(ROOT.replace("brake", "accel")), "He brakes at 8 m/s²"),
        "a hard-coded brake": (capped("math.sqrt(8 * body.left)"), "at 4 m/s², and body.brake is 1.7"),
        "a hard-coded distance": (
            braking_within("2"),
            "m before the spot, and from that speed he needs 4.7",
        ),
        "stalls in long frames": (braking_within("2", least=0), "his speed reach 0"),
        "no square": (braking_within("body.speed / (2 * body.brake)"), "starts to brake 0.50 m before"),
        "divides by brake": (capped("math.sqrt(2 * body.left / body.brake)"), "He brakes at 0.25 m/s²"),
        "half the distance": (
            braking_within("body.speed**2 / (4 * body.brake)"),
            "starts to brake 1.00 m before",
        ),
        "the distance from top speed": (
            braking_within("body.top_speed**2 / (2 * body.brake)"),
            "the speed that he has",
        ),
        "brakes with no dt": (braking_within("2").replace("brake * dt", "brake"), "at once"),
        "no speeding up": (
            braking(f"body.advance(min(body.top_speed, {ROOT}) * dt)"),
            "speed up by body.accel * dt",
        ),
        "speeds up with no dt": (capped(ROOT).replace("accel * dt", "accel"), "speed up by body.accel * dt"),
        "speeds up at brake": (capped(ROOT).replace("body.accel", "body.brake"), "speeds up at 4 m/s²"),
        "a hard-coded accel": (capped(ROOT).replace("body.accel", "8"), "at 8 m/s², and body.accel is 11"),
        "no top speed": (capped(ROOT).replace("body.top_speed, ", ""), "and body.top_speed is 4"),
        "a hard-coded top speed": (
            capped(ROOT).replace("body.top_speed", "4"),
            "4.00 m/s, and body.top_speed is 6.5",
        ),
        "advances by the speed": (capped(ROOT).replace(") * dt)", "))"), "takes a distance"),
        "a sixtieth for dt": (
            braking(f"v = min(v + body.accel / 60, body.top_speed, {ROOT})\nbody.advance(v / 60)", "v = 0"),
            "a constant used in place of dt",
        ),
        "stops 30 cm short": (capped(ROOT, loop="body.left > 0.3"), "Does the loop end"),
        "stops 3.5 cm short": (capped(ROOT, loop="body.left > 0.035"), "Does the loop end"),
        "aims 5 cm short": (
            capped("math.sqrt(2 * body.brake * max(body.left - 0.05, 0))"),
            "his speed reach 0",
        ),
        "never advances": (braking("speed = 1"), NO_CAUSE),
        "a clamped dt": (capped(ROOT).replace("dt = yield", "dt = min((yield), 1 / 30)"), "Is dt clamped?"),
        "the bundled planner": (
            braking("body.advance(plan_run(body.left))").replace("import walk_model", "import *"),
            "doesn't allow sandbox.plan_run",
        ),
    },
    "jump": {
        "the start": (start_of("jump"), "the average of his velocities"),
        "moves before gravity": (jump(TAKE_OFF + "body.position.y += v * dt\nv += g * dt"), "the average"),
        "no half": (jump(TAKE_OFF + FLY.replace(" / 2", "")), "the average"),
        "gravity first, and half again": (
            jump(TAKE_OFF + "v += g * dt\nbody.position.y += v * dt + g * dt * dt / 2"),
            "the average",
        ),
        "the half with the wrong sign": (
            jump(TAKE_OFF + FLY.replace("+ g * dt * dt", "- g * dt * dt")),
            "the average",
        ),
        "only one half step": (
            jump(TAKE_OFF + "v += g * dt / 2\nbody.position.y += v * dt"),
            "His gravity is 9.3",
        ),
        "a boost that suits 60 FPS": (
            start_of("jump").replace("-body.jump_speed", "-body.jump_speed * 1.021"),
            "the average",
        ),
        "a hard-coded gravity": (jump(TAKE_OFF + FLY, g="18.75"), "body.gravity is 40. Is it hard-coded?"),
        "the Earth's gravity": (jump(TAKE_OFF + FLY, g="9.81"), "His gravity is 9.81"),
        "a hard-coded speed": (
            jump(TAKE_OFF.replace("body.jump_speed", "7.5") + FLY),
            "jump_speed is 16. Is it hard",
        ),
        "a sixtieth for dt": (jump("dt = 1 / 60\n" + TAKE_OFF + FLY), "replaced by a constant"),
        "a clamped dt": (jump("dt = min(dt, 0.1)\n" + TAKE_OFF + FLY), "Is dt clamped"),
        "a tightly clamped dt": (jump("dt = min(dt, 0.05)\n" + TAKE_OFF + FLY), "Is dt clamped"),
        "jumps in the air": (jump(TAKE_OFF.replace("r:", "r or body.jump_pressed:") + FLY), "in mid-air"),
        "while the button is held": (
            jump(TAKE_OFF.replace("pressed", "held") + FLY),
            "again while the button is held",
        ),
        "its own edge of the held button": (
            jump(
                TAKE_OFF.replace("pressed", "held and not was") + FLY + "was = body.jump_held", "was = False"
            ),
            "misses such a tap",
        ),
        "never zeroes the velocity": (jump(NO_REST + FLY), "Set it to 0 on the floor"),
        "keeps the landing's velocity": (
            jump(
                NO_REST + "if v < 0 or not body.on_floor:\n" + indent(FLY, "    ") + "body.position += (0, 0)"
            ),
            "Set it to 0 on the floor",
        ),
        "needs no button": (jump("if body.on_floor:\n    v = -body.jump_speed\n" + FLY), "before the button"),
        "gravity is never added": (jump(TAKE_OFF + FLY.replace("v += g * dt", "")), "steady speed"),
        "falls faster": (jump(TAKE_OFF + FLY + "v += g * dt * (v > 0)"), "He falls under 37.5"),
        "a terminal velocity": (jump(TAKE_OFF + FLY + "v = min(v, 5)"), "Is his speed limited?"),
        "too strong a take-off": (
            jump(TAKE_OFF.replace("speed", "speed * 1.1") + FLY),
            "He takes off at 8.25 m/s",
        ),
        "adds to the velocity": (
            jump(
                NO_REST.replace("v = -", "v -= ") + "if v < 0 or not body.on_floor:\n" + indent(FLY, "    ")
            ),
            NO_CAUSE,
        ),
        "moves with no dt": (start_of("jump").replace("velocity * dt)", "velocity)"), "multiplied by dt"),
        "four steps of the old kind": (
            jump(TAKE_OFF + "for _ in range(4):\n    v += g * dt / 4\n    body.position.y += v * dt / 4"),
            "the average",
        ),
        "air drag": (jump(TAKE_OFF + FLY + "v *= 0.99"), NO_CAUSE),
        "never jumps": (jump(FLY), NO_CAUSE),
        "y runs up": (jump(TAKE_OFF.replace("-body", "body") + FLY), NO_CAUSE),
        "a hard-coded floor": (
            jump(TAKE_OFF.replace("body.on_floor", "body.position.y == 0") + FLY),
            NO_CAUSE,
        ),
        "letting go cuts the jump": (
            jump(TAKE_OFF + FLY + "if not body.jump_held:\n    v = max(v, 0)"),
            "cut his jump short",
        ),
    },
    "guard": {
        "the start": (start_of("guard"), "doesn't hear the noise at 2 s, when he is on patrol"),
        "waits for a noise first": (
            GUARD.replace("_, place = yield race(me.follow_route(loop=True), noise)", "place = yield noise"),
            "never moves",
        ),
        "no loop in the patrol": (
            GUARD.replace("me.follow_route(loop=True)", "once(me)")
            + "def once(me):\n    yield me.follow_route()\n    yield wait(99)\n",
            "loop=True",
        ),
        "a lap at a time": (GUARD.replace("loop=True", ""), "loop=True"),
        "one patrol for every race": (
            GUARD.replace("race(me.follow_route(loop=True)", "race(patrol").replace(
                "    while True:", "    patrol = me.follow_route(loop=True)\n    while True:"
            ),
            "make a new one for each `yield`",
        ),
        "drops the race's result": (
            GUARD.replace(RACE, RACE.partition("= ")[2]),
            "doesn't go back on patrol",
        ),
        "takes the pair for the place": (GUARD.replace("_, place", "place"), "not (1, (6.0, 1.0))"),
        "a hard-coded route": (
            GUARD.replace("(loop", "([(0, 0), (3, 0), (3, 4), (0, 4)], loop"),
            "Is it hard-coded?",
        ),
        "a hard-coded place": (GUARD.replace("walk_to(place)", "walk_to((6, 1))"), "the signal's value"),
        "deaf while he looks": (
            GUARD.replace(RACE, "place = yield inspect(me, place)"),
            "when he is walking",
        ),
        "deaf in the first wait": (
            GUARD.replace("    yield wait(1)\n", "").replace(RACE, "yield wait(1)\n            " + RACE),
            "when he is waiting for 1 s",
        ),
        "deaf in the last wait": (
            GUARD.replace("    yield wait(2)\n", "") + "        yield wait(2)\n",
            "when he is waiting for 2 s",
        ),
        "only one new noise": (
            GUARD.replace("while place:", "if place:")
            + "        if place:\n            yield inspect(me, place)\n",
            "doesn't hear the noise at 5.2 s",
        ),
        "a stale place": (
            GUARD.replace("while place:", "heard = 1\n        while heard:").replace(
                RACE, RACE.replace("_, place", "heard, _")
            ),
            "the place of the old one",
        ),
        "a new noise ends the search": (
            GUARD.replace("while place:", "if place:"),
            "sends him back on patrol",
        ),
        "no wait after a new noise": (
            GUARD.replace("    yield wait(1)\n", "").replace(
                "        while place:", "        yield wait(1)\n        while place:"
            ),
            "should wait for 1 s again",
        ),
        "no outer loop": (GUARD.replace("while True:", "if True:"), "doesn't go back on patrol"),
        "patrols again, but deaf": (
            GUARD.replace("while True:", "if True:") + "    yield me.follow_route(loop=True)\n",
            "doesn't hear the noise at 12 s",
        ),
        "no first wait": (GUARD.replace("yield wait(1)", "pass"), "0 s before the walk and 2 s after"),
        "no last wait": (GUARD.replace("yield wait(2)", "pass"), "1 s before the walk and 0 s after"),
        "swapped waits": (
            GUARD.replace("wait(1)", "wait(2.0)").replace("wait(2)", "wait(1)"),
            "2 s before the walk and 1 s after",
        ),
        "the walk is not yielded": (
            GUARD.replace("yield from me.walk", "walk = me.walk"),
            "Is me.walk_to yielded?",
        ),
        "a forgotten yield": (GUARD.replace("yield wait(1)", "wait(1)"), "Write `yield wait(...)`"),
        "turns first": (GUARD.replace("yield from", "yield me.turn_to(place)\n    yield from"), "He turns"),
        "walks home first": (
            GUARD.replace("wait(2)", "wait(2)\n    yield me.walk_to(me.route[0])"),
            "start of his route",
        ),
        "counts frames": (
            GUARD.replace("yield wait(1)", "end = me.now + 0.999\n    while me.now < end:\n        yield"),
            "Does he count frames?",
        ),
        "adds up dt": (
            GUARD.replace("yield wait(2)", "left = 2\n    while left > 0:\n        left -= yield"),
            "Does he count frames?",
        ),
        "runs to the noise": (GUARD.replace("walk_to(place)", "walk_to(place, speed=4)"), NO_CAUSE),
        "teleports": (GUARD.replace("yield from me.walk_to", "me.teleport"), NO_CAUSE),
    },
}
