"""The ground, and all that is drawn on it."""
