"""A user's own file: loading it, `me`, and the watchdog."""
