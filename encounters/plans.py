"""An encounter as the GM has laid it out. The party is added when it is played, as the party then is."""

from collections.abc import Container, Sequence
from itertools import product
from math import dist
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from campaigns.models import Campaign
from characters import roster
from characters.models import Character
from characters.setups import setup_for
from encounters.placement import Placement as Placement
from play.maps.backdrop import Backdrop
from rules.common.delves.groups import Stop
from rules.common.features import MAX_FEATURES, DoorSettings, Feature, Id
from rules.common.fortifications import Fortifications
from rules.common.obstacles import Obstacles
from rules.common.placement import free_square
from rules.common.ready_maps import ReadyMap
from rules.common.setup import Entrant, Setup
from rules.common.spacing import squares_of
from rules.engine import fog
from rules.engine.errors import Illegal
from rules.engine.footprints import footprint
from rules.engine.geometry import direction
from rules.engine.grid import grid_of
from rules.engine.lights import Lighting
from rules.engine.maps import BattleMap, Square

MAX_ENTRANTS = 100


def free_square_near(map: BattleMap, near: Square, taken: Container[Square], size: int = 1) -> Square:
    """The nearest free square, or spot of that size. When a walled room is full, that is outside it."""
    grid = grid_of(fog.cleared(map))
    try:
        return free_square(grid, near, taken, size)
    except Illegal:
        for spot in sorted(product(range(map.width), range(map.height)), key=lambda square: dist(square, near)):
            if not any(square in taken for square in footprint(spot, size)) and grid.for_size[size].fits[spot]:
                return spot
        why = "The map is too small for everyone." if size == 1 else f"The map has no room for {size} × {size} squares."
        raise Illegal(why) from None


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    map: BattleMap
    entrants: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_ENTRANTS)] = ()
    """Foes and allies."""
    places: dict[str, Placement] = {}
    """Of the party, by piece, and in the order of their squares."""
    party_at: Square = (0, 0)
    foes_at: Square = (0, 0)
    """Where those with no place of their own gather."""
    takes_part: dict[str, bool] = {}
    """By piece. Anyone not listed takes part unless they are away."""
    mapless: bool = False
    backdrop: Backdrop | None = None
    version: int = 1
    lighting: Lighting = Lighting()
    own_sight: bool = False
    """Whether each player gets only what their own characters see, and not what the party does."""
    doors: dict[Id, DoorSettings] = {}
    """By the id of the wall. A plain door has none."""
    features: Annotated[tuple[Feature, ...], Meta(max_length=MAX_FEATURES)] = ()
    delve: Annotated[tuple[Stop, ...], Meta(max_length=MAX_ENTRANTS)] = ()
    """The order in which a forecast takes the groups of foes, and the rests."""

    map_id: Annotated[str, Meta(max_length=12)] = ""
    """It changes when the map is replaced, so that what was seen or opened on one map says nothing of the next."""
    fortifications: Fortifications = ()
    """Those of the map's walls that are a holding's components."""

    def __post_init__(self) -> None:
        # A database may hand back a JSON object's keys in any order.
        force_setattr(self, "places", dict(sorted(self.places.items(), key=lambda item: (item[1].at, item[0]))))

    @classmethod
    def on(cls, ready: ReadyMap) -> "Plan":
        return cls(ready.map, party_at=ready.party, foes_at=ready.foes)

    @classmethod
    def in_the_open(cls, feet: int) -> "Plan":
        """A plan on open ground, with room behind each side to fall back into."""
        apart = feet // 5
        return cls(BattleMap(apart + 37, 25), party_at=(18, 12), foes_at=(18 + apart, 12), mapless=True)

    @property
    def obstacles(self) -> Obstacles:
        shut = {wall.id for wall in self.map.walls if wall.door and not wall.starts_open} if self.doors else set()
        return Obstacles.of([(id, door) for id, door in sorted(self.doors.items()) if id in shut], self.features)

    def includes(self, character: Character) -> bool:
        return self.takes_part.get(character.piece, not character.is_away)

    def party(self, campaign: Campaign) -> list[Character]:
        return [character for character in roster.living(campaign) if self.includes(character)]

    def gathered(self, side: str, taken: set[Square], size: int = 1) -> Placement:
        """The next free place of a side. For the party, that is by where the GM has stood them.

        In the open it is in a line abreast, so that the distance holds.
        """
        ours, theirs = (self.party_at, self.foes_at) if side == "party" else (self.foes_at, self.party_at)
        if side == "party" and (stood := next(reversed(self.places.values()), None)):
            return Placement(free_square_near(self.map, stood.at, taken, size), stood.facing)
        # The party's side is to the west, so one of several squares stands back by the rest of them.
        front = ours[0] - (size - 1 if side == "party" else 0)
        abreast = [(front, ours[1] + (n + 1) // 2 * (-1) ** n) for n in range(9)] if self.mapless else []
        at = next(
            (square for square in abreast if taken.isdisjoint(footprint(square, size))), None
        ) or free_square_near(self.map, ours, taken, size)
        return Placement(at, direction(ours, theirs))

    def pinned(self, everyone: Sequence[Entrant]) -> "Plan":
        """The plan with the party fixed where they stand, so that a new wall or a newcomer doesn't shuffle them."""
        own = {entrant.id for entrant in self.entrants}
        places = {one.id: Placement(one.at, one.facing) for one in everyone if one.id not in own}
        squares = {place.at for place in places.values()}
        absent = {piece: place for piece, place in self.places.items() if place.at not in squares}
        return replace(self, places=absent | places)

    def setup(self, campaign: Campaign, party: Sequence[Character]) -> Setup:
        """The set-up to play, without the fog: a fight keeps that apart from its map."""
        taken, heroes = squares_of(self.entrants), {}
        present = {character.piece for character in party}
        vacant = (place for piece, place in self.places.items() if piece not in present and place.at not in taken)
        for character in sorted(party, key=lambda character: character.piece not in self.places):
            place = self.places.get(character.piece) or next(vacant, None) or self.gathered("party", taken)
            taken.add(at := free_square_near(self.map, place.at, taken))
            heroes[character.piece] = replace(roster.entrant_for(character), at=at, facing=place.facing)
        entrants = (*[heroes[character.piece] for character in party], *self.entrants)
        setup = setup_for(campaign, fog.cleared(self.map), entrants, self.mapless)
        return replace(setup, lighting=self.lighting, obstacles=self.obstacles, fortifications=self.fortifications)
