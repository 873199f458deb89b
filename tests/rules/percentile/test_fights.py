import pytest

from rules.common.refereeing.arrivals import End
from rules.common.refereeing.field_rulings import Place, SetVisibility, ShowOdds, SkipTurn
from rules.common.refereeing.sheet_edits import EditSheet
from rules.engine.errors import Illegal
from rules.percentile.combat.rolls import Test as Trial
from rules.percentile.combat.rolls import skill_objection
from rules.percentile.gm.harm import Harm, SetCondition
from rules.percentile.gm.rulings import AllowSkill, BreakTie, GiveCritical, SetDifficulty, SetEngaged, SetLife
from rules.percentile.presentation import odds
from tests.rules.percentile.helpers import SYSTEM, Duel, setup, sheet
from tests.rules.playing import key_of, things_of


def injured(location, harm, *weapons):
    return sheet(*weapons, vitals__injuries=[{"name": "Old", "location": location, "harm": harm}])


def test_pc4_the_cap_is_a_setting_and_advantage_ends_with_the_fight():
    duel = Duel(options={"most_advantage": 1}).say(do="assess", skill="lore").roll(10)
    assert duel.hero.advantage == 1
    assert duel.rule(End()).hero.advantage == 0


@pytest.mark.parametrize(("switches", "gained"), [((), 0), (("defender_gains",), 1)])
def test_pc4_a_winning_defender_gains_only_by_the_switch(switches, gained):
    assert Duel(switches=switches).attack("melee", 80, 10).foe.advantage == gained


def test_pc5_initiative_then_agility_then_the_gms_pick():
    assert Duel(foe=sheet(characteristics__initiative=31, characteristics__agility=5)).prompt.owner == "foe"
    assert Duel(foe=sheet(characteristics__agility=31)).prompt.owner == "foe"
    assert Duel().rule(BreakTie("foe")).say(do="end").say(do="end").prompt.owner == "foe"


def test_pc5_one_move_and_one_action_in_either_order():
    duel = Duel().attack("none", 80, goes_on=True)
    with pytest.raises(Illegal, match="Action is spent"):
        duel.say(do="prepare", skill="dodge")
    assert duel.say(do="move", to=(0, 0)).prompt.owner == "foe"
    duel.say(do="move", to=(3, 1))
    with pytest.raises(Illegal, match="Move is spent"):
        duel.say(do="move", to=(4, 1))


def test_pc5_a_melee_attack_walks_there_if_the_move_reaches():
    duel = Duel(apart=5).attack("none", 80)
    assert (duel.hero.at[0], duel.prompt.owner) == (5, "foe")
    with pytest.raises(Illegal, match="out of reach"):
        Duel(apart=6).attack("none")


def test_pc5_a_draught_is_free():
    duel = Duel(sheet(things=things_of(SYSTEM, "healing-draught"), vitals__wounds=2))
    duel.say(do="use", thing=key_of(SYSTEM, "healing-draught"))
    assert (duel.hero.wounds, duel.hero.sheet.things, duel.hero.acted) == (5, {}, False)


def test_pc5_a_turn_can_be_skipped_before_it_comes():
    duel = Duel().rule(SkipTurn("foe")).say(do="end")
    assert (duel.live.board.round, duel.prompt.owner) == (2, "hero")


def test_pc6_the_players_words_are_told():
    duel = Duel()
    duel.live.pick(duel.prompt.token, {"0": "assess", "0/assess": "lore", "0/assess+how": "I know {this} school"})
    duel.live.advance()
    assert duel.log[-1] == "Hero Assesses with Lore: “I know {this} school”"


def test_pc7_prepare_lasts_until_the_next_turn():
    duel = Duel().say(do="prepare", skill="dodge").attack(None)
    assert [option.hint[:9] for option in duel.menu.buttons.options[:2]] == ["Target 30", "Target 50"]
    assert duel.say(skill="dodge").roll(80, 10).hero.prepared == ""


def test_pc8_engaged_until_they_part():
    duel = Duel().attack("none", 80)
    assert (duel.hero.engaged, duel.foe.engaged) == (("foe",), ("hero",))
    duel.say(do="move", to=(4, 1))
    assert (duel.hero.engaged, duel.foe.engaged) == ((), ())
    assert Duel().rule(SetEngaged("hero", "foe")).foe.engaged == ("hero",)


def test_pc8_the_standing_answer_is_the_last_one():
    duel = Duel().attack("dodge", 80, 10).say(do="end").attack(None)
    assert duel.prompt.question.by_habit(duel.live.board).skill == "dodge"


def test_pc8_odds_against_a_foe_wait_for_the_gm():
    duel = Duel().say(do="end").attack(None)
    assert duel.menu.buttons.options[0].hint == "Target 30 · 30% to pass"
    assert duel.rule(ShowOdds()).menu.buttons.options[-1].hint == "Their Test alone · 30% to be hit"


def test_pc9_the_gm_can_allow_a_skill_while_the_blow_waits():
    duel = Duel().attack(None)
    with pytest.raises(Illegal, match="can't oppose"):
        duel.say(skill="cool")
    duel.rule(AllowSkill(("foe",), "cool")).say(skill="cool").roll(80, 11)
    assert duel.log[-1] == "Foe foils Hero."


def test_pc13_the_chart_agrees_with_the_chance_to_hit():
    duel = Duel(sheet(advances__melee=25))
    chart = SYSTEM.matchup(setup(sheet(advances__melee=25)))[0]
    assert sum(share for _, share in chart.bars) == pytest.approx(1)
    assert 1 - chart.bars[0][1] == pytest.approx(
        odds.hit_chance(duel.board, duel.hero, duel.foe, duel.hero.weapons[0], "melee")
    )


def test_pc15_exactly_zero_is_no_critical_with_the_switch():
    duel = Duel(foe=sheet(vitals__wounds=4), switches=("only_beyond",)).attack("none", 30)
    assert (duel.foe.wounds, duel.foe.prone, duel.prompt.rolls) == (0, True, {})


def test_pc18_a_misfire_takes_the_weapon_off_the_sheet():
    duel = Duel(sheet("pistol"), apart=9).attack(None, 100, weapon="pistol")
    assert SYSTEM.sheets(duel.live.board)["hero"]["gear"]["weapons"] == []


def test_pc19_stunned_costs_exactly_one_action():
    duel = Duel().say(do="end").rule(SetCondition(("hero",), "stunned")).say(do="end")
    assert duel.hero.stunned == 1
    assert duel.say(do="end").say(do="end").hero.stunned == 0


def test_pc19_a_side_with_nobody_conscious_has_lost():
    assert Duel().rule(SetLife("foe")).say(do="end").live.board.ended == "party"


def test_pc20_standing_takes_the_move_and_a_wound():
    assert Duel(sheet(vitals__prone=True)).say(do="stand").hero.moved
    with pytest.raises(Illegal, match="1 Wound"):
        Duel(sheet(vitals__wounds=0)).say(do="stand")


def test_pc20_treatment_stops_bleeding_and_lifts_the_worst_wound():
    duel = Duel().rule(GiveCritical(("hero",), "left_leg")).roll(95)
    assert (duel.hero.bleeding, duel.hero.squares_a_move) == (1, 1)
    duel.say(do="treat", target="hero").roll(10)
    assert (duel.hero.bleeding, duel.hero.squares_a_move, len(duel.hero.injuries)) == (0, 4, 1)


def test_pc21_a_hurt_part_hinders_only_what_uses_it():
    hero = Duel(injured("right_arm", "sore")).rule(SetDifficulty(("hero",), 20)).hero
    assert (Trial.of(Duel().board, hero, "melee").target, Trial.of(Duel().board, hero, "dodge").target) == (40, 50)
    assert "left leg" in skill_objection(Duel(injured("left_leg", "useless")).hero, "dodge")
    hero = Duel(injured("right_arm", "useless", "bow", "pistol", "halberd")).hero
    assert [weapon.id for weapon in hero.weapons] == ["pistol", "unarmed"]


def test_pc21_winded_and_exposed_count_once():
    duel = Duel().attack("melee", 88, 77, 30, 10)
    assert (duel.hero.exposed, duel.foe.winded) == (True, True)
    duel.attack("none", 41)
    assert (duel.log[-2:], duel.hero.exposed, duel.foe.winded) == (["Foe misses Hero.", "Round 2"], False, False)


def test_pc21_a_dropped_weapon_must_be_picked_up():
    duel = Duel().attack("none", 88, 60).say(do="end")
    assert duel.hero.weapon("sword") is None
    assert duel.say(do="pick_up").hero.weapon("sword")


def test_players_see_where_a_foe_was_hit_but_none_of_its_figures():
    duel = Duel().rule(Harm(("foe",), 5, "head"))
    scene = SYSTEM.scene(duel.live.board, gm=False)
    assert (scene.extra.name, scene.extra.struck, scene.cards[1].status.meters) == ("Foe", "head", ())
    assert duel.live.events[-1].for_players.working == []
    duel.attack("melee", 80, 10)
    assert [row.title for row in duel.live.events[-1].for_players.working if row.who == "Foe"] == ["Melee"]


def test_pc5_only_an_action_that_leaves_the_move_asks_what_comes_next():
    near, far = Duel(), Duel(apart=4)
    assert near.menu.describe({"do": "attack", "weapon": "sword", "goes_on": True}) == "Sword · Foe · Move"
    assert far.menu.describe({"do": "attack", "weapon": "sword"}) == "Sword · Foe"
    assert near.menu.describe({"do": "end", "goes_on": False}) == "End turn"
    assert "End turn" not in far.menu.describe({"do": "move"})
    near.live.pick(near.prompt.token, {"0": "prepare", "0/prepare": "dodge", "0/prepare/dodge": "True"})
    near.live.advance()
    assert (near.prompt.owner, near.menu.title) == ("hero", "Move")


def test_pc8_letting_a_shot_go_is_no_standing_answer_to_a_blow():
    duel = Duel(sheet("pistol", "sword")).attack("none", 90, weapon="pistol").say(do="end").attack(None)
    assert duel.prompt.question.by_habit(duel.live.board).skill == "melee"


def test_pc8_a_prepared_skill_does_not_displace_the_standing_answer():
    duel = Duel().attack("melee", 80, 10).say(do="prepare", skill="dodge").attack(None)
    assert duel.prompt.question.by_habit(duel.live.board).skill == "dodge"
    duel.say(skill="dodge").roll(80, 10).say(do="end").attack(None)
    assert duel.prompt.question.by_habit(duel.live.board).skill == "melee"


@pytest.mark.parametrize("defence", [None, "dodge"])
@pytest.mark.parametrize("ruling", [Place("foe", "T1"), EditSheet("hero", {"gear.weapons": []})])
def test_pc9_an_attack_that_the_gm_makes_impossible_is_given_back(ruling, defence):
    duel = Duel().attack(defence).rule(ruling)
    assert (duel.prompt.owner, duel.menu.title, duel.live.board.round) == ("hero", "Move and Action", 1)


def test_pc6_the_unconscious_finish_no_assess():
    duel = Duel().say(do="assess", skill="lore").rule(SetLife("hero"))
    assert duel.live.board.ended == "foes"


def test_pc13_a_tough_targets_chart_is_banded():
    bars = SYSTEM.matchup(setup(sheet(advances__melee=60), sheet(characteristics__willpower=150)))[0].bars
    assert [label for label, _ in bars[:3]] == ["Miss", "1–2", "3–4"]
    assert sum(share for _, share in bars) == pytest.approx(1)


def test_pc21_an_archer_who_fumbles_a_dodge_drops_the_bow():
    assert Duel(foe=sheet("bow")).attack("dodge", 90, 88, 60).foe.dropped == ("bow",)


def test_the_last_hit_betrays_nobody_hidden_and_covers_no_cards():
    duel = Duel(apart=9).rule(SetVisibility(("foe",), hiding="still")).rule(Harm(("hero", "foe"), 1, "head"))
    assert SYSTEM.scene(duel.live.board, gm=False).extra.name == "Hero"
    duel.live.board.mapless = True
    assert SYSTEM.scene(duel.live.board, gm=False).extra is None


@pytest.mark.parametrize("bleeding", [0, 1])
def test_the_forecast_counts_those_left_bleeding_on_a_lost_field_as_dead(bleeding):
    board = Duel(sheet(vitals__bleeding=bleeding)).rule(SetLife("hero")).live.board
    assert SYSTEM.fate(board, board, "hero").died == bool(bleeding)


def test_pc14_a_defender_is_told_why_a_location_is_wanted():
    (roll,) = Duel().attack("melee", 80, 11).prompt.rolls.values()
    assert (roll.owner, roll.title) == ("foe", "Where the Critical lands")
