from sandbox import race, wait


def porter(me):
    while True:
        yield me.near("hero", 3)
        yield from me.walk_to((6, 1.5))
        me.open("gate")
        yield race(me.signal("through"), wait(2.3))
        me.close("gate")
        me.teleport((me.random.uniform(4, 6), 3))
        yield from me.follow_route()


def visitor(me):
    yield race(me.walk_to((3, -4)), wait(0.83))
    yield from me.walk_to((10, 0))
    me.signal("through").fire()
    yield from me.turn_to("porter")
    yield race(me.follow_route([(12, 2), (9, 3)], loop=True), wait(3.1))
