"""Finding a campaign's fight, and opening it."""

from django.http import Http404

from campaigns.models import Campaign
from campaigns.prepared import prepared, within
from play.fights.resolver import FightResolver
from play.models import Fight, Revision
from rules.engine.errors import Stale

_fight = prepared(lambda campaign, id: Fight.objects.filter(campaign=campaign, pk=id))


_revision = prepared(lambda id: Revision.objects.filter(pk=id).defer("dice"))


def find_fight(campaign: Campaign, id: int) -> Fight:
    for fight in within(campaign, _fight(campaign.pk, id) if id < 2**63 else []):
        fight.head = next(iter(_revision(fight.head_id)), None)
        return fight
    raise Http404


def open_fight(campaign: Campaign, id: int) -> FightResolver:
    fight = find_fight(campaign, id)
    if not fight.is_open:
        raise Stale("This fight is over.")
    return FightResolver(fight)
