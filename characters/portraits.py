"""Portraits that have been replaced. They are kept for Take back, until the campaign needs the room."""

from django.db.models import QuerySet

from campaigns import pictures
from campaigns.models import Campaign, Picture
from characters import roster
from characters.profile import PORTRAIT


def replaced(campaign: Campaign) -> QuerySet[Picture]:
    present = [character.profile.portrait for character in campaign.characters.all()]
    portraits = campaign.pictures.filter(page=None, is_map=False, is_for_scene=False, is_for_foe=False)
    return portraits.exclude(key__in=present).order_by("pk")


def delete_unused(campaign: Campaign) -> None:
    """Those that no sheet's history has, as when a half-made character is thrown away."""
    changes = campaign.changes.filter(kind=roster.KIND, values__has_key=PORTRAIT)
    kept = [key for change in changes for key in change.values[PORTRAIT] if key]
    pictures.delete_unless_shown(replaced(campaign).exclude(key__in=kept))


pictures.SPARE.append(replaced)
