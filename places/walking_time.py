"""How walking moves the clock: by whoever has walked furthest, so that five walkers take no longer than one."""

from campaigns.acts.clock import pass_time
from characters.wearing_off import end_what_has_run_out
from places.state import Explorer
from places.visit import Visit

SQUARES_A_MINUTE = 20
MOST_BEHIND = 10 * SQUARES_A_MINUTE
"""Someone who has stood still can catch up this far, in time that has passed already."""


def furthest(party: dict[str, Explorer]) -> int:
    return max((one.walked for one in party.values()), default=0)


def walked_after(visit: Visit, piece: str, squares: int) -> int:
    party = visit.state.party
    return max(party[piece].walked, furthest(party) - MOST_BEHIND) + squares


def pass_walking_time(visit: Visit, furthest_before: int) -> None:
    """The clock waits for anyone who has only rounds to live, as it does at a rest."""
    campaign = visit.campaign
    minutes = furthest(visit.state.party) // SQUARES_A_MINUTE - furthest_before // SQUARES_A_MINUTE
    if minutes > 0 and not any(campaign.system.emergency(one.sheet) for one in visit.characters.values()):
        pass_time(campaign, minutes)
        end_what_has_run_out(campaign)
