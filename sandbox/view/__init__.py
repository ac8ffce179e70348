"""Draws one instant of a world on a surface, for both the window and the recorder. It never changes the world."""
