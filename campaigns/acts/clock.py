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
        """Whatever was done on a day that is no longer to have come."""
        return campaign.acts.filter(day__gt=day_of(changes[0].values["clock"][0]), is_dated=True)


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
