"""Make him jump equally high at every frame rate.

He takes off at body.jump_speed and falls under body.gravity, so he should reach the scene's jump_height. He
jumps too low, and the longer the frames, the lower. The code moves him through a whole frame at the
velocity that he has at the frame's end. How far does he really go in dt? Note that y runs down.

The grader runs `mine` with other values of jump_height and jump_time, on other floors, and at 5 to
240 FPS, with even and uneven frames. Only his height is graded.
- When the button is pressed on the floor, however briefly, he takes off within two frames.
- In each frame he is within 2 cm of the true arc, which he may lead or trail by 0.02 s.
- He lands, stays on the floor, and can jump again. A press near the top of a jump does nothing,
  and nor does a button that is still held when he lands.
- Standing builds up no speed: where the floor ends, he falls no faster than from rest.

Hand in this one file. From `sandbox` it may use only player_model, slider and the documented members of body.
It may not reach the rest through exec, importlib or the like.
"""

from sandbox import player_model


@player_model
def mine(body):
    velocity = 0.0
    while True:
        dt = yield
        if body.on_floor:
            velocity = -body.jump_speed if body.jump_pressed else 0.0
        velocity += body.gravity * dt
        body.position += (body.stick.x * body.top_speed * dt, velocity * dt)
