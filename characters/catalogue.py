"""A campaign's weapons, Workings, foes and the like. Sheets and things hold copies, which an edit here updates."""

import secrets
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec
from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.text import slugify

from campaigns import bulk, log
from campaigns.models import Campaign, Member
from campaigns.pictures import of_foes
from characters import editing, house_rules
from characters.belongings import holders
from characters.belongings.stacks import refreshed_things
from characters.models import CatalogueEntry
from characters.sections import entry_fields
from rules.common.abilities.adopting import as_now_written
from rules.common.abilities.model import ActiveEffect
from rules.common.abilities.own_condition import OwnCondition
from rules.common.documents import Changes, changed, plain, typed, value_at
from rules.common.entries import Creature, Entry, Foe
from rules.common.folding import fold
from rules.common.house_entries import HouseRule, OwnSkill
from rules.common.setup import Document
from rules.engine.errors import Illegal
from rules.registry import AnySystem

MAX_ENTRIES = 25_000
DELETED = "deleted-entry"
"""The kind of record, among the acts."""
_ACTIVE = "sheet.vitals.active"
_NEVER_HELD = Creature, HouseRule, OwnSkill
_COLUMNS = ["campaign", "slug", "kind", "name", "document", "is_starter", "folded_text", "is_deleted"]
_STORING = bulk.inserting(CatalogueEntry, _COLUMNS, replacing_by=["campaign", "slug"])
_REFRESHING = bulk.updating(CatalogueEntry, "document")


def add_starter_entries(campaign: Campaign) -> None:
    _add_starters(campaign, campaign.system.starters)


def add_new_starters(campaign: Campaign, ids: Iterable[str]) -> None:
    """For a campaign of an earlier release. Where the GM has made their own of that name, theirs stands alone."""
    entries = [campaign.system.starters[id] for id in ids]
    # Deleted ones too, or a starter of the same id would be written over one.
    held = campaign.catalogue(manager="objects").values_list("slug", "name") if entries else ()
    taken = {word for slug, name in held for word in (slug, name.casefold())}
    _add_starters(campaign, [entry.id for entry in entries if taken.isdisjoint((entry.id, entry.name.casefold()))])


def _add_starters(campaign: Campaign, ids: Iterable[str]) -> None:
    _STORING.run([[campaign.pk, *_starter_row(campaign.system, id)[1:]] for id in dict.fromkeys(ids)])


@cache
def _starter_row(system: AnySystem, id: str) -> bulk.Encoded:
    """Encoding some hundreds of entries would be most of the cost of making a campaign."""
    entry = system.starters[id]
    row = CatalogueEntry(kind=entry.kind, slug=id, name=entry.name, document=plain(entry))
    return _STORING.encode([(0, id, row.kind, row.name, row.document, True, fold(row.searched_text), False)])[0]


def entries_of(campaign: Campaign, kinds: Iterable[str]) -> list[Entry]:
    return [stored.entry for stored in campaign.catalogue.filter(kind__in=kinds)]


def foes_pictures(campaign: Campaign) -> Iterable[str]:
    return campaign.catalogue(manager="objects").filter(kind=Foe.kind).values_list(KT("document__picture"), flat=True)


of_foes.IN_USE.append(foes_pictures)


def new_slug(name: str) -> str:
    return f"{slugify(name)[:40]}-{secrets.token_hex(3)}"


def save(gm: Member, entry: Entry) -> None:
    save_all(gm, [entry])


def save_all(gm: Member, entries: Iterable[Entry]) -> None:
    PreparedSave(gm.campaign, entries).store(gm)


class PreparedSave:
    """Entries to store, each in place of the one with its id. Make it before the lock if they may be many."""

    def __init__(self, campaign: Campaign, entries: Iterable[Entry]) -> None:
        self.entries = list({entry.id: entry for entry in entries}.values())
        self._held = {(one.kind, one.id): plain(one) for one in self.entries if not isinstance(one, _NEVER_HELD)}
        self._ids = {id for _, id in self._held}
        made = [CatalogueEntry(kind=one.kind, slug=one.id, name=one.name, document=plain(one)) for one in self.entries]
        for row in made:
            row.document = self._with_fresh_copies(campaign, row.document) or row.document
        self._rows = _STORING.encode(
            (campaign.pk, row.slug, row.kind, row.name, row.document, False, fold(row.searched_text), False)
            for row in made
        )
        self._worked_out: dict[tuple[int, str], list[bulk.Encoded]] = {}
        """By a creature's id and stored text, so that one edited meanwhile is worked out again."""
        self._refreshed_creatures(campaign)

    def store(self, gm: Member) -> None:
        campaign = gm.campaign
        known = set(campaign.catalogue.order_by().values_list("slug", flat=True))
        if len(known.union(entry.id for entry in self.entries)) > MAX_ENTRIES:
            raise Illegal(f"The catalogue has a limit of {MAX_ENTRIES:,} entries, and holds {len(known):,}.")
        house_rules.check_room(campaign, self.entries)
        self._set_deleted_aside(campaign)
        _REFRESHING.run(self._refreshed_creatures(campaign))
        _STORING.run(self._rows)
        if self._held:
            self._refresh_characters(gm)

    def _set_deleted_aside(self, campaign: Campaign) -> None:
        """A deleted entry whose id is wanted takes a new one, so that it can still be restored."""
        arriving = {entry.id: entry for entry in self.entries}
        deleted = campaign.catalogue(manager="objects").filter(is_deleted=True, is_starter=False)
        for row in deleted.filter(slug__in=arriving.keys() & set(deleted.values_list("slug", flat=True))):
            if row.entry != arriving[row.slug]:
                old, row.slug = row.slug, new_slug(row.name)
                row.document["id"] = row.slug
                row.save()
                campaign.changes.filter(kind=DELETED, record=old).update(record=row.slug)

    def _with_fresh_copies(self, campaign: Campaign, document: Document) -> Document | None:
        """A creature's document, if any copy on its sheet changes."""
        if not (self._ids and holds(document.get("sheet"), self._ids)):
            return None
        changes = _refreshed(campaign, document, self._held)
        return changed(document, changes) if changes else None

    def _refreshed_creatures(self, campaign: Campaign) -> list[bulk.Encoded]:
        if not self._held:
            return []
        kinds = [kind.kind for kind in campaign.system.entry_types if issubclass(kind, Creature)]
        stored = campaign.catalogue(manager="objects").filter(kind__in=kinds).order_by()
        replaced, rows = {entry.id for entry in self.entries}, []
        for pk, slug, text in stored.values_list("pk", "slug", Cast("document", TextField())):
            if slug not in replaced:
                if (pk, text) not in self._worked_out:
                    fresh = self._with_fresh_copies(campaign, msgspec.json.decode(text))
                    self._worked_out[pk, text] = _REFRESHING.encode([(fresh, pk)] if fresh else [])
                rows += self._worked_out[pk, text]
        return rows

    def _refresh_characters(self, gm: Member) -> None:
        campaign, (first, *others) = gm.campaign, self._held.values()
        cause = f"{'Gear' if others else first['name']} was edited in the catalogue"
        # The catalogue is no part of any act, so the sheets' copies can't go back without it.
        with campaign.act.adding_to(None) as writer:
            writer.entitle(cause, secret=bool(first.get("is_hidden")))
            writer.keep_for_reading()
            for character in campaign.characters.all():
                if not (changes := _refreshed(campaign, character.document, self._held)):
                    continue
                if not character.stage and (problems := editing.new_problems(character, changes)):
                    text = f"{cause}, so {character.name}'s sheet now breaks a rule. {' '.join(problems.values())}"
                    log.note(campaign, text, tone="ruling", secret=True)
                # `write` goes past an open fight, which keeps the copy that it began with.
                editing.write(character, changes)
            for holder in campaign.holders.all():
                if (things := refreshed_things(holder.document["things"], self._held)) != holder.document["things"]:
                    holders.write(holder, {"things": things})


def holds(part: Any, ids: set[str]) -> bool:
    """Whether a document mentions any of these ids. It spares working out the sections of thousands of foes."""
    if isinstance(part, dict):
        return (isinstance(id := part.get("id"), str) and id in ids) or holds(list(part.values()), ids)
    return isinstance(part, list) and any(holds(item, ids) for item in part)


def with_copies_of(campaign: Campaign, creature: Document, edited: Mapping[tuple[str, str], Document]) -> Document:
    """A creature whose sheet holds these entries, by kind and id, in place of its own copies."""
    return changed(creature, _refreshed(campaign, creature, edited))


def _refreshed(campaign: Campaign, holder: Document, edited: Mapping[tuple[str, str], Document]) -> Changes:
    changes = {}
    for field in entry_fields(campaign.system, holder):
        held = value_at(holder, field.path)
        copies = [_fresh_copy(copy, field.source, edited) for copy in (held or [] if field.many else [held]) if copy]
        if copies and (fresh := copies if field.many else copies[0]) != held:
            changes[field.path] = fresh
    if (things := holder["sheet"].get("things")) and (fresh_things := refreshed_things(things, edited)) != things:
        changes["sheet.things"] = fresh_things
    if (active := value_at(holder, _ACTIVE)) and (fresh_active := _fresh_conditions(active, edited)) != active:
        changes[_ACTIVE] = fresh_active
    return changes


def _fresh_conditions(active: list[Document], edited: Mapping[tuple[str, str], Document]) -> list[Document]:
    own = tuple(typed(one, OwnCondition).as_given for (kind, _), one in edited.items() if kind == OwnCondition.kind)
    return [plain(as_now_written(typed(one, ActiveEffect), own)) for one in active] if own else active


def _fresh_copy(copy: Document, kind: str, edited: Mapping[tuple[str, str], Document]) -> Document:
    """A copy in a gear slot keeps its own name, price and note."""
    fresh = edited.get((kind, copy["id"]), copy)
    return fresh | {"own": copy["own"]} if "own" in copy else fresh
