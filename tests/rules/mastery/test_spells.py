import pytest

from rules.engine.errors import Illegal
from rules.mastery.gm.harm import Harm
from tests.rules.mastery.helpers import StagedFight, entry, foe, hero, wounds


def casting(spell, *others, theirs=None, **more):
    caster = hero("a", (5, 5), magan=20, spells=[entry(spell)], **more.pop("ours", {}))
    table = StagedFight(caster, foe("z", (6, 5), **theirs or {}), *others, **more)
    return table.declare("a", spell=spell).declare("z", weapon="unarmed")


def test_ma29_an_area_catches_all_and_a_save_halves():
    table = casting("kiln-breath", foe("y", (7, 5))).act("a", "cast", item="kiln-breath", target="y")
    table.roll((6, 1, 2)).roll((4, 4)).roll((1, 1))
    assert (table["z"].health, table["y"].health, table["a"].magan, table["a"].ap) == (16, 11, 15, 1)


def test_ma29_stored_components_come_first():
    with pytest.raises(Illegal, match="components"):
        casting("skyfall").act("a", "cast", item="skyfall", target="z")


def test_ma29_a_counter_stops_a_spell():
    table = casting("cinder", theirs={"magan": 5, "spells": [entry("unravel")]})
    table.act("a", "cast", item="cinder", target="z").say(yes=True).roll(4)
    assert (table["z"].health, table["z"].magan, table["a"].magan, table.asked) == (20, 3, 18, None)


def test_ma30_defending_loses_the_spell_and_its_magan():
    table = casting("cinder").act("z", "attack", target="a").say(yes=True).roll(1).roll(3)
    assert (table["a"].now.casting, table["a"].magan) == ("", 18)


@pytest.mark.parametrize(("face", "held"), [(3, "cinder"), (2, "")])
def test_ma30_health_damage_calls_for_a_miscast_trial(face, held):
    assert casting("cinder").do(Harm("a", 4)).roll(face)["a"].now.casting == held


@pytest.mark.parametrize(("setting", "asked"), [("realistic", None), ("brutal", ("z", "trauma"))])
def test_ma36_a_save_of_all_ones_is_a_trauma_when_brutal(setting, asked):
    table = casting("grave-chill", options={"trauma": setting}).act("a", "cast", item="grave-chill", target="z")
    assert (table.roll(3).roll((1, 1)).asked, table["z"].impaired) == (asked, 2)


def test_ma38_healing_magic_ends_dying():
    table = casting("knit", hero("b", (4, 5), vitals__health=0)).act("a", "cast", item="knit", target="b").roll(5)
    assert (table["b"].life, table["b"].health, table["b"].timer) == ("up", 5, 0)


def test_ma39_lost_teeth_can_spoil_a_verbal_spell():
    table = casting("cinder", ours={"traumas": wounds("teeth")}).act("a", "cast", item="cinder", target="z").roll(1)
    assert (table["z"].health, table["a"].magan, table.asked) == (20, 18, None)
