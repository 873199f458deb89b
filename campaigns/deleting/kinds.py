"""What can be deleted. Deleting only sets a row's `is_deleted`, as an act, so the row keeps all that hangs on it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

from django.db.models import QuerySet

from campaigns.acts import kinds as act_kinds
from campaigns.acts.flags import FlagKind
from campaigns.models import Campaign, Member
from rules.common.setup import Document
from rules.engine.errors import Illegal

_STANDING, _DELETED = {"is_deleted": False}, {"is_deleted": True}


class Deletable(FlagKind):
    flag = "is_deleted"
    noun: ClassVar[str]
    title_column: ClassVar[str] = "name"
    most: ClassVar[int]
    """Of those that stand."""
    most_deleted: ClassVar[int] = 2000
    is_a_part: ClassVar[bool] = False
    """Of another deletable thing, with which it goes and comes back."""

    def before_deleting(self, by: Member, rows: QuerySet[Any]) -> None:
        """It can refuse."""

    def before_restoring(self, by: Member, rows: QuerySet[Any]) -> None:
        """It can refuse."""
        if self.peers(by.campaign, rows).filter(is_deleted=False).count() + rows.count() > self.most:
            raise Illegal(f"There is no room for another {self.noun}, as the limit is {self.most:,}. Delete one first.")

    def peers(self, campaign: Campaign, rows: QuerySet[Any]) -> QuerySet[Any]:
        """The rows that share a limit with these."""
        return self.all_rows(campaign)

    def remove(self, by: Member, row: Any) -> None:
        """Really delete a row, with whatever only it was keeping."""
        row.delete()

    def listed(self, campaign: Campaign) -> Iterator[tuple[str, str, str]]:
        """Each deleted one's key, its title and what it is."""
        for key, title in self.deleted(campaign).values_list(self.key_column, self.title_column):
            yield key, title, self.noun

    def deleted(self, campaign: Campaign) -> QuerySet[Any]:
        return self.all_rows(campaign).filter(is_deleted=True)

    def name_of(self, campaign: Campaign, key: str) -> str:
        title = self.rows(campaign, [key]).values_list(self.title_column, flat=True).first()
        return f"“{title}”" if title else "Something erased"

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        campaign = by.campaign
        if going := [key for key, document in documents.items() if document == _DELETED]:
            self.before_deleting(by, self.rows(campaign, going))
            self.rows(campaign, going).update(is_deleted=True)
        if coming := [key for key, document in documents.items() if document == _STANDING]:
            self.before_restoring(by, self.rows(campaign, coming))
            self.rows(campaign, coming).update(is_deleted=False)
            # Nothing comes back straight onto every screen.
            campaign.shown = [entry for entry in campaign.shown if entry.partition(":")[2] not in coming]

    def delete(self, by: Member, row: Any) -> None:
        if self.deleted(by.campaign).count() >= self.most_deleted:
            raise Illegal(
                f"The limit of {self.most_deleted:,} deleted things of one kind is reached. Erase some first."
            )
        self._change(by, row, _DELETED, "is deleted")

    def restore(self, by: Member, row: Any) -> None:
        self._change(by, row, _STANDING, "is restored")

    def _change(self, by: Member, row: Any, after: Document, words: str) -> None:
        act, key, before = by.campaign.act, getattr(row, self.key_column), {self.flag: row.is_deleted}
        if before != after:
            act.entitle(f"The {self.noun} “{row}” {words}", secret=True)
            act.undate()
            act.changed(self, key, before, after)
            self.write(by, {key: after})

    def erase(self, gm: Member, row: Any) -> None:
        """For good, so that its deletion is no longer offered for taking back."""
        campaign = gm.campaign
        changes = campaign.changes.filter(kind=self.name, record=getattr(row, self.key_column))
        deletions = [change.act_id for change in changes if change.values[self.flag][1]]
        campaign.acts.filter(pk__in=deletions).update(is_final=True)
        campaign.act.entitle(f"The {self.noun} “{row}” is erased", secret=True)
        campaign.act.undate()
        campaign.act.keep_for_reading()
        self.remove(gm, row)


KINDS: dict[str, Deletable] = {}


def register(kind: Deletable) -> Deletable:
    act_kinds.register(kind)
    KINDS[kind.name] = kind
    return kind


@contextmanager
def recording_additions(campaign: Campaign) -> Iterator[None]:
    """Whatever is made meanwhile is deleted if the act is taken back, and so can still be restored."""

    def standing(kind: Deletable) -> list[str]:
        return list(kind.all_rows(campaign).filter(is_deleted=False).values_list(kind.key_column, flat=True))

    before = {kind: set(standing(kind)) for kind in KINDS.values() if not kind.is_a_part}
    yield
    for kind, known in before.items():
        campaign.act.changed_many(kind, [(key, _DELETED, _STANDING) for key in standing(kind) if key not in known])
