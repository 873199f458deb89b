"""Which rows and columns of the database belong in an archive."""

from typing import Any, NamedTuple

from django.apps import apps
from django.db import models

from campaigns.markdown.indexing import PageIndex

FORMAT = 1
MANIFEST = "manifest.json"


class ArchivedModel(NamedTuple):
    label: str
    campaign: str = "campaign"
    """The way from one of its rows to the campaign."""
    without: tuple[str, ...] = ()
    """Columns that are secret, or that mean nothing on another server. They start afresh."""
    file: str = ""
    """Its name in an archive, if that isn't its label."""
    dropped: tuple[str, ...] = ()
    """Columns that older archives have, and that are passed over."""

    @property
    def model(self) -> Any:
        return apps.get_model(self.label)

    @property
    def path(self) -> str:
        return f"tables/{self.file or self.label.lower()}.jsonl"

    @property
    def columns(self) -> "list[models.Field[Any, Any]]":
        return [field for field in self.model._meta.concrete_fields if field.name not in ("id", *self.without)]


# Each comes after those that it must name. Only a fight's head points ahead.
ARCHIVED_MODELS = [
    ArchivedModel("campaigns.Campaign", "pk", ("version", "screen_token", "summons", "starters_seen")),
    ArchivedModel("campaigns.Member", without=("account",)),
    ArchivedModel("campaigns.Act"),
    ArchivedModel("campaigns.Page", without=PageIndex._fields),
    ArchivedModel("campaigns.Page_readers", "page__campaign"),
    ArchivedModel("campaigns.RollTable"),
    ArchivedModel("campaigns.Picture", without=("file",)),
    ArchivedModel("characters.CatalogueEntry", without=("folded_text",)),
    ArchivedModel("characters.Character"),
    ArchivedModel("characters.Holder"),
    ArchivedModel("play.Procedure", file="characters.procedure", dropped=("is_taken_back", "began", "minutes")),
    ArchivedModel("encounters.Encounter"),
    ArchivedModel("places.Place"),
    ArchivedModel("play.Fight", without=("salt",), file="encounters.fight"),
    ArchivedModel("play.Fight_characters", "fight__campaign", file="encounters.fight_characters"),
    ArchivedModel("play.Revision", "fight__campaign", file="encounters.revision"),
    ArchivedModel("play.MapMark", without=("key",)),
    ArchivedModel("play.KeptStunt"),
    ArchivedModel("campaigns.LogEntry", without=("key", "folded_for_gm", "folded_for_players")),
    ArchivedModel("holdings.StoredRecord"),
    ArchivedModel("campaigns.Change"),
    ArchivedModel("holdings.ChronicleLine", file="holdings.deed", dropped=("passage_id",)),
    ArchivedModel("holdings.LedgerEntry", dropped=("balance", "reverses_id", "passage_id", "procedure_id")),
    ArchivedModel("holdings.Defence", "holding__campaign"),
    ArchivedModel("evenings.Scene"),
    ArchivedModel("evenings.ScenePerson", "scene__campaign"),
    ArchivedModel("evenings.Cue"),
    ArchivedModel("evenings.Question"),
    ArchivedModel("evenings.Recap"),
    ArchivedModel("evenings.TurningPoint", "recap__campaign"),
]
LEFT_BEHIND = {
    "evenings.Attendance", "evenings.Attendance_read",
    "campaigns.Account", "campaigns.Link", "campaigns.Invitation", "campaigns.SeatClaim", "campaigns.Receipt",
    "campaigns.Account_groups", "campaigns.Account_user_permissions", "campaigns.Device", "encounters.Draft",
    "files.UnfinishedImport", "evenings.Connection", "evenings.Reminder", "evenings.UnsentMessage",
}  # fmt: skip
"""Ways of signing in, the builder's undo, the mark of an import, and all about the group's chat."""


def picture_path(id: int) -> str:
    return f"pictures/{id}.webp"
