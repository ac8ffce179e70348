"""Bodies, what moves them, doors and cues."""
