"""Make the guard look into noises.

He patrols, and hears nothing. Each noise fires me.signal("noise"), whose value is the place of the noise.
1. When he hears one, he breaks off whatever he is doing, and waits for 1 s. He brakes by himself.
2. He walks to the place, with me.walk_to.
3. He waits there for 2 s.
4. Straight from there he starts his patrol again, with the same call as below.
A new noise during 1, 2 or 3 starts him at 1 again, for the new place.

`index, value = yield race(a, b)` waits for the first of two things, and cancels the other. Either may be a
walk, a signal, a wait(seconds) or a generator of your own.

The grader runs `mine` on other routes, with noises at other times and places, at 5 to 60 FPS. He must always
be within 5 cm of a guard who does exactly the above. Counting frames is too coarse for that. He may say what
he likes, but a turn_to would delay him.

Hand in this one file. From `sandbox` it may use only wait, race, all_of, until, Signal and the documented
members of me. It may not reach the rest through exec, importlib or the like.
"""

from sandbox import race, wait


def mine(me):
    noise = me.signal("noise")
    while True:
        yield me.follow_route(loop=True)
