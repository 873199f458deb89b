"""Abilities on Steel Age's rolls, turns and odds (SA-90 to SA-96)."""

import json
from fractions import Fraction

import icepool
import pytest

from rules.common.abilities.model import Ability, Effect
from rules.common.documents import plain
from rules.common.house_rules import HouseRules, StandingAbility
from rules.common.refereeing.arrivals import End
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.things import Thing
from rules.engine.errors import Illegal
from rules.steel_age.combat.consumables import UseThing
from rules.steel_age.downtime.checks import Check
from rules.steel_age.downtime.rest import Rest
from rules.steel_age.presentation import odds
from rules.steel_age.upgrades import UPGRADES
from tests.rules.steel_age.helpers import (
    ARCHER,
    BLEEDING,
    CASTER,
    COMPLETE,
    FIELD,
    HIGH,
    LOW,
    RELEASE,
    SYSTEM,
    Stage,
    aim,
    between_fights,
    cast,
    foe,
    hero,
    knowing,
    move,
)

DOUBLE_SIX = Ability("Double six", "always", (Effect("modifier", "damage", 2),), dice_show="highest")
HOUSE = HouseRules(standing=(StandingAbility(DOUBLE_SIX),))
TWO_DICE = 2 @ icepool.d6
ADA_PRESSES, ULF_PRESSES = {"Ada.clash.Ulf": HIGH}, {"Ulf.clash.Ada": HIGH}
SHOOTING = {"opening": {"Ada": aim("Ulf")}, "closing": {"Ada": RELEASE}}
CASTING = {"opening": {"Ada": cast("Ulf")}, "closing": {"Ada": COMPLETE}}
FLASK = Thing("Flask", kind="supply", entry={"id": "flask", "name": "Flask"})
TRICK = {"Ada": {"target": "Ulf", "perk": "trick"}}


def does(kind, about="", amount=0, **more):
    return {"does": kind, "about": about, "amount": amount} | more


def ability(when, *effects, **more):
    return {"name": "Gift", "when": when, "effects": list(effects)} | more


def gifted(*args, **more):
    return {"abilities": [ability(*args, **more)]}


def perk(*abilities, **more):
    return {"perks": [{"id": "trick", "name": "Trick", "abilities": list(abilities)} | more]}


def carrying(*args, **more):
    flask = Thing("Flask", kind="supply", entry=FLASK.entry | gifted("use", *args, **more))
    return {"things": {FLASK.key: plain(flask)}}


def duel(ours=None, theirs=None, **setup):
    return Stage(hero("Ada", edits=ours, facing="E"), foe("Ulf", (1, 0), theirs, facing="W"), **setup)


def shares(die):
    return {None if outcome < 0 else outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize(("faces", "health"), [(HIGH, 2), ((5, 6), 5)])
@pytest.mark.parametrize("attack", ["press", "shot", "cast"])
def test_a_double_six_adds_two_damage_in_play_and_in_the_odds(attack, faces, health):
    ada = hero(
        "Ada", edits=knowing(resist="mind", lethality=0), omen="Pravon", bow={}, skills={"unseen_craft": "trained"}
    )
    stage = Stage(ada, foe("Ulf", (1, 0) if attack == "press" else (5, 0)), house_rules=HOUSE)
    board, ada, ulf = stage.board, stage["Ada"], stage["Ulf"]
    told = {
        "press": lambda: odds.press_odds(board, ada, ulf),
        "shot": lambda: odds.shot_odds(board, ada, ulf),
        "cast": lambda: odds.working_odds(board, ada, ada.sheet.workings[0], ulf),
    }
    losses = icepool.map(lambda a, b: a - b + 2 * (a == 12) if a > b else -1, TWO_DICE, TWO_DICE)
    assert told[attack]() == shares(losses)
    dice = {f"Ada.{attack}": faces} | (ADA_PRESSES if attack == "press" else {})
    assert stage.round(dice, **{"press": {}, "shot": SHOOTING, "cast": CASTING}[attack])["Ulf"].health == health


def test_a_double_six_counts_after_a_knockdown_is_declined():
    stage = duel(theirs={"outright.health": 20}, house_rules=HOUSE, switches=("knockdown",))
    assert stage.round(ADA_PRESSES | {"Ada.press": HIGH, "Ulf.defense.Ada": LOW})["Ulf"].health == 8


@pytest.mark.parametrize(
    ("about", "key"),
    [("order", "Ada.order"), ("clash", "Ada.clash.Ulf"), ("defence", "Ada.defense.Ulf"), ("roll", "Ada.defense.Ulf")],
)
def test_a_modifier_reaches_its_roll(about, key):
    assert duel(gifted("always", does("modifier", about, 1))).round(ULF_PRESSES).bonus(key) == 1


def test_a_modifier_that_waits_on_the_dice_turns_a_press():
    stage = duel(gifted("always", does("modifier", "press", 3), dice_show="double"))
    throw = icepool.map(lambda a, b: a + b + 3 * (a == b), icepool.d6, icepool.d6)
    assert odds.press_odds(stage.board, stage["Ada"], stage["Ulf"])[None] == (throw <= TWO_DICE).probability(True)
    assert stage.round(ADA_PRESSES | {"Ada.press": (3, 3)})["Ulf"].fatigue == 1


def test_a_weapons_damage_is_only_for_that_weapon():
    sword = {"gear.weapon": {"id": "s", "name": "Sword"} | gifted("always", does("modifier", "damage", 3))}
    assert duel(sword).round(ADA_PRESSES | {"Ada.press": (4, 4)})["Ulf"].health == 5
    stage = Stage(hero("Ada", edits=sword, **ARCHER), foe("Ulf", (5, 0)))
    assert stage.round({"Ada.shot": (4, 4)}, **SHOOTING)["Ulf"].health == 8


def test_speed_and_the_trauma_check():
    quick = gifted("always", does("modifier", "speed", 10), does("modifier", "trauma", 4), does("reroll", "trauma"))
    stage = duel(quick | {"vitals.health": 1})
    assert stage["Ada"].squares_a_move == 8
    stage.round(ULF_PRESSES | {"Ulf.press": (4, 4), "Ada.trauma": HIGH, "Ada.trauma-again": (5, 6)})
    assert stage["Ada"].life == "bleeding"


def test_both_sides_reroll_once_in_play_and_in_the_odds():
    stage = duel(gifted("always", does("reroll", "press"), uses=1), gifted("always", does("reroll", "defence")))

    def hits(a, b, a2, b2):
        return (a > b2 or a2 > b2) if a > b else a2 > b and a2 > b2

    expected = icepool.map(hits, *[TWO_DICE] * 4).probability(False)
    assert odds.press_odds(stage.board, stage["Ada"], stage["Ulf"])[None] == expected
    stage.round(ADA_PRESSES | {"Ada.press": LOW, "Ada.press-again": HIGH, "Ulf.defense-again.Ada": (5, 5)})
    assert stage["Ulf"].health == 7
    assert len(stage.round({"Ada.press": LOW}).rolls("Ada.press-again")) == 1


def test_a_check_takes_its_own_skills_modifier_and_reroll():
    ada = hero("Ada", edits=gifted("always", does("modifier", "stealth", 1), does("reroll", "stealth")))
    board = between_fights([Check("Ada", "stealth")], ada, dice=[LOW, (4, 4)]).board
    assert board.passed
    assert Check("Ada", "stealth").chance(board) == 1 - Fraction(21, 36) ** 2
    assert Check("Ada", "craft").chance(board) == Fraction(10, 36)


def test_a_hit_seizes_and_the_seizer_holds():
    stage = duel(theirs=gifted("hit", does("condition", "restrained"), on="target"))
    stage.round(ULF_PRESSES | {"Ulf.press": (4, 4), "Ada.break_free": HIGH}, break_free={"Ada": {"yes": True}})
    assert (len(stage.rolls("Ulf.hold.Ada")), stage["Ada"].conditions) == (1, {})


def test_a_reaction_comes_before_the_defence():
    stage = duel(gifted("reaction", does("modifier", "defence", 4), reacts_to="attacked"))
    assert stage.round(ULF_PRESSES, ability_reaction={"Ada": {"yes": True}}).bonus("Ada.defense.Ulf") == 4


@pytest.mark.parametrize(("kind", "health", "fatigue"), [("physical", 7, 1), ("fire", 9, 1), ("unresisted", 5, 0)])
def test_harm_meets_resilience_unless_it_is_unresisted(kind, health, fatigue):
    ada = hero("Ada", edits=gifted("always", does("modifier", "fire_resilience", 5)), armor=2)
    stage = Stage(ada, foe("Ulf", (3, 0), gifted("round", does("harm", kind, 4), on="enemies", range=30))).round()
    assert (stage["Ada"].health, stage["Ada"].fatigue) == (health, fatigue)


def test_regeneration_gets_the_fallen_up():
    troll = foe("Ulf", (5, 0), gifted("round", does("heal", amount=2), when_down=True) | BLEEDING)
    stage = Stage(hero("Ada"), troll, foe("Orm", (9, 9), committed=True)).round()
    assert (stage["Ulf"].is_up, stage["Ulf"].health) == (True, 2)


def test_someone_engaged_uses_an_action_in_place_of_declaring():
    stage = duel(theirs=gifted("action", does("harm", "fire", 6), on="area", shape="cone", size=15, every=3))
    breath = stage.suggestion("Ulf", "engaged_ability")
    assert breath["ability"] == "Gift"
    stage.round(engaged_ability={"Ulf": breath})
    assert (stage["Ada"].health, ("declare", "Ulf") in stage.asked) == (3, False)
    stage.round().round()
    assert stage.asked.count(("engaged_ability", "Ulf")) == 1
    assert stage.suggestion("Ulf", "engaged_ability")["ability"] == "Gift"


def test_an_action_is_a_segment_with_a_range():
    def bolt(at):
        return Stage(hero("Ada", edits=gifted("action", does("harm", amount=6), on="target", range=20)), foe("Ulf", at))

    use = {"do": "ability", "ability": "Gift", "target": "Ulf"}
    assert plain(bolt((4, 0)).suggestion("Ada")) == use | {"square": None}
    assert bolt((4, 0)).round(opening={"Ada": use})["Ulf"].health == 3
    with pytest.raises(Illegal):
        bolt((5, 0)).round(opening={"Ada": use})


def test_an_extra_action_is_a_press_in_melee_and_a_segment_outside_it():
    hasty = gifted("round", does("extra_action"))
    stage = duel(hasty).round({"Ada.press": (5, 5)})
    assert (stage["Ulf"].health, stage["Ada"].momentum) == (6, None)
    stage = Stage(hero("Ada", edits=hasty), foe("Ulf", (9, 9))).round()
    assert [owner for _, owner in stage.asked].count("Ada") == 3


def test_a_perks_abilities_count_only_while_it_is_declared():
    trip = perk(ability("hit", does("condition", "slowed"), on="target"))
    blow = ADA_PRESSES | {"Ada.press": (4, 4)}
    assert not duel(trip).round(blow)["Ulf"].conditions
    stage = duel(trip).round(blow, declare=TRICK)
    assert (list(stage["Ulf"].conditions), stage["Ada"].active) == (["slowed"], ())


def test_a_limited_perk_shows_in_the_odds_until_it_is_spent():
    stage = duel(perk(ability("use", does("modifier", "shot", 9), does("fatigue", amount=1), uses=1), ranged=True))
    stage = Stage(hero("Ada", edits={"perks": plain(stage["Ada"].sheet.perks)}, **ARCHER), foe("Ulf", (5, 0)))
    shooting = SHOOTING | {"closing": {"Ada": RELEASE | {"perk": "trick"}}}
    assert odds.shot_odds(stage.board, stage["Ada"], stage["Ulf"], "trick")[None] == Fraction(5, 1296)
    assert (stage.round(**shooting).bonus("Ada.shot"), stage["Ada"].fatigue) == (9, 1)
    assert odds.shot_odds(stage.board, stage["Ada"], stage["Ulf"], "trick")[None] > 0.5
    assert stage.round(**shooting).bonus("Ada.shot") == -1


def test_a_perk_that_is_never_declared_always_counts():
    stage = duel(perk(ability("always", does("modifier", "clash", 1))))
    assert stage.round().bonus("Ada.clash.Ulf") == 1
    with pytest.raises(Illegal):
        duel(perk(ability("always", does("modifier", "clash", 1)))).round(declare=TRICK)


def test_a_sustained_modifier_ends_with_the_working():
    ada = hero("Ada", edits=knowing(cm=6, sustain=8, bonuses={"resilience": 2}), **CASTER)
    stage = Stage(ada, foe("Ulf", (9, 9))).round(opening={"Ada": cast()}, closing={"Ada": COMPLETE})
    assert stage.round({"Ada.sustain": HIGH})["Ada"].active
    assert not stage.round({"Ada.sustain": LOW})["Ada"].active


def test_a_timed_condition_leaves_another_cause_of_it_standing():
    ada = hero("Ada", edits=knowing(resist="mind", condition="frightened", rounds=0), **CASTER)
    stage = Stage(ada, foe("Ulf", (5, 0), conditions=["frightened"])).round(**CASTING)
    assert "frightened" in stage.round()["Ulf"].conditions


def test_a_condition_until_a_rest_outlasts_the_fight_and_a_rest_turn():
    stage = duel(theirs=gifted("hit", does("condition", "dazed", lasts={"ends": "rest"}), on="target"))
    sheet = plain(stage.round(ULF_PRESSES | {"Ulf.press": (4, 4)}).rule(End())["Ada"].current_sheet())
    rested = [between_fights([Rest(("Ada",), kind)], hero("Ada", edits=sheet)) for kind in ("turn", "segment")]
    assert [list(live.board.fighters["Ada"].conditions) for live in rested] == [["dazed"], []]


def test_a_supply_is_for_whoever_it_is_used_on():
    ada = hero("Ada", edits=carrying(does("stops_bleeding"), does("heal", amount=2)))
    bo = between_fights([UseThing("Ada", FLASK.key, "Bo")], ada, hero("Bo", (1, 0), BLEEDING)).board.fighters["Bo"]
    assert (bo.life, bo.health) == ("alive", 2)


def test_a_flask_is_thrown_and_used_up():
    ada = hero("Ada", edits=carrying(does("harm", "fire", 3), on="area", size=5, range=30))
    stage = Stage(ada, foe("Ulf", (5, 0)), foe("Orm", (6, 0)), foe("Grim", (9, 0)))
    stage.round(opening={"Ada": {"do": "throw", "thing": FLASK.key, "target": "Ulf"}})
    assert ([stage[id].health for id in ("Ulf", "Orm", "Grim")], stage["Ada"].sheet.things) == ([6, 6, 9], {})


def test_an_ability_can_be_added_in_the_middle_of_a_fight():
    stage = duel().round().rule(EditSheet("Ulf", gifted("being_hit", does("harm", amount=2), on="target")))
    assert stage.round(ADA_PRESSES | {"Ada.press": (4, 4)})["Ada"].health == 7


def test_a_stored_boon_plays_on_and_ends_when_it_would_have():
    stage = Stage(hero("Ada"), foe("Ulf", (2, 0))).round()
    stored = json.loads(SYSTEM.codec.save(stage.live.fight))
    stored["versions"]["system"] = [one.change.__name__ for one in UPGRADES].index("fold_boons") + 1
    boon = {"name": "Omen", "bonuses": {"clash": 1, "damage": 3}, "cause": {"by": "Ada", "working": "omen", "until": 2}}
    stored["board"]["fighters"]["Ada"]["boons"] = [boon]
    stage.live.fight = SYSTEM.codec.load(json.dumps(stored).encode(), FIELD)
    stage.round({"Ada.press": (4, 4)}, opening={"Ulf": move((1, 0))})
    assert (stage.bonus("Ada.clash.Ulf"), stage["Ulf"].health) == (1, 5)
    assert stage.round({"Ada.press": (4, 4)})["Ulf"].health == 4


@pytest.mark.parametrize(
    ("edits", "field"),
    [(knowing(heals=2, resist="mind"), "resist"), (perk(ability("use", does("modifier", "shot", 1))), "ranged")],
)
def test_an_entry_whose_abilities_could_never_take_effect_has_a_flaw(edits, field):
    sheet = SYSTEM.sheet(edits)
    assert [path for entry in (*sheet.workings, *sheet.perks) for path, _ in entry.flaws()] == [field]
