"""Feats: an attack, a Technique, a spell or a supply, worked out for one use (LW-20, LW-32 to LW-38)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from rules.common.abilities.choosing import mean_of
from rules.common.abilities.model import Ability, Effect
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.dice_ladder import tier_of
from rules.last_war.sheet.effect_kinds import DamageType, die_of, is_plain
from rules.last_war.sheet.effect_rows import abilities_from
from rules.last_war.sheet.items import Supply, Weapon
from rules.last_war.sheet.model import RIDING
from rules.last_war.sheet.skills import AFFINITY_OF, PHYSICAL_DEFENSES, Affinity, Defense, Skill
from rules.last_war.sheet.techniques import Learnable, Spell

MAX_DICE_BOUGHT = 10
"""The most dice that can be bought at one time, for a spell or a defense."""
Usable = Weapon | Learnable | Supply
_OF_AN_ATTACK = ("damage_die", "carryover", "exploit")
_TYPES = get_args(DamageType)


class ExtraDice(NamedTuple):
    """The channel dice that are bought for a spell, and the Mana for them all (LW-33)."""

    number: int = 0
    mana: int = 0


NO_EXTRA_DICE = ExtraDice()


def extra_dice(board: LastWarBoard, number: int) -> ExtraDice:
    return ExtraDice(number, number * board.options.channel_mana)


class Feat(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True, forbid_unknown_fields=True):
    """One use of a weapon, a Technique, a spell or a supply, with its costs and dice worked out."""

    id: str
    name: str
    kind: str
    skill: Skill = "force"
    affinity: Affinity = "might"
    action: str = "action"
    resolution: str = "attack"
    targets: str = "enemy"
    reach: int = 5
    """The reach in feet. It is 0 for a feat used on oneself, or on an area round oneself."""
    area: int = 0
    stamina: int = 0
    mana: int = 0
    uses: int = 0
    dice: tuple[int, ...] = ()
    """The weapon's dice, or a spell's channel dice."""
    type: DamageType = "wound"
    tags: tuple[str, ...] = ()
    defenses: tuple[Defense, ...] = PHYSICAL_DEFENSES
    abilities: tuple[Ability, ...] = ()
    tier: int = 0
    """A spell's effective tier."""
    fatigue: int = 0
    corruption: int = 0
    is_persistent: bool = False
    is_learned: bool = True
    sunders: str = ""
    """The slot of the item that the blow is aimed at, in place of its bearer (LW-80)."""

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect for ability in self.abilities for effect in ability.effects)

    @cached_property
    def harm(self) -> float:
        """The average harm that its abilities deal to a target, apart from any Damage Pool."""
        harms = [one for one in self.effects if one.does == "harm" and not one.on_self]
        return sum(one.amount + (mean_of(one.dice) if one.dice else 0) for one in harms)

    @cached_property
    def attack_effects(self) -> tuple[Effect, ...]:
        """The effects that shape the feat's own attack, and so fall on nobody."""
        on_use = [one for one in self.abilities if one.when == "use" and is_plain(one) and self.resolution == "attack"]
        return tuple(effect for ability in on_use for effect in ability.effects if effect.does in _OF_AN_ATTACK)

    def effects_on(self, *triggers: str) -> list[Effect]:
        """The effects that have one of these triggers, except `attack_effects`."""
        return [effect for one in self.abilities if one.when in triggers for effect in self.effects_of(one)]

    def effects_of(self, ability: Ability) -> list[Effect]:
        joins_pool = self.attack_effects and ability.when == "use" and is_plain(ability)
        return [effect for effect in ability.effects if not (joins_pool and effect.does in _OF_AN_ATTACK)]

    @property
    def is_internal(self) -> bool:
        """Whether the feat is a poison or a disease, against which armor doesn't affect Withstand (LW-26)."""
        afflicts = any(
            effect.does == "condition" and effect.about in ("poisoned", "diseased") for effect in self.effects
        )
        return self.type == "poison" if self.resolution == "attack" else afflicts


def focus_tier(fighter: Fighter) -> int:
    """The tier of the fighter's Focus or Living Focus, whichever is higher, or 0 with neither (LW-33, LW-35)."""
    sheet, held = fighter.sheet, fighter.sheet.focus_tier
    is_living = any(effect.does == "living_focus" for _, effect in fighter.effects())
    return max(held, tier_of(sheet.affinities.spirit)) if is_living else held


def channel_die(fighter: Fighter, spell: Spell) -> int:
    focus = focus_tier(fighter)
    return min(spell.die, max(8, 2 * focus + 2)) if focus else 4


def casting_fatigue(fighter: Fighter, tier: int) -> int:
    """The Fatigue for casting a spell above the tier of the fighter's Focus (LW-34)."""
    return tier - 1 if tier > focus_tier(fighter) else 0


def max_spell_tier(fighter: Fighter, spell: Spell) -> int:
    """The highest tier at which the fighter can cast this spell (LW-32)."""
    return tier_of(fighter.sheet.dice[spell.skill][1])


def granted_dice(fighter: Fighter, feat: Feat) -> dict[DamageType, tuple[int, ...]]:
    """The extra damage dice that effects add to a feat, by damage type (LW-20, LW-29)."""
    dice: dict[DamageType, tuple[int, ...]] = {}
    for effect in (*feat.attack_effects, *[other for _, other in fighter.effects()]):
        if effect.does == "damage_die":
            type = cast(DamageType, effect.about) if effect.about in _TYPES else feat.type
            dice[type] = (*dice.get(type, ()), die_of(effect))
    return dice


def attack_effects(fighter: Fighter, feat: Feat, does: str) -> list[Effect]:
    """The effects of one kind that a feat has, or that its user has on every attack."""
    held = (*feat.attack_effects, *[other for _, other in fighter.effects()])
    return [effect for effect in held if effect.does == does]


def exploiting_dice(fighter: Fighter, feat: Feat, targets: Sequence[Fighter]) -> list[int]:
    """The dice that an attack gains if all its targets are Exposed, since they meet one pool (LW-78)."""
    for target in targets:
        if not (target.conditions and target.has("exposed")):
            return []
    is_attack = targets and feat.resolution == "attack"
    return [die_of(effect) for effect in attack_effects(fighter, feat, "exploit")] if is_attack else []


def aimed_at(fighter: Fighter, feat: Feat, targets: Sequence[Fighter]) -> Feat:
    """The feat with its `exploiting_dice`."""
    if not (sizes := exploiting_dice(fighter, feat, targets)):
        return feat
    dice = [Ability(when="use", on="target", effects=(Effect("damage_die", amount=size),)) for size in sizes]
    return replace(feat, abilities=(*feat.abilities, *dice))


def weapon_for(fighter: Fighter, entry: Learnable) -> Weapon | None:
    return next((weapon for weapon in fighter.sheet.weapons if weapon.skill == entry.skill), None)


def _weapon_feat(fighter: Fighter, weapon: Weapon) -> Feat:
    return Feat(
        id=weapon.id,
        name=weapon.name,
        kind=weapon.kind,
        skill=weapon.skill,
        affinity=weapon.affinity,
        reach=max(weapon.reach, 5),
        dice=(weapon.die,) * weapon.count,
        type=weapon.type,
        tags=weapon.tags,
        abilities=(*[one for one in weapon.abilities if one.when in RIDING], *fighter.sheet.riders),
    )


def _carried_by(entry: Learnable | Supply) -> tuple[Ability, ...]:
    return tuple(one for one in entry.abilities if one.when in (*RIDING, "round"))


def _common_fields(entry: Learnable) -> dict[str, Any]:
    is_self = entry.targets == "self"
    return {
        **{name: getattr(entry, name) for name in ("id", "name", "kind", "skill", "action", "stamina", "mana", "uses")},
        "resolution": "test" if entry.resolution == "contest" and entry.targets != "enemy" else entry.resolution,
        "targets": "ally" if is_self and entry.area else entry.targets,
        "affinity": AFFINITY_OF[entry.skill],
        "reach": 0 if is_self else entry.range or (5 if entry.targets == "enemy" and not entry.area else 0),
        "area": entry.area,
        "defenses": entry.defenses or PHYSICAL_DEFENSES,
        "abilities": _carried_by(entry),
    }


def _technique_feat(fighter: Fighter, entry: Learnable) -> Feat:
    fields = _common_fields(entry)
    if entry.resolution != "attack" or not (weapon := weapon_for(fighter, entry)):
        return Feat(**fields)
    strike = _weapon_feat(fighter, weapon)
    reach = entry.range or (0 if entry.area else strike.reach)
    return replace(
        strike,
        **fields | {"affinity": strike.affinity, "reach": reach, "abilities": fields["abilities"] + strike.abilities},
    )


def _spell_feat(fighter: Fighter, spell: Spell, tier: int, buy: ExtraDice) -> Feat:
    above = tier - spell.tier
    fields: dict[str, Any] = _common_fields(spell) | {
        "mana": spell.mana + tier - 1 + buy.mana,
        "abilities": _carried_by(spell) + abilities_from(spell.upcast, is_used=True) * above,
    }
    return Feat(
        **fields,
        dice=(channel_die(fighter, spell),) * (1 + buy.number) if spell.resolution == "attack" else (),
        type=spell.type,
        tags=spell.tags,
        tier=tier,
        fatigue=casting_fatigue(fighter, tier),
        corruption=above,
        is_persistent=spell.persistent,
        is_learned=spell in fighter.sheet.usable,
    )


def feat_of(fighter: Fighter, ability: Usable, tier: int = 0, buy: ExtraDice = NO_EXTRA_DICE) -> Feat:
    """One use of an ability. A tier of 0 means a spell's base tier."""
    known, key = fighter.sheet.feats, (id(ability), tier, buy, isinstance(ability, Spell) and focus_tier(fighter))
    if key not in known:
        # The entry is kept too, so that nothing else can come to have its id.
        known[key] = _worked_out(fighter, ability, tier, buy), ability
    feat: Feat = known[key][0]
    return feat


def _worked_out(fighter: Fighter, ability: Usable, tier: int, buy: ExtraDice) -> Feat:
    if isinstance(ability, Weapon):
        return _weapon_feat(fighter, ability)
    if isinstance(ability, Supply):
        fields: dict[str, Any] = {"action": "bonus_action", "resolution": "automatic", "targets": "ally"}
        return Feat(id=ability.id, name=ability.name, kind=ability.kind, abilities=_carried_by(ability), **fields)
    return (
        _spell_feat(fighter, ability, tier or ability.tier, buy)
        if isinstance(ability, Spell)
        else _technique_feat(fighter, ability)
    )


def usables_of(fighter: Fighter) -> dict[str, Usable]:
    """The weapons, Techniques, spells and supplies that the fighter can choose from, by `usable_key`."""
    if not fighter.texts:
        return fighter.sheet.usables
    texts = {usable_key(spell): spell for spell in fighter.texts if spell.action != "passive"}
    return {usable_key(weapon): weapon for weapon in fighter.sheet.weapons} | texts | fighter.sheet.usables


def usable_key(ability: Usable | Feat) -> str:
    return f"{ability.kind}-{ability.id}"


def _spell_objection(fighter: Fighter, spell: Spell, tier: int, buy: int) -> str | None:
    if tier < spell.tier:
        return f"{spell.name} can't be cast below Tier {spell.tier}."
    if tier > (top := max_spell_tier(fighter, spell)):
        return f"{AFFINITY_OF[spell.skill].title()} allows spells up to Tier {top}."
    if buy and not (spell.extra_dice and spell.resolution == "attack"):
        return f"{spell.name} takes no extra channel dice."
    return None if 0 <= buy <= MAX_DICE_BOUGHT else f"Up to {MAX_DICE_BOUGHT} dice can be bought at once."


def use_objection(fighter: Fighter, ability: Usable, tier: int = 0, buy: ExtraDice = NO_EXTRA_DICE) -> str | None:
    """Why an ability's requirements, limits or costs forbid using it on any target, or None."""
    if not isinstance(ability, Learnable):
        return None
    mana = ability.mana
    if isinstance(ability, Spell):
        if objection := _spell_objection(fighter, ability, tier or ability.tier, buy.number):
            return objection
        mana += (tier or ability.tier) - 1 + buy.mana
    elif ability.resolution == "attack" and not weapon_for(fighter, ability):
        return f"{ability.name} needs a weapon that uses {ability.skill.title()}."
    if fighter.sheet.dice[ability.skill][0] < ability.requires and ability in fighter.sheet.usable:
        return f"{ability.name} needs {ability.skill.title()} d{ability.requires}."
    if ability.uses and fighter.used.get(ability.id, 0) >= ability.uses:
        return f"{ability.name} is used up until the next {ability.resets.replace('_', ' ')}."
    if fighter.stamina < ability.stamina:
        return f"{ability.name} takes {ability.stamina} Stamina."
    return f"{ability.name} takes {mana} Mana." if fighter.mana < mana else None
