"""Two places that differ only in what is unseen give a player and the big screen the very same things."""

import re
from html import unescape
from io import BytesIO
from itertools import pairwise
from random import Random
from unittest import mock

import pytest
from msgspec.structs import replace
from PIL import Image

from campaigns import pictures
from campaigns.live.patches import patch
from campaigns.live.screens import BIG_SCREEN, Screen
from campaigns.models import Member
from encounters.map_editing import stroke
from places.state import DoorState, Resident
from play.maps import ground, shade
from play.maps.backdrop import Backdrop
from play.maps.seen import Seen
from rules.common.brushes import DIFFICULT, LOW_COVER
from rules.common.documents import plain
from rules.common.obstacles import DoorSettings
from rules.engine.grid import grid_of
from rules.engine.lights import Light, Lighting
from rules.engine.maps import BattleMap, Wall
from rules.engine.sight import Eye, View
from tests.campaigns.visitors import Visitor
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.places.pairs import rolled_back
from tests.play.tables import foe

PIXELS = 12
RAT = foe("bandit", (8, 1))
RANDOM = re.compile(
    r'\b[0-9a-f]{16}\b|(?:(?<=<input id=")|(?<=<select id=")|(?<=<details id=")|(?<= for="))[\w-]{8}(?=["-])'
)
"""Tokens, ids made from them, and salted versions. Each is numbered, so where it changes still counts."""
SECRET = DoorSettings(is_secret=True)


def walls(*corners):
    return [Wall(f"w{a}{b}".replace(" ", ""), a, b) for a, b in pairwise(corners)]


HALL = BattleMap(13, 8, tuple(walls((0, 7), (12, 7), (12, 0))))
WARREN = BattleMap(
    40,
    30,
    (
        Wall("cell", (20, 3), (20, 4), door=True),
        *walls((12, 30), (12, 7), (12, 4)),
        Wall("secret", (12, 4), (12, 3), door=True),
        *walls((12, 0), (12, 3), (20, 3)),
        *walls((30, 7), (3, 7), (0, 7)),
        *walls((3, 7), (8, 12)),
    ),
)
WARREN = stroke(stroke(WARREN, DIFFICULT, (12, 0), (20, 9)), LOW_COVER, (0, 7), (9, 9))


def backdrop(campaign, map, unseen):
    image = Image.new("RGB", (map.width * PIXELS, map.height * PIXELS), unseen)
    image.paste(Image.linear_gradient("L").resize((12 * PIXELS, 7 * PIXELS)))
    image.save(file := BytesIO(), "WEBP", lossless=True)
    return Backdrop(pictures.store(campaign, file.getvalue(), is_map=True).key, map.width, map.height)


def picture_urls(page):
    return [unescape(url) for url in re.findall(r'<image id="picture-[\d-]+" href="(.*?)"', page)]


def regions(delve, member):
    campaign = delve.campaign
    if member is None:
        return Screen(campaign, BIG_SCREEN, set()).regions_for(Member.onlooker(campaign))
    return Screen(campaign, "place", set()).regions_for(campaign.members.get(pk=member.pk))


def all_that_is_received(gm, player, map, unseen, *foes, **plan):
    """On a walk and in a fight. It is then rolled back, so that the next place has the same ids."""
    received, numbers = [], {}

    def note(text):
        text = text.replace(delve.piece(player), "hero")
        text = re.sub(r'csrfmiddlewaretoken" value="\w+"|line-\w+|summons="[\w-]+"|<time.*?</time>', "", text)
        received.append(RANDOM.sub(lambda found: str(numbers.setdefault(found[0], len(numbers))), text))

    def look(visitor, address):
        note(page := visitor.get(address).text)
        urls = picture_urls(page)
        assert len(urls) == 2
        for url in (*urls, *[urls[0].replace("part=0-0", f"part={part}") for part in ("0-1", "2-0", "9-9")]):
            response = visitor.get(url)
            received.append(response.content if response.status_code == 200 else response.status_code)

    with rolled_back(), mock.patch("play.fights.resolver.DICE", Random(7)):
        picture = backdrop(gm.member.campaign, map, unseen)
        delve = Delve(gm, {player: ("brannoch", (2, 2))}, RAT, *foes, map=map, backdrop=picture, **plan)
        screen = f"/screen/{delve.campaign.screen_token}/"
        for square in ((6, 3), (11, 3), (11, 6), (3, 6)):
            delve.walk(player, square)
            for member in (player.member, None):
                note(repr(regions(delve, member)))
        look(player, player.url("stage"))
        look(Visitor(), screen)
        for x, y in ((12.5, 3.5), (12, 3.5), (25, 20), (99, 99)):
            for route in ("walk", "place-tap", "use-door"):
                response = player.command(route, piece=delve.piece(player), x=x, y=y)
                note(f"{response.status_code} {response.text}")
            note(player.get(player.url("place-card"), {"x": x, "y": y}).text)
        brawl = Brawl(delve, RAT).until("segment", delve.piece(player))
        look(player, player.url("table", brawl.id))
        look(Visitor(), screen)
    return received


@pytest.mark.parametrize(("is_dark", "own_sight"), [(False, False), (True, True)])
def test_unseen_rooms_secret_doors_and_the_size_leave_no_trace(gm, player, is_dark, own_sight):
    gm.command("big-screen-link")
    gm.member.campaign.refresh_from_db()
    brazier, lamp = Light((9.5, 3.5), 9), Light((14.5, 5.5), 8)
    hall = all_that_is_received(gm, player, HALL, "red", lighting=Lighting(is_dark, (brazier,)), own_sight=own_sight)
    warren = all_that_is_received(
        *(gm, player, WARREN, "blue", foe("poacher", (13, 3)), foe("cutthroat", (5, 9))),
        lighting=Lighting(is_dark, (lamp, brazier)),
        doors={"secret": SECRET},
        own_sight=own_sight,
    )
    assert hall == warren


def drawn(map, at, secret=frozenset()):
    area = View(grid_of(map), Lighting(), [Eye(at)]).area
    seen = Seen(area, area, frozenset())
    return ground.draw_seen(map, seen, (), secret) + shade.for_players(seen)


@pytest.mark.parametrize("seed", range(12))
def test_a_secret_door_in_a_slanting_wall_is_that_wall(seed):
    random = Random(seed)
    start, end = (round(random.uniform(8, 25), 2), 0), (round(random.uniform(8, 25), 2), 20)
    share = random.uniform(0.1, 0.8)
    a, b = (
        tuple(round(s + (e - s) * along, 3) for s, e in zip(start, end, strict=True)) for along in (share, share + 0.05)
    )
    pieces = Wall("south", end, b), Wall("secret", a, b, door=True), Wall("north", start, a)
    at = random.randrange(7), random.randrange(20)
    plain_wall = BattleMap(30, 20, (Wall("wall", start, end),))
    assert drawn(BattleMap(30, 20, pieces), at, frozenset(["secret"])) == drawn(plain_wall, at)


def paths(html, kind):
    return re.search(f'<path class="{kind}" d="(.*?)"', html, re.DOTALL)[1].replace("\n", "")


def tokens(html):
    return {id: bool(own) for id, own in re.findall(r'data-token="([\w-]+)"( data-own)?', html)}


def change(delve, **changes):
    place = delve.campaign.places.get()
    place.document = plain(replace(delve.visit.state, **changes))
    place.save()


def test_ground_is_remembered_without_the_foes_on_it_and_a_door_as_it_was_last_seen(gm, player):
    map = BattleMap(16, 8, (*walls((8, 0), (8, 6)), Wall("door", (12, 0), (12, 1), door=True)))
    delve = Delve(gm, {player: ("brannoch", (7, 7))}, bandit := foe("bandit", (14, 1)), map=map)
    delve.walk(player, (9, 7))
    assert tokens(delve.page(player)) == {delve.piece(player): True, bandit.id: False}
    delve.walk(player, (7, 0))
    before = regions(delve, player.member)
    assert tokens(before["layer-pieces"]) == {delve.piece(player): True}
    assert paths(before["layer-ground"], "door") == "M12 0L12 1"
    change(delve, doors={"door": DoorState(is_open=True)}, residents={bandit.id: Resident((15, 2))})
    assert regions(delve, player.member) == before
    assert paths(delve.page(gm), "open-door") == "M12 0L12 1"
    assert tokens(delve.page(gm)) == {delve.piece(player): False, bandit.id: False}


def test_with_their_own_sight_each_gets_only_their_own_ground_tokens_and_picture(gm, player, friend):
    heroes = {player: ("brannoch", (2, 2)), friend: ("brannoch", (25, 2))}
    picture = backdrop(gm.member.campaign, WARREN, "blue")
    delve = Delve(gm, heroes, map=WARREN, backdrop=picture, own_sight=True, doors={"secret": SECRET})
    assert [tokens(delve.page(one)) for one in heroes] == [{delve.piece(one): True} for one in heroes]
    (far,) = [url for url in picture_urls(delve.page(friend)) if url.endswith("=2-0")]
    assert [one.get(far).status_code for one in heroes] == [404, 200]
    assert paths(delve.page(gm), "secret-door") == "M12 4L12 3"


def test_a_step_sends_only_the_tiles_that_it_changes(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 5))}, map=BattleMap(100, 10))
    before = regions(delve, player.member)["layer-ground"]
    delve.walk(player, (3, 5))
    after = regions(delve, player.member)["layer-ground"]
    outlines = [line for line in patch(before, after) if isinstance(line, str) and line.startswith("M")]
    assert (len(re.findall(r"^M", after, re.MULTILINE)), len(outlines)) == (5, 1)
