"""Spending Tallies, forgetting, and paying a mentor (LW-60 to LW-64)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.orders import Who
from rules.common.own_skills import skill_name
from rules.engine.errors import Illegal
from rules.engine.odds import percent
from rules.engine.pool import Pool
from rules.engine.rolls import Modifier, Roll, Sum
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.tallies import TALLY_THRESHOLDS, earn_tallies
from rules.last_war.combat.vitals import heal
from rules.last_war.downtime import money
from rules.last_war.sheet import career
from rules.last_war.sheet.dice_ladder import SIZES, tier_of
from rules.last_war.sheet.legality import is_starter_eligible, unmet_requirement
from rules.last_war.sheet.model import SLOTS, Learning, Sheet
from rules.last_war.sheet.skills import AnySkill
from rules.last_war.sheet.techniques import Spell, Technique

_GOLD_PER_MARK_BY_TIER = tuple(career.GOLD_PER_MARK.values())
"""The Gold in a Fortune Mark, by tier."""
KnownEntry = Annotated[str, Meta(title="Technique or spell to forget", extra={"source": "forgettable"})]


def _learning_without(learning: Learning, id: str) -> Learning:
    """What is known without one entry. A forgotten Starter's id stays, to show that its place is free."""
    techniques = tuple(technique for technique in learning.techniques if technique.id != id)
    return replace(learning, techniques=techniques, spells=tuple(spell for spell in learning.spells if spell.id != id))


def _learning_with(sheet: Sheet, entry: Technique | Spell, replaces_starter: bool) -> Learning:
    learning = sheet.learning
    if any(known.id == entry.id or known.name.casefold() == entry.name.casefold() for known in sheet.known):
        raise Illegal(f"{entry.name} is known already.")
    if objection := unmet_requirement(sheet, entry):
        raise Illegal(objection)
    if learning.starter and is_starter_eligible(entry) and all(known.id != learning.starter for known in sheet.known):
        learning = replace(learning, starter=entry.id)
    elif replaces_starter:
        raise Illegal("Only a Tier-1 spell or an Accessible Technique can take the Starter's place.")
    elif sheet.slots >= SLOTS:
        raise Illegal(f"All {SLOTS} slots are full. Forget something to make room.")
    if isinstance(entry, Spell):
        return replace(learning, spells=(*learning.spells, entry))
    return replace(learning, techniques=(*learning.techniques, entry))


def _pay_to_forget(table: Table, fighter: Fighter, id: str) -> str:
    entry = next((known for known in fighter.sheet.known if known.id == id), None)
    if not isinstance(entry, Technique | Spell):
        raise Illegal(f"{fighter.name} doesn't know that.")
    money.pay(table, fighter, _GOLD_PER_MARK_BY_TIER[entry.rank - 1] * career.GOLD // 2, f"Forgetting {entry.name}")
    return entry.name


def _set_learning(fighter: Fighter, learning: Learning) -> None:
    """Sets what is known. The pools gain what their maximums gain overall, or are clamped (LW-62, LW-63)."""
    old, held = fighter.sheet, (fighter.resolve, fighter.stamina, fighter.mana)
    fighter.revise(learning=learning, start=replace(old.start, departed=True))
    new = fighter.sheet
    fighter.resolve, fighter.stamina, fighter.mana = held
    growth = (new.max_resolve - old.max_resolve, new.max_stamina - old.max_stamina, new.max_mana - old.max_mana)
    heal(fighter, *[max(0, more) for more in growth])


def _spend_tallies(fighter: Fighter, skill: AnySkill, price: int) -> list[Modifier]:
    """Spends Tallies from the Skill's bank first, and then from the starting budget (LW-14)."""
    bank, start = fighter.tallies.get(skill, 0), fighter.sheet.start
    if price > bank + start.budget:
        raise Illegal(
            f"That takes {price} Tallies of {skill_name(skill)}, and {fighter.name} has {bank + start.budget}."
        )
    banked = min(bank, price)
    fighter.tallies[skill] = bank - banked
    fighter.revise(start=replace(start, budget=start.budget - (price - banked)))
    return [Modifier(skill_name(skill), banked, "LW-60"), Modifier("Starting budget", price - banked, "LW-14")]


class Advance(FighterStep, frozen=True, tag="advance"):
    who: Who
    skill: Annotated[AnySkill, Meta(title="Bank")] = "force"
    improve: Annotated[bool, Meta(title="Raise the Skill by one size")] = True
    technique: Annotated[Technique | None, Meta(title="Technique to learn")] = None
    spell: Annotated[Spell | None, Meta(title="Or spell to learn")] = None
    forget: Annotated[KnownEntry, Meta(title="In place of", description="Forgetting needs an institute, and Gold.")] = (
        ""
    )

    def _entry(self, size: int) -> Technique | Spell | None:
        entry = self.technique or self.spell
        if self.technique and self.spell:
            raise Illegal("One payment buys a Technique or a spell, and not both.")
        if not (entry or self.improve):
            raise Illegal("Raise the Skill, learn something, or do both.")
        if self.improve and size == SIZES[-1]:
            raise Illegal(f"{skill_name(self.skill)} is d12 already, and can only buy Techniques.")
        if entry and entry.skill != self.skill:
            raise Illegal(f"{entry.name} is paid for from the bank of {entry.skill.title()}.")
        return entry

    def _pay(self, fighter: Fighter, size: int, entry: Technique | Spell | None) -> Sum:
        """Makes one payment: the raise's price or the entry's, whichever is higher (LW-61)."""
        printed = 0 if entry is None else TALLY_THRESHOLDS[size] if entry.cost is None else entry.cost
        spent = _spend_tallies(fighter, self.skill, max(TALLY_THRESHOLDS[size], printed) if self.improve else printed)
        if entry and entry.other_bank:
            spent += _spend_tallies(fighter, entry.other_bank, entry.other_cost)
        return Sum(fighter.id, "Tallies spent", tuple(spent))

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if fighter.dead:
            raise Illegal(f"{fighter.name} is dead.")
        size = fighter.sheet.dice[self.skill][0]
        entry, changes = self._entry(size), []
        spent = self._pay(fighter, size, entry)
        forgotten = _pay_to_forget(table, fighter, self.forget) if self.forget else ""
        if self.improve:
            fighter.revise(skills=fighter.sheet.skills | {self.skill: size + 2})
            changes.append(f"raises {skill_name(self.skill)} to d{size + 2}")
        learning = _learning_without(fighter.sheet.learning, self.forget)
        if entry:
            replaces_starter = bool(self.forget) and self.forget == learning.starter
            learning = _learning_with(replace(fighter.sheet, learning=learning), entry, replaces_starter)
        _set_learning(fighter, learning)
        if forgotten:
            changes.append("forgets {old}")
        if entry:
            changes.append("learns {new}")
        words = {"who": fighter, "old": forgotten, "new": entry and entry.name}
        table.tell("LW-61" if entry else "LW-60", f"{{who}} {' and '.join(changes)}.", spent, tone="good", **words)


class Forget(FighterStep, frozen=True, tag="forget"):
    who: Who
    forget: KnownEntry

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        name = _pay_to_forget(table, fighter, self.forget)
        _set_learning(fighter, _learning_without(fighter.sheet.learning, self.forget))
        table.tell("LW-63", "{who} forgets {what}.", who=fighter, what=name)


class Instruct(FighterStep, frozen=True, tag="instruct"):
    who: Who
    skill: AnySkill = "force"
    attempts: Annotated[int, Meta(title="Hours", ge=1, le=8)] = 8

    def _terms(self, fighter: Fighter) -> tuple[int, int, str]:
        """The die, the fee, and what the ledger calls it."""
        if fighter.is_helpless:
            raise Illegal(f"{fighter.name} is in no state to learn.")
        size, what = fighter.sheet.dice[self.skill][0], f"Instruction in {skill_name(self.skill)}"
        fee = _GOLD_PER_MARK_BY_TIER[tier_of(size) - 1] * career.GOLD * self.attempts // 8
        money.require_funds(fighter, fee, what)
        return size, fee, what

    def outlook(self, board: LastWarBoard) -> str:
        size, fee, _ = self._terms(board.fighters[self.who])
        chance, mean = 1 - (1 - 1 / size) ** (2 * self.attempts), 2 * self.attempts / size
        return f"It costs {career.in_gold(fee)}. {percent(chance)} to earn an award, and {mean:.1f} on average."

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        size, fee, what = self._terms(fighter)
        die, hours = Pool((size,), twice="higher"), range(1, self.attempts + 1)
        rolls = table.roll(*[Roll(fighter.id, "skill", f"Hour {hour}", die, against=str(hour)) for hour in hours])
        money.pay(table, fighter, fee, what)
        awards = sum(rolled.faces.count(size) for rolled in rolls)
        text = "{who} takes lessons in {skill}" + ("." if awards else ", and nothing sticks.")
        table.tell("LW-64", text, *rolls, who=fighter, skill=skill_name(self.skill))
        earn_tallies(table, fighter, self.skill, awards, "LW-64")
        board.clock += 60 * self.attempts
