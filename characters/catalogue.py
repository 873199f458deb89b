"""A campaign's weapons, Workings, foes and the like. A sheet holds copies, which an edit here brings up to date."""

import secrets
from collections.abc import Iterable

from django.utils.text import slugify

from campaigns.models import Campaign, Member
from characters import editing
from characters.models import CatalogueEntry
from characters.sections import entry_fields
from rules.common.documents import Changes, changed, plain, value_at
from rules.common.entries import Entry, Foe, ReadyMade
from rules.common.setup import Document
from rules.engine.errors import Illegal

MAX_ENTRIES = 10_000


def stock(campaign: Campaign) -> None:
    CatalogueEntry.objects.bulk_create(
        CatalogueEntry(
            campaign=campaign, kind=entry.kind, slug=entry.id, name=entry.name, document=plain(entry), is_starter=True
        )
        for entry in campaign.system.starter_entries()
    )


def entries_of(campaign: Campaign, kinds: Iterable[str]) -> list[Entry]:
    return [stored.entry for stored in campaign.catalogue.filter(kind__in=kinds)]


def search(campaign: Campaign, kinds: Iterable[str], words: str) -> list[CatalogueEntry]:
    wanted = words.casefold().split()
    found = campaign.catalogue.filter(kind__in=kinds)
    return [stored for stored in found if not wanted or all(word in _searchable(stored) for word in wanted)]


def _searchable(stored: CatalogueEntry) -> str:
    entry = stored.entry
    return f"{entry.name} {entry.text} {entry.summary} {entry.grade if isinstance(entry, Foe) else ''}".casefold()


def new_slug(name: str) -> str:
    return f"{slugify(name)[:40]}-{secrets.token_hex(3)}"


def save(gm: Member, entry: Entry) -> None:
    campaign, document = gm.campaign, plain(entry)
    if campaign.catalogue.exclude(slug=entry.id).count() >= MAX_ENTRIES:
        raise Illegal(f"The catalogue has its limit of {MAX_ENTRIES} entries.")
    stored = {"kind": entry.kind, "name": entry.name, "document": document, "is_starter": False}
    campaign.catalogue.update_or_create(slug=entry.id, defaults=stored)
    if isinstance(entry, (Foe, ReadyMade)):
        return
    # `write` goes past an open fight, which keeps the copy that it began with.
    for character in campaign.characters.all():
        editing.write(
            character, _refreshed(campaign, character.document, entry), gm, f"{entry.name} was edited in the catalogue"
        )
    for creature in campaign.catalogue.filter(document__has_key="sheet"):
        if changes := _refreshed(campaign, creature.document, entry):
            creature.document = changed(creature.document, changes)
            creature.save()


def _refreshed(campaign: Campaign, holder: Document, edited: Entry) -> Changes:
    changes, entry = {}, plain(edited)
    for field in (field for field in entry_fields(campaign.system, holder) if field.source == edited.kind):
        held = value_at(holder, field.path)
        copies = [
            entry if copy["id"] == entry["id"] else copy for copy in (held or [] if field.many else [held]) if copy
        ]
        if copies and (fresh := copies if field.many else copies[0]) != held:
            changes[field.path] = fresh
    return changes
