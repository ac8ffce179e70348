from sandbox import player_model, slider


@player_model
def mine(body, push=slider(0.01, 0, 0.04, "m"), friction=slider(0.88, 0.5, 0.99)):
    velocity = body.position * 0
    while True:
        dt = yield  # one frame, of dt seconds
        # Paste your player's update in place of the next two lines.
        # body.stick is the input, at most 1 long. Walls stop body.position for you.
        velocity = (velocity + body.stick * push) * friction
        body.position += velocity
