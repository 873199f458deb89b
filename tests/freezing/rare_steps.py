"""Staged play, for the steps that neither chance nor the rules' tests reach."""

from rules.engine.maps import Ground
from rules.mastery.combat.movement import EndMove
from rules.mastery.combat.turns import FireTrigger
from rules.mastery.downtime.treatment import Aid, Treat
from rules.position.gm.rulings import CallUnanswered
from tests.rules.mastery.helpers import MASTERY, StagedFight, foe, hero, wounds
from tests.rules.playing import things_of
from tests.rules.position import test_rules as position


def _mastery():
    table = StagedFight(hero("a", (2, 2), gear__weapon="@crossbow"), foe("z", (8, 2)))
    table["a"].now.covering = (8, 2)
    table.do(EndMove("z"))

    table = StagedFight(hero("a", (2, 2)), foe("z", (8, 2)), ground=[Ground((3, 2), "unstable")])
    table.act("a", "move", to=(3, 2))

    table = StagedFight(hero("a", (2, 2)), foe("z", (3, 2))).declare("a", plan="trigger", words="If he moves")
    table["a"].now.held, table.board.phase = 2, "slow"
    table.do(FireTrigger("a"))

    trauma = next(id for id, row in MASTERY.starters.items() if getattr(row, "treatments", 0) and row.healer)
    patient = hero("b", (3, 2), traumas=wounds(trauma))
    for step in (Treat("a", "b/0"), Aid("a", "b", "health")):
        table = StagedFight(hero("a", (2, 2), things=things_of(MASTERY, "healing-supplies")), patient)
        table["b"].health -= 5
        table.do(step)


def _position():
    table = position.Duel({"enemy": {"aware": False}})
    table.rule(CallUnanswered("hero", "enemy"))


def play():
    _mastery()
    _position()
