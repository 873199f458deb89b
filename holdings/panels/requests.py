"""Requests that wait: a banner on every page, for the GM and for whoever asked."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from characters.belongings.models import Holder
from characters.models import CatalogueEntry, Character
from holdings import records, requests
from holdings.models import StoredRecord
from rules.common.holdings.records import Request

_RECORDS = writes_to(StoredRecord)


class Waiting(NamedTuple):
    id: str
    words: str
    obstacle: str


def _rows(campaign: Campaign, waiting: list[Request]) -> list[Waiting]:
    all_records = campaign.memory.get("every record", _RECORDS, lambda: records.load_records(campaign))
    return [
        Waiting(one.id, requests.in_words(campaign, all_records, one), requests.obstacle_to(campaign, all_records, one))
        for one in waiting
    ]


@on_screens(EVERY)
class RequestsPanel(Panel):
    """A fight's every move writes a character, so with nothing waiting this must cost next to nothing."""

    inputs = writes_to(StoredRecord, Holder, Character, CatalogueEntry)

    def private(self, member: Member) -> Regions:
        waiting = records.of_kind(self.campaign, Request) if member.can_play else []
        if not (waiting := waiting if member.is_gm else requests.made_by(member, waiting)):
            return {"requests": SafeString()}
        rows = _rows(self.campaign, waiting)
        return {"requests": self.recall("holdings/requests.html", first=rows[0], rest=rows[1:], gm=member.is_gm)}
