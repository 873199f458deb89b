from itertools import product

from msgspec.structs import replace

from campaigns.acts.commands import commanding
from places.doorways import set_open
from places.seeing import sight_of
from places.visit import Visit
from rules.common.documents import plain
from rules.engine.areas import NOWHERE, whole_map
from rules.engine.lights import Lighting
from rules.engine.maps import BattleMap, Wall
from tests.acts import take_back
from tests.characters.party import kill
from tests.places.delves import Delve

WEST_ROOM = whole_map(8, 8)
SIDE_PASSAGE = BattleMap(
    21,
    9,
    (
        Wall("a", (0, 1), (10, 1)),
        Wall("b", (10, 1), (10, 9)),
        Wall("c", (11, 9), (11, 1)),
        Wall("d", (11, 1), (21, 1)),
    ),
)
"""A corridor along the top row, with another running south from its middle."""


def sight(delve, visitor):
    return sight_of(delve.visit, visitor.member)


def swing(delve, is_open):
    with commanding(delve.campaign.pk) as campaign:
        set_open(Visit(campaign, delve.encounter.key), "door", is_open)


def redesign(delve, **changes):
    with commanding(delve.campaign.pk) as campaign:
        encounter = campaign.encounters.with_plans().get(pk=delve.encounter.pk)
        encounter.stored_plan = plain(replace(encounter.plan, **changes))
        encounter.save()


def test_a_walk_remembers_what_it_passed_until_it_is_taken_back(gm, player):
    delve = Delve(gm, {player: ("brannoch", (0, 0))}, map=SIDE_PASSAGE)
    delve.walk(player, (20, 0))
    assert (sight(delve, player).knows((10, 8)), sight(delve, player).sees((10, 8))) == (True, False)
    take_back(gm, delve.campaign.acts.last())
    assert not sight(delve, player).knows((10, 8))


def test_pacing_about_stores_nothing_more(gm, player):
    delve = Delve(gm, {player: ("brannoch", (0, 0))}, map=SIDE_PASSAGE)
    delve.walk(player, (20, 0))
    seen = delve.visit.state.seen
    for square in (3, 0), (17, 0), (10, 6):
        delve.walk(player, square)
    assert delve.visit.state.seen == seen


def test_a_glimpse_through_a_door_is_remembered(gm, player):
    delve = Delve(gm, {player: ("brannoch", (7, 3))})
    assert sight(delve, player).known == WEST_ROOM
    swing(delve, True)
    swing(delve, False)
    after = sight(delve, player)
    assert (after.now, after.knows((15, 3)), after.knows((8, 7)), after.open_doors) == (WEST_ROOM, True, False, set())


def test_a_door_opened_out_of_sight_changes_nothing_until_it_is_seen(gm, player):
    delve = Delve(gm, {player: ("brannoch", (7, 3))}, lighting=Lighting(is_dark=True))
    delve.send(player, "carry-light", piece=delve.piece(player), light="candle")
    for x in 5, 3, 1:
        delve.walk(player, (x, 3))
    before = sight(delve, player)
    swing(delve, True)
    after = sight(delve, player)
    assert (after.now, after.known, after.open_doors) == (before.now, before.known, set())
    delve.walk(player, (6, 3))
    assert sight(delve, player).open_doors == {"door"}


def test_a_light_or_eyes_for_the_dark_show_more(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, lighting=Lighting(is_dark=True))
    near = set(product((1, 2, 3), repeat=2))
    assert sight(delve, player).known.squares == near
    for light in "candle", "":
        delve.send(player, "carry-light", piece=delve.piece(player), light=light)
    assert sight(delve, player).now.squares == near
    assert sight(delve, player).known.squares == near | {(0, 2), (4, 2), (2, 0), (2, 4)}
    delve.send(gm, "see-in-dark", piece=delve.piece(player), on="1")
    assert sight(delve, player).now == WEST_ROOM


def test_painted_fog_hides_even_what_is_remembered(gm, player):
    delve = Delve(gm, {player: ("brannoch", (0, 0))})
    delve.send(gm, "place-fog", fog="fog-squares", x=5.5, y=5.5, to_x=6.5, to_y=6.5)
    assert WEST_ROOM.squares - sight(delve, player).known.squares == set(product((5, 6), repeat=2))


def test_with_own_sight_each_has_their_own_and_onlookers_only_what_all_know(gm, player, friend, spectator):
    delve = Delve(gm, {player: ("brannoch", (2, 2)), friend: ("brannoch", (12, 2))}, own_sight=True)
    assert sight(delve, player).known == WEST_ROOM
    assert sight(delve, friend).known == whole_map(16, 8) - WEST_ROOM
    assert sight(delve, spectator).known == NOWHERE
    redesign(delve, own_sight=False)
    assert sight(delve, player).known == sight(delve, spectator).known == whole_map(16, 8)


def test_a_body_left_behind_keeps_no_watch(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (2, 2)), friend: ("brannoch", (12, 2))})
    kill(gm, delve.heroes[friend])
    assert (sight(delve, friend).now, sight(delve, friend).knows((12, 2))) == (WEST_ROOM, True)
    redesign(delve, own_sight=True)
    assert sight(delve, friend).now == WEST_ROOM
