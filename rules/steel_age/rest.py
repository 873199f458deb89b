"""Rest and sleep (SA-80 to SA-82)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.common.orders import Several
from rules.engine.steps import Table
from rules.steel_age.board import Battle, BattleStep
from rules.steel_age.fighter import Fighter

Kind = Literal["turn", "segment", "sleep", "night"]
_NAMES = {"turn": "a Rest Turn", "segment": "a Rest Segment", "sleep": "a Sleep Segment", "night": "a night's sleep"}
_CHOICES = {
    "turn": "Rest Turn (10 minutes): up to 2 Fatigue",
    "segment": "Rest Segment (2 hours): all Fatigue and scene Strain",
    "sleep": "Sleep Segment (2 hours): also 1 Lingering Fatigue",
    "night": "A night's sleep (6 hours): also Lingering Strain, and some Health",
}
SEGMENT = 120
_MINUTES = {"turn": 10, "segment": SEGMENT, "sleep": SEGMENT, "night": 3 * SEGMENT}
_DAY = 24 * 60


def _sleep(fighter: Fighter, start: int) -> None:
    """One Sleep Segment. Health doesn't change between the three, so it is still what it was at bedtime."""
    upkeep = fighter.sheet.upkeep
    slept = upkeep.slept + 1 if upkeep.woke == start else 1
    fighter.lingering_fatigue = max(0, fighter.lingering_fatigue - 1)
    day = (start + SEGMENT) // _DAY
    if slept >= 3 and upkeep.healed_on != day:
        slept, upkeep = 0, replace(upkeep, healed_on=day)
        fighter.lingering_strain = 0
        if fighter.health and not upkeep.underfed:
            fighter.health = min(fighter.health + (1 if fighter.is_wounded else 2), fighter.sheet.max_health)
    fighter.sheet = replace(fighter.sheet, upkeep=replace(upkeep, slept=min(slept, 3), woke=start + SEGMENT))


class Rest(BattleStep, frozen=True, tag="rest"):
    whom: Several
    kind: Annotated[Kind, Meta(title="How long", extra={"choices": _CHOICES})] = "segment"

    def run(self, board: Battle, table: Table) -> None:
        for fighter in filter(None, map(board.fighters.get, self.whom)):
            if fighter.life == "bleeding":
                table.tell(
                    "SA-62", "{who} is Bleeding Out, and needs Stabilizing, not rest.", tone="grave", who=fighter
                )
            elif fighter.life != "dead":
                self._rest(fighter, board.clock)
                table.tell(
                    "SA-80" if self.kind in ("turn", "segment") else "SA-81",
                    "{who} takes {rest}.",
                    who=fighter,
                    rest=_NAMES[self.kind],
                )
        board.clock += _MINUTES[self.kind]

    def _rest(self, fighter: Fighter, start: int) -> None:
        if self.kind == "turn":
            fighter.fatigue = max(0, fighter.fatigue - 2)
            return
        fighter.fatigue = fighter.strain = 0
        if self.kind != "segment":
            for minute in range(start, start + _MINUTES[self.kind], SEGMENT):
                _sleep(fighter, minute)
