"""Taking on a companion, and what it does between fights (LW-67)."""

from itertools import count
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.documents import plain, typed
from rules.common.entries import Foe
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, War
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN, Check
from rules.last_war.downtime import money
from rules.last_war.downtime.checks import (
    Hindrance,
    OwnEdge,
    Supplements,
    TargetNumber,
    asked_of,
    lean_of,
    odds_of,
    take_test,
)
from rules.last_war.sheet import career
from rules.last_war.sheet.model import Companion, Sheet, Vitals
from rules.last_war.sheet.skills import Skill

Which = Annotated[str, Meta(title="Companion", extra={"source": "own_companion"})]


def embodied(companion: Companion, owner: str = "") -> Fighter:
    """Off the board, with its dice in its handler's hands."""
    beast = Fighter.alone(typed(companion.sheet, Sheet))
    beast.id, beast.name = owner, companion.name
    return beast


def keep(handler: Fighter, key: str, beast: Fighter) -> None:
    companions = handler.sheet.companions
    handler.revise(companions=companions | {key: replace(companions[key], sheet=plain(beast.current_sheet()))})


def pay_upkeep(table: Table, handler: Fighter, days: int = 1) -> None:
    """What an unpaid companion then does is for the GM to say."""
    for beast in map(embodied, handler.sheet.companions.values()):
        owed = 0 if beast.dead else beast.sheet.nature.upkeep * career.GOLD * days
        if owed > money.gold(handler):
            table.tell("LW-67", "{who} can't pay the upkeep of {name}.", tone="miss", who=handler, name=beast.name)
        else:
            money.pay(table, handler, owed, f"Upkeep of {beast.name}")


def _companion(handler: Fighter, key: str) -> Companion:
    if key not in handler.sheet.companions:
        raise Illegal(f"{handler.name} has no such companion.")
    return handler.sheet.companions[key]


class Befriend(FighterStep, frozen=True, tag="befriend"):
    who: Who
    creature: Foe
    name: Annotated[str, Meta(max_length=60, description="Empty to call it what it is.")] = ""

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        sheet, name = fighter.sheet, self.name or self.creature.name
        if sheet.contacts_kept >= sheet.contact_slots:
            raise Illegal(f"{fighter.name} has no Contact slot free: Tact allows {sheet.contact_slots}.")
        key = next(key for number in count(1) if (key := f"k{number}") not in sheet.companions)
        profile = typed(self.creature.sheet, Sheet)
        comes = not any(one.comes for one in sheet.companions.values())
        companion = Companion(name, self.creature.emblem, plain(replace(profile, vitals=Vitals())), comes)
        fighter.revise(companions=sheet.companions | {key: companion})
        table.tell("LW-67", "{name} becomes the companion of {who}.", tone="good", who=fighter, name=name)


class Dismiss(FighterStep, frozen=True, tag="dismiss_companion"):
    who: Who
    companion: Which

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        name = _companion(fighter, self.companion).name
        fighter.revise(companions={key: one for key, one in fighter.sheet.companions.items() if key != self.companion})
        table.tell("LW-67", "{who} releases {name}.", who=fighter, name=name)


class Bring(FighterStep, frozen=True, tag="bring_companion"):
    who: Who
    companion: Annotated[Which, Meta(description="None to fight alone.")] = ""

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        name = _companion(fighter, self.companion).name if self.companion else "no companion"
        companions = fighter.sheet.companions.items()
        fighter.revise(companions={key: replace(one, comes=key == self.companion) for key, one in companions})
        table.tell("LW-67", "{who} will take {name} into the next fight.", tone="quiet", who=fighter, name=name)


class CompanionTest(FighterStep, frozen=True, tag="companion_test"):
    who: Who
    companion: Which
    skill: Skill = "perception"
    tn: TargetNumber = DEFAULT_TN
    hindrance: Hindrance = 0
    edge: OwnEdge = "neither"
    extra: Supplements = ()

    def _dice(self, board: War) -> tuple[Fighter, Check]:
        beast = embodied(_companion(board.fighters[self.who], self.companion), self.who)
        dice = asked_of(board, beast, self.skill, lean_of(self.hindrance, self.edge, self.extra))
        rolls = tuple(replace(roll, title=f"{beast.name}'s {roll.title}") for roll in dice.rolls)
        # It never advances, even if its profile has a Race.
        beast.revise(origin=replace(beast.sheet.origin, race=None))
        return beast, dice._replace(rolls=rolls)

    def outlook(self, board: War) -> str:
        return odds_of(self._dice(board)[1], self.tn)

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        take_test(board, table, *self._dice(board), self.tn)
