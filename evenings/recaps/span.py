"""A stretch of a campaign's history, as the changes in it that still stand."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.acts.values import WHOLE, Values
from campaigns.models import Campaign, Change
from characters import roster
from characters.models import Character
from play.fights import acts
from play.models import Fight
from rules.common.documents import changed
from rules.common.setup import Document


class Fought(NamedTuple):
    fight: Fight
    change: int
    """The last that began, ended or reopened it."""


class Span:
    def __init__(self, campaign: Campaign, after: int, until: int) -> None:
        """Both are ids of changes."""
        self.campaign, self.after, self.until = campaign, after, until

    @property
    def changes(self) -> QuerySet[Change]:
        return self._standing_after(self.after).filter(pk__lte=self.until)

    def _standing_after(self, change: int) -> QuerySet[Change]:
        return self.campaign.changes.filter(pk__gt=change, act__is_taken_back=False)

    @cached_property
    def fights(self) -> list[Fought]:
        last = dict(self.changes.filter(kind=acts.KIND).values_list("record", "pk"))
        found = self.campaign.fights.filter(act__key__in=last).select_related("act", "head")
        return sorted((Fought(one, last[one.act.key]) for one in found if one.act), key=lambda one: one.change)

    @cached_property
    def fight_names(self) -> dict[int, str]:
        """By id. Fights in one place all have its name, so those are numbered."""
        counts, so_far, names = Counter(one.fight.name for one in self.fights), Counter[str](), {}
        for fight, _ in self.fights:
            so_far[fight.name] += 1
            names[fight.pk] = f"{fight.name}, fight {so_far[fight.name]}" if counts[fight.name] > 1 else fight.name
        return names

    def ends_for(self, character: Character) -> tuple[Document, Document]:
        """A character's document, with its standing, as the span began and as it ended."""
        own = self._standing_after(self.after).filter(kind=roster.KIND, record=character.piece)
        last = _rewound(character.document | {"standing": character.standing}, own.filter(pk__gt=self.until))
        return _rewound(last, own.filter(pk__lte=self.until)), last


def _rewound(document: Document, changes: QuerySet[Change]) -> Document:
    earliest: Values = {}
    for values in changes.values_list("values", flat=True).iterator():
        earliest |= {path: pair for path, pair in values.items() if path not in earliest and path != WHOLE}
    for path, (before, _) in reversed(earliest.items()):
        document = changed(document, {path: before})
    return document
