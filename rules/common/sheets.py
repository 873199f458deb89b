"""The part of a game system that keeps a character's sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rules.common.documents import plain, typed
from rules.common.entries import Entry
from rules.common.fields import Section
from rules.common.scene import Status
from rules.common.setup import Document

S = TypeVar("S", bound=Struct)


class SheetPart(Struct, frozen=True, forbid_unknown_fields=True):
    """A sheet is made of these. Each field's `Meta` has the label and bounds from which its form is made."""


class SheetRules(ABC, Generic[S]):
    sheet_type: type[S]

    def sheet(self, document: Document) -> S:
        return typed(document, self.sheet_type)

    def full_sheet(self, document: Document) -> Document:
        """The sheet with every default written out."""
        whole: Document = plain(self.tidied(self.sheet(document)))
        return whole

    def tidied(self, sheet: S) -> S:
        """The sheet without what no longer applies, and with each state written one way."""
        return sheet

    def newcomer(self, sheet: Document, options: Document, party: Sequence[Document]) -> Document:
        """The sheet that a new character starts with, level with the party."""
        return self.full_sheet(sheet)

    def suits(self, sheet: S, entry: Entry) -> bool:
        """Whether an entry is worth offering to this character."""
        return True

    def balance(self, sheet: S, section: str) -> str:
        """What to keep in view while a section is being edited, such as points left."""
        return ""

    def problems(self, sheet: S) -> Iterator[tuple[str, str]]:
        """What is illegal on a sheet, by the path of the field at fault."""
        return iter(())

    def emergency(self, sheet: S) -> str:
        """If this character has only rounds to live, why and what to do, as it follows their name. The clock waits."""
        return ""

    def rested(self, sheet: Document) -> Document:
        """The sheet at full health."""
        return sheet | {"vitals": {}}

    @abstractmethod
    def sections(self, sheet: S) -> Sequence[Section]: ...

    @abstractmethod
    def status(self, sheet: S, switches: tuple[str, ...]) -> Status: ...

    @abstractmethod
    def glance(self, sheet: S) -> str:
        """What a character or a foe is, in a line."""

    @abstractmethod
    def is_dead(self, sheet: S) -> bool: ...

    @abstractmethod
    def display(self, sheet: S, switches: tuple[str, ...]) -> dict[str, Any]:
        """Derived figures, for the system's own sheet templates."""
