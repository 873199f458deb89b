from msgspec.structs import replace

from rules.common.documents import plain
from rules.common.things import Thing, added, stacked
from rules.last_war.downtime.repairs import Repair
from rules.last_war.sheet.gear import GEAR
from tests.rules.last_war.helpers import SYSTEM, StagedFight, entry, foe, hero
from tests.rules.playing import key_of, things_of

KIT = {"gear.weapon": entry("longsword"), "start.heirloom": "longsword", "vitals.strikes": {"longsword": 1}}
BROKEN = Thing.of(SYSTEM.starters["longsword"], wear={"strikes": 1})


def stowed():
    sheet = SYSTEM.sheet(hero(sheet=KIT | {"things": plain(stacked([Thing("Rope", 2)]))}).sheet)
    return SYSTEM.tidied(GEAR.take_off(sheet, "weapon", BROKEN.key))


def test_lw13_what_is_stowed_counts_against_carry_and_comes_back_as_it_was():
    assert (stowed().gear.weapon, stowed().load) == (None, 3)
    sheet = SYSTEM.tidied(GEAR.put_on(stowed(), BROKEN.key, "weapon"))
    assert (sheet.gear.weapon.id, sheet.start.heirloom) == ("longsword", "longsword")
    assert (sheet.vitals.strikes, sheet.load) == ({"longsword": 1}, 2)


def test_lw14_a_stowed_heirloom_is_one_until_it_is_sold():
    assert stowed().start.heirloom == "longsword"
    assert SYSTEM.tidied(GEAR.used_up(stowed(), BROKEN.key)).start.heirloom == ""


def test_lw70_strikes_on_what_the_first_release_stowed_go_onto_the_thing():
    old = SYSTEM.sheet({"things": things_of(SYSTEM, "longsword", "longsword"), "vitals": {"strikes": {"longsword": 1}}})
    sheet = SYSTEM.tidied(old)
    assert (sheet.things, sheet.vitals.strikes) == (stacked([BROKEN, replace(BROKEN, wear={})]), {})


def test_lw71_a_repair_mends_one_stowed_thing():
    ada = hero(sheet={"things": plain(added({}, BROKEN.counted(2)))})
    field = StagedFight(ada, steps=[Repair("ada", BROKEN.key)]).roll(5)
    assert field["ada"].sheet.things == stacked([BROKEN, replace(BROKEN, wear={})])


def test_lw16_drawing_takes_a_bonus_action_and_mends_nothing():
    field = StagedFight(hero(sheet=KIT | {"things": things_of(SYSTEM, "spear", "mail-shirt")}), foe())
    assert [one.label for one in field.offered["Draw"].then.options] == ["Spear", "Spear (second weapon)"]
    ada = field.say(do="draw", thing=key_of(SYSTEM, "spear"), slot="weapon")["ada"]
    assert (ada.bonus, ada.action, ada.sheet.things[BROKEN.key]) == (False, True, BROKEN)
    assert "Spear" in field.offered
