"""Pins and people name their journal page by its title, and follow it when it is renamed."""

from typing import Any

from django.dispatch import receiver

from campaigns.journal.signals import page_renamed
from campaigns.models import Page
from encounters.models import Draft, Encounter
from rules.common.folding import fold_name
from rules.common.setup import Document


def _linked(features: list[Document] | None, key: str) -> list[Document]:
    return [one for one in features or () if one.get("page") and fold_name(one["page"]) == key]


@receiver(page_renamed)
def follow_renaming(page: Page, old_key: str, **kwargs: Any) -> None:
    """In the builder's steps of undo too, so that none brings a dead link back."""
    campaign = page.campaign
    if campaign.pages.filter(title_key=old_key, is_deleted=False, pk__lt=page.pk).exists():
        # The links lead to an older namesake.
        return
    for rows in (Encounter.objects.filter(campaign=campaign), Draft.objects.filter(encounter__campaign=campaign)):
        ids = [id for id, features in rows.values_list("pk", "stored_plan__features") if _linked(features, old_key)]
        for id in ids:
            row = rows.get(pk=id)
            for feature in _linked(row.stored_plan["features"], old_key):
                feature["page"] = page.title
            row.save(update_fields=["stored_plan"])
