import pytest
from msgspec.structs import replace

from rules.common.documents import plain
from rules.common.things import Thing, stacked
from rules.engine.errors import Illegal
from rules.engine.lights import Lighting
from rules.mastery.combat.movement import speed_of
from rules.mastery.gm.harm import Harm, SetCondition
from rules.mastery.gm.rulings import SetAp
from tests.rules.mastery.helpers import MASTERY, StagedFight, entry, foe, hero, wounds


def handling(*people, **setup):
    return StagedFight(*people, foe("z", (9, 5)), **setup).declare("a", also=("interact",))


def quick(fighter):
    return [item.id for item in fighter.sheet.gear.quick]


@pytest.mark.parametrize("caught", [True, False])
def test_ma14_a_tossed_draught_is_caught_or_else_gathered_afterwards(caught):
    table = handling(hero("a", (5, 5), gear__quick=[entry("red-draught")]), hero("b", (1, 5)))
    table.act("a", "toss", item="red-draught", target="b").say(yes=caught)
    assert (quick(table["a"]), table["b"].ap) == ([], 2 - caught)
    MASTERY.referee.end_fight_effects(table.board, None, table["a"])
    assert (quick(table["b" if caught else "a"]), quick(table["a" if caught else "b"])) == (["red-draught"], [])


def test_ma14_one_retrieval_gets_all_that_is_needed():
    packed = [Thing.of(MASTERY.starters[id], 3) for id in ("torch", "tinderbox", "red-draught", "rope")]
    table = handling(hero("a", (5, 5), things=plain(stacked(packed))))
    with pytest.raises(Illegal, match="can't be done"):
        table.act("a", "retrieve", items=["lantern"])
    table.act("a", "retrieve", items=[packed[0].key, packed[1].key, f"{packed[2].key}-all"])
    assert (quick(table["a"]), table["a"].ap) == (["torch", "tinderbox", *["red-draught"] * 3], 0)
    assert quick(table.do(SetAp("a", 2)).act("a", "retrieve")["a"])[5:] == ["rope", "tinderbox", "torch"]


def test_ma50_a_light_needs_a_flame_and_shows_the_enemy():
    bearer = hero("a", (5, 5), gear__quick=[entry("torch")])
    table = handling(bearer, replace(hero("b", (0, 5)), light=1), lighting=Lighting(is_dark=True))
    for do, why in ("light", "no flame"), ("tinderbox", "tinderbox must"), ("extinguish", "no light"):
        with pytest.raises(Illegal, match=why):
            table.act("a", do)
    table["b"].at = (4, 5)
    assert table.act("a", "light").board.can_see(table["a"], table["z"])
    assert not table.act("a", "extinguish").board.can_see(table["a"], table["z"])


def test_ma50_a_scroll_takes_two_ap_and_eyes_and_is_used_up():
    table = handling(hero("a", (5, 5), gear__quick=[entry("scroll-of-embers")], vitals__blinded=True))
    for do, why in ("scroll", "Blinded"), ("use", "can't be done"):
        with pytest.raises(Illegal, match=why):
            table.act("a", do, item="scroll-of-embers", target="z")
    table["a"].blinded = False
    table.act("a", "scroll", item="scroll-of-embers", target="z").roll((3, 4))
    assert (table["z"].health, table["a"].ap, quick(table["a"])) == (13, 0, [])


def test_ma49_a_mount_gives_speed_and_height_until_it_takes_fright():
    table = handling(hero("a", (5, 5), gear__mount="@courser", traumas=wounds("back"))).act("a", "mount")
    rider = table["a"]
    assert (speed_of(rider), table.board.height(rider)) == (13, 1)
    rider = table.do(Harm("a", 2)).roll(2)["a"]
    assert (speed_of(rider), table.board.height(rider)) == (0, 0)
    table["a"].sheet = replace(rider.sheet, masteries={"riding": 3})
    assert speed_of(table.act("a", "calm").roll((4, 3))["a"]) == 13


def test_ma49_a_fallen_rider_loses_the_mounts_abilities_and_must_go_back_for_it():
    table = handling(hero("a", (5, 5), traits=("mounted",), gear__mount="@destrier"))
    assert [one.name for one in table["a"].live_abilities] == ["Trample"]
    assert table.do(SetCondition("a", "prone"))["a"].live_abilities == ()
    table.act("a", "stand").act("a", "move", to=(2, 5)).do(SetAp("a", 2))
    with pytest.raises(Illegal, match="out of reach"):
        table.act("a", "mount")


@pytest.mark.parametrize(
    ("aid", "speed"),
    [
        ({}, 1),
        ({"gear__quick": [entry("crutch")]}, 3),
        ({"traumas": wounds("foot", prosthetic_days=0)}, 3),
    ],
)
def test_ma54_the_lame_need_a_crutch_or_a_prosthesis(aid, speed):
    assert speed_of(handling(hero("a", (5, 5), **{"traumas": wounds("foot")} | aid))["a"]) == speed
