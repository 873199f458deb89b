"""Damage: Durability, then health (MA-22, MA-23)."""

from msgspec import Struct
from msgspec.structs import replace

from rules.common.abilities.holding import why_idle
from rules.common.abilities.model import Ability
from rules.common.abilities.stopping import after_damage
from rules.common.abilities.triggers import after_hit
from rules.common.abilities.uses import why_spent
from rules.common.consequences import Owed
from rules.engine.rolls import Modifier, Modifiers, Sum, add_up
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.bonuses import added_resistance, showing
from rules.mastery.combat.dying import drop_what_cannot_continue, knock_down, start_timer
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.mounts import HoldMount
from rules.mastery.combat.spell_loss import Miscast
from rules.mastery.combat.standing_answers import ReactionOffer
from rules.mastery.combat.trauma_rolls import RollForWound
from rules.mastery.sheet.effects import TIERED
from rules.mastery.sheet.entries import Weapon
from rules.mastery.sheet.terms import DAMAGE_TYPES, ENERGY, DamageType


def damage_parts(target: Fighter, amount: int, harm: str) -> Modifiers:
    """The parts that add up to damage of one type: the amount, less the target's resistance."""
    parts = Modifier(harm.title(), amount, "MA-23"), Modifier("Resistance", -target.sheet.resistance[harm], "MA-22")
    if target.active or target.sheet.passives:
        return (*parts, *[replace(part, value=-part.value) for part in added_resistance(target, harm)])
    return parts


def damage_type(named: str) -> DamageType:
    """An ability's harm is crushing unless it says otherwise."""
    return named if named in DAMAGE_TYPES else "crushing"


class Hit(Struct, frozen=True, forbid_unknown_fields=True):
    """What the abilities that an attack sets off need to know of it."""

    weapon: Weapon
    sizes: tuple[int, ...]
    faces: tuple[int, ...]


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
    hit: Hit | None = None

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "damage")

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        sums, total, absorbable, source = [], 0, 0, board.fighters.get(self.source)
        for harm, parts in self.portions:
            sums.append(Sum(me.id, "Damage", parts, private=True))
            total += (amount := max(0, add_up(parts)))
            if harm not in ENERGY:
                absorbable += amount
        wound = total - _absorb(table, me, absorbable) if absorbable else total
        me.health = max(0, me.health - wound)
        text = "{who} is wounded." if wound else "{who} loses only Durability." if total else "{who} is unharmed."
        table.tell("MA-22", text, *sums, tone="grave" if wound else "", who=me)
        if wound and board.has_abilities:
            after_damage(board, table, me, [harm for harm, parts in self.portions if add_up(parts) > 0])
        if source and total:
            me.engage(source)
        if wound or self.botched:
            division = source.sheet.nature.division if source else 0
            self._after_wound(board, table, me, wound, division + 1 if division else 6)
        if (hit := self.hit) and source:
            after_hit(board, table, source, me, showing(hit.sizes, hit.faces), wounded=wound > 0, weapon=hit.weapon)

    def _after_wound(self, board: MasteryBoard, table: Table, me: Fighter, wound: int, festering_dc: int) -> None:
        """Applies what a loss of health leads to: dying, Traumas and a Miscast trial (MA-34 to MA-36)."""
        is_brutal, has_fallen = board.options.trauma != "realistic", me.life == "up" and not me.health
        traumas = 1 if me.life == "fighting_on" and wound > 0 else 0
        if is_brutal:
            traumas += has_fallen + self.botched
        if has_fallen and _just_dies(board, me):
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
        if wound and (mount := me.mount) and mount.nerves and not me.mount_is_frightened:
            table.then(HoldMount(me.id))


def _is_stopped(board: MasteryBoard, me: Fighter, ability: Ability) -> bool:
    return bool(why_idle(board, me, ability) or (ability.stopped_by and why_spent(board, me, ability)))


def _just_dies(board: MasteryBoard, me: Fighter) -> bool:
    """Whether it is an unnamed foe, with no ability that works while it is down (MA-34, MA-44)."""
    if me.side != "foes" or me.sheet.nature.named or "foes_linger" in board.switches:
        return False
    return not (
        board.has_abilities and any(one.when_down and not _is_stopped(board, me, one) for one in me.live_abilities)
    )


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
    is_tiered = condition in TIERED
    setattr(me, condition, max(getattr(me, condition), tier) if is_tiered else True)
    name = f"{condition.title()} {getattr(me, condition)}" if is_tiered else condition.title()
    table.tell(rule, "{who} is {condition}.", who=me, condition=name)
    drop_what_cannot_continue(table, me)
