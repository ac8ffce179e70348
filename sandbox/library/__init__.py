"""The walker, the player and the follower for a game's own loop: `motion`, stepped once a frame."""
