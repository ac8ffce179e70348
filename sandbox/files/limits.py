"""The stated limits on what a scene or an imported file may hold."""

MAX_WAYPOINTS = 50_000
MAX_ACTORS = 2_000
MAX_WALLS = 10_000
MAX_LANES = 9
MAX_COORDINATE = 100_000
MAX_SECONDS = 3_600
