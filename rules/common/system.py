"""All that the web apps know of a game system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.common import outright, starter
from rules.common.abilities import system_abilities
from rules.common.abilities.calling import creatures_for
from rules.common.abilities.own_condition import OwnCondition
from rules.common.battlefield import F
from rules.common.brushes import DIFFICULT, LOW_COVER, Brush
from rules.common.checking.default_checks import DefaultChecks
from rules.common.checking.system_checks import SystemChecks, register
from rules.common.columns import Columns
from rules.common.combat import Combatant, Fate
from rules.common.copying import copied
from rules.common.documents import plain, typed
from rules.common.entries import Entry, Foe, ReadyMade
from rules.common.fields import Choices, Section
from rules.common.gear import SystemGear, slots_in
from rules.common.holdings.economy import Economy
from rules.common.house_entries import HOUSE_TYPES
from rules.common.moving.doors import door_name
from rules.common.moving.walkable import has_room, make_room
from rules.common.orders import Order
from rules.common.recovery import Recovery
from rules.common.refereeing.referee import Referee
from rules.common.refereeing.rulings import USUAL_RULINGS
from rules.common.refereeing.steps import SHARED_STEPS
from rules.common.scene import Chart, Scene, Status
from rules.common.setup import Document, Setup
from rules.common.stored_documents import contents_of
from rules.common.stunts import system_stunts
from rules.common.upgrades import UPGRADES as SHARED_UPGRADES
from rules.engine.fight_state import Codec, FightState
from rules.engine.forecast_table import ForecastTable
from rules.engine.grid import grid_of
from rules.engine.live import Live
from rules.engine.rolls import Source
from rules.engine.steps import Step
from rules.engine.upgrading import Upgrade, Upgrader

E = TypeVar("E", bound=Entry)
S = TypeVar("S", bound=Struct)


class Switch(Struct, frozen=True):
    """A rule that a campaign can turn on. One that is on by default is worded as its opposite."""

    id: str
    title: str
    rule: str
    text: str


def lasting_sheet(fighter: Combatant) -> Document:
    """A passing form is never written to a sheet, but what is carried in it is."""
    sheet: Document = plain(fighter.current_sheet())
    return fighter.own_form.sheet | {"things": sheet["things"]} if fighter.own_form else sheet


class NoOptions(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class System(ABC, Generic[F, S]):
    """One game. `F` is its board and `S` its sheet.

    The members come in three groups: those that a game must supply, those that it may, and those that follow from them.
    """

    # REQUIRED

    id: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    sheet_type: type[S]
    board_type: type[F]
    steps: ClassVar[Sequence[type[Step[Any]]]]
    """Every step of its own that can be stored, each under its tag."""
    referee: ClassVar[Referee[Any, Any]]
    economy: ClassVar[Economy]
    columns: ClassVar[Columns]

    @abstractmethod
    def sections(self, sheet: S) -> Sequence[Section]:
        """The parts of a sheet that are each shown and edited together."""

    @abstractmethod
    def status(self, sheet: S, switches: tuple[str, ...]) -> Status:
        """How a character is doing between fights."""

    @abstractmethod
    def begin(self, setup: Setup) -> FightState[F, Step[F]]:
        """A fight on which no step has run yet."""

    @abstractmethod
    def scene(self, board: F, gm: bool) -> Scene:
        """The board as the GM, or everyone else, may see it."""

    @abstractmethod
    def matchup(self, setup: Setup) -> Sequence[Chart]:
        """Exact odds between the set-up's two entrants."""

    # OPTIONAL: a campaign

    switches: ClassVar[Sequence[Switch]] = ()
    options_type: ClassVar[type[Struct]] = NoOptions
    """A campaign's settings that are more than on or off."""
    entry_types: ClassVar[Sequence[type[Entry]]] = (Foe, ReadyMade)
    """The catalogue's kinds. One that holds another comes after it. The kinds for house rules are added."""
    table_types: ClassVar[Sequence[type[Entry]]] = ()
    """The kinds of entry that no sheet holds, but that a fight needs, such as roll tables."""
    upgrades: ClassVar[Sequence[Upgrade]] = ()
    """The changes to the shapes that it stores, oldest first."""

    def starter_sheet(self, written: Document) -> Document:
        """A sheet of the content files in full."""
        return self.full_sheet(written)

    # OPTIONAL: sheets

    @cached_property
    def gear(self) -> SystemGear[S]:
        """How things are wielded, worn and used up. By default, each field that holds a `Carriable` is a slot."""
        return SystemGear(*slots_in(self.sheet_type, self.entry_types))

    def glance(self, sheet: S) -> str:
        """What a character or a foe is, in a line."""
        return ""

    def display(self, sheet: S, switches: tuple[str, ...]) -> dict[str, Any]:
        """Derived figures, for the system's own sheet templates."""
        return {}

    def problems(self, sheet: S) -> Iterator[tuple[str, str]]:
        """What is illegal on a sheet, by the path of the field at fault."""
        return iter(())

    def balance(self, sheet: S, section: str) -> str:
        """What to keep in view while a section is being edited, such as points left."""
        return ""

    def awarded(self, sheet: S) -> tuple[int, str]:
        """All the advancement that the GM has granted, and what one is called, such as (14, "skill point")."""
        return 0, ""

    def unspent(self, sheet: S) -> str:
        """What has been awarded and is still to be spent, such as "2 skill points"."""
        return ""

    def suits(self, sheet: S, entry: Entry) -> bool:
        """Whether an entry is worth offering to this character."""
        return True

    def tidied(self, sheet: S) -> S:
        """The sheet without what no longer applies, and with each state written one way."""
        return sheet

    def newcomer(self, sheet: Document, options: Document, party: Sequence[Document]) -> Document:
        """The sheet that a new character starts with, level with the party."""
        return self.full_sheet(sheet)

    def rested(self, sheet: Document) -> Document:
        """The sheet at full health."""
        return sheet | {"vitals": {}}

    def is_dead(self, sheet: S) -> bool:
        return False

    def emergency(self, sheet: S) -> str:
        """If this character has only rounds to live, why and what to do, as it follows their name. The clock waits."""
        return ""

    # OPTIONAL: fights

    phases: ClassVar[Mapping[str, str]] = {}
    """Titles by id, in the order of a round."""
    round_name: ClassVar[str] = "Round"
    dice_name: ClassVar[str] = "dice"
    roll_name: ClassVar[str] = "roll"
    """What the buttons call dice, and to roll them."""
    traits: ClassVar[Mapping[str, str]] = {}
    """What a GM can mark an entrant as."""
    has_map: ClassVar[bool] = True
    has_facing: ClassVar[bool] = False
    brushes: ClassVar[Sequence[Brush]] = (DIFFICULT, LOW_COVER)

    @cached_property
    def fight_fields(self) -> frozenset[str]:
        """The parts of a sheet of which an open fight is the one writer."""
        return frozenset(self.sheet_type.__struct_fields__)

    def muster(self, setup: Setup, **fields: Any) -> F:
        """A board with everyone on it who is there at the start. A system adds its own board's `fields`."""
        grid = grid_of(setup.map, setup.map.open_doors)
        board = self.board_type(
            grid=grid,
            switches=setup.switches,
            mapless=setup.mapless,
            lighting=setup.lighting,
            fortifications=setup.fortifications,
            house_rules=setup.house_rules,
            creatures=setup.creatures,
            clock=setup.clock,
            absent=setup.absent,
            **fields,
        )
        if not setup.mapless:
            board.obstacles = setup.obstacles
        for entrant in setup.entrants:
            if entrant.wave:
                board.reserves.append(entrant)
            else:
                board.enter(entrant)
        for one in board.fighters.values() if board.has_large else ():
            # A place keeps where a foe stood, which it may have reached in a smaller form.
            if not grid.for_size[one.size].fits[one.at] and has_room(board, one, one.size):
                make_room(board, one)
        if board.is_watched:
            # So that auras hold, and a first blow is measured from here.
            board.watch(ForecastTable(board, Random()), [])
        return board

    def sheets(self, board: F) -> dict[str, Document]:
        """The party's sheets as the board now has them."""
        everyone = board.fighters | board.departed
        return {id: lasting_sheet(fighter) for id, fighter in everyone.items() if fighter.side == "party"}

    def dice_of(self, board: F, who: str) -> Source | None:
        """What someone rolls, if it is always the same. The GM's word on a roll is then checked at once."""
        return None

    # OPTIONAL: rulings and procedures

    rulings: ClassVar[Sequence[Order]] = USUAL_RULINGS
    """What the GM can do at any pause of a fight."""
    procedures: ClassVar[Sequence[Order]] = ()
    """What can be done between fights."""

    @cached_property
    def checks(self) -> SystemChecks[F]:
        """The checks for locks, traps and sneaking. By default, each is the economy's check for work."""
        return DefaultChecks(self.economy, self.steps)

    stunts: ClassVar[system_stunts.SystemStunts[Any, Any]] = system_stunts.SystemStunts()
    """Its conditions, and the skills and harm that the card of a stunt starts with."""

    abilities: ClassVar[system_abilities.SystemAbilities[Any, Any]] = system_abilities.SystemAbilities()
    """What abilities can do in this game, and how it carries that out."""

    def interlude(self, setup: Setup, steps: Sequence[Step[F]]) -> FightState[F, Step[F]]:
        """Procedures between fights, ready to run on the same engine."""
        return FightState(self.muster(setup), list(reversed(steps)))

    def picks(self, board: F, who: str = "") -> dict[str, Choices]:
        """The choices for each `source` that the fields of rulings and procedures name."""
        fighters = [fighter for fighter in board.fighters.values() if not fighter.has_fled]
        foes = [fighter for fighter in board.fighters.values() if fighter.side == "foes"]
        consumables = self.gear.consumables(board.fighters[who].sheet) if who in board.fighters else {}
        return {
            "combatant": [(fighter.id, fighter.name_for_gm) for fighter in fighters],
            "foe": [(fighter.id, fighter.name_for_gm) for fighter in fighters if fighter.side == "foes"],
            "fighting_foe": [(one.id, one.name_for_gm) for one in foes if one.is_up],
            "foe_able_to_flee": [(one.id, one.name_for_gm) for one in foes if one.is_up or one.has_yielded],
            "given_up": [(one.id, one.name_for_gm) for one in foes if one.has_yielded or one.has_fled],
            "lurking": [(one.id, one.name_for_gm) for one in fighters if one.is_lurking and one.is_up],
            "masked": [(fighter.id, fighter.name_for_gm) for fighter in fighters if fighter.true_name],
            "reserve": [(entrant.id, entrant.name) for entrant in board.reserves],
            "door": [(door.id, door_name(board, door)) for door in board.grid.doors.values()],
            "fortification": [(one.id, one.name) for one in board.fortifications if not one.is_destroyed],
            "consumable": [(key, f"{thing.label}: {entry.summary}") for key, (thing, entry) in consumables.items()],
            "user_or_friend": [("", "Whoever needs it"), *[(one.id, one.name) for one in fighters if not one.is_dead]],
            "skill": list(self.checks.skills_on(board).items()),
            "figure": self._settable_figures,
        }

    # OPTIONAL: forecasts

    loss_name: ClassVar[str] = "Health lost"
    """What a `Fate` counts, as a title."""
    death_note: ClassVar[str] = "Anyone left dying on a lost field counts as dead."
    """What a forecast's deaths take in."""
    recovery: ClassVar[Recovery] = Recovery()
    """Its rests and its tending of the hurt, for a forecast of a whole delve."""

    def fate(self, before: F, after: F, id: str) -> Fate:
        """What a fight did to one combatant."""
        fighter = after.fighter_or_departed(id)
        return Fate(fighter.has_fallen, fighter.is_dead, after.loss_since(before, id))

    def rehearsal(self, board: F) -> F:
        """A copy for a forecast to play out. A system overrides it only to be quicker."""
        return copied(board)

    # PROVIDED: for the web apps and the game to call, and not to override

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.entry_types = tuple(dict.fromkeys([*cls.entry_types, *HOUSE_TYPES]))

    def __init__(self) -> None:
        if missing := [name for name in System.__annotations__ if not hasattr(self, name)]:
            raise TypeError(f"{type(self).__name__} must set {', '.join(missing)}.")
        register(self.board_type, self.checks)
        system_stunts.register(self.board_type, self.stunts)
        system_abilities.register(self.board_type, self.abilities)

    def sheet(self, document: Document) -> S:
        return typed(document, self.sheet_type)

    def full_sheet(self, document: Document) -> Document:
        """The sheet with every default written out."""
        full: Document = plain(self.tidied(self.sheet(document)))
        return full

    def creature_sections(self, sheet: S, kind: type[Entry] = Foe) -> list[Section]:
        """The parts of a foe's sheet, or a ready-made character's, that the catalogue edits."""
        own = [one for one in self.sections(sheet) if (one.makes or one.key in self.columns.sections) and not one.rows]
        if kind is not Foe:
            return [replace(one, fields=[outright.narrowed(field) for field in one.fields]) for one in own]
        return [*own, stated] if (stated := outright.section_of(sheet)) else own

    def beyond_a_character(self, sheet: S) -> list[str]:
        """What this sheet has that only a foe's may."""
        fields = [field for section in self.sections(sheet) if not section.rows for field in section.fields]
        return list(outright.beyond_a_character(fields, plain(sheet)))

    def entry_type(self, kind: str) -> type[Entry]:
        return next(entry_type for entry_type in self.entry_types if entry_type.kind == kind)

    @cached_property
    def starters(self) -> dict[str, Entry]:
        return starter.read_entries(self._package, self.entry_types, self.starter_sheet)

    def starter_entries(self) -> Sequence[Entry]:
        return list(self.starters.values())

    def demo(self) -> tuple[str, Setup]:
        """The name and set-up of a fight to play at once."""
        name, setup = starter.read_demo(self._package, self.id, self.starters)
        return name, self.with_starters(setup)

    def with_starters(self, setup: Setup) -> Setup:
        """For a set-up that comes from no campaign: the starters' conditions, and the foes that it can call."""
        foes = {id: entry.entrant("creature") for id, entry in self.starters.items() if isinstance(entry, Foe)}
        own = tuple(entry.as_given for entry in self.starters.values() if isinstance(entry, OwnCondition))
        rules = replace(setup.house_rules, conditions=own)
        return replace(setup, house_rules=rules, creatures=creatures_for([*setup.entrants, rules], foes.get))

    def tables(self, setup: Setup, kind: type[E]) -> list[E]:
        """The campaign's entries of one of `table_types`. A set-up that comes from no campaign has the starters."""
        if kind.kind in setup.tables:
            return [typed(document, kind) for document in setup.tables[kind.kind]]
        return [entry for entry in self.starters.values() if isinstance(entry, kind)]

    @cached_property
    def reference(self) -> str:
        """The rules and our rulings, in Markdown."""
        return files(self._package).joinpath("reference.md").read_text(encoding="utf-8")

    @cached_property
    def upgrader(self) -> Upgrader:
        contents = contents_of(self.sheet_type, self.options_type, self.entry_types)
        return Upgrader(SHARED_UPGRADES, self.upgrades, contents)

    @cached_property
    def codec(self) -> Codec[F]:
        return Codec(self.board_type, [*self.steps, *SHARED_STEPS], self.upgrader)

    def play(self, setup: Setup, random: Random, rolls_by_hand: Callable[[str], bool] = lambda owner: False) -> Live[F]:
        return Live(self.codec, setup.map, self.begin(setup), random, rolls_by_hand)

    @property
    def _package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    @cached_property
    def _settable_figures(self) -> Choices:
        """The numbers that the GM can set in a fight, those of the `vitals` first."""
        fields = [field for section in self.sections(self.sheet({})) if not section.rows for field in section.fields]
        numbers = [one for one in fields if one.kind == "number" and one.path.split(".")[0] in self.fight_fields]
        return [(one.path, one.label) for one in sorted(numbers, key=lambda one: not one.path.startswith("vitals."))]
