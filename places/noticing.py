"""Who sees whom in a place, with light, sneaking and hiding counted. It changes nothing, and is for the GM alone."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from places import hiding_checks, resident_effects, walkers
from places.hiding_checks import HidingCheck
from places.seeing import lighting_of, with_senses
from places.state import Explorer
from places.visit import Visit
from rules.common.checking.system_checks import UNAWARE
from rules.common.setup import Entrant
from rules.common.spacing import squares_around
from rules.engine.lights import Lighting
from rules.engine.maps import Square
from rules.engine.sight import is_lit, sees

Party = Mapping[str, Explorer]
Reason = Literal["out of sight", "in plain sight", "too close", "carrying a light", "unaware", "kept hidden", "check"]


class Look(NamedTuple):
    """Whether one person notices another, and why."""

    notices: bool
    reason: Reason
    check: HidingCheck | None = None


class Sighting(NamedTuple):
    """A foe and a character, of whom at least one has the other in their line of sight and in the light."""

    foe: str
    piece: str
    by_foe: Look
    by_character: Look
    is_sneaking: bool

    @property
    def foe_notices(self) -> bool:
        return self.by_foe.notices

    @property
    def party_notices(self) -> bool:
        return self.by_character.notices

    @property
    def is_meeting(self) -> bool:
        """Someone who sneaks can watch for as long as they go unnoticed."""
        return self.foe_notices or (self.party_notices and not self.is_sneaking)


_OUT_OF_SIGHT = Look(False, "out of sight")


def standing_foes(visit: Visit) -> list[Entrant]:
    return [one for one in visit.standing.values() if one.side == "foes"]


def sightings(visit: Visit, party: Party | None = None, foes: Collection[Entrant] | None = None) -> list[Sighting]:
    """`party` supposes some characters to be elsewhere, and only those in it are looked at."""
    if party is not None:
        return _sightings(visit, party, foes)
    every = visit.once("sightings", lambda: _sightings(visit, visit.state.party, None))
    ids = None if foes is None else {foe.id for foe in foes}
    return [one for one in every if ids is None or one.foe in ids]


def _sightings(visit: Visit, party: Party, foes: Collection[Entrant] | None) -> list[Sighting]:
    party = {piece: one for piece, one in with_senses(visit, party).items() if piece in visit.characters}
    grid, found = visit.grid, []
    pairs = [
        (foe, piece)
        for foe in (standing_foes(visit) if foes is None else foes)
        for piece, one in party.items()
        if any(grid.sight[square, one.at] for square in foe.squares)
    ]
    if not pairs:
        return []
    lighting = lighting_of(visit, {piece: one.at for piece, one in party.items()})
    for foe, piece in pairs:
        looks = (
            _by_foe(visit, lighting, foe, piece, party[piece]),
            _by_character(visit, lighting, foe, piece, party[piece]),
        )
        if looks != (_OUT_OF_SIGHT, _OUT_OF_SIGHT):
            found.append(Sighting(foe.id, piece, *looks, party[piece].is_sneaking))
    return found


def surprise(visit: Visit, foes: Collection[str]) -> tuple[list[str], list[str]]:
    """In a fight with these foes, who is caught unaware and who had sneaked up or lain in wait.

    One who notices warns their whole side.
    """
    met = [one for one in sightings(visit) if one.foe in foes]
    foes_notice, party_notices = any(one.foe_notices for one in met), any(one.party_notices for one in met)
    if foes_notice == party_notices:
        return [], []
    if foes_notice:
        return list(visit.characters), [id for id in foes if visit.residents[id].hidden]
    return list(foes), [piece for piece in visit.characters if visit.state.party[piece].is_sneaking]


def _by_foe(visit: Visit, lighting: Lighting, foe: Entrant, piece: str, one: Explorer) -> Look:
    if not any(sees(visit.grid, lighting, square, one.at, foe.sees_in_dark) for square in foe.squares):
        return _OUT_OF_SIGHT
    if UNAWARE in foe.traits or resident_effects.is_senseless(visit.campaign, foe):
        return Look(False, "unaware")
    if not one.is_sneaking:
        return Look(True, "in plain sight")
    if lighting.is_dark and one.light:
        return Look(True, "carrying a light")
    if _is_beside(visit, foe, one.at):
        return Look(True, "too close")
    check = hiding_checks.sneak_past(visit, piece, foe, not foe.sees_in_dark and _is_dim(visit, lighting, one.at))
    return Look(not check.passed, "check", check)


def _by_character(visit: Visit, lighting: Lighting, foe: Entrant, piece: str, one: Explorer) -> Look:
    seen = [
        square
        for square in foe.squares
        if square not in visit.grid.fog and sees(visit.grid, lighting, one.at, square, one.sees_in_dark)
    ]
    if not seen:
        return _OUT_OF_SIGHT
    if not foe.hidden:
        return Look(True, "in plain sight")
    if (now := visit.state.residents.get(foe.id)) and now.is_kept_hidden:
        return Look(False, "kept hidden")
    if not walkers.can_walk(visit.characters[piece]):
        return Look(False, "unaware")
    if _is_beside(visit, foe, one.at):
        return Look(True, "too close")
    check = hiding_checks.lurk(
        visit, foe, piece, not one.sees_in_dark and all(_is_dim(visit, lighting, square) for square in seen)
    )
    return Look(not check.passed, "check", check)


def _is_beside(visit: Visit, foe: Entrant, square: Square) -> bool:
    return square in foe.squares or square in squares_around(visit.grid, foe)


def _is_dim(visit: Visit, lighting: Lighting, square: Square) -> bool:
    """The outer half of a light's reach is dim."""
    inner = (replace(light, radius=light.radius / 2) for light in lighting.lights)
    return lighting.is_dark and not is_lit(visit.grid, inner, square)
