"""An attack, a Technique, a spell or a supply, worked out for one use (LW-20, LW-32 to LW-38)."""

from typing import Any, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from rules.last_war.combat.applying_effects import Cause
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.dice_ladder import tier_of
from rules.last_war.sheet.effects import DamageType, Effect
from rules.last_war.sheet.items import Supply, Weapon
from rules.last_war.sheet.skills import AFFINITY_OF, PHYSICAL, Affinity, Defense, Skill
from rules.last_war.sheet.techniques import Learnable, Spell

CHANNEL_PRICE = 3
MOST_BOUGHT = 10
"""Dice bought at one time, for a spell or a defense."""
Means = Weapon | Learnable | Supply
_TYPES = get_args(DamageType)


class Feat(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    name: str
    kind: str
    skill: Skill = "force"
    affinity: Affinity = "might"
    action: str = "action"
    resolution: str = "attack"
    targets: str = "enemy"
    reach: int = 5
    """0 for oneself, or for an area round oneself."""
    area: int = 0
    stamina: int = 0
    mana: int = 0
    uses: int = 0
    dice: tuple[int, ...] = ()
    """The weapon's, or the channel dice."""
    type: DamageType = "wound"
    tags: tuple[str, ...] = ()
    defenses: tuple[Defense, ...] = PHYSICAL
    effects: tuple[Effect, ...] = ()
    tier: int = 0
    """A spell's effective tier."""
    fatigue: int = 0
    corruption: int = 0
    is_persistent: bool = False
    is_learned: bool = True

    def cause(self, user: Fighter) -> Cause:
        return Cause(user.id, self.name, self.is_persistent, user.sheet.affinity(self.affinity), bool(self.tier))

    def at(self, *triggers: str) -> list[Effect]:
        """The dice that join its own pool aren't among them."""
        joins = self.resolution == "attack"
        return [
            e for e in self.effects if e.when in triggers and not (joins and (e.when, e.does) == ("use", "damage_die"))
        ]

    @property
    def is_internal(self) -> bool:
        """LW-26: armor neither helps nor limits Withstand against it."""
        afflicts = any(
            effect.does == "condition" and effect.about in ("poisoned", "diseased") for effect in self.effects
        )
        return self.type == "poison" if self.resolution == "attack" else afflicts


def focus_tier(fighter: Fighter) -> int:
    """LW-33, LW-35: the higher of two, or 0 with none."""
    sheet, focus = fighter.sheet, fighter.sheet.gear.focus
    held = focus.tier if focus and sheet.vitals.attuned and not sheet.is_broken(focus) else 0
    is_living = any(effect.does == "living_focus" for _, effect in fighter.effects())
    return max(held, tier_of(sheet.affinities.spirit) * is_living)


def channel_die(fighter: Fighter, spell: Spell) -> int:
    focus = focus_tier(fighter)
    return min(spell.die, max(8, 2 * focus + 2)) if focus else 4


def strain(fighter: Fighter, tier: int) -> int:
    """LW-34."""
    return tier - 1 if tier > focus_tier(fighter) else 0


def top_tier(fighter: Fighter, spell: Spell) -> int:
    """LW-32."""
    return tier_of(fighter.sheet.dice[spell.skill][1])


def granted_dice(fighter: Fighter, feat: Feat) -> dict[DamageType, tuple[int, ...]]:
    """LW-20, LW-29: by type."""
    dice: dict[DamageType, tuple[int, ...]] = {}
    for effect in (*[one for one in feat.effects if one.when == "use"], *[one for _, one in fighter.effects()]):
        if effect.does == "damage_die":
            type = cast(DamageType, effect.about) if effect.about in _TYPES else feat.type
            dice[type] = (*dice.get(type, ()), effect.amount)
    return dice


def weapon_for(fighter: Fighter, entry: Learnable) -> Weapon | None:
    return next((weapon for weapon in fighter.sheet.weapons if weapon.skill == entry.skill), None)


def _strike(fighter: Fighter, weapon: Weapon) -> Feat:
    carried = [effect for _, effect in fighter.sheet.standing_effects]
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
        effects=tuple(effect for effect in (*weapon.effects, *carried) if effect.when not in ("always", "turn")),
    )


def _terms(entry: Learnable) -> dict[str, Any]:
    is_self = entry.targets == "self"
    return {
        **{name: getattr(entry, name) for name in ("id", "name", "kind", "skill", "action", "stamina", "mana", "uses")},
        "resolution": "test" if entry.resolution == "contest" and entry.targets != "enemy" else entry.resolution,
        "targets": "ally" if is_self and entry.area else entry.targets,
        "affinity": AFFINITY_OF[entry.skill],
        "reach": 0 if is_self else entry.range or 5 * (entry.targets == "enemy" and not entry.area),
        "area": entry.area,
        "defenses": entry.defenses or PHYSICAL,
        "effects": entry.effects,
    }


def _technique(fighter: Fighter, entry: Learnable) -> Feat:
    terms = _terms(entry)
    if entry.resolution != "attack" or not (weapon := weapon_for(fighter, entry)):
        return Feat(**terms)
    strike = _strike(fighter, weapon)
    reach = entry.range or strike.reach * (not entry.area)
    return replace(
        strike, **terms | {"affinity": strike.affinity, "reach": reach, "effects": entry.effects + strike.effects}
    )


def _spell(fighter: Fighter, spell: Spell, tier: int, buy: int) -> Feat:
    above = tier - spell.tier
    terms: dict[str, Any] = _terms(spell) | {
        "mana": spell.mana + tier - 1 + CHANNEL_PRICE * buy,
        "effects": spell.effects + spell.upcast * above,
    }
    return Feat(
        **terms,
        dice=(channel_die(fighter, spell),) * (1 + buy) if spell.resolution == "attack" else (),
        type=spell.type,
        tags=spell.tags,
        tier=tier,
        fatigue=strain(fighter, tier),
        corruption=above,
        is_persistent=spell.persistent,
        is_learned=spell in fighter.sheet.usable,
    )


def feat_of(fighter: Fighter, means: Means, tier: int = 0, buy: int = 0) -> Feat:
    """A tier of 0 is a spell's base tier."""
    if isinstance(means, Weapon):
        return _strike(fighter, means)
    if isinstance(means, Supply):
        terms: dict[str, Any] = {"action": "bonus_action", "resolution": "automatic", "targets": "ally"}
        return Feat(id=means.id, name=means.name, kind=means.kind, effects=means.effects, **terms)
    return _spell(fighter, means, tier or means.tier, buy) if isinstance(means, Spell) else _technique(fighter, means)


def repertoire(fighter: Fighter) -> dict[str, Means]:
    """All that it can choose to use, by a key that tells kinds apart."""
    sheet = fighter.sheet
    active = [one for one in (*fighter.texts, *sheet.usable) if one.action != "passive"]
    supplies = [
        one for one in sheet.gear.supplies if any(e.when == "use" for e in one.effects) and not sheet.is_broken(one)
    ]
    means: list[Means] = [*sheet.weapons, *active, *supplies]
    return {key_of(one): one for one in means}


def key_of(means: Means | Feat) -> str:
    return f"{means.kind}-{means.id}"


def _spell_objection(fighter: Fighter, spell: Spell, tier: int, buy: int) -> str | None:
    if tier < spell.tier:
        return f"{spell.name} can't be cast below Tier {spell.tier}."
    if tier > (top := top_tier(fighter, spell)):
        return f"{AFFINITY_OF[spell.skill].title()} allows spells up to Tier {top}."
    if buy and not (spell.extra_dice and spell.resolution == "attack"):
        return f"{spell.name} takes no extra channel dice."
    return None if 0 <= buy <= MOST_BOUGHT else f"Up to {MOST_BOUGHT} dice can be bought at once."


def use_objection(fighter: Fighter, means: Means, tier: int = 0, buy: int = 0) -> str | None:
    """Requirements, limits and costs, whatever the target."""
    if not isinstance(means, Learnable):
        return None
    mana = means.mana
    if isinstance(means, Spell):
        if objection := _spell_objection(fighter, means, tier or means.tier, buy):
            return objection
        mana += (tier or means.tier) - 1 + CHANNEL_PRICE * buy
    elif means.resolution == "attack" and not weapon_for(fighter, means):
        return f"{means.name} needs a weapon that uses {means.skill.title()}."
    if fighter.sheet.dice[means.skill][0] < means.requires and means in fighter.sheet.usable:
        return f"{means.name} needs {means.skill.title()} d{means.requires}."
    if means.uses and fighter.used.get(means.id, 0) >= means.uses:
        return f"{means.name} is used up until the next {means.resets.replace('_', ' ')}."
    if fighter.stamina < means.stamina:
        return f"{means.name} takes {means.stamina} Stamina."
    return f"{means.name} takes {mana} Mana." if fighter.mana < mana else None
