"""Boards made from a campaign's settings, catalogue and characters."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from campaigns.models import Campaign
from campaigns.models.campaign import new_token
from characters import bestiary, roster
from characters.house_rules import additions_of
from characters.models import Character
from rules.common.abilities.calling import creatures_for
from rules.common.holdings.trade import Surroundings
from rules.common.setup import Document, Entrant, Setup
from rules.engine.fight_state import FightState
from rules.engine.maps import BattleMap
from rules.engine.steps import Step

NOWHERE = BattleMap(20, 20)
"""The map of a procedure between fights."""


def setup_for(campaign: Campaign, map: BattleMap, entrants: Iterable[Entrant], mapless: bool = False) -> Setup:
    system = campaign.system
    tables: dict[str, list[Document]] = {kind.kind: [] for kind in system.table_types}
    for kind, document in campaign.catalogue.filter(kind__in=tables).order_by("pk").values_list("kind", "document"):
        tables[kind].append(document)
    switches, mapless = tuple(campaign.switches), mapless or not system.has_map
    everyone, house_rules = tuple(entrants), additions_of(campaign).for_boards
    return Setup(
        system.id,
        map,
        everyone,
        switches,
        mapless,
        options=campaign.options,
        tables=tables,
        house_rules=house_rules,
        creatures=creatures_for([*everyone, house_rules], partial(bestiary.creature, campaign)),
        clock=campaign.clock,
    )


surveyors: list[Callable[[Campaign], Surroundings | None]] = []
"""How a higher app says where the party can trade."""


def survey_surroundings(campaign: Campaign) -> Surroundings | None:
    return next((found for survey in surveyors if (found := survey(campaign))), None)


def party_state(
    campaign: Campaign, characters: Sequence[Character], steps: Sequence[Step[Any]] = (), others: Iterable[Entrant] = ()
) -> FightState[Any, Any]:
    setup = setup_for(campaign, NOWHERE, [*map(roster.entrant_with_purse, characters), *others])
    state = campaign.system.interlude(setup, steps)
    state.board.clock, state.salt = campaign.clock, new_token()
    state.board.surroundings = survey_surroundings(campaign)
    return state
