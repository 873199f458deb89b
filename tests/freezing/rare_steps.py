"""Staged play, for the steps that neither chance nor the rules' tests reach."""

from msgspec.structs import replace

from rules.common.checking.effects import DealHarm, GainThing, InflictCondition, MoveTo, Narrate, Push
from rules.common.checking.steps import Attempt
from rules.common.moving.locks import OpenIfPassed
from rules.common.obstacles import Trap
from rules.common.refereeing.field_rulings import PlayByHand
from rules.common.refereeing.referee import Batter, JoinOnSight
from rules.common.refereeing.strikes import DamageFortification, StrikeFortification
from rules.common.stunts.stakes import Terms
from rules.common.stunts.steps import OfferStunt
from rules.common.traps import SpringTrap, StepOnTrap
from rules.engine.maps import Ground
from rules.mastery.combat.mounts import HoldMount
from rules.mastery.combat.movement import EndMove
from rules.mastery.combat.turns import FireTrigger
from rules.mastery.downtime.treatment import Aid, Treat
from rules.position.gm.rulings import CallUnanswered
from rules.registry import SYSTEMS
from tests.rules.mastery.helpers import MASTERY, StagedFight, entry, foe, hero, wounds
from tests.rules.playing import follow_suggestion, things_of
from tests.rules.position import test_rules as position
from tests.rules.test_joining import begun
from tests.rules.test_sieges import besieged


def _mastery():
    table = StagedFight(hero("a", (2, 2), gear__weapon="@crossbow"), foe("z", (8, 2)))
    table["a"].now.covering = (8, 2)
    table.do(EndMove("z"))

    table = StagedFight(hero("a", (2, 2)), foe("z", (8, 2)), ground=[Ground((3, 2), "unstable")])
    table.act("a", "move", to=(3, 2))

    table = StagedFight(hero("a", (2, 2)), foe("z", (3, 2))).declare("a", plan="trigger", words="If he moves")
    table["a"].now.held, table.board.phase = 2, "slow"
    table.do(FireTrigger("a"))

    warder = hero("a", (2, 2), magan=9, spells=[entry("bolster")])
    StagedFight(warder, foe("z", (3, 2))).declare("z", weapon="unarmed").act("z", "attack", target="a")

    rider = hero("a", (2, 2), traits=("mounted",), gear__mount="@courser", maneuvers=[entry("sweep")])
    table = StagedFight(rider, foe("z", (3, 2))).declare("a", plan="maneuver", maneuver="sweep")
    table.act("a", "known_maneuver").do(HoldMount("a"))

    trauma = next(id for id, row in MASTERY.starters.items() if getattr(row, "treatments", 0) and row.healer)
    patient = hero("b", (3, 2), traumas=wounds(trauma))
    for step in (Treat("a", "b/0"), Aid("a", "b", "health")):
        table = StagedFight(hero("a", (2, 2), things=things_of(MASTERY, "healing-supplies")), patient)
        table["b"].health -= 5
        table.do(step)


def _position():
    table = position.Duel({"enemy": {"aware": False}})
    table.rule(CallUnanswered("hero", "enemy"))


def _on_a_map(system):
    """The shared steps of traps, locks, sieges and waiting foes."""
    pit = Trap(id="pit", at=(7, 3), runs_itself=True, harm="1d4")
    planned = besieged(system, hero_at=pit.at, foe_at=(8, 3))
    planned = replace(planned, obstacles=replace(planned.obstacles, traps=(pit,)))
    for step in (
        StepOnTrap("hero", "pit"),
        SpringTrap("hero", pit),
        Attempt("hero", "avoid", on_pass=(Narrate("hero", "leaps."),), on_failure=(DealHarm("hero", "1d4"),)),
        Narrate("hero", "leaps."),
        DealHarm("hero", "1d4"),
        InflictCondition("foe", "prone"),
        Push("foe", "hero"),
        MoveTo("hero", (6, 3)),
        GainThing("hero", "Key"),
        OfferStunt("hero", "A leap", Terms()),
        OpenIfPassed("door"),
        JoinOnSight(),
        PlayByHand(("foe",)),
        Batter("foe"),
        StrikeFortification("hero", "gate"),
        DamageFortification("gate"),
    ):
        live = begun(system, planned)
        depth = len(live.fight.agenda)
        live.interject(step)
        while len(live.fight.agenda) > depth:
            if not live.step():
                follow_suggestion(live, live.prompts[0])


def play():
    for system in SYSTEMS.values():
        _on_a_map(system)
    _mastery()
    _position()
