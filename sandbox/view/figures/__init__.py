"""The walker, the dragon and the door."""
