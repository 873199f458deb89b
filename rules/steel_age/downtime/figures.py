"""The figures that paths and abilities raise between fights (SA-110, SA-111)."""

from collections.abc import Iterable

from rules.engine.rolls import Modifiers, add_up
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import added_to
from rules.steel_age.sheet.paths import path_bonus


def own_figure(fighter: Fighter, subject: str) -> Modifiers:
    return path_bonus(fighter.sheet.paths, subject) + added_to(fighter, subject)


def party_figure(party: Iterable[Fighter], subject: str) -> Modifiers:
    """The best among those who are up and have any. Two people's don't add up."""
    figures = [own_figure(one, subject) for one in party if one.is_up]
    return max(filter(None, figures), key=add_up, default=())
