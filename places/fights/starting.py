"""Fight! A fight that begins where everyone stands."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from campaigns.models import Member
from encounters import roster
from encounters.plans import Placement, free_square_near
from encounters.starting import Outbreak, start_fight
from places.fights.meeting import in_sight_of_party
from places.obstacles import obstacles_of
from places.state import Explorer
from places.visit import Visit
from play.fights.party_sight import SightState
from play.models import Fight
from rules.common.setup import ON_CALL, WAITING, Entrant, Setup
from rules.common.sides import Side
from rules.engine.errors import Illegal
from rules.engine.geometry import squares_apart


def _waves(visit: Visit, present: list[Entrant]) -> Iterator[Entrant]:
    """Those still to come keep their round only in their own group's fight, or in one with every foe on the map."""
    groups = {one.group for one in present if not one.wave and one.group}
    is_everyone = not any(one.wave and one.side == "foes" for one in present)
    party = {one.at for one in visit.state.party.values()}
    for planned in visit.plan.entrants:
        if planned.wave and planned.id not in visit.state.residents:
            # Or the set-up would move whoever is standing on its square.
            one = replace(planned, at=free_square_near(visit.map, planned.at, party, planned.size))
            yield one if one.group in groups or (is_everyone and not one.group) else replace(one, wave=ON_CALL)


def _entrants(visit: Visit, drawn_in: Collection[str]) -> tuple[Entrant, ...]:
    party, seen = [one.at for one in visit.state.party.values()], in_sight_of_party(visit)
    present = [one if id in drawn_in else replace(one, wave=WAITING) for id, one in visit.standing.items()]
    # The nearest are likely to be met first, and so get the first numbers.
    present.sort(key=lambda one: min(squares_apart(one.at, at) for at in party))
    unseen = {one.id for one in present if one.side == "foes" and one.id not in seen}
    return roster.numbered_for_players([*present, *_waves(visit, present)], unseen)


def _equipped(character: Entrant, explorer: Explorer) -> Entrant:
    return replace(character, light=explorer.light, sees_in_dark=explorer.sees_in_dark)


def break_out(gm: Member, visit: Visit, drawn_in: Collection[str], surprised: Side | None = None) -> Fight:
    """Foes and allies who aren't drawn in wait where they are."""
    if not visit.characters:
        raise Illegal("Nobody in the party is here.")
    if not any(one.side == "foes" and id in drawn_in for id, one in visit.standing.items()):
        raise Illegal("Tick at least one foe.")
    party, campaign = visit.state.party, visit.campaign
    plan = replace(
        visit.plan,
        map=visit.map,
        entrants=_entrants(visit, drawn_in),
        places={piece: Placement(one.at, one.facing) for piece, one in party.items()},
        takes_part={piece: piece in party for piece in campaign.characters.values_list("piece", flat=True)},
    )

    def as_it_stands(setup: Setup) -> Setup:
        entrants = tuple(_equipped(one, party[one.id]) if one.id in party else one for one in setup.entrants)
        absent = tuple(sorted(visit.state.residents.keys() - visit.standing.keys()))
        setup = replace(setup, entrants=entrants, obstacles=obstacles_of(visit), absent=absent)
        if not surprised:
            return setup
        present = [one for one in entrants if not one.wave]
        unaware = {one.id for one in present if one.side == surprised}
        unnoticed = {one.id for one in present if one.hidden or (one.id in party and party[one.id].is_sneaking)}
        return campaign.system.checks.with_surprise(setup, unaware, unnoticed - unaware)

    outbreak = Outbreak(as_it_stands, visit.grid.opened, SightState(visit.plan.own_sight, visit.state.seen))
    fight = start_fight(
        gm, visit.name, plan, campaign.encounters.defer("stored_plan").get(pk=visit.encounter_id), outbreak
    )
    visit.save(replace(visit.state, last_fight=""))
    return fight
