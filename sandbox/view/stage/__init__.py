"""Draws the stage: the ground, the routes, the actors and their marks."""
