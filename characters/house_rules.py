"""What a campaign has added to the book, read from its catalogue."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from campaigns.memory import writes_to
from campaigns.models import Campaign
from characters.models import CatalogueEntry
from rules.common.abilities.own_condition import OwnCondition
from rules.common.abilities.sheet import VitalsWithEffects
from rules.common.entries import Entry
from rules.common.house_entries import HOUSE_TYPES, HouseRule, OwnSkill
from rules.common.house_rules import HouseRules
from rules.common.sides import Side
from rules.engine.errors import Illegal

MOST_OF_A_KIND = 200
MOST_STANDING = 24
CATALOGUE = writes_to(CatalogueEntry)
_KINDS = [kind.kind for kind in HOUSE_TYPES]


class Additions(NamedTuple):
    rules: list[HouseRule]
    skills: list[OwnSkill]
    for_boards: HouseRules


def _entries(campaign: Campaign) -> list[Entry]:
    return [stored.entry for stored in campaign.catalogue.filter(kind__in=_KINDS)]


def additions_of(campaign: Campaign) -> Additions:
    def read() -> Additions:
        entries = _entries(campaign)
        rules = [one for one in entries if isinstance(one, HouseRule)]
        # A skill that rests on something which this game lacks can only have come from a file.
        checks = campaign.system.checks
        skills = [one for one in entries if isinstance(one, OwnSkill) and one.key in checks.skills]
        for_boards = HouseRules(
            tuple(one.as_given for one in entries if isinstance(one, OwnCondition)),
            tuple(standing for rule in rules for standing in rule.standing),
            tuple(dict.fromkeys(one.key for one in skills)),
        )
        return Additions(rules, skills, for_boards)

    return campaign.memory.get("additions to the book", CATALOGUE, read)


def under_house_rules(campaign: Campaign, sheet: Any, side: Side, gm: bool) -> Any:
    """The sheet with the standing abilities that its side is given. It is for showing figures, never for saving."""
    known = [one for rule in additions_of(campaign).rules if gm or not rule.is_secret for one in rule.standing]
    vitals, granted = getattr(sheet, "vitals", None), HouseRules(standing=tuple(known)).granted_to(side)
    if not (granted and isinstance(vitals, VitalsWithEffects)):
        return sheet
    return replace(sheet, vitals=replace(vitals, active=(*granted, *vitals.active)))


def own_skills_of(campaign: Campaign) -> dict[str, str]:
    """Names by key."""
    return {one.key: one.name for one in additions_of(campaign).skills}


def skills_of(campaign: Campaign) -> dict[str, str]:
    """All that a check, a lock or a save can ask for."""
    return {**campaign.system.checks.skills, **own_skills_of(campaign)}


def check_room(campaign: Campaign, entries: Iterable[Entry]) -> None:
    """Refuse entries that would be more than every fight should have to carry."""
    if not (arriving := {one.id: one for one in entries if one.kind in _KINDS}):
        return
    after: Sequence[Entry] = list(({one.id: one for one in _entries(campaign)} | arriving).values())
    for plural, count in Counter(one.plural for one in after).items():
        if count > MOST_OF_A_KIND:
            raise Illegal(f"{plural} have a limit of {MOST_OF_A_KIND}, and that would make {count}.")
    if (standing := sum(len(one.abilities) for one in after if isinstance(one, HouseRule))) > MOST_STANDING:
        raise Illegal(f"House rules can give {MOST_STANDING} abilities in all, and that would make {standing}.")
