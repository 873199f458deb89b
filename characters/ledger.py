"""Writing the ledger. It only shows what acts have moved: a line is struck out with its act, and holds no coin."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.models import Campaign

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
    if not (writer.is_recording and (lines := list(lines))):
        return
    act, person = writer.saved(), writer.by.name if writer.by else STEWARD
    writer.suggest(lines[0].reason)
    writer.ledger_lines += lines
    filled = [
        line._replace(reason=line.reason[:200], person=line.person or person, day=line.day or campaign.day)
        for line in lines
    ]
    campaign.ledger.bulk_create(campaign.ledger.model(campaign=campaign, act=act, **line._asdict()) for line in filled)
