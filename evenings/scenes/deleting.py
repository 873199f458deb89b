"""Deleting and restoring scenes and their people."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns import pictures
from campaigns.deleting.kinds import Deletable, register
from campaigns.models import Campaign, Member
from evenings.scenes import making, playing
from evenings.scenes.models import MAX_PEOPLE, MAX_SCENES, Scene, ScenePerson


class DeletableScene(Deletable):
    name, model, noun, title_column, most = "deleted-scene", Scene, "scene", "title", MAX_SCENES

    def remove(self, by: Member, row: Scene) -> None:
        keys = [row.picture, *ScenePerson.objects.filter(scene=row).values_list("picture", flat=True)]
        by.campaign.cues.filter(kind=playing.KIND, target=row.key).delete()
        row.delete()
        making.discard_pictures(by.campaign, keys)


class DeletablePerson(Deletable):
    name, model, noun, most = "deleted-person", ScenePerson, "person", MAX_PEOPLE
    way_to_campaign, is_a_part = "scene__campaign", True

    def peers(self, campaign: Campaign, rows: QuerySet[ScenePerson]) -> QuerySet[ScenePerson]:
        return ScenePerson.objects.filter(scene__in=rows.values("scene"))

    def listed(self, campaign: Campaign) -> Iterator[tuple[str, str, str]]:
        """Those of a deleted scene aren't listed until it is back."""
        people = self.deleted(campaign).filter(scene__is_deleted=False)
        for key, name, scene in people.values_list("key", "name", "scene__title"):
            yield key, name, f"person in “{scene}”"

    def remove(self, by: Member, row: ScenePerson) -> None:
        row.delete()
        making.discard_pictures(by.campaign, [row.picture])


SCENES, PEOPLE = register(DeletableScene()), register(DeletablePerson())
pictures.TEXTS.extend([(Scene, "words"), (Scene, "notes")])
