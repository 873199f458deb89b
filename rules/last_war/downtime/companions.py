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
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN, CheckDice
from rules.last_war.downtime import money
from rules.last_war.downtime.checks import (
    EdgeField,
    Hindrance,
    Supplements,
    TargetNumber,
    adjustments_from,
    describe_odds,
    requested_check,
    take_test,
)
from rules.last_war.sheet import career
from rules.last_war.sheet.contacts import MAX_FOLLOWERS, Companion
from rules.last_war.sheet.model import Sheet
from rules.last_war.sheet.skills import Skill
from rules.last_war.sheet.vitals import Vitals

CompanionKey = Annotated[str, Meta(title="Companion", extra={"source": "own_companion"})]


def companion_as_fighter(companion: Companion, owner: str = "") -> Fighter:
    """A companion as a fighter that isn't on the board. It has its handler's id, so the handler rolls its dice."""
    creature = Fighter.alone(typed(companion.sheet, Sheet))
    creature.id, creature.name = owner, companion.name
    return creature


def save_companion(handler: Fighter, key: str, creature: Fighter) -> None:
    companions = handler.sheet.companions
    handler.revise(companions=companions | {key: replace(companions[key], sheet=plain(creature.current_sheet()))})


def pay_upkeep(table: Table, handler: Fighter, days: int = 1) -> None:
    """Pays for each companion, if the handler can. What an unpaid one does is for the GM to say."""
    for creature in map(companion_as_fighter, handler.sheet.companions.values()):
        owed = 0 if creature.dead else creature.sheet.nature.upkeep * career.GOLD * days
        if owed > money.gold(handler):
            table.tell("LW-67", "{who} can't pay {name}'s upkeep.", tone="miss", who=handler, name=creature.name)
        else:
            money.pay(table, handler, owed, f"Upkeep of {creature.name}")


def _companion(handler: Fighter, key: str) -> Companion:
    if key not in handler.sheet.companions:
        raise Illegal(f"{handler.name} has no such companion.")
    return handler.sheet.companions[key]


class Befriend(FighterStep, frozen=True, tag="befriend"):
    who: Who
    creature: Foe
    name: Annotated[str, Meta(max_length=60, description="Leave it empty to use the creature's name.")] = ""
    bonded: Annotated[bool, Meta(title="A mount is bonded too: it fills a Contact slot, and takes commands")] = False

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        sheet, name, profile = fighter.sheet, self.name or self.creature.name, typed(self.creature.sheet, Sheet)
        is_mount = bool(profile.nature.capacity) and not self.bonded
        if len(sheet.companions) >= MAX_FOLLOWERS:
            raise Illegal(f"{fighter.name} has {MAX_FOLLOWERS} companions and mounts, which is the limit.")
        if not is_mount and sheet.contacts_kept >= sheet.contact_slots:
            raise Illegal(f"{fighter.name} has no Contact slot free: Tact allows {sheet.contact_slots}.")
        key = next(key for number in count(1) if (key := f"k{number}") not in sheet.companions)
        comes = not any(kept.comes for kept in sheet.companions.values() if kept.is_mount == is_mount)
        companion = Companion(name, self.creature.emblem, plain(replace(profile, vitals=Vitals())), comes, is_mount)
        fighter.revise(companions=sheet.companions | {key: companion})
        rule, role = ("LW-69", "mount") if is_mount else ("LW-67", "companion")
        table.tell(rule, f"{{name}} becomes {{who}}'s {role}.", tone="good", who=fighter, name=name)


class KeepAsMount(FighterStep, frozen=True, tag="keep_as_mount"):
    who: Who
    companion: CompanionKey

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        kept, companions = _companion(fighter, self.companion), fighter.sheet.companions
        if kept.is_mount or not typed(kept.sheet, Sheet).nature.capacity:
            raise Illegal(f"{kept.name} is only a mount already." if kept.is_mount else f"{kept.name} can't be ridden.")
        comes = kept.comes and not any(other.is_mount and other.comes for other in companions.values())
        fighter.revise(companions=companions | {self.companion: replace(kept, is_mount=True, comes=comes)})
        table.tell("LW-69", "{who} keeps {name} only as a mount.", who=fighter, name=kept.name)


class DismissCompanion(FighterStep, frozen=True, tag="dismiss_companion"):
    who: Who
    companion: CompanionKey

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        name = _companion(fighter, self.companion).name
        fighter.revise(
            companions={key: companion for key, companion in fighter.sheet.companions.items() if key != self.companion}
        )
        table.tell("LW-67", "{who} releases {name}.", who=fighter, name=name)


class BringCompanion(FighterStep, frozen=True, tag="bring_companion"):
    who: Who
    companion: Annotated[CompanionKey, Meta(description="Choose None to fight alone.")] = ""
    stays: Annotated[bool, Meta(title="Leave it behind")] = False

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        """One companion and one mount can come, so picking one leaves the other role as it is."""
        picked, companions = _companion(fighter, self.companion) if self.companion else None, {}
        for key, kept in fighter.sheet.companions.items():
            if key == self.companion:
                companions[key] = replace(kept, comes=not self.stays)
            else:
                is_unaffected = picked is not None and (self.stays or kept.is_mount != picked.is_mount)
                companions[key] = replace(kept, comes=kept.comes and is_unaffected)
        fighter.revise(companions=companions)
        text = (
            "{who} will leave {name} behind."
            if self.stays and picked
            else "{who} will take {name} into the next fight."
        )
        table.tell("LW-67", text, tone="quiet", who=fighter, name=picked.name if picked else "no companion")


class CompanionTest(FighterStep, frozen=True, tag="companion_test"):
    who: Who
    companion: CompanionKey
    skill: Skill = "perception"
    tn: TargetNumber = DEFAULT_TN
    hindrance: Hindrance = 0
    edge: EdgeField = "neither"
    extra: Supplements = ()

    def _dice(self, board: LastWarBoard) -> tuple[Fighter, CheckDice]:
        creature = companion_as_fighter(_companion(board.fighters[self.who], self.companion), self.who)
        dice = requested_check(board, creature, self.skill, adjustments_from(self.hindrance, self.edge, self.extra))
        rolls = tuple(replace(roll, title=f"{creature.name}'s {roll.title}") for roll in dice.rolls)
        # It never advances, even if its profile has a Race.
        creature.revise(origin=replace(creature.sheet.origin, race=None))
        return creature, dice._replace(rolls=rolls)

    def outlook(self, board: LastWarBoard) -> str:
        return describe_odds(self._dice(board)[1], self.tn)

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        take_test(board, table, *self._dice(board), self.tn)
