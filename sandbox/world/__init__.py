"""Actors and their behaviours. Behaviours decide, motion is a function of time, and frames only look."""
