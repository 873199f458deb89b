"""Fitting what has happened in a place to a plan that the builder has changed since.

It is done as a place is read, and stored only with the next act, so undoing the change in the builder loses nothing.
"""

from contextlib import suppress

from msgspec.structs import replace

from encounters.plans import Plan, free_square_near
from places.state import PlaceState
from rules.engine import fog
from rules.engine.errors import Illegal
from rules.engine.footprints import footprint
from rules.engine.maps import fogged


def fitted(state: PlaceState, plan: Plan) -> PlaceState:
    map, is_new_map = plan.map, state.map_id != plan.map_id
    if is_new_map:
        state = replace(state, doors={}, seen={}, fog=None, map_id=plan.map_id)
    if state.fog and any(row >= map.height or last >= map.width for row, _, last in state.fog):
        state = replace(state, fog=fog.with_fog(map, fogged(state.fog)).fog)
    newcomers = [one.newcomer for one in state.residents.values() if one.newcomer]
    sizes = {one.id: one.size for one in (*plan.entrants, *newcomers)}
    outside = {
        id
        for id, one in (state.party | state.residents).items()
        if not map.holds(footprint(one.at, sizes.get(id, 1))[-1])
    }
    if not (is_new_map or outside):
        return state
    planned = {one.id: one.at for one in plan.entrants}
    residents = {
        id: replace(one, at=planned.get(id, plan.foes_at)) if is_new_map or id in outside else one
        for id, one in state.residents.items()
    }
    party = {piece: one for piece, one in state.party.items() if not is_new_map and map.holds(one.at)}
    taken = {one.at for one in party.values()} | {
        square
        for id, at in planned.items()
        for square in footprint(residents[id].at if id in residents else at, sizes[id])
    }
    taken |= {one.at for one in plan.features}
    # Not the nearest square to where they were, which could be inside a room that they have yet to find.
    start = next((one.at for one in party.values()), None) or next(
        (one.at for one in plan.places.values()), plan.party_at
    )
    for piece in sorted(state.party.keys() - party.keys()):
        # Whoever finds no room leaves the map until there is some.
        with suppress(Illegal):
            party[piece] = replace(state.party[piece], at=free_square_near(map, start, taken))
            taken.add(party[piece].at)
    return replace(state, party=party, residents=residents)
