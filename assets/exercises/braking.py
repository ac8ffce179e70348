"""Make him stop gently, and on the spot.

He speeds up as he should, and then stops dead. Braking from a speed v at the rate body.brake takes
v² / (2 * body.brake) metres, and he has body.left to go. What is the most that his speed may be?

The grader runs `mine` on other straight walks, long and short, with other values of top_speed, accel and
brake, at 10 to 1,000 FPS. The first two limits are widened by two frames of travel at top speed.
- He is never so fast that braking at body.brake would take him more than 2 cm past where he stops.
- He stays within 10 cm of a walker who speeds up at body.accel, and brakes at the last moment.
- He ends within 2 cm of the spot.

Hand in this one file. From `sandbox` it may use only walk_model, slider and the documented members of body.
It may not reach the rest through exec, importlib or the like.
"""

from sandbox import walk_model


@walk_model
def mine(body):
    while body.left > 0:
        dt = yield
        speed = min(body.speed + body.accel * dt, body.top_speed)
        body.advance(speed * dt)
