"""Carrying out a check's form: in secret, in a fight, between fights, or as an offer to the GM."""

from msgspec.structs import replace

from campaigns import log
from campaigns.models import Member
from play.checks.forms import CheckForm
from play.checks.last_dealt_with import deal_with
from play.controllers import DICE
from play.models import Procedure
from play.procedures import procedures
from rules.common.checking.asking import AskedCheck
from rules.common.checking.offering import OfferedCheck
from rules.engine.errors import Illegal
from rules.engine.events import Event, Line

MAX_OFFERS = 3
"""For each player, so that offers never use up the campaign's limit of waiting rolls."""


def ask(form: CheckForm) -> list[Line]:
    """Gives the lines of whatever was rolled at once, which may be on a page that has no log."""
    check, member = form.check, form.member
    if len(check.whom) == 1 and check.whom[0] in form.party:
        deal_with(form.campaign, check.whom[0])
    if form.is_secret:
        return _roll_in_secret(form)
    if form.fight:
        form.fight.interject(check)
        form.fight.commit(member)
        return []
    form.campaign.act.entitle(form.title(check))
    if not (member.is_gm or check.reason):
        form.campaign.act.keep_out_of_lists()
    # One procedure each, so that nobody's roll waits for another's.
    parts = [check] if check.is_group else [replace(check, whom=(who,)) for who in check.whom]
    topics = [_begin(form, part, part).topic for part in parts]
    return [log.line_of(entry, member.is_gm) for entry in log.readable(member).filter(topic__in=topics)]


def _begin(form: CheckForm, check: AskedCheck, step: AskedCheck | OfferedCheck) -> Procedure:
    characters = [form.party[id] for id in (*check.whom, check.rival) if id in form.party]
    tapped = "" if form.member.is_gm else check.whom[0]
    return procedures.begin(form.member, form.title(check), step, characters, tapped)


def _roll_in_secret(form: CheckForm) -> list[Line]:
    lines = [replace(line, text=f"In secret: {line.text}") for line in form.check.in_secret(form.board, DICE)]
    events = [Event(line, None) for line in lines]
    if form.fight:
        form.fight.live.events += events
        form.fight.commit(form.member)
    else:
        form.campaign.act.entitle(f"In secret: {form.title(form.check)}", secret=True)
        form.campaign.act.saved()
        log.record(form.campaign, events, "procedure")
    return lines


def offers_of(member: Member) -> set[int]:
    """The ids of the offers that this member may withdraw: their own, or all for a GM."""
    waiting = procedures.waiting(member.campaign)
    offers = [one for one, resolver in waiting if resolver and isinstance(resolver.check, OfferedCheck)]
    return {one.pk for one in offers if member.is_gm or one.by_id == member.pk}


def offer(form: CheckForm) -> None:
    if not form.check.reason:
        raise Illegal("Say why, so that the GM knows what you are trying.")
    if len(offers_of(form.member)) + len(form.check.whom) > MAX_OFFERS:
        raise Illegal(f"You can have at most {MAX_OFFERS} offers waiting. Withdraw one first.")
    for who in form.check.whom:
        check = replace(form.check, whom=(who,))
        _begin(form, check, OfferedCheck(check))
