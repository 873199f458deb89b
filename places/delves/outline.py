"""The delve to forecast: a place as it was made, or as it now stands."""

from typing import NamedTuple

from msgspec.structs import replace

from campaigns.models import Campaign
from characters.roster import entrant_for
from encounters.forecasts.variants import setup_of
from encounters.plans import Plan
from encounters.roster import kind_of
from places.obstacles import obstacles_of
from places.token_cards import LIGHTS
from places.visit import Visit
from rules.common.delves.groups import Group, Stop, groups_in, in_order
from rules.common.delves.playing import Delve
from rules.common.setup import ON_CALL, WAITING, Entrant, Setup
from rules.engine import fog
from rules.engine.errors import Illegal, Stale
from rules.engine.grid import grid_of
from rules.engine.maps import square_name

MAX_GROUPS = 20


class Outline(NamedTuple):
    delve: Delve
    groups: list[Group]
    shut_off: list[Group]
    """Those that no walk leads to."""
    is_lent_a_torch: bool

    @property
    def heroes(self) -> dict[str, str]:
        return {one.id: one.name for one in self.delve.setup.entrants if one.side == "party" and not one.wave}


def title_of(group: Group) -> str:
    if group.name:
        return group.name
    return f"{kind_of(group.foes[0])}{' and company' if len(group.foes) > 1 else ''} at {square_name(group.at)}"


def planned_groups(plan: Plan) -> list[Group]:
    map, start = fog.cleared(plan.map), next((place.at for place in plan.places.values()), plan.party_at)
    return in_order(groups_in(map, plan.entrants), plan.delve, map, start)


def reordered(plan: Plan, key: str, before: str = "", rest: str | None = None) -> tuple[Stop, ...]:
    """The plan's order, with a group put before another, or given a rest."""
    groups = planned_groups(plan)

    def find(key: str) -> Group:
        if not (found := next((group for group in groups if key in group.keys), None)):
            raise Stale("The foes have changed since. Open the delve again.")
        return found

    index = groups.index(group := find(key))
    if rest is not None:
        groups[index] = group._replace(rest=rest)
    if before and before not in group.keys:
        del groups[index]
        groups.insert(groups.index(find(before)), group)
    return tuple(Stop(group.key, group.rest) for group in groups)


def as_made(campaign: Campaign, plan: Plan, rested: bool) -> Outline:
    setup, own = setup_of(campaign, plan, rested), {one.id for one in plan.entrants}
    heroes = [one for one in setup.entrants if one.id not in own]
    if heroes and plan.lighting.is_dark:
        heroes[0] = replace(heroes[0], light=LIGHTS["torch"])
    allies = [one for one in plan.entrants if one.side == "party" and not one.wave]
    outline = _outline(campaign, setup, heroes, allies, planned_groups(plan), setup.map.open_doors)
    return outline._replace(is_lent_a_torch=plan.lighting.is_dark)


def as_it_stands(visit: Visit) -> Outline:
    """Without the beaten."""
    campaign, state = visit.campaign, visit.state
    heroes = []
    for piece, character in visit.characters.items():
        if not character.is_dead:
            now = state.party[piece]
            figures = {"at": now.at, "facing": now.facing, "light": now.light, "sees_in_dark": now.sees_in_dark}
            heroes.append(replace(entrant_for(character), **figures))
    left = {one.id: one for one in visit.plan.entrants if one.wave > 0 and one.id not in state.residents}
    left |= visit.standing
    groups = [
        group._replace(foes=foes)
        for group in planned_groups(visit.plan)
        if (foes := tuple(left.pop(foe.id) for foe in group.foes if foe.id in left))
    ]
    setup = replace(visit.plan.setup(campaign, []), obstacles=obstacles_of(visit))
    allies = [one for one in left.values() if one.side == "party" and not one.wave]
    groups += groups_in(setup.map, left.values())
    if not setup.mapless:
        setup = replace(setup, map=visit.map)
    return _outline(campaign, setup, heroes, allies, groups, visit.grid.opened)


def _outline(
    campaign: Campaign,
    setup: Setup,
    heroes: list[Entrant],
    allies: list[Entrant],
    groups: list[Group],
    opened: frozenset[str],
) -> Outline:
    if not heroes:
        raise Illegal("Nobody in the party is taking part.")
    bare = fog.cleared(setup.map)
    reached = grid_of(bare, frozenset(grid_of(bare).doors)).distances[heroes[0].at]
    met = [group for group in groups if group.at in reached]
    if not met:
        raise Illegal("Walls separate the party from every foe." if groups else "There are no foes to fight.")
    if len(met) > MAX_GROUPS:
        raise Illegal(
            f"A delve can have at most {MAX_GROUPS} groups of foes, and this has {len(met)}. Put some together."
        )
    others = [*allies, *[foe for group in met for foe in group.foes if foe.wave != ON_CALL]]
    setup = replace(setup, entrants=(*heroes, *[replace(one, wave=one.wave or WAITING) for one in others]))
    ids = tuple(tuple(foe.id for foe in group.foes) for group in met)
    delve = Delve(setup, ids, tuple(group.at for group in met), tuple(sorted(opened)), campaign.clock)
    return Outline(delve, met, [group for group in groups if group.at not in reached], is_lent_a_torch=False)
