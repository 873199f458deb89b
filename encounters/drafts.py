"""Saving an encounter with every change, and keeping its earlier plans for undo."""

import msgspec
from django.db.models import JSONField, Subquery, Value
from django.db.models.functions import Cast

from campaigns.models import Campaign
from campaigns.pictures import picture_files
from encounters.models import Draft, Encounter
from encounters.plans import Plan
from rules.engine.errors import Stale

KEPT = 50


def save(encounter: Encounter, plan: Plan) -> None:
    if plan == encounter.plan:
        return
    encounter.drafts.filter(is_ahead=True).delete()
    encounter.drafts.create(stored_plan=_plan_in(encounter))
    encounter.drafts.filter(pk__in=list(encounter.drafts.values_list("pk", flat=True)[KEPT:])).delete()
    encounter.plan_json = msgspec.json.encode(plan).decode()
    Encounter.objects.filter(pk=encounter.pk).update(stored_plan=Cast(Value(encounter.plan_json), JSONField()))


def undo_or_redo(encounter: Encounter, ahead: bool) -> None:
    """Undo, or with `ahead` redo."""
    if not (draft := encounter.drafts.filter(is_ahead=ahead).defer("stored_plan").first()):
        raise Stale(f"There is nothing to {'redo' if ahead else 'undo'}.")
    encounter.drafts.create(stored_plan=_plan_in(encounter), is_ahead=not ahead)
    Encounter.objects.filter(pk=encounter.pk).update(stored_plan=_plan_in(draft))
    draft.delete()


def _plan_in(row: Encounter | Draft) -> Subquery:
    """For the database to copy, since a large map is slow to bring into Python and back."""
    return Subquery(type(row).objects.filter(pk=row.pk).values("stored_plan"))


def delete_unused_maps(campaign: Campaign) -> None:
    """Delete the pictures of maps that no encounter, step of undo or fight has any more."""
    key = "stored_plan__backdrop__picture"
    used = {
        *campaign.encounters.values_list(key, flat=True),
        *Draft.objects.filter(encounter__campaign=campaign).values_list(key, flat=True),
        *campaign.fights.values_list("stored_backdrop__picture", flat=True),
    }
    for picture in campaign.pictures.filter(is_map=True):
        if picture.key not in used:
            picture_files.discard(picture)
