"""How Steel Age carries out what an ability does (SA-90 to SA-96)."""

from typing import cast

from rules.common.abilities.model import Effect
from rules.common.abilities.surroundings import DEEDS, SENSES, do_deed
from rules.common.abilities.system_abilities import Origin, SystemAbilities
from rules.engine.events import SECRET
from rules.engine.rolls import add_up
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.conditions import add_condition, remove_condition
from rules.steel_age.combat.damage import ability_damage, face_trauma, hit, lose_health
from rules.steel_age.combat.extra_actions import ExtraAction
from rules.steel_age.combat.fighter import Cause, Fighter
from rules.steel_age.combat.modifiers import added_to_damage
from rules.steel_age.combat.movement import after_move
from rules.steel_age.combat.panic import KeepNerve
from rules.steel_age.gm.harm import Bleed, Heal
from rules.steel_age.sheet import effects
from rules.steel_age.sheet.entries import CONDITIONS, Condition

_USUAL_RESILIENCE = 2
"""Tactics take everyone's to be this, since the other side's is a secret."""


def _working_behind(board: SteelAgeBoard, origin: Origin) -> str:
    """The id of the Working that an effect is from, if it is from one."""
    caster = board.fighters.get(origin.by)
    return next((one.id for one in caster.sheet.workings if origin.name in one.effect_names), "") if caster else ""


class SteelAgeAbilities(SystemAbilities[SteelAgeBoard, Fighter]):
    rule = "SA-90"
    used_kinds = ("perk", "working")
    kinds = effects.ALL_KINDS
    modifiers = effects.MODIFIERS
    rolls = effects.ROLLS
    harm_types = effects.HARM_TYPES
    damage_types = {key: effects.HARM_TYPES[key] for key in ("fire", "cold")}
    conditions = {name: name.title() for name in CONDITIONS}

    figure_modifiers = {
        "resilience": ("resilience",),
        "threshold": ("threshold",),
        "opening_order": ("order", "roll"),
        "casting": ("cast", "roll"),
        **{roll: (roll, "roll") for roll in ("clash", "press", "defence", "shot")},
    }

    def added_to_figure(self, fighter: Fighter, figure: str) -> int:
        if figure.endswith("_damage"):
            return add_up(added_to_damage(fighter, figure.removesuffix("_damage"), None))
        return super().added_to_figure(fighter, figure)

    def health(self, fighter: Fighter) -> tuple[int, int]:
        return fighter.health, fighter.sheet.max_health

    def harm(
        self, board: SteelAgeBoard, table: Table, target: Fighter, amount: int, harm_type: str, origin: Origin
    ) -> None:
        if (user := board.fighters.get(origin.by)) and user.side != target.side:
            board.alarm(target)
        if harm_type == "unresisted":
            beyond = lose_health(board, target, amount)
            table.tell("SA-93", "{who} suffers from {name}.", tone="hit", who=target, name=origin.name)
            face_trauma(board, table, target, beyond)
        else:
            damage = ability_damage(board, target, origin.name, amount, harm_type)
            hit(board, table, target, damage, "SA-93", "{name} {lands} {whom}.", element=harm_type, name=origin.name)
        if not board.phase:
            table.then(Bleed(only=(target.id,)))

    def heal(self, board: SteelAgeBoard, table: Table, target: Fighter, amount: int, origin: Origin) -> None:
        if target.health:
            target.health = min(target.health + amount, target.sheet.max_health)
        elif not _working_behind(board, origin):
            Heal((target.id,), amount).restore(board, target)
            board.recount()
            after_move(board, table)

    def has_condition(self, fighter: Fighter, condition: str) -> bool:
        return condition in fighter.conditions

    def give_condition(
        self, board: SteelAgeBoard, table: Table, target: Fighter, effect: Effect, origin: Origin
    ) -> None:
        lasts = effect.lasts
        # Rounds are counted here too, so that it ends in the Aftermath and other causes of it go on (SA-63).
        until = board.round + lasts.count - 1 if lasts.ends == "rounds" and board.round else None
        cause = Cause(origin.by, _working_behind(board, origin), until)
        add_condition(board, table, target, cast(Condition, effect.about), cause, is_timed=lasts.ends != "now")

    def end_condition(self, board: SteelAgeBoard, table: Table, target: Fighter, condition: str) -> None:
        remove_condition(table, target, cast(Condition, condition))
        after_move(board, table)

    def extra_action(self, board: SteelAgeBoard, table: Table, fighter: Fighter, origin: Origin) -> None:
        table.then(ExtraAction(fighter.id))

    def apply_own(self, board: SteelAgeBoard, table: Table, target: Fighter, effect: Effect, origin: Origin) -> None:
        amount, is_figure = max(0, effect.amount), effect.does in ("fatigue", "clears_fatigue", "clears_strain")
        match effect.does:
            case "fatigue" if amount:
                target.now.fatigue_due += amount
                text = "{name} tires {who}."
            case "clears_fatigue" if amount and target.fatigue:
                target.fatigue = max(0, target.fatigue - amount)
                text = "{name} refreshes {who}."
            case "clears_lingering_fatigue" if amount and target.lingering_fatigue:
                target.lingering_fatigue = max(0, target.lingering_fatigue - amount)
                text = "{name} lifts {who}'s weariness."
            case does if does in DEEDS:
                do_deed(board, table, target, effect, origin.name)
                return
            case "clears_strain" if amount and target.strain:
                target.strain = max(0, target.strain - amount)
                text = "{name} eases {who}'s Strain."
            case "stops_bleeding" if target.life == "bleeding":
                target.life, text = "stable", "{name} stops {who}'s bleeding."
            case "ends_momentum" if target.momentum:
                target.momentum, text = None, "{name} ends {who}'s Momentum."
            case "panic":
                table.then(KeepNerve(target.id, amount))
                return
            case _:
                return
        tone = "good" if self.kinds[effect.does].helps else "hit"
        tone = SECRET if is_figure and target.shows == "nothing" else tone
        table.tell("SA-93", text, tone=tone, who=target, name=origin.name)

    def can_react(self, board: SteelAgeBoard, fighter: Fighter) -> bool:
        return fighter.is_aware and "dazed" not in fighter.conditions

    def attack_worth(self, board: SteelAgeBoard, fighter: Fighter) -> float:
        """About two rounds in five bring a hit, whose raw margin is about 3."""
        sheet = fighter.sheet
        is_shooting = sheet.gear.bow and not board.is_engaged(fighter)
        damage = add_up(sheet.shot_damage if is_shooting else sheet.melee_damage) + 3
        return 0.4 * self.harm_worth(board, fighter, damage, "")

    def harm_worth(self, board: SteelAgeBoard, target: Fighter, amount: float, harm_type: str) -> float:
        """A graze is still worth its Fatigue."""
        return amount if harm_type == "unresisted" else max(0, amount - _USUAL_RESILIENCE) + 0.5

    def worth_of_own(self, board: SteelAgeBoard, target: Fighter, effect: Effect) -> float:
        amount = effect.amount + (2 if effect.dice else 0)
        match effect.does:
            case "fatigue":
                return amount / 2
            case "clears_fatigue":
                return min(amount, target.fatigue) / 2
            case "clears_lingering_fatigue":
                return min(amount, target.lingering_fatigue) / 2
            case does if does in DEEDS or does in SENSES:
                return 0
            case "clears_strain":
                return min(amount, target.strain) / 2
            case "stops_bleeding":
                return 4 if target.life == "bleeding" else 0
            case "panic":
                return 0 if "panicked" in target.conditions else 2
            case "ends_momentum":
                return 1.25 if target.momentum else 0
        return 0.5
