"""A campaign's fights as its memory holds them, so that a move reads nothing from the database."""

from copy import copy

from campaigns import bulk
from campaigns.memory import attached, writes_to, writes_to_columns
from campaigns.models import Campaign
from characters import roster
from characters.models import CatalogueEntry, Character
from play.models import Fight, Revision

_FIGHTS, _SEATS = writes_to(Fight), writes_to(Fight.characters.through)
_OPEN = writes_to_columns(Fight, "is_open", "name")
RESOLVER = _FIGHTS | _SEATS | writes_to(Character, Campaign, CatalogueEntry)
_COLUMNS = [field.attname for field in Fight._meta.concrete_fields if not field.primary_key]
# Plain SQL, since every other process that has one of its sockets reads these after each move.
_FIGHT = "SELECT * FROM play_fight WHERE campaign_id = %s AND id = %s"
_REVISION = "SELECT * FROM play_revision WHERE id = %s"


def _copy(fight: Fight, campaign: Campaign | None) -> Fight:
    twin = attached(fight, campaign)
    twin.ahead, twin.kept_dice = copy(fight.ahead), copy(fight.kept_dice)
    return twin


def fight(campaign: Campaign, id: int) -> Fight | None:
    """With its head. Revisions never change."""

    def query() -> Fight | None:
        found = next(iter(Fight.objects.raw(_FIGHT, [campaign.pk, id])), None)
        if found:
            found.head = next(iter(Revision.objects.raw(_REVISION, [found.head_id])), None)
        return found

    known = campaign.memory.get(("fight", id), _FIGHTS, query)
    return _copy(known, campaign) if known else None


def open_fights(campaign: Campaign) -> list[tuple[int, str]]:
    """Their ids and names."""

    def query() -> list[tuple[int, str]]:
        return list(campaign.fights.filter(is_open=True).values_list("pk", "name"))

    return campaign.memory.get("open fights", _OPEN, query)


def open_in_places(campaign: Campaign) -> dict[int, int]:
    """The ids of fights that have broken out and not ended, by their encounters' ids."""

    def query() -> dict[int, int]:
        return dict(campaign.fights.filter(is_open=True, is_in_place=True).values_list("encounter", "pk"))

    return campaign.memory.get("fights in places", _OPEN, query)


def characters_in(fight: Fight) -> list[Character]:
    def query() -> set[int]:
        return set(fight.characters.values_list("pk", flat=True))

    seated = fight.campaign.memory.get(("seated", fight.pk), _SEATS, query)
    return roster.matching(fight.campaign, lambda character: character.pk in seated)


def save_move(fight: Fight, head: Revision) -> None:
    """Write only the columns that differ, since a large map would otherwise be stored again with every move."""
    memory, fight.head = fight.campaign.memory, head
    stored = memory.peek(("fight", fight.pk))
    changed = [name for name in _COLUMNS if not stored or getattr(stored, name) != getattr(fight, name)]
    if changed == ["head_id"]:
        bulk.update(Fight, "head", [(head.pk, fight.pk)])
    else:
        fight.save(update_fields=changed)
    memory.put(("fight", fight.pk), _FIGHTS, _copy(fight, None))
