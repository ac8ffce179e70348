from sandbox import follow_model, slider


@follow_model
def mine(body, share=slider(0.04, 0.01, 0.5), keep_away=slider(1, 0, 4, "m")):
    while True:
        dt = yield  # one frame, of dt seconds
        # Paste your companion's update in place of the next three lines.
        # body.target is its leader, and body.position is itself.
        gap = body.target - body.position
        if gap.length() > keep_away:
            body.position += (gap - gap.normalize() * keep_away) * share
