"""What an ability can do in this game (MA-44 to MA-46)."""

from rules.common.abilities.kinds import KINDS as SHARED_KINDS
from rules.common.abilities.kinds import Kind, lasting
from rules.common.abilities.model import Effect
from rules.common.abilities.sentences import amount_in_words
from rules.common.battlefield import FEET
from rules.common.wording import signed
from rules.mastery.sheet.terms import ATTRIBUTES, DAMAGE_TYPES, SKILLS, title

TIERED = ("impaired", "exhausted", "infected")
CONDITIONS = {name: title(name) for name in (*TIERED, "prone", "blinded", "deafened")}
HARM_TYPES: dict[str, str] = {harm: title(harm) for harm in DAMAGE_TYPES}
ROLLS = {"attack": "attack", "defense": "defense", "aim": "aim", "trial": "any trial", "save": "saves"}
MODIFIERS = (
    ROLLS
    | {"damage": "damage", "spell_damage": "spell damage", "spell_dc": "spell DC", "casting": "casting trials"}
    | {"startle": "Startle trials", "speed": "speed in squares", "ap": "AP a round"}
    | {name: f"{title(name)} trials" for name in (*ATTRIBUTES, *SKILLS)}
)

# The dice of a trial never explode, so only the steps of the ladder matter to it.
_EXPLODING = {roll: ROLLS[roll] for roll in ("attack", "defense")}
_ON_THE_LADDER = _EXPLODING | {"trial": ROLLS["trial"]}
_PARRIES = {"shots": "against shots without a shield", "bow": "with only a bow, sling or crossbow"}


def _restoring(what: str) -> Kind:
    phrases = f"gets {{signed}} {what}", f"gives {{whom}} {{signed}} {what}"
    return Kind(f"Restore or sap {what}", amount="Gain, or a negative loss", has_dice=True, phrases=phrases)


KINDS = SHARED_KINDS | {
    "condition": SHARED_KINDS["condition"]._replace(amount="Tier, if it has tiers"),
    "extra_damage": lasting(
        Kind("Extra damage", "harm_type", "Damage", has_dice=True), "{amount} extra {about} damage on a hit"
    ),
    "resistance": lasting(
        Kind("Resistance", "harm_type", "Amount, or a negative weakness"), "{signed} resistance to {about} damage"
    ),
    "dominance": lasting(Kind("Dominance", _ON_THE_LADDER), "Dominance on {about}"),
    "impotence": lasting(Kind("Impotence", _ON_THE_LADDER, helps=False), "Impotence on {about}"),
    "superiority": lasting(Kind("Superiority", _EXPLODING), "Superiority on {about}"),
    "inferiority": lasting(Kind("Inferiority", _EXPLODING, helps=False), "Inferiority on {about}"),
    "parry": lasting(Kind("Allow a defense", _PARRIES), "a defense {about}"),
    "treat": Kind(
        "Treat Injuries",
        amount="Injuries",
        phrases=("has Injuries treated ({amount})", "treats Injuries ({amount}) of {whom}"),
    ),
    "magan": _restoring("magan"),
    "mend": _restoring("Durability"),
    "counter": Kind("Counter a spell", phrases=("counters a spell", "counters a spell of {whom}")),
}


def is_hostile(effect: Effect) -> bool:
    """Whether it is sure to be unwelcome, which one of the GM's own conditions is not."""
    if effect.does == "condition":
        return effect.about in CONDITIONS
    kind = KINDS.get(effect.does)
    return kind is not None and kind.helps != (effect.amount >= 0 or bool(effect.dice))


def protects_from(effect: Effect, harm: str) -> bool:
    """Whether it is a help against an attack with this type of damage."""
    if effect.does == "resistance":
        return effect.amount > 0 and effect.about in (harm, "")
    return effect.does == "parry" or (effect.about == "defense" and not is_hostile(effect))


def in_brief(effect: Effect) -> str:
    """The few words that an entry's line of figures has for the commonest effects.

    >>> in_brief(Effect("harm", "fire", 1, "d8")), in_brief(Effect("cure", "impaired"))
    ('d8+1 fire', 'ends Impaired')
    """
    match effect.does:
        case "harm":
            return f"{amount_in_words(effect)} {effect.about}".strip()
        case "extra_damage":
            return f"+{amount_in_words(effect)} {effect.about}".strip()
        case "heal":
            return f"restores {amount_in_words(effect)} health"
        case "resistance":
            return f"{effect.about} resistance {signed(effect.amount)}".strip()
        case "modifier" if effect.about in MODIFIERS:
            return f"{MODIFIERS[effect.about]} {signed(effect.amount)}"
        case "dominance" | "impotence" | "superiority" | "inferiority" if effect.about in ROLLS:
            return f"{title(effect.does)} on {ROLLS[effect.about]}"
        case "push":
            return f"pushes {effect.amount * FEET} ft"
        case "condition" | "cure" if effect.about in CONDITIONS:
            return f"{'ends ' if effect.does == 'cure' else ''}{CONDITIONS[effect.about]}"
    return {"treat": "treats an Injury", "counter": "a counter"}.get(effect.does, "")
