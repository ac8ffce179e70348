"""The walker, the player and the follower for a game's own loop: the stage's exact models, stepped once a frame."""
