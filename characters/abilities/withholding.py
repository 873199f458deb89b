"""What only a GM may read of a sheet is left out of a player's file, and put back as it comes in."""

from collections.abc import Callable
from typing import Any

from campaigns.models import Campaign
from rules.common.abilities.own_condition import OwnCondition
from rules.common.comments import without_any_comments, without_comments
from rules.common.documents import plain
from rules.common.setup import Document

_NAMING_A_FOE = ("summon", "form")


def _each_part(value: Any, change: Callable[[Document], Document]) -> Any:
    if isinstance(value, dict):
        return change({key: _each_part(part, change) for key, part in value.items()})
    return [_each_part(part, change) for part in value] if isinstance(value, list | tuple) else value


def _told(part: Document) -> Document:
    """An effect without a reminder's words, or the foe that it calls."""
    if "does" not in part:
        return part
    secrets = ("words", "about") if part["does"] in _NAMING_A_FOE else ("words",)
    return {key: value for key, value in part.items() if key not in secrets}


def _conditions(campaign: Campaign) -> dict[str, Any]:
    return {one.slug: one.entry for one in campaign.catalogue.filter(kind=OwnCondition.kind)}


def for_a_player(campaign: Campaign, sheet: Document) -> Document:
    """A condition whose entry has been deleted may have been a secret one."""
    readable = {id for id, one in _conditions(campaign).items() if not one.is_secret}

    def withhold(part: Document) -> Document:
        is_secret = "abilities" in part and "name" in part and part.get("condition", "") not in {"", *readable}
        return part | {"abilities": []} if is_secret else _told(part)

    withheld: Document = _each_part(without_any_comments(sheet), withhold)
    return withheld


def restored(campaign: Campaign, sheet: Document) -> Document:
    """Entries and conditions that are this catalogue's, but for what was withheld, are made whole."""
    conditions = _conditions(campaign)
    known = dict(campaign.catalogue.exclude(kind="foe").values_list("slug", "document"))

    def restore(part: Document) -> Document:
        condition, id = part.get("condition"), part.get("id")
        if isinstance(condition, str) and condition in conditions and "name" in part:
            return part | {"abilities": plain(conditions[condition].abilities)}
        entry = known.get(id, {}) if isinstance(id, str) else {}
        if (text := entry.get("text")) and without_comments(text) == part.get("text"):
            part = part | {"text": text}
        whole = entry.get("abilities")
        return part | {"abilities": whole} if whole and _each_part(whole, _told) == part.get("abilities") else part

    whole_sheet: Document = _each_part(sheet, restore)
    return whole_sheet
