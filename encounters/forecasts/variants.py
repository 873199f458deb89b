"""The same fight with one thing changed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.models import Campaign
from encounters import roster
from encounters.models import Encounter
from encounters.plans import Plan
from rules.common.setup import ON_CALL, Setup


class Variant(NamedTuple):
    group: str
    title: str
    setup: Callable[[], Setup]


def setup_of(campaign: Campaign, plan: Plan, rested: bool) -> Setup:
    setup = plan.setup(campaign, plan.party(campaign))
    if not rested:
        return setup
    own = {entrant.id for entrant in plan.entrants}
    entrants = [
        one if one.id in own else replace(one, sheet=campaign.system.rested(one.sheet)) for one in setup.entrants
    ]
    return replace(setup, entrants=tuple(entrants))


def variants(encounter: Encounter, rested: bool) -> dict[str, Variant]:
    campaign, plan = encounter.campaign, encounter.plan
    found = {}

    def offer(key: str, group: str, title: str, other: Callable[[], Plan]) -> None:
        found[key] = Variant(group, title, lambda: setup_of(campaign, other(), rested))

    def switched(id: str) -> Setup:
        return replace(setup_of(campaign, plan, rested), switches=tuple(sorted({*campaign.switches} ^ {id})))

    for switch in campaign.system.switches:
        title = f"{switch.title}: {'off' if switch.id in campaign.switches else 'on'}"
        found[f"switch:{switch.id}"] = Variant("A switch", title, partial(switched, switch.id))
    arriving = [entrant for entrant in plan.entrants if entrant.wave != ON_CALL]
    for kind, last in {roster.kind_of(entrant): entrant for entrant in arriving}.items():
        offer(f"more:{kind}", "Foes and allies", f"One more {kind}", partial(roster.with_added, plan, [last]))
        offer(f"fewer:{kind}", "Foes and allies", f"One {kind} fewer", partial(roster.without, plan, {last.id}))
    title = "With their wounds" if rested else "At full health"
    found["rested"] = Variant("The party", title, partial(setup_of, campaign, plan, not rested))
    for hero in plan.party(campaign):
        offer(
            f"without:{hero.piece}",
            "The party",
            f"Without {hero.name}",
            partial(replace, plan, takes_part=plan.takes_part | {hero.piece: False}),
        )
    for other in campaign.encounters.exclude(pk=encounter.pk).defer("stored_plan")[:20]:
        offer(f"encounter:{other.pk}", "Another encounter", other.name, partial(getattr, other, "plan"))
    return found
