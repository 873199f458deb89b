"""What an ability can do in this game, and that in a few words."""

from collections.abc import Iterable
from typing import Literal, get_args

from rules.common.abilities.kinds import KINDS, Kind, lasting
from rules.common.abilities.model import Ability, Effect
from rules.common.abilities.sentences import WHENS
from rules.common.wording import capitalized, counted, signed
from rules.last_war.sheet.dice_ladder import SIZES
from rules.last_war.sheet.skills import SKILLS

DamageType = Literal["wound", "rend", "fire", "frost", "shock", "poison"]
Tag = Literal["slashing", "piercing", "bludgeoning", "holy", "unholy"]
"""A qualifier or a source of damage. A Weakness can name a tag, as it can a type."""
DAMAGE_TYPES = {name: name.title() for name in get_args(DamageType)}
DAMAGE_KINDS = DAMAGE_TYPES | {name: name.title() for name in get_args(Tag)}
SKILL_NAMES: dict[str, str] = {skill: skill.title() for skill in SKILLS}
MODIFIERS = {
    "damage": "the Damage Pool",
    "defense": "every defense",
    "death_test": "the Death Test",
    "movement": "Movement in feet",
    "carry": "Carry",
} | SKILL_NAMES
ROLLS = {"test": "a Test", "contest": "a Contest", "defense": "a defense", "death_test": "the Death Test"}
CONVERSIONS = {"resolve": "Resolve", "mana": "Mana"}
_DIE = "The die's size: 4, 6, 8, 10 or 12"


def _recurring(kind: Kind, gives: str = "") -> Kind:
    phrases = (f"gets {gives}", f"gives {{whom}} {gives}") if gives else None
    return kind._replace(has_duration=True, recurs=True, phrases=phrases)


_POOL = "Restored, or negative for lost"
_TRACK = "Gained, or negative for lost"
EFFECT_KINDS = {
    **KINDS,
    **{key: _recurring(KINDS[key]) for key in ("harm", "heal", "cure")},
    "condition": KINDS["condition"]._replace(amount="Damage a turn"),
    "steps": lasting(Kind("Steps", SKILL_NAMES, "Steps up, or negative for down"), "{about} stepped by {signed}"),
    "advantage": lasting(Kind("Advantage", SKILL_NAMES), "Advantage on {about}"),
    "disadvantage": lasting(Kind("Disadvantage", SKILL_NAMES, helps=False), "Disadvantage on {about}"),
    "supplement": lasting(Kind("Supplemental die", SKILL_NAMES, _DIE, amounts=SIZES), "+d{amount} to {about}"),
    "damage_die": lasting(Kind("Damage die", "harm_type", _DIE, amounts=SIZES), "+d{amount} {about} damage"),
    "buffer": lasting(Kind("Buffer", amount="Damage that it takes", has_dice=True), "a Buffer of {amount}"),
    "resist": lasting(Kind("Resistance", DAMAGE_KINDS), "Resistance to {about}"),
    "weak": lasting(Kind("Weakness", DAMAGE_KINDS, helps=False), "a Weakness to {about}"),
    "immune": lasting(Kind("Immunity", DAMAGE_KINDS), "Immunity to {about}"),
    "award": lasting(Kind("Tallies to each award", amount="How many more"), "{signed} to each award of Tallies"),
    "living_focus": lasting(Kind("Living Focus"), "a Living Focus"),
    "convert": lasting(
        Kind("Short Rest conversion", CONVERSIONS, "Stamina for each point", amounts=(1, 2, 3, 4)),
        "1 {about} for each {amount} Stamina left as a Short Rest begins",
    ),
    "carryover": lasting(
        Kind("Carryover", amount="Feet from the fallen to the next enemy", amounts=(5, 10, 15, 30)),
        "carryover to an enemy within {amount} feet of one who is felled",
    ),
    "exploit": lasting(Kind("Exploit Exposed", amount=_DIE, amounts=SIZES), "+d{amount} damage against the Exposed"),
    "bloodroot": lasting(
        Kind("Bloodroot", amount="Wound taken off a recoil"), "{amount} less Wound from an unlearned spell's recoil"
    ),
    "disarm": Kind("Disarm", helps=False, phrases=("is disarmed", "disarms {whom}")),
    "drain": _recurring(Kind("Loss of Resolve", amount="Lost, past any Buffer", helps=False), "−{amount} Resolve"),
    "stamina": _recurring(Kind("Stamina", amount=_POOL, has_dice=True), "{signed} Stamina"),
    "mana": _recurring(Kind("Mana", amount=_POOL, has_dice=True), "{signed} Mana"),
    "fatigue": _recurring(Kind("Fatigue", amount=_TRACK, helps=False), "{signed} Fatigue"),
    "piety": _recurring(Kind("Piety", amount=_TRACK), "{signed} Piety"),
    "corruption": _recurring(Kind("Corruption", amount=_TRACK, helps=False), "{signed} Corruption"),
}
_TRIGGERS = {"hit": "On a Hit", "wounding_hit": "On a Damaging Hit", "round": "At the start of each turn"}


def die_of(effect: Effect) -> int:
    """The size of a supplemental or damage die, kept on the ladder whatever was stored."""
    return min(max(effect.amount // 2 * 2, SIZES[0]), SIZES[-1])


def describe(effect: Effect) -> str:
    """It never names a foe or gives a reminder's words, so that players can read it."""
    about, amount, kind = effect.about.replace("-", " ").title(), effect.amount, EFFECT_KINDS.get(effect.does)
    title = kind.title if kind else effect.does
    total = effect.dice + (signed(amount) if amount else "") if effect.dice else str(amount)
    words = {
        "steps": f"{about} {signed(amount)} {'step' if abs(amount) == 1 else 'steps'}",
        "advantage": f"Advantage on {about}",
        "disadvantage": f"Disadvantage on {about}",
        "supplement": f"+d{die_of(effect)} to {about}",
        "award": f"{1 + amount} Tallies to each award",
        "damage_die": f"+d{die_of(effect)} {about or 'damage'}",
        "reroll": f"Rerolls {ROLLS.get(effect.about, 'a failure')}",
        "convert": f"A Short Rest turns each {amount} Stamina into 1 {about}",
        "carryover": f"Carries over {amount} ft",
        "exploit": f"+d{die_of(effect)} against the Exposed",
        "bloodroot": f"Recoil −{amount}",
        "resist": f"Resists {about}",
        "weak": f"Weak to {about}",
        "immune": f"Immune to {about}",
        "condition": f"{about} ({amount} a turn)" if amount else about,
        "cure": f"Ends {about}",
        "harm": f"{total} {about or 'Wound'}",
        "heal": f"Restores {total} Resolve",
        "drain": f"Drains {total} Resolve",
        "stamina": f"Restores {total} Stamina" if amount >= 0 else f"Drains {-amount} Stamina",
        "mana": f"Restores {total} Mana" if amount >= 0 else f"Drains {-amount} Mana",
        "push": f"Pushes {amount * 5} ft",
        "modifier": f"{about.replace('_', ' ')} {signed(amount)}" + (" ft" if effect.about == "movement" else ""),
    }.get(effect.does, f"{title} {total if effect.dice else signed(amount)}" if amount or effect.dice else title)
    return f"{words} each turn" if kind and kind.recurs and effect.lasts.ends != "now" else words


def is_plain(ability: Ability) -> bool:
    """Whether its effects simply fall, on its user or on the one target, with no limit or roll to resist."""
    is_limited = ability.uses or ability.every > 1 or ability.only_while or ability.unless or ability.dice_show
    return not (is_limited or ability.save or ability.range) and ability.on in ("self", "target")


def _circumstances(ability: Ability) -> str:
    """When it happens, to whom and how often, where that isn't simply whenever it is held or used."""
    parts = [
        _TRIGGERS.get(ability.when, WHENS[ability.when]) if ability.when not in ("always", "use") else "",
        f"{ability.on} within {ability.range or 5} ft" if ability.on in ("allies", "enemies") else "",
        f"{ability.size} ft {ability.shape}" if ability.on == "area" else "",
        f"{counted(ability.uses, 'use')} a {ability.renews.replace('_', ' ')}" if ability.uses else "",
    ]
    return capitalized(", ".join(filter(None, parts)))


def summarize(abilities: Iterable[Ability]) -> str:
    parts = []
    for ability in abilities:
        effects, circumstances = [describe(effect) for effect in ability.effects], _circumstances(ability)
        if ability.name and not (is_plain(ability) and ability.when in ("always", "use", *_TRIGGERS)):
            parts.append(f"{ability.name} ({circumstances}{': ' if circumstances else ''}{', '.join(effects)})")
        elif circumstances:
            parts.append(f"{circumstances}: {', '.join(effects)}")
        else:
            parts += effects
    return "; ".join(parts)
