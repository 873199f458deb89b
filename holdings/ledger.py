"""Reading the ledger. `characters.ledger` writes it."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet, Sum

from campaigns.models import Campaign, Member
from characters import roster
from characters.ledger import PARTY
from holdings.models import LedgerEntry


def readable(member: Member) -> QuerySet[LedgerEntry]:
    """With closed sheets, what is done privately on another's sheet stays out of a player's ledger."""
    campaign = member.campaign
    entries = campaign.ledger.select_related("act")
    if member.is_gm or campaign.open_sheets:
        return entries
    known = [PARTY, *[one.piece for one in roster.matching(campaign, lambda one: one.is_editable_by(member))]]
    return entries.filter(~Q(act__is_secret=True) | Q(source__in=known) | Q(destination__in=known))


def balance_of(entries: QuerySet[LedgerEntry], account: str = PARTY) -> int:
    """All the coin that has come to an account, less what has left it."""
    sides = {side: Sum("coins", filter=Q(**{side: account}), default=0) for side in ("destination", "source")}
    moved = entries.aggregate(come=sides["destination"], gone=sides["source"])
    return int(moved["come"] - moved["gone"])


def with_balances(campaign: Campaign, entries: Sequence[LedgerEntry]) -> list[tuple[LedgerEntry, int]]:
    """Lines, oldest first, each with the party's purse after it. None of the party's may be missing among them."""
    balance = balance_of(campaign.ledger.standing().filter(pk__lt=entries[0].pk)) if entries else 0
    rows = []
    for entry in entries:
        if not entry.is_taken_back:
            balance += entry.coins * ((entry.destination == PARTY) - (entry.source == PARTY))
        rows.append((entry, balance))
    return rows
