"""A whole catalogue as JSON, or as its own CSV."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Struct

from campaigns.models import Campaign
from campaigns.pictures import of_foes
from characters.catalogue import MAX_ENTRIES
from files.spreadsheets import column_mapping, file_types
from files.spreadsheets.import_preview import read as read_rows
from rules.common import file_checks
from rules.common.documents import plain, typed
from rules.common.entries import Creature, Entry, Foe
from rules.common.folding import fold
from rules.common.setup import Document
from rules.engine.errors import Illegal, Malformed
from rules.engine.upgrading import Versions, holds
from rules.registry import AnySystem

FORMAT = 1
MAX_BYTES = 100 * file_checks.MB


class CatalogueFile(Struct, kw_only=True, forbid_unknown_fields=True):
    steelage: str = "catalogue"
    version: int = FORMAT
    system: str
    versions: Versions = Versions()
    entries: list[Annotated[Document, holds("entry with its kind")]]
    """Each with its `kind`."""
    pictures: dict[str, bytes] = {}
    """The foes' own, by key."""


class CatalogueChanges(NamedTuple):
    """What a file would do to a catalogue."""

    added: list[Entry]
    replaced: list[Entry]
    unchanged: int
    namesakes: int
    """Of the added, those named like another entry of their kind that is here."""

    @property
    def fingerprint(self) -> str:
        return sha256(file_checks.written([self.added, self.replaced])).hexdigest()


def export(campaign: Campaign) -> bytes:
    entries = [{"kind": stored.kind} | plain(stored.entry) for stored in campaign.catalogue.all()]
    versions = campaign.system.upgrader.versions
    pictures = of_foes.contents(campaign, [entry["picture"] for entry in entries if "picture" in entry])
    file = CatalogueFile(system=campaign.system_id, versions=versions, entries=entries, pictures=pictures)
    return file_checks.written(file)


def pictures_in(campaign: Campaign, file: bytes, entries: Iterable[Entry]) -> of_foes.Brought:
    """Those of a JSON file that has been read already. Few files have any, so it is parsed again only if need be."""
    keys = [entry.picture for entry in entries if isinstance(entry, Foe) and entry.picture]
    held = file_checks.json_in(file, MAX_BYTES, "a catalogue").get("pictures", {}) if keys and file else {}
    return of_foes.Brought(campaign, typed(held, dict[str, bytes]), keys)


def read(system: AnySystem, file: bytes) -> list[Entry]:
    file_checks.check_stamp(
        value := file_checks.json_in(file, MAX_BYTES, "a catalogue"), "catalogue", FORMAT, system.id
    )
    system.upgrader.upgrade_stamped(value, CatalogueFile)
    documents, entries = file_checks.shaped(value, CatalogueFile, "a catalogue").entries, dict[str, Entry]()
    if len(documents) > MAX_ENTRIES:
        raise Malformed(f"That file has {len(documents):,} entries, and a catalogue can hold {MAX_ENTRIES:,}.")
    for place, document in enumerate(documents, 1):
        try:
            if (entry := _entry(system, document)).id in entries:
                raise Malformed("An earlier entry has the same id.")
        except Malformed as error:
            raise Malformed(f"Entry {place}, “{str(document.get('name', ''))[:40]}”: {error}") from error
        entries[entry.id] = entry
    return list(entries.values())


def read_spreadsheet(campaign: Campaign, file: bytes) -> list[Entry]:
    """The entries of a catalogue's own CSV. One bad row refuses them all, as in the JSON."""
    system, here = campaign.system, {stored.slug: stored.entry for stored in campaign.catalogue.all()}
    if not (mapping := column_mapping.guess(file_types.worksheets_in(file, system), system)).parts:
        raise Malformed("That spreadsheet isn't a whole catalogue of this game. Use “Import a spreadsheet” for it.")
    if doubts := list(column_mapping.open_questions(mapping, system)):
        raise Malformed(" ".join(doubts))
    if (rows := read_rows(mapping, system, list(here.values()))).refusals:
        raise Malformed(f"{rows.refusals[0]} “Import a spreadsheet” shows every fault, and can take the other rows.")
    return [here[one.entry.id] if one.effect == "unchanged" else one.entry for one in rows.found]


def _entry(system: AnySystem, document: Document) -> Entry:
    kinds = [kind.kind for kind in system.entry_types]
    if (kind := document.pop("kind", None)) not in kinds:
        raise Malformed(f"Its kind must be one of: {', '.join(kinds)}.")
    entry = typed(document, system.entry_type(kind))
    # It becomes part of an address.
    if not (entry.id.isascii() and entry.id.isprintable()):
        raise Malformed("Its id can have only the letters a to z, digits and hyphens.")
    if isinstance(entry, Creature):
        system.sheet(entry.sheet)
    if isinstance(entry, Foe) and (unknown := set(entry.traits) - system.traits.keys()):
        raise Malformed(f"This game has no trait “{min(unknown)[:30]}”.")
    return entry


def changes_from(campaign: Campaign, entries: list[Entry]) -> CatalogueChanges:
    here = {stored.slug: stored.entry for stored in campaign.catalogue.all()}
    added = [entry for entry in entries if entry.id not in here]
    if len(here) + len(added) > MAX_ENTRIES:
        raise Illegal(f"That would add {len(added):,} entries to {len(here):,}, and the limit is {MAX_ENTRIES:,}.")
    replaced = [entry for entry in entries if here.get(entry.id, entry) != entry]
    for entry in replaced:
        if (old := here[entry.id]).kind != entry.kind:
            raise Illegal(f"The {entry.noun} {entry.name} has the id of the {old.noun} {old.name}, which is here.")
    names = {(entry.kind, fold(entry.name)) for entry in here.values()}
    namesakes = sum((entry.kind, fold(entry.name)) in names for entry in added)
    return CatalogueChanges(added, replaced, len(entries) - len(added) - len(replaced), namesakes)
