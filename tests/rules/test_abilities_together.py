"""Where abilities meet the rest of a fight: forms, summons, secrets, yielding, gear and the clock."""

from random import Random

from msgspec.structs import replace

from rules.common.abilities.actions import ability_options
from rules.common.abilities.conditions import GiveCondition
from rules.common.abilities.model import MOST_ACTIVE, Ability, Duration, Effect, Save, Spent
from rules.common.abilities.modifiers import has_reroll, modifiers_of
from rules.common.abilities.own_condition import OwnCondition
from rules.common.abilities.targets import MOST_AIMS_IF_VAST, aims
from rules.common.abilities.triggers import Trigger, after_hit
from rules.common.delves.party import Camp
from rules.common.documents import plain
from rules.common.drawing import draw_options
from rules.common.house_rules import HouseRules
from rules.common.refereeing.arrivals import End, Remove
from rules.common.refereeing.giving_up import Yield
from rules.common.refereeing.sheet_edits import EditSheet
from rules.engine.fog import with_fog
from rules.engine.forecast_table import ForecastTable
from rules.engine.maps import BattleMap
from tests.rules.percentile.helpers import SYSTEM, Duel, sheet
from tests.rules.percentile.helpers import setup as duel
from tests.rules.playing import things_of
from tests.rules.test_abilities import BREATH, HOUSE, SEAR, WOLF, Crowd, having, person, to_round
from tests.rules.test_abilities_everywhere import marker, setup, systems

WOLVES = {"wolf": WOLF}
DEAD = {"vitals.wounds": 0, "vitals.life": "dead"}
HERO = person("hero", (1, 1), side="party")


def doing(who, *effects):
    return Trigger(who, Ability("Spell", "round", effects))


def ruled(system, fight, *steps):
    live = system.play(fight, Random(0), lambda owner: True)
    for step in steps:
        live.advance()
        live.interject(step)
        live.step()
    return live


@systems
def test_conditions_go_with_a_character_from_form_to_form_and_end_on_time(system):
    fight = replace(setup(system), house_rules=HouseRules((OwnCondition(id="idol", name="Idol").as_given,)))
    blessed = doing("hero4", Effect("modifier", "damage", 1, lasts=Duration("fight")))
    cursed = GiveCondition("hero4", "idol")
    live = ruled(system, fight, blessed, doing("hero4", Effect("form", "other")), cursed, End())
    assert [one["name"] for one in system.sheets(live.board)["hero4"]["vitals"]["active"]] == ["Idol"]


@systems
def test_those_summoned_for_a_while_go_when_the_fight_ends(system):
    call = doing("foe4", Effect("summon", "other", 2, lasts=Duration("minutes", 5)))
    live = ruled(system, setup(system), call, Remove("summoned-1"), End())
    assert list(live.board.departed) == ["summoned-1", "summoned-2"]


def test_a_foe_killed_in_a_passing_form_stays_dead():
    fight = Crowd(HERO, person("foe", (9, 9)), person("other", (9, 12)), creatures=WOLVES)
    fight.rule(doing("foe", Effect("form", "wolf", lasts=Duration("rounds", 2)))).rule(EditSheet("foe", DEAD))
    assert to_round(fight, 4).rule(End())["foe"].is_dead


def test_an_edit_to_a_characters_sheet_outlasts_their_passing_form():
    fight = Duel(creatures=WOLVES).rule(doing("hero", Effect("form", "wolf")))
    fight.rule(EditSheet("hero", {"vitals.wounds": 2, "things": things_of(SYSTEM, "dagger")}, is_of_own_form=True))
    assert fight.hero.wounds != 2
    assert (fight.rule(End()).hero.wounds, len(fight.hero.sheet.things)) == (2, 1)


def test_nothing_is_drawn_in_a_passing_form_since_it_would_be_lost_with_it():
    fight = Duel(sheet(things=things_of(SYSTEM, "dagger")), creatures=WOLVES)
    assert list(draw_options(SYSTEM.gear, fight.hero, "Draw", {}, ""))
    fight.rule(doing("hero", Effect("form", "wolf")))
    assert not list(draw_options(SYSTEM.gear, fight.hero, "Draw", {}, ""))


def test_a_masked_foes_new_form_is_not_named():
    fight = Crowd(HERO, person("foe", (9, 9), alias="Stranger"), creatures=WOLVES)
    assert "Wolf" not in " ".join(fight.rule(doing("foe", Effect("form", "wolf"))).log)


def test_the_summoned_take_nobodys_id():
    waiting = person("summoned-1", (19, 19), wave=9)
    fight = Crowd(HERO, person("foe", (2, 1)), waiting, creatures=WOLVES, absent=("summoned-2",))
    assert list(fight.rule(doing("foe", Effect("summon", "wolf", 1))).board.fighters) == ["hero", "foe", "summoned-3"]


def test_a_hit_with_one_of_two_like_weapons_sets_its_ability_off_once():
    dagger = replace(SYSTEM.starters["dagger"], abilities=(marker("Venom", when="hit"),))
    for other in (dagger, replace(dagger, id="twin")):
        fight = Duel(sheet(gear__weapons=plain([dagger, other])))
        table = ForecastTable(fight.board, Random(0))
        after_hit(fight.board, table, fight.hero, fight.foe, weapon=dagger)
        assert len(table._next) == 1


def test_two_actions_of_one_name_can_both_be_used():
    near = Ability("Blast", "action", (SEAR,), on="target")
    far = replace(near, range=60)
    fight = Duel(having(near, far, far), apart=5)
    assert [one.label for one in ability_options(fight.board, fight.hero, {}, "")] == ["Blast", "Blast (2)"]
    full = fight.foe.wounds
    assert fight.say(do="ability", ability="Blast (2)", target="foe").foe.wounds == full - 1


def test_a_daily_reroll_comes_back_the_next_day():
    lucky = having(
        Ability("Luck", effects=(Effect("reroll"),), uses=1, renews="day"),
        vitals__uses_spent=plain([Spent("Luck", 1, "day", day=1)]),
    )
    assert [has_reroll(Duel(lucky, clock=clock).hero, "attack") for clock in (600, 2000)] == [False, True]


def test_a_heros_ability_does_not_give_away_a_lurker():
    thorns = Ability("Thorns", "round", (SEAR,), on="enemies", range=20)
    fight = Crowd(person("hero", (1, 1), thorns, side="party"), person("lurker", (4, 1), hidden=True))
    assert "Thorns" not in " ".join(fight.log)


def test_a_lurker_summons_nobody():
    call = Ability("Call", "round", (Effect("summon", "wolf", 1),))
    assert len(Crowd(HERO, person("lurker", (9, 9), call, hidden=True), creatures=WOLVES).board.fighters) == 2


def test_an_aura_holds_while_its_owner_is_merely_out_of_sight():
    banner = Ability("Banner", "always", (Effect("modifier", "attack", 10),), on="allies", range=10)
    fight = Crowd(HERO, person("chief", (9, 9), banner), person("man", (9, 11)))
    fight["chief"].hiding = "unseen"
    assert modifiers_of(fight.rule(EditSheet("hero", {}))["man"], "attack")


def test_auras_never_crowd_out_a_condition():
    auras = [marker(f"Aura {number}", on="allies", range=90) for number in range(MOST_ACTIVE + 8)]
    bearers = [person(f"bearer{row}", (9, row), *auras[row::4]) for row in range(4)]
    fight = Crowd(HERO, person("man", (9, 9)), *bearers, house_rules=HOUSE)
    assert "burning" in [one.condition for one in fight.rule(GiveCondition("man", "burning"))["man"].active]


def test_a_foe_struck_down_after_yielding_falls_like_any_other():
    fight = Crowd(HERO, person("foe", (9, 9), marker("Curse", when="falling")), person("other", (9, 12)))
    assert "Foe's Curse takes effect." in fight.rule(Yield(("foe",))).rule(EditSheet("foe", DEAD)).log


def test_yielding_does_not_put_out_a_fire():
    fight = Crowd(HERO, person("foe", (9, 9)), person("other", (9, 12)), house_rules=HOUSE)
    full = fight.rule(GiveCondition("foe", "burning")).rule(Yield(("foe",)))["foe"].wounds
    assert to_round(fight, 2)["foe"].wounds == full - 1


def test_someone_caught_in_their_own_burst_may_resist_it():
    burst = Ability("Ball", "action", (SEAR,), on="area", range=30, size=10, save=Save("athletics", 0))
    fight = Duel(having(burst))
    full = fight.hero.wounds
    assert fight.say(do="ability", ability="Ball", square=(2, 1)).roll(1, 1).hero.wounds == full


def test_an_area_is_drawn_only_on_ground_that_the_party_knows():
    fight = Crowd(person("drake", (5, 5), BREATH, side="party"), person("near", (6, 5)))
    fight.board.known_ground = {"party": with_fog(BattleMap(20, 20), {(5, 5), (6, 5)}).fog}
    (option,) = ability_options(fight.board, fight["drake"], {}, "")
    assert {square for way in option.then.options for square in way.area} == {(6, 5)}


def test_a_delves_rest_ends_what_the_clock_ends():
    fight = Duel(house_rules=HOUSE).rule(GiveCondition("hero", "burning", Duration("minutes", 5))).rule(End())
    camp = Camp(SYSTEM, duel(house_rules=HOUSE))
    party = camp.tend(SYSTEM.sheets(fight.board), 0, frozenset(), 0)
    assert not camp.rest(party, SYSTEM.recovery.rests[-1], 0).sheets["hero"]["vitals"]["active"]


def test_a_vast_area_in_a_crowd_has_few_ways_to_aim():
    crowd = [person(f"foe{number}", (2 * (number % 10), 2 + 2 * (number // 10))) for number in range(60)]
    fight = Crowd(person("drake", (9, 9), side="party"), *crowd)
    assert len(list(aims(fight.board, fight["drake"], replace(BREATH, size=500)))) == MOST_AIMS_IF_VAST


@systems
def test_nobody_is_summoned_between_fights(system):
    state = system.interlude(setup(system), [doing("hero4", Effect("summon", "other", 1))])
    ForecastTable(state.board, Random(0)).play(state.agenda, lambda board: False)
    assert len(state.board.fighters) == 4
