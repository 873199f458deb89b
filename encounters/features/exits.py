"""The exits that join a campaign's places."""

from typing import NamedTuple

from msgspec.structs import replace

from campaigns.models import Campaign
from encounters import drafts
from encounters.features import editing
from encounters.models import Encounter
from encounters.plans import Plan, free_square_near
from rules.common.documents import typed
from rules.common.features import Exit
from rules.common.spacing import squares_of
from rules.engine.errors import Stale


class Junction(NamedTuple):
    name: str
    exits: list[Exit]


def junctions(campaign: Campaign) -> dict[str, Junction]:
    """Every place's exits by its key, without reading its map."""
    rows = campaign.encounters.order_by("name", "pk").values_list("key", "name", "stored_plan__features")
    return {
        key: Junction(name, [typed(one, Exit) for one in features or () if one["kind"] == "exit"])
        for key, name, features in rows
    }


def reached_from(encounter: Encounter) -> dict[str, Junction]:
    """The other places that its exits lead to, and theirs in turn."""
    every, keys = junctions(encounter.campaign), [encounter.key]
    unreached = every.keys() - keys
    for key in keys:
        for exit in every[key].exits:
            if exit.leads_to in unreached:
                unreached.remove(exit.leads_to)
                keys.append(exit.leads_to)
    return {key: every[key] for key in keys[1:]}


def with_way_back(encounter: Encounter, plan: Plan, exit: Exit) -> Plan:
    """Have the far end of an exit lead back to it, making one if it has none, or if that leads elsewhere."""
    if not (there := encounter.campaign.encounters.with_plans().filter(key=exit.leads_to).first()):
        raise Stale("That place has been deleted.")
    far = plan if there == encounter else there.plan
    old = next((one for one in far.features if isinstance(one, Exit) and one.id == exit.arrives_at), None)
    taken = {one.at for one in far.features} | squares_of(far.entrants)
    start = next((place.at for place in far.places.values()), far.party_at)
    if old and old.leads_to not in ("", encounter.key):
        start, old = old.at, None
    back = old or replace(editing.made("exit", free_square_near(far.map, start, taken)), name=exit.name)
    assert isinstance(back, Exit)
    far = editing.with_placed(far, replace(back, leads_to=encounter.key, arrives_at=exit.id), old)
    if there == encounter:
        plan = far
    else:
        drafts.save(there, far)
    return editing.with_placed(plan, replace(exit, arrives_at=back.id), exit)


def with_destinations(plan: Plan, keys: dict[str, str]) -> Plan:
    """The plan with its exits to these places leading to those. An empty key makes one a way out."""

    def led(exit: Exit) -> Exit:
        key = keys[exit.leads_to]
        return replace(exit, leads_to=key, arrives_at=exit.arrives_at if key else "")

    features = tuple(led(one) if isinstance(one, Exit) and one.leads_to in keys else one for one in plan.features)
    return replace(plan, features=features)


def close_ways_to(encounter: Encounter) -> None:
    every = junctions(encounter.campaign)
    keys = [key for key, junction in every.items() if any(one.leads_to == encounter.key for one in junction.exits)]
    for other in encounter.campaign.encounters.with_plans().filter(key__in=keys).exclude(pk=encounter.pk):
        drafts.save(other, with_destinations(other.plan, {encounter.key: ""}))
