"""The GM's own skills on a sheet: their fields, and how they are listed."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from campaigns.models import Campaign
from characters.house_rules import own_skills_of
from rules.common.fields import Section
from rules.common.outright import narrowed
from rules.common.own_skills import own_skill


def added_skills(campaign: Campaign, sheet: Any) -> list[str]:
    """The campaign's, and any others that this sheet has trained, which may have come with it from elsewhere."""
    checks = campaign.system.checks
    trained = [key for key in checks.trained_skills(sheet) if own_skill(key) and key in checks.skills]
    return list(dict.fromkeys([*own_skills_of(campaign), *trained]))


def with_added_skills(
    campaign: Campaign, sheet: Any, sections: Sequence[Section], is_foe: bool = False
) -> list[Section]:
    """Their fields follow those of the book's skills. Paths start at the whole document."""
    checks = campaign.system.checks
    fields = [field for key in added_skills(campaign, sheet) for field in checks.training_fields(key)]
    fields = [replace(one if is_foe else narrowed(one), path=f"sheet.{one.path}") for one in fields]

    def extended(section: Section) -> Section:
        group, own = fields[0].path.rpartition(".")[0], list(section.fields)
        last = max((place for place, one in enumerate(own) if one.path.startswith(f"{group}.")), default=len(own))
        return replace(section, fields=[*own[: last + 1], *fields, *own[last + 1 :]])

    return [extended(one) if fields and one.key == checks.training_section else one for one in sections]


def listed_skills(campaign: Campaign, sheet: Any) -> list[dict[str, str]]:
    checks = campaign.system.checks
    return [
        {"key": key, "name": checks.skills[key], "words": standing[0], "figure": standing[1]}
        for key in added_skills(campaign, sheet)
        if (standing := checks.standing_in(sheet, key))
    ]
