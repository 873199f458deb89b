"""A place as acts change it. Its key is its encounter's."""

from collections.abc import Collection, Iterable, Mapping

from campaigns.acts.kinds import RecordKind, register
from campaigns.models import Act, Campaign, Change, Member
from encounters.models import Encounter
from places.state import PlaceState
from places.visit import KIND
from rules.common.documents import typed
from rules.common.setup import Document


class PlaceKind(RecordKind):
    name = KIND

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return dict(campaign.places.filter(encounter__key__in=keys).values_list("encounter__key", "document"))

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        campaign = by.campaign
        for encounter in Encounter.objects.filter(campaign=campaign, key__in=documents).only("key", "campaign"):
            if (document := documents[encounter.key]) is None:
                campaign.places.filter(encounter=encounter).delete()
            else:
                # Of someone who has since left the map, only the values that were taken back would be there.
                party = {piece: one for piece, one in document.get("party", {}).items() if "at" in one}
                document = document | {"party": party}
                typed(document, PlaceState)
                campaign.places.update_or_create(encounter=encounter, defaults={"document": document})

    def dependents(self, campaign: Campaign, changes: list[Change]) -> Iterable[Act]:
        """A fight that is going on began from the place as it then was."""
        for change in changes:
            fights = campaign.fights.filter(is_open=True, is_in_place=True, encounter__key=change.record)
            yield from campaign.acts.filter(fights__in=fights, pk__gt=change.act_id)

    def name_of(self, campaign: Campaign, key: str) -> str:
        name = campaign.encounters.filter(key=key).values_list("name", flat=True).first()
        return f"“{name}”" if name else "A place that has been deleted"


PLACE = register(PlaceKind())
