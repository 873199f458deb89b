"""A campaign's weapons, Workings, foes and the like. A sheet holds copies, which an edit here brings up to date."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.text import slugify

from campaigns import log
from campaigns.models import Campaign, Member
from characters import editing
from characters.models import CatalogueEntry
from characters.sections import entry_fields
from rules.common.documents import Changes, changed, plain, value_at
from rules.common.entries import Creature, Entry
from rules.common.setup import Document
from rules.engine.errors import Illegal

MAX_ENTRIES = 25_000


def add_starter_entries(campaign: Campaign) -> None:
    CatalogueEntry.objects.bulk_create(
        CatalogueEntry(
            campaign=campaign, kind=entry.kind, slug=entry.id, name=entry.name, document=plain(entry), is_starter=True
        )
        for entry in campaign.system.starter_entries()
    )


def entries_of(campaign: Campaign, kinds: Iterable[str]) -> list[Entry]:
    return [stored.entry for stored in campaign.catalogue.filter(kind__in=kinds)]


def new_slug(name: str) -> str:
    return f"{slugify(name)[:40]}-{secrets.token_hex(3)}"


def save(gm: Member, entry: Entry) -> None:
    save_all(gm, [entry])


def save_all(gm: Member, entries: Iterable[Entry]) -> None:
    """Store entries. Each replaces the one with its id, if there is one."""
    campaign, by_id = gm.campaign, {entry.id: entry for entry in entries}
    known = set(campaign.catalogue.values_list("slug", flat=True))
    if len(known | by_id.keys()) > MAX_ENTRIES:
        raise Illegal(f"The catalogue has a limit of {MAX_ENTRIES:,} entries, and holds {len(known):,}.")
    CatalogueEntry.objects.bulk_create(
        (
            CatalogueEntry(campaign=campaign, kind=entry.kind, slug=entry.id, name=entry.name, document=plain(entry))
            for entry in by_id.values()
        ),
        batch_size=500,
        update_conflicts=True,
        unique_fields=["campaign", "slug"],
        update_fields=["kind", "name", "document", "is_starter", "folded_text"],
    )
    if held := [entry for entry in by_id.values() if not isinstance(entry, Creature)]:
        _refresh_copies(gm, held)


def _refresh_copies(gm: Member, entries: Sequence[Entry]) -> None:
    campaign, edited = gm.campaign, {(entry.kind, entry.id): plain(entry) for entry in entries}
    cause = f"{entries[0].name if len(entries) == 1 else 'Gear'} was edited in the catalogue"
    # `write` goes past an open fight, which keeps the copy that it began with.
    for character in campaign.characters.all():
        changes = _refreshed(campaign, character.document, edited)
        if changes and not character.stage and (problems := editing.new_problems(character, changes)):
            text = f"{cause}, so {character.name}'s sheet now breaks a rule. {' '.join(problems.values())}"
            log.note(campaign, text, tone="ruling", secret=True)
        editing.write(character, changes, gm, cause)
    ids = {entry.id for entry in entries}
    for creature in campaign.catalogue.filter(document__has_key="sheet"):
        if _holds(creature.document["sheet"], ids) and (changes := _refreshed(campaign, creature.document, edited)):
            creature.document = changed(creature.document, changes)
            creature.save()


def _holds(part: Any, ids: set[str]) -> bool:
    """Whether a document mentions any of these ids. It spares working out the sections of thousands of foes."""
    if isinstance(part, dict):
        return (isinstance(id := part.get("id"), str) and id in ids) or _holds(list(part.values()), ids)
    return isinstance(part, list) and any(_holds(item, ids) for item in part)


def _refreshed(campaign: Campaign, holder: Document, edited: Mapping[tuple[str, str], Document]) -> Changes:
    changes = {}
    for field in entry_fields(campaign.system, holder):
        held = value_at(holder, field.path)
        copies = [
            edited.get((field.source, copy["id"]), copy) for copy in (held or [] if field.many else [held]) if copy
        ]
        if copies and (fresh := copies if field.many else copies[0]) != held:
            changes[field.path] = fresh
    return changes
