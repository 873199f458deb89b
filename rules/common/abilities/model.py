"""What an ability is made of: when, on whom, what, for how long and how often."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_ABILITIES = 12
"""Of one sheet, entry or condition."""
MOST_MINUTES = 525_600
"""The longest that anything lasts on the clock: a year."""
MOST_EFFECTS = 12
MOST_FEET = 500

When = Literal[
    "always", "use", "action", "reaction", "hit", "wounding_hit", "being_hit",
    "round", "below", "falling", "ally_falling"
]  # fmt: skip
"""With "use", the system's own procedure for the entry (casting, drinking, declaring) brings it about."""
Prompt = Literal["attacked", "being_hit", "ally_being_hit"]
Reach = Literal["self", "target", "allies", "enemies", "area"]
"""A trigger's "target" is the other party to it: whoever was hit, struck the blow or fell."""
Shape = Literal["burst", "cone", "line"]
Showing = Literal["", "double", "highest", "lowest"]
Ending = Literal["now", "rounds", "fight", "minutes", "rest", "roll", "never"]
Renewal = Literal["round", "fight", "rest", "long_rest", "day"]

Key = Annotated[str, Meta(max_length=80)]
Feet = Annotated[int, Meta(ge=0, le=MOST_FEET)]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Save(Part, frozen=True):
    """One of the system's own checks, made to resist an ability or to be rid of a condition."""

    skill: Key
    difficulty: int


class Duration(Part, frozen=True):
    """With "now", a condition lasts as its own rule says, a modifier for this round, and a summons for good."""

    ends: Ending = "now"
    count: Annotated[int, Meta(ge=0, le=MOST_MINUTES)] = 0
    """Of rounds, the present one among them, or of minutes."""
    save: Save | None = None
    """For one that ends by a roll, which is made as each round begins, and at each rest."""
    in_a_fight: Annotated[int, Meta(ge=0, le=MOST_MINUTES)] = 0
    """For one that lasts for minutes: the rounds that it has left once a fight begins. 0 sets no limit."""


class Effect(Part, frozen=True):
    does: Key
    """A key of the system's `abilities.kinds`."""
    about: Key = ""
    """What the kind needs named: a type of harm, a condition, a roll or figure, or a foe of the catalogue."""
    amount: Annotated[int, Meta(ge=-999, le=999)] = 0
    dice: Annotated[str, Meta(max_length=100)] = ""
    """Rolled, and added to `amount`."""
    lasts: Duration = Duration()
    on_self: bool = False
    """Whether it falls on the user, whoever the rest of the ability falls on."""
    words: Annotated[str, Meta(max_length=300)] = ""
    """A reminder's."""


class Ability(Part, frozen=True):
    name: Annotated[str, Meta(max_length=60)] = ""
    """On an entry it may be empty, and is then the entry's."""
    when: When = "always"
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)] = ()

    reacts_to: Prompt = "being_hit"
    share: Annotated[int, Meta(ge=1, le=99)] = 50
    """For "below": the percentage of health at or under which it happens."""
    dice_show: Showing = ""
    """What the roll at hand must show: all its dice alike, all at their highest, or all at their lowest."""
    only_while: Key = ""
    unless: Key = ""
    """This and `only_while` name a condition of the user's."""
    when_down: bool = False
    """Whether it goes on while its user is down, short of dead."""

    on: Reach = "self"
    range: Feet = 0
    """To a target, to the farthest ally or enemy, or to a burst's centre. 0 is a touch, or a burst around the user."""
    shape: Shape = "burst"
    size: Feet = 0
    """A burst's radius, or the length of a cone or a line."""
    save: Save | None = None
    halves: bool = False
    """Whether someone who resists still takes half of the harm."""

    uses: Annotated[int, Meta(ge=0, le=99)] = 0
    """0 for no limit."""
    renews: Renewal = "fight"
    every: Annotated[int, Meta(ge=1, le=99)] = 1
    """It can be used once in this many rounds. 1 sets no limit."""
    stopped_by: Key = ""
    """A type of damage. Once its user has taken any, it does nothing until the next round is over."""


Abilities = Annotated[tuple[Ability, ...], Meta(max_length=MOST_ABILITIES, extra={"hidden": True})]
"""They have an editor of their own, so the forms that are made from fields leave them out."""


def is_constant(ability: Ability) -> bool:
    """Whether it holds for its bearer whatever the board is like."""
    return ability.when == "always" and ability.on == "self" and not (ability.only_while or ability.unless)


def is_live(ability: Ability) -> bool:
    """Whether the shared rules must look out for it."""
    return ability.when != "use" and not is_constant(ability)


def needs_watching(ability: Ability) -> bool:
    return ability.when in ("always", "below", "falling", "ally_falling")


class ActiveEffect(Part, frozen=True):
    """Something that is on a combatant for a while: a condition, a modifier, or what an aura or a house rule grants."""

    name: Annotated[str, Meta(max_length=60)]
    condition: Key = ""
    """If it is a condition, its key: one of the system's, which this only times, or the id of one of the GM's own."""
    icon: Key = ""
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)] = ()
    abilities: Abilities = ()
    lasts: Duration = Duration("never")
    """Its count is what is left."""
    by: Key = ""
    """The id of whoever brought it about."""
    granted: bool = False
    """Whether it comes of an aura or a house rule, and so is never written to a sheet."""
    until: Annotated[int, Meta(ge=0)] = 0
    """For one that lasts for minutes, the clock at its end."""
    began: Annotated[int, Meta(ge=0)] = 0
    """The round in which it was given."""
    kept_up: bool = False
    """Whether it ends when the spell of its name is no longer kept up by whoever brought it about."""

    @property
    def is_aura(self) -> bool:
        return self.granted and bool(self.by)


class Spent(Part, frozen=True):
    """How much of a limited ability has been used."""

    name: Annotated[str, Meta(max_length=60)]
    count: Annotated[int, Meta(ge=0, le=999)] = 0
    renews: Renewal = "fight"
    waits: Annotated[int, Meta(ge=0, le=99)] = 0
    """The rounds that must begin before it is ready again."""
    day: Annotated[int, Meta(ge=0)] = 0
    """For uses that come back each day, the one on which these were made."""

    def counts_on(self, day: int) -> bool:
        return self.renews != "day" or self.day == day


MOST_ACTIVE = 40
ActiveEffects = Annotated[tuple[ActiveEffect, ...], Meta(max_length=MOST_ACTIVE, extra={"hidden": True})]
SpentUses = Annotated[tuple[Spent, ...], Meta(max_length=200, extra={"hidden": True})]
