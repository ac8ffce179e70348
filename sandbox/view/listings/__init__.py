"""Panels that show source code and running coroutines."""
