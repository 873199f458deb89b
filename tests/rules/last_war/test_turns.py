import pytest

from rules.common.refereeing.arrivals import Remove
from rules.common.refereeing.field_rulings import SkipTurn
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap, Ground
from rules.last_war.combat.surprise import HidingContest
from rules.last_war.gm.harm import GiveCondition, Harm
from rules.last_war.gm.rulings import SetTurnOrder
from tests.rules.last_war.helpers import SYSTEM, StagedFight, entry, foe, hero, knowing
from tests.rules.playing import things_of

FIST = "weapon-unarmed"


def with_beast(id):
    return {"companions.k1": {"name": "Moss", "sheet": entry(id)["sheet"]}}


def test_lw15_the_party_goes_in_seat_order_and_then_the_foes():
    field, order = StagedFight(foe(), hero(), hero("bo", (0, 1)), hero("cy", (0, 2))).rule(SetTurnOrder("cy", 1)), []
    for _ in range(8):
        order.append(field.asked[0])
        field.end()
    assert order == ["ada", "cy", "bo", "grub", "cy", "ada", "bo", "grub"]


def test_lw16_movement_is_split_round_the_action():
    field = StagedFight(hero(), foe(at=(3, 0))).use(FIST, goes_on=True).roll(1).say(method="none")
    assert field.menu.title == "Bonus Action, 20 ft"
    with pytest.raises(Illegal, match="Action is spent"):
        field.use(FIST)
    assert field.say(do="move", to=(6, 2)).menu.title == "Bonus Action, 0 ft"


def test_lw16_the_action_can_become_a_second_bonus_action_and_supplies_are_used_up():
    draughts = things_of(SYSTEM, *["healing-draught"] * 3)
    field = StagedFight(hero(sheet={"things": draughts, "vitals.resolve": 1}), foe())
    field.use("supply-healing-draught", "ada").use("supply-healing-draught", "ada")
    assert (field["ada"].resolve, [thing.count for thing in field["ada"].sheet.things.values()]) == (8, [1])
    with pytest.raises(Illegal, match="No Bonus Action"):
        field.use("supply-healing-draught", "ada")


def test_lw17_a_dash_doubles_movement_and_standing_costs_five_feet():
    field = StagedFight(hero(sheet={"vitals.conditions": [{"name": "prone"}]}), foe(at=(20, 0)))
    with pytest.raises(Illegal):
        field.say(do="dash", to=(12, 0))
    assert not field.say(do="dash", to=(11, 0))["ada"].conditions


def test_lw17_flight_ignores_the_ground():
    mire = BattleMap(30, 1, (), tuple(Ground((x, 0), "difficult") for x in range(30)))
    assert StagedFight(hero(sheet={"nature.modes": ["flight"]}), foe(at=(20, 0)), map=mire).say(do="move", to=(6, 0))
    with pytest.raises(Illegal):
        StagedFight(hero(), foe(at=(20, 0)), map=mire).say(do="move", to=(4, 0))


def test_lw18_reach_counts_a_diagonal_as_five_feet():
    field = StagedFight(hero(sheet={"gear.weapon": entry("spear")}), foe(at=(2, 2))).use("weapon-spear")
    assert (field["ada"].at, field.dice) == ((0, 0), ["1d8!", "1d6"])


def test_lw19_the_unaware_have_no_defense_until_their_turn():
    field = StagedFight(hero(), foe(traits=("unaware",))).use(FIST).roll(5)
    assert (field["grub"].resolve, field.asked) == (35, ("grub", "turn"))
    assert field.end().use(FIST).roll(5).asked == ("grub", "defense")


@pytest.mark.parametrize(("watch", "reaction"), [(3, "ready"), (2, "surprised")])
def test_lw19_an_observer_wins_a_tie(watch, reaction):
    field = StagedFight(hero(), foe(at=(9, 0))).rule(HidingContest(("ada",))).roll(3, 3).roll(3, watch)
    assert field["grub"].reaction == reaction


def test_lw19_an_ambush_opens_with_a_contest():
    field = StagedFight(hero(), hero("bo", (0, 1)), foe(at=(9, 0), hidden=True))
    # Nobody is asked for a hidden foe's dice, so the ones that the server has thrown are replaced.
    (faces,) = [gathered.faces for gathered in field.live.fight.gathered.values()]
    assert len(faces) == 2
    faces.update(dict.fromkeys(faces, (5,)))
    field.roll(7, 7).roll(1, 1)
    assert (field["bo"].reaction, field["grub"].is_hidden) == ("surprised", False)


def test_lw40_the_stunned_lose_a_turn_and_lw39_it_ends_on_time():
    field = StagedFight(hero(), foe()).rule(GiveCondition(("grub",), "stunned", 1)).end()
    assert (field.asked, field.board.round, field["grub"].conditions) == (("ada", "turn"), 2, [])


def test_lw40_the_blinded_cannot_shoot_and_strike_at_disadvantage():
    field = StagedFight(hero(sheet={"gear.weapon": entry("shortbow")}), foe(at=(10, 0)), foe("rat", (1, 0)))
    with pytest.raises(Illegal, match="out of reach"):
        field.rule(GiveCondition(("ada",), "blinded")).use("weapon-shortbow")
    assert field.use(FIST, "rat").dice == ["1d8!, twice for the lower"]


def test_lw41_burning_ticks_as_a_turn_starts_and_an_action_ends_it():
    field = StagedFight(hero(), foe()).rule(GiveCondition(("grub",), "burning", damage=3)).end()
    assert field["grub"].resolve == 37
    assert field.say(do="douse", target="grub").end()["grub"].resolve == 37


def grappled():
    field = StagedFight(hero(sheet=knowing("grapple") | {"affinities.might": 6}), foe())
    return field.use("technique-grapple").roll(5, 5).say(method="evade").roll(1, 1)


@pytest.mark.parametrize(("face", "movement"), [(5, 0), (6, 30)])
def test_lw42_release_is_a_test_against_the_holders_affinity(face, movement):
    assert grappled().say(do="release", target="grub", what="exert").roll(face)["grub"].movement == movement


def test_lw42_a_hold_ends_when_its_holder_walks_off_or_lets_go():
    assert not grappled().end().say(do="move", to=(0, 4))["grub"].conditions
    assert not grappled().end().say(do="let_go", what="Grapple")["grub"].conditions


def test_lw47_hope_is_given_freely_and_an_intervention_ends_the_turn():
    field = StagedFight(hero(), hero("bo", (0, 1), {"vitals.hope": False}), foe()).say(do="give_hope", target="bo")
    assert field.menu.title == "Action, Bonus Action, 30 ft"
    assert field.end().say(do="intervene", plea="Rain").asked == ("grub", "turn")
    assert not field["bo"].hope


def slain():
    return (
        StagedFight(hero(sheet={"vitals.hope": False}), hero("bo", (0, 1)), foe())
        .rule(Harm(("ada",), 20))
        .say(yes=False)
    )


def test_lw49_a_revival_is_offered_before_the_window_closes():
    field = slain().end(2)
    assert (field.asked, field.board.round) == (("bo", "revive"), 2)
    assert not field.say(yes=False)["ada"].revivable


def test_lw50_the_revived_take_their_turn_spared_by_their_wounds():
    field = slain().rule(GiveCondition(("ada",), "bleeding", damage=1)).end(2).say(yes=True).roll(4)
    assert (field.asked, field["ada"].resolve, field["ada"].is_doomed) == (("ada", "turn"), 1, True)
    assert field.end(3)["ada"].dead


def test_lw49_a_won_fight_waits_for_a_revival():
    field = slain().rule(Harm(("grub",), 99))
    assert (field.asked, field.board.outcome) == (("bo", "revive"), "party")
    assert (field.say(yes=True).roll(4).board.ended, field["ada"].dead) == ("party", False)


def test_lw67_a_companion_defends_at_its_handlers_word_and_keeps_its_wounds():
    field = StagedFight(hero(sheet=with_beast("war-hound")), foe(at=(2, 0))).end().use(FIST, "ada-companion").roll(4)
    assert field.asked == ("ada", "defense")
    sheets = SYSTEM.sheets(field.say(method="none").board)
    assert (list(sheets), sheets["ada"]["companions"]["k1"]["sheet"]["vitals"]["resolve"]) == (["ada"], 2)


def test_lw67_a_companion_can_refuse_and_leaves_with_its_handler():
    field = StagedFight(hero(sheet=with_beast("war-hound")), hero("bo", (0, 3)), foe(at=(5, 0)))
    assert "Command Moss" in field.offered
    assert "Command Moss" not in field.rule(SkipTurn("ada-companion")).offered
    assert list(field.rule(Remove("ada")).board.fighters) == ["bo", "grub"]


def test_lw68_both_commands_share_one_movement():
    field = StagedFight(hero(sheet=with_beast("war-hound")), foe(at=(9, 0)), foe("far", (11, 3)))
    field.say(do="move", commands=True, to=(6, 0))
    with pytest.raises(Illegal, match="out of reach"):
        field.use("weapon-fangs", "far", commands=True)
    field.use("weapon-fangs", commands=True)
    assert (field["ada"].stamina, field["ada"].action, field["ada"].bonus) == (7, False, False)


def test_lw69_a_mounts_movement_replaces_its_riders():
    field = StagedFight(hero(sheet=with_beast("riding-horse")), foe(at=(29, 0))).say(do="mount", target="ada-companion")
    assert field.menu.title.endswith("55 ft")
    assert field.say(do="move", to=(12, 0))["ada-companion"].at == (12, 0)
    assert not field.rule(Harm(("ada-companion",), 99))["ada"].riding


def test_lw44_what_came_of_the_brink_stands_until_the_party_next_acts():
    field = StagedFight(hero(sheet={"vitals.resolve": 1}), foe()).end().use(FIST, "ada").roll(5).say().say(trust=False)
    assert (field.asked, field.board.moment.stage) == (("ada", "turn"), "spent")
    assert field.end().board.moment is None
