"""Records that are one true-or-false column of a row."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from django.db.models import QuerySet

from campaigns.acts.kinds import RecordKind
from campaigns.models import Campaign, Member
from rules.common.setup import Document


class FlagKind(RecordKind):
    """A row that has been erased since is passed over."""

    model: ClassVar[Any]
    flag: ClassVar[str]
    way_to_campaign: ClassVar[str] = "campaign"
    key_column: ClassVar[str] = "key"

    def all_rows(self, campaign: Campaign) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.filter(**{self.way_to_campaign: campaign.pk})
        return rows

    def rows(self, campaign: Campaign, keys: Collection[str]) -> QuerySet[Any]:
        return self.all_rows(campaign).filter(**{f"{self.key_column}__in": keys})

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        found = self.rows(campaign, keys).values_list(self.key_column, self.flag)
        return {key: {self.flag: value} for key, value in found}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        for key, document in documents.items():
            self.rows(by.campaign, [key]).update(**{self.flag: bool(document and document.get(self.flag))})

    def set(self, campaign: Campaign, row: Any, value: bool) -> None:
        key = getattr(row, self.key_column)
        campaign.act.changed(self, key, {self.flag: getattr(row, self.flag)}, {self.flag: value})
        setattr(row, self.flag, value)
        row.save(update_fields=[self.flag])
