import pytest

from rules.common.documents import plain
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap, Wall
from rules.last_war.gm.objects import PlaceObject
from tests.rules.last_war.helpers import StagedFight, foe, hero
from tests.rules.last_war.test_abilities import FIST

ARMED = {"gear.weapon": {"id": "cudgel", "name": "Cudgel", "blocks": True}}
DOORWAY = BattleMap(6, 1, walls=(Wall("d1", (2, 0), (2, 1), door=True),))


def moves(fight):
    return {option.label: option for option in fight.offered["Other moves"].then.offered}


def suggested(fight):
    return fight.prompt.question.suggest(fight.board)


def winning(move, **grub):
    fight = StagedFight(hero(), foe(**grub)).say(do="special", what=move, target="grub")
    return fight.roll(5, 5).say(method="evade").roll(2, 2)


def test_only_the_moves_that_apply_are_offered():
    assert list(moves(StagedFight(hero(), foe()))) == ["Hold", "Push", "Trip", "Sunder", "Look for the hidden"]
    assert list(moves(StagedFight(hero(), foe(at=(20, 0))))) == ["Hide", "Look for the hidden"]
    assert list(moves(StagedFight(hero(), foe(sheet=ARMED, size=3)))) == ["Disarm", "Sunder", "Look for the hidden"]


def test_a_hold_a_push_and_a_trip_are_each_one_contest():
    assert [(one.name, one.escape, one.by) for one in winning("hold")["grub"].conditions] == [("restrained", 8, "ada")]
    assert winning("push")["grub"].at == (3, 0)
    assert winning("trip")["grub"].has("prone")


def test_a_disarmed_foe_spends_its_action_to_pick_the_weapon_up():
    fight = winning("disarm", sheet=ARMED)
    assert (fight["grub"].sheet.block_die, "Draw" in fight.offered, suggested(fight).do) == (0, False, "pick_up")
    assert (fight.say(do="pick_up")["grub"].sheet.gear.weapon.name, fight.asked) == ("Cudgel", ("ada", "turn"))


@pytest.mark.parametrize(("faces", "strikes"), [((7,), {}), ((8, 1), {"cudgel": 1})])
def test_a_sunder_marks_the_item_on_a_critical_and_spares_its_bearer(faces, strikes):
    fight = StagedFight(hero(), foe(sheet=ARMED))
    grub = fight.say(do="special", what="sunder", target="grub", slot="weapon").roll(faces).say(method="none")["grub"]
    assert (grub.resolve, grub.sheet.vitals.strikes) == (40, strikes)


def test_the_hidden_cannot_be_targeted_until_they_are_found():
    fight = StagedFight(hero(), foe(at=(4, 0))).say(do="special", what="hide").roll(5, 5).roll(2, 2)
    with pytest.raises(Illegal):
        fight.use(FIST, "ada")
    fight.say(**plain(suggested(fight))).roll(5, 5).roll(5, 5)
    assert not fight.board.concealed


def test_an_attack_ends_hiding_and_a_foe_that_hides_leaves_the_map():
    fight = StagedFight(hero(), foe(at=(4, 0))).say(do="special", what="hide").roll(5, 5).roll(2, 2)
    assert not fight.end().use(FIST).board.concealed
    fight = StagedFight(hero(), foe(at=(4, 0))).end().say(do="special", what="hide").roll(5, 5).roll(2, 2)
    assert fight["grub"].is_hidden


def test_a_braced_door_takes_a_test_against_the_holders_might():
    fight = StagedFight(hero(at=(1, 0)), foe(at=(2, 0)), map=DOORWAY)
    fight.say(do="special", what="brace", target="d1").roll(5, 5).roll(2, 2)
    assert ("Open the door" in fight.offered, suggested(fight).do) == (False, "barge")
    assert not fight.say(do="barge", what="d1").roll(7).board.grid.opened
    assert fight.end().say(do="barge", what="d1").roll(8).board.grid.opened == {"d1"}


def test_stepping_away_lets_go_of_a_door():
    fight = StagedFight(hero(at=(1, 0)), foe(at=(5, 0)), map=DOORWAY)
    assert fight.say(do="special", what="brace", target="d1", goes_on=True).board.braced
    assert not fight.say(do="move", to=(0, 0)).board.braced


def test_an_object_has_a_square_and_is_reinforced_from_beside_it():
    fight = (
        StagedFight(hero(), foe(at=(0, 5)))
        .rule(PlaceObject("Idol", square="Z1"))
        .rule(PlaceObject("Gate", square="E1"))
    )
    with pytest.raises(Illegal, match="Idol is out of reach"):
        fight.use(FIST, "object:1")
    fight.say(do="special", what="reinforce", target="object:2").roll(4)
    assert (fight["ada"].at[0], fight.board.objects["object:2"].component.braces) == (3, (6,))
    assert fight.board.landmarks() == [((25, 0), "Idol"), ((4, 0), "Gate")]


def test_bare_hands_hold_an_enemy_for_an_armed_ally():
    assert suggested(StagedFight(hero(), hero("bo", (1, 1), ARMED), foe())).what == "hold"
