"""The holdings' records in an adventure: what each names, and what is left behind of its play."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from campaigns.models import Campaign
from characters import roster
from characters.belongings import holders
from files.adventures.format import RecordInFile
from holdings import records
from holdings.shops import stocking
from rules.common.documents import plain, typed
from rules.common.holdings.all_records import links_of
from rules.common.holdings.records import Quest, Record, Settlement, Shop, Stronghold, hidden

_OF_PLAY = {"status", "worked", "participants", "holder", "successor", "tiers", "braces", "is_hidden"}
_OF_A_THREAT = {"pushed", "opposed", "revealed", "unopposed_days", "improvements"}


def unplayed(record: Record) -> Record:
    """With a quest open, a commission on offer and so on."""
    fresh = {name: value for name, value in plain(record).items() if name not in _OF_PLAY | _OF_A_THREAT}
    return typed(fresh, type(record))


def _is_homeless(campaign: Campaign) -> bool:
    """Its row stays when the import that brought a Stronghold is taken back."""
    if not (row := campaign.records.filter(slug=records.STRONGHOLD).first()):
        return True
    changes = campaign.changes.filter(kind=records.KIND, record=records.STRONGHOLD)
    is_unmade = set(changes.values_list("act__is_taken_back", flat=True)) == {True}
    return is_unmade and not row.standing_ground and row.record == records.load_records(campaign, ())[row.slug]


def bring_in(campaign: Campaign, brought: tuple[RecordInFile, ...], grounds: Mapping[str, int]) -> dict[str, str]:
    """Store them, hidden, under new ids, which are returned by the file's. `grounds` are encounters' ids by key."""
    is_homeless = _is_homeless(campaign)
    ids = {
        one.document["id"]: records.STRONGHOLD if is_homeless and one.kind == Stronghold.kind else records.new_id()
        for one in brought
    }
    made = [hidden(_settled(campaign, unplayed(one.record), ids)) for one in brought]
    records.store(campaign, *made)
    for one, record in zip(brought, made, strict=True):
        campaign.records.filter(slug=record.id).update(gm_note=one.gm_note, ground=grounds.get(one.ground))
        if isinstance(record, Shop):
            stocking.follow_record(campaign, None, record)
            holder = holders.get(campaign, record.id)
            holders.write(holder, {"details.wares": plain(one.wares), "things": plain(one.stock)})
    return ids


def _settled(campaign: Campaign, record: Record, ids: Mapping[str, str]) -> Record:
    links: dict[str, Any] = {
        path: ids.get(value, "") if isinstance(value, str) else tuple(ids[id] for id in value if id in ids)
        for path, value in links_of(record)
    }
    match record := replace(record, id=ids[record.id], **links):
        case Stronghold() if record.id != records.STRONGHOLD:
            # A campaign has one, and the party's own stays.
            return Settlement(id=record.id, name=record.name, text=record.text)
        case Settlement(tier=int(tier)):
            return replace(record, tiers=((campaign.day, tier),))
        case Quest():
            return replace(record, participants=tuple(one.piece for one in roster.living(campaign)))
    return record
