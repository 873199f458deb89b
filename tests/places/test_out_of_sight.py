"""What a player is shown of a room that the party has left."""

import pytest
from msgspec.structs import replace

from rules.common.features import DoorSettings, Exit, Person, Prop
from tests.places.delves import Delve
from tests.play.tables import foe

IDOL, ODO = Prop(id="idol", at=(10, 6), name="Jade idol"), Person(id="odo", at=(10, 0), name="Odo")


def look_in_and_leave(delve, player):
    piece = delve.piece(player)
    delve.send(player, "use-door", piece=piece, door="door", open="1")
    delve.walk(player, (9, 3))
    delve.walk(player, (7, 3))
    delve.send(player, "use-door", piece=piece, door="door")


def test_props_and_people_stay_on_remembered_ground_until_they_change(gm, player):
    delve = Delve(gm, {player: ("brannoch", (7, 3))}, features=(IDOL, ODO))
    assert "Jade idol" not in delve.page(player)
    look_in_and_leave(delve, player)
    assert "Jade idol" in delve.page(player)
    assert "Odo" in delve.page(player)
    refusal = delve.send(player, "use-feature", piece=delve.piece(player), id="odo", do="talk", expect=400)
    assert "within sight" in refusal.text
    delve.edit(features=(replace(IDOL, name="Broken idol"), replace(ODO, at=(11, 1)), replace(IDOL, id="new")))
    assert "data-feature=" not in delve.page(player)


def test_with_their_own_sight_a_player_remembers_only_what_they_saw(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (7, 3)), friend: ("brannoch", (0, 0))}, own_sight=True)
    look_in_and_leave(delve, player)
    delve.walk(player, (1, 7))
    delve.edit(features=(ODO,))
    look_in_and_leave(delve, friend)
    assert ("Odo" in delve.page(friend), "Odo" in delve.page(player)) == (True, False)


@pytest.mark.parametrize("point", [(8.2, 3.5), (3.5, 3.5)], ids=["behind a door", "hidden on the stairs"])
def test_a_card_betrays_no_foe_on_its_square(gm, player, point):
    delve = Delve(gm, {player: ("brannoch", (6, 3))}, features=(Exit(id="stairs", at=(3, 3)),))
    asked = {"x": point[0], "y": point[1], "piece": delve.piece(player)}
    alone = player.get(player.url("place-card"), asked).text
    delve.edit(entrants=(foe("bandit", (8, 3)), replace(foe("bandit", (3, 3), hidden=True), id="lurker")))
    assert player.get(player.url("place-card"), asked).text == alone
    assert ("Walk here" in alone) != ("A door" in alone)


def test_the_gms_arrow_key_opens_no_secret_door(gm, player):
    delve = Delve(gm, {player: ("brannoch", (7, 3))}, doors={"door": DoorSettings(is_secret=True)})
    delve.send(gm, "place-step", piece=delve.piece(player), heading="E", expect=400)
    assert not delve.visit.door("door").is_open
