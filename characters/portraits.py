"""Deleting portraits that have been replaced."""

from campaigns import pictures
from campaigns.models import Campaign
from characters import roster
from characters.profile import PORTRAIT


def delete_unused(campaign: Campaign) -> None:
    """Delete old portraits. Each character keeps its previous one, so that the last change can be taken back."""
    changes = campaign.changes.filter(kind=roster.KIND, values__has_key=PORTRAIT)
    previous = {change.record: old for change in changes if (old := change.values[PORTRAIT][0])}
    present = [character.profile.portrait for character in campaign.characters.all()]
    portraits = campaign.pictures.filter(page=None, is_map=False, is_for_scene=False, is_for_foe=False)
    pictures.delete_unless_shown(portraits.exclude(key__in=[*present, *previous.values()]))
