"""Trouble that comes to a camp in the night (SA-107)."""

from collections.abc import Sequence
from fractions import Fraction

from rules.common.clock import HOUR
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import roll_against
from rules.steel_age.combat.rolls import beats
from rules.steel_age.downtime.travel.checks import watch_check

WATCHES = 4
WATCH = 2 * HOUR


def watch_order(party: Sequence[Fighter]) -> list[Fighter]:
    """Who stands each watch: the keenest, in turn."""
    able = sorted((one for one in party if one.is_up), key=lambda one: -watch_check(one).chance)
    return [able[watch % len(able)] for watch in range(WATCHES)]


def alarm_chance(party: Sequence[Fighter]) -> Fraction:
    return sum((watch_check(one).chance for one in watch_order(party)), Fraction()) / WATCHES


class NightAlarm(BoardStep, frozen=True, tag="night_alarm"):
    whom: tuple[str, ...]
    watcher: str
    """Empty if nobody keeps watch."""

    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        return watch_check(board.fighters[self.watcher]).stakes

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        watcher = board.up(self.watcher)
        check = watch_check(watcher) if watcher else None
        rolls = [roll_against(board, table, *check)] if check else []
        if check and beats(rolls[0], check.mark):
            table.tell("SA-107", "{who} wakes the camp in time.", *rolls, tone="good", who=watcher)
            return
        for fighter in board.living(self.whom):
            fighter.conditions.setdefault("unaware", [])
        text = "{who} notices nothing." if watcher else "Nobody is on watch."
        table.tell("SA-107", text + " The camp is caught Unaware.", *rolls, tone="grave", who=watcher)
