"""What happens as a turn starts and ends: upkeep, damage from Conditions, and expiry (LW-37, LW-39, LW-41)."""

from msgspec.structs import replace

from rules.common.abilities import durations
from rules.common.abilities.applying import apply_effects
from rules.common.abilities.model import Duration
from rules.common.abilities.modifiers import in_force
from rules.common.abilities.system_abilities import Origin
from rules.common.refereeing.referee import end_abilities
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.damage import deal_damage
from rules.last_war.combat.dying import CheckBrink
from rules.last_war.combat.feats import casting_fatigue, max_spell_tier
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import (
    RefreshBoard,
    affected_by,
    end_condition,
    refresh_board,
    stop_sustaining,
)
from rules.last_war.combat.vitals import add_fatigue
from rules.last_war.sheet.conditions import SustainedSpell
from rules.last_war.sheet.techniques import Spell

_ON_JOINING = ("buffer", "condition", "fatigue", "piety", "corruption")
"""The kinds of effect that happen on joining a fight when their trigger is "Always"."""


def upkeep_of(spell: SustainedSpell) -> int:
    return (spell.tier + 1) // 2


def _can_keep(fighter: Fighter, spell: SustainedSpell) -> bool:
    known = [entry for entry in fighter.sheet.usable if isinstance(entry, Spell) and entry.name == spell.name]
    is_able = not spell.is_learned or any(max_spell_tier(fighter, entry) >= spell.tier for entry in known)
    return is_able and fighter.mana >= upkeep_of(spell)


class AskToKeepUp(Question[LastWarBoard, Decision], frozen=True):
    who: str
    spell: SustainedSpell

    purpose = "upkeep"
    answer_type = Decision

    def menu(self, board: LastWarBoard) -> Menu:
        caster = board.fighters[self.who]
        fatigue = casting_fatigue(caster, self.spell.tier)
        price = f"{upkeep_of(self.spell)} of {caster.mana} Mana"
        if fatigue:
            price += f", and {fatigue} Fatigue"
        return yes_or_no(f"Keep up {self.spell.name}?", "LW-37", "Keep it up", "Let it end", f"It costs {price}.")

    def suggest(self, board: LastWarBoard) -> Decision:
        caster = board.fighters[self.who]
        is_safe = caster.fatigue + casting_fatigue(caster, self.spell.tier) <= caster.sheet.endurance
        return Decision(is_safe and any(fighter.is_up for fighter in affected_by(board, caster, self.spell.name)))

    @property
    def subject(self) -> str:
        return self.who


class SpellUpkeep(FighterStep, frozen=True, tag="upkeep"):
    name: str

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        refresh_board(board, table)
        spell = next((kept for kept in fighter.sustained if kept.name == self.name), None)
        if spell is None:
            return
        fatigue = casting_fatigue(fighter, spell.tier)
        # Between fights many turns may pass at once, so only Fatigue is worth a question.
        asks = board.round or fatigue
        if not _can_keep(fighter, spell) or (
            asks and not table.ask(AskToKeepUp(fighter.answerer, fighter.id, spell))[0].yes
        ):
            stop_sustaining(board, table, fighter, spell.name)
            return
        fighter.mana -= upkeep_of(spell)
        table.tell("LW-37", "{who} keeps up {spell}.", tone="quiet", who=fighter, spell=spell.name)
        add_fatigue(board, table, fighter, fatigue)
        refresh_board(board, table)


def start_turn(board: LastWarBoard, table: Table, fighter: Fighter) -> None:
    """Renews the Reaction, applies recurring effects, and queues damage and upkeep (LW-16, LW-19, LW-27, LW-50)."""
    fighter.reaction, fighter.bought, fighter.reprieved = "ready", {}, False
    if fighter.dead:
        return
    if board.has_abilities:
        durations.begin_turn(board, table, fighter)
    if any(condition.damage for condition in fighter.conditions) and not fighter.convalescent:
        table.then(ConditionDamage(fighter.id))
    if fighter.sustained:
        table.then(*[SpellUpkeep(fighter.id, spell.name) for spell in fighter.sustained])


class ConditionDamage(FighterStep, frozen=True, tag="tick"):
    """Deals the damage of each Condition, which can't be defended against (LW-41)."""

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        lost = 0
        for condition in [condition for condition in fighter.conditions if condition.damage and not fighter.dead]:
            lost += deal_damage(board, table, fighter, {condition.type: condition.damage})
            text = "{who} is {what}, and takes {damage}."
            table.tell("LW-41", text, tone="hit", who=fighter, what=condition.name.title(), damage=condition.damage)
        if lost:
            table.then(CheckBrink(fighter.id), RefreshBoard())


def end_turn(board: LastWarBoard, table: Table, fighter: Fighter) -> None:
    fighter.convalescent = False
    if fighter.active:
        durations.end_turn(board, table, fighter)
    if fighter.conditions:
        for condition in [existing for existing in fighter.conditions if existing.turns == 1]:
            end_condition(table, fighter, condition, "LW-39")
        fighter.conditions = [replace(existing, turns=max(existing.turns - 1, 0)) for existing in fighter.conditions]


def join_fight(board: LastWarBoard, table: Table, fighter: Fighter) -> None:
    renew_uses(fighter)
    for name, effect, ability in list(in_force(fighter)):
        if ability and effect.does in _ON_JOINING:
            lasts = {"buffer": Duration("fight"), "condition": Duration("never")}.get(effect.does, Duration())
            apply_effects(board, table, Origin(name, fighter.id), fighter, [replace(effect, lasts=lasts)])


def renew_uses(fighter: Fighter) -> None:
    for entry in fighter.sheet.known:
        if entry.resets == "fight":
            fighter.used.pop(entry.id, None)


def end_timed_effects(board: LastWarBoard, table: Table, fighter: Fighter) -> None:
    """Ends everything that is counted in turns or kept up. Afflictions stay (LW-39)."""
    for spell in fighter.sustained:
        stop_sustaining(board, table, fighter, spell.name)
    fighter.conditions = [
        condition
        for condition in fighter.conditions
        if not (condition.turns or condition.by or condition.name == "prone")
    ]
    fighter.reprieved = fighter.convalescent = False
    if fighter.active or fighter.uses_spent:
        end_abilities(board, table, fighter)
    renew_uses(fighter)
