"""Deleting portraits that have been replaced."""

from campaigns import pictures
from campaigns.models import Campaign
from characters.models import Edit
from characters.profile import PORTRAIT


def delete_unused(campaign: Campaign) -> None:
    """Delete old portraits. Each character keeps its previous one, so that the last change can be reverted."""
    edits = Edit.objects.filter(character__campaign=campaign, changes__has_key=PORTRAIT).order_by("pk")
    previous = {edit.character_id: old for edit in edits if (old := edit.changes[PORTRAIT][0])}
    present = [character.profile.portrait for character in campaign.characters.all()]
    portraits = campaign.pictures.filter(page=None, is_map=False)
    pictures.delete_unless_shown(portraits.exclude(key__in=[*present, *previous.values()]))
