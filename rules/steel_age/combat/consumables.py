"""Draughts, salves and flasks (SA-39)."""

from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.using import apply_entry
from rules.common.consumables import UseStep
from rules.common.hiding import reveal
from rules.common.things import entries_in
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.sheet.effects import Gist
from rules.steel_age.sheet.entries import Supply
from rules.steel_age.sheet.gear import GEAR


def need_for(gist: Gist, one: Fighter) -> tuple[int, ...]:
    """What is amiss of what an entry mends, the most pressing first."""
    return (
        gist.stabilizes and one.life == "bleeding",
        sum(name in one.conditions or one.timer_of(name) is not None for name in gist.cures),
        one.sheet.max_health - one.health if gist.heals else 0,
        one.fatigue if gist.relieves else 0,
        one.strain if gist.calms else 0,
    )


class UseThing(UseStep[SteelAgeBoard, Fighter], frozen=True, tag="use_thing"):
    gear, rule = GEAR, "SA-39"

    @classmethod
    def need(cls, entry: Supply, fighter: Fighter) -> int:
        if fighter.life == "dead" or (fighter.life == "bleeding" and not entry.gist.stabilizes):
            return 0
        return sum(need_for(entry.gist, fighter)) + (not entry.gist.only_mends)

    @classmethod
    def why_useless(cls, entry: Supply, fighter: Fighter) -> str:
        if fighter.life == "bleeding":
            return f"{fighter.name} is Bleeding Out, and must be Stabilized first."
        return super().why_useless(entry, fighter)

    def finish(self, board: SteelAgeBoard, table: Table, entry: Supply, target: Fighter) -> None:
        apply_entry(board, table, board.fighters[self.who], entry.as_used, [target])


def throwables(me: Fighter) -> dict[str, Supply]:
    return {key: entry for key, entry in entries_in(me.sheet.things, Supply).items() if entry.throwing_range}


def throw_objection(board: SteelAgeBoard, me: Fighter, thing: str, target: Fighter | None) -> str | None:
    if not (entry := throwables(me).get(thing)):
        return f"{me.name} has none of that left."
    if target is None or target.side == me.side or target.hiding:
        return "The target must be an enemy who is up."
    is_near = abilities_of(board).is_within(board, me, target, entry.throwing_range)
    return None if is_near else f"Out of sight, or beyond {entry.throwing_range} feet."


def throw(board: SteelAgeBoard, table: Table, me: Fighter, thing: str, target: Fighter) -> None:
    entry, name = throwables(me)[thing], me.sheet.things[thing].name
    reveal(table, me)
    me.face(target)
    me.sheet = GEAR.used_up(me.sheet, thing, at_hand=True)
    table.tell("SA-39", "{who} throws {what} at {whom}.", who=me, what=name, whom=target)
    apply_entry(board, table, me, entry, [target])
