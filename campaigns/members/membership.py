"""Joining a campaign, taking a seat again, and leaving."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from campaigns import log
from campaigns.accounts.signing_in import new_seat
from campaigns.members.member_names import is_readable, look_alike, passes_for_the_gm
from campaigns.models import Account, Campaign, Invitation, Member, Role, SeatClaim
from rules.engine.errors import Illegal

MAX_MEMBERS = 50
MAX_CLAIMS = 10
CLAIM_LIFETIME = timedelta(minutes=15)

unseated = Signal()
"""Sent with `member` when they can no longer play, so that nothing waits for them."""
reseated = Signal()
"""Sent with `member` when a spectator can play again."""


def _check_name(campaign: Campaign, name: str) -> None:
    if not is_readable(name):
        raise Illegal("Give a name that the others can read.")
    if passes_for_the_gm(name):
        raise Illegal("In the log and in whispers, that name would pass for the GM. Give your own.")
    for member in campaign.members.current():
        if look_alike(member.name, name):
            way_back = "take your seat below" if member.account.is_seat else "sign in with your password"
            raise Illegal(f"{member.name} is already here. If that is you, {way_back}; if not, add an initial.")


def join(campaign: Campaign, invitation: Invitation, name: str, account: Account | None) -> Member:
    if campaign.members.current().count() >= MAX_MEMBERS:
        raise Illegal(f"This campaign has reached its limit of {MAX_MEMBERS} members.")
    _check_name(campaign, name)
    if account is None:
        member = new_seat(campaign, name, invitation.role)
    elif campaign.members.filter(account=account, removed__gt=invitation.created).exists():
        raise Illegal("You were removed from this campaign after this invitation was made. Ask the GM for a new one.")
    else:
        seat = {"name": name, "role": invitation.role, "removed": None}
        member, _ = campaign.members.update_or_create(account=account, defaults=seat)
    log.note(campaign, f"{name} joins the campaign.")
    return member


def open_seats(campaign: Campaign) -> list[Member]:
    return [member for member in campaign.members.current().select_related("account") if member.account.is_seat]


def live_claims() -> QuerySet[SeatClaim]:
    return SeatClaim.objects.filter(expires__gt=timezone.now(), member__removed__isnull=True).select_related("member")


def claim_seat(invitation: Invitation, member: Member) -> SeatClaim:
    if live_claims().filter(member__campaign=member.campaign_id, approved=False).count() >= MAX_CLAIMS:
        raise Illegal(f"{MAX_CLAIMS} requests are waiting for the GM already.")
    code = f"{secrets.randbelow(10_000):04}"
    return invitation.claims.create(member=member, code=code, expires=timezone.now() + CLAIM_LIFETIME)


def _keep_a_gm(member: Member) -> None:
    if member.is_gm and not member.campaign.members.current().filter(role=Role.GM).exclude(pk=member.pk).exists():
        raise Illegal("A campaign needs a GM. Make someone else one first.")


def change_role(member: Member, role: str) -> None:
    if role != member.role:
        _keep_a_gm(member)
        could_play, member.role = member.can_play, role
        member.save()
        log.note(member.campaign, f"{member.name} is now a {member.get_role_display()}.")
        if not member.can_play:
            unseated.send(Member, member=member)
        elif not could_play:
            reseated.send(Member, member=member)


def remove(member: Member) -> None:
    _keep_a_gm(member)
    member.removed = timezone.now()
    member.save()
    if member.account.is_seat:
        member.account.links.all().delete()
    log.note(member.campaign, f"{member.name} is no longer in the campaign.")
    unseated.send(Member, member=member)
