"""Writing the ledger. It only shows what acts have moved: a line is struck out with its act, and holds no coin."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.models import Campaign
from characters import roster

PARTY, WORLD = "party", "world"
STEWARD = "The steward"


class Line(NamedTuple):
    """Coin or things going from one account to another: the party, the world, a character's piece or a holder."""

    source: str
    destination: str
    reason: str
    coins: int = 0
    item: str = ""
    quantity: int = 0
    person: str = ""
    """Whoever is giving the command, unless it says."""
    day: int = 0
    """Today, unless it says."""


def enter(campaign: Campaign, lines: Iterable[Line]) -> None:
    writer = campaign.act
    if not (lines := list(lines)):
        return
    act, person = writer.saved(), writer.by.name if writer.by else STEWARD
    writer.suggest(lines[0].reason)
    writer.ledger_lines += lines
    filled = [
        line._replace(reason=line.reason[:200], person=line.person or person, day=line.day or campaign.day)
        for line in lines
    ]
    campaign.ledger.bulk_create(campaign.ledger.model(campaign=campaign, act=act, **line._asdict()) for line in filled)


def enter_the_rest(campaign: Campaign) -> None:
    """Give a line to any coin that the act has put in a character's purse, or taken out, without one."""
    writer, unentered = campaign.act, Counter[str]()
    for kind, piece, values in writer.written:
        if kind.name == roster.KIND and (purse := values.get("profile.purse")):
            unentered[piece] += (purse[1] or 0) - (purse[0] or 0)
    for line in writer.ledger_lines:
        for account, coins in ((line.source, line.coins), (line.destination, -line.coins)):
            if account in unentered:
                unentered[account] += coins
    if any(unentered.values()):
        title = writer.title
        reason = "Changed on the sheet" if title.is_secret else title.text
        writer.entitle(*title)
        ends = {piece: (WORLD, piece) if coins > 0 else (piece, WORLD) for piece, coins in unentered.items() if coins}
        enter(campaign, [Line(*ends[piece], reason, abs(unentered[piece])) for piece in ends])
