"""The shared rules of abilities, played in Percentile because its turns are the simplest."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.common.abilities.choosing import best_action
from rules.common.abilities.conditions import GiveCondition
from rules.common.abilities.model import Ability, Duration, Effect, Save
from rules.common.abilities.modifiers import modifiers_of
from rules.common.abilities.own_condition import OwnCondition
from rules.common.abilities.targets import area_squares
from rules.common.abilities.triggers import MOST_IN_A_ROUND
from rules.common.documents import plain
from rules.common.house_rules import HouseRules
from rules.common.refereeing.arrivals import End
from rules.common.refereeing.field_rulings import Place
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.setup import Entrant, Setup
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap, Wall
from tests.rules.percentile.helpers import SYSTEM, Duel, sheet
from tests.rules.playing import Staged

SEAR = Effect("harm", "unsoaked", 1)
BURNING = OwnCondition(
    id="burning", name="Burning", abilities=(Ability(when="round", effects=(SEAR,)),), lasts=Duration("rounds", 3)
)
HOUSE = HouseRules((BURNING.as_given,))
BREATH = Ability("Breath", "action", (Effect("harm", "unsoaked", 4),), on="area", shape="cone", size=15, every=3)
WOLF = Entrant("wolf", "Wolf", "foes", sheet(), emblem="wolf")


def having(*abilities, **changes):
    return sheet(abilities=plain(abilities), **changes)


def person(id, at, *abilities, side="foes", **fields):
    return Entrant(id, id.title(), side, having(*abilities), at, **fields)


class Crowd(Duel):
    def __init__(self, *entrants, walls=(), **settings):
        Staged.__init__(self, SYSTEM, Setup(SYSTEM.id, BattleMap(20, 20, walls), entrants, **settings))
        self.live.advance()


def to_round(fight, number):
    while fight.board.round < number:
        fight.say(do="end")
    return fight


def set_wounds(fight, who, wounds):
    return fight.rule(EditSheet(who, {"vitals.wounds": wounds}))


def test_three_rounds_of_burning_burn_three_times():
    fight = Duel(house_rules=HOUSE).rule(GiveCondition("foe", "burning"))
    full = fight.foe.wounds
    assert (full - to_round(fight, 6).foe.wounds, fight.foe.active) == (3, ())


def test_regeneration_stops_while_burning():
    regenerate = Ability("Regenerate", "round", (Effect("heal", amount=2),), unless="burning")
    fight = to_round(Duel(foe=having(regenerate, vitals__wounds=3), house_rules=HOUSE), 2)
    assert fight.foe.wounds == 7
    assert to_round(fight.rule(GiveCondition("foe", "burning", Duration("fight"))), 3).foe.wounds == 6


def test_a_condition_that_ends_by_a_roll_is_rolled_for_each_round():
    fight = Duel(house_rules=HOUSE).rule(GiveCondition("foe", "burning", Duration("roll", save=Save("athletics", 0))))
    assert to_round(fight, 2).roll(95).foe.active
    assert not to_round(fight, 3).roll(1).foe.active


@pytest.mark.parametrize(("ends", "outlasts"), [("rounds", False), ("fight", False), ("minutes", True), ("rest", True)])
def test_what_outlasts_a_fight_goes_to_the_sheet(ends, outlasts):
    fight = Duel(house_rules=HOUSE).rule(GiveCondition("hero", "burning", Duration(ends, 5))).rule(End())
    assert bool(SYSTEM.sheets(fight.board)["hero"]["vitals"]["active"]) == outlasts


def test_a_condition_for_the_fight_reaches_latecomers_and_is_told_once_for_each():
    toll = Effect("condition", "idol", lasts=Duration("fight"))
    ringer = person("foe", (9, 9), Ability("Toll", "round", (toll,), on="enemies", range=10))
    near, far = person("hero", (9, 10), side="party"), person("late", (1, 1), side="party")
    fight = Crowd(near, far, ringer, house_rules=HouseRules((OwnCondition(id="idol", name="Idol").as_given,)))
    to_round(to_round(fight, 2).rule(Place("late", "J9")), 4)
    assert [line for line in fight.log if "Idol" in line] == [
        f"{who} gains the condition Idol." for who in ("Hero", "Late")
    ]


def test_help_comes_once_on_crossing_the_mark():
    call = Ability("Call", "below", (Effect("summon", "wolf", 2),), uses=1)
    fight = Duel(foe=having(call), creatures={"wolf": WOLF})
    half = fight.foe.wounds // 2
    assert len(set_wounds(fight, "foe", half + 1).board.fighters) == 2
    for wounds in (half, half + 1, 1):
        set_wounds(fight, "foe", wounds)
    assert [one.name for one in fight.board.fighters.values()] == ["Hero", "Foe", "Wolf 1", "Wolf 2"]
    assert len({one.at for one in fight.board.fighters.values()}) == 4


def test_a_characters_passing_form_is_never_written_to_their_sheet():
    shift = Ability("Shift", "action", (Effect("form", "wolf"),))
    fight = Duel(having(shift, vitals__wounds=5), creatures={"wolf": WOLF})
    before = SYSTEM.sheets(fight.board)
    assert fight.say(do="ability", ability="Shift").hero.emblem == "wolf"
    assert SYSTEM.sheets(fight.board) == before == SYSTEM.sheets(fight.rule(End()).board)
    assert (fight.hero.emblem, fight.hero.wounds) == ("", 5)


def test_abilities_that_set_each_other_off_end():
    rise = Ability("Rise", "below", (Effect("heal", amount=99), Effect("remind", words="Again")), share=90)
    wilt = Ability("Wilt", "below", (Effect("harm", "unsoaked", 3, on_self=True),), share=90)
    told = [event.for_gm.text for event in set_wounds(Duel(foe=having(rise, wilt)), "foe", 5).live.events]
    assert sum("Reminder from Rise" in line for line in told) == MOST_IN_A_ROUND
    assert "Foe's Rise has been set off 10 times, which is the limit for one round." in told


def test_an_aura_follows_its_owner_and_ends_with_them():
    banner = Ability("Banner", "always", (Effect("modifier", "attack", 10),), on="allies", range=10)
    fight = Crowd(person("hero", (1, 1), side="party"), person("chief", (9, 9), banner), person("man", (9, 11)))
    bonus = lambda: [one.value for one in modifiers_of(fight["man"], "attack")]  # noqa: E731
    assert bonus() == [10]
    fight.rule(Place("chief", "J6"))
    assert bonus() == []
    fight.rule(Place("chief", "J11"))
    assert bonus() == [10]
    fight.rule(EditSheet("chief", {"vitals.wounds": 0, "vitals.life": "dead"}))
    assert bonus() == []


def breathing(*others, **settings):
    return Crowd(person("drake", (5, 5), BREATH, side="party"), *others, **settings)


def test_a_cone_spares_nobody_in_it_and_stops_at_a_wall():
    others = [person("near", (7, 5)), person("friend", (6, 6), side="party"), person("behind", (3, 5))]
    fight = breathing(*others, person("walled", (8, 3)), walls=(Wall("w", (8, 2), (8, 5)),))
    full = fight["near"].wounds
    fight.say(do="ability", ability="Breath", square=(7, 5))
    assert [id for id, one in fight.board.fighters.items() if one.wounds < full] == ["near", "friend"]
    assert len(area_squares(breathing(*others).board, fight["drake"], BREATH, (7, 5))) == 3 + 5 + 7


def test_a_breath_is_ready_every_third_round():
    fight = breathing(person("near", (7, 5))).say(do="ability", ability="Breath", square=(7, 5))
    for number in (2, 3):
        with pytest.raises(Illegal, match="ready again"):
            to_round(fight, number).say(do="ability", ability="Breath", square=(7, 5))
    to_round(fight, 4).say(do="ability", ability="Breath", square=(7, 5))


def test_a_lurking_foe_is_caught_in_an_area_but_is_neither_offered_nor_named():
    fight = breathing(person("near", (7, 5)), person("lurker", (8, 6), hidden=True))
    assert "Lurker" not in repr(fight.menu)
    full = fight["lurker"].wounds
    fight.say(do="ability", ability="Breath", square=(7, 5))
    assert fight["lurker"].wounds < full
    assert "Lurker" not in " ".join(fight.log)


def test_tactics_aim_at_the_most_foes_and_away_from_friends():
    pair = [person("one", (5, 2)), person("two", (6, 2))]
    fight = breathing(*pair, person("three", (8, 5)), person("four", (8, 6)), person("pal", (7, 5), side="party"))
    pick = best_action(fight.board, fight["drake"])
    covered = area_squares(fight.board, fight["drake"], BREATH, pick.square)
    assert {(5, 2), (6, 2)} <= set(covered)
    assert (7, 5) not in covered


def test_passing_the_roll_to_resist_halves_the_harm_and_avoids_the_rest():
    effects = (Effect("harm", "unsoaked", 5), Effect("condition", "burning"))
    blast = replace(BREATH, effects=effects, save=Save("athletics", 0), halves=True)
    drake = person("drake", (5, 5), blast, side="party")
    fight = Crowd(drake, person("quick", (7, 5)), person("slow", (7, 6)), house_rules=HOUSE)
    full = fight["quick"].wounds
    fight.say(do="ability", ability="Breath", square=(7, 5)).roll(1, 95)
    assert [(full - fight[id].wounds, len(fight[id].active)) for id in ("quick", "slow")] == [(2, 0), (5, 1)]


def test_a_fight_without_abilities_is_never_watched():
    live = SYSTEM.play(SYSTEM.demo()[1], Random(1))
    assert (live.board.is_watched, live.board.has_abilities) == (False, False)
