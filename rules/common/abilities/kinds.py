"""The kinds of effect that every system has. A system adds its own to `SystemAbilities.kinds`."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Kind(NamedTuple):
    title: str
    about: Literal["", "harm_type", "condition", "modifier", "roll", "creature"] | Mapping[str, str] = ""
    """The list from which an effect's `about` is chosen: a shared one by name, or the names by key."""
    amount: str = ""
    """What its amount counts. Empty if it has none."""
    has_dice: bool = False
    has_duration: bool = False
    stays: bool = False
    """Whether it holds while it lasts, as a modifier does, in place of happening once. Only these can be "always"."""
    helps: bool = True
    """Whether it is good for whoever it falls on. A negative amount turns that round."""
    phrases: tuple[str, str] | None = None
    """How it reads on the user and on others: ("regains {amount} Stamina", "restores {amount} Stamina to {whom}").

    They may also have {about}, {signed}, and {s} for a plural's ending. Without them it reads by its title.
    """
    recurs: bool = False
    """Whether, given a duration, it happens each round for that long in place of once."""
    amounts: tuple[int, ...] = ()
    """The only amounts that it can have, if there are only a few."""


def lasting(kind: Kind, gives: str) -> Kind:
    """The kind as one that holds for a while, and reads as something that is had or given."""
    return kind._replace(has_duration=True, stays=True, phrases=(f"has {gives}", f"gives {{whom}} {gives}"))


KINDS = {
    "harm": Kind("Harm", "harm_type", "Damage", has_dice=True, helps=False),
    "heal": Kind("Heal", amount="Health restored", has_dice=True),
    "condition": Kind("Give a condition", "condition", has_duration=True, helps=False),
    "cure": Kind("End a condition", "condition"),
    "modifier": Kind("Modifier", "modifier", "Bonus, or a negative penalty", has_duration=True, stays=True),
    "reroll": Kind("Reroll a failure", "roll", has_duration=True, stays=True),
    "push": Kind("Push", amount="Squares", helps=False),
    "extra_action": Kind("Extra action"),
    "summon": Kind("Summon", "creature", "How many", has_dice=True, has_duration=True),
    "form": Kind("Change form", "creature", has_duration=True),
    "remind": Kind("Remind the GM"),
}
