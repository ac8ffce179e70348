"""The window: its loop, its input, its panels and its editor."""

import sandbox.view  # noqa: F401  (it silences pygame's greeting, so it comes first)
