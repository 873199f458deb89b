"""Reading and writing records. Every change leaves a line in the chronicle, with its day and cause."""

import secrets

from django.http import Http404

from campaigns import bulk, log
from campaigns.models import Campaign
from holdings.models import ChronicleLine, StoredRecord
from rules.common.documents import plain, typed
from rules.common.holdings.all_records import AllRecords, R
from rules.common.holdings.records import KINDS, Charter, Record, Stronghold, Threat
from rules.engine.errors import Illegal

MAX_RECORDS = 2000
STRONGHOLD = "stronghold"


def new_id() -> str:
    return f"r{secrets.token_hex(5)}"


def load_records(campaign: Campaign) -> AllRecords:
    """All of a campaign's records. There is always a Stronghold among them, stored or not (HO-1)."""
    given = Charter(id="charter", name="Who decides"), Stronghold(id=STRONGHOLD, name="The party's home")
    stored = campaign.records.values_list("kind", "document")
    return AllRecords.of([*given, *[typed(document, KINDS[kind]) for kind, document in stored]])


def find(all_records: AllRecords, kind: type[R], id: str) -> R:
    if (record := all_records.one(kind, id)) is None:
        raise Http404
    return record


def is_secret(record: Record) -> bool:
    return isinstance(record, Threat) and not record.revealed


def store(campaign: Campaign, *changed: Record) -> None:
    ids = dict(campaign.records.values_list("slug", "pk"))
    new = [record for record in changed if record.id not in ids]
    if new and len(ids) + len(new) > MAX_RECORDS:
        raise Illegal(f"This campaign has its limit of {MAX_RECORDS} records.")
    bulk.update(StoredRecord, "document", [(plain(record), ids[record.id]) for record in changed if record.id in ids])
    campaign.records.bulk_create(
        StoredRecord(campaign=campaign, slug=record.id, kind=record.kind, document=plain(record)) for record in new
    )


def add_to_chronicle(campaign: Campaign, about: Record, text: str, cause: str, secret: bool = False) -> None:
    secret = secret or is_secret(about)
    ChronicleLine.objects.create(
        campaign=campaign, day=campaign.day, text=text, cause=cause[:200], about=about.id, is_secret=secret
    )
    log.note(campaign, text, topic="holdings", secret=secret)


def save(campaign: Campaign, record: Record, text: str, cause: str, secret: bool = False) -> None:
    store(campaign, record)
    add_to_chronicle(campaign, record, text, cause, secret)
