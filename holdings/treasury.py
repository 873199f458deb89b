"""The party's purse, as the holdings spend it. It and the stash are the party's `Holder`."""

from campaigns.models import Campaign
from characters import ledger
from characters.belongings import holders
from characters.belongings.moving import check_purse
from characters.ledger import PARTY

LOSSES = "losses"
"""The account from which a garrison's dead are written off."""


def purse(campaign: Campaign) -> int:
    return holders.party(campaign).coins


def settle(campaign: Campaign, lines: list[ledger.Line]) -> None:
    """`move` for many of the steward's payments, in one write. Each is coin, between the party and the world."""
    party = holders.party(campaign)
    balance = party.coins
    for line in lines:
        before, balance = balance, balance + (line.coins if line.destination == PARTY else -line.coins)
        check_purse(party, before, balance)
    holders.write(party, {"coins": balance})
    ledger.enter(campaign, lines)
