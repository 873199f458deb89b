"""Keeping the holdings in step with the campaign's one clock, however that is moved."""

from typing import Any

from campaigns import bulk
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from characters import roster, sheet_locks
from characters.pending_checks import refuse_while_pending
from characters.setups import NOWHERE, party_state
from holdings import records, treasury
from holdings.models import ChronicleLine, LedgerEntry, Passage, StoredRecord
from holdings.treasury import PARTY, WORLD
from play.controllers import DICE
from play.procedures import procedures
from rules.common.clock import MAX_DAYS_AT_ONCE
from rules.common.documents import changed, differences, plain, value_at
from rules.common.holdings.days import Days
from rules.common.holdings.records import Project
from rules.common.wording import counted
from rules.engine.errors import Illegal
from rules.engine.live import Live

MAX_DAYS = 365
_PASSAGES = writes_to(Passage)


def catch_up_with_clock(campaign: Campaign) -> None:
    def last_day() -> int:
        return campaign.passages.values_list("last_day", flat=True).last() or 1

    if campaign.memory.get("last day of the holdings", _PASSAGES, last_day) == campaign.day:
        return
    last = campaign.passages.last()
    while last and last.last_day > campaign.day:
        _undo(campaign, last)
        last = campaign.passages.last()
    if (reached := last.last_day if last else 1) < campaign.day:
        _apply(campaign, reached)


def _apply(campaign: Campaign, reached: int) -> None:
    all_records = records.load_records(campaign)
    # Only a damaged clock is further ahead, and living through all its days would stall every command.
    count = min(campaign.day - reached, MAX_DAYS_AT_ONCE)
    days = Days(all_records, treasury.purse(campaign), campaign.day - count, count)
    moved = [record for id, record in days.estate.items() if all_records.get(id) != record]
    changes = {record.id: [plain(all_records.get(record.id)), plain(record)] for record in moved}
    passage = campaign.passages.create(first_day=reached + 1, last_day=campaign.day, changes=changes)
    records.store(campaign, *moved)
    entries, lines = [], []
    for day, text, coins, secret, about in days.happenings:
        if coins:
            ends = {"source": WORLD, "destination": PARTY} if coins > 0 else {"source": PARTY, "destination": WORLD}
            entries.append(LedgerEntry(day=day, reason=text, coins=abs(coins), passage=passage, **ends))
        else:
            lines.append((campaign.pk, day, text, "", about, secret, passage.pk))
    treasury.settle(campaign, entries)
    bulk.insert(ChronicleLine, ["campaign", "day", "text", "cause", "about", "is_secret", "passage"], lines)


def _undo(campaign: Campaign, passage: Passage) -> None:
    """Undo a run of days. Only what the days changed is put back, and only if it hasn't changed again."""
    restored, built = [], []
    for stored in campaign.records.filter(slug__in=list(passage.changes)):
        before, after = passage.changes[stored.slug]
        undone = differences(after, before) if before else {}
        if any(value_at(stored.document, path) != value_at(after, path) for path in undone) or (
            not before and stored.document != after
        ):
            raise Illegal(f"{stored} has changed since those days passed.")
        if before:
            restored.append((changed(stored.document, undone), stored.pk))
        else:
            built.append(stored.pk)
    bulk.update(StoredRecord, "document", restored)
    campaign.records.filter(pk__in=built).delete()
    standing = filter(None, map(treasury.effective_entry, passage.entries.select_related("reversal").order_by("-pk")))
    # Refunds come first, so that only a real shortfall refuses it.
    reversals = [
        LedgerEntry(
            day=campaign.day,
            reason=f"Reversed: {entry.reason}",
            source=entry.destination,
            destination=entry.source,
            coins=entry.coins,
            reverses=entry,
        )
        for entry in sorted(standing, key=lambda entry: entry.source != PARTY)
    ]
    treasury.settle(campaign, reversals)
    passage.delete()


def _stay(campaign: Campaign, days: int) -> tuple[list[Any], Any]:
    party = roster.living(campaign)
    sheet_locks.refuse_in_a_fight(campaign, "Passing days", party)
    refuse_while_pending(campaign, party)
    return party, campaign.system.economy.days_at_home(tuple(character.piece for character in party), days)


def preview(campaign: Campaign, days: int) -> dict[str, Any]:
    system, (party, step) = campaign.system, _stay(campaign, days)
    live = Live(system.codec, NOWHERE, party_state(campaign, party, [step]), DICE)
    live.advance()
    healing = [event.for_gm for event in live.events if event.for_gm.changes]
    passed = Days(records.load_records(campaign), treasury.purse(campaign), campaign.day, days)
    unfinished = [project for project in passed.estate.all(Project) if project.status == "under way"]
    return {"unfinished": unfinished, "passed": passed, "healing": healing, "until": campaign.day + days}


def advance(gm: Member, days: int) -> None:
    """Move the campaign's clock on by whole days.

    The clock is all that this moves. The holdings follow when the command settles.
    """
    party, step = _stay(gm.campaign, days)
    procedures.begin(gm, f"{counted(days, 'day')} at home", step, party)
