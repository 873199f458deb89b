"""All that the web apps know of a game system."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from rules.common.documents import Changes, plain, typed
from rules.common.entries import Entry
from rules.common.fields import Choices, Section
from rules.common.holdings.economy import Economy
from rules.common.orders import Order
from rules.common.ruleset import F, Ruleset
from rules.common.scene import Chart, Status
from rules.common.setup import Document, Entrant, Setup
from rules.engine.dice import Bag, Dice
from rules.engine.fight import Fight
from rules.engine.steps import Step

S = TypeVar("S", bound=Struct)


class Switch(Struct, frozen=True):
    """A rule that a campaign can turn on."""

    id: str
    title: str
    rule: str
    text: str


class System(Ruleset[F], Generic[F, S]):
    name: ClassVar[str]
    blurb: ClassVar[str]
    phases: ClassVar[Mapping[str, str]]
    """Titles by id, in the order of a round."""
    switches: ClassVar[Sequence[Switch]]
    traits: ClassVar[Mapping[str, str]]
    """What a GM can mark an entrant as."""
    entry_types: ClassVar[Sequence[type[Entry]]]
    rulings: ClassVar[Sequence[Order]]
    """What the GM can do at any pause of a fight."""
    procedures: ClassVar[Sequence[Order]]
    """What can be done between fights."""
    fight_fields: ClassVar[frozenset[str]]
    """The parts of a sheet of which an open fight is the one writer."""
    loss_name: ClassVar[str]
    """What a `Fate` counts, as a title."""
    usual_dice: ClassVar[Dice | Bag]
    placing: ClassVar[str]
    """The key of the ruling that a dragged token sends, with `who` and `square`."""
    economy: ClassVar[Economy]
    options_type: ClassVar[type[Struct]]
    """A campaign's settings that are more than on or off."""
    sheet_type: type[S]

    def entry_type(self, kind: str) -> type[Entry]:
        return next(entry_type for entry_type in self.entry_types if entry_type.kind == kind)

    def sheet(self, document: Document) -> S:
        return typed(document, self.sheet_type)

    def whole(self, document: Document) -> Document:
        """The sheet with every default written out."""
        whole: Document = plain(self.tidied(self.sheet(document)))
        return whole

    @cached_property
    def reference(self) -> str:
        """The rules and our rulings, in Markdown."""
        return files(type(self).__module__.rpartition(".")[0]).joinpath("reference.md").read_text(encoding="utf-8")

    @abstractmethod
    def starter_entries(self) -> Sequence[Entry]: ...

    @abstractmethod
    def demo(self) -> tuple[str, Setup]:
        """The name and set-up of a fight to play at once."""

    @abstractmethod
    def interlude(self, setup: Setup, steps: Sequence[Step[F]]) -> Fight[F, Step[F]]:
        """Procedures between fights, ready to run on the same engine."""

    @abstractmethod
    def status(self, sheet: S, switches: tuple[str, ...]) -> Status: ...

    @abstractmethod
    def glance(self, sheet: S) -> str:
        """What a character or a foe is, in a line."""

    @abstractmethod
    def tidied(self, sheet: S) -> S:
        """The sheet without what no longer applies, and with each state written one way."""

    @abstractmethod
    def newcomer(self, sheet: Document, options: Document, party: Sequence[Document]) -> Document:
        """The sheet that a new character starts with, level with the party."""

    @abstractmethod
    def sections(self, sheet: S) -> Sequence[Section]: ...

    @abstractmethod
    def suits(self, sheet: S, entry: Entry) -> bool:
        """Whether an entry is worth offering to this character."""

    @abstractmethod
    def balance(self, sheet: S, section: str) -> str:
        """What to keep in view while a section is being edited, such as points left."""

    @abstractmethod
    def refresh(self, board: F, id: str, sheet: Document) -> None:
        """Bring a waiting procedure's copy of a sheet up to date."""

    @abstractmethod
    def is_dead(self, sheet: S) -> bool: ...

    @abstractmethod
    def problems(self, sheet: S) -> Iterator[tuple[str, str]]:
        """What is illegal on a sheet, by the path of the field at fault."""

    @abstractmethod
    def display(self, sheet: S, switches: tuple[str, ...]) -> dict[str, Any]:
        """Derived figures, for the system's own sheet templates."""

    @abstractmethod
    def sheets(self, board: F) -> dict[str, Document]:
        """The party's sheets as the board now has them."""

    @abstractmethod
    def amendment(self, id: str, changes: Changes) -> Step[F]:
        """The step that brings an edit of a sheet into a fight."""

    @abstractmethod
    def resumption(self) -> Step[F]:
        """The step that takes up a fight with nothing left on its agenda."""

    @abstractmethod
    def improvisation(self, id: str, text: str) -> Step[F]:
        """The step by which a player tries something that no rule covers."""

    @abstractmethod
    def rested(self, sheet: Document) -> Document:
        """The sheet at full health."""

    @abstractmethod
    def matchup(self, setup: Setup) -> Sequence[Chart]:
        """Exact odds between the set-up's two entrants."""

    @abstractmethod
    def arrival(self, entrant: Entrant) -> Step[F]: ...

    @abstractmethod
    def picks(self, board: F, who: str = "") -> dict[str, Choices]:
        """The choices for each `source` that the fields of rulings and procedures name."""
