"""Starting a fight, and finding one."""

import msgspec
from django.shortcuts import get_object_or_404

from campaigns import log
from campaigns.commands import summon
from campaigns.models import Campaign, Member
from campaigns.models.campaign import new_token
from characters import roster
from encounters.models import Encounter, Fight
from encounters.sitting import Sitting
from rules.engine.errors import Illegal, Stale


def start_fight(gm: Member, encounter: Encounter) -> Fight:
    campaign, plan = gm.campaign, encounter.plan
    party = [character for character in roster.living(campaign) if not character.is_away]
    if busy := campaign.fights.filter(is_open=True, characters__in=party).first():
        raise Illegal(f"The party is still in “{busy}”. End that fight first.")
    setup = plan.setup(campaign, party)
    if {entrant.side for entrant in setup.entrants} != {"party", "foes"}:
        raise Illegal("A fight needs someone on each side.")
    fight = campaign.fights.create(
        name=encounter.name,
        log_start=campaign.log.values_list("pk", flat=True).last() or 0,
        stored_map=msgspec.json.encode(plan.map).decode(),
    )
    fight.characters.set(party)
    log.note(campaign, fight.name, tone="heading", topic=fight.topic)
    state = campaign.system.begin(setup)
    state.salt = new_token()
    Sitting(fight, state).commit(gm)
    summon(gm, fight.get_absolute_url(), fight.name)
    return fight


def find_fight(campaign: Campaign, id: int) -> Fight:
    return get_object_or_404(campaign.fights.select_related("head"), pk=id)


def open_sitting(campaign: Campaign, id: int) -> Sitting:
    fight = find_fight(campaign, id)
    if not fight.is_open:
        raise Stale("This fight is over.")
    return Sitting(fight)
