"""An adventure's file, and reading one. Its places, pages and pictures are as in an encounter's."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from campaigns.markdown import MAX_LENGTH
from characters.belongings.stacks import check_stored
from encounters import exports
from encounters.exports import MAX_ATTACHED, LinkedPage, PlaceFile
from evenings.scenes.models import MAX_CUES, MAX_PEOPLE
from files.lists.catalogue_files import entry_from
from rules.common import file_checks
from rules.common.documents import plain, typed
from rules.common.entries import Entry
from rules.common.features import PictureKey
from rules.common.holdings.records import KINDS, Charter, OldWare, Record, Request
from rules.common.holdings.shops import MAX_WARES, Listing
from rules.common.setup import Document
from rules.common.things import MAX_STACKS, Key, Thing
from rules.engine.errors import Malformed, Refused
from rules.engine.upgrading import Versions, holds
from rules.registry import SYSTEMS, AnySystem

FORMAT = 1
MAX_BYTES = exports.MAX_BYTES
MAX_PLACES = exports.MAX_JOINED + 1
MAX_SCENES = 100
MAX_ENTRIES = 2000
MAX_PARTY = 8
RECORD_KINDS = {name: kind for name, kind in KINDS.items() if kind not in (Charter, OldWare, Request)}

_Name = Annotated[str, Meta(min_length=1, max_length=100)]
_Text = Annotated[str, Meta(max_length=MAX_LENGTH)]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class CueInFile(Part, frozen=True):
    kind: Literal["scene", "place", "encounter", "shop", "page", "handout"]
    target: _Name
    """A scene's or a place's key in the file, a shop's id, or a page's title."""


Cues = Annotated[tuple[CueInFile, ...], Meta(max_length=MAX_CUES)]


class PersonInFile(Part, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    picture: PictureKey = ""
    about: Annotated[str, Meta(max_length=200)] = ""
    notes: Annotated[str, Meta(max_length=2000)] = ""
    is_present: bool = True


class SceneInFile(Part, frozen=True):
    key: _Name
    title: _Name
    picture: PictureKey = ""
    words: _Text = ""
    notes: _Text = ""
    people: Annotated[tuple[PersonInFile, ...], Meta(max_length=MAX_PEOPLE)] = ()
    cues: Cues = ()


class RecordInFile(Part, frozen=True):
    """One of the holdings' records."""

    holds_json = "record beside its kind"

    kind: str
    document: Document
    gm_note: Annotated[str, Meta(max_length=5000)] = ""
    ground: str = ""
    """The key of the place that is its map."""
    wares: Annotated[dict[Key, Listing], Meta(max_length=MAX_WARES)] = {}
    stock: Annotated[dict[Key, Thing], Meta(max_length=MAX_STACKS)] = {}

    @property
    def record(self) -> Record:
        return typed(self.document, RECORD_KINDS[self.kind])


class AdventureFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    steelage: str = "adventure"
    version: int = FORMAT
    system: str
    versions: Versions = Versions()
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    tonight: Cues = ()
    scenes: Annotated[tuple[SceneInFile, ...], Meta(max_length=MAX_SCENES)] = ()
    pages: Annotated[tuple[LinkedPage, ...], Meta(max_length=MAX_ATTACHED)] = ()
    records: Annotated[tuple[RecordInFile, ...], Meta(max_length=MAX_ATTACHED)] = ()
    party: Annotated[tuple[str, ...], Meta(max_length=MAX_PARTY)] = ()
    """The ids of the ready-made characters with whom a new campaign starts."""
    entries: Annotated[list[Annotated[Document, holds("entry with its kind")]], Meta(max_length=MAX_ENTRIES)] = []
    places: Annotated[tuple[PlaceFile, ...], Meta(max_length=MAX_PLACES)] = ()
    pictures: Annotated[dict[str, bytes], Meta(max_length=MAX_ATTACHED)] = {}
    foes_pictures: dict[str, bytes] = {}

    @property
    def catalogue(self) -> list[Entry]:
        return [entry_from(SYSTEMS[self.system], dict(one)) for one in self.entries]


def read(file: bytes, system_id: str | None = None) -> AdventureFile:
    """With no system, it may be for any."""
    value = file_checks.json_in(file, MAX_BYTES, "an adventure")
    file_checks.check_stamp(value, "adventure", FORMAT, system_id)
    if not (system := SYSTEMS.get(named := str(value.get("system")))):
        raise Malformed(f"It is for “{named[:30]}”, and the systems here are: {', '.join(SYSTEMS)}.")
    system.upgrader.upgrade_stamped(value, AdventureFile)
    held = file_checks.shaped(value, AdventureFile, "an adventure")
    parts = [
        *[(place.name, _check_place, place) for place in held.places],
        *[(one.document.get("name"), _check_record, one) for one in held.records],
        *[(one.get("name"), entry_from, dict(one)) for one in held.entries],
    ]
    for name, check, part in parts:
        try:
            check(system, part)  # type: ignore[operator]
        except Refused as error:
            raise Malformed(f"“{str(name)[:60]}”, in that adventure, can't be read. {error}") from error
    _check_unique("scenes", (one.key for one in held.scenes))
    _check_unique("places", (one.layout.key for one in held.places if one.layout))
    _check_unique("records", (one.document["id"] for one in held.records))
    if sum(one.kind == "stronghold" for one in held.records) > 1:
        raise Malformed("That adventure has more than one Stronghold.")
    return held


def _check_place(system: AnySystem, place: PlaceFile) -> None:
    if place.system != system.id:
        raise Malformed("It is for another game.")
    exports.check(place)


def _check_record(system: AnySystem, one: RecordInFile) -> None:
    if one.kind not in RECORD_KINDS:
        raise Malformed(f"Its kind must be one of: {', '.join(RECORD_KINDS)}.")
    typed(one.document, RECORD_KINDS[one.kind])
    check_stored(system, plain(one.stock))


def _check_unique(what: str, keys: Iterable[str]) -> None:
    if len(set(listed := list(keys))) < len(listed):
        raise Malformed(f"Two of that adventure's {what} have the same key.")
