"""Whom a Set Working is cast on (SA-75, SA-77)."""

from rules.common.orders import STRANGER
from rules.engine.errors import Illegal
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.consumables import need_for
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.spells import SURROUNDINGS, can_receive
from rules.steel_age.sheet.entries import Working


def _need(working: Working, one: Fighter) -> tuple[int, ...]:
    return need_for(working.gist, one) if one.is_up else (working.gist.stabilizes and one.life == "bleeding",)


def _neediest(board: SteelAgeBoard, caster: Fighter, working: Working) -> Fighter | None:
    if working.resist:
        return None
    within_reach = (
        [caster] if working.range == 0 else [one for one in board.fighters.values() if one.side == caster.side]
    )
    if needy := [one for one in within_reach if any(_need(working, one))]:
        return max(needy, key=lambda one: _need(working, one))
    if _only_mends(working):
        raise Illegal(f"{working.name} wouldn't help anyone in the party.")
    return caster


def _only_mends(working: Working) -> bool:
    return working.gist.only_mends and not working.resist


def recipient(board: SteelAgeBoard, caster: Fighter, working: Working, chosen: str) -> Fighter | None:
    """Whom a Working reaches, or None for a stranger or the surroundings. Raises `Illegal` if it would do nothing."""
    if working.is_for_surroundings:
        return None
    if not chosen:
        return _neediest(board, caster, working)
    if chosen in (STRANGER, SURROUNDINGS):
        return None
    if not (target := board.fighters.get(chosen)):
        raise Illegal("That target isn't here.")
    if working.range == 0 and target is not caster:
        raise Illegal(f"{working.name} is for the caster alone.")
    if not can_receive(working, target):
        raise Illegal(f"{working.name} does nothing for {target.name}, who is at 0 Health.")
    if _only_mends(working) and not any(_need(working, target)):
        raise Illegal(f"{working.name} wouldn't help {target.name}.")
    return target
