"""Which rows and columns of the database belong in an archive."""

from typing import Any, NamedTuple

from django.apps import apps
from django.db import models

from campaigns.markdown.indexing import PageIndex

FORMAT = 1
MANIFEST = "manifest.json"


class Table(NamedTuple):
    label: str
    campaign: str = "campaign"
    """The way from one of its rows to the campaign."""
    without: tuple[str, ...] = ()
    """Columns that are secret, or that mean nothing on another server. They start afresh."""
    file: str = ""
    """Its name in an archive, if that isn't its label."""

    @property
    def model(self) -> Any:
        return apps.get_model(self.label)

    @property
    def path(self) -> str:
        return f"tables/{self.file or self.label.lower()}.jsonl"

    @property
    def columns(self) -> "list[models.Field[Any, Any]]":
        return [field for field in self.model._meta.concrete_fields if field.name not in ("id", *self.without)]


# Each comes after those that it must name. A link that may be empty can point either way.
TABLES = [
    Table("campaigns.Campaign", "pk", ("version", "screen_token", "summons")),
    Table("campaigns.Member", without=("account",)),
    Table("campaigns.Page", without=PageIndex._fields),
    Table("campaigns.Page_readers", "page__campaign"),
    Table("campaigns.RollTable"),
    Table("campaigns.Picture", without=("file",)),
    Table("characters.CatalogueEntry", without=("folded_text",)),
    Table("characters.Character"),
    Table("play.Procedure", file="characters.procedure"),
    Table("characters.Edit", "character__campaign"),
    Table("encounters.Encounter"),
    Table("play.Fight", without=("salt", "ping"), file="encounters.fight"),
    Table("play.Fight_characters", "fight__campaign", file="encounters.fight_characters"),
    Table("play.Revision", "fight__campaign", file="encounters.revision"),
    Table("campaigns.LogEntry", without=("key", "folded_for_gm", "folded_for_players")),
    Table("holdings.StoredRecord"),
    Table("holdings.Passage"),
    Table("holdings.Deed"),
    Table("holdings.LedgerEntry"),
    Table("holdings.Defence", "holding__campaign"),
]
LEFT_BEHIND = {
    "campaigns.Account", "campaigns.Link", "campaigns.Invitation", "campaigns.SeatClaim", "campaigns.Receipt",
    "campaigns.Account_groups", "campaigns.Account_user_permissions", "campaigns.Device", "encounters.Draft",
}  # fmt: skip
"""Ways of signing in, and the builder's undo."""


def picture_path(id: int) -> str:
    return f"pictures/{id}.webp"
