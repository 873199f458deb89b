"""The catalogue, the ledger and the log as rows of cells. Each holds what its page shows that member."""

from collections.abc import Iterator
from datetime import UTC

import msgspec
from django.db.models import Case, F, TextField, When
from django.db.models.functions import Cast

from campaigns import log
from campaigns.models import Member
from campaigns.roll_wording import change_text, roll_text
from files.lists.csv_files import Cells
from files.spreadsheets.catalogue_rows import catalogue_rows
from holdings.ledger import readable, with_balances
from holdings.record_names import RecordNames
from holdings.records import load_records
from rules.common.comments import without_any_comments
from rules.common.documents import plain, typed
from rules.engine.events import Line


def catalogue(member: Member) -> Iterator[Cells]:
    entries = (stored.entry for stored in member.campaign.catalogue.all())
    known = [entry for entry in entries if member.is_gm or not entry.is_secret]
    if not member.is_gm:
        known = [typed(without_any_comments(plain(entry)), type(entry)) for entry in known]
    return catalogue_rows(member.campaign.system, known, with_details=member.is_gm)


def ledger(member: Member) -> Iterator[Cells]:
    campaign = member.campaign
    names = RecordNames(campaign, load_records(campaign), gm=False)
    yield ["Day", "By", "Reason", "From", "To", "Coins", "Item", "Quantity", "Party's purse", "Reversed"]
    for entry, balance in with_balances(campaign, list(readable(member))):
        ends = [names[account] or "Someone who has left" for account in (entry.source, entry.destination)]
        amounts = entry.coins, entry.item, entry.quantity, balance
        yield [entry.day, entry.person, entry.reason, *ends, *amounts, "yes" if entry.is_taken_back else ""]


def whole_log(member: Member) -> Iterator[Cells]:
    wording = F("for_gm") if member.is_gm else Case(When(sender=None, then="for_players"), default="for_gm")
    # As text, which msgspec reads far faster than Django does.
    entries = log.readable(member).values_list("created", "undone", Cast(wording, TextField()))
    decoder = msgspec.json.Decoder(Line)
    yield ["Time (UTC)", "What happened", "Working", "Changes", "Rule", "Taken back"]
    for created, undone, stored in entries:
        line, time = decoder.decode(stored), created.astimezone(UTC).isoformat(" ")[:19]
        working, changes = " | ".join(map(roll_text, line.working)), " | ".join(map(change_text, line.changes))
        yield [time, line.text, working, changes, line.rule, "yes" if undone else ""]
