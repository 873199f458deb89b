"""How this game carries out the effects of abilities (LW-72)."""

from typing import cast

from msgspec.structs import replace

from rules.common.abilities.model import Duration, Effect
from rules.common.abilities.system_abilities import Origin, SystemAbilities
from rules.engine.events import SECRET
from rules.engine.rolls import add_up
from rules.engine.steps import Table
from rules.last_war.combat.attack_rolls import damage_modifiers
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.conditions import cure, give_condition
from rules.last_war.combat.damage import deal_damage
from rules.last_war.combat.dying import CheckBrink
from rules.last_war.combat.feats import Feat, feat_of
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import RefreshBoard, condition_label, is_sustaining
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.combat.tactics import USUAL_DEFENSE
from rules.last_war.combat.targeting import in_reach
from rules.last_war.combat.turns import ExtraAction
from rules.last_war.combat.vitals import add_fatigue, add_piety_or_corruption, heal
from rules.last_war.combat.wrestling import disarm
from rules.last_war.sheet.conditions import CONDITION_NAMES, Condition, ConditionName
from rules.last_war.sheet.effect_kinds import DAMAGE_TYPES, EFFECT_KINDS, MODIFIERS, ROLLS, DamageType, die_of
from rules.last_war.sheet.skills import SKILLS

_DAMAGE_TYPE_OF: dict[str, DamageType] = {"burning": "fire", "poisoned": "poison", "diseased": "poison"}
_UNTIL_ENDED = ("restrained", "prone", "burning", "bleeding", "poisoned", "diseased")
"""The Conditions that stay if they are given no duration. The others last for one turn."""
_SHORT = 2
"""With less Stamina or Mana than this, hardly anything can be paid for."""


class LastWarAbilities(SystemAbilities[LastWarBoard, Fighter]):
    rule = "LW-72"
    used_kinds = ("weapon", "technique", "spell")
    kinds = EFFECT_KINDS
    modifiers = MODIFIERS
    rolls = ROLLS
    harm_types = damage_types = DAMAGE_TYPES
    conditions = {name: condition_label(name) for name in CONDITION_NAMES}
    figure_modifiers = {"damage_bonus": ("damage",)}
    counts_turns = True

    def keeps_time(self, lasts: Duration) -> bool:
        return lasts.ends in ("rounds", "never")

    def health(self, fighter: Fighter) -> tuple[int, int]:
        return max(fighter.resolve, 0), max(fighter.sheet.max_resolve, 1)

    def harm(
        self, board: LastWarBoard, table: Table, target: Fighter, amount: int, harm_type: str, origin: Origin
    ) -> None:
        lost = deal_damage(board, table, target, {harm_type or "wound": amount})
        table.tell(
            "LW-28", "{who} loses {lost} Resolve.", tone="hit" if target.is_open else SECRET, who=target, lost=lost
        )
        if lost:
            table.then(CheckBrink(target.id), RefreshBoard())

    def heal(self, board: LastWarBoard, table: Table, target: Fighter, amount: int, origin: Origin) -> None:
        heal(target, amount)

    def has_condition(self, fighter: Fighter, condition: str) -> bool:
        return fighter.has(condition)

    def give_condition(
        self, board: LastWarBoard, table: Table, target: Fighter, effect: Effect, origin: Origin
    ) -> None:
        give_condition(table, target, _condition_from(board, target, effect, origin))

    def end_condition(self, board: LastWarBoard, table: Table, target: Fighter, condition: str) -> None:
        cure(table, target, condition)

    def extra_action(self, board: LastWarBoard, table: Table, fighter: Fighter, origin: Origin) -> None:
        """A companion's goes to its handler."""
        table.then(ExtraAction(fighter.answerer))

    def apply_own(self, board: LastWarBoard, table: Table, target: Fighter, effect: Effect, origin: Origin) -> None:
        if effect.does == "fatigue":
            add_fatigue(board, table, target, effect.amount)
        elif effect.does in ("piety", "corruption"):
            add_piety_or_corruption(board, table, target, **{effect.does: effect.amount})
        elif effect.does == "disarm":
            if board.is_a_fight:
                disarm(table, target)
        elif effect.does == "drain":
            _change_pool(table, target, "resolve", -effect.amount, origin)
        else:
            _change_pool(table, target, effect.does, effect.amount, origin)

    def after_effects_change(self, board: LastWarBoard, fighter: Fighter) -> None:
        """What a Persistent spell has given ends with that spell (LW-37)."""
        fighter.active = tuple(
            replace(one, kept_up=True) if _is_kept_up(board, Origin(one.name, one.by)) else one
            for one in fighter.active
        )

    def can_react(self, board: LastWarBoard, fighter: Fighter) -> bool:
        return not fighter.is_helpless and fighter.reaction != "surprised"

    def is_within(self, board: LastWarBoard, user: Fighter, other: Fighter, feet: int) -> bool:
        return other is user or in_reach(board, user, other, feet)

    def attack_worth(self, board: LastWarBoard, fighter: Fighter) -> float:
        """An attack meets a defense, and an ability's harm doesn't."""
        feat = feat_of(fighter, fighter.sheet.weapons[0])
        dice = (fighter.sheet.affinity(feat.affinity), *feat.dice)
        pool = (sum(dice) + len(dice)) / 2 + add_up(damage_modifiers(fighter))
        return max(pool - USUAL_DEFENSE, pool / 4)

    def worth_of_own(self, board: LastWarBoard, target: Fighter, effect: Effect) -> float:
        """Stamina and Mana matter only to someone who has run short, and a better die is far less than a blow."""
        if effect.does in ("stamina", "mana"):
            is_short = effect.amount >= 0 and getattr(target, effect.does) < _SHORT
            return 0.25 if is_short else 0.05
        if effect.does == "damage_die":
            return die_of(effect) / 48
        return 0.1 if effect.about in SKILLS else super().worth_of_own(board, target, effect)


def _is_kept_up(board: LastWarBoard, origin: Origin) -> bool:
    user = board.fighters.get(origin.by)
    return bool(user and user.sustained and is_sustaining(user, origin.name))


def _change_pool(table: Table, bearer: Fighter, pool: str, amount: int, origin: Origin) -> None:
    before = getattr(bearer, pool)
    heal(bearer, **{pool: amount})
    if before != getattr(bearer, pool):
        verb, tone = ("restores", "good") if amount > 0 else ("drains", "hit")
        words = {"what": origin.name, "verb": verb, "pool": pool.title()}
        table.tell(
            "LW-57", "{what} {verb} {who}'s {pool}.", tone=tone if bearer.is_open else SECRET, who=bearer, **words
        )
    if pool == "resolve" and amount < 0:
        table.then(CheckBrink(bearer.id))


def _condition_from(board: LastWarBoard, bearer: Fighter, effect: Effect, origin: Origin) -> Condition:
    """A hold made by hand lasts while its holder is in touch, and one made from afar is a fixed binding (LW-42)."""
    lasts, user = effect.lasts, board.fighters.get(origin.by)
    turns = {"rounds": min(max(lasts.count, 1), 999), "now": int(effect.about not in _UNTIL_ENDED)}.get(lasts.ends, 0)
    escape, by_hand = 0, False
    if effect.about == "restrained" and not turns and user:
        feat: Feat = origin.procedure or feat_of(user, user.sheet.weapons[0])
        escape, by_hand = user.sheet.affinity(feat.affinity), not feat.tier and board.can_touch(user, bearer)
    elif effect.about == "restrained" and not turns:
        escape = DEFAULT_TN
    return Condition(
        cast(ConditionName, effect.about),
        origin.name[:60],
        turns,
        damage=min(max(effect.amount, 0), 99),
        type=_DAMAGE_TYPE_OF.get(effect.about, "wound"),
        escape=escape,
        by=origin.by if by_hand or _is_kept_up(board, origin) else "",
    )
