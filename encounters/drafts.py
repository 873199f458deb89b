"""Saving an encounter with every change, and keeping its earlier plans for undo."""

from campaigns.models import Campaign
from campaigns.pictures import picture_files
from encounters.models import Draft, Encounter
from encounters.plans import Plan
from rules.common.documents import plain
from rules.engine.errors import Stale

KEPT = 50


def save(encounter: Encounter, plan: Plan) -> None:
    if (stored := plain(plan)) == encounter.stored_plan:
        return
    encounter.drafts.filter(is_ahead=True).delete()
    encounter.drafts.create(stored_plan=encounter.stored_plan)
    encounter.drafts.filter(pk__in=list(encounter.drafts.values_list("pk", flat=True)[KEPT:])).delete()
    encounter.stored_plan = stored
    encounter.save()


def undo_or_redo(encounter: Encounter, ahead: bool) -> None:
    """Undo, or with `ahead` redo."""
    if not (draft := encounter.drafts.filter(is_ahead=ahead).first()):
        raise Stale(f"There is nothing to {'redo' if ahead else 'undo'}.")
    encounter.drafts.create(stored_plan=encounter.stored_plan, is_ahead=not ahead)
    encounter.stored_plan = draft.stored_plan
    encounter.save()
    draft.delete()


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
