"""The window: its loop, its input, its panels and its editor."""
