"""All that the web apps know of a game system."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from rules.common import starter
from rules.common.battlefield import F
from rules.common.brushes import DIFFICULT, LOW_COVER, Brush
from rules.common.columns import Columns
from rules.common.documents import Changes, plain, typed
from rules.common.entries import Entry
from rules.common.fields import Choices
from rules.common.holdings.economy import Economy
from rules.common.orders import Order
from rules.common.refereeing.arrivals import Arrive, Resume
from rules.common.refereeing.improvising import Improvise
from rules.common.refereeing.referee import Referee
from rules.common.refereeing.sheet_edits import Amend
from rules.common.ruleset import Ruleset
from rules.common.scene import Chart
from rules.common.setup import Document, Entrant, Setup
from rules.common.sheets import S, SheetRules
from rules.common.stored_documents import contents_of
from rules.common.upgrades import UPGRADES as SHARED_UPGRADES
from rules.engine.fight_state import FightState
from rules.engine.grid import grid_of
from rules.engine.maps import square_name
from rules.engine.rolls import Source
from rules.engine.steps import Step
from rules.engine.upgrading import Upgrade, Upgrader

E = TypeVar("E", bound=Entry)


class Switch(Struct, frozen=True):
    """A rule that a campaign can turn on. One that is on by default is worded as its opposite."""

    id: str
    title: str
    rule: str
    text: str


class NoOptions(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class System(Ruleset[F], SheetRules[S], Generic[F, S]):
    name: ClassVar[str]
    blurb: ClassVar[str]
    phases: ClassVar[Mapping[str, str]]
    """Titles by id, in the order of a round."""
    round_name: ClassVar[str] = "Round"
    switches: ClassVar[Sequence[Switch]]
    options_type: ClassVar[type[Struct]] = NoOptions
    """A campaign's settings that are more than on or off."""
    traits: ClassVar[Mapping[str, str]]
    """What a GM can mark an entrant as."""
    entry_types: ClassVar[Sequence[type[Entry]]]
    table_types: ClassVar[Sequence[type[Entry]]] = ()
    """The kinds of entry that no sheet holds, but that a fight needs, such as roll tables."""
    rulings: ClassVar[Sequence[Order]]
    """What the GM can do at any pause of a fight."""
    procedures: ClassVar[Sequence[Order]]
    """What can be done between fights."""
    fight_fields: ClassVar[frozenset[str]]
    """The parts of a sheet of which an open fight is the one writer."""
    loss_name: ClassVar[str]
    """What a `Fate` counts, as a title."""
    death_note: ClassVar[str] = "Anyone left dying on a lost field counts as dead."
    """What a forecast's deaths take in."""
    has_map: ClassVar[bool] = True
    has_facing: ClassVar[bool] = False
    brushes: ClassVar[Sequence[Brush]] = (DIFFICULT, LOW_COVER)
    placing: ClassVar[str] = "place"
    """The key of the ruling that a dragged token sends, with `who` and `square`."""
    columns: ClassVar[Columns]
    economy: ClassVar[Economy]
    referee: ClassVar[Referee[Any, Any]]
    upgrades: ClassVar[Sequence[Upgrade]] = ()
    """The changes to the shapes that it stores, oldest first."""

    @property
    def _package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    @cached_property
    def reference(self) -> str:
        """The rules and our rulings, in Markdown."""
        return files(self._package).joinpath("reference.md").read_text(encoding="utf-8")

    @cached_property
    def upgrader(self) -> Upgrader:
        contents = contents_of(self.sheet_type, self.options_type, self.entry_types)
        return Upgrader(SHARED_UPGRADES, self.upgrades, contents)

    # Content

    def entry_type(self, kind: str) -> type[Entry]:
        return next(entry_type for entry_type in self.entry_types if entry_type.kind == kind)

    @cached_property
    def starters(self) -> dict[str, Entry]:
        return starter.read_entries(self._package, self.entry_types, self.starter_sheet)

    def starter_sheet(self, written: Document) -> Document:
        """A sheet of the content files in full."""
        return self.full_sheet(written)

    def starter_entries(self) -> Sequence[Entry]:
        return list(self.starters.values())

    def demo(self) -> tuple[str, Setup]:
        """The name and set-up of a fight to play at once."""
        return starter.read_demo(self._package, self.id, self.starters)

    def tables(self, setup: Setup, kind: type[E]) -> list[E]:
        """The campaign's entries of one of `table_types`. A set-up that comes from no campaign has the starters."""
        if kind.kind in setup.tables:
            return [typed(document, kind) for document in setup.tables[kind.kind]]
        return [entry for entry in self.starters.values() if isinstance(entry, kind)]

    # Fights

    def muster(self, setup: Setup, **fields: Any) -> F:
        """A board with everyone on it who is there at the start. A system adds its own board's `fields`."""
        grid = grid_of(setup.map, setup.map.open_doors)
        board = self.board_type(grid=grid, switches=setup.switches, mapless=setup.mapless, **fields)
        for entrant in setup.entrants:
            if entrant.wave:
                board.reserves.append(entrant)
            else:
                board.enter(entrant)
        return board

    def interlude(self, setup: Setup, steps: Sequence[Step[F]]) -> FightState[F, Step[F]]:
        """Procedures between fights, ready to run on the same engine."""
        return FightState(self.muster(setup), list(reversed(steps)))

    @abstractmethod
    def matchup(self, setup: Setup) -> Sequence[Chart]:
        """Exact odds between the set-up's two entrants."""

    def dice_of(self, board: F, who: str) -> Source | None:
        """What someone rolls, if it is always the same. The GM's word on a roll is then checked at once."""
        return None

    def refresh(self, board: F, id: str, sheet: Document) -> None:
        """Bring a waiting procedure's copy of a sheet up to date."""
        board.fighters[id].take_sheet(self.sheet(sheet), board.round)

    def sheets(self, board: F) -> dict[str, Document]:
        """The party's sheets as the board now has them."""
        everyone = board.fighters | board.departed
        return {id: plain(fighter.current_sheet()) for id, fighter in everyone.items() if fighter.side == "party"}

    def amendment(self, id: str, changes: Changes) -> Step[F]:
        """The step that brings an edit of a sheet into a fight."""
        return Amend(id, changes)

    def resumption(self) -> Step[F]:
        return Resume()

    def improvisation(self, id: str, text: str) -> Step[F]:
        """The step by which a player tries something that no rule covers."""
        return Improvise(id, text)

    def arrival(self, entrant: Entrant) -> Step[F]:
        return Arrive(entrant)

    @cached_property
    def figures(self) -> Choices:
        """The numbers that the GM can set in a fight, those of the `vitals` first."""
        fields = [field for section in self.sections(self.sheet({})) if not section.rows for field in section.fields]
        numbers = [one for one in fields if one.kind == "number" and one.path.split(".")[0] in self.fight_fields]
        return [(one.path, one.label) for one in sorted(numbers, key=lambda one: not one.path.startswith("vitals."))]

    def picks(self, board: F, who: str = "") -> dict[str, Choices]:
        """The choices for each `source` that the fields of rulings and procedures name."""
        fighters = [fighter for fighter in board.fighters.values() if not fighter.has_fled]
        doors = board.grid.doors.items()
        return {
            "combatant": [(fighter.id, fighter.name_for_gm) for fighter in fighters],
            "foe": [(fighter.id, fighter.name_for_gm) for fighter in fighters if fighter.side == "foes"],
            "masked": [(fighter.id, fighter.name_for_gm) for fighter in fighters if fighter.true_name],
            "reserve": [(entrant.id, entrant.name) for entrant in board.reserves],
            "door": [(id, f"At {square_name((int(door.start[0]), int(door.start[1])))}") for id, door in doors],
            "figure": self.figures,
        }
