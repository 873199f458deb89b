"""Writing an adventure's file."""

from collections.abc import Iterable, Sequence
from typing import Any

from campaigns.models import Campaign, Page
from campaigns.pictures import of_foes
from characters.belongings import holders
from encounters import exports
from encounters.exporting import picture_contents, place_file
from encounters.exports import LinkedPage
from evenings.scenes.models import Cue, Scene
from files.adventures import format, holdings
from files.adventures.format import AdventureFile, CueInFile, PersonInFile, RecordInFile, SceneInFile
from files.adventures.gathering import Gathered, Named, named_by_cue
from files.maps.named_entries import NAMING, ids_in
from holdings.models import StoredRecord
from rules.common import file_checks
from rules.common.documents import plain, typed
from rules.common.features import Person, Prop
from rules.common.folding import fold_name
from rules.common.holdings.records import Shop
from rules.common.holdings.shops import Listings
from rules.common.setup import Document
from rules.engine.errors import Illegal

_INSTEAD = "Tick fewer, or export the whole campaign under Files."


def file_of(campaign: Campaign, name: str, ticked: Iterable[Named], party: Sequence[str] = ()) -> bytes:
    """It refuses to write what couldn't be imported."""
    found = Gathered(campaign, ticked)
    _check_count("scenes", found.scenes, format.MAX_SCENES)
    _check_count("places and fights", found.places, format.MAX_PLACES)
    _check_count("journal pages", found.pages, exports.MAX_ATTACHED)
    _check_count("shops, quests and holdings", found.records, exports.MAX_ATTACHED)
    numbers = {one.key: str(number) for number, one in enumerate(found.places, 1)}
    titles = _titles(found.pages)
    keys = {
        **{("scene", one.key): str(number) for number, one in enumerate(found.scenes, 1)},
        **{("place", key): number for key, number in numbers.items()},
        **{("page", key): title for key, title in titles.items()},
        **{("record", row.slug): row.slug for row in found.records},
    }
    places = tuple(place_file(one, numbers, with_party=False) for one in found.places)
    scenes = tuple(_scene(one, keys) for one in found.scenes)
    grounds = {one.pk: numbers[one.key] for one in found.places}
    records = tuple(_record(campaign, row, grounds) for row in found.records)
    shown = {
        *(scene.picture for scene in scenes),
        *(one.picture for scene in scenes for one in scene.people),
        *(one.picture for place in found.places for one in place.plan.features if isinstance(one, Prop | Person)),
        *(link[1] for text in _texts(found) for link in exports.PICTURE_ADDRESS.finditer(text)),
    }
    _check_count("pictures", shown - {""}, exports.MAX_ATTACHED)
    catalogue = {row.slug: {"kind": row.kind} | row.document for row in campaign.catalogue.all()}
    entries = needed_entries(catalogue, [[one.entrants for one in places], records], party)
    _check_count("entries of the catalogue", entries, format.MAX_ENTRIES)
    foes = [*exports.foes_picture_keys(places), *(one.get("picture", "") for one in entries)]
    held = AdventureFile(
        system=campaign.system_id,
        versions=campaign.system.upgrader.versions,
        name=name,
        tonight=_cues(campaign.cues.filter(scene=None), keys),
        scenes=scenes,
        pages=tuple(LinkedPage(titles[page.key], page.body) for page in found.pages),
        records=records,
        party=tuple(party),
        entries=entries,
        places=places,
        pictures=picture_contents(campaign, shown),
        foes_pictures=of_foes.contents(campaign, foes),
    )
    if len(file := file_checks.written(held)) > format.MAX_BYTES:
        size, most = -(-len(file) // file_checks.MB), format.MAX_BYTES // file_checks.MB
        raise Illegal(f"That would be {size} MB, and an adventure can be {most} MB. {_INSTEAD}")
    return file


def needed_entries(catalogue: dict[str, Document], parts: Any, wanted: Iterable[str]) -> list[Document]:
    """Those wanted, those that the parts of a file name by id, and whatever they name in turn."""
    keys = (*NAMING, "entry", "fights_as")
    waiting, needed = [*wanted, *ids_in(plain(parts), keys)], {}
    while waiting:
        if (id := waiting.pop()) in catalogue and id not in needed:
            needed[id] = catalogue[id]
            waiting += ids_in(needed[id], keys)
    return [needed[id] for id in sorted(needed)]


def _check_count(what: str, found: Any, most: int) -> None:
    if len(found) > most:
        raise Illegal(f"That comes to {len(found):,} {what}, and an adventure holds {most:,}. {_INSTEAD}")


def _texts(found: Gathered) -> list[str]:
    return [*(page.body for page in found.pages), *(f"{one.words}\n{one.notes}" for one in found.scenes)]


def _titles(pages: list[Page]) -> dict[str, str]:
    """By key. The file names a page by its title, so a namesake gets a number."""
    titles, taken = {}, set()
    for number, page in enumerate(pages, 1):
        titles[page.key] = f"{page.title[:92]} ({number})" if page.title_key in taken else page.title
        taken.add(fold_name(titles[page.key]))
    return titles


def _cues(cues: Iterable[Cue], keys: dict[Named, str]) -> tuple[CueInFile, ...]:
    targets = ((cue.kind, keys.get(named_by_cue(cue.kind, cue.target))) for cue in cues)
    return tuple(typed({"kind": kind, "target": target}, CueInFile) for kind, target in targets if target)


def _scene(scene: Scene, keys: dict[Named, str]) -> SceneInFile:
    people = tuple(PersonInFile(**row) for row in scene.people.values(*PersonInFile.__struct_fields__))
    cues = _cues(scene.cues.all(), keys)
    return SceneInFile(keys["scene", scene.key], scene.title, scene.picture, scene.words, scene.notes, people, cues)


def _record(campaign: Campaign, row: StoredRecord, grounds: dict[int, str]) -> RecordInFile:
    holder = holders.find(campaign, row.slug) if row.kind == Shop.kind else None
    wares, stock = (typed(holder.details, Listings).wares, holder.things) if holder else ({}, {})
    document = plain(holdings.unplayed(row.record))
    return RecordInFile(row.kind, document, row.gm_note, grounds.get(row.ground_id or 0, ""), wares, stock)
