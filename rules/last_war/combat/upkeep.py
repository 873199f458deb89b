"""What happens as a unit's turn starts and ends: upkeep, ticks and endpoints (LW-37, LW-39, LW-41)."""

from msgspec.structs import replace

from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table
from rules.last_war.combat.applying_effects import RESTORING, Cause, apply_effect
from rules.last_war.combat.board import FighterStep, War
from rules.last_war.combat.damage import wound
from rules.last_war.combat.dying import Brink
from rules.last_war.combat.feats import strain, top_tier
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import Settle, borne_by, end_condition, let_go, settle
from rules.last_war.combat.vitals import tire
from rules.last_war.sheet.conditions import Sustained
from rules.last_war.sheet.techniques import Spell

_RECURRING = (*RESTORING, "cure")
"""Under "Always", these happen on each turn."""
_ONCE = ("buffer", "condition", "fatigue", "piety", "corruption")
"""Under "Always", these happen on joining a fight."""


def upkeep_of(spell: Sustained) -> int:
    return (spell.tier + 1) // 2


def _can_keep(fighter: Fighter, spell: Sustained) -> bool:
    known = [one for one in fighter.sheet.usable if isinstance(one, Spell) and one.name == spell.name]
    is_able = not spell.is_learned or any(top_tier(fighter, one) >= spell.tier for one in known)
    return is_able and fighter.mana >= upkeep_of(spell)


class KeepUp(Question[War, Decision], frozen=True):
    who: str
    spell: Sustained

    purpose = "upkeep"
    answer_type = Decision

    def menu(self, board: War) -> Menu:
        caster = board.fighters[self.who]
        fatigue = strain(caster, self.spell.tier)
        price = f"{upkeep_of(self.spell)} of {caster.mana} Mana" + f", and {fatigue} Fatigue" * bool(fatigue)
        return yes_or_no(f"Keep up {self.spell.name}?", "LW-37", "Keep it up", "Let it end", f"It costs {price}.")

    def suggest(self, board: War) -> Decision:
        caster = board.fighters[self.who]
        is_safe = caster.fatigue + strain(caster, self.spell.tier) <= caster.sheet.endurance
        return Decision(is_safe and any(one.is_up for one in borne_by(board, caster, self.spell.name)))

    @property
    def subject(self) -> str:
        return self.who


class Upkeep(FighterStep, frozen=True, tag="upkeep"):
    name: str

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        settle(board, table)
        spell = next((one for one in fighter.sustained if one.name == self.name), None)
        if spell is None:
            return
        fatigue = strain(fighter, spell.tier)
        # Between fights many turns may pass at once, so only Fatigue is worth a question.
        asks = board.round or fatigue
        if not _can_keep(fighter, spell) or (asks and not table.ask(KeepUp(fighter.voice, fighter.id, spell))[0].yes):
            let_go(board, table, fighter, spell.name)
            return
        fighter.mana -= upkeep_of(spell)
        table.tell("LW-37", "{who} keeps up {spell}.", tone="quiet", who=fighter, spell=spell.name)
        tire(board, table, fighter, fatigue)
        settle(board, table)


def _recur(board: War, table: Table, fighter: Fighter) -> None:
    sheet = fighter.sheet
    carried = [*fighter.sheet.standing_effects, *[(boon.source, boon.effect) for boon in fighter.boons]]
    carried += [(weapon.name, effect) for weapon in sheet.weapons for effect in weapon.effects]
    due = [(source, effect) for source, effect in carried if effect.when == "turn"]
    for source, effect in due + [(source, effect) for source, effect in sheet.passives if effect.does in _RECURRING]:
        if not fighter.dead:
            apply_effect(board, table, Cause(fighter.id, source), fighter, effect)


def start_turn(board: War, table: Table, fighter: Fighter) -> None:
    """LW-16, LW-19, LW-27, LW-50."""
    fighter.reaction, fighter.bought, fighter.reprieved = "ready", {}, False
    if fighter.dead:
        return
    _recur(board, table, fighter)
    if any(one.damage for one in fighter.conditions) and not fighter.convalescent:
        table.then(Tick(fighter.id))
    if fighter.sustained:
        table.then(*[Upkeep(fighter.id, spell.name) for spell in fighter.sustained])


class Tick(FighterStep, frozen=True, tag="tick"):
    """LW-41: undefended."""

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        lost = 0
        for one in [one for one in fighter.conditions if one.damage and not fighter.dead]:
            lost += wound(fighter, {one.type: one.damage}, (), board.switches)
            text = "{who} is {what}, and takes {damage}."
            table.tell("LW-41", text, tone="hit", who=fighter, what=one.name.title(), damage=one.damage)
        if lost:
            table.then(Brink(fighter.id), Settle())


def end_turn(table: Table, fighter: Fighter) -> None:
    fighter.convalescent = False
    if fighter.boons:
        fighter.boons = [replace(one, turns=max(one.turns - 1, 0)) for one in fighter.boons if one.turns != 1]
    if fighter.conditions:
        for condition in [one for one in fighter.conditions if one.turns == 1]:
            end_condition(table, fighter, condition, "LW-39")
        fighter.conditions = [replace(one, turns=max(one.turns - 1, 0)) for one in fighter.conditions]


def join_fight(board: War, table: Table, fighter: Fighter) -> None:
    renew_uses(fighter)
    for source, effect in fighter.sheet.passives:
        if effect.does in _ONCE and not fighter.dead:
            apply_effect(board, table, Cause(fighter.id, source), fighter, replace(effect, rounds=0))


def renew_uses(fighter: Fighter) -> None:
    for entry in fighter.sheet.known:
        if entry.resets == "fight":
            fighter.used.pop(entry.id, None)


def let_time_pass(board: War, table: Table, fighter: Fighter) -> None:
    """Longer than anything that is counted in turns. Afflictions stay (LW-39)."""
    for spell in fighter.sustained:
        let_go(board, table, fighter, spell.name)
    fighter.conditions = [one for one in fighter.conditions if not (one.turns or one.by or one.name == "prone")]
    fighter.boons, fighter.reprieved, fighter.convalescent = [], False, False
    renew_uses(fighter)
