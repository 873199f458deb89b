"""The campaign's one stage. This is where the party is; `showing.py` has what lies over that."""

from collections.abc import Collection, Mapping

from campaigns.acts.kinds import RecordKind, register
from campaigns.models import Campaign, Member
from rules.common.setup import Document


class StageKind(RecordKind):
    name = "stage"

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return {self.name: {"stage": campaign.stage}}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        document = documents[self.name]
        assert document
        by.campaign.stage = document["stage"]

    def name_of(self, campaign: Campaign, key: str) -> str:
        return "Where the party is"


STAGE = register(StageKind())


def put_on_stage(campaign: Campaign, kind: str, key: str) -> None:
    _set(campaign, f"{kind}:{key}")


def clear_stage(campaign: Campaign) -> None:
    _set(campaign, "")


def on_stage(campaign: Campaign, kind: str) -> str:
    """The key of what is on the stage, if it is of this kind."""
    shown, _, key = campaign.stage.partition(":")
    return key if shown == kind else ""


def last_on_stage(campaign: Campaign, kind: str) -> str:
    """The same, or on an empty stage the key of what was last there."""
    stage = campaign.stage
    if not stage and (cleared := campaign.changes.filter(kind=STAGE.name, act__is_taken_back=False).last()):
        stage = cleared.values["stage"][0]
    return stage.removeprefix(f"{kind}:") if stage.startswith(f"{kind}:") else ""


def _set(campaign: Campaign, stage: str) -> None:
    campaign.act.changed(STAGE, STAGE.name, {"stage": campaign.stage}, {"stage": stage})
    campaign.stage = stage
