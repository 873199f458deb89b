"""What has happened in a place. Its plan says what was there to begin with, so this holds only the differences.

Everything is keyed, so that an act's change has a stable path, and two acts depend on each other only if they must.
"""

from typing import Literal

from msgspec import Struct

from rules.common.descriptions import Description
from rules.common.features import Id
from rules.common.obstacles import Fastening
from rules.common.setup import Entrant, SheetDocument, Size
from rules.common.sides import Shows
from rules.engine.geometry import Direction
from rules.engine.lights import Radius
from rules.engine.maps import Fog, Square

LOOKS = ("description", "shows", "emblem", "size")
"""The fields in which a `Resident` can differ from its plan after a fight."""


class Explorer(Struct, frozen=True, forbid_unknown_fields=True):
    """A character in the place. Everything else about them is on their sheet."""

    at: Square
    facing: Direction = "N"
    light: Radius = 0
    sees_in_dark: bool = False
    is_sneaking: bool = False
    sneak_seed: str = ""
    """Of the dice, which are rolled in secret."""
    follows: str = ""
    is_carried: bool = False
    """By the one whom they follow. Otherwise they stop following while they can't walk."""
    is_left_behind: bool = False
    """They were lying dead here when the party went on."""
    walked: int = 0
    """In squares, for the clock."""


class Resident(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the plan's foes or allies who has moved, been hurt or gone."""

    at: Square
    facing: Direction = "N"
    hidden: bool = False
    fate: Literal["", "down", "dead", "yielded", "gone"] = ""
    sheet: SheetDocument | None = None
    description: Description | None = None
    shows: Shows | None = None
    emblem: str | None = None
    size: Size | None = None
    """These four are None unless the GM, or a change of form, changed them in a fight."""
    is_kept_hidden: bool = False
    """By the GM's word, so that no check finds them."""
    is_unmasked: bool = False
    pile: str = ""
    """Once it has fallen or been stripped, the key of the loot that holds its things."""
    is_stripped: bool = False
    """Whether the party took its things and coin while it was a prisoner."""
    waiting: tuple[Id, ...] = ()
    """Those who have asked to talk to it, as a prisoner."""
    newcomer: Entrant | None = None
    """Who it is, if the GM brought it into a fight and it is in no plan."""


class DoorState(Struct, frozen=True, forbid_unknown_fields=True):
    is_open: bool = False
    fastening: Fastening | None = None
    """None while it is the plan's."""
    is_found: bool = False


class FeatureState(Struct, frozen=True, forbid_unknown_fields=True):
    is_found: bool = False
    is_spent: bool = False
    """A trap is sprung or disarmed, or a prop has been looked into."""
    waiting: tuple[Id, ...] = ()
    """Those who have stepped on a trigger or asked to talk, and whom the GM has yet to answer."""


class PlaceState(Struct, frozen=True, forbid_unknown_fields=True):
    party: dict[Id, Explorer] = {}
    residents: dict[Id, Resident] = {}
    doors: dict[Id, DoorState] = {}
    features: dict[Id, FeatureState] = {}
    tries: dict[str, int] = {}
    """When each character last tried each lock, trap or search, by the clock."""
    seen: dict[Id, dict[str, str]] = {}
    """The ground that is remembered, by viewer and then by tile."""
    glimpsed: dict[Id, dict[Id, str]] = {}
    """How each prop and person looked when last seen, by feature and then by viewer."""
    fog: Fog | None = None
    """None while it is the plan's."""
    is_held: bool = False
    noticed: dict[Id, Id] = {}
    """Whom each foe first noticed, so that the GM is asked about it even once they have walked on."""
    waved_off: dict[Id, bool] = {}
    """The foes whose meeting with the party the GM isn't to be asked about again."""
    last_fight: str = ""
    """The key of the act that began it, from its end until the next fight."""
    map_id: str = ""
    """The plan's, when this was saved."""
