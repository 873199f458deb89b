"""Reads an adventure's sources, and makes the same file that a GM's export does."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import asdict, replace

from adventures import map_picture
from encounters import exports
from encounters.exports import BuilderExtras, LinkedPage, PlaceFile
from encounters.placement import Placement
from encounters.plans import Plan
from encounters.roster import with_added
from files.adventures.exporting import needed_entries
from files.adventures.format import AdventureFile, RecordInFile
from play.maps.backdrop import Backdrop
from rules.common import starter
from rules.common.documents import plain, typed
from rules.common.entries import Entry, Foe
from rules.common.features import DoorSettings, Feature
from rules.common.holdings.shops import Listing
from rules.common.ready_maps import map_from
from rules.common.setup import Document, Entrant, Setup
from rules.common.things import stacked
from rules.engine.lights import Light, Lighting
from rules.registry import SYSTEMS, AnySystem

SOURCES = Path(__file__).parent / "drowned_bell"
FILE = Path(__file__).parent.parent / "steelage" / "adventures" / "the-drowned-bell.json"
COVER = Path(__file__).parent.parent / "static" / "first-adventure.webp"
"""For the front page."""
MAP = "map"

Entries = Mapping[str, Entry]


def _toml(name: str) -> Document:
    return tomllib.loads((SOURCES / f"{name}.toml").read_text(encoding="utf-8"))


def drawings() -> dict[str, str]:
    """SVG, by the name that the sources give a picture."""
    by_hand = {file.stem: file.read_text(encoding="utf-8") for file in sorted((SOURCES / "pictures").glob("*.svg"))}
    return by_hand | {MAP: map_picture.svg(map_from(_toml("priory")).map, _toml("priory_picture"))}


def build(pictures: Mapping[str, bytes]) -> AdventureFile:
    story = _toml("adventure")
    system = SYSTEMS[story["system"]]
    entries = starter.entries_from(_toml("entries"), system.entry_types, system.starter_sheet, system.starters)
    places = [
        _place(system, "priory", _toml("priory"), entries, pictures.get(MAP, b"")),
        *(_place(system, key, fight, entries, b"") for key, fight in story.pop("fights").items()),
    ]
    records = [_record(kind, id, row, entries) for kind, rows in _toml("holdings").items() for id, row in rows.items()]
    catalogue = {id: {"kind": entry.kind} | plain(entry) for id, entry in entries.items()}
    wanted = [*story["party"], *(id for id in entries if id not in system.starters)]
    for scene in story["scenes"]:
        scene["notes"] = (SOURCES / "notes" / f"{scene['key']}.md").read_text(encoding="utf-8").strip()
    return replace(
        typed(story, AdventureFile),
        versions=system.upgrader.versions,
        pages=tuple(_page(file) for file in sorted((SOURCES / "pages").glob("*.md"))),
        records=tuple(records),
        entries=needed_entries(catalogue, [[one.entrants for one in places], records], wanted),
        places=tuple(places),
        pictures={name: content for name, content in pictures.items() if name != MAP},
    )


def _page(file: Path) -> LinkedPage:
    heading, _, body = file.read_text(encoding="utf-8").partition("\n")
    return LinkedPage(heading.removeprefix("# "), body.strip())


def _record(kind: str, id: str, row: Document, entries: Entries) -> RecordInFile:
    """A ware with a count can run out."""
    wares, stock = {}, []
    for written in row.pop("wares", ()):
        thing = starter.thing_from(written, entries)
        is_endless = isinstance(written, str) or "count" not in written
        name = "" if thing.entry else thing.name
        wares[thing.key] = Listing(thing.entry_id, name, thing.note, thing.price, is_endless=is_endless)
        if not is_endless:
            stock.append(thing)
    gm_note, ground = row.pop("gm_note", ""), row.pop("ground", "")
    return RecordInFile(kind, row | {"id": id}, gm_note, ground, wares, stacked(stock))


def _foe(number: int, row: Document, entries: Entries) -> Entrant:
    entry = entries[row.pop("entry")]
    assert isinstance(entry, Foe)
    return typed(plain(entry.entrant(f"f{number * 2654435761 % 2**32:08x}")) | row, Entrant)


def _feature(number: int, row: Document, entries: Entries) -> Feature:
    if "things" in row:
        row["things"] = plain(stacked(starter.thing_from(one, entries) for one in row["things"]))
    feature: Feature = typed(row | {"id": f"t{number * 2654435761 % 2**32:08x}"}, Feature)
    return feature


def _plan(source: Document, entries: Entries) -> Plan:
    """Ids are scattered, as the builder's are, since players could tell from a gap that something is hidden."""
    foes = [_foe(number, row, entries) for number, row in enumerate(source["foe"], 1)]
    if "feet" in source:
        bare = Plan.in_the_open(source["feet"])
        return with_added(bare, foes)
    ready = map_from(source)
    by_ends = {
        f"{x},{y} {to_x},{to_y}": wall.id
        for wall in ready.map.walls
        for (x, y), (to_x, to_y) in [(wall.start, wall.end)]
    }
    numbered = with_added(Plan.on(ready), foes).entrants
    return replace(
        Plan.on(ready),
        entrants=tuple(replace(foe, name=one.name) for foe, one in zip(foes, numbered, strict=True)),
        places={f"start{number}": Placement(tuple(at), "E") for number, at in enumerate(source["start"], 1)},
        lighting=Lighting(True, tuple(Light((x, y), radius) for x, y, radius in source["lights"])),
        doors={by_ends[ends]: typed(row, DoorSettings) for ends, row in source["door"].items()},
        features=tuple(_feature(number, row, entries) for number, row in enumerate(source["thing"], 1)),
    )


def _place(system: AnySystem, key: str, source: Document, entries: Entries, picture: bytes) -> PlaceFile:
    plan = _plan(source, entries)
    layout = BuilderExtras(
        party=(),
        key=key,
        backdrop=Backdrop("", plan.map.width, plan.map.height) if picture else None,
        **{name: getattr(plan, name) for name in exports.AS_IN_THE_PLAN},
    )
    setup = Setup(system.id, plan.map, plan.entrants, mapless=plan.mapless, lighting=plan.lighting)
    return PlaceFile(**asdict(setup), name=source["name"], layout=layout, picture=picture)
