"""The starter Critical and Oops! tables, and their mishaps (PC-21)."""

from msgspec.structs import replace

from rules.common.setup import Entrant
from rules.percentile.combat.hits import Fumble
from rules.percentile.gm.rulings import GiveCritical
from tests.rules.percentile.helpers import Duel, sheet


def critical(location, roll):
    duel = Duel()
    duel.live.board.engage(duel.hero, duel.foe)
    return duel.rule(GiveCritical(("foe",), location)).roll(roll)


def test_no_two_rows_that_can_be_survived_do_the_same():
    board = Duel().live.board
    for rows in ([row for table in board.criticals.values() for row in table], board.oops):
        effects = [replace(row, low=1, high=None, name="", text="") for row in rows if not row.fatal]
        assert len(set(effects)) == len(effects) >= 12


def test_a_blow_to_the_head_can_knock_out_and_end_an_engagement():
    duel = critical("head", 100)
    assert (duel.foe.life, duel.foe.useless) == ("conscious", {"head"})
    duel = Duel(foe=sheet(vitals__wounds=5))
    duel.attack("none", 10, 100)
    assert (duel.foe.injuries[-1].name, duel.foe.life, duel.hero.engaged) == ("Knocked cold", "unconscious", ())


def test_a_blow_to_the_arm_disarms():
    assert critical("right_arm", 30).foe.dropped == ("sword",)


def test_an_opening_is_advantage_for_the_engaged():
    assert critical("left_leg", 10).hero.advantage == 1


def test_the_reeling_lose_one_turn():
    duel = critical("body", 50).say(do="end")
    assert (duel.prompt.owner, duel.live.board.round) == ("hero", 2)
    assert duel.say(do="end").prompt.owner == "foe"


def test_the_flustered_lose_their_advantage():
    assert Duel(sheet(vitals__advantage=3)).rule(Fumble("hero", "sword")).roll(20).hero.advantage == 0


def test_a_wild_swing_hits_only_an_adjacent_ally():
    duel = Duel().rule(Fumble("hero", "sword")).roll(90)
    assert duel.hero.wounds == duel.foe.wounds == 12
    board = duel.live.board
    board.fighters["friend"] = board.enlist(Entrant("friend", "Friend", "party", sheet(), (1, 2)))
    duel.rule(Fumble("hero", "sword")).roll(90, 50)
    assert duel.live.board.fighters["friend"].wounds == 12 - (7 - 3)
