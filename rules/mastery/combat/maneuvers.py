"""The maneuvers that come from the catalogue (MA-48)."""

from msgspec.structs import replace

from rules.common.abilities.conditions import add_active
from rules.common.abilities.holding import why_idle
from rules.common.abilities.model import ActiveEffect, Duration
from rules.common.abilities.uses import why_spent
from rules.common.abilities.using import apply_entry
from rules.common.hiding import reveal
from rules.engine.steps import Table
from rules.mastery.combat.attacks import start_attack
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.sheet.entries import Weapon
from rules.mastery.sheet.training import Maneuver


def maneuver_objection(board: MasteryBoard, me: Fighter, maneuver: Maneuver, weapon: Weapon | None) -> str | None:
    """`weapon` is the one declared. A maneuver leaves no AP to draw another."""
    if maneuver.timing == "strike" and not weapon:
        return f"{maneuver.name} needs a weapon to be declared."
    held = weapon or me.weapon
    is_met = {"": True, "melee": not held.is_ranged, "ranged": held.is_ranged, "shield": me.sheet.shield is not None}
    if not is_met[maneuver.needs]:
        return f"{maneuver.name} needs {maneuver.requirement}."
    whys = [why_idle(board, me, one) or why_spent(board, me, one) for one in maneuver.when_used]
    return whys[0] if whys and all(whys) else None


def _as_active(me: Fighter, maneuver: Maneuver) -> ActiveEffect:
    return ActiveEffect(maneuver.name[:60], abilities=maneuver.for_the_round, lasts=Duration("rounds", 1), by=me.id)


def as_if_doing(me: Fighter, maneuver: Maneuver) -> Fighter:
    """A copy of the fighter, for the odds."""
    return replace(me, active=(*me.active, _as_active(me, maneuver)))


class DoManeuver(FighterStep, frozen=True, tag="do_maneuver"):
    """Carries out the declared maneuver, whose AP have been paid."""

    target: str = ""
    weapon: Weapon | None = None

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        maneuver, target = me.maneuver, board.fighters.get(self.target)
        if not (maneuver and me.can_act):
            return
        if maneuver.timing != "guard":
            reveal(table, me)
        table.tell("MA-48", "{who} uses {name}.", who=me, name=maneuver.name)
        if maneuver.for_the_round:
            add_active(board, me, _as_active(me, maneuver))
        apply_entry(board, table, me, maneuver, [target] if target else [])
        if target and self.weapon:
            start_attack(board, table, me, self.weapon, target)
