"""The Unseen Craft: casting, Strain, backlash and sustaining."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.common.abilities.triggers import before_attack
from rules.common.abilities.using import apply_entry
from rules.common.battlefield import feet_between
from rules.common.hiding import reveal
from rules.common.orders import STRANGER
from rules.common.spacing import has_line
from rules.engine.board import GM
from rules.engine.odds import percent
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, Sum, add_up
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.conditions import stop_sustaining
from rules.steel_age.combat.damage import damage_of, face_trauma, hit, lose_health
from rules.steel_age.combat.fighter import Fighter, Sustained
from rules.steel_age.combat.modifiers import (
    added_to,
    added_to_damage,
    after_reroll,
    after_rerolls,
    chance_to_beat,
    roll_against,
    settled,
)
from rules.steel_age.combat.rolls import TWO_DICE, avoidance, beats, contest, outcome_of, roll_for
from rules.steel_age.combat.working_effects import as_set, finished_in_closing, on_the_surroundings
from rules.steel_age.sheet.entries import Working

SURROUNDINGS = "surroundings"
"""In place of a target's id."""


class Failure(NamedTuple):
    dirty: bool
    backlash: bool
    loss: int


def failure(margin: int, strain: int, threshold: int, is_set: bool = False) -> Failure:
    """SA-74, SA-75. `strain` includes the Working that failed."""
    dirty = margin < strain
    if not (dirty and strain > threshold):
        return Failure(dirty, False, 0)
    return Failure(True, True, margin + (strain - threshold if is_set else 0))


def threshold_of(board: SteelAgeBoard, caster: Fighter) -> int:
    return add_up(threshold_parts(caster, board.switches))


def threshold_parts(caster: Fighter, switches: tuple[str, ...]) -> Modifiers:
    parts = caster.sheet.strain_threshold(switches)
    return parts + added_to(caster, "threshold") if caster.active or caster.sheet.passives else parts


def cast_roll(caster: Fighter, working: Working, purpose: str = "cast", situational: int = 0) -> Roll:
    modifiers = (*caster.sheet.casting, Modifier("Situation", situational, "SA-6"))
    return roll_for(caster, purpose, working.name, modifiers)


def resist_roll(caster: Fighter, target: Fighter, working: Working) -> Roll:
    """The target's roll against a contested Working (SA-70)."""
    sheet = target.sheet
    attribute = [sheet.modifiers[working.resist]] if working.resist else []
    craft = [sheet.rank_bonus("unseen_craft")] if sheet.omen else []
    return avoidance(target, "resist", "Resist", (*attribute, *craft), caster)


def strangers_roll(bonus: int) -> Roll:
    return Roll(GM, "resist", "Resist", TWO_DICE, (Modifier("A stranger's bonus", bonus, "SA-70"),))


def working_damage(
    board: SteelAgeBoard, caster: Fighter, target: Fighter | None, working: Working, raw_margin: int, at_hand: Rolled
) -> Sum:
    modifiers: Modifiers = (
        caster.sheet.modifiers[caster.sheet.attribute_for("unseen_craft")],
        Modifier(working.name, working.lethality or 0, "SA-50"),
        Modifier(
            "Chilled",
            board.options.chilled_lethality if working.cold and target and "chilled" in target.conditions else 0,
            "SA-59",
        ),
    )
    if caster.active or caster.sheet.passives:
        modifiers += added_to_damage(caster, "working", at_hand)
    return damage_of(caster, raw_margin, modifiers)


def can_receive(working: Working, target: Fighter) -> bool:
    """SA-32. Only a Working that stops bleeding is meant for someone who isn't up."""
    return target.is_up or (target.life == "bleeding" and working.gist.stabilizes)


def target_objection(board: SteelAgeBoard, caster: Fighter, working: Working, target: Fighter | None) -> str | None:
    if target is None or not can_receive(working, target) or (target.hiding and target.side != caster.side):
        return "The target must be up."
    if (target.side != caster.side) != bool(working.resist):
        return "This Working is for an enemy." if working.resist else "This Working is for the caster or an ally."
    if working.range is not None and feet_between(caster, target) > working.range:
        return f"Beyond {working.range} feet." if working.range else "This Working is for the caster alone."
    if board.can_see(caster, target):
        return None
    return "It is too dark to see them." if has_line(board.grid, caster, target) else "A wall is in the way."


class CastWorking(FighterStep, frozen=True, tag="work"):
    """The roll that finishes a Working."""

    working: Working
    target: str
    is_set: bool = False
    mark: int | None = None
    """What the GM sets it against, in place of its own CM or a target's roll."""
    situational: int = 0
    is_met: bool = False
    """Whether the target has had the chance to react."""
    stranger: int = 0
    """What a target with no sheet adds to its roll."""

    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        if self.working.resist and self.mark is None:
            return ""
        mark = self.mark or self.working.cm
        return f"{percent(chance_to_beat(board.fighters[self.who], roll, mark))} to succeed: it must beat {mark}."

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        target, working = board.fighters.get(self.target), self.working
        if not fighter.is_up:
            return
        if self.is_set and not target and self.target not in ("", STRANGER, SURROUNDINGS):
            table.tell("SA-75", "{who} lets {working} go: its target is gone.", who=fighter, working=working.name)
            return
        if fighter.is_lurking or (fighter.hiding and target and target.side != fighter.side):
            reveal(table, fighter)
            table.then(self)
            return
        attempt = cast_roll(fighter, working, situational=self.situational)
        if working.resist and target and self.mark is None:
            if board.has_abilities and not self.is_met and (reactions := before_attack(board, fighter, target)):
                table.then(*reactions, replace(self, is_met=True))
                return
            resist = resist_roll(fighter, target, working)
            rolls: tuple[Rolled, ...] = contest(board, table, fighter, attempt, target, resist)
            against = rolls[1].total
            board.alarm(target)
        elif working.resist and self.target == STRANGER and self.mark is None:
            ours, theirs = table.roll(attempt, strangers_roll(self.stranger))
            rolls = after_rerolls(board, table, settled(fighter, ours), theirs, outcome_of)
            against = rolls[1].total
        else:
            against = self.mark or working.cm
            rolls = (roll_against(board, table, fighter, attempt, against),)
        self._pay(board, fighter)
        if beats(rolls[0], against):
            self._succeed(board, table, fighter, target, rolls, against)
        else:
            self._fail(board, table, fighter, rolls, against)

    def _pay(self, board: SteelAgeBoard, caster: Fighter) -> None:
        """Pay a Working's Strain (SA-72, SA-75)."""
        if self.is_set:
            caster.lingering_strain += self.working.tier
        else:
            caster.strain += self.working.tier
        if "tiring_workings" in board.switches:
            caster.now.fatigue_due += 1

    def _succeed(
        self,
        board: SteelAgeBoard,
        table: Table,
        caster: Fighter,
        target: Fighter | None,
        rolls: tuple[Rolled, ...],
        mark: int,
    ) -> None:
        working = self.working
        if target and len(rolls) == 2 and working.lethality is not None:
            damage = working_damage(board, caster, target, working, rolls[0].raw - rolls[1].raw, rolls[0])
            text = "{who} works {working}, which {lands} {whom}."
            hit(
                board,
                table,
                target,
                damage,
                "SA-71",
                text,
                *rolls,
                at_hand=rolls[0],
                weapon=working,
                element=working.element,
                who=caster,
                working=working.name,
            )
        elif len(rolls) == 2 and working.lethality is not None:
            damage = working_damage(board, caster, None, working, rolls[0].raw - rolls[1].raw, rolls[0])
            text = "{who} works {working} on a stranger, for {damage} damage less their Resilience."
            words = {"who": caster, "working": working.name, "damage": max(0, damage.total)}
            table.tell("SA-71", text, *rolls, damage, tone="good", **words)
        else:
            on = {STRANGER: " on a stranger", SURROUNDINGS: " on the surroundings"}.get(self.target, "")
            text = "{who} works {working}" + (" on {whom}" if target and target is not caster else on)
            text += "." if len(rolls) == 2 else ", beating CM {mark}."
            table.tell("SA-71", text, *rolls, tone="good", who=caster, whom=target, working=working.name, mark=mark)
        _take_effect(board, table, caster, target, self._as_cast(board))

    def _as_cast(self, board: SteelAgeBoard) -> Working:
        working = on_the_surroundings(self.working) if self.target == SURROUNDINGS else self.working
        if self.is_set:
            return as_set(working)
        return finished_in_closing(working) if board.phase == "closing" else working

    def _fail(
        self, board: SteelAgeBoard, table: Table, caster: Fighter, rolls: tuple[Rolled, ...], against: int
    ) -> None:
        margin = against - rolls[0].total
        result = failure(margin, caster.total_strain, threshold_of(board, caster), self.is_set)
        caster.now.fatigue_due += result.dirty
        beyond = lose_health(board, caster, result.loss)
        how = "and it lashes back" if result.backlash else "a dirty failure" if result.dirty else "a clean failure"
        text = "{who} fails {working} by {margin}, {how}."
        tone = "hit" if result.backlash else "miss"
        table.tell("SA-74", text, *rolls, tone=tone, who=caster, working=self.working.name, margin=margin, how=how)
        face_trauma(board, table, caster, beyond)


def _take_effect(board: SteelAgeBoard, table: Table, caster: Fighter, target: Fighter | None, working: Working) -> None:
    """Apply a Working's effects to its target (SA-71, SA-76)."""
    if working.sustain:
        stop_sustaining(board, table, caster, working)
        caster.sustaining.append(Sustained(working, board.round))
    if working.abilities:
        apply_entry(board, table, caster, working, [target] if target else [])


class Sustain(FighterStep, frozen=True, tag="sustain"):
    """The roll that keeps a Working up for another round (SA-76)."""

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        due = [held.working for held in fighter.sustaining if held.since < board.round]
        checks = table.roll(*[cast_roll(fighter, working, "sustain") for working in due])
        for working, rolled in zip(due, checks, strict=True):
            check = settled(fighter, rolled)
            if not beats(check, working.sustain or 0):
                check = after_reroll(board, table, check)
            holds = beats(check, working.sustain or 0)
            text = (
                "{who} sustains {working} against CM {mark}." if holds else "{working} slips from {who}, at CM {mark}."
            )
            tone = "good" if holds else "miss"
            table.tell("SA-76", text, check, tone=tone, who=fighter, working=working.name, mark=working.sustain)
            if not holds:
                stop_sustaining(board, table, fighter, working)
