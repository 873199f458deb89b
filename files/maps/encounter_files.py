"""Turning an exported encounter back into a plan."""

import re
from collections import Counter

from msgspec.structs import replace

from campaigns import pictures
from campaigns.models import Campaign, Picture
from encounters import exports
from encounters.exports import BuilderExtras, EncounterFile
from encounters.placement import Placement
from encounters.plans import MAX_ENTRANTS, Plan
from encounters.roster import kind_of
from rules.common import file_checks
from rules.engine.errors import Malformed
from rules.registry import SYSTEMS


def read(file: bytes, system: str) -> EncounterFile:
    value = file_checks.json_in(file, exports.MAX_BYTES, "an encounter")
    if isinstance(value, dict) and "resolution" in value:
        raise Malformed("That is a map. Bring it in under “Map…” in an encounter.")
    # The first format had no stamp.
    is_unstamped = isinstance(value, dict) and "entrants" in value
    file_checks.check_stamp(
        {"steelage": "encounter"} | value if is_unstamped else value, "encounter", exports.FORMAT, system
    )
    SYSTEMS[system].upgrader.upgrade_stamped(value, EncounterFile)
    exports.check(held := file_checks.shaped(value, EncounterFile, "an encounter"))
    return held


def _extras_of(held: EncounterFile) -> BuilderExtras:
    """What the builder needs besides the set-up.

    The first format has only where everyone stood. Players' characters are known by their ids.
    """
    heroes = [one for one in held.entrants if one.side == "party" and re.fullmatch("c[0-9a-f]+", one.id)]
    party_at, foes_at = (
        next((one.at for one in held.entrants if one.side == side), (0, 0)) for side in ("party", "foes")
    )
    places = {hero.id: Placement(hero.at, hero.facing) for hero in heroes}
    return BuilderExtras(tuple(places), places, party_at, foes_at)


def plan_of(held: EncounterFile) -> Plan:
    """The file's plan without its party, since the campaign has its own."""
    layout = held.layout or _extras_of(held)
    others = [one for one in held.entrants if one.id not in layout.party]
    # A file may record no kinds. A number on someone who has no twin is then part of their name.
    alike = Counter(map(kind_of, others))
    entrants = tuple(one if one.kind or alike[kind_of(one)] > 1 else replace(one, kind=one.name) for one in others)
    if len(entrants) > MAX_ENTRANTS:
        raise Malformed(f"An encounter can have {MAX_ENTRANTS} foes and allies.")
    places = {one.id: Placement(one.at, one.facing) for one in held.entrants if one.id in layout.party} | layout.places
    backdrop = layout.backdrop if held.picture else None
    mapless = held.mapless if layout.mapless is None else layout.mapless
    return Plan(
        held.map,
        entrants,
        places,
        layout.party_at,
        layout.foes_at,
        layout.takes_part,
        mapless,
        backdrop,
        map_id=layout.map_id,
    )


def same_picture(campaign: Campaign, content: bytes) -> Picture | None:
    maps = [one for one in campaign.pictures.filter(is_map=True) if one.file and one.file.storage.exists(one.file.name)]
    return next((one for one in maps if one.file.size == len(content) and pictures.content_of(one) == content), None)
