"""Saving an encounter with every change, and keeping its earlier plans for undo."""

from collections.abc import Iterator

import msgspec
from django.db.models import JSONField, Subquery, Value
from django.db.models.functions import Cast
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.pictures import of_foes, picture_files
from encounters import hooks
from encounters.models import Draft, Encounter
from encounters.plans import Plan
from rules.common.documents import value_at
from rules.engine.errors import Stale

KEPT = 50


def save(encounter: Encounter, plan: Plan) -> None:
    if plan != (before := encounter.plan):
        store(encounter, plan)
        hooks.changed.send(Encounter, encounter=encounter, before=before, after=plan, is_undo=False)


def store(encounter: Encounter, plan: Plan) -> None:
    """Without telling anyone, as when an act is taken back."""
    # Open ground becomes a map once something is put on it.
    if plan.mapless and (plan.map != encounter.plan.map or plan.features or plan.backdrop):
        plan = replace(plan, mapless=False)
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
    after = Encounter.objects.with_plans().get(pk=encounter.pk).plan
    hooks.changed.send(Encounter, encounter=encounter, before=encounter.plan, after=after, is_undo=True)


def _plan_in(row: Encounter | Draft) -> Subquery:
    """For the database to copy, since a large map is slow to bring into Python and back."""
    return Subquery(type(row).objects.filter(pk=row.pk).values("stored_plan"))


def foes_pictures(campaign: Campaign) -> Iterator[str]:
    for plans in (Encounter.objects.filter(campaign=campaign), Draft.objects.filter(encounter__campaign=campaign)):
        for entrants in plans.values_list("stored_plan__entrants", flat=True).iterator():
            yield from (value_at(one, "description.picture") for one in entrants or ())


of_foes.IN_USE.append(foes_pictures)


def delete_unused_pictures(campaign: Campaign) -> None:
    """Delete the pictures of maps, props and people that no encounter, step of undo or fight has any more."""
    used = set(campaign.fights.values_list("stored_backdrop__picture", flat=True))
    for plans in (Encounter.objects.filter(campaign=campaign), Draft.objects.filter(encounter__campaign=campaign)):
        for backdrop, features in plans.values_list(
            "stored_plan__backdrop__picture", "stored_plan__features"
        ).iterator():
            used |= {backdrop, *[one.get("picture") for one in features or ()]}
    for picture in campaign.pictures.filter(is_map=True):
        if picture.key not in used:
            picture_files.discard(picture)
