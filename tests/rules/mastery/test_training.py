import pytest

from rules.common.documents import typed
from rules.engine.errors import Illegal
from rules.mastery.combat import tactics
from rules.mastery.combat.bonuses import resistance
from rules.mastery.combat.rounds import Round
from rules.mastery.sheet.entries import Spell
from rules.mastery.sheet.model import Sheet
from rules.mastery.sheet.terms import MASTERIES
from tests.rules.mastery.helpers import MASTERY, StagedFight, entry, foe, hero


@pytest.mark.parametrize(("level", "health", "abilities"), [(2, 0, 1), (3, 4, 2), (9, 13, 4), (18, 31, 4)])
def test_ma47_a_class_gives_its_column_and_an_ability_every_three_levels(level, health, abilities):
    sheet = typed({"level": level, "character_class": entry("warden")}, Sheet)
    assert (sheet.full_health - Sheet().full_health, len(sheet.held_abilities)) == (health, abilities)


def trained(maneuver, *foes, **more):
    ours = hero("a", (5, 5), gear__weapon="@mace", maneuvers=[entry(maneuver)])
    return StagedFight(ours, foe("z", (6, 5), orders__defend="never"), *foes, **more)


def test_ma48_a_guard_is_paid_for_when_declared_and_lasts_the_round():
    table = trained("fend", from_the_start=True).say(weapon="mace", plan="maneuver", maneuver="fend").say()
    assert (table["a"].ap, resistance(table["a"], "cutting")) == (0, 4)
    table.declare("z", weapon="unarmed").act("z", "attack", target="a").roll(3)
    assert (table["a"].health, table["z"].at) == (20, (7, 5))
    assert resistance(table.do(Round())["a"], "cutting") == 0


def test_ma48_a_maneuver_must_be_known_and_have_what_it_needs():
    table = trained("shield-wall", from_the_start=True)
    for maneuver, why in ("shield-wall", "needs a shield"), ("fend", "isn't on the sheet"):
        with pytest.raises(Illegal, match=why):
            table.say(weapon="mace", plan="maneuver", maneuver=maneuver)


def test_ma48_a_strike_is_one_attack_for_both_ap():
    table = trained("hook-the-leg").declare("a", weapon="mace", plan="maneuver", maneuver="hook-the-leg")
    table.act("a", "known_maneuver", target="z").roll(2)
    assert (table["z"].health, table["z"].prone, table["a"].ap) == (17, True, 0)


@pytest.mark.parametrize(("distance", "maneuver"), [(1, "sweep"), (4, "")])
def test_tactics_sweep_only_a_crowd(distance, maneuver):
    table = trained("sweep", foe("y", (5, 5 + distance)), foe("x", (5, 5 - distance)))
    table["a"].sheet = typed(entry("hild")["sheet"] | {"maneuvers": [entry("sweep")]}, Sheet)
    assert tactics.choose_declaration(table.board, table["a"]).maneuver == maneuver


def test_every_form_has_spells():
    assert {one.form for one in MASTERY.starter_entries() if isinstance(one, Spell)} == set(MASTERIES["Forms"])
