"""When the sides meet: a walk halts there, and the GM is asked whether it comes to a fight."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from places import noticing
from places.halts import HALTS, Halt
from places.noticing import Sighting
from places.seeing import Paths
from places.visit import AFTER_SAVING, Visit
from rules.common.setup import Entrant
from rules.common.sides import Side
from rules.engine.errors import Stale
from rules.engine.maps import Square


class Suggestion(NamedTuple):
    drawn_in: list[Entrant]
    surprised: Side | None


def in_sight_of_party(visit: Visit) -> set[str]:
    return {one.foe for one in noticing.sightings(visit) if one.party_notices}


def with_groups(visit: Visit, ids: Collection[str]) -> list[Entrant]:
    groups = {one.group for id, one in visit.standing.items() if id in ids and one.group}
    return [one for id, one in visit.standing.items() if id in ids or one.group in groups]


def suggestion(visit: Visit) -> Suggestion:
    """The foes who see or are seen, the allies in the party's line of sight, and their groups."""
    met = {one.foe for one in noticing.sightings(visit) if one.foe_notices or one.party_notices}
    met |= noticed_earlier(visit).keys()
    party = [one.at for one in visit.state.party.values()]
    allies = {
        id
        for id, one in visit.standing.items()
        if one.side == "party" and any(visit.grid.sight[own, at] for own in one.squares for at in party)
    }
    unaware, _ = noticing.surprise(visit, met)
    surprised: Side | None = None if not unaware else "foes" if unaware[0] in met else "party"
    return Suggestion(with_groups(visit, met | allies), surprised)


def _still_to_ask_about(visit: Visit) -> list[Entrant]:
    return [one for one in noticing.standing_foes(visit) if one.id not in visit.state.waved_off]


def unanswered(visit: Visit) -> list[Sighting]:
    """The meetings that the GM hasn't waved off."""
    return [one for one in noticing.sightings(visit, foes=_still_to_ask_about(visit)) if one.is_meeting]


def noticed_earlier(visit: Visit) -> dict[str, str]:
    """The character whom each foe noticed, for the foes that the GM has yet to answer for."""
    noticed = visit.state.noticed
    return {one.id: noticed[one.id] for one in _still_to_ask_about(visit) if noticed.get(one.id) in visit.characters}


def note_who_noticed(visit: Visit, paths: Paths) -> None:
    """A foe that the walker can't see halts no walk. The GM's own shifting of tokens counts for nothing."""
    by, party = visit.campaign.act.by, visit.state.party
    foes = [one for one in _still_to_ask_about(visit) if one.id not in visit.state.noticed]
    if not foes or not (paths or (by and not by.is_gm)):
        return
    moments = [{piece: replace(party[piece], at=at)} for piece, path in paths.items() for at in path[:-1]]
    seen = [one for moment in (*moments, party) for one in noticing.sightings(visit, moment, foes)]
    if noticed := {one.foe: one.piece for one in reversed(seen) if one.foe_notices}:
        visit.save(replace(visit.state, noticed=visit.state.noticed | noticed))


def wave_off(visit: Visit, ids: Collection[str]) -> None:
    """The GM isn't asked about these foes or their groups again, and can still start a fight."""
    if not (foes := [one for one in with_groups(visit, ids) if one.id not in visit.state.waved_off]):
        raise Stale("That has been answered already.")
    visit.campaign.act.entitle(f"No fight yet with {foes[0].name}", secret=True)
    visit.campaign.act.keep_out_of_lists()
    visit.save(replace(visit.state, waved_off=visit.state.waved_off | {one.id: True for one in foes}))


def halt_on_meeting(visit: Visit, piece: str, path: list[Square]) -> Halt | None:
    """Foes about whom the GM is being asked already halt nobody, so that the party can close up or back away."""
    asked = {one.foe for one in unanswered(visit)}
    foes, explorer = [one for one in _still_to_ask_about(visit) if one.id not in asked], visit.state.party[piece]
    for index, square in enumerate(path[1:] if foes else (), 1):
        # A halt for a foe whom the walker can't see would give it away.
        seen = noticing.sightings(visit, {piece: replace(explorer, at=square)}, foes)
        if any(one.is_meeting and one.party_notices for one in seen):
            return Halt(index)
    return None


HALTS.append(halt_on_meeting)
AFTER_SAVING.append(note_who_noticed)
