"""A whole catalogue as JSON, or as its own CSV."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Struct

from campaigns.models import Campaign
from campaigns.pictures import of_foes
from characters import house_rules
from characters.catalogue import MAX_ENTRIES
from files.spreadsheets import column_mapping, file_types
from files.spreadsheets.import_preview import read as read_rows
from rules.common import file_checks
from rules.common.documents import changed, plain, typed
from rules.common.entries import Creature, Entry, Foe
from rules.common.folding import fold
from rules.common.house_entries import OwnSkill
from rules.common.numbers import ChangedNumber, changed_numbers
from rules.common.setup import Document, OptionsDocument
from rules.common.system import Switch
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
    switches: list[str] = []
    options: OptionsDocument = {}
    """Only the numbers that differ from the book's."""


class Settings(NamedTuple):
    """The switches that a file turns on, and the numbers that it changes. It leaves the others as they are."""

    switches: Sequence[Switch] = ()
    numbers: Sequence[ChangedNumber] = ()

    @property
    def titles(self) -> list[str]:
        return [*(f"{one.title}: on" for one in self.switches), *(one.title for one in self.numbers)]

    def new_to(self, campaign: Campaign) -> "Settings":
        here = changed_numbers(campaign.system.options_type, campaign.options)
        switches = [one for one in self.switches if one.id not in campaign.switches]
        return Settings(switches, [one for one in self.numbers if one not in here])

    def store(self, campaign: Campaign) -> None:
        if (new := self.new_to(campaign)).titles:
            campaign.switches = [*campaign.switches, *(one.id for one in new.switches)]
            campaign.options = changed(campaign.options, {one.field.path: one.value for one in new.numbers})
            typed(campaign.options, campaign.system.options_type)
            campaign.save(update_fields=["switches", "options"])


NO_SETTINGS = Settings()


class CatalogueChanges(NamedTuple):
    """What a file would do to a catalogue."""

    added: list[Entry]
    replaced: list[Entry]
    unchanged: int
    namesakes: int
    """Of the added, those named like another entry of their kind that is here."""
    settings: Settings = NO_SETTINGS

    @property
    def fingerprint(self) -> str:
        return sha256(file_checks.written([self.added, self.replaced, self.settings.titles])).hexdigest()


def export(campaign: Campaign) -> bytes:
    entries = [{"kind": stored.kind} | plain(stored.entry) for stored in campaign.catalogue.all()]
    versions = campaign.system.upgrader.versions
    pictures = of_foes.contents(campaign, [entry["picture"] for entry in entries if "picture" in entry])
    file = CatalogueFile(system=campaign.system_id, versions=versions, entries=entries, pictures=pictures)
    numbers = changed_numbers(campaign.system.options_type, campaign.options)
    file.switches, file.options = campaign.switches, changed({}, {one.field.path: one.value for one in numbers})
    return file_checks.written(file)


def pictures_in(campaign: Campaign, file: bytes, entries: Iterable[Entry]) -> of_foes.Brought:
    """Those of a JSON file that has been read already. Few files have any, so it is parsed again only if need be."""
    keys = [entry.picture for entry in entries if isinstance(entry, Foe) and entry.picture]
    held = file_checks.json_in(file, MAX_BYTES, "a catalogue").get("pictures", {}) if keys and file else {}
    return of_foes.Brought(campaign, typed(held, dict[str, bytes]), keys)


def read(system: AnySystem, file: bytes) -> tuple[list[Entry], Settings]:
    file_checks.check_stamp(
        value := file_checks.json_in(file, MAX_BYTES, "a catalogue"), "catalogue", FORMAT, system.id
    )
    system.upgrader.upgrade_stamped(value, CatalogueFile)
    whole = file_checks.shaped(value, CatalogueFile, "a catalogue")
    documents, entries = whole.entries, dict[str, Entry]()
    if len(documents) > MAX_ENTRIES:
        raise Malformed(f"That file has {len(documents):,} entries, and a catalogue can hold {MAX_ENTRIES:,}.")
    for place, document in enumerate(documents, 1):
        try:
            if (entry := entry_from(system, document)).id in entries:
                raise Malformed("An earlier entry has the same id.")
        except Malformed as error:
            raise Malformed(f"Entry {place}, “{str(document.get('name', ''))[:40]}”: {error}") from error
        entries[entry.id] = entry
    return list(entries.values()), _settings(system, whole)


def _settings(system: AnySystem, file: CatalogueFile) -> Settings:
    if unknown := set(file.switches) - {one.id for one in system.switches}:
        raise Malformed(f"This game has no switch “{min(unknown)[:30]}”.")
    typed(file.options, system.options_type)
    switches = [one for one in system.switches if one.id in file.switches]
    return Settings(switches, changed_numbers(system.options_type, file.options))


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


def entry_from(system: AnySystem, document: Document) -> Entry:
    kinds = [kind.kind for kind in system.entry_types]
    if (kind := document.pop("kind", None)) not in kinds:
        raise Malformed(f"Its kind must be one of: {', '.join(kinds)}.")
    entry = typed(document, system.entry_type(kind))
    # It becomes part of an address.
    if not (entry.id.isascii() and entry.id.isprintable()):
        raise Malformed("Its id can have only the letters a to z, digits and hyphens.")
    if isinstance(entry, OwnSkill) and (flaw := next(entry.flaws(), None)):
        raise Malformed(flaw[1])
    if isinstance(entry, Creature):
        system.sheet(entry.sheet)
    if isinstance(entry, Foe) and (unknown := set(entry.traits) - system.traits.keys()):
        raise Malformed(f"This game has no trait “{min(unknown)[:30]}”.")
    return entry


def changes_from(campaign: Campaign, entries: list[Entry], settings: Settings = NO_SETTINGS) -> CatalogueChanges:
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
    house_rules.check_room(campaign, added + replaced)
    unchanged = len(entries) - len(added) - len(replaced)
    return CatalogueChanges(added, replaced, unchanged, namesakes, settings.new_to(campaign))
