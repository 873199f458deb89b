"""The party's purse and stash. The ledger is only ever added to, and a command's lock keeps it from being overdrawn."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q, Sum

from campaigns.models import Campaign, Member
from characters import editing, ledger
from characters.models import Character
from characters.profile import MAX_ITEMS
from holdings.ledger import balance_of
from rules.common.holdings.records import MAX_COINS, Deposit
from rules.engine.errors import Illegal

PARTY, WORLD = "party", "world"
STEWARD = "The steward"
LOSSES = "losses"
"""Where a garrison's dead are written off from. Like the world, it is never short."""


class Transfer(NamedTuple):
    source: str
    destination: str
    reason: str
    coins: int = 0
    item: str = ""
    quantity: int = 0


def purse(campaign: Campaign) -> int:
    return balance_of(campaign.ledger.standing())


def stash(campaign: Campaign) -> Counter[str]:
    moved = {side: Sum("quantity", filter=Q(**{side: PARTY}), default=0) for side in ("destination", "source")}
    rows = campaign.ledger.standing().exclude(item="")
    rows = rows.values("item").annotate(come=moved["destination"], gone=moved["source"])
    return +Counter({row["item"]: row["come"] - row["gone"] for row in rows.order_by("item")})


def _character(campaign: Campaign, account: str) -> Character | None:
    if account in (PARTY, WORLD, LOSSES):
        return None
    for character in campaign.characters.filter(stage=""):
        if character.piece == account:
            return character
    # A deposit that has been struck out still takes back what was drawn from it.
    is_deposit = campaign.records.filter(slug=account, kind=Deposit.kind).exists()
    if is_deposit or campaign.ledger.filter(source=account).exists():
        return None
    raise Illegal("There is no such character.")


def _check_purse(whose: str, before: int, after: int, currency: str) -> None:
    if after < 0:
        raise Illegal(f"{whose} holds {before} {currency}, which is {-after} too little.")
    if after > MAX_COINS:
        raise Illegal(f"{whose} can't hold more than {MAX_COINS:,} {currency}.")


def _update_sheet(character: Character, transfer: Transfer, sign: int, by: Member | None, in_procedure: bool) -> None:
    """Apply a transfer to a character's purse and items. A sheet lists an item once for each that it has."""
    coins, items = character.profile.purse + sign * transfer.coins, character.profile.item_list
    _check_purse(f"{character.name}'s purse", character.profile.purse, coins, character.campaign.currency)
    alike = [item for item in items if item.casefold() == transfer.item.casefold()]
    if sign < 0 and len(alike) < transfer.quantity:
        raise Illegal(f"{character.name} has {len(alike)} of “{transfer.item}”.")
    for item in alike[: transfer.quantity] if sign < 0 else ():
        items.remove(item)
    changes: dict[str, object] = {"profile.purse": coins}
    if transfer.quantity:
        if sign > 0:
            items = items + [transfer.item] * transfer.quantity
        changes["profile.items"] = listed = "\n".join(items)
        if len(listed) > MAX_ITEMS:
            raise Illegal(f"{character.name}'s sheet has no room for that many items.")
    editing.apply(character, changes, by, in_procedure=in_procedure)


def move(
    campaign: Campaign,
    transfer: Transfer,
    by: Member | None,
    person: str = "",
    in_procedure: bool = False,
) -> None:
    if transfer.source == transfer.destination:
        raise Illegal("It must go from one place to another.")
    before = purse(campaign)
    balance = before + transfer.coins * ((transfer.destination == PARTY) - (transfer.source == PARTY))
    _check_purse("The party's purse", before, balance, campaign.currency)
    if transfer.quantity:
        held = stash(campaign)
        transfer = transfer._replace(
            item=next((item for item in held if item.casefold() == transfer.item.casefold()), transfer.item)
        )
        if transfer.source == PARTY and held[transfer.item] < transfer.quantity:
            raise Illegal(f"The stash holds {held[transfer.item]} of “{transfer.item}”.")
    for account, sign in ((transfer.source, -1), (transfer.destination, 1)):
        if character := _character(campaign, account):
            _update_sheet(character, transfer, sign, by, in_procedure)
    ledger.enter(campaign, [ledger.Line(*transfer, person=person or (by.name if by else STEWARD))])


def settle(campaign: Campaign, lines: list[ledger.Line]) -> None:
    """Enter many of the steward's payments at once. Each moves only coins, between the party and the world."""
    balance = purse(campaign)
    for line in lines:
        before, balance = balance, balance + (line.coins if line.destination == PARTY else -line.coins)
        _check_purse("The party's purse", before, balance, campaign.currency)
    ledger.enter(campaign, lines)
