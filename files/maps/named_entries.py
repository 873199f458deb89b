"""The conditions and foes that an exported encounter's abilities name, which its new campaign needs too."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from characters.models import CatalogueEntry
from encounters.exports import FileOfPlaces
from encounters.plans import Plan
from play.fights.foes import as_foe
from rules.common.abilities.own_condition import OwnCondition
from rules.common.documents import plain, typed
from rules.common.entries import Entry

NAMING = ("about", "only_while", "unless", "condition")


def missing_entries(campaign_id: int, held: FileOfPlaces, plans: list[Plan]) -> list[Entry]:
    """The campaign's own entry of the same id stands. What only the file's party uses is left behind."""
    offered, missing = dict(_offered(held)), []
    waiting = [*ids_in([plain(one.sheet) for plan in plans for one in plan.entrants])]
    while waiting:
        entry = offered.pop(waiting.pop(), None)
        if entry and not CatalogueEntry.standing.filter(campaign=campaign_id, slug=entry.id).exists():
            missing.append(typed(plain(entry), type(entry)))
            waiting += ids_in(plain(entry))
    return missing


def _offered(held: FileOfPlaces) -> Iterator[tuple[str, Entry]]:
    for place in held.places:
        for id, creature in place.creatures.items():
            yield id, replace(as_foe(creature), id=id)
        # The file doesn't say which of them players could read.
        for one in place.house_rules.conditions:
            fields: dict[str, Any] = {"icon": one.icon, "abilities": one.abilities, "lasts": one.lasts}
            yield one.condition, OwnCondition(id=one.condition, name=one.name, secret=True, **fields)


def ids_in(value: Any, keys: Sequence[str] = NAMING) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (id for key in keys if isinstance(id := value.get(key), str))
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from ids_in(part, keys)
