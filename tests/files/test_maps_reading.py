import json
from random import Random

import pytest
from PIL import Image

from encounters.map_editing import resized, stroke
from encounters.plans import Plan
from files.maps import encounter_files, picture_size, uvtt
from rules.engine.errors import Refused
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Wall
from tests.files.cartography import line, picture, two_rooms
from tests.server import ROOT

MAP = uvtt.read(two_rooms()).map
FROZEN = ROOT / "tests/files/frozen/encounter-2.json"


def crosses(map, opened=()):
    return (9, 0) in grid_of(map, frozenset(opened)).distances[0, 0]


def doors(map):
    return [wall.id for wall in map.walls if wall.door]


def test_walls_are_moved_to_the_origin_clipped_and_obeyed():
    assert uvtt.describe(two_rooms()) == {"width": 10, "height": 6, "walls": 3, "doors": 1, "windows": 1}
    assert (MAP.walls[0].start, MAP.walls[0].end) == ((5.1, 0), (5.1, 2))
    assert (crosses(MAP), crosses(MAP, doors(MAP))) == (False, True)
    assert [grid_of(MAP).sight[(4, row), (6, row)] for row in (0, 2, 5)] == [False, False, True]


@pytest.mark.parametrize(
    "file",
    [
        two_rooms(format="1.0", image=""),
        two_rooms(image=None, software="Another"),
        two_rooms(image="data:image/png;base64," + json.loads(two_rooms())["image"].rstrip("=")),
        two_rooms().decode().encode("utf-16"),
    ],
    ids=["no picture", "null", "data address", "utf-16"],
)
def test_other_exporters_files_read_the_same(file):
    assert uvtt.is_map("keep.uvtt", file)
    assert uvtt.read(file).map == MAP


def test_a_map_is_known_by_its_content_too():
    assert [uvtt.is_map("x", file) for file in (two_rooms(), picture(), b"Name,Mind")] == [True, True, False]


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (two_rooms()[:-40], "cut off"),
        (picture()[:-60], "cut off"),
        (two_rooms(image=json.loads(two_rooms())["image"][:200]), "cut off"),
        (b"%PDF-1.7", "That is a PDF"),
        (b'{"steelage": "character"}', "not a Universal VTT map"),
        (two_rooms(resolution={"map_size": {"x": 101, "y": 6}}), "101 × 6 squares"),
        (two_rooms(line_of_sight=[line(*[(n % 2 * 10, n / 400) for n in range(2400)])]), "20,000 pieces"),
    ],
    ids=["json", "picture", "inner picture", "pdf", "other json", "wide", "walls"],
)
def test_a_bad_map_is_refused_with_the_cause(file, why):
    with pytest.raises(Refused, match=why):
        uvtt.read(file)


def test_pixels_are_limited(monkeypatch):
    monkeypatch.setattr(picture_size, "MAX_PIXELS", 10**6)
    with pytest.raises(Refused, match="more than 1 million pixels"):
        uvtt.read(picture(1001, 1000))


def test_a_photo_is_measured_upright():
    (exif := Image.Exif())[274] = 6
    assert uvtt.read(picture(300, 200, "JPEG", exif=exif), "cave [15x10].jpg").backdrop.squares == (10, 15)


@pytest.mark.parametrize(
    ("name", "squares"), [("inn-200px.png", (14, 7)), ("inn 2x2 tiles.png", (20, 10)), ("2800x1400 40 x 20", (40, 20))]
)
def test_a_name_counts_only_if_it_fits_the_picture(name, squares):
    assert picture_size.guess(name, 2800, 1400) == squares


def test_a_long_freehand_wall_is_erased_and_retyped_a_square_at_a_time():
    erased, retyped = (stroke(MAP, tool, (5.2, 0.5), (5.2, 0.5)) for tool in ("erase", "retype"))
    assert [(5, row) in grid_of(erased).steps[4, row] for row in (0, 1)] == [True, False]
    assert [(wall.start, wall.end) for wall in retyped.walls if wall.door][-1] == ((5.1, 0), (5.1, 1))
    assert stroke(MAP, "retype", (5, 2.5), (5, 2.5)).walls[-1].kind == "window"
    assert crosses(stroke(MAP, "erase", (4.5, 3.5), (5.5, 3.6)))
    redrawn = stroke(MAP, "door", (5, 0), (5, 1))
    assert crosses(redrawn, doors(redrawn)[-1:])
    assert max(wall.end for wall in resized(Plan(MAP), 10, 4).map.walls if wall.end[0] == 5.1) == (5.1, 4)


def test_a_tap_on_a_curve_makes_one_door_of_its_many_pieces():
    points = [(5.2 + (step - 30) ** 2 / 5000, step / 10) for step in range(61)]
    curve = BattleMap(10, 6, tuple(Wall(f"w{n}", points[n], points[n + 1]) for n in range(60)))
    map = stroke(curve, "retype", (5.2, 2.5), (5.2, 2.5))
    assert (len(map.walls), crosses(map), crosses(map, doors(map))) == (51, False, True)


def spoilt(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = spoilt(value[key], random)
        return value
    return random.choice([None, True, 0, -1, 2.5, 1e-320, 1e300, 10**30, "", "é", "AAAA", [], {}, [[]], [0, 0]])


@pytest.mark.parametrize("kind", ["map", "encounter"])
def test_any_spoilt_file_is_read_or_refused(kind):
    random, outcomes = Random(9), set()
    whole = two_rooms() if kind == "map" else FROZEN.read_bytes()
    for turn in range(300):
        file = bytearray(whole if turn % 3 else picture(format=random.choice(["PNG", "JPEG", "WEBP"])))
        file[random.randrange(len(file))] = random.randrange(256)
        file = json.dumps(spoilt(json.loads(whole), random)).encode() if turn % 2 else bytes(file)
        try:
            brought = (
                uvtt.read(file) if kind == "map" else encounter_files.plan_of(encounter_files.read(file, "steel-age"))
            )
            grid_of(brought.map).steps[0, 0]
            outcomes.add("read")
        except Refused:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
