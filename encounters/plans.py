"""An encounter as the GM has laid it out. The party is added when it is played, as the party then is."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.models import Character
from characters.roster import entrant_for
from rules.common.placing import free_square
from rules.common.setup import Entrant, Setup
from rules.engine.geometry import Direction, direction
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Square


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    at: Square
    facing: Direction


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    map: BattleMap
    entrants: tuple[Entrant, ...] = ()
    """Foes and allies."""
    places: dict[str, Place] = {}
    """Of the party, by piece."""
    party_at: Square = (0, 0)
    foes_at: Square = (0, 0)
    """Where those with no place of their own gather."""
    version: int = 1

    def setup(self, campaign: Campaign, party: Sequence[Character]) -> Setup:
        grid, taken, heroes = grid_of(self.map), {entrant.at for entrant in self.entrants}, {}
        gathered = Place(self.party_at, direction(self.party_at, self.foes_at))
        for character in sorted(party, key=lambda character: character.piece not in self.places):
            place = self.places.get(character.piece, gathered)
            taken.add(at := free_square(grid, place.at, taken))
            heroes[character.piece] = replace(entrant_for(character), at=at, facing=place.facing)
        entrants = (*[heroes[character.piece] for character in party], *self.entrants)
        return Setup(campaign.system_id, self.map, entrants, tuple(campaign.switches))
