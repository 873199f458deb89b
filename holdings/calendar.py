"""Keeping the holdings in step with the campaign's one clock, however that is moved."""

from typing import Any

from campaigns import bulk
from campaigns.models import Campaign, Member
from characters import roster, sheet_locks
from characters.ledger import PARTY, STEWARD, WORLD, Line
from characters.pending_checks import refuse_while_pending
from characters.setups import NOWHERE, party_state
from holdings import records, treasury
from holdings.models import ChronicleLine
from play.controllers import DICE
from play.procedures import procedures
from rules.common.holdings.days import Days
from rules.common.holdings.records import Project
from rules.common.wording import counted
from rules.engine.live import Live

MAX_DAYS = 365


def live_through(campaign: Campaign, count: int) -> None:
    """Bring the holdings through the days that the clock has just passed, as part of the same act."""
    all_records = records.load_records(campaign)
    days = Days(all_records, treasury.purse(campaign), campaign.day - count, count)
    records.store(campaign, *[one for id, one in days.estate.items() if all_records.get(id) != one], known=all_records)
    act, payments, lines = campaign.act.saved(), [], []
    for day, text, coins, secret, about in days.happenings:
        if coins:
            ends = (WORLD, PARTY) if coins > 0 else (PARTY, WORLD)
            payments.append(Line(*ends, text, abs(coins), person=STEWARD, day=day))
        else:
            lines.append((campaign.pk, day, text, "", about, secret, act.pk if act else None))
    treasury.settle(campaign, payments)
    bulk.insert(ChronicleLine, ["campaign", "day", "text", "cause", "about", "is_secret", "act"], lines)


def bring_lines_back_to_today(campaign: Campaign) -> None:
    """For the corrections that outlast the days on which they were made."""
    for lines in (campaign.chronicle, campaign.ledger):
        lines.standing().filter(day__gt=campaign.day).update(day=campaign.day)


def _stay(campaign: Campaign, days: int) -> tuple[list[Any], Any]:
    party = roster.living(campaign)
    sheet_locks.refuse_in_a_fight(campaign, "letting days pass", party)
    refuse_while_pending(campaign, party)
    return party, campaign.system.economy.days_at_home(tuple(character.piece for character in party), days)


def preview(campaign: Campaign, days: int) -> dict[str, Any]:
    system, (party, step) = campaign.system, _stay(campaign, days)
    live = Live(system.codec, NOWHERE, party_state(campaign, party, [step]), DICE)
    live.advance()
    healing = [event.for_gm for event in live.events if event.for_gm.changes]
    passed = Days(records.load_records(campaign), treasury.purse(campaign), campaign.day, days)
    unfinished = [project for project in passed.estate.all(Project) if project.status == "under way"]
    return {"unfinished": unfinished, "passed": passed, "healing": healing, "until": campaign.day + days}


def advance(gm: Member, days: int) -> None:
    """Move the campaign's clock on by whole days. The holdings follow it."""
    party, step = _stay(gm.campaign, days)
    procedures.begin(gm, f"{counted(days, 'day')} at home", step, party)
