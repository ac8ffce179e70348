"""Make him jump equally high at every frame rate.

He should rise by `height` metres in `rise_time` seconds, and fall under the same gravity. The code below
jumps too low, and the longer the frames, the lower. It moves him through a whole frame at the velocity that
he has at the frame's end. How far does he really go in dt? Note that y runs down.

The grader runs `mine` with other values of `height` and `rise_time`, so keep those two arguments. It uses
other floors too, and 5 to 240 FPS, with even and uneven frames. Only his height is graded.
- When the button is pressed on the floor, he takes off within two frames.
- In each frame he is within 2 cm of the true arc, which he may lead or trail by 0.02 s.
- He lands, stays on the floor, and can jump again. A press near the top of a jump does nothing.

Hand in this one file. From `sandbox` it may use only player_model, slider and the documented members of body.
It may not reach the rest through exec, importlib or the like.
"""

from sandbox import player_model


@player_model
def mine(body, height=1.5, rise_time=0.4):
    gravity = 2 * height / rise_time**2
    velocity = 0.0
    while True:
        dt = yield
        if body.on_floor:
            velocity = -gravity * rise_time if body.jump_pressed else 0.0
        velocity += gravity * dt
        body.position += (body.stick.x * body.top_speed * dt, velocity * dt)
