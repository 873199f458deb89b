import pytest

from rules.common.documents import plain
from rules.engine.errors import Illegal
from rules.last_war.combat.damage import damage_after_resistance, total_buffer
from rules.last_war.combat.feats import focus_tier
from rules.last_war.combat.object_damage import ExposeItem
from rules.last_war.downtime.spells import EndSpell, PassTurns, UseAbility
from rules.last_war.gm.harm import GiveCondition, Heal
from rules.last_war.gm.objects import PlaceObject
from rules.last_war.gm.rulings import AllowSpell, Hinder
from rules.last_war.sheet.effect_rows import EffectRow, abilities_from
from tests.rules.last_war.helpers import SYSTEM, StagedFight, entry, foe, hero, knowing

FIST = "weapon-unarmed"


def technique(*rows, **terms):
    abilities = [plain(one) for one in abilities_from([EffectRow(**row) for row in rows], is_used=True)]
    return {"learning.techniques": [{"id": "trick", "name": "Trick", "abilities": abilities} | terms]}


@pytest.mark.parametrize(("switches", "die"), [((), "1d8!"), (("stepped_pools",), "1d6!")])
def test_lw20_steps_reach_the_pool_only_by_the_switch(switches, die):
    assert StagedFight(hero(), foe(), switches=switches).rule(Hinder(("ada",), "force")).use(FIST).dice == [die]


def test_lw21_the_defender_sees_the_odds_of_each_method_and_each_die():
    evade = StagedFight(hero(), foe()).end().use(FIST, "ada").roll((8, 2)).offered["Evade"]
    assert (evade.odds, [one.odds for one in evade.then.options[:2]]) == (
        "45% unhurt, 2% brink",
        ["45% unhurt, 2% brink", "84% unhurt"],
    )


def test_lw21_a_standing_answer_gives_way_in_peril():
    def standing(resolve):
        field = StagedFight(hero(sheet={"vitals.resolve": resolve}), foe()).end().use(FIST, "ada").roll(7)
        return field.prompt.question.by_habit(field.board)

    assert (standing(8).method, standing(1)) == ("evade", None)


def test_lw22_withstand_remains_by_the_switch():
    field = StagedFight(hero(), foe(traits=("unaware",)), switches=("withstand_remains",)).use(FIST).roll(5)
    assert field.dice == ["1d4", "1d8!"]


def test_lw22_a_reaction_technique_joins_the_first_defense():
    field = StagedFight(hero(sheet=knowing("weave")), foe()).end().use(FIST, "ada").roll(5)
    field.say(method="evade", technique="weave", buy=1)
    assert (field.dice, field["ada"].stamina) == (["1d8, twice for the higher", "1d8!", "1d8"], 6)


def test_lw22_striking_back_leaves_no_defense():
    field = StagedFight(hero(sheet=technique(action="reaction", resolution="attack")), foe(), foe("rat", (0, 1))).end()
    field.use(FIST, "ada").roll(2).say(technique="trick").roll(7).say(method="none")
    assert (field["grub"].resolve, field.use(FIST, "ada").roll(3)["ada"].resolve) == (33, 4)


def test_lw27_bought_dice_lapse_when_the_turn_starts():
    field = StagedFight(hero(), foe()).use(FIST).roll(5).say(method="evade", buy=1)
    assert field["grub"].bought == {"evade": (8,)}
    assert field.roll(1, 1, 1)["grub"].bought == {}


@pytest.mark.parametrize(("defense", "is_prone"), [(1, True), (4, False)])
def test_lw30_a_rider_needs_a_damaging_hit(defense, is_prone):
    field = StagedFight(hero(sheet=knowing("bowl-over")), foe()).use("technique-bowl-over").roll(5)
    assert field.say(method="withstand").roll(1, defense)["grub"].has("prone") == is_prone


def test_lw31_an_area_rolls_one_pool_and_lw59_earns_once():
    caster = hero(sheet=knowing("fire-blossom") | {"gear.focus": entry("runed-staff")})
    field = StagedFight(caster, foe(at=(5, 0)), foe("rat", (7, 0)), foe("far", (8, 0))).use(
        "spell-fire-blossom", goes_on=True
    )
    field.roll((8, 1), 1).say(method="none").say(method="none")
    assert [field[id].resolve for id in ("grub", "rat", "far")] == [30, 30, 40]
    assert field["ada"].tallies == {"invoke": 1}


def test_a_use_limit_holds_until_its_reset():
    field = StagedFight(hero(sheet=knowing("second-wind")), foe()).use("technique-second-wind", "ada")
    with pytest.raises(Illegal, match="used up until the next short rest"):
        field.use("technique-second-wind", "ada")


def lit():
    field = StagedFight(hero(sheet=knowing("guiding-light")), hero("bo", (0, 1)), foe())
    return field.use("spell-guiding-light", "bo").end()


def test_lw37_a_spell_lasts_while_it_is_paid_for():
    field = lit().end(2).say(yes=True)
    assert (field["ada"].mana, len(field["bo"].active)) == (8, 2)
    assert field.end(3).say(yes=False)["bo"].active == ()


def test_lw37_a_spell_ends_at_once_when_its_caster_falls():
    assert lit().rule(GiveCondition(("ada",), "unconscious"))["bo"].active == ()


def test_lw37_between_fights_the_gm_says_how_many_turns_pass():
    steps = [UseAbility("ada", "spell-guiding-light"), PassTurns(("ada",), 3)]
    vitals = SYSTEM.sheets(StagedFight(hero(sheet=knowing("guiding-light")), steps=steps).board)["ada"]["vitals"]
    assert (vitals["mana"], len(vitals["active"]), vitals["sustained"][0]["name"]) == (6, 2, "Guiding Light")


def with_pets(*steps):
    pet = {"name": "Rex", "sheet": {"vitals": {"resolve": 1, "conditions": [{"name": "blinded", "turns": 2}]}}}
    caster, handler = (
        hero(sheet=knowing("knit", "guiding-light")),
        hero("bo", sheet={"companions": {"a": pet, "b": pet}}),
    )
    return StagedFight(caster, handler, steps=steps)


def pet_vitals(field, key):
    return SYSTEM.sheets(field.board)["bo"]["companions"][key]["sheet"]["vitals"]


def test_between_fights_a_spell_reaches_anyones_companion():
    assert ("bo-b", "Rex (with Bo)") in SYSTEM.picks(with_pets(Heal(("ada",))).board, "ada")["recipient"]
    field = with_pets(UseAbility("ada", "spell-knit", "bo-b")).roll(4)
    assert [pet_vitals(field, key)["resolve"] for key in "ab"] == [1, 5]


def test_between_fights_turns_pass_and_spells_end_for_companions_too():
    light = UseAbility("ada", "spell-guiding-light", "bo-b")
    vitals = pet_vitals(with_pets(light, PassTurns(("bo",), 2)), "b")
    assert (len(vitals["active"]), len(vitals["conditions"])) == (2, 0)
    assert not pet_vitals(with_pets(light, EndSpell("ada", "Guiding Light")), "b")["active"]


def test_lw36_upcasting_adds_its_effects_for_each_tier():
    field = StagedFight(hero(sheet=knowing("glimmer-mail")), foe()).use("spell-glimmer-mail", "ada", tier=3)
    assert (total_buffer(field["ada"]), field["ada"].corruption, field["ada"].fatigue) == (7, 2, 2)


def test_lw38_an_unlearned_spell_recoils_in_a_fight():
    field = StagedFight(hero(sheet={"nature.max_resolve": 20}), foe()).rule(
        AllowSpell("ada", SYSTEM.starters["dawn-lance"])
    )
    assert (field.use("spell-dawn-lance").roll(1, 1)["ada"].resolve, field["grub"].resolve) == (11, 40)


def test_lw70_an_exposed_shield_breaks_under_a_damaging_critical():
    field = StagedFight(hero(), foe(sheet={"gear.shield": entry("buckler")})).rule(ExposeItem("grub"))
    assert field.use(FIST).roll((8, 8, 1)).say(method="block").roll(1, 1)["grub"].sheet.block_die == 0


def test_ho13_an_object_takes_a_mark_from_a_pool_above_its_durability():
    field = StagedFight(hero(), foe()).rule(PlaceObject("Gate", 6, integrity=2))
    assert field.offered["Unarmed"].then.options[-1].odds == "25% to mark it"
    field.use(FIST, "object:1").roll(6).end().use(FIST, "object:1").roll(7)
    assert field.board.objects["object:1"].component.marks == 1


def _pool(field):
    return field.use(FIST).dice


def _defense(field):
    return field.end().use(FIST, "ada").roll(5).say(method="evade").dice


SEEN = {
    "steps": ("evade", 1, lambda field: _defense(field)[0], "1d10"),
    "advantage": ("force", 0, _pool, ["1d8!, twice for the higher"]),
    "disadvantage": ("force", 0, _pool, ["1d8!, twice for the lower"]),
    "supplement": ("evade", 6, lambda field: _defense(field)[2], "1d6"),
    "award": ("", 2, lambda field: field.use(FIST).roll((8, 1)).say()["ada"].tallies, {"force": 3}),
    "damage_die": ("fire", 4, _pool, ["1d8!", "1d4"]),
    "buffer": ("", 3, lambda field: field.end().use(FIST, "ada").roll(4).say()["ada"].resolve, 3),
    "heal": ("", 2, lambda field: field["ada"].resolve, 6),
    "stamina": ("", -2, lambda field: field["ada"].stamina, 7),
    "mana": ("", -2, lambda field: field["ada"].mana, 7),
    "resist": ("fire", 0, lambda field: damage_after_resistance(field["ada"], 5, ["fire"], ()), 3),
    "weak": ("fire", 0, lambda field: damage_after_resistance(field["ada"], 5, ["fire"], ()), 10),
    "immune": ("fire", 0, lambda field: damage_after_resistance(field["ada"], 5, ["fire"], ()), 0),
    "condition": ("bleeding", 2, lambda field: field.end(2)["ada"].resolve, 2),
    "cure": ("exposed", 0, lambda field: field["ada"].conditions, []),
    "fatigue": ("", 2, lambda field: field["ada"].fatigue, 2),
    "piety": ("", 2, lambda field: field["ada"].piety, 2),
    "corruption": ("", 2, lambda field: field["ada"].corruption, 2),
    "movement": ("", 10, lambda field: field["ada"].movement, 40),
    "carry": ("", 2, lambda field: field["ada"].current_sheet().carry, 10),
    "living_focus": ("", 0, lambda field: focus_tier(field["ada"]), 3),
}


@pytest.mark.parametrize("does", SEEN)
def test_every_kind_of_effect_resolves(does):
    about, amount, look, expected = SEEN[does]
    effect = {"when": "use", "does": does, "about": about, "amount": amount, "rounds": 2}
    vitals = {"vitals.resolve": 4, "vitals.conditions": [{"name": "exposed"}]}
    field = StagedFight(hero(sheet=technique(effect, action="bonus_action", targets="self") | vitals), foe())
    assert look(field.use("technique-trick", "ada")) == expected


def test_an_effect_can_recur_for_some_turns():
    mending = technique({"when": "turn", "does": "heal", "amount": 1, "rounds": 3}, targets="self")
    field = StagedFight(hero(sheet=mending | {"vitals.resolve": 1}), foe()).use("technique-trick", "ada")
    assert field.end(9)["ada"].resolve == 3
