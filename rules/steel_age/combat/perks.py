"""Declaring a perk (SA-14, SA-92).

A perk that is only modifiers is read straight from the sheet. Any other is put on its user while it is declared.
"""

from copy import copy

from msgspec.structs import replace

from rules.common.abilities.conditions import add_active, set_active
from rules.common.abilities.holding import why_idle
from rules.common.abilities.model import Ability, ActiveEffect, Duration, Effect
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.abilities.targets import targets_of
from rules.common.abilities.uses import why_spent
from rules.common.abilities.using import unleash
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.sheet.entries import Perk

_WHILE_DECLARED = Duration("rounds", 1)


def perks_of(me: Fighter, ranged: bool) -> list[Perk]:
    return [perk for perk in me.sheet.usable_perks if perk.ranged == ranged]


def perk_objection(me: Fighter, id: str, ranged: bool) -> str | None:
    if not id:
        return None
    if not (perk := me.sheet.declared_perks.get(id)) or perk.ranged != ranged:
        return "There is no such perk to declare."
    return f"{perk.name} needs {needed}." if (needed := me.sheet.lacks_for(perk)) else None


def usable_abilities(board: SteelAgeBoard, me: Fighter, perk: Perk) -> list[Ability]:
    return [one for one in abilities_of_entry(perk) if not (why_spent(board, me, one) or why_idle(board, me, one))]


def _holds_while_declared(ability: Ability, effect: Effect) -> bool:
    is_own = ability.on == "self" or effect.on_self
    return is_own and effect.does in ("modifier", "reroll") and effect.lasts.ends == "now"


def _held(board: SteelAgeBoard, me: Fighter, perk: Perk) -> ActiveEffect:
    abilities = []
    for ability in usable_abilities(board, me, perk):
        if ability.when != "use":
            abilities.append(ability)
        elif effects := tuple(one for one in ability.effects if _holds_while_declared(ability, one)):
            abilities.append(Ability(ability.name, "always", effects, dice_show=ability.dice_show))
    return ActiveEffect(perk.name, abilities=tuple(abilities), lasts=_WHILE_DECLARED, by=me.id)


def as_if_declared(board: SteelAgeBoard, me: Fighter, id: str) -> Fighter:
    """A copy, for odds."""
    me = copy(me)
    if (perk := me.sheet.declared_perks.get(id)) and not perk.is_plain:
        me.active = (*me.active, _held(board, me, perk))
    return me


def begin_perk(board: SteelAgeBoard, table: Table, me: Fighter, id: str, target: Fighter) -> None:
    """For someone who `has_elaborate_perks`. The rest of what it does waits until all have declared."""
    if (perk := me.sheet.declared_perks.get(id)) and not perk.is_plain:
        table.then(BeginPerk(me.id, id, target.id))


class BeginPerk(FighterStep, frozen=True, tag="begin_perk"):
    perk: str
    target: str

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if not (fighter.is_up and (perk := fighter.sheet.declared_perks.get(self.perk))):
            return
        used = [one for one in usable_abilities(board, fighter, perk) if one.when == "use"]
        if (held := _held(board, fighter, perk)).abilities:
            add_active(board, fighter, held)
        for ability in used:
            rest = tuple(one for one in ability.effects if not _holds_while_declared(ability, one))
            targets = targets_of(board, fighter, ability, board.fighters.get(self.target))
            unleash(board, table, fighter, replace(ability, effects=rest), targets if rest else ())


class EndPerk(FighterStep, frozen=True, tag="end_perk"):
    perk: str

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if perk := fighter.sheet.declared_perks.get(self.perk):
            held = [one for one in fighter.active if one.abilities and (one.name, one.by) == (perk.name, fighter.id)]
            set_active(board, fighter, [one for one in fighter.active if one not in held or one.condition])
