"""Damage: Durability, then health (MA-22, MA-23)."""

from rules.common.consequences import Owed
from rules.engine.rolls import Modifier, Modifiers, Sum, add_up
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.dying import drop_what_cannot_continue, knock_down, start_timer
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.spell_loss import Miscast
from rules.mastery.combat.standing_answers import ReactionOffer
from rules.mastery.combat.trauma_rolls import RollForWound
from rules.mastery.sheet.terms import ENERGY, DamageType


def damage_parts(target: Fighter, amount: int, harm: str) -> Modifiers:
    """The parts that add up to damage of one type: the amount, less the target's resistance."""
    return Modifier(harm.title(), amount, "MA-23"), Modifier("Resistance", -target.sheet.resistance[harm], "MA-22")


class OfferShieldWear(ReactionOffer, frozen=True):
    loss: int

    purpose, verb, refusal, rule = "shield", "Use the shield", "Spare it", "MA-18"

    def heading(self, board: MasteryBoard, me: Fighter) -> tuple[str, str]:
        return f"Take {self.loss} on the shield?", f"Shield {me.shield_durability}, armor {me.durability}."


class Damage(FighterStep, frozen=True, tag="damage"):
    """Deals one hit. Each of its portions is a damage type, and the parts that add up to that damage."""

    portions: tuple[tuple[DamageType, Modifiers], ...]
    source: str = ""
    exploded: bool = False
    botched: bool = False
    """Whether the save against this damage was all 1s."""

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "damage")

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        sums = [Sum(me.id, "Damage", parts, private=True) for _, parts in self.portions]
        amounts = [(harm, max(0, add_up(parts))) for harm, parts in self.portions]
        total, source = sum(amount for _, amount in amounts), board.fighters.get(self.source)
        wound = total - _absorb(table, me, sum(amount for harm, amount in amounts if harm not in ENERGY))
        me.health = max(0, me.health - wound)
        text = "{who} is wounded." if wound else "{who} loses only Durability." if total else "{who} is unharmed."
        table.tell("MA-22", text, *sums, tone="grave" if wound else "", who=me)
        if source and total:
            me.engage(source)
        if wound or self.botched:
            division = source.sheet.nature.division if source else 0
            self._after_wound(board, table, me, wound, division + 1 if division else 6)

    def _after_wound(self, board: MasteryBoard, table: Table, me: Fighter, wound: int, festering_dc: int) -> None:
        """Applies what a loss of health leads to: dying, Traumas and a Miscast trial (MA-34 to MA-36)."""
        is_brutal, has_fallen = board.options.trauma != "realistic", me.life == "up" and not me.health
        traumas = 1 if me.life == "fighting_on" and wound > 0 else 0
        if is_brutal:
            traumas += has_fallen + self.botched
        if has_fallen and me.side == "foes" and not me.sheet.nature.named and "foes_linger" not in board.switches:
            knock_down(board, table, me, "dead", "MA-34", "{who} is killed.")
            return
        if has_fallen:
            me.life, me.injuries = "fighting_on", min(99, me.injuries + 1)
            start_timer(board, me)
            table.tell("MA-34", "{who} takes an Injury, and is dying.", tone="grave", who=me)
        elif me.life == "stable" and wound:
            start_timer(board, me)
            knock_down(board, table, me, "unconscious", "MA-35", "{who} is dying again.")
        is_deadly = board.options.trauma == "deadly" and self.exploded and wound > 0
        if traumas or has_fallen or is_deadly:
            table.then(RollForWound(me.id, wound, traumas, has_fallen, is_deadly, festering_dc))
        if me.now.casting and wound:
            table.then(Miscast(me.id, wound))


def _absorb(table: Table, me: Fighter, amount: int) -> int:
    """Wears down the shield and the armor, and returns how much of the damage they took."""
    on_shield = min(amount, me.shield_durability) if me.sheet.shield and me.can_act else 0
    if on_shield and not OfferShieldWear(me.id, on_shield).is_taken(table, me):
        on_shield = 0
    on_armor = min(amount - on_shield, me.durability)
    me.shield_wear += on_shield
    me.wear += on_armor
    return on_shield + on_armor


def give_condition(table: Table, me: Fighter, condition: str, tier: int, rule: str) -> None:
    """Gives a condition. Tiers don't add up: the worse one stands."""
    is_tiered = condition in ("impaired", "exhausted", "infected")
    setattr(me, condition, max(getattr(me, condition), tier) if is_tiered else True)
    name = f"{condition.title()} {getattr(me, condition)}" if is_tiered else condition.title()
    table.tell(rule, "{who} is {condition}.", who=me, condition=name)
    drop_what_cannot_continue(table, me)
