"""One run of a scene: the actors, the inputs and drivers that move them, doors and cues."""
