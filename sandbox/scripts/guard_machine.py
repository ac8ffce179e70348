"""The guard as a state machine, to set beside the coroutine. It has the same verbs, and moves identically."""

from enum import Enum

from sandbox.coroutines import Behaviour, race, wait
from sandbox.motion.geometry import Point
from sandbox.scripts.verbs import Me

Mode = Enum("Mode", "PATROL STARTLED WALK TURN LOOK RETURN")


class GuardMachine:
    def __init__(self, me: Me) -> None:
        self.me, self.spot = me, me.position
        self.mode, self.looks = Mode.PATROL, [180, 0]

    def on_noise(self, spot: Point) -> None:
        self.spot, self.looks = spot, [180, 0]
        self.mode = Mode.STARTLED
        self.me.say("Who's there?")

    def on_done(self) -> None:
        match self.mode:
            case Mode.STARTLED:
                self.mode = Mode.WALK
            case Mode.WALK | Mode.LOOK if self.looks:
                self.mode = Mode.TURN
            case Mode.TURN:
                self.mode = Mode.LOOK
            case Mode.LOOK:
                self.mode = Mode.RETURN
                self.me.say("Just the wind.")
            case Mode.RETURN:
                self.mode = Mode.PATROL

    def action(self) -> Behaviour:
        match self.mode:
            case Mode.PATROL:
                yield self.me.follow_route(loop=True)
            case Mode.STARTLED:
                yield wait(0.8)
            case Mode.WALK:
                yield self.me.walk_to(self.spot)
            case Mode.TURN:
                yield self.me.turn_to(self.looks.pop(0))
            case Mode.LOOK:
                yield wait(0.6)
            case Mode.RETURN:
                yield self.me.walk_to(self.me.route[0])


def guard_machine(me: Me) -> Behaviour:
    """The engine's part: carry out the machine's action, and send it the events."""
    machine = GuardMachine(me)
    while True:
        heard, spot = yield race(machine.action(), me.signal("noise"))
        if heard:
            machine.on_noise(spot)
        else:
            machine.on_done()
