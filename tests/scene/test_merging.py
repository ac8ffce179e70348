import random
import tomllib
from contextlib import suppress

from hypothesis import assume, given, settings

from sandbox.files.errors import BadInput
from sandbox.scene import edits
from sandbox.scene.load import Source
from sandbox.scene.merging import merge
from sandbox.scene.overrides import with_settings
from sandbox.scene.renaming import renamed
from tests.helpers import seeds
from tests.scene.test_load import EVERYTHING
from tests.scene.test_save import STARTER, random_edit

BASE = tomllib.loads(STARTER)


def is_right(data):
    with suppress(BadInput):
        return bool(Source(data).checked())
    return False


def merged(mine, theirs, base=BASE):
    return merge(base, mine, theirs, is_right)


def test_a_dragged_waypoint_and_two_appended_are_all_kept():
    theirs = edits.insert_waypoint(edits.insert_waypoint(BASE, "hero", 5, (0, 7)), "hero", 6, (0, 9))
    for index in (1, 4):
        data, clashes = merged(edits.move_waypoint(BASE, "hero", index, (8, 1)), theirs)
        assert (data, clashes) == (edits.move_waypoint(theirs, "hero", index, (8, 1)), [])


def test_a_point_is_one_value_and_its_wait_another():
    mine = edits.move_waypoint(BASE, "hero", 1, (8, 0))
    assert merged(mine, edits.move_waypoint(BASE, "hero", 1, (7, 3))) == (mine, ["walker.hero.route.2.at"])
    data, _ = merged(mine, edits.set_on_waypoint(BASE, "hero", 1, "wait", 2))
    assert data["walker"]["hero"]["route"][1] == {"at": [8, 0], "wait": 2}


def test_only_the_clash_of_two_forms_is_decided():
    mine = with_settings(BASE, {"walker.hero.brake": 9})
    theirs, _ = edits.add_walker(with_settings(BASE, {"walker.hero.brake_distance": 5}), [(1, 1)])
    assert merged(mine, theirs) == (edits.add_walker(mine, [(1, 1)])[0], ["walker.hero.brake"])


def test_a_change_that_cannot_stand_beside_mine_is_left_out_alone():
    mine = edits.delete_named(BASE, "door", "gate")
    theirs = with_settings(BASE, {"title": "Theirs", "cue": [*BASE["cue"], {"at": 9, "close": "gate"}]})
    assert merged(mine, theirs) == (mine | {"title": "Theirs"}, ["cue.3"])


def facts(data):
    """All that a scene says, with list items free of their positions."""
    found = set()
    for kind in ("walker", "pet", "door"):
        for name, table in data.get(kind, {}).items():
            found |= {(kind, name, key, repr(value)) for key, value in table.items() if key != "route"}
            points = (point["at"] if isinstance(point, dict) else point for point in table.get("route", []))
            found |= {(kind, name, "route", repr(point)) for point in points}
    return found | {
        ("cue", repr({key: value for key, value in cue.items() if key not in ("lane", "when")}))
        for cue in data.get("cue", [])
    }


@settings(max_examples=max(settings().max_examples, 300))
@given(seeds)
def test_a_merge_of_two_random_edits_loses_no_change_that_does_not_clash(seed):
    chance = random.Random(seed)
    base = mine = theirs = tomllib.loads(chance.choice([STARTER, EVERYTHING]))
    with suppress(BadInput):
        for _ in range(chance.randint(1, 3)):
            mine, theirs = random_edit(mine, chance), random_edit(theirs, chance)
    assume(is_right(mine) and is_right(theirs))
    data, clashes = merged(mine, theirs, base)
    assert is_right(data)
    assert facts(mine) - facts(base) <= facts(data)
    assert not (facts(base) - facts(mine)) & facts(data) - (facts(theirs) - facts(base))
    for fact in (facts(theirs) - facts(base)) - facts(data):
        place = ".".join(fact[:-1]).removesuffix("_distance")
        assert any(clash.startswith(place) or place.startswith(clash) for clash in clashes), fact
    if not clashes:
        assert not (facts(base) - facts(theirs)) & facts(data) - (facts(mine) - facts(base))
    assert (merged(base, theirs, base), merged(mine, mine, base)) == ((theirs, []), (mine, []))


def test_changes_follow_a_rename_on_either_side():
    changed = edits.add_pet(with_settings(BASE, {"walker.hero.top_speed": 6}), "hero")[0]
    both, bob = renamed(changed, "walker", "hero", "bob"), renamed(BASE, "walker", "hero", "bob")
    assert merged(bob, changed) == merged(changed, bob) == (both, [])
