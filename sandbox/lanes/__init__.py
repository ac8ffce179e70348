"""Runs a scene and measures it: frame schedules, playback, previews, drift, fitting and grading."""
