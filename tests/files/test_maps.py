"""Maps and encounters through their pages."""

import json
import re
from html import unescape
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec.structs import replace
from PIL import Image

from encounters import exports
from encounters.models import Encounter
from files.archive.importing import import_campaign
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.characters.party import take
from tests.deleted import erase
from tests.encounters.building import Building
from tests.files.cartography import BLUE, RED, colours, line, picture, two_rooms
from tests.files.lived_in import archive_of, upload
from tests.server import ROOT


def bring(building, file, name="keep.dd2vtt", **data):
    return upload(building.gm, building.gm.url("bring-map", building.pk), file, name, **data)


def imported(gm, file):
    response = upload(gm, gm.url("import-encounter"), file, "Old ford.json")
    assert response.status_code == 200, response.text
    return gm.member.campaign.encounters.first()


@pytest.fixture
def keep(gm, player):
    """The party in the red room, and a bandit in the blue one, under fog."""
    take(player, "brannoch")
    building = Building(gm, bandit=1)
    assert bring(building, two_rooms()).status_code == 204
    building.do("stroke", tool="fog", fog="fog-room", x=7, y=1, to_x=7, to_y=1)
    return building


def test_a_picture_is_guessed_at_fitted_and_undone(gm):
    building = Building(gm)
    assert "Fit the grid" in bring(building, picture(2000, 1200), "Crypt [10x6].png").text
    assert (building.plan.map.width, building.plan.map.height) == (10, 6)
    assert building.attempt("fit-grid", columns=0, rows=6, left=0, top=0).status_code == 422
    building.do("fit-grid", columns=20.5, rows=12, left=0.5, top=-0.25)
    assert (building.plan.map.width, building.plan.map.height) == (20, 13)
    assert 'x="-0.5" y="0.25" width="20.5"' in gm.visit("builder", building.pk).text
    url = gm.url("map-picture", building.plan.backdrop.picture)
    copies = [gm.get(url, headers={"User-Agent": agent}).content for agent in ("Laptop", "Mobile")]
    assert [Image.open(BytesIO(copy)).width for copy in copies] == [2000, 1600]
    building.do("fit-grid", remove=1)
    assert building.plan.backdrop is None
    building.do("undo-plan")
    assert building.plan.backdrop.columns == 20.5


def test_a_photo_goes_upright_under_the_walls_that_are_kept(keep, gm):
    before, exif = keep.plan.map, Image.Exif()
    exif[274] = 3
    bring(keep, picture(format="JPEG", exif=exif), "photo.jpg", keep="on")
    assert keep.plan.map == before
    assert colours(gm.visit("map-picture", keep.plan.backdrop.picture), 0.2, 0.8) == [BLUE, RED]


def test_the_gm_is_told_of_a_door_that_nobody_can_use(gm):
    slot = [line((5, 0), (5, 1.7), (10, 1.7)), line((5, 6), (5, 2.3), (10, 2.3))]
    file = two_rooms(line_of_sight=slot, portals=[{"bounds": line((5, 1.7), (5, 2.3))}])
    assert "the door at <b>F3</b>" in bring(Building(gm), file).text


def test_a_refused_map_changes_nothing(keep, campaign):
    before, response = keep.plan, bring(keep, two_rooms()[:500])
    assert (response.status_code, "cut off" in response.text) == (400, True)
    assert (keep.plan, campaign.pictures.count()) == (before, 1)


def test_only_the_gm_gets_the_picture_under_fog(keep, gm, player, campaign):
    key, fight = keep.plan.backdrop.picture, keep.start()
    assert [player.visit(route, key).status_code for route in ("picture", "map-picture")] == [404, 403]
    assert key not in player.visit("table", fight.pk).text
    assert key not in gm.get(fight.get_absolute_url(), {"as": player.member.pk}).text
    gm.command("big-screen-link")
    campaign.refresh_from_db()
    screen = f"/screen/{campaign.screen_token}/"
    assert f"{screen}map.webp?v=" in Visitor().get(screen).text
    for response in (player.visit("fight-picture", fight.pk), Visitor().get(f"{screen}map.webp")):
        assert colours(response, 0.2, 0.52, 0.8) == [RED, None, None]
    gm.command("paint-fog", fight.pk, fog="lift-room", x=7, y=1, to_x=7, to_y=1)
    assert colours(player.visit("fight-picture", fight.pk), 0.8) == [BLUE]
    gm.command("undo", fight.pk, stamp=campaign.fights.get().stamp)
    assert colours(player.visit("fight-picture", fight.pk), 0.8) == [None]


def test_a_change_of_fog_renews_only_the_parts_of_the_picture_that_it_touches(gm, player):
    take(player, "brannoch")
    hall = Building(gm, bandit=1)
    bring(hall, picture(400, 200), "Hall [40x20].png")
    hall.do("stroke", tool="fog", fog="fog-squares", x=30, y=0, to_x=39, to_y=19)
    fight = hall.start()

    def parts():
        found = re.findall(r' href="([^"]*part=([\d-]+))"', player.visit("table", fight.pk).text)
        return {name: unescape(url) for url, name in found}

    before = parts()
    assert [colours(player.get(url), 0.5) for url in before.values()] == [[RED]] * 4 + [[BLUE]] * 2
    assert "max-age" in player.get(before["0-0"])["Cache-Control"]
    assert {player.get(before["0-0"].replace("part=0-0", f"part={name}")).status_code for name in ("3-0", "9-9")} == {
        404
    }
    gm.command("paint-fog", fight.pk, fog="fog-squares", x=15.5, y=15.5, to_x=15.5, to_y=15.5)
    assert [name for name, url in parts().items() if url != before[name]] == ["1-1"]
    gm.command("paint-fog", fight.pk, fog="lift-room", x=35, y=1, to_x=35, to_y=1)
    assert [colours(player.get(url), 0.5) for url in parts().values()] == [[RED]] * 4 + [[BLUE]] * 4


def test_bringing_a_map_in_tells_how_far_it_has_got(gm):
    building, headers = Building(gm), {"Idempotency-Key": "the-map"}
    gm.command("bring-map", building.pk, key="the-map", file=SimpleUploadedFile("keep.dd2vtt", two_rooms()))
    last = gm.get("/progress/", headers=headers).json()
    assert (last["doing"], 0 < last["done"] < last["total"]) == ("Saving it", True)


def test_a_picture_lasts_as_long_as_something_has_it(keep, gm, campaign):
    keep.start()
    bring(keep, picture(), "second.png")
    keep.do("delete-encounter")
    erase(gm, keep.encounter)
    assert [one.key for one in campaign.pictures.all()] == [campaign.fights.get().backdrop.picture]


def test_a_map_and_its_fog_go_through_a_campaigns_archive(keep, gm, other_gm):
    keep.start()
    there = Visitor(import_campaign(BytesIO(archive_of(gm)), other_gm.member.account))
    campaign = there.member.campaign
    assert campaign.encounters.get().plan == keep.plan
    assert campaign.pictures.get().is_map
    assert colours(there.visit("map-picture", keep.plan.backdrop.picture), 0.2, 0.8) == [RED, BLUE]
    assert colours(there.visit("fight-picture", campaign.fights.get().pk), 0.2, 0.8) == [RED, None]


def test_an_encounter_imports_back_unchanged_here_and_elsewhere(keep, gm, other_gm):
    keep.do("rename-encounter", name="Ærin's <keep>")
    file = gm.visit("export-encounter", keep.pk).content
    assert exports.read(file).map == keep.plan.map
    assert gm.visit("export-encounter", imported(gm, file).pk).content == file
    there = imported(other_gm, file)
    key = there.plan.backdrop.picture
    assert (there.name, there.plan) == (
        "Ærin's <keep>",
        replace(keep.plan, backdrop=replace(keep.plan.backdrop, picture=key)),
    )
    assert colours(other_gm.visit("map-picture", key), 0.2, 0.8) == [RED, BLUE]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_systems_encounter_imports_back_unchanged(db, system):
    gm = Visitor(make_demo(SYSTEMS[system])[0])
    foes = [entry.id for entry in SYSTEMS[system].starters.values() if entry.kind == "foe"]
    gm.command("encounters")
    first = Encounter.objects.first()
    for slug in foes[::4]:
        gm.command("add-foes", first.pk, slug, count=2)
    first.refresh_from_db()
    assert first.plan.entrants
    assert imported(gm, gm.visit("export-encounter", first.pk).content).plan == first.plan


def test_frozen_encounters_of_both_formats_import_and_start(gm, player):
    take(player, "brannoch")
    old = imported(gm, (ROOT / "tests/benchmarks/skirmish.json").read_bytes())
    assert (old.name, sum(one.side == "foes" for one in old.plan.entrants)) == ("Old ford", 6)
    new = imported(gm, (ROOT / "tests/files/frozen/encounter-2.json").read_bytes())
    gm.command("start-fight", new.pk)
    assert colours(player.visit("fight-picture", new.fights.get().pk), 0.2, 0.8) == [RED, None]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"version": 4}, "newer Steel Age"),
        ({"system": "mastery"}, "is for “mastery”"),
        ({"steelage": "character"}, "not an exported encounter"),
        ({"picture": "AAAA"}, "isn't a PNG"),
        ({"resolution": {}}, "That is a map"),
    ],
)
def test_a_refused_encounter_changes_nothing(gm, campaign, changes, why):
    file = json.loads((ROOT / "tests/files/frozen/encounter-2.json").read_bytes()) | changes
    assert why in upload(gm, gm.url("import-encounter"), json.dumps(file).encode()).text
    assert (campaign.encounters.count(), campaign.pictures.count()) == (0, 0)
