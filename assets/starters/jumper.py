from sandbox import player_model, slider


@player_model
def mine(
    body,
    speed=slider(0.09, 0, 0.3, "m"),
    gravity=slider(0.006, 0, 0.02, "m"),
    jump=slider(0.16, 0, 0.4, "m"),
):
    fall = 0
    while True:
        dt = yield  # one frame, of dt seconds
        # Paste your player's update in place of the lines below. y runs down.
        # Walls stop body.position for you. There are body.jump_held and body.on_wall too.
        if body.on_floor or body.on_ceiling:
            fall = 0
        if body.on_floor and body.jump_pressed:
            fall = -jump
        fall += gravity
        body.position += body.stick.x * speed, fall
