"""Deleting and restoring pages and roll tables."""

from django.db.models import QuerySet

from campaigns import pictures
from campaigns.deleting.kinds import Deletable, register
from campaigns.journal import roll_tables
from campaigns.models import Campaign, Member, Page, RollTable
from rules.engine.errors import Illegal

MAX_PAGES = 2000


def check_room_for_a_page(campaign: Campaign) -> None:
    if campaign.pages.filter(is_deleted=False).count() >= MAX_PAGES:
        raise Illegal(f"The journal has reached its limit of {MAX_PAGES} pages. Delete some first.")


class DeletablePage(Deletable):
    name, model, noun, title_column, most = "deleted-page", Page, "page", "title", MAX_PAGES

    def remove(self, by: Member, row: Page) -> None:
        """A picture that is shown elsewhere stays, as the GM's."""
        ids = list(row.pictures.values_list("pk", flat=True))
        row.pictures.update(page=None, is_for_scene=True)
        row.delete()
        pictures.delete_unless_shown(by.campaign.pictures.filter(pk__in=ids))


class DeletableTable(Deletable):
    name, model, noun, most = "deleted-table", RollTable, "roll table", roll_tables.MAX_TABLES

    def before_restoring(self, by: Member, rows: QuerySet[RollTable]) -> None:
        super().before_restoring(by, rows)
        for table in rows:
            table.name = roll_tables.unused_name(table)
            table.save(update_fields=["name"])


PAGES, TABLES = register(DeletablePage()), register(DeletableTable())
