"""Choosing what goes into an adventure, and choosing one to bring in."""

from typing import Any

from django import forms

from campaigns.models import Campaign, Role
from campaigns.web.uploads import UploadField
from evenings.scenes import cues
from files.adventures import format
from files.adventures.gathering import Named, named_by_cue
from rules.common.entries import ReadyMade

_SORTS = {
    "scene": "Scenes",
    "place": "Places and fights",
    "record": "Shops, quests and holdings",
    "page": "Journal pages",
}


class AdventureUploadForm(forms.Form):
    file = UploadField(format.MAX_BYTES, "an adventure", ".json", label="An exported adventure")


class ExportForm(forms.Form):
    """What is in tonight's list starts ticked, and so do the quests and commissions that are still to do."""

    name = forms.CharField(max_length=80, label="Its name")

    def __init__(self, campaign: Campaign, data: Any) -> None:
        tonight = [named_by_cue(row.cue.kind, row.cue.target) for row in cues.listed(campaign)]
        initial = {sort: [key for its_sort, key in tonight if its_sort == sort] for sort in _SORTS}
        jobs = campaign.records.filter(kind__in=("quest", "commission")).values_list("slug", "document")
        initial["record"] += [id for id, job in jobs if job.get("status") in (None, "accepted")]
        super().__init__(data, initial={"name": campaign.name, **initial})
        records = campaign.records.filter(kind__in=format.RECORD_KINDS).order_by("kind", "pk")
        choices = {
            "scene": campaign.scenes.order_by("pk").values_list("key", "title"),
            "place": campaign.encounters.order_by("name").values_list("key", "name"),
            "record": [(row.slug, f"{row} ({format.RECORD_KINDS[row.kind].noun})") for row in records],
            "page": campaign.pages.filter(is_deleted=False, author__role=Role.GM).values_list("key", "title"),
            "party": campaign.catalogue.filter(kind=ReadyMade.kind).values_list("slug", "name"),
        }
        for sort, label in (_SORTS | {"party": "Ready-made characters to start with"}).items():
            if listed := list(choices[sort]):
                self.fields[sort] = forms.MultipleChoiceField(
                    label=label, choices=listed, required=False, widget=forms.CheckboxSelectMultiple
                )

    @property
    def ticked(self) -> list[Named]:
        return [(sort, key) for sort in _SORTS for key in self.cleaned_data.get(sort, ())]

    def clean(self) -> None:
        if not self.ticked:
            raise forms.ValidationError("Tick at least one scene, place, shop or page.")
        if len(self.cleaned_data.get("party", ())) > format.MAX_PARTY:
            self.add_error("party", f"An adventure starts with at most {format.MAX_PARTY} characters.")
