"""A defence is fought once, by the guards who are alive, and its cost is counted before the next."""

from collections import Counter
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Act
from encounters import hooks
from encounters.models import Encounter
from encounters.plans import Plan
from holdings import records
from holdings.models import Defence
from play.fights import acts
from play.models import Fight
from rules.common.holdings.records import Asset
from rules.common.wording import counted
from rules.engine.errors import Illegal


def _uncounted(encounter: Encounter) -> QuerySet[Defence]:
    return Defence.objects.unconfirmed(encounter.campaign).filter(encounter__fights__isnull=False)


def muster(encounter: Encounter, plan: Plan) -> Plan:
    if not (defence := Defence.objects.filter(encounter=encounter).first()):
        return plan
    if earlier := _uncounted(encounter).filter(holding=defence.holding).first():
        raise Illegal(f"“{earlier.encounter}” has been started. Finish it and count its cost first.")
    if encounter.fights.exists() or (defence.outcome and not defence.outcome.is_taken_back):
        raise Illegal(
            f"“{encounter}” has been fought. Choose Defend it on {defence.holding} for another attack, "
            "with its walls and garrison as they now stand."
        )
    mustered = without_the_lost(encounter, plan)
    if lost := len(plan.entrants) - len(mustered.entrants):
        log.note(encounter.campaign, f"The garrison is {counted(lost, 'guard')} short of the plan.", secret=True)
    return mustered


def without_the_lost(encounter: Encounter, plan: Plan) -> Plan:
    """The plan without the guards who have been lost since it was made."""
    if not (defence := Defence.objects.filter(encounter=encounter).first()):
        return plan
    assets = records.load_records(encounter.campaign).all(Asset)
    left = Counter({asset.id: asset.count for asset in assets if asset.at == defence.holding.slug})
    present = []
    for entrant in plan.entrants:
        if asset_id := defence.garrison.get(entrant.id):
            left[asset_id] -= 1
        if not asset_id or left[asset_id] >= 0:
            present.append(entrant)
    return replace(plan, entrants=tuple(present))


@receiver(hooks.copied)
def copy_defence(encounter: Encounter, copy: Encounter, **kwargs: Any) -> None:
    if defence := Defence.objects.filter(encounter=encounter).first():
        Defence.objects.create(holding=defence.holding, encounter=copy, garrison=defence.garrison)


@receiver(hooks.deleting)
def keep_until_counted(encounter: Encounter, **kwargs: Any) -> None:
    if _uncounted(encounter).filter(encounter=encounter).exists():
        raise Illegal(f"“{encounter}” has been started. Count its cost first, or take the fight back.")


def count_of(fight: Fight) -> QuerySet[Act]:
    """The act that counted what a fight cost, if it was a defence."""
    defences = Defence.objects.filter(encounter__fights=fight)
    return fight.campaign.acts.standing().filter(pk__in=defences.values("outcome"))


hooks.absences.append(without_the_lost)
hooks.before_starting.append(muster)
acts.aftermaths.append(count_of)
