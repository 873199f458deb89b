import pytest

from rules.common.documents import plain
from rules.common.things import Thing, stacked
from rules.engine.errors import Illegal
from rules.last_war.downtime.checks import SkillTest
from rules.last_war.downtime.companions import Befriend, BringCompanion, KeepAsMount
from rules.last_war.downtime.transport import HandlingTest
from rules.last_war.gm.objects import PlaceVehicle
from rules.last_war.gm.rulings import Hinder
from rules.last_war.sheet.items import Vehicle
from rules.last_war.sheet.transport import haulage
from tests.rules.last_war.helpers import SYSTEM, StagedFight, foe, hero

HORSE, HOUND = SYSTEM.starters["riding-horse"], SYSTEM.starters["war-hound"]
CART = Vehicle(id="cart", name="Cart", movement=40, capacity=40, team=1, integrity=2)


def owning(sacks=0, horse=True):
    things = stacked([Thing.of(CART), *([Thing("Sack", sacks)] if sacks else [])])
    mounts = {"k1": {"name": "Moss", "sheet": HORSE.sheet, "is_mount": True}} if horse else {}
    return {"things": plain(things), "companions": mounts}


def aboard(sheet):
    fight = StagedFight(hero(at=(2, 2), sheet=sheet), hero("bo", (3, 3)), foe(at=(29, 0)))
    return fight.rule(PlaceVehicle(CART, "ada", "D3")).say(do="board", target="object:1")


def test_a_mount_fills_no_contact_slot_and_comes_beside_a_companion():
    steps = [Befriend("ada", HOUND), Befriend("ada", HORSE), BringCompanion("ada", "k2")]
    sheet = StagedFight(hero(sheet={"affinities.tact": 4}), steps=steps)["ada"].current_sheet()
    fight = StagedFight(hero(sheet=plain(sheet)), foe(at=(29, 0)))
    assert (sheet.contacts_kept, [one.id for one in fight.board.followers(fight["ada"])]) == (
        1,
        ["ada-companion", "ada-mount"],
    )
    assert fight.prompt.question.suggest(fight.board).do == "mount"


def test_a_bonded_mount_can_give_up_its_slot():
    steps = [Befriend("ada", HORSE, bonded=True), KeepAsMount("ada", "k1")]
    assert [StagedFight(hero(), steps=steps[:count])["ada"].sheet.contacts_kept for count in (1, 2)] == [1, 0]


@pytest.mark.parametrize(
    ("sacks", "horse", "hauled"),
    [(28, True, (20, 40, 0)), (29, True, (21, 40, 1)), (49, True, (41, 40, 2)), (9, False, (1, 0, 2))],
)
def test_what_is_beyond_carry_is_cargo(sacks, horse, hauled):
    load = haulage(StagedFight(hero(sheet=owning(sacks, horse)), foe())["ada"].sheet)
    assert (*load, load.hindrance) == hauled


def test_a_vehicle_takes_its_passengers_and_is_driven_once_a_round():
    fight = aboard(owning()).end().say(do="board", target="object:1").say(do="move", to=(10, 2))
    assert (fight["ada"].at, fight.board.objects["object:1"].at) == ((10, 2), (10, 2))
    assert "Move" not in fight.end(2).say(do="move", to=(11, 2)).end().offered


@pytest.mark.parametrize(("sheet", "left"), [(owning(), 35), (owning(49), 15), (owning(horse=False), 0)])
def test_a_vehicle_needs_its_team_and_is_slowed_by_an_overload(sheet, left):
    assert aboard(sheet).menu.title.endswith(f" {left} ft")


def test_failed_handling_marks_the_owners_vehicle_until_it_is_a_wreck():
    fight = aboard(owning()).say(do="handle").roll(3).end(3).say(do="handle").roll(3)
    (cart,) = fight["ada"].sheet.things.values()
    assert (cart.wear, fight["ada"].aboard, fight["ada"].has("prone")) == ({"strikes": 2}, "", True)
    assert aboard(owning()).say(do="handle").roll(4).menu.title.endswith(" 75 ft")


def test_a_handling_test_on_the_road_is_hindered_by_the_load():
    fight = StagedFight(hero(sheet=owning(29)), steps=[HandlingTest("ada", Thing.of(CART).key)])
    assert fight.dice == ["1d6"]
    assert [one.wear for one in fight.roll(1)["ada"].sheet.things.values() if one.entry] == [{"strikes": 1}]
    with pytest.raises(Illegal, match="no such mount"):
        HandlingTest("ada", "k9").outlook(fight.board)


def test_the_gm_can_favor_any_roll_between_fights():
    steps = [Hinder(("ada",), "crafting", -1, supplement=4), SkillTest("ada", "crafting")]
    assert StagedFight(hero(), steps=steps).dice == ["1d10", "1d4"]
