"""An encounter as a file: the whole set-up, with the party as it was, and what the builder needs besides."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import dist
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta, Struct

from encounters.features.validation import check_features
from encounters.placement import Placement
from play.maps.backdrop import Backdrop
from rules.common import file_checks
from rules.common.decoding import decode
from rules.common.delves.groups import Stop
from rules.common.features import MAX_FEATURES, DoorSettings, Feature, Id
from rules.common.placement import check_fit
from rules.common.setup import ON_CALL, Setup
from rules.engine.errors import Illegal, Malformed
from rules.engine.grid import grid_of
from rules.engine.maps import MAX_WALLS, BattleMap, Square, square_name
from rules.engine.upgrading import Versions
from rules.registry import SYSTEMS

FORMAT = 3
"""The first was a bare `Setup`, and the second had nothing on its map but walls and people."""
MAX_JOINED = 30
MAX_ATTACHED = 300
"""Pictures of props, people and pages; and likewise pages."""
PICTURE_ADDRESS = re.compile(r"/campaigns/[0-9]+/pictures/([\w-]{1,32})/", re.ASCII)
MAX_BYTES = 40 * file_checks.MB


class BuilderExtras(Struct, frozen=True, forbid_unknown_fields=True):
    """What a plan has, and a set-up hasn't."""

    party: tuple[str, ...]
    """Which of the entrants are players' characters."""
    places: Annotated[dict[str, Placement], Meta(max_length=1000)]
    party_at: Square
    foes_at: Square
    takes_part: Annotated[dict[str, bool], Meta(max_length=1000)] = {}
    backdrop: Backdrop | None = None
    mapless: bool | None = None
    """The set-up's is true for any plan in a system that fights without a map."""
    map_id: Annotated[str, Meta(max_length=12)] = ""
    key: Annotated[str, Meta(max_length=12)] = ""
    """By which exits name it."""
    own_sight: bool = False
    doors: dict[Id, DoorSettings] = {}
    features: Annotated[tuple[Feature, ...], Meta(max_length=MAX_FEATURES)] = ()
    delve: Annotated[tuple[Stop, ...], Meta(max_length=100)] = ()


AS_IN_THE_PLAN = (
    "places",
    "party_at",
    "foes_at",
    "takes_part",
    "mapless",
    "map_id",
    "own_sight",
    "doors",
    "features",
    "delve",
)


class LinkedPage(Struct, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, Meta(min_length=1, max_length=100)]
    body: Annotated[str, Meta(max_length=60_000)]
    """A page can be longer than its form allows by the addresses of its pictures."""


class PlaceFile(Setup, frozen=True):
    name: Annotated[str, Meta(max_length=80)] = ""
    layout: BuilderExtras | None = None
    picture: bytes = b""


class EncounterFile(PlaceFile, frozen=True):
    steelage: str = "encounter"
    versions: Versions = Versions()
    joined: Annotated[tuple[PlaceFile, ...], Meta(max_length=MAX_JOINED)] = ()
    """The places that its exits lead to."""
    pictures: Annotated[dict[str, bytes], Meta(max_length=MAX_ATTACHED)] = {}
    pages: Annotated[tuple[LinkedPage, ...], Meta(max_length=MAX_ATTACHED)] = ()
    foes_pictures: dict[str, bytes] = {}

    @property
    def places(self) -> tuple[PlaceFile, ...]:
        return self, *self.joined


class FileOfPlaces(Protocol):
    """An encounter's file, or an adventure's."""

    @property
    def places(self) -> Sequence[PlaceFile]: ...
    @property
    def pictures(self) -> Mapping[str, bytes]: ...
    @property
    def pages(self) -> Sequence[LinkedPage]: ...
    @property
    def foes_pictures(self) -> Mapping[str, bytes]: ...


def foes_picture_keys(places: Iterable[PlaceFile]) -> list[str]:
    return [one.description.picture for place in places for one in (*place.entrants, *place.creatures.values())]


class _FileHeader(Struct):
    version: int = FORMAT
    system: str = ""


def read(file: bytes) -> Setup:
    """An exported encounter's set-up, for a forecast."""
    if len(file) > MAX_BYTES:
        raise Malformed(f"An encounter file can be up to {MAX_BYTES // 2**20} MB.")
    if not file.strip():
        raise Malformed("It is empty.")
    text = decode(file)
    try:
        stamp = msgspec.convert(value := msgspec.json.decode(text), _FileHeader)
        if stamp.version > FORMAT:
            raise Malformed(f"It was exported by a newer Steel Age (format {stamp.version}). Upgrade to read it.")
        if stamp.system in SYSTEMS:
            SYSTEMS[stamp.system].upgrader.upgrade_stamped(value, EncounterFile)
        held = msgspec.convert(value, EncounterFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"It isn't an exported encounter: {error}.") from error
    check(held)
    _check_fight(held)
    fields = {name: getattr(held, name) for name in Setup.__struct_fields__ if name != "version"}
    return Setup(**fields)


def check_map(map: BattleMap) -> None:
    if any(not -1000 <= value <= 1000 for wall in map.walls for value in (*wall.start, *wall.end)):
        raise Malformed("One of its walls lies far outside the map.")
    if any(wall.start == wall.end for wall in map.walls):
        raise Malformed("One of its walls ends where it starts.")
    if sum(dist(wall.start, wall.end) for wall in map.walls) > 2 * MAX_WALLS:
        raise Malformed(f"Its walls are more than {2 * MAX_WALLS:,} squares long in all.")
    if len({wall.id for wall in map.walls}) < len(map.walls):
        raise Malformed("Two of its walls have the same id.")


def check(setup: PlaceFile) -> None:
    """Refuse a set-up that the builder couldn't hold, finished or not."""
    if setup.system not in SYSTEMS:
        raise Malformed(f"It is for “{setup.system}”, and the systems here are: {', '.join(SYSTEMS)}.")
    system = SYSTEMS[setup.system]
    if unknown := set(setup.switches) - {switch.id for switch in system.switches}:
        raise Malformed(f"{system.name} has no switch called {', '.join(sorted(unknown))}.")
    if len({entrant.id for entrant in setup.entrants}) < len(setup.entrants):
        raise Malformed("Two of its entrants have the same id.")
    check_map(setup.map)
    if (layout := setup.layout) and not (setup.map.holds(layout.party_at) and setup.map.holds(layout.foes_at)):
        raise Illegal("A side gathers outside the map.")
    features, doors = (layout.features, layout.doors) if layout else ((), {})
    check_features(system, setup.map, features, doors, setup.lighting)
    check_features(system, setup.map, setup.obstacles.traps, setup.obstacles.doors, setup.lighting)
    standing: dict[Square, str] = {}
    for entrant in setup.entrants:
        if unknown := set(entrant.traits) - set(system.traits):
            raise Malformed(f"{entrant.name}: {system.name} has no trait called {', '.join(sorted(unknown))}.")
        for square in () if entrant.wave else entrant.squares:
            if square in standing:
                raise Illegal(f"{standing[square]} and {entrant.name} are both at {square_name(square)}.")
            standing[square] = entrant.name
        if not setup.map.holds(entrant.at):
            raise Illegal(f"{entrant.name} stands outside the map.")
        if entrant.size > 1:
            check_fit(grid_of(setup.map, frozenset(grid_of(setup.map).doors)), entrant.name, entrant.at, entrant.size)
    for entrant in (*setup.entrants, *setup.creatures.values()):
        try:
            system.sheet(entrant.sheet)
        except Malformed as error:
            raise Malformed(f"{entrant.name}: {error}") from error


def _check_fight(setup: Setup) -> None:
    if {entrant.side for entrant in setup.entrants if entrant.wave != ON_CALL} != {"party", "foes"}:
        raise Illegal("A fight needs someone on each side who doesn't wait to be called in by the GM.")
