"""Reading and writing holders. Their coin and things change by `move`."""

import secrets
from collections.abc import Collection, Mapping

from campaigns import memory
from campaigns.acts.kinds import RecordKind, register
from campaigns.models import Campaign, Member
from characters.belongings.models import Contents, Holder
from characters.ledger import PARTY
from rules.common.documents import Changes, changed, plain, typed
from rules.common.setup import Document
from rules.engine.errors import Illegal, Stale

MAX_HOLDERS = 5000
_HOLDERS = memory.writes_to(Holder)


def empty_document(kind: str, name: str, details: Document | None = None) -> Document:
    document: Document = plain(Contents(name[:100], kind, 0, {}, details or {}))
    return document


def find(campaign: Campaign, key: str) -> Holder | None:
    """The party always has a holder, though it has no row until something is put in it."""
    query = Holder.objects.filter(campaign=campaign.pk, key=key)
    found = memory.rows(campaign, ("holder", key), _HOLDERS, lambda: query)
    if not found and key == PARTY:
        return Holder(campaign=campaign, key=PARTY, kind=PARTY, document=empty_document(PARTY, "The party"))
    return next(iter(found), None)


def get(campaign: Campaign, key: str) -> Holder:
    if holder := find(campaign, key):
        return holder
    raise Stale("That is no longer there.")


def party(campaign: Campaign) -> Holder:
    """The party's purse and stash."""
    return get(campaign, PARTY)


def of_kind(campaign: Campaign, kind: str) -> list[Holder]:
    query = Holder.objects.filter(campaign=campaign.pk, kind=kind)
    return memory.rows(campaign, ("holders", kind), _HOLDERS, lambda: query)


def create(campaign: Campaign, kind: str, name: str, key: str = "", details: Document | None = None) -> Holder:
    """An empty holder."""
    if campaign.holders.count() >= MAX_HOLDERS:
        raise Illegal(f"This campaign has reached its limit of {MAX_HOLDERS:,} shops, containers and piles of loot.")
    key, document = key or f"h{secrets.token_hex(5)}", empty_document(kind, name, details)
    holder = Holder.objects.create(campaign=campaign, key=key, kind=kind, document=document)
    campaign.act.changed(HOLDER, key, None, document)
    return holder


def write(holder: Holder, changes: Changes) -> None:
    """Change a holder by paths, such as `name` or `details.is_shown`. Only `move` changes its coin and things."""
    stored = get(holder.campaign, holder.key)
    before, stored.document = stored.document, plain(typed(changed(stored.document, changes), Contents))
    if stored.document != before:
        stored.save()
        holder.campaign.act.changed(HOLDER, holder.key, before, stored.document)
    holder.document = stored.document


def delete(holder: Holder) -> None:
    """Whatever it still holds goes with it."""
    stored = get(holder.campaign, holder.key)
    stored.delete()
    holder.campaign.act.changed(HOLDER, holder.key, stored.document, None)


class HolderKind(RecordKind):
    name = "holder"
    amounts = ("coins",)
    stacks = ("things",)

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return {key: holder.document for key in keys if (holder := find(campaign, key))}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        for key, document in documents.items():
            if document is None:
                by.campaign.holders.filter(key=key).delete()
            else:
                contents = typed(document, Contents)
                columns = {"kind": contents.kind, "document": plain(contents)}
                Holder.objects.update_or_create(columns, campaign=by.campaign, key=key)

    def name_of(self, campaign: Campaign, key: str) -> str:
        return holder.name if (holder := find(campaign, key)) else "Something gone"


HOLDER = register(HolderKind())
