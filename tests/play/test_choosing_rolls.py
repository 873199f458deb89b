"""The tap that chooses also rolls."""

import pytest

from tests.play.tables import Table, foe


def rolls_awaited(table):
    return [(roll.owner, roll.purpose) for prompt in table.live.prompts for roll in prompt.rolls.values()]


def clashes(table):
    return [line["working"] for line in table.lines() if line.get("rule") == "SA-42" and line.get("working")]


def declare(duel, gm, player):
    duel.answer(player, duel.piece(player))
    duel.answer(gm, duel.foes[0])


def test_a_sealed_choice_rolls_once_the_last_is_in(duel, gm, player):
    duel.answer(player, duel.piece(player))
    duel.rule("harm", whom=duel.foes[0], damage=1, direct="on", fatigue=0, lingering=0)
    duel.answer(gm, duel.foes[0])
    assert clashes(duel)
    assert (rolls_awaited(duel), duel.live.fight.chose_in_round) == ([], {})


@pytest.mark.parametrize("why", ["real dice", "the GM chose"])
def test_the_dice_are_still_asked_for(duel, gm, player, why):
    if why == "real dice":
        player.member.characters.update(dice="typed")
        declare(duel, gm, player)
    else:
        duel.until("clash")
    assert rolls_awaited(duel) == [(duel.piece(player), "clash")]


def test_one_undo_takes_back_the_choice_with_its_dice_which_come_up_again(duel, gm, player):
    duel.answer(gm, duel.foes[0])
    duel.answer(player, duel.piece(player))
    first = clashes(duel)
    duel.undo()
    assert ([prompt.question.purpose for prompt in duel.live.prompts], clashes(duel)) == (["declare"], [])
    duel.send(gm, "go-on")
    duel.answer(player, duel.piece(player))
    assert clashes(duel) == first != []


def test_nothing_rolls_by_itself_while_the_table_is_paused(duel, gm, player):
    declare(duel, gm, player)
    duel.undo()
    duel.answer(gm, duel.foes[0])
    assert (duel.piece(player), "clash") in rolls_awaited(duel)


def test_the_fallen_roll_for_their_own_lives(duel, player):
    duel.answer(player, duel.piece(player))
    duel.rule("harm", whom=duel.piece(player), damage=13, direct="on", fatigue=0, lingering=0)
    assert rolls_awaited(duel) == [(duel.piece(player), "trauma")]


def test_a_choice_does_not_roll_in_someone_elses_turn(gm, player, seeded):
    table = Table(gm, {player: ("ysolde", (0, 0))}, foe("risen-dead", (15, 0)))
    hero = table.piece(player)
    table.until("segment", hero).answer(player, hero)
    table.until("segment", table.foes[0])
    assert table.live.fight.chose_in_round == {}
