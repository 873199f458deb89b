"""Deleting and restoring encounters. A deleted one keeps its steps of undo, and all that has happened there."""

from django.db.models import QuerySet

from campaigns.deleting.kinds import Deletable, register
from campaigns.models import Member
from encounters import drafts, hooks
from encounters.features import exits
from encounters.models import Encounter

MAX_ENCOUNTERS = 500


class DeletableEncounter(Deletable):
    name, model, noun, most = "deleted-encounter", Encounter, "encounter", MAX_ENCOUNTERS

    def before_deleting(self, by: Member, rows: QuerySet[Encounter]) -> None:
        for encounter in rows.defer("stored_plan"):
            encounter.campaign = by.campaign
            hooks.deleting.send(Encounter, encounter=encounter)

    def remove(self, by: Member, row: Encounter) -> None:
        row.campaign = by.campaign
        hooks.erasing.send(Encounter, encounter=row)
        exits.close_ways_to(row)
        row.delete()
        drafts.delete_unused_pictures(by.campaign)


ENCOUNTERS = register(DeletableEncounter())
