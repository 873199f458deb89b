"""How this game carries abilities out (MA-44 to MA-46)."""

from typing import cast

from rules.common.abilities.model import Effect, Save
from rules.common.abilities.system_abilities import Origin, SystemAbilities
from rules.common.checking.system_checks import checks_of
from rules.engine.rolls import add_up
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.bonuses import bonuses, refresh_ap
from rules.mastery.combat.damage import Damage, damage_parts, damage_type, give_condition
from rules.mastery.combat.dying import heal
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.turns import EndTriggeredTurn, Turn
from rules.mastery.downtime.checks import SaveTrial, Trial
from rules.mastery.sheet.dice_ladder import average
from rules.mastery.sheet.effects import CONDITIONS, HARM_TYPES, KINDS, MODIFIERS, ROLLS, TIERED


class ExtraAction(FighterStep, frozen=True, tag="extra_action"):
    """One more AP, which someone whose turn is over spends at once."""

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if not me.can_act:
            return
        me.now.extra_actions += 1
        if me.now.acted:
            table.then(Turn(me.id, held=True), EndTriggeredTurn(me.id, me.ap, board.acting))
            me.ap, board.acting = 1, ""
        else:
            me.ap += 1


class MasteryAbilities(SystemAbilities[MasteryBoard, Fighter]):
    rule = "MA-44"
    used_kinds = ("spell", "maneuver")
    kinds = KINDS
    modifiers = MODIFIERS
    rolls = ROLLS
    harm_types = damage_types = HARM_TYPES
    conditions = CONDITIONS

    def added_to_figure(self, fighter: Fighter, figure: str) -> int:
        """The modifiers have the names of the figures."""
        return add_up(bonuses(fighter, figure, weapon=fighter.sheet.gear.weapon if figure == "attack" else None))

    def health(self, fighter: Fighter) -> tuple[int, int]:
        return fighter.health, max(1, fighter.max_health)

    def harm(
        self, board: MasteryBoard, table: Table, target: Fighter, amount: int, harm_type: str, origin: Origin
    ) -> None:
        harm = damage_type(harm_type)
        table.then(Damage(target.id, ((harm, damage_parts(target, amount, harm)),), origin.by))

    def heal(self, board: MasteryBoard, table: Table, target: Fighter, amount: int, origin: Origin) -> None:
        heal(board, target, amount)

    def has_condition(self, fighter: Fighter, condition: str) -> bool:
        return bool(getattr(fighter, condition))

    def give_condition(
        self, board: MasteryBoard, table: Table, target: Fighter, effect: Effect, origin: Origin
    ) -> None:
        give_condition(table, target, effect.about, max(1, min(effect.amount, 3)), "MA-33")

    def end_condition(self, board: MasteryBoard, table: Table, target: Fighter, condition: str) -> None:
        setattr(target, condition, 0 if condition in TIERED else False)
        target.held = target.held and condition != "impaired"
        table.tell("MA-33", "{who} is no longer {name}.", who=target, name=CONDITIONS[condition])

    def save_step(self, board: MasteryBoard, target: Fighter, save: Save, origin: Origin) -> SaveTrial | None:
        trial = cast(Trial, checks_of(board).check_step(target.id, save.skill, save.difficulty))
        return SaveTrial(target.id, trial.attribute, trial.second, trial.dc) if target.is_up else None

    def save_chance(self, board: MasteryBoard, target: Fighter, save: Save) -> float:
        trial = self.save_step(board, target, save, Origin(""))
        return trial.chance(board) if trial else 0

    def extra_action(self, board: MasteryBoard, table: Table, fighter: Fighter, origin: Origin) -> None:
        table.then(ExtraAction(fighter.id))

    def apply_own(self, board: MasteryBoard, table: Table, target: Fighter, effect: Effect, origin: Origin) -> None:
        before, sheet = target.figures(), target.sheet
        match effect.does:
            case "treat":
                target.injuries = max(0, target.injuries - max(1, effect.amount))
            case "magan":
                target.spent = max(0, min(target.spent - effect.amount, sheet.magan))
            case "mend":
                target.wear = max(0, min(target.wear - effect.amount, sheet.durability))
        if target.figures() != before:
            text = "{name} restores {who}." if effect.amount >= 0 else "{name} saps {who}."
            table.tell(self.rule, text, tone="good" if effect.amount >= 0 else "", who=target, name=origin.name)

    def after_effects_change(self, board: MasteryBoard, fighter: Fighter) -> None:
        if board.round and (fighter.active or fighter.now.ap_bonus):
            refresh_ap(fighter)

    def can_react(self, board: MasteryBoard, fighter: Fighter) -> bool:
        return fighter.can_act

    def attack_worth(self, board: MasteryBoard, fighter: Fighter) -> float:
        """Of one AP, which is what an ability costs."""
        sheet, weapon = fighter.sheet, fighter.weapon
        dice = average(sheet.weapon_step(weapon)) if weapon.track or weapon.dice else 0
        return max(1, average(sheet.tier(weapon.attribute)) + dice + add_up(sheet.attack_bonus))

    def worth_of_own(self, board: MasteryBoard, target: Fighter, effect: Effect) -> float:
        lacking = {"treat": target.injuries, "magan": target.spent, "mend": target.wear, "counter": 0}
        if effect.does in lacking and effect.amount >= 0:
            return 1.25 if lacking[effect.does] >= max(1, effect.amount) else 0
        return 0.5
