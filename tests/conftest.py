import os

from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

# EXAMPLES=2000 pytest searches harder, and with new seeds.
deeper = int(os.environ.get("EXAMPLES", 0))
settings.register_profile(
    "seeded",
    derandomize=not deeper,
    max_examples=deeper or 40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
