"""Draws a moment of a world on a surface, for the window and the recorder alike. It changes no world."""
