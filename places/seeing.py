"""What each member sees of a place now, and what they remember of it."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import TYPE_CHECKING

from msgspec.structs import replace

from campaigns.models import Member
from places import glimpses
from places.state import Explorer, PlaceState
from play.maps.lookout import Lookout, Sight
from rules.common.abilities.senses import has_night_sight, light_from
from rules.engine.lights import Lighting
from rules.engine.maps import Square
from rules.engine.sight import Eye, View, with_carried

if TYPE_CHECKING:
    from places.visit import Visit

MAX_LOOKS = 40
"""In one walk. A longer one, which is all over known ground, looks about at even intervals."""
Paths = Mapping[str, Sequence[Square]]
"""The squares that each piece has just walked through, in step with each other."""


def with_senses(visit: "Visit", party: Mapping[str, Explorer]) -> Mapping[str, Explorer]:
    """With the light and the sight that abilities give them."""
    if not visit.plan.lighting.is_dark:
        return party

    def work_out() -> dict[str, tuple[int, bool]]:
        held = {
            piece: (one.sheet, getattr(getattr(one.sheet, "vitals", None), "active", ()))
            for piece, one in visit.characters.items()
        }
        return {piece: (light_from(*own), has_night_sight(*own)) for piece, own in held.items()}

    sheets = [(piece, one.document) for piece, one in visit.characters.items()]
    gifted = dict(party)
    for piece, (light, sees) in visit.campaign.memory.latest(("senses", visit.key), sheets, work_out).items():
        if (light or sees) and (one := party.get(piece)):
            gifted[piece] = replace(one, light=max(one.light, light), sees_in_dark=one.sees_in_dark or sees)
    return gifted


def lookout_of(visit: "Visit", moved: Mapping[str, Square] | None = None) -> Lookout:
    """`moved` supposes some of the party to be on other squares."""
    party, squares = with_senses(visit, visit.state.party), _squares(visit, moved)
    eyes = {piece: Eye(squares[piece], party[piece].sees_in_dark) for piece in _living(visit)}
    return Lookout(visit.grid, lighting_of(visit, moved), eyes, eyes.keys(), visit.state.seen, visit.plan.own_sight)


def sight_of(visit: "Visit", member: Member) -> Sight:
    """For a GM it is the party's, as the big screen has it."""
    own = [piece for piece in _living(visit) if member.can_play and visit.characters[piece].keeper_id == member.pk]
    return _sight(visit, tuple(own))


def sight_of_piece(visit: "Visit", piece: str) -> Sight:
    """What a character can go by in finding their way."""
    return _sight(visit, (piece,))


def _sight(visit: "Visit", own: tuple[str, ...]) -> Sight:
    return visit.once(("sight", visit.plan.own_sight and own), lambda: lookout_of(visit).sight(own))


def _living(visit: "Visit") -> list[str]:
    def work_out() -> list[str]:
        return [piece for piece, one in visit.characters.items() if not one.is_dead]

    sheets = [(piece, one.document) for piece, one in visit.characters.items()]
    return visit.campaign.memory.latest(("living", visit.key), sheets, work_out)


def lighting_of(visit: "Visit", moved: Mapping[str, Square] | None = None) -> Lighting:
    """With the lights that are carried, which the hidden don't show."""
    if not visit.plan.lighting.is_dark:
        return visit.plan.lighting
    squares = _squares(visit, moved)

    def work_out() -> Lighting:
        party = with_senses(visit, visit.state.party)
        carried = [(at, party[piece].light) for piece, at in squares.items()]
        carried += [(one.at, one.light) for one in visit.residents.values() if one.at and not one.hidden]
        return with_carried(visit.plan.lighting, carried)

    return visit.once(("lighting", *squares.values()), work_out)


def view_of(visit: "Visit", pieces: Iterable[str] | None = None, moved: Mapping[str, Square] | None = None) -> View:
    """Of some of the party, or all."""
    return lookout_of(visit, moved).view(pieces)


def remembered(visit: "Visit", paths: Paths) -> PlaceState:
    """The state, with what was seen along the way and what is seen now."""
    steps = max(map(len, paths.values()), default=0) - 1
    moments = [
        {piece: path[min(step, len(path) - 1)] for piece, path in paths.items() if path}
        for step in range(1, steps, max(ceil(steps / MAX_LOOKS), 1))
    ]
    now, earlier = lookout_of(visit), [lookout_of(visit, moved) for moved in moments]
    return replace(visit.state, seen=now.remembered(earlier), glimpsed=glimpses.after_looking(visit, [*earlier, now]))


def _squares(visit: "Visit", moved: Mapping[str, Square] | None) -> dict[str, Square]:
    return {piece: (moved or {}).get(piece, visit.state.party[piece].at) for piece in visit.characters}
