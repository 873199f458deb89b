"""The same fight with one thing changed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.models import Campaign
from characters.house_rules import additions_of
from encounters import hooks, roster
from encounters.models import Encounter
from encounters.plans import Plan
from rules.common.documents import changed
from rules.common.house_entries import HouseRule
from rules.common.numbers import changed_numbers
from rules.common.setup import ON_CALL, Setup


class Variant(NamedTuple):
    group: str
    title: str
    setup: Callable[[], Setup]


def setup_of(campaign: Campaign, plan: Plan, rested: bool) -> Setup:
    setup = plan.setup(campaign, plan.party(campaign))
    if plan.map.fog and not setup.mapless:
        setup = replace(setup, map=plan.map)
    if not rested:
        return setup
    own = {entrant.id for entrant in plan.entrants}
    entrants = [
        one if one.id in own else replace(one, sheet=campaign.system.rested(one.sheet)) for one in setup.entrants
    ]
    return replace(setup, entrants=tuple(entrants))


def _without_rule(rule: HouseRule, setup: Setup) -> Setup:
    standing = list(setup.house_rules.standing)
    for one in rule.standing:
        standing.remove(one)
    return replace(setup, house_rules=replace(setup.house_rules, standing=tuple(standing)))


def _by_the_book(setup: Setup) -> Setup:
    return replace(setup, switches=(), options={}, house_rules=replace(setup.house_rules, standing=()))


def _other_rules(campaign: Campaign) -> Iterator[tuple[str, str, str, Callable[[Setup], Setup]]]:
    """A key, a group, a title, and what it does to a set-up."""
    numbers = changed_numbers(campaign.system.options_type, campaign.options)
    rules = [one for one in additions_of(campaign).rules if one.abilities]
    if len(numbers) + len(rules) + len(campaign.switches) > 1:
        yield "book", "A house rule", "Everything by the book", _by_the_book
    for rule in rules:
        yield f"rule:{rule.id}", "A house rule", f"Without “{rule.name}”", partial(_without_rule, rule)
    for number in numbers:
        options = changed(campaign.options, {number.field.path: None})
        title = f"{number.field.label}: {number.book}, as in the book"
        yield f"number:{number.field.path}", "A house rule", title, partial(replace, options=options)
    for switch in campaign.system.switches:
        title = f"{switch.title}: {'off' if switch.id in campaign.switches else 'on'}"
        switches = tuple(sorted({*campaign.switches} ^ {switch.id}))
        yield f"switch:{switch.id}", "A switch", title, partial(replace, switches=switches)


def variants(encounter: Encounter, rested: bool) -> dict[str, Variant]:
    campaign, plan = encounter.campaign, hooks.to_forecast(encounter)
    found = {}

    def offer(key: str, group: str, title: str, other: Callable[[], Plan]) -> None:
        found[key] = Variant(group, title, lambda: setup_of(campaign, other(), rested))

    def altered(alter: Callable[[Setup], Setup]) -> Setup:
        return alter(setup_of(campaign, plan, rested))

    for key, group, title, alter in _other_rules(campaign):
        found[key] = Variant(group, title, partial(altered, alter))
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
        offer(f"encounter:{other.pk}", "Another encounter", other.name, partial(hooks.to_forecast, other))
    return found
