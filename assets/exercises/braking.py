"""Make him stop gently, and on the spot.

He speeds up as he should, and then stops dead. Braking from a speed v at the rate body.brake takes
v² / (2 * body.brake) metres, and he has body.left to go. What is the most that his speed may be?
"""

from sandbox import walk_model


@walk_model
def mine(body):
    while body.left > 0:
        dt = yield
        speed = min(body.speed + body.accel * dt, body.top_speed)
        body.advance(speed * dt)
