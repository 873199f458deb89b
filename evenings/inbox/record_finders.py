"""What waits in a campaign's records: requests, proposals, loot, sheets and seats."""

from collections.abc import Iterator

from campaigns.acts.kinds import last_changed
from campaigns.live.jinja import url
from campaigns.members.membership import CLAIM_LIFETIME, live_claims
from campaigns.memory import writes_to
from campaigns.models import Member, SeatClaim
from campaigns.waiting import REQUEST, Waiting, finds_waiting
from characters import roster
from characters.belongings import holders, loot
from characters.belongings.models import Holder
from characters.models import Character
from holdings import records, requests
from holdings.models import StoredRecord
from holdings.panels.reminders import DEFENCES, defences_due
from rules.common.holdings.records import Project, Request

_RECORDS = writes_to(StoredRecord)


@finds_waiting(_RECORDS)
def requests_and_proposals(member: Member) -> Iterator[Waiting]:
    if not member.is_gm:
        return
    campaign = member.campaign
    if asked := records.of_kind(campaign, Request):
        all_records = records.load_records(campaign)
        for one in asked:
            text = f"{requests.in_words(campaign, all_records, one)}."
            approve, decline = (url(route, campaign.pk, one.id) for route in ("approve-request", "decline-request"))
            since, buttons = last_changed(campaign, records.KIND, one.id), (("Approve", approve), ("Decline", decline))
            yield Waiting(f"request:{one.id}", text, url("inbox", campaign.pk), "Open", since, REQUEST, buttons)
    for project in records.of_kind(campaign, Project):
        if project.status == "proposed" and not project.is_hidden:
            text, since = f"“{project.name}” is proposed.", last_changed(campaign, records.KIND, project.id)
            yield Waiting(f"project:{project.id}", text, url("holdings", campaign.pk), "Decide", since)


@finds_waiting(DEFENCES)
def defences_to_count(member: Member) -> Iterator[Waiting]:
    if member.is_gm:
        for defence in defences_due(member.campaign):
            text = f"The cost of “{defence.encounter.name}” is still to be counted."
            yield Waiting(f"defence:{defence.pk}", text, url("holdings", member.campaign_id))


@finds_waiting(writes_to(Holder))
def loot_on_offer(member: Member) -> Iterator[Waiting]:
    campaign = member.campaign
    for pile in [] if member.is_gm else holders.of_kind(campaign, loot.KIND):
        if not loot.is_empty(pile) and loot.is_shown_to(member, pile):
            text, since = f"There is loot to share: {pile.name}.", last_changed(campaign, holders.HOLDER.name, pile.key)
            yield Waiting(f"loot:{pile.key}", text, url("campaign", campaign.pk) + "#loot", "Look", since)


@finds_waiting(writes_to(Character))
def sheets_to_finish(member: Member) -> Iterator[Waiting]:
    campaign = member.campaign
    for one in roster.matching(campaign, lambda one: one.player_id == member.pk and not one.is_retired):
        if one.stage:
            yield Waiting(f"half-made:{one.pk}", f"{one.name} is half made.", one.get_absolute_url(), "Go on")
        elif (unspent := campaign.system.unspent(sheet := one.sheet)) and not campaign.system.is_dead(sheet):
            text = f"{one.name} has {unspent} to spend."
            yield Waiting(f"unspent:{one.pk}", text, url("character", campaign.pk, one.pk), "Spend")


@finds_waiting(writes_to(SeatClaim))
def seat_claims(member: Member) -> Iterator[Waiting]:
    for claim in live_claims().filter(member__campaign=member.campaign_id, approved=False) if member.is_gm else ():
        text = f"A new device asks for {claim.member.name}’s seat. Its screen shows {claim.code}."
        page, since = url("people", member.campaign_id), claim.expires - CLAIM_LIFETIME
        yield Waiting(f"claim:{claim.pk}", text, page, "Answer", since, until=claim.expires)
