from sandbox import follow_model, slider


@follow_model
def mine(body, share=slider(0.05, 0.01, 0.5)):
    while True:
        dt = yield  # one frame, of dt seconds
        # Paste your camera's update in place of the next line.
        # body.target is the player, and body.position is the middle of the view.
        body.position += (body.target - body.position) * share
