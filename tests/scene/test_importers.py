import json
from contextlib import suppress

import pytest
from hypothesis import given, settings

from sandbox.scene.errors import BadInput
from sandbox.scene.importers import import_routes
from sandbox.scene.rates import parse_rate
from tests.helpers import damaged, lane_of, scene_data, seeds, write

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" tilewidth="16" tileheight="8">
 <tileset firstgid="1"><image source="absent.png"/>
  <tile id="0"><objectgroup><object id="90"><polygon points="0,0 1,0 1,1"/></object></objectgroup></tile>
 </tileset>
 <group offsetx="16" offsety="8">
  <objectgroup offsetx="16">
   <object id="1" name="страж" x="16" y="8" rotation="90"><polyline points="0,0 16,0 16,32"/></object>
   <object id="2" name="crate" x="0" y="0" width="5" height="5"/>
  </objectgroup>
 </group>
 <objectgroup>
  <object id="3" name="yard" x="0" y="0"><polygon points="0,0 32,0 0,16"/></object>
  <object id="4" name="yard" x="8" y="4"><polyline points="0,0 8,4"/></object>
 </objectgroup>
</map>"""


def corners(*points):
    return [{"x": x, "y": y} for x, y in points]


GUARD = {
    "id": 1,
    "name": "страж",
    "x": 16,
    "y": 8,
    "rotation": 90,
    "polyline": corners((0, 0), (16, 0), (16, 32)),
}
YARDS = [
    {"id": 3, "name": "yard", "x": 0, "y": 0, "polygon": corners((0, 0), (32, 0), (0, 16))},
    {"id": 4, "name": "yard", "x": 8, "y": 4, "polyline": corners((0, 0), (8, 4))},
]
LAYERS = [{"offsetx": 16, "offsety": 8, "layers": [{"offsetx": 16, "objects": [GUARD]}]}, {"objects": YARDS}]
TMJ = json.dumps({"orientation": "orthogonal", "tilewidth": 16, "tileheight": 8, "layers": LAYERS})
CAPTURE = (
    "\ufeffApplication,ProcessID,SwapChainAddress,MsBetweenDisplayChange,MsBetweenPresents\n"
    "desk.exe,1,0xA,1,100\ngame.exe,2,0xB,1,NA\ngame.exe,2,0xB,1,10.5\ngame.exe,2,0xC,1,50\ngame.exe,2,0xB,1,29.5\n"
)


def walkers(name, content, **options):
    return import_routes(write(name, content), **options).data["walker"]


@pytest.mark.parametrize(
    ("name", "content"), [("map.tmx", TMX), ("map.tmj", TMJ), ("КАРТА.TMX", TMX.encode("utf-16"))], ids=str
)
def test_a_map_gives_routes_and_loops_with_rotation_and_offsets(name, content):
    source = import_routes(write(name, content))
    assert source.data["walker"] == {
        "страж": {"route": [[3, 2], [3, 4], [1, 4]]},
        "yard-3": {"route": [[0, 0], [2, 0], [0, 2]], "loop": True},
        "yard-4": {"route": [[0.5, 0.5], [1, 1]]},
    }
    assert [pet.follows for pet in source.scene.pet.values()] == list(source.scene.walker)


def test_routes_are_chosen_by_name_or_id_and_scaled():
    assert walkers("map.tmx", TMX, only=["4"], scale=2) == {"yard": {"route": [[1, 1], [2, 2]]}}
    assert list(walkers("map.tmx", TMX, only=["yard"])) == ["yard-3", "yard-4"]
    with pytest.raises(BadInput, match="did you mean 'yard'"):
        walkers("map.tmx", TMX, only=["yrad"])


@pytest.mark.parametrize(
    "template",
    [
        '<template><object name="beat"><polyline points="0,0 16,0"/></object></template>',
        json.dumps({"object": {"name": "beat", "polyline": corners((0, 0), (16, 0))}}),
    ],
)
def test_a_template_lends_its_shape_and_a_missing_one_is_named(template):
    tmx = TMX.replace('<object id="2" name="crate"', '<object id="2" template="beat.tx"')
    with pytest.raises(BadInput, match=r"object 2: its template beat\.tx: it is missing"):
        walkers("map.tmx", tmx)
    assert list(walkers("map.tmx", tmx, only=["1"])) == ["страж"]
    write("beat.tx", template)
    assert walkers("map.tmx", tmx)["beat"] == {"route": [[2, 1], [3, 1]]}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n0,0\n1.5,-2\n3,4.25\n",
        "0,0\n1.5,-2\n3,4.25",
        "0 0\n1.5   -2\n  3 4.25\n",
        "0,0 0,0\n1,5 -2\n3 4,25\n",
        "0;0\r\n1,5;-2\r\n3;4,25\r\n",
        "sep=;\nX;Y\n0;0\n1,5;−2\n3;4,25\n",
        "Маршрут стража, вечер\n\nY\tnote\tX\n0\tворота\t0\n\t\t\n-2\t\t1.5\n4.25\t\t3\n",
        "The x and y of a route\nx y\n0 0\n1.5 -2\n3 4.25\n",
        '"x","y"\n"0","0"\n"1,5","-2"\n"3","4,25"\n',
        "x,y\n-,m\n0,0\n1.5,-2\n3,4.25\n",
        "x (cm),y (mm)\n0,0\n150,-2000\n300,4250\n",
        "# x y\n0 0\n# a note\n1.5 -2\n3 4.25\n",
        "x,y,z\n0,7,0\n1.5,7.1,-2\n3,7,4.25\n",
        ",,\n,x,y\n,0,0\n,1.5,-2\n,3,4.25\n",
        "# from the level editor\nx,y\n0,0\n# a pause here\n1.5e0,-2\n3,4.25\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_table_as_people_save_it_gives_the_same_route(text, encoding):
    assert walkers("points.txt", text.encode(encoding)) == {"hero": {"route": [[0, 0], [1.5, -2], [3, 4.25]]}}


def test_a_table_may_hold_speeds_waits_and_several_routes():
    assert walkers("points.csv", "Route,x,y,Speed,Wait\na,0,0,,\n,1,0,2,0\nb,5,5,,1.5\nA,2,0\n") == {
        "a": {"route": [[0, 0], {"at": [1, 0], "speed": 2}, [2, 0]]},
        "b": {"route": [{"at": [5, 5], "wait": 1.5}]},
    }


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("map.tmx", TMX.replace("orthogonal", "isometric"), "the map is isometric"),
        ("map.tmx", TMX[:300], "not valid XML.*line"),
        ("map.tmx", '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map>&b;</map>', "entity"),
        ("map.tmx", "<map>" + "<group>" * 100_000, "nested too deeply"),
        ("map.tmj", "[" * 100_000, "nested too deeply"),
        ("map.tmj", '{"tilewidth": 8, "tileheight": 8, "layers": []}', "no polyline or polygon"),
        ("map.tmx", TMX.replace('x="8"', 'x="1e9"'), "object 4.*±100 km"),
        ("map.png", "", "only Tiled maps"),
        ("points.csv", "", "expected two columns"),
        ("points.csv", "x,y\n", "no points"),
        ("points.csv", "1,5,2,5\n3,5,4,5\n", "expected two columns"),
        ("points.csv", "x,y\n1,5,2,5\n", "line 2: 4 cells.*decimal commas need semicolons"),
        ("points.csv", "x,y\n0,0\n1,oops\n", "line 3: 'oops' is not a number"),
        ("points.csv", "x,y\n0,0\n1,\n", "line 3: a number is missing"),
        ("points.csv", "x;y\n1,5;2\n3.5;4\n", "one decimal mark"),
        ("points.tsv", "x\ty\n1,234\t2\n", "line 2: '1,234' could be a decimal or thousands"),
        ("points.csv", "x,y,z\n0,0,0\n1,1,1\n", "both y and z vary"),
        ("points.csv", "x (px),y (px)\n0,0\n", "--scale"),
        ("points.csv", "x,y,x\n0,0,0\n", "columns 1 and 3 are both x"),
        ("points.csv", "0,0\n" * 50_001, "50,000 waypoints"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_placed_rightly_is_refused_by_name(name, content, message):
    with pytest.raises(BadInput, match=f"^{name}: .*{message}"):
        import_routes(write(name, content))


def test_a_file_over_50_mb_is_refused():
    with write("points.csv", "").open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    with pytest.raises(BadInput, match="50 MB"):
        import_routes(write("other.csv", "").with_name("points.csv"))


@pytest.mark.parametrize("column", ["MsBetweenPresents", "msBetweenPresents", "FrameTime"])
def test_a_capture_gives_its_busiest_swap_chain_and_says_so(column):
    rate = parse_rate(str(write("capture.csv", CAPTURE.replace("MsBetweenPresents", column))))
    assert rate.lengths == (0.0105, 0.0295)
    assert "2 frames of game.exe 2 0xB" in rate.note


@pytest.mark.parametrize(
    ("choice", "lengths"), [("desk.exe", (0.1,)), ("DESK", (0.1,)), ("0xC", (0.05,)), ("2", (0.0105, 0.0295))]
)
def test_the_user_can_choose_from_a_capture(choice, lengths):
    write("capture.csv", CAPTURE)
    assert parse_rate(f"capture.csv#{choice}").lengths == lengths


@pytest.mark.parametrize(
    "text",
    ["10.5\n29.5\n", "10,5\r\n\r\n29,5", "My game\nFrame time (ms)\n10,5\n29,5\n", "n;ms\n1;10,5\n2;29,5"],
)
def test_one_column_of_milliseconds_repeats(text):
    lane = lane_of(scene_data([(0, 0)]), str(write("times.txt", text)))
    assert list(lane.run(0.1)) == pytest.approx([0, 0.0105, 0.04, 0.0505, 0.08, 0.0905, 0.1], abs=1e-15)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0.016\n0.017\n", "are they in milliseconds"),
        ("x,y\n3,5\n4,5\n", "table of points"),
        ("FPS\n60\n58\n", "frames a second"),
        ("16\n-3\n", "line 2"),
        ("a;b\n1;2\n", "expected a MsBetweenPresents"),
        ("ms\n", "no frames"),
    ],
)
def test_a_bad_capture_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        parse_rate(str(write("times.txt", text)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tmx", TMX),
        ("a.tmj", TMJ),
        ("a.csv", "route,x,y,wait\na,0,0,\na,1.5,2,3\n"),
        ("a.txt", "1 2\n3,5 4\n"),
        ("", CAPTURE),
    ],
    ids=lambda value: value[:5],
)
@settings(max_examples=max(200, settings().max_examples))
@given(seeds)
def test_a_damaged_file_is_refused_or_read(name, content, seed):
    with suppress(BadInput):
        if name:
            assert import_routes(write(name, damaged(content, seed))).scene.walker
        else:
            assert min(parse_rate(str(write(f"{seed}.csv", damaged(content, seed)))).lengths) > 0


def test_a_legacy_encoding_matters_only_in_a_name():
    assert walkers("points.csv", "Обход\nx;y;что\n1,5;2;дверь".encode("cp1251")) == {
        "hero": {"route": [[1.5, 2]]}
    }
    with pytest.raises(BadInput, match=r"line 2.*UTF-8"):
        walkers("points.csv", "x;y;route\n1;2;страж".encode("cp1251"))
