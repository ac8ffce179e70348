"""A user's models, written as the manual of commit 5d4e530 shows."""

import math

from sandbox import follow_model, plan_run, slider, walk_model


@follow_model
def rubber(body, k=slider(0.05, 0, 0.3), drag=0.8):  # noqa: B008
    velocity = body.position * 0
    while True:
        yield
        velocity = (velocity + (body.target - body.position) * k) * drag
        body.position += velocity


@follow_model
def by_the_sliders(body, steps: int = 2):
    while True:
        dt = yield
        for _ in range(steps):
            body.position = body.position.lerp(body.target, 1 - math.exp(-body.rate * dt / steps))
        body.position.x += 0.1 * body.smooth_time * dt


@walk_model
def steady(body, pace=2.0):
    while body.left > 0:
        dt = yield
        body.advance(pace * dt)


@walk_model(plans=True)
def planner(body):
    while body.left > 0:
        dt = yield
        run = plan_run(body.left, body.speed, body.end_speed, body.top_speed, body.accel, body.brake)
        body.carry_out(run, dt)


@walk_model(animation_lag=0.5)
def lagging(body):
    while not body.near_enough:
        dt = yield
        safe = min(math.sqrt(2 * body.brake * body.to_stop), body.end_speed + 3 * body.left)
        body.advance(min(body.speed + body.accel * dt, body.top_speed, safe) * dt)
