from itertools import product

import pytest

from rules.common.abilities.flaws import Setting, flaws
from rules.common.abilities.model import Ability, ActiveEffect, Duration, Effect
from rules.common.documents import plain, typed
from rules.common.entries import Endowed
from rules.common.house_rules import HouseRules, StandingAbility
from rules.common.setup import Entrant
from rules.engine.pool import Pool
from rules.engine.rolls import Modifier, Roll
from rules.engine.upgrading import Versions
from rules.last_war.combat.damage import total_buffer
from rules.last_war.combat.dice_tricks import spread_with, with_bonuses
from rules.last_war.downtime.checks import SkillTest
from rules.last_war.downtime.rest import ShortRest
from rules.last_war.gm.harm import GiveCondition, Harm
from rules.last_war.sheet.model import Sheet
from tests.rules.last_war.helpers import SYSTEM, StagedFight, entry, foe, hero
from tests.rules.playing import play_out, things_of

FIST = "weapon-unarmed"


def having(*effects, name="Knack", **terms):
    return {"abilities": [{"name": name, "effects": list(effects)} | terms]}


def rounds(count):
    return {"ends": "rounds", "count": count}


def test_a_troll_regenerates_on_its_own_turn_until_it_burns():
    troll = having({"does": "heal", "amount": 3}, when="round", unless="burning") | {"vitals.resolve": 10}
    fight = StagedFight(hero(), foe(sheet=troll))
    assert (fight["grub"].resolve, fight.end()["grub"].resolve) == (10, 13)
    assert fight.rule(GiveCondition(("grub",), "burning")).end(2)["grub"].resolve == 13


def test_a_witch_seizes_on_a_hit_and_calls_for_help_when_hurt():
    seize = having({"does": "condition", "about": "restrained"}, name="Seize", when="hit", on="target")
    call = having({"does": "summon", "about": "drowned", "amount": 2}, name="Call", when="below")
    creatures = {"drowned": Entrant("drowned", "Drowned man", "foes", {})}
    witch = foe(sheet={"abilities": seize["abilities"] + call["abilities"]})
    fight = StagedFight(hero(), witch, creatures=creatures).end().use(FIST, "ada").roll(2).say(method="none")
    assert [(one.name, one.source, one.escape, one.by) for one in fight["ada"].conditions] == [
        ("restrained", "Seize", 8, "grub")
    ]
    assert len(fight.rule(Harm(("grub",), 20)).board.fighters) == 4


BREATH = having(
    {"does": "harm", "about": "fire", "amount": 5}, when="action", on="area", shape="cone", size=15, every=3
)


def test_a_breath_is_offered_suggested_and_then_waits():
    warded = hero("bo", (0, 1), having({"does": "resist", "about": "fire"}))
    fight = StagedFight(hero(), warded, foe(at=(2, 0), sheet=BREATH)).end(2)
    answer = fight.prompt.question.suggest(fight.board)
    assert ("Knack" in fight.offered, answer.do) == (True, "ability")
    fight.say(**plain(answer))
    assert (fight["ada"].resolve, fight["bo"].resolve, "Knack" in fight.end(2).offered) == (3, 5, False)
    assert "Knack" in fight.end(6).offered


def test_a_roll_to_resist_is_a_test():
    glare = having({"does": "condition", "about": "stunned"}, when="action", on="target", range=30)
    glare["abilities"][0]["save"] = {"skill": "composure", "difficulty": 6}
    for face, is_stunned in (5, True), (6, False):
        fight = StagedFight(hero(sheet=glare), foe()).say(do="ability", ability="Knack", target="grub", goes_on=True)
        assert fight.roll(face)["grub"].has("stunned") == is_stunned


DOUBLE = Ability("Double", dice_show="double", effects=(Effect("modifier", "damage", 2),))
ARMED = {"gear.weapon": {"id": "club", "name": "Club"}}


@pytest.mark.parametrize(("faces", "left"), [((3, 3), 32), ((4, 2), 34)])
def test_a_house_rule_can_read_the_dice(faces, left):
    fight = StagedFight(hero(sheet=ARMED), foe(), house_rules=HouseRules(standing=(StandingAbility(DOUBLE),)))
    assert fight.use("weapon-club").roll(*faces).say(method="none")["grub"].resolve == left


def test_a_house_rule_outlasts_drinking_a_supply():
    drinker = hero(sheet={"things": things_of(SYSTEM, "healing-draught"), "vitals.resolve": 1})
    fight = StagedFight(drinker, foe(), house_rules=HouseRules(standing=(StandingAbility(DOUBLE),)))
    assert [one.name for one in fight.use("supply-healing-draught", "ada")["ada"].active] == ["Double"]


@pytest.mark.parametrize("rerolls_below", [None, 9])
def test_the_odds_of_bonuses_and_rerolls_match_every_throw(rerolls_below):
    first, second = Roll("a", "1", "", Pool((6,))), Roll("a", "2", "", Pool((4, 4)))
    bonuses = (("double", Modifier("", 2, "")), ("highest", Modifier("", 5, "")))
    counted = {}
    for face, again, *others in product(range(1, 7), range(1, 7), range(1, 5), range(1, 5)):
        totals = [
            sum(one.total for one in with_bonuses([first.showing((own,)), second.showing(tuple(others))], bonuses))
            for own in (face, again)
        ]
        total = totals[totals[0] < (rerolls_below or 0)]
        counted[total] = counted.get(total, 0) + 1 / 576
    assert spread_with((first, second), bonuses, rerolls_below) == pytest.approx(counted)


def test_a_failed_test_is_rerolled_while_there_are_uses():
    fight = StagedFight(hero(sheet=having({"does": "reroll", "about": "test"}, uses=1)), foe())
    test = SkillTest("ada", tn=5)
    assert test.chance(fight.board) == 0.75
    assert (fight.rule(test).roll(1).roll(5).board.passed, test.chance(fight.board)) == (True, 0.5)


def test_a_defense_and_a_death_test_can_be_rerolled():
    lucky = having({"does": "reroll"}) | {"vitals.resolve": 2}
    fight = StagedFight(hero(sheet=lucky), foe()).end().use(FIST, "ada").roll(5).say(method="evade")
    assert fight.roll(1, 1).roll(4)["ada"].resolve == 2
    assert fight.rule(Harm(("ada",), 2)).say(trust=True).roll(1).roll(4)["ada"].near_death


def test_modifiers_reach_the_dice_and_the_odds():
    keen = having(
        {"does": "modifier", "about": "damage", "amount": 3}, {"does": "modifier", "about": "defense", "amount": 1}
    )
    plain_fight, fight = StagedFight(hero(), foe()), StagedFight(hero(sheet=keen), foe())
    odds = [one.offered["Unarmed"].then.options[0].odds for one in (plain_fight, fight)]
    assert odds == ["averages 5", "averages 8"]
    assert fight.use(FIST).roll(2).say(method="none")["grub"].resolve == 35
    assert fight.use(FIST, "ada").roll(5).say(method="evade").dice == ["1d8 + 1", "1d8!"]


def test_an_extra_action_comes_at_once_and_leaves_the_turn_as_it_was():
    fight = StagedFight(hero(), foe(sheet=having({"does": "extra_action"}, when="being_hit")))
    fight.use(FIST, goes_on=True).roll(2).say(method="none")
    assert fight.asked == ("grub", "turn")
    assert (fight.end().asked, fight.end().asked, fight["grub"].action) == (("ada", "turn"), ("grub", "turn"), True)


def test_two_who_can_give_each_other_actions_still_fight():
    urge = having({"does": "extra_action"}, when="action", on="allies", range=30)
    fight = StagedFight(hero(), foe(sheet=urge), foe("rat", (1, 1), urge))
    play_out(fight.live)
    assert fight.board.outcome == "foes"


def test_a_reaction_can_stop_an_attack():
    flash = having({"does": "condition", "about": "stunned"}, when="reaction", reacts_to="attacked", on="target")
    fight = StagedFight(hero(), foe(sheet=flash)).use(FIST).say(yes=True)
    assert (fight.asked, fight["grub"].resolve) == (("grub", "turn"), 40)


def test_ones_own_condition_ticks_once_for_each_round_that_it_lasts():
    tick = Ability(when="round", effects=(Effect("harm", amount=2),))
    rot = ActiveEffect("Rot", "rot", "skull", abilities=(tick,), lasts=Duration("rounds", 2))
    touch = having({"does": "condition", "about": "rot"}, when="action", on="target")
    fight = StagedFight(hero(sheet=touch), foe(), house_rules=HouseRules((rot,)))
    fight.say(do="ability", ability="Knack", target="grub").end(8)
    assert (fight["grub"].resolve, fight["grub"].active) == (36, ())


def test_a_rest_ends_what_lasts_until_one_and_renews_uses():
    vitals = {
        "vitals.active": [{"name": "Charm", "effects": [{"does": "living_focus"}], "lasts": {"ends": "rest"}}],
        "vitals.uses_spent": [{"name": "Knack", "count": 1, "renews": "rest"}],
    }
    ada = StagedFight(hero(sheet=vitals), steps=[ShortRest(("ada",))]).roll(1)["ada"]
    assert (ada.active, ada.uses_spent) == ((), ())


def test_a_passing_form_is_never_written_to_the_sheet():
    shift = having({"does": "form", "about": "bear", "lasts": rounds(3)}, when="action")
    bear = Entrant("bear", "Bear", "foes", {"nature": {"max_resolve": 30}})
    fight = StagedFight(hero(sheet=shift), foe(), creatures={"bear": bear}).say(do="ability", ability="Knack")
    assert (fight["ada"].resolve, SYSTEM.sheets(fight.board)["ada"]["origin"]["race"]["name"]) == (30, "Folk")


def test_a_foes_figures_can_be_set_outright():
    boss = {"outright": {"damage_bonus": 4, "skill_bonus": 9, "block_die": 10}}
    fight = StagedFight(hero(), foe(sheet=boss)).use(FIST).roll(2).say(method="block")
    assert fight.dice == ["1d8 + 9", "1d8!"]
    assert fight.roll(1, 1).use(FIST, "ada").roll(1).say(method="none")["ada"].resolve == 3


def test_the_editor_would_accept_every_starter_ability():
    for one in SYSTEM.starters.values():
        held = one.abilities if isinstance(one, Endowed) else SYSTEM.sheet(one.sheet).abilities
        setting = Setting(SYSTEM.abilities, creatures=SYSTEM.starters, default_name=one.name, can_be_used=True)
        assert not [flaw for ability in held for flaw in flaws(ability, setting)], one.name


def test_a_sheet_with_effects_and_boons_plays_as_it_did():
    knife = {key: value for key, value in entry("knife").items() if key != "abilities"}
    old = {
        "gear": {"weapon": knife | {"effects": [{"when": "hit", "does": "heal", "amount": -2, "on": "self"}]}},
        "nature": {"effects": [{"does": "stamina", "amount": -1}, {"does": "movement", "amount": 5}]},
        "vitals": {
            "resolve": 4,
            "boons": [
                {"source": "Mail", "effect": {"when": "use", "does": "buffer", "amount": 3}, "turns": 2},
                {"source": "Salve", "effect": {"when": "turn", "does": "heal", "amount": 1}, "turns": 2},
            ],
        },
    }
    SYSTEM.upgrader.upgrade(old, Sheet, Versions(system=6))
    fight = StagedFight(hero(sheet=plain(typed(old, Sheet))), foe())
    ada = fight["ada"]
    assert (ada.resolve, ada.stamina, ada.movement, total_buffer(ada)) == (5, 7, 35, 3)
    ada = fight.use("weapon-knife").roll(1, 1).say(method="none").end(5)["ada"]
    assert (ada.resolve, ada.active) == (4, ())


@pytest.mark.parametrize(
    ("effect", "targets"),
    [({"does": "harm", "dice": "2d6"}, "enemy"), ({"does": "summon", "about": "imp", "amount": 1}, "self")],
)
def test_tactics_cast_a_spell_that_harms_or_summons(effect, targets):
    spell = {"id": "hex", "name": "Hex", "mana": 1, "targets": targets} | having(effect, when="use", on="target")
    imp = Entrant("imp", "Imp", "foes", {})
    fight = StagedFight(hero(sheet={"learning.spells": [spell]}), foe(), creatures={"imp": imp})
    assert fight.prompt.question.suggest(fight.board).what == "spell-hex"


def test_a_curse_on_learning_never_takes_tallies_away():
    fight = StagedFight(hero(sheet=having({"does": "award", "amount": -3})), foe())
    assert fight.rule(SkillTest("ada")).roll(8)["ada"].tallies == {}
