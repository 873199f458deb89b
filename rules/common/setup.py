"""Everything needed to begin a fight, in any system."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.common.descriptions import Description
from rules.common.emblems import STRANGER
from rules.common.fortifications import Fortifications
from rules.common.house_rules import HouseRules
from rules.common.obstacles import Obstacles
from rules.common.sides import Shows, Side
from rules.engine.footprints import MAX_SIZE, footprint
from rules.engine.geometry import Direction
from rules.engine.lights import Lighting, Radius
from rules.engine.maps import BattleMap, Square
from rules.engine.upgrading import holds

MAX_COMBATANTS = 120
FORMAT = 1
ON_CALL = -1
"""The wave that comes only at the GM's word."""
WAITING = -2
"""That of someone elsewhere on the map, who joins on seeing or hearing the fight."""
SHOWS = {"word": "Its state in a word", "figures": "Its figures", "nothing": "Nothing of its state"}

Document = dict[str, Any]
"""A sheet or an entry as plain JSON values. Only its own system knows what is inside."""
SheetDocument = Annotated[Document, holds("sheet")]
OptionsDocument = Annotated[Document, holds("options")]
Name = Annotated[str, Meta(min_length=1, max_length=60, title="Name")]
Size = Annotated[int, Meta(ge=1, le=MAX_SIZE, title="Size, in squares a side")]


class Entrant(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,40}$")]
    name: Name
    side: Side
    sheet: SheetDocument
    at: Square = (0, 0)
    facing: Direction = "N"
    emblem: str = ""
    unit: str = ""
    traits: tuple[str, ...] = ()
    """From the system's own list, such as "leader"."""
    hidden: bool = False
    wave: Annotated[int, Meta(ge=WAITING, le=99)] = 0
    """The round in which it arrives; 0 for the start."""
    shows: Shows = "word"
    alias: Annotated[str, Meta(max_length=60)] = ""
    purse: Annotated[int, Meta(ge=0)] = 0
    """A foe's is its loot. A character's is given only for a procedure between fights."""
    kind: Annotated[str, Meta(max_length=60)] = ""
    """The name that the GM gave it, which `name` repeats with a number if there are copies."""
    light: Radius = 0
    """Of the light that it carries."""
    sees_in_dark: bool = False
    group: Annotated[str, Meta(max_length=60)] = ""
    """Foes of one group are met together."""
    size: Size = 1

    @property
    def squares(self) -> tuple[Square, ...]:
        """Those that it fills, of which `at` is the north-west one."""
        return footprint(self.at, self.size)

    description: Description = Description()

    @property
    def name_for_players(self) -> str:
        """Outside a fight, where a number would tell of the others."""
        return self.alias or self.kind or self.name

    @property
    def emblem_for_players(self) -> str:
        return STRANGER if self.alias else self.emblem

    @property
    def picture_for_players(self) -> str:
        return "" if self.alias else self.description.picture


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    system: str
    map: BattleMap
    entrants: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_COMBATANTS)]
    switches: tuple[str, ...] = ()
    mapless: bool = False
    """Whether the map is open ground that nobody sees, on which people move by intent."""
    version: int = FORMAT
    options: OptionsDocument = {}
    """The campaign's settings, as the system's `options_type` reads them."""
    tables: Annotated[dict[str, list[Document]], holds("entries by kind")] = {}
    """By kind, the campaign's entries of the system's `table_types`."""
    lighting: Lighting = Lighting()
    obstacles: Obstacles = Obstacles()
    fortifications: Fortifications = ()
    house_rules: HouseRules = HouseRules()
    creatures: dict[str, Entrant] = {}
    """By their ids in the catalogue, the foes that abilities can summon or turn someone into."""
    clock: int = 0
    absent: tuple[str, ...] = ()
    """The ids of those who are in the same place but take no part, which nobody who is summoned may take."""
