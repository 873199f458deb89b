"""Finding a campaign's fight, and opening it."""

from django.http import Http404

from campaigns.models import Campaign
from play.fights import remembered
from play.fights.resolver import FightResolver
from play.models import Fight
from rules.engine.errors import Stale


def find_fight(campaign: Campaign, id: int) -> Fight:
    if id >= 2**63 or not (fight := remembered.fight(campaign, id)):
        raise Http404
    return fight


def open_fight(campaign: Campaign, id: int) -> FightResolver:
    """For a command."""
    fight = find_fight(campaign, id)
    if not fight.is_open:
        raise Stale("This fight is over.")
    return FightResolver(fight)


def look_at_fight(campaign: Campaign, id: int) -> FightResolver:
    """For rendering only. After a move it is the very resolver that made the move."""
    return campaign.memory.get(("resolver", id), remembered.RESOLVER, lambda: FightResolver(find_fight(campaign, id)))
