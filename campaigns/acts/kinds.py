"""The kinds of record that acts change. Each says how it is read and written, and none has an inverse."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar

from rules.common.setup import Document

if TYPE_CHECKING:
    from campaigns.models import Act, Campaign, Change, Member


class RecordKind(ABC):
    """A record is a JSON document with a key. `None` stands for one that doesn't exist."""

    name: ClassVar[str]
    """It is stored, so it never changes."""
    amounts: ClassVar[tuple[str, ...]] = ()
    """The paths of numbers that go back by their difference, such as coin."""
    stacks: ClassVar[tuple[str, ...]] = ()
    """The paths of objects whose every value has a `count`, which goes back by its difference."""
    vital: ClassVar[tuple[str, ...]] = ()
    """The paths on which every later change to the record depends."""

    @abstractmethod
    def read(self, campaign: "Campaign", keys: Collection[str]) -> Mapping[str, Document]:
        """Those of the records that exist."""

    @abstractmethod
    def write(self, by: "Member", documents: Mapping[str, Document | None]) -> None:
        """Store what a take-back makes of these records, or raise `Illegal`. Nothing is recorded meanwhile."""

    @abstractmethod
    def name_of(self, campaign: "Campaign", key: str) -> str:
        """What a sentence calls a record."""

    def before_writing(self, by: "Member", documents: Mapping[str, Document | None]) -> None:  # noqa: B027
        """Called for every kind before any is written. They are then written in the order of registering."""

    def describe(self, campaign: "Campaign", key: str, values: Document) -> str:
        """A title for an act that was given none."""
        return f"{self.name_of(campaign, key)} changes"

    def dependents(self, campaign: "Campaign", changes: "list[Change]") -> "Iterable[Act]":
        """Acts that depend on these changes although they touch other records."""
        return ()

    def spared(self, campaign: "Campaign", changes: "list[Change]") -> "Iterable[Change]":
        """Other changes by the same acts that stay as they are, since this kind sees to their records itself."""
        return ()

    def objection(self, by: "Member", key: str, document: Document | None) -> str:
        """Why this member can't make a record so."""
        return ""

    def objection_to_acts(self, by: "Member", acts: "Collection[Act]") -> str:
        """Why this member can't take these back, although they may change no record of this kind."""
        return ""

    def broken_rules(self, campaign: "Campaign", key: str, document: Document | None) -> list[str]:
        """The rules that a record would newly break, which only the GM can allow."""
        return []


KINDS: dict[str, RecordKind] = {}


def register(kind: RecordKind) -> RecordKind:
    KINDS[kind.name] = kind
    return kind


def last_changed(campaign: "Campaign", kind: str, key: str) -> datetime | None:
    changes = campaign.changes.filter(kind=kind, record=key, act__is_taken_back=False)
    return changes.values_list("act__created", flat=True).last()
