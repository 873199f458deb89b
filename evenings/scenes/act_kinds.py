"""Who is present and what has been shown, as records that acts change. Writing a scene is preparation, and no act."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from django.db.models import QuerySet

from campaigns.acts.kinds import RecordKind, register
from campaigns.models import Campaign, Member
from evenings.scenes.models import Cue, ScenePerson
from rules.common.setup import Document


class FlagKind(RecordKind):
    """One true-or-false column. A row that has been deleted since is passed over."""

    model: ClassVar[Any]
    way_to_campaign: ClassVar[str]
    flag: ClassVar[str]

    def _rows(self, campaign: Campaign, keys: Collection[str]) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.filter(**{self.way_to_campaign: campaign.pk}, key__in=keys)
        return rows

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return {key: {self.flag: value} for key, value in self._rows(campaign, keys).values_list("key", self.flag)}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        for key, document in documents.items():
            self._rows(by.campaign, [key]).update(**{self.flag: bool(document and document.get(self.flag))})

    def set(self, campaign: Campaign, row: Cue | ScenePerson, value: bool) -> None:
        campaign.act.changed(self, row.key, {self.flag: getattr(row, self.flag)}, {self.flag: value})
        setattr(row, self.flag, value)
        row.save(update_fields=[self.flag])


class PresenceKind(FlagKind):
    name, model, way_to_campaign, flag = "presence", ScenePerson, "scene__campaign", "is_present"

    def name_of(self, campaign: Campaign, key: str) -> str:
        return "Who is present"


class CueKind(FlagKind):
    name, model, way_to_campaign, flag = "cue", Cue, "campaign", "is_shown"

    def name_of(self, campaign: Campaign, key: str) -> str:
        return "What has been shown"


register(PRESENCE := PresenceKind())
register(CUE := CueKind())
