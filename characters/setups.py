"""What a campaign's settings and catalogue bring to every fight and procedure."""

from collections.abc import Iterable

from campaigns.models import Campaign
from rules.common.setup import Document, Entrant, Setup
from rules.engine.maps import BattleMap

NOWHERE = BattleMap(20, 20)
"""The map of a procedure between fights."""


def setup_for(campaign: Campaign, map: BattleMap, entrants: Iterable[Entrant], mapless: bool = False) -> Setup:
    system = campaign.system
    tables: dict[str, list[Document]] = {kind.kind: [] for kind in system.table_types}
    for kind, document in campaign.catalogue.filter(kind__in=tables).order_by("pk").values_list("kind", "document"):
        tables[kind].append(document)
    switches, mapless = tuple(campaign.switches), mapless or not system.has_map
    return Setup(system.id, map, tuple(entrants), switches, mapless, options=campaign.options, tables=tables)
