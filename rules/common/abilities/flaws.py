"""Why an ability can't work. The editor refuses these, but one that is stored still opens."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from rules.common.abilities.calling import MOST_SUMMONED
from rules.common.abilities.kinds import Kind
from rules.common.abilities.model import Ability, Duration, Effect
from rules.common.abilities.sentences import WHENS, Rules, may_be_about_nothing, names_for_about
from rules.common.battlefield import FEET
from rules.common.checking.effects import LONGEST_PUSH, read_harm
from rules.engine.errors import Refused

_WITH_NO_TARGET = ("always", "round", "below", "falling")
_NOUNS = {"condition": "condition", "modifier": "roll or figure", "creature": "foe"}


class Flaw(NamedTuple):
    field: str
    """Of the ability, or of the effect. Empty if no one field is at fault."""
    text: str
    effect: int | None = None


class Setting(NamedTuple):
    """What an ability is to belong to, and what it can name there."""

    rules: Rules
    own_conditions: Container[str] = ()
    creatures: Container[str] = ()
    others: Sequence[Ability] = ()
    default_name: str = ""
    """An entry's. On a sheet there is none."""
    can_be_used: bool = False
    """Whether it is cast, drunk or declared by one of the system's own procedures."""


def flaws(ability: Ability, setting: Setting) -> Iterator[Flaw]:
    yield from _of_name(ability, setting)
    yield from _of_timing(ability, setting)
    yield from _of_reach(ability)
    if not ability.effects:
        yield Flaw("", "It does nothing yet. Add an effect.")
    for place, effect in enumerate(ability.effects):
        for flaw in _of_effect(effect, ability, setting):
            yield flaw._replace(effect=place)


def _of_name(ability: Ability, setting: Setting) -> Iterator[Flaw]:
    name = ability.name or setting.default_name
    if not name:
        yield Flaw("name", "Give it a name, which the log will use.")
    # An action is picked, and uses are counted, by name.
    elif any(_would_clash(ability, one) for one in setting.others if (one.name or setting.default_name) == name):
        yield Flaw("name", f"There is already an ability called “{name}” here. Give this one another name.")


def _would_clash(one: Ability, other: Ability) -> bool:
    is_limited = any(each.uses or each.every > 1 for each in (one, other))
    return bool(one.name) or is_limited or one.when == other.when == "action"


def _of_timing(ability: Ability, setting: Setting) -> Iterator[Flaw]:
    if ability.when == "use" and not setting.can_be_used:
        yield Flaw("when", "This isn't cast, drunk or declared, so it is never “used”. Choose “As an action”.")
    if ability.only_while and ability.only_while == ability.unless:
        yield Flaw("unless", "It needs this condition and is stopped by it, so it would never work.")
    for field, condition in ("only_while", ability.only_while), ("unless", ability.unless):
        if condition and condition not in setting.rules.conditions and condition not in setting.own_conditions:
            yield Flaw(field, "That condition is no longer in the catalogue.")
    if ability.stopped_by and ability.stopped_by not in setting.rules.damage_types:
        yield Flaw("stopped_by", "This game has no such type of damage.")
    elif ability.stopped_by and ability.when in ("always", "use"):
        yield Flaw("stopped_by", "Damage can stop only an ability that is set off, or used as an action.")
    is_own_reroll = ability.on == "self" and all(one.does == "reroll" for one in ability.effects)
    if ability.when == "always" and (ability.uses or ability.every > 1) and not is_own_reroll:
        yield Flaw(
            "uses" if ability.uses else "every",
            "An ability that is always on can't have limited uses, unless it is a reroll.",
        )


def _of_reach(ability: Ability) -> Iterator[Flaw]:
    if ability.on == "target" and ability.when in _WITH_NO_TARGET:
        yield Flaw("on", f"“{WHENS[ability.when]}” has no target. Choose oneself, allies, enemies or an area.")
    if ability.on == "area" and ability.size < FEET:
        yield Flaw("size", f"An area must be at least {FEET} feet, which is one square.")
    if ability.halves and not any(one.does == "harm" and not one.on_self for one in ability.effects):
        yield Flaw("halves", "It deals no damage, so there is nothing to halve.")


def _of_effect(effect: Effect, ability: Ability, setting: Setting) -> Iterator[Flaw]:
    if not (kind := setting.rules.kinds.get(effect.does)):
        yield Flaw("does", "This game has no such effect.")
        return
    is_on_user = ability.on == "self" or effect.on_self
    if ability.when == "always" and not kind.stays:
        yield Flaw("does", f"“{kind.title}” happens once, so it can't be always on. Choose when it happens, above.")
    if effect.does == "push" and is_on_user:
        yield Flaw("does", "A push is away from the user, so it must target someone else.")
    if effect.does == "extra_action" and is_on_user and ability.when == "falling":
        yield Flaw("does", "Someone who has fallen can't act.")
    if effect.does == "remind" and not effect.words:
        yield Flaw("words", "Write the reminder for the GM.")
    yield from _of_about(effect, kind, setting)
    yield from _of_amount(effect, kind)
    yield from duration_flaws(effect.lasts)


def _of_about(effect: Effect, kind: Kind, setting: Setting) -> Iterator[Flaw]:
    source = kind.about if isinstance(kind.about, str) else ""
    own = {"condition": setting.own_conditions, "creature": setting.creatures}.get(source, ())
    if not effect.about:
        if not may_be_about_nothing(kind):
            yield Flaw("about", f"Choose which {_NOUNS.get(source, 'one')}.")
    elif effect.about not in own and effect.about not in names_for_about(kind, setting.rules):
        yield Flaw("about", f"This campaign has no such {_NOUNS.get(source, 'choice')}. Choose another.")


def _of_amount(effect: Effect, kind: Kind) -> Iterator[Flaw]:
    if effect.dice:
        try:
            read_harm(effect.dice)
        except Refused as refusal:
            yield Flaw("amount", str(refusal))
        if not kind.has_dice:
            yield Flaw("amount", "This must be a plain number, with no dice.")
    elif kind.amounts and effect.amount not in kind.amounts:
        yield Flaw("amount", f"This must be one of {', '.join(map(str, kind.amounts))}.")
    elif effect.does == "push" and not 1 <= effect.amount <= LONGEST_PUSH:
        yield Flaw("amount", f"A push can be from 1 to {LONGEST_PUSH} squares.")
    elif effect.does == "summon" and not 1 <= effect.amount <= MOST_SUMMONED:
        yield Flaw("amount", f"From 1 to {MOST_SUMMONED} can be summoned at a time.")
    elif effect.does in ("harm", "heal") and effect.amount < 1:
        yield Flaw("amount", "Give a number above 0, or dice such as 2d6.")
    elif kind.amount == "Feet" and effect.amount < FEET:
        yield Flaw("amount", f"It must reach at least {FEET} feet, which is one square.")
    elif effect.does == "modifier" and not effect.amount:
        yield Flaw("amount", "A modifier of 0 changes nothing. Give a number such as 2 or -1.")


def duration_flaws(lasts: Duration) -> Iterator[Flaw]:
    if lasts.ends in ("rounds", "minutes") and not lasts.count:
        yield Flaw("count", f"Say how many {lasts.ends} it lasts.")
    if lasts.ends == "roll" and not lasts.save:
        yield Flaw("skill", "Choose the roll that ends it.")
