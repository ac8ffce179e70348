"""Draws the figures of the walker, the dragon and the door."""
