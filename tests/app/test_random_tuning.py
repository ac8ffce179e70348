"""Random tuning through presets, steering, the record dialog, undo and the file. EXAMPLES=2000 tries more seeds."""

import pytest
from hypothesis import settings

from tests.app.random_tuning import RandomTuner

SEEDS = range(max(settings().max_examples // 200, 1))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scene", ["tour", "moves"])
def test_nothing_raises_hangs_or_is_lost(run, scene, seed):
    run(f"new s.toml --from {scene}")
    user = RandomTuner("s.toml", f"{scene} {seed}")
    user.tune_for(rounds=1)
    assert {"Presets", "record scrub", "record speed", "Coroutines", "timeline"} <= user.touched
