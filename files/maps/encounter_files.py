"""Turning an exported encounter back into a plan."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.models import Member
from campaigns.models.keys import new_key
from encounters import exports
from encounters.exports import BuilderExtras, EncounterFile, PlaceFile
from encounters.features import exits
from encounters.features.validation import USABLE_ID
from encounters.models import Encounter
from encounters.placement import Placement
from encounters.plans import MAX_ENTRANTS, Plan
from encounters.roster import kind_of
from encounters.views.encounters import create
from rules.common import file_checks
from rules.common.features import Exit
from rules.engine.errors import Malformed, Refused
from rules.engine.maps import BattleMap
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
    for place in held.joined:
        try:
            if place.system != system:
                raise Malformed("It is for another game.")
            exports.check(place)
        except Refused as error:
            raise Malformed(f"“{place.name}”, which it leads to, can't be read. {error}") from error
    return held


def _extras_of(held: PlaceFile) -> BuilderExtras:
    """What the builder needs besides the set-up.

    The first format has only where everyone stood. Players' characters are known by their ids.
    """
    heroes = [one for one in held.entrants if one.side == "party" and re.fullmatch("c[0-9a-f]+", one.id)]
    party_at, foes_at = (
        next((one.at for one in held.entrants if one.side == side), (0, 0)) for side in ("party", "foes")
    )
    places = {hero.id: Placement(hero.at, hero.facing) for hero in heroes}
    return BuilderExtras(tuple(places), places, party_at, foes_at)


def plan_of(held: PlaceFile) -> Plan:
    """The file's plan without its party, since the campaign has its own."""
    layout = held.layout or _extras_of(held)
    others = [one for one in held.entrants if one.id not in layout.party]
    # A file may record no kinds. A number on someone who has no twin is then part of their name.
    alike = Counter(map(kind_of, others))
    entrants = tuple(one if one.kind or alike[kind_of(one)] > 1 else replace(one, kind=one.name) for one in others)
    if len(entrants) > MAX_ENTRANTS:
        raise Malformed(f"An encounter can have at most {MAX_ENTRANTS} foes and allies.")
    places = {one.id: Placement(one.at, one.facing) for one in held.entrants if one.id in layout.party} | layout.places
    backdrop = layout.backdrop if held.picture else None
    carried = {name: getattr(layout, name) for name in exports.AS_IN_THE_PLAN}
    carried |= {"places": places, "mapless": held.mapless if layout.mapless is None else layout.mapless}
    return Plan(
        _with_usable_doors(held.map),
        entrants,
        backdrop=backdrop,
        lighting=held.lighting,
        fortifications=held.fortifications,
        **carried,
    )


def _with_usable_doors(map: BattleMap) -> BattleMap:
    """A file that was written by hand can call a door anything."""
    walls = (one if not one.door or USABLE_ID.fullmatch(one.id) else replace(one, id=new_key()) for one in map.walls)
    return replace(map, walls=tuple(walls))


def create_all(gm: Member, places: Sequence[PlaceFile], plans: list[Plan], name: str) -> list[Encounter]:
    """Make the file's places under new keys, joined as they were. An exit to one that isn't here becomes a way out."""
    keys = [new_key() for _ in plans]
    known = set(gm.campaign.encounters.values_list("key", flat=True))
    named = {one.leads_to for plan in plans for one in plan.features if isinstance(one, Exit)}
    leads = dict.fromkeys(named - known, "")
    leads |= {
        place.layout.key: key for place, key in zip(places, keys, strict=True) if place.layout and place.layout.key
    }
    # The list has the newest first.
    made = [
        create(gm, place.name or name, exits.with_destinations(plan, leads), key)
        for place, plan, key in reversed(list(zip(places, plans, keys, strict=True)))
    ]
    return made[::-1]
