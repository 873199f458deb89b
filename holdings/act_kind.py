"""A record of the holdings as acts change it."""

from collections.abc import Collection, Iterable, Mapping

from django.db.models import Q

from campaigns.acts.kinds import RecordKind, register
from campaigns.acts.values import WHOLE
from campaigns.models import Act, Campaign, Change, Member
from holdings import records
from rules.common.documents import plain
from rules.common.setup import Document


class HoldingsRecordKind(RecordKind):
    name = records.KIND

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return {id: plain(record) for id, record in records.load_records(campaign, keys).items()}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        records.restore(by.campaign, documents)

    def name_of(self, campaign: Campaign, key: str) -> str:
        return str(campaign.records(manager="objects").get(slug=key))

    def dependents(self, campaign: Campaign, changes: list[Change]) -> Iterable[Act]:
        """A record goes with whatever has been put in it or drawn from it, and comes back with the place it was in."""
        made = [change.record for change in changes if change.values.get(WHOLE, [True])[0] is None]
        places = {_place_before(change) for change in changes} - {""}
        later = campaign.changes.filter(kind=self.name, pk__gt=changes[0].pk).select_related("act")
        found = [change.act for change in later.filter(record__in=places) if WHOLE in change.values]
        if made:
            inside = campaign.records.filter(document__at__in=made).values("slug")
            found += [one.act for one in later.filter(record__in=inside) if one.values.keys() & {WHOLE, "at"}]
            found += campaign.acts.filter(Q(ledger__source__in=made) | Q(ledger__destination__in=made))
        return found


def _place_before(change: Change) -> str:
    if WHOLE in change.values:
        return str((change.values[WHOLE][0] or {}).get("at", ""))
    return str(change.values.get("at", [""])[0] or "")


RECORD = register(HoldingsRecordKind())
