"""What `compare` measures from, and which actors it passes."""

import json

import pytest

from tests.helpers import write

MOTIONLESS = "from sandbox import follow_model, walk_model\n" + "".join(
    f"@{kind}_model\ndef {name}(body):\n    while True:\n        yield\n"
    for kind, names in (("follow", ("spring", "mine")), ("walk", ("planned", "my_walk")))
    for name in names
)
WALKS, STANDS = (
    f'[walker.hero]\nmodel = "arrive"\nroute = {route}\n' for route in ([[0, 0], [9, 0]], [[0, 0]])
)
PET, LAZY = '[pet.dragon]\nmodel = "mine"\n', WALKS.replace("arrive", "my_walk")


@pytest.mark.parametrize(
    ("scene", "against", "verdicts"),
    [
        (WALKS + PET, "--against pet.dragon.model=spring", [True, False]),
        (WALKS + PET, "", [True, False]),
        (WALKS + '[camera]\nmodel = "mine"', "--against camera.model=spring", [True, False]),
        (STANDS + PET + "start = [5, 5]", "--against pet.dragon.model=spring", [True, False]),
        (LAZY, "--against walker.hero.model=planned", [False]),
        (LAZY + PET, "", [False, True]),
        (STANDS + PET, "--against pet.dragon.model=spring", [True, True]),
        (WALKS + PET + "dead_zone = [50, 50]", "", [True, True]),
        (STANDS.replace("arrive", "my_walk"), "", [True]),
    ],
)
def test_an_actor_fails_if_it_never_moves_though_it_should(run, scene, against, verdicts):
    write("run.toml", scene)
    write("mine.py", MOTIONLESS)
    outcome = run(f"compare run.toml --script mine.py --fps 30 --seconds 1 --within 0.01 --json {against}")
    assert [row["pass"] for row in json.loads(outcome.out)] == verdicts
    assert (outcome.status, "script's own" in outcome.err) == (not all(verdicts), bool(against))


@pytest.mark.parametrize(
    ("option", "rate"), [("", 60), ("--reference 144", 144), ("--set reference=144", 144)]
)
def test_the_reference_is_named_and_a_per_frame_lane_at_its_rate_shows_no_zero(run, option, rate):
    command = f"compare chase --seconds 2 --fps 60,144 --set pet.dragon.model=lerp_fixed {option}"
    title, *lines = run(command).out.splitlines()
    assert title.endswith(f"the reference run at {rate} FPS")
    assert [line.split()[-4:] for line in lines if "reference" in line] == [
        [str(rate), "dragon", "lerp_fixed", "reference"]
    ]
    rows = json.loads(run(f"{command} --json").out)
    assert {row["reference"] for row in rows} == {rate}
    assert [row["fps"] for row in rows if row["drift"] > 0.1] == [60 + 144 - rate]


def test_against_an_exact_model_the_reference_rate_makes_no_difference(run):
    command = (
        "compare chase --seconds 2 --set pet.dragon.model=lerp_dt --against pet.dragon.model=spring --json"
    )
    usual, finest = (json.loads(run(f"{command} {more}").out) for more in ("", "--reference 1000"))
    assert [row["drift"] for row in usual] == pytest.approx([row["drift"] for row in finest], abs=1e-9)
    assert not any("is_reference" in row for row in usual)


@pytest.mark.parametrize(
    ("model", "rates", "status"), [("lerp_fixed", "60", 2), ("lerp_fixed", "60,144", 1), ("spring", "60", 0)]
)
def test_a_model_is_not_passed_for_agreeing_with_itself(run, model, rates, status):
    outcome = run(f"compare chase --set pet.dragon.model={model} --fps {rates} --within 0.01 --seconds 2")
    assert (outcome.status, "ran only at the reference rate" in outcome.err) == (status, status == 2)
