"""Hiding records from players, and revealing them. What stands in a hidden holding is hidden with it."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.models import Member
from holdings import records
from rules.common.holdings.all_records import AllRecords, named_by
from rules.common.holdings.records import Asset, Component, Record, Shop, Threat, hidden


def _inside(all_records: AllRecords, holding: Record) -> list[Record]:
    return [one for one in all_records.values() if getattr(one, "at", "") == holding.id]


def _hidden_with(all_records: AllRecords, record: Record) -> Iterable[Record]:
    """The hidden records that it names, and so on, each with its buildings. People and shops wait for their turn."""
    found, waiting = dict[str, Record](), [record]
    while waiting:
        one = waiting.pop()
        named = [all_records[id] for id in named_by(one) if id in all_records]
        built = [part for part in _inside(all_records, one) if isinstance(part, Asset | Component)]
        for other in (*named, *(built if one.is_hidden else ())):
            if other.is_hidden and other.id not in (*found, record.id):
                found[other.id] = other
                waiting.append(other)
    return found.values()


def reveal(gm: Member, all_records: AllRecords, record: Record) -> Record:
    """Returns the record as it now is."""
    if not record.is_secret or isinstance(record, Shop):
        return record
    shown = replace(record, revealed=True) if isinstance(record, Threat) else replace(record, is_hidden=False)
    records.store(gm.campaign, shown)
    follow_record(gm, all_records, record, shown)
    return shown


def follow_record(gm: Member, all_records: AllRecords, before: Record, after: Record, cause: str = "") -> None:
    """Hide or reveal whatever goes with a record that has just been hidden or revealed, and tell of it."""
    campaign = gm.campaign
    if after.is_hidden and not before.is_hidden:
        records.store(campaign, *map(hidden, _inside(all_records, after)))
    elif before.is_secret and not after.is_secret:
        others = _hidden_with(all_records, replace(after, is_hidden=before.is_hidden))
        shown = [replace(one, is_hidden=False) for one in others]
        records.store(campaign, *shown)
        for one in (after, *shown):
            if not isinstance(one, Shop) and (one is after or not isinstance(one, Asset | Component)):
                records.add_to_chronicle(campaign, one, f"The party learns of {_called(one)}.", cause or gm.name)


def _called(record: Record) -> str:
    return f"the {record.noun} “{record.name}”" if record.kind in ("quest", "commission", "threat") else record.name
