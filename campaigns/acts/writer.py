"""Writing the act of a command. `campaign.act` is the writer of the command that is under way."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.dispatch import Signal

from campaigns import bulk
from campaigns.acts.kinds import RecordKind
from campaigns.acts.values import Values, values_between
from campaigns.log import recent
from campaigns.models import Act, Campaign, Change, LogEntry, Member
from rules.common.setup import Document

closing = Signal()
"""Sent with `campaign` before an act that has changed something is closed, for whatever must be added to it."""


class Written(NamedTuple):
    kind: RecordKind
    key: str
    values: Values


class Title(NamedTuple):
    text: str
    is_secret: bool


class ActWriter:
    """No row is written until something has changed."""

    def __init__(self, campaign: Campaign, row: Act | None = None, is_recording: bool = True) -> None:
        self.campaign, self.row, self.is_recording = campaign, row, is_recording
        self.by: Member | None = None
        self.written: list[Written] = []
        self.ledger_lines: list[Any] = []
        self.log_lines: list[LogEntry] = []
        self._is_new = row is None
        self._title: Title | None = None
        self._suggested: Title | None = None
        self._flags: dict[str, bool] = {}

    def entitle(self, title: str, secret: bool = False) -> None:
        """Name the act, in the game's words. The first title stands, so name it before calling anything else."""
        self._title = self._title or Title(title, secret)

    def suggest(self, title: str, secret: bool = False) -> None:
        """A title for the act unless it is given one, or logs a line. The first suggestion stands."""
        self._suggested = self._suggested or Title(title, secret)

    def leave_to_the_gm(self) -> None:
        """No player can take this act back, as they would be dodging a roll or undoing someone else's part."""
        self._flags["needs_gm"] = True

    def undate(self) -> None:
        """This act is a correction or the GM's preparation, and stands even if its day is taken back."""
        self._flags["is_dated"] = False

    def keep_out_of_lists(self) -> None:
        """This act is too small to list, although it can be taken back."""
        self._flags["is_minor"] = True

    def keep_in_lists(self) -> None:
        """This act began as a small one, such as a step, and has become more."""
        self._flags["is_minor"] = False

    def keep_for_reading(self) -> None:
        """This act shows in histories. It can't be taken back, and holds no other back."""
        self._flags["is_final"] = True

    def saved(self) -> Act | None:
        """The act's row, for a line that shows it. There is none while nothing is recorded."""
        if self.row is None and self.is_recording:
            by, campaign = self.by, self.campaign
            self.row = Act(campaign_id=campaign.pk, day=campaign.day, person=by.name if by else "")
            self.row.by_id = by.pk if by else None
            bulk.create(self.row)
        return self.row

    def changed(self, kind: RecordKind, key: str, before: Document | None, after: Document | None) -> None:
        self.changed_many(kind, [(key, before, after)])

    def changed_many(self, kind: RecordKind, records: Iterable[tuple[str, Document | None, Document | None]]) -> None:
        if not self.is_recording:
            return
        every = (Written(kind, key, values_between(kind, before, after)) for key, before, after in records)
        if (written := [one for one in every if one.values]) and (row := self.saved()):
            self.written += written
            rows = [(self.campaign.pk, row.pk, kind.name, one.key, one.values) for one in written]
            bulk.insert(Change, ["campaign", "act", "kind", "record", "values"], rows)

    @contextmanager
    def adding_to(self, row: Act | None) -> Iterator["ActWriter"]:
        """Write to an earlier act meanwhile, or with None to one more."""
        with self._giving_way_to(ActWriter(self.campaign, row)) as writer:
            yield writer
            writer.close()

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
        with self._giving_way_to(ActWriter(self.campaign, is_recording=False)):
            yield

    @contextmanager
    def _giving_way_to(self, writer: "ActWriter") -> Iterator["ActWriter"]:
        writer.by, self.campaign.act = self.by, writer
        try:
            yield writer
        finally:
            self.campaign.act = self

    def close(self) -> None:
        if self.row is None:
            return
        closing.send(Act, campaign=self.campaign)
        if self._is_new:
            # Only this command's lines show it, and they are the very entries that are remembered.
            title = self.title
            with self.campaign.memory.revising(recent.KEY, lambda known: known):
                self._save(self.row, title=title.text[:200], is_secret=title.is_secret)
        else:
            self._save(self.row)

    def _save(self, row: Act, **columns: Any) -> None:
        if differing := {name: value for name, value in (columns | self._flags).items() if getattr(row, name) != value}:
            row.__dict__.update(differing)
            row.save(update_fields=differing)
        if self.log_lines:
            for line in self.log_lines:
                line.act = row
            LogEntry.objects.filter(pk__in=[line.pk for line in self.log_lines]).update(act=row)

    @property
    def title(self) -> Title:
        return self._title or self._logged() or self._suggested or Title(self.description, is_secret=True)

    def _logged(self) -> Title | None:
        if line := next(iter(self.log_lines), None):
            return Title((line.player_text or line.gm_text).removesuffix("."), is_secret=not line.player_text)
        return None

    @property
    def description(self) -> str:
        """What has changed, which may be more than players know."""
        return next((one.kind.describe(self.campaign, one.key, one.values) for one in self.written), "A change")
