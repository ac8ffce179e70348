"""Source code on the screen."""
