"""Reading and writing records. Every change leaves a line in the chronicle, with its day and cause."""

import secrets
from collections.abc import Collection, Mapping

from django.http import Http404

from campaigns import bulk, log
from campaigns.acts import kinds as act_kinds
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from holdings.models import StoredRecord
from rules.common.comments import without_comments
from rules.common.documents import plain, typed
from rules.common.holdings.all_records import FIRST_HOME, AllRecords, R
from rules.common.holdings.records import KINDS, Charter, Quest, Record
from rules.common.setup import Document
from rules.engine.errors import Illegal

KIND = "holding"
"""Of record, among the acts."""
MAX_RECORDS = 2000
STRONGHOLD = FIRST_HOME.id
_RECORDS = writes_to(StoredRecord)


def new_id() -> str:
    return f"r{secrets.token_hex(5)}"


def load_records(campaign: Campaign, ids: Collection[str] | None = None) -> AllRecords:
    """All of a campaign's records, or some. There is always a Stronghold among them, stored or not (HO-1)."""
    given = Charter(id="charter", name="Who decides"), FIRST_HOME
    rows = campaign.records.all() if ids is None else campaign.records.filter(slug__in=ids)
    return AllRecords.of(
        [*given, *[typed(document, KINDS[kind]) for kind, document in rows.values_list("kind", "document")]]
    )


def of_kind(campaign: Campaign, kind: type[R]) -> list[R]:
    """From the campaign's memory, for a page outside the holdings."""

    def read() -> list[R]:
        return [typed(one, kind) for one in campaign.records.filter(kind=kind.kind).values_list("document", flat=True)]

    return campaign.memory.get(("records", kind.kind), _RECORDS, read)


def find(all_records: AllRecords, kind: type[R], id: str) -> R:
    if (record := all_records.one(kind, id)) is None:
        raise Http404
    return record


def readable(member: Member) -> AllRecords:
    all_records = load_records(member.campaign)
    return all_records if member.is_gm else all_records.known


def store(campaign: Campaign, *changed: Record, known: AllRecords | None = None) -> None:
    """`known` is the records as they stand, if the caller has them."""
    known = known or load_records(campaign, [record.id for record in changed])
    documents = {record.id: plain(record) for record in changed}
    campaign.act.changed_many(act_kinds.KINDS[KIND], [(id, plain(known.get(id)), documents[id]) for id in documents])
    if (added := len(documents.keys() - known.keys())) and campaign.records.count() + added > MAX_RECORDS:
        raise Illegal(f"This campaign has reached its limit of {MAX_RECORDS} records.")
    stored = restore(campaign, documents)
    new = [record for record in changed if record.id not in stored]
    campaign.records.bulk_create(
        StoredRecord(campaign=campaign, slug=record.id, kind=record.kind, document=plain(record)) for record in new
    )


def restore(campaign: Campaign, documents: Mapping[str, Document | None]) -> Collection[str]:
    """Write the rows that there are, striking out those with no document, and return their ids."""
    rows = StoredRecord.objects.filter(campaign=campaign, slug__in=documents)
    found = list(rows.values_list("slug", "pk", "is_struck_out"))
    bulk.update(StoredRecord, "document", [(documents[id], pk) for id, pk, _ in found if documents[id]])
    flipped = [(not is_out, pk) for id, pk, is_out in found if is_out != (documents[id] is None)]
    bulk.update(StoredRecord, "is_struck_out", flipped)
    return {id for id, _, _ in found}


def strike_out(campaign: Campaign, record: Record) -> None:
    campaign.act.changed(act_kinds.KINDS[KIND], record.id, plain(record), None)
    restore(campaign, {record.id: None})


def add_to_chronicle(campaign: Campaign, about: Record, text: str, cause: str, secret: bool = False) -> None:
    secret = secret or about.is_secret
    campaign.chronicle.create(
        act=campaign.act.saved(), day=campaign.day, text=text, cause=cause[:200], about=about.id, is_secret=secret
    )
    # The end of a quest is also told under the scene.
    topic = "quest" if isinstance(about, Quest) and about.status != "open" else "holdings"
    log.note(campaign, without_comments(text), topic=topic, secret=secret)


def save(campaign: Campaign, record: Record, text: str, cause: str, secret: bool = False) -> None:
    store(campaign, record)
    add_to_chronicle(campaign, record, text, cause, secret)
