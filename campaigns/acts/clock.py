"""Moving the campaign's one clock, which is a record like any other."""

from collections.abc import Collection, Iterable, Mapping

from django.dispatch import Signal

from campaigns.acts.kinds import RecordKind, register
from campaigns.models import Act, Campaign, Change, Member
from rules.common.clock import MAX_CLOCK, day_of
from rules.common.setup import Document
from rules.engine.errors import Illegal

days_passed = Signal()
"""Sent with `campaign` and `days`, once the clock has moved."""


class ClockKind(RecordKind):
    name = "clock"
    amounts = ("clock",)

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return {self.name: {"clock": campaign.clock}}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        campaign, document = by.campaign, documents[self.name]
        assert document
        campaign.clock = document["clock"]
        campaign.acts.standing().filter(day__gt=campaign.day).update(day=campaign.day)

    def name_of(self, campaign: Campaign, key: str) -> str:
        return "The clock"

    def dependents(self, campaign: Campaign, changes: list[Change]) -> Iterable[Act]:
        """Whatever was done on a day that is no longer to have come, and later moves of the clock.

        Within one day, the minutes of a minor act such as a walk hold nothing back, and nothing holds them back.
        """
        yield from campaign.acts.filter(day__gt=day_of(changes[0].values["clock"][0]), is_dated=True)
        major = next((change.pk for change in changes if not change.act.is_minor), None)
        since = campaign.changes.filter(kind=self.name, pk__gt=changes[0].pk, act__is_taken_back=False)
        for later in since.select_related("act"):
            before, after = map(day_of, later.values["clock"])
            if before != after or (major and later.pk > major and not later.act.is_minor):
                yield later.act


CLOCK = register(ClockKind())


def pass_time(campaign: Campaign, minutes: int) -> None:
    if minutes:
        before, today = campaign.clock, campaign.day
        if before + minutes > MAX_CLOCK:
            raise Illegal(f"The calendar ends on day {day_of(MAX_CLOCK):,}.")
        campaign.act.changed(CLOCK, CLOCK.name, {"clock": before}, {"clock": before + minutes})
        campaign.clock += minutes
        if campaign.day > today:
            days_passed.send(Campaign, campaign=campaign, days=campaign.day - today)
