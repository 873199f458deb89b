"""Seeing which devices are signed in, and signing one out."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaigns import log
from campaigns.accounts import browser_sessions, devices
from campaigns.members.access import BOTH, account_of, for_gms
from campaigns.models import Account, Device, Member
from campaigns.web.replies import done
from rules.engine.errors import Illegal


def _sign_out_chosen(request: HttpRequest, account: Account) -> Device | None:
    """Sign out the chosen device and return it, or None if it is signed out already."""
    others = account.devices.exclude(session=request.session.session_key)
    chosen = next((device for device in others if str(device.pk) == request.POST.get("device")), None)
    if chosen:
        devices.sign_out(chosen)
    return chosen


def _listed(request: HttpRequest, account: Account) -> dict[str, object]:
    return {"devices": account.devices.live().order_by("signed_in"), "this_device": devices.device_of(request)}


def _dismiss_notice(request: HttpRequest) -> None:
    Device.objects.filter(session=request.session.session_key).update(notice="")
    devices.refresh_pages(account_of(request))


@login_required
def own_devices(request: HttpRequest) -> HttpResponse:
    browser_sessions.check_campaign_named(request)
    account = account_of(request)
    seat = account.memberships.current().first() if account.is_seat else None
    if _sign_out_chosen(request, account):
        _dismiss_notice(request)
    return render(request, "campaigns/devices/own.html", {"seat": seat, **_listed(request, account)})


@login_required
@require_POST
def dismiss_notice(request: HttpRequest) -> HttpResponse:
    browser_sessions.check_campaign_named(request)
    _dismiss_notice(request)
    return done(request)


@for_gms(BOTH)
def members_devices(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    other = get_object_or_404(member.campaign.members.current(), pk=id)
    account = other.account
    is_elsewhere = account.can_start_campaigns or account.memberships.current().exclude(pk=other.pk).exists()
    if is_elsewhere and other != member:
        raise Illegal(
            f"{other.name}’s account is used outside this campaign too. "
            "They can sign in on any device, and sign out the lost one under Devices in the menu."
        )
    if _sign_out_chosen(request, account):
        log.note(member.campaign, f"{member.name} signs out one of {other.name}’s devices.")
    return render(request, "campaigns/devices/members.html", {"other": other, **_listed(request, account)})
