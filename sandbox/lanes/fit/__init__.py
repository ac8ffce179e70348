"""Finding the exact follower that moves most like another."""
